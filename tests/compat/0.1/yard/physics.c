#include "checks.h"

static weft_Entity add_ground(weft_World *world) {
    weft_Physics_mut(world)->gravity = (weft_Vec2){0, 980};
    return Ground_spawn(world);
}

static void components_have_their_defaults(weft_World *world) {
    weft_Body body = weft_Body_default();
    weft_BodyType type = body.type;
    CHECK(type == weft_BodyType_dynamic && body.mass == 1 && body.gravity_scale == 1);
    CHECK(!body.fixed_rotation && !body.bullet && !body.never_sleep);
    CHECK(body.linear_damping == 0 && body.angular_damping == 0);
    weft_CircleCollider circle = weft_CircleCollider_default();
    CHECK(circle.radius == 16 && circle.offset.x == 0 && circle.layer == 0);
    weft_BoxCollider box = weft_BoxCollider_default();
    CHECK(box.width == 32 && box.height == 32 && box.offset.x == 0 && box.layer == 0);
    weft_PolygonCollider polygon = weft_PolygonCollider_default();
    CHECK(polygon.points.count == 0 && polygon.offset.x == 0 && polygon.layer == 0);
    CHECK(weft_Material_default().friction == 0.6f && weft_Material_default().restitution == 0);
    CHECK(weft_OneWay_default().direction.y == -1);
    CHECK(weft_Sleep_default().still_seconds == 0 && weft_Sleep_default().fingerprint == 0);
    weft_Character hero = weft_Character_default();
    CHECK(hero.up.y == -1 && hero.max_slope == 0.8f && hero.step_height == 0);
    CHECK(hero.snap_distance == 4 && !hero.drop_through);
    const weft_Physics *physics = weft_Physics_get(world);
    CHECK(physics->gravity.y == 0 && !physics->paused && physics->substeps == 4);
    CHECK(physics->cell_size == 0 && !physics->never_sleep);

    weft_Layer ghost = layer_ghost;
    const weft_LayerRule *rule = weft_layer_entry(world, ghost);
    CHECK(rule->ignores.items[0] == weft_layer_default && rule->only.count == 0);
    CHECK(weft_layer_names(world)->count == 4);
}

static void a_crate_lands_sleeps_and_wakes(weft_World *world) {
    weft_Entity ground = add_ground(world), crate = Crate_spawn(world);
    run(world, 90);
    const Touches *touches = Touches_get(world);
    CHECK(is_at(world, crate, 0, 90) && weft_Sleep_get(world, crate)->asleep);
    CHECK(touches->begun == 1 && touches->ended == 0 && touches->impulse > 0);
    CHECK(within(touches->point.y, 100, 4) && within(touches->downward, -1, 0.01));
    weft_Vec2 normal;
    CHECK(weft_touching(world, crate, ground, &normal) && within(normal.y, 1, 0.01));

    CHECK(weft_apply_impulse(world, crate, (weft_Vec2){0, -1200}));
    CHECK(within(weft_Velocity_get(world, crate)->y, -300, 0.01));
    run(world, 5);
    CHECK(!weft_Sleep_get(world, crate)->asleep && Touches_get(world)->ended == 1);
    CHECK(!weft_touching(world, crate, ground, NULL));
    CHECK(!weft_apply_impulse(world, ground, (weft_Vec2){1, 0}));
}

static void forces_last_one_step(weft_World *world) {
    weft_Entity crate = Crate_spawn(world), ball = place(world, Ball_prefab, 100, 0);
    CHECK(weft_apply_force(world, crate, (weft_Vec2){240, 0}));
    CHECK(weft_apply_force_at(world, crate, (weft_Vec2){0, 480}, (weft_Vec2){10, 0}));
    const weft_Force *force = weft_Force_get(world, crate);
    CHECK(force->x == 240 && force->y == 480 && force->torque == 4800);
    run(world, 2);
    const weft_Velocity *velocity = weft_Velocity_get(world, crate);
    CHECK(within(velocity->x, 1, 0.01) && within(velocity->y, 2, 0.01));
    CHECK(within(weft_Spin_get(world, crate)->rate, 0.3, 0.01));

    CHECK(weft_apply_impulse_at(world, ball, (weft_Vec2){0, 10}, (weft_Vec2){110, 0}));
    CHECK(within(weft_Spin_get(world, ball)->rate, 2, 0.01));
    weft_Body_mut(world, ball)->linear_damping = weft_Body_mut(world, ball)->angular_damping = 1;
    run(world, 60);
    CHECK(within(weft_Velocity_get(world, ball)->y, 3.68, 0.05));
    CHECK(within(weft_Spin_get(world, ball)->rate, 0.736, 0.01));
}

static void the_type_decides_what_moves_a_body(weft_World *world) {
    add_ground(world);
    weft_Entity lift = place(world, Crate_prefab, 0, 0), post = place(world, Crate_prefab, 200, 0);
    weft_Entity balloon = place(world, Ball_prefab, 400, 0);
    weft_Body_mut(world, lift)->type = weft_BodyType_kinematic;
    weft_Velocity_set(world, lift, (weft_Velocity){60, 0});
    weft_Body_mut(world, post)->type = weft_BodyType_static;
    weft_Body_mut(world, balloon)->gravity_scale = 0;
    run(world, 30);
    weft_Physics_mut(world)->paused = true;
    run(world, 30);
    CHECK(is_at(world, lift, 30, 0) && is_at(world, post, 200, 0) && is_at(world, balloon, 400, 0));
}

static void elastic_balls_trade_their_speed(weft_World *world) {
    weft_Entity cue = place(world, Ball_prefab, 0, 0), red = place(world, Ball_prefab, 50, 0);
    weft_Material_set(world, cue, (weft_Material){.friction = 0, .restitution = 1});
    weft_Body_mut(world, cue)->bullet = true;
    weft_Velocity_mut(world, cue)->x = 9000;
    run(world, 3);
    CHECK(within(weft_Velocity_get(world, cue)->x, 0, 90));
    CHECK(within(weft_Velocity_get(world, red)->x, 9000, 90));
}

static void layers_choose_what_meets(weft_World *world) {
    weft_Entity ghost = place(world, Ball_prefab, 0, 0), crate = place(world, Crate_prefab, 40, 0);
    CHECK(weft_Sensor_has(world, place(world, Coin_prefab, 40, 0)));
    weft_CircleCollider_mut(world, ghost)->layer = layer_ghost;
    weft_Velocity_mut(world, ghost)->x = 120;
    run(world, 45);
    CHECK(is_at(world, ghost, 90, 0) && is_at(world, crate, 40, 0));
    const Touches *touches = Touches_get(world);
    CHECK(touches->begun == 1 && touches->sensed == 1 && touches->ended == 1);
}

static void queries_find_colliders(weft_World *world) {
    weft_Entity ground = Ground_spawn(world), ball = place(world, Ball_prefab, 0, 50);
    weft_Entity wedge = place(world, Wedge_prefab, 200, 0), coin = place(world, Coin_prefab, 0, 20);
    weft_Vec2 eye = {0, 0}, below = {0, 200};
    weft_Hit hit;
    CHECK(weft_cast_ray(world, eye, below, NULL, &hit) && weft_same(hit.entity, ball));
    CHECK(within(hit.point.y, 40, 0.01) && within(hit.normal.y, -1, 0.01));
    CHECK(within(hit.distance, 40, 0.01) && within(hit.fraction, 0.2, 0.001));
    weft_Filter walls = {.layers = weft_layer_mask(world, layer_wall)};
    CHECK(weft_cast_ray(world, eye, below, &walls, &hit) && weft_same(hit.entity, ground));
    CHECK(weft_cast_ray(world, eye, below, &(weft_Filter){.ignore = ball}, &hit));
    CHECK(weft_same(hit.entity, ground));
    CHECK(weft_cast_ray(world, eye, below, &(weft_Filter){.sensors = true}, &hit));
    CHECK(weft_same(hit.entity, coin));

    CHECK(weft_cast_shape(world, &(weft_Shape){.radius = 5}, below, NULL, &hit));
    CHECK(within(hit.distance, 35, 0.5));
    weft_Shape plank = {.position = {100, 0}, .angle = WEFT_PI / 2, .width = 40, .height = 2};
    CHECK(weft_cast_shape(world, &plank, below, NULL, &hit) && within(hit.distance, 80, 0.5));
    CHECK(weft_nearest(world, (weft_Vec2){250, 0}, INFINITY, NULL, &hit));
    CHECK(weft_same(hit.entity, wedge) && within(hit.distance, 10, 0.01));

    weft_Entity found[2];
    CHECK(weft_overlap_point(world, (weft_Vec2){230, 3}, NULL, found, 2) == 1);
    CHECK(weft_overlap_circle(world, eye, 300, NULL, found, 2) == 3);
    CHECK(weft_same(found[0], ground) && weft_same(found[1], ball));
    CHECK(weft_overlap_box(world, eye, 500, 20, NULL, found, 2) == 1 && weft_same(*found, wedge));
    const weft_Vec2 corners[] = {{-5, 0}, {5, 0}, {0, 45}};
    CHECK(weft_overlap_shape(world, &(weft_Shape){.points = corners, .count = 3}, NULL, found, 2));
    CHECK(weft_same(*found, ball));
}

static void a_character_drops_through_a_ledge_and_stops_at_a_wall(weft_World *world) {
    weft_Entity ground = add_ground(world), ledge = place(world, Grunt_prefab, 0, 0);
    weft_OneWay_add(world, ledge);
    place(world, Grunt_prefab, 100, 84);
    weft_Entity hero = place(world, Hero_prefab, 0, -50);
    run(world, 30);
    CHECK(is_at(world, hero, 0, -32) && weft_same(weft_Character_get(world, hero)->ground, ledge));
    weft_Character_mut(world, hero)->drop_through = true;
    run(world, 45);
    for (int i = 0; i < 30; i++) {
        weft_Velocity_mut(world, hero)->x = 200;
        run(world, 1);
    }
    const weft_Character *result = weft_Character_get(world, hero);
    CHECK(is_at(world, hero, 76, 84) && result->grounded && weft_same(result->ground, ground));
    CHECK(result->on_wall && !result->on_ceiling && within(result->ground_normal.y, -1, 0.01));
    CHECK(result->ground_position.y == 110 && result->ground_angle == 0);
}

void check_physics(void) {
    run_checks((Check *[]){components_have_their_defaults, a_crate_lands_sleeps_and_wakes,
                           forces_last_one_step, the_type_decides_what_moves_a_body,
                           elastic_balls_trade_their_speed, layers_choose_what_meets,
                           queries_find_colliders,
                           a_character_drops_through_a_ledge_and_stops_at_a_wall, NULL});
}
