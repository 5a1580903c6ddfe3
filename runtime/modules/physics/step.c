/* The systems of weft/physics: the order of a step. */
#include "space.h"
#include "weft_physics/index_colliders.h"
#include "weft_physics/index_first_colliders.h"
#include "weft_physics/simulate_physics.h"

/* True when a setting that sleepers depend on has changed. */
static bool read_settings(Space *space, const weft_Physics *settings, float dt) {
    Vec gravity = settings->gravity;
    if (!within(gravity, MAX_SPEED)) {
        weft_fail(space->world, "Physics.gravity is not a finite number");
        gravity = vec(0, 0);
    }
    /* By their bits, as a fingerprint takes them. */
    bool changed = hash_pair(0, gravity) != hash_pair(0, space->gravity) ||
                   settings->never_sleep != space->never_sleep;
    space->gravity = gravity;
    space->never_sleep = settings->never_sleep;
    space->dt = dt;
    space->substeps = settings->substeps ? settings->substeps : DEFAULT_SUBSTEPS;
    space->solver.substep = dt / (float)space->substeps;
    space->solver.per_substep = (float)space->substeps / dt;
    return changed;
}

static void find_contacts(Space *space) {
    weftp_index(space);
    space->old = weft_active_contacts_get(space->world);
    space->old_count = weft_active_contacts_count(space->world);
    if (space->stirred) weftp_take_resting(space);
    weftp_find_pairs(space);
    weftp_wake_islands(space);
    weftp_update_contacts(space);
}

static void move_everything(Space *space) {
    weftp_index_resting(space);
    weftp_move_bodies(space);
    weftp_stop_bullets(space);
    weftp_report_crossings(space);
    if (!space->characters.count) return;
    weftp_index(space);
    for (size_t i = 0; i < space->characters.count; i++)
        weftp_move_character(space, space->characters.items[i]);
    space->moving_stale = true;
}

static void clear_step(Space *space) {
    space->stirred = false;
    for (size_t number = 0; number < space->blocks.count; number++) {
        Block *block = &space->blocks.items[number];
        block->dirty = block->solved = block->near_wall = 0;
        EACH_BIT (row, block->present[PART_FORCE])
            ((weft_Force *)block->values[PART_FORCE])[row] = (weft_Force){0};
    }
}

static void simulate(weft_World *world, const weft_Physics *settings, float dt) {
    weft_follow_parents(world);
    Space *space = weftp_refresh(world);
    if (!space || settings->paused || weft_Time_get(world)->paused || !(dt > 1e-9f && dt < 1e6f))
        return;
    weftp_review_bodies(space, read_settings(space, settings, dt));
    find_contacts(space);
    if (!weftp_check_memory(space)) return;
    weftp_lull_islands(space);
    weftp_respond(space);
    weftp_shelve_resting(space);
    if (!weftp_check_memory(space)) return;
    move_everything(space);
    weftp_store_contacts(space);
    clear_step(space);
    if (!weftp_check_memory(space)) return;
    if (space->child_count) {
        weft_refresh_colliders(world);
    } else {
        weftp_index(space);
        weftp_check_memory(space);
    }
}

static void weft_simulate_physics_system(weft_simulate_physics_Row it) {
    simulate(it.world, it.physics, it.dt);
}

static void weft_index_colliders_system(weft_index_colliders_Row it) { weftp_refresh(it.world); }

static void weft_index_first_colliders_system(weft_index_first_colliders_Row it) {
    weftp_refresh(it.world);
}
