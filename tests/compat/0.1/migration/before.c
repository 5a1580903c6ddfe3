#include "before/clock.h"
#include "before/door.h"
#include "before/notice.h"
#include "before/wince.h"

#include "check.h"

static void old_wince_system(old_wince_Row it) { it.tally->points += it.event->amount; }
static void old_notice_system(old_notice_Row it) { it.tally->points += 1000; }

void make_fixtures(void) {
    weft_World *world = before_world_create(NULL);
    weft_Entity hero = old_Imp_spawn(world), box = weft_spawn(world);
    old_Life_set(world, hero, (old_Life){30, 0.25f, old_Side_red, {5}, 7, old_Imp_prefab});
    old_Box_set(world, box, (old_Box){6, INT64_MAX, "tea", hero, {2, {{3}, {4}}}});
    old_Door_add(world, box);
    old_Clock_add(world, box);
    old_tracks_resize(world, 1);
    old_tracks_mut(world)->item = 9;
    weft_step(world, 1);
    old_Hurt_emit(weft_outbox(world), (old_Hurt){20});
    CHECK(weft_save(world, "before.save", NULL) && weft_save(world, "before.json", NULL));
    weft_world_destroy(world);
}
