/* The systems of weft/physics: the order of a step. */
#include "broad_phase.h"
#include "character.h"
#include "constraints.h"
#include "contact_constraint.h"
#include "continuous.h"
#include "driven.h"
#include "integrate.h"
#include "island.h"
#include "joint.h"
#include "replaced_contacts.h"
#include "sleep.h"
#include "weft_physics/index_colliders.h"
#include "weft_physics/index_first_colliders.h"
#include "weft_physics/simulate_physics.h"

static void read_settings(PhysicsWorld *physics, const weft_Physics *settings, float dt) {
    Vec gravity = settings->gravity;
    if (!within(gravity, MAX_SPEED)) {
        weft_fail(physics->world, "Physics.gravity is not a finite number");
        gravity = vec(0, 0);
    }
    /* By their bits, as a fingerprint takes them. */
    if (!same_bits(gravity, physics->gravity) || settings->never_sleep != physics->never_sleep)
        weftp_recheck_sleepers(physics);
    physics->gravity = gravity;
    physics->never_sleep = settings->never_sleep;
    physics->dt = dt;
    physics->substeps = settings->substeps ? settings->substeps : DEFAULT_SUBSTEPS;
    physics->solver.substep = dt / (float)physics->substeps;
    physics->solver.per_substep = (float)physics->substeps / dt;
    physics->solver.per_step = 1 / dt;
}

/* Its members wait for work without sleeping, so there are never more of them than cores. */
static void gather_crew(PhysicsWorld *physics) {
    const weft_World *world = physics->world;
    size_t work = stored_contacts(world, false).count + physics->joints.list.count +
                  physics->broad_phase.moving.count / MOVERS_PER_CONTACT;
    size_t size = work / WORK_PER_THREAD;
    const int limits[] = {weft_thread_count(world), physics->cores, WEFTP_MAX_CREW};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        if (size > (size_t)limits[i]) size = (size_t)limits[i];
    if (size > 1 && weftp_ensure_workers(world))
        weftp_crew_gather(&physics->crew, world->host->pool, (int)size);
}

static void forget_changes(PhysicsWorld *physics) {
    physics->resting_changed = false;
    for (size_t n = 0; n < physics->mirror.lively.count; n++)
        block_of(physics, lively_row(physics, n))->dirty = 0;
}

static void follow_parents_again(PhysicsWorld *physics) {
    if (physics->characters.count || physics->bullets.count) weftp_move_followers(physics);
}

typedef void Stage(PhysicsWorld *physics);

/* Once memory has run out, no stage is run. */
static void run_stages(PhysicsWorld *physics, Stage *const *stages) {
    for (; *stages && !physics->heap.exhausted; stages++) (*stages)(physics);
}

/* clang-format off */
static Stage *const FINDING_FORCES[] = {
    weftp_update_joints,
    weftp_find_written_moves,
    weftp_review_bodies,
    gather_crew,
    weftp_gather_movers,
    weftp_review_replaced_contacts,
    weftp_take_old_contacts,
    weftp_find_pairs,
    weftp_wake_islands,
    weftp_update_contacts,
    weftp_put_islands_to_sleep,
    forget_changes,
    weftp_find_seams,
    weftp_apply_restitution,
    weftp_plan_constraints,
    weftp_run_solver,
    weftp_begin_contacts,
    weftp_pack_contacts,
    weftp_find_broken_joints,
    NULL};

static Stage *const MOVING[] = {
    weftp_update_grids,
    weftp_move_bodies,
    weftp_count_written_moves,
    weftp_move_followers,
    weftp_stop_bullets,
    weftp_move_characters,
    follow_parents_again,
    weftp_count_written_dynamic_moves,
    weftp_find_crossings,
    weftp_begin_late_contacts,
    weftp_store_active_contacts,
    weftp_shadow_resting_contacts,
    weftp_record_poses,
    NULL};
/* clang-format on */

static void clear_forces(const PhysicsWorld *physics) {
    for (size_t n = 0; n < physics->mirror.lively.count; n++) {
        const Block *block = block_of(physics, lively_row(physics, n));
        EACH_BIT (row, block->present[COMPONENT_FORCE])
            ((weft_Force *)block->values[COMPONENT_FORCE])[row] = (weft_Force){0};
    }
}

static void clear_step(PhysicsWorld *physics) {
    Ids *lively = &physics->mirror.lively;
    size_t kept = 0;
    for (size_t n = 0; n < lively->count; n++) {
        Block *block = block_of(physics, lively_row(physics, n));
        block->solved = block->near_wall = block->propped = block->bouncing = block->busy = 0;
        block->displaced = block->fast = 0;
        block->lively = block->moving || block->dirty || block->astray || block->on_moving_shelf ||
                        (block->news && block->present[COMPONENT_SLEEP]);
        if (block->lively) lively->items[kept++] = lively->items[n];
    }
    lively->count = kept;
}

static void simulate(PhysicsWorld *physics) {
    physics->written_moves.count = 0;
    run_stages(physics, FINDING_FORCES);
    weftp_stamp_joint_loads(physics);
    weftp_make_written_moves(physics); /* whatever has happened, the game gets its poses back */
    run_stages(physics, MOVING);
    weftp_crew_dismiss(&physics->crew);
    weftp_stamp_rows(physics);
    if (physics->heap.exhausted) return;
    clear_forces(physics);
    clear_step(physics);
    if (weftp_destroy_broken_joints(physics)) weftp_update_rows(physics);
}

static void weft_simulate_physics_system(weft_simulate_physics_Row it) {
    weft_follow_parents(it.world);
    PhysicsWorld *physics = weftp_physics_with_rows(it.world);
    if (!physics) return;
    if (it.physics->paused || weft_Time_get(it.world)->paused) {
        clear_forces(physics); /* else a steady one would add up */
        weftp_stamp_rows(physics);
    } else if (it.dt > MIN_STEP_SECONDS && it.dt < MAX_STEP_SECONDS) {
        read_settings(physics, it.physics, it.dt);
        simulate(physics);
    }
    weftp_update_grids(physics);
    weftp_check_memory(physics);
}

/* weftp_prepare_physics() has done their work. Games order their own systems by these names. */
static void weft_index_colliders_system(weft_index_colliders_Row it) { (void)it; }
static void weft_index_first_colliders_system(weft_index_first_colliders_Row it) { (void)it; }
