/* A game without a window, over weft/space, weft/physics and weft/tiled. */
#include <stdio.h>

#include "checks.h"
#include "yard/after_input.h"
#include "yard/after_late.h"
#include "yard/after_physics.h"
#include "yard/after_startup.h"
#include "yard/note_begin.h"
#include "yard/note_end.h"

static void note_begin_system(note_begin_Row it) {
    const weft_ContactBegin *contact = it.event;
    CHECK(!weft_same(contact->a, contact->b));
    it.touches->begun++;
    it.touches->sensed += contact->sensor;
    it.touches->impulse = contact->impulse;
    it.touches->point = contact->point;
    /* From the older entity to the newer, whichever of them is `a`. */
    it.touches->downward = contact->normal.y * (contact->a.index < contact->b.index ? 1 : -1);
}

static void note_end_system(note_end_Row it) {
    const weft_ContactEnd *contact = it.event;
    CHECK(!weft_same(contact->a, contact->b) && isfinite(contact->point.x));
    CHECK(contact->sensor ? contact->impulse == 0
                          : within(weft_vec2_length(contact->normal), 1, 0.01));
    it.touches->ended++;
}

static void after_startup_system(after_startup_Row it) {
    weft_Entity probe = place(it.world, Ball_prefab, 0, -5000);
    weft_refresh_colliders(it.world);
    CHECK(weft_overlap_point(it.world, (weft_Vec2){0, -5000}, NULL, NULL, 0) == 1);
    weft_destroy(it.world, probe);
}

static void after_input_system(after_input_Row it) {
    CHECK(!weft_nearest(it.world, (weft_Vec2){0, -5000}, 10, NULL, NULL));
}

static void after_physics_system(after_physics_Row it) { CHECK(it.dt == STEP); }
static void after_late_system(after_late_Row it) { CHECK(weft_is_null(it.entity)); }

void run_checks(Check *const *checks) {
    for (; *checks; checks++) {
        weft_World *world = yard_world_create(NULL);
        (*checks)(world);
        CHECK(!weft_failure(world));
        weft_world_destroy(world);
    }
}

int main(int argc, char **argv) {
    if (argc == 2 && same_text(argv[1], "make")) {
        make_fixtures();
    } else if (argc == 3 && same_text(argv[1], "load")) {
        continue_save(argv[2]);
    } else if (argc == 3 && same_text(argv[1], "replay")) {
        continue_recording(argv[2]);
    } else {
        CHECK(argc == 1);
        check_space();
        check_physics();
        check_maps();
        puts("passed");
    }
}
