/* The systems of weft/physics: the order of a step. */
#include "broad_phase.h"
#include "character.h"
#include "contact_constraint.h"
#include "continuous.h"
#include "integrate.h"
#include "island.h"
#include "sleep.h"
#include "weft_physics/index_colliders.h"
#include "weft_physics/index_first_colliders.h"
#include "weft_physics/simulate_physics.h"

/* True when a setting that sleepers depend on has changed. */
static bool read_settings(PhysicsWorld *physics, const weft_Physics *settings, float dt) {
    Vec gravity = settings->gravity;
    if (!within(gravity, MAX_SPEED)) {
        weft_fail(physics->world, "Physics.gravity is not a finite number");
        gravity = vec(0, 0);
    }
    /* By their bits, as a fingerprint takes them. */
    bool changed =
        !same_bits(gravity, physics->gravity) || settings->never_sleep != physics->never_sleep;
    physics->gravity = gravity;
    physics->never_sleep = settings->never_sleep;
    physics->dt = dt;
    physics->substeps = settings->substeps ? settings->substeps : DEFAULT_SUBSTEPS;
    physics->solver.substep = dt / (float)physics->substeps;
    physics->solver.per_substep = (float)physics->substeps / dt;
    return changed;
}

static void find_contacts(PhysicsWorld *physics) {
    weftp_update_grids(physics);
    physics->contacts.old = weft_active_contacts_get(physics->world);
    physics->contacts.old_count = weft_active_contacts_count(physics->world);
    if (physics->resting_changed) weftp_take_resting_contacts(physics);
    weftp_find_pairs(physics);
    weftp_wake_islands(physics);
    weftp_update_contacts(physics);
}

static void move_everything(PhysicsWorld *physics) {
    weftp_update_resting_grids(physics);
    weftp_move_bodies(physics);
    weftp_stop_bullets(physics);
    weftp_report_crossings(physics);
    if (!physics->characters.count) return;
    weftp_update_grids(physics);
    for (size_t i = 0; i < physics->characters.count; i++)
        weftp_move_character(physics, physics->characters.items[i]);
    physics->broad_phase.moving_stale = true;
}

static void clear_step(PhysicsWorld *physics) {
    physics->resting_changed = false;
    for (size_t number = 0; number < physics->mirror.blocks.count; number++) {
        Block *block = &physics->mirror.blocks.items[number];
        block->dirty = block->solved = block->near_wall = 0;
        EACH_BIT (row, block->present[COMPONENT_FORCE])
            ((weft_Force *)block->values[COMPONENT_FORCE])[row] = (weft_Force){0};
    }
}

static void simulate(weft_World *world, const weft_Physics *settings, float dt) {
    weft_follow_parents(world);
    PhysicsWorld *physics = weftp_refresh_physics(world);
    if (!physics || settings->paused || weft_Time_get(world)->paused ||
        !(dt > MIN_STEP_SECONDS && dt < MAX_STEP_SECONDS))
        return;
    weftp_review_bodies(physics, read_settings(physics, settings, dt));
    find_contacts(physics);
    if (!weftp_check_memory(physics)) return;
    weftp_put_islands_to_sleep(physics);
    weftp_solve_contacts(physics);
    weftp_store_resting_contacts(physics);
    if (!weftp_check_memory(physics)) return;
    move_everything(physics);
    weftp_store_active_contacts(physics);
    clear_step(physics);
    if (!weftp_check_memory(physics)) return;
    if (physics->child_count) {
        weft_refresh_colliders(world);
    } else {
        weftp_update_grids(physics);
        weftp_check_memory(physics);
    }
}

static void weft_simulate_physics_system(weft_simulate_physics_Row it) {
    simulate(it.world, it.physics, it.dt);
}

/* weftp_prepare_physics() has done their work. Games order their own systems by these names. */
static void weft_index_colliders_system(weft_index_colliders_Row it) { (void)it; }
static void weft_index_first_colliders_system(weft_index_first_colliders_Row it) { (void)it; }
