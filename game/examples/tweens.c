/* Easings side by side, and a slime that flashes and squashes at the end of each lap. */
#include <stdio.h>

#include "tweens.h"
#include "tweens/end_lap.h"
#include "tweens/set_up.h"

static void add_racer(weft_World *world, float y, weft_Ease ease, const char *name) {
    weft_Tween *tween =
        weft_Tween_mut(world, weft_spawn_at(world, Racer_prefab, weft_vec2(240, y)));
    weft_Text *label = weft_Text_mut(world, weft_spawn_at(world, Label_prefab, weft_vec2(170, y)));
    if (tween) tween->ease = ease;
    if (label) snprintf(label->text, sizeof label->text, "%s", name);
}

static void set_up_system(set_up_Row it) {
    View_spawn(it.world);
    add_racer(it.world, 80, weft_Ease_linear, "linear");
    add_racer(it.world, 130, weft_Ease_in_out_cubic, "in_out_cubic");
    add_racer(it.world, 180, weft_Ease_out_back, "out_back");
    add_racer(it.world, 230, weft_Ease_out_bounce, "out_bounce");
    add_racer(it.world, 280, weft_Ease_in_expo, "in_expo");
    weft_Entity track = Track_spawn(it.world);
    weft_PathFollower *follower = weft_PathFollower_mut(it.world, Runner_spawn(it.world));
    if (follower) follower->path = track;
}

static void end_lap_system(end_lap_Row it) {
    weft_Flash_set_later(it.outbox, it.entity, (weft_Flash){{255, 255, 255, 255}, .seconds = 0.4f});
    weft_start_tween_later(it.outbox, it.entity,
                           (weft_Tween){"Sprite.size", .from = weft_tween_vector(96, 32),
                                        .seconds = 0.5f, .ease = weft_Ease_out_back});
}

int main(int argc, char **argv) {
    weft_AppDesc app = {.title = "Tweens", .create = tweens_world_create};
    return weft_app_run(&app, argc, argv);
}
