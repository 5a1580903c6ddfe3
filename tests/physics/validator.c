/* The validator, against state that is broken on purpose. */
#include "body.h"
#include "contact.h"
#include "fingerprint.h"
#include "harness.h"
#include "sleep.h"
#include "validate.h"

typedef struct Yard {
    weft_World *world;
    PhysicsWorld *physics;
    uint32_t floor, base, top, awake, arm; /* rows */
} Yard;

/* A sleeping stack of two, and a stack of three that never sleeps and has an attached collider. */
static Yard open_yard(void) {
    weft_World *w = open_world(980);
    weft_Entity floor = add_floor(w), base = add_box(w, 0, -10, 20, 20);
    weft_Entity top = add_box(w, 0, -30, 20, 20), awake = add_box(w, 100, -10, 20, 20);
    add_box(w, 100, -30, 20, 20);
    add_box(w, 100, -50, 20, 20);
    weft_Entity arm = welded(w, add_wall(w, 0, 0, 4, 4), awake, 30, 0);
    weft_Body_mut(w, awake)->never_sleep = true;
    run(w, 90);
    assert_physics_valid(w);
    assert_int_equal(weft_resting_contacts_count(w), 2);
    assert_int_equal(weft_active_contacts_count(w), 3);
    PhysicsWorld *physics = present(weftp_refresh_physics(w));
    return (Yard){w,
                  physics,
                  find_row(physics, floor),
                  find_row(physics, base),
                  find_row(physics, top),
                  find_row(physics, awake),
                  find_row(physics, arm)};
}

static void close_broken_yard(Yard yard, const char *invariant) {
    weft_Error error;
    assert_false(weftp_validate_physics(yard.world, &error));
    if (!strstr(error.message, invariant)) fail_msg("wanted '%s': %s", invariant, error.message);
    close_world(yard.world);
}

TEST(the_validator_finds_a_mirror_that_differs_from_the_components) {
    Yard yard = open_yard();
    block_of(yard.physics, yard.top)->members &= ~weftp_bit(yard.top);
    close_broken_yard(yard, "must have a row");

    yard = open_yard();
    COMPONENT(weft_Position, yard.physics, yard.top, COMPONENT_POSITION)->x += 1;
    close_broken_yard(yard, "a shadow differs");

    yard = open_yard();
    collider_of(yard.physics, yard.floor)->half.x += 1;
    close_broken_yard(yard, "its collider differs");

    yard = open_yard();
    body_at(yard.physics, yard.awake)->inverse_mass = 2;
    close_broken_yard(yard, "its body differs");

    yard = open_yard();
    yard.physics->sleeper_count++;
    close_broken_yard(yard, "count of sleepers");
}

TEST(the_validator_finds_a_collider_that_has_parted_from_its_body) {
    Yard yard = open_yard();
    detail_of(yard.physics, yard.arm)->body = yard.top;
    close_broken_yard(yard, "names the wrong body");

    yard = open_yard();
    collider_of(yard.physics, yard.arm)->flags |= IS_ASLEEP;
    close_broken_yard(yard, "flags differ from its body's");

    yard = open_yard();
    yard.physics->poses.items[yard.arm].centre.y += 1;
    close_broken_yard(yard, "pose does not follow");

    yard = open_yard();
    block_of(yard.physics, yard.arm)->moving &= ~weftp_bit(yard.arm);
    close_broken_yard(yard, "must be moving");
}

TEST(the_validator_finds_a_grid_that_differs_from_the_colliders) {
    Yard yard = open_yard();
    yard.physics->broad_phase.moving.grids[0]->right[0] -= 1;
    close_broken_yard(yard, "proxy differs");

    yard = open_yard();
    yard.physics->broad_phase.moving.grids[0]->levels[0].count--;
    close_broken_yard(yard, "has no proxy");

    yard = open_yard();
    yard.physics->broad_phase.moving.grids[0]->ids.items[0] = yard.base;
    close_broken_yard(yard, "wrong grid");

    yard = open_yard();
    yard.physics->broad_phase.moving.grids[0]->levels[0].stride += 2;
    close_broken_yard(yard, "wrong cell");
}

TEST(the_validator_finds_contacts_that_are_out_of_order_or_come_twice) {
    Yard yard = open_yard();
    weft_Contact *active = weft_active_contacts_mut(yard.world);
    active[2] = active[0];
    close_broken_yard(yard, "out of order");

    yard = open_yard();
    active = weft_active_contacts_mut(yard.world);
    active[0].a = active[0].b;
    close_broken_yard(yard, "lower index first");

    yard = open_yard();
    weft_resting_contacts_mut(yard.world)[1] = weft_active_contacts_get(yard.world)[2];
    close_broken_yard(yard, "both buffers");
}

TEST(the_validator_finds_a_wrong_colouring) {
    Yard yard = open_yard();
    BatchPlan *plan = yard.physics->solver.graph.plans.items;
    plan->b[0] = plan->a[0];
    close_broken_yard(yard, "one colour share a body");

    yard = open_yard();
    yard.physics->nodes.items[yard.awake].colours = 1;
    close_broken_yard(yard, "keeps the colours");
}

TEST(the_validator_finds_a_sleeper_that_has_changed_and_an_island_half_asleep) {
    Yard yard = open_yard();
    sleep_of(yard.physics, yard.top)->fingerprint++;
    close_broken_yard(yard, "it is asleep, but not as its fingerprint says");

    yard = open_yard();
    weftp_set_asleep(yard.physics, yard.top, false);
    weftp_refresh_physics(yard.world);
    yard.physics->resting_changed = false;
    close_broken_yard(yard, "neither collider moves");

    yard = open_yard();
    weft_Contact *last = &stored_contacts(yard.world, false).items[2];
    uint32_t a = find_row(yard.physics, last->a), b = find_row(yard.physics, last->b);
    weftp_set_asleep(yard.physics, b, true);
    last->fingerprint = weftp_pair_fingerprint(yard.physics, a, b);
    weftp_refresh_physics(yard.world);
    close_broken_yard(yard, "a sleeper and an awake body");
}

int test_validator(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_validator_finds_a_mirror_that_differs_from_the_components),
        cmocka_unit_test(the_validator_finds_a_collider_that_has_parted_from_its_body),
        cmocka_unit_test(the_validator_finds_a_grid_that_differs_from_the_colliders),
        cmocka_unit_test(the_validator_finds_contacts_that_are_out_of_order_or_come_twice),
        cmocka_unit_test(the_validator_finds_a_wrong_colouring),
        cmocka_unit_test(the_validator_finds_a_sleeper_that_has_changed_and_an_island_half_asleep),
    };
    return cmocka_run_group_tests_name("validator", tests, NULL, NULL);
}
