/* A behaviour tree: a cat naps in the middle, and pounces when the mouse comes near. */
#include "tree.h"
#include "tree/cat.h"
#include "tree/label_cats.h"
#include "tree/set_up.h"

static void set_up_system(set_up_Row it) { Tom_spawn(it.world); }

static weft_Status move_to(cat_Row it, weft_Vec2 goal, float speed) {
    float distance = weft_vec2_distance(WEFT_XY(it.position), goal), stride = speed * it.dt;
    if (distance <= stride) return WEFT_SUCCESS;
    WEFT_SET_XY(it.position, weft_vec2_lerp(WEFT_XY(it.position), goal, stride / distance));
    return WEFT_RUNNING;
}

static bool cat_sees_pointer(cat_Row it) {
    return weft_vec2_distance(WEFT_XY(it.position), it.input->pointer) < 200;
}

static weft_Status cat_pounce(cat_Row it, float seconds) {
    return seconds > 0.5f ? WEFT_SUCCESS : move_to(it, it.input->pointer, 700);
}

static weft_Status cat_go_home(cat_Row it, float seconds) {
    return move_to(it, weft_vec2(400, 300), 60 + 40 * seconds);
}

static weft_Status cat_nap(cat_Row it, float seconds) {
    it.circle_shape->radius = 20 + 3 * weft_sin(2 * seconds);
    return WEFT_RUNNING;
}

static void cat_wake(cat_Row it) { it.circle_shape->radius = 20; }

static void label_cats_system(label_cats_Row it) {
    static const char *const words[] = {[CatAction_none] = "!",
                                        [CatAction_pounce] = "Pounce",
                                        [CatAction_go_home] = "Home",
                                        [CatAction_nap] = "Zzz"};
    weft_draw_text(it.canvas, weft_vec2(it.position->x, it.position->y - 28),
                   (weft_Color){255, 255, 255, 255}, &(weft_Style){.align = WEFT_ALIGN_BOTTOM},
                   words[it.cat->running]);
}

int main(int argc, char **argv) {
    weft_AppDesc app = {.title = "Tree", .create = tree_world_create};
    return weft_app_run(&app, argc, argv);
}
