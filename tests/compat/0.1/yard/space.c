#include "checks.h"

static void children_follow_their_parent(weft_World *world) {
    weft_Entity parent = place(world, Ice_prefab, 100, 50), child = weft_spawn(world);
    weft_Rotation_set(world, parent, (weft_Rotation){.angle = WEFT_PI / 2});
    weft_LocalTransform_set(world, child, (weft_LocalTransform){.x = 10, .y = 2, .angle = 1});
    weft_set_parent(world, child, parent);
    weft_follow_parents(world);
    CHECK(is_at(world, child, 98, 60) && weft_attached_count(world) == 1);
    CHECK(within(weft_Rotation_get(world, child)->angle, WEFT_PI / 2 + 1, 1e-5));
    weft_Position_set(world, parent, (weft_Position){0, 0});
    run(world, 1);
    CHECK(is_at(world, child, -2, 10));
}

static void a_lifetime_runs_out_unless_time_is_paused(weft_World *world) {
    weft_Entity spark = weft_spawn(world);
    weft_Lifetime_set(world, spark, (weft_Lifetime){.seconds = 2.5f * STEP});
    weft_Time_mut(world)->paused = true;
    run(world, 5);
    weft_Time_mut(world)->paused = false;
    run(world, 2);
    CHECK(weft_alive(world, spark));
    run(world, 1);
    CHECK(!weft_alive(world, spark));
}

static void events_spawn_and_destroy(weft_World *world) {
    weft_Spawn request = {
        .prefab = Ball_prefab, .position = {5, 6}, .velocity = {7, 0}, .angle = 2};
    weft_Spawn_emit(weft_outbox(world), request);
    run(world, 1);
    weft_Entity ball;
    CHECK(weft_overlap_point(world, request.position, NULL, &ball, 1) == 1);
    CHECK(is_at(world, ball, 5, 6) && weft_Velocity_get(world, ball)->x == 7);
    CHECK(weft_Rotation_get(world, ball)->angle == 2);
    weft_Destroy_emit(weft_outbox(world), (weft_Destroy){.entity = ball});
    run(world, 1);
    CHECK(weft_entity_count(world) == 0);
}

void check_space(void) {
    run_checks((Check *[]){children_follow_their_parent, a_lifetime_runs_out_unless_time_is_paused,
                           events_spawn_and_destroy, NULL});
}
