#include "meddling.h"

static const weft_Vec2 HILLS[] = {{420, 10}, {480, 0}, {560, 0}, {620, -20}, {700, -5}, {760, -60}};
static const weft_Vec2 CUP[] = {{-15, -10}, {-8, -10}, {-8, 4},  {8, 4},
                                {8, -10},   {15, -10}, {15, 10}, {-15, 10}};

void build_playground(weft_World *w) {
    add_tiles(w, 20);
    add_wall(w, 0, 36, 2000, 40);
    add_chain(w, HILLS, sizeof HILLS / sizeof *HILLS);
    for (int i = 0; i < 24; i++) {
        int column = i / 3, row = i % 3;
        add_box(w, (float)(column * 90 - 350), (float)(-10 - row * 20), 20, 20);
    }
    add_box(w, 500, -10, 20, 20);
    moving(w, add_polygon(w, 540, -10, CUP, 8), 0, 0);
    weft_Entity sign = add_capsule(w, -420, -40, 5, 30), post = add_wall(w, -420, -70, 10, 10);
    weft_HingeJoint_set(
        w, weft_spawn(w),
        (weft_HingeJoint){.a = sign, .b = post, .anchor_a = {0, -15}, .anchor_b = {0, 15}});
}

static weft_Entity pick(weft_World *w, weft_Random *random) {
    uint32_t index = weft_random_below(random, w->record_count);
    return (weft_Entity){index, w->records[index].generation | 1};
}

static weft_Entity add_any_shape(weft_World *w, weft_Random *random) {
    uint32_t choice = weft_random_below(random, 10);
    weft_Entity entity = choice == 0   ? add_polygon(w, 0, 0, CUP, 8)
                         : choice == 1 ? add_chain(w, CUP, 5)
                         : choice == 2 ? add_capsule(w, 0, 0, 5, 34)
                                       : add_any(w, random, 1, 40);
    weft_Body_remove(w, entity);
    float x = weft_random_range(random, -450, 700);
    weft_place(w, entity, (weft_Vec2){x, weft_random_range(random, -60, -10)});
    return entity;
}

void spawn_something(weft_World *w, weft_Random *random) {
    weft_Entity entity = add_any_shape(w, random);
    switch (weft_random_below(random, 18)) {
    case 0: break;
    case 1: sensor(w, entity); break;
    case 2: kinematic(w, entity); break;
    case 3: weft_Body_mut(w, moving(w, entity, 5000, 300))->bullet = true; break;
    case 4:
        weft_Body_mut(w, kinematic(w, moving(w, sensor(w, entity), -3000, 0)))->bullet = true;
        break;
    case 5: weft_Character_add(w, entity)->step_height = 4; break;
    case 6: weft_OneWay_add(w, entity); break;
    case 7:
        if (weft_random_below(random, 2)) sensor(w, entity);
        weft_set_parent(w, entity, pick(w, random));
        weft_LocalTransform_set(w, entity, (weft_LocalTransform){10, -10, 1});
        break;
    case 8: Eye_add(w, entity); break;
    case 9: weft_Material_add(w, entity)->surface_speed = 50; break;
    case 10: weft_Spin_mut(w, moving(w, entity, 0, 0))->rate = 60; break;
    case 11:
        weft_Character_add(w, moving(w, entity, 700, -100))->blocking = true;
        weft_Character_add(w, entity)->inherit_velocity = true;
        break;
    case 12: weft_spawn_at(w, Car_prefab, (weft_Vec2){AT(entity).x, -110}); break;
    default:
        weft_Body_add(w, entity)->angular_damping = 8;
        weft_Body_add(w, entity)->linear_damping = (float)weft_random_below(random, 2) * 3;
    }
}

static void meddle_with_bodies(weft_World *w, weft_Random *random, bool busy) {
    weft_Entity entity = pick(w, random);
    bool body = weft_Body_has(w, entity);
    uint32_t choice = weft_random_below(random, 21);
    if (choice == 0) weft_destroy(w, entity);
    if (choice == 1 && weft_Position_has(w, entity)) weft_Position_mut(w, entity)->x += 3;
    if (choice == 2 && body)
        weft_Body_mut(w, entity)->type = (weft_BodyType)weft_random_below(random, 3);
    if (choice == 3) weft_apply_impulse_at(w, entity, (weft_Vec2){20, -90}, (weft_Vec2){0, 0});
    if (choice == 4) weft_apply_force(w, entity, (weft_Vec2){900, 0});
    if (choice == 5 && !weft_Sensor_remove(w, entity) && body) sensor(w, entity);
    if (choice == 6) made_of(w, entity, 0.9f, 0.2f);
    if (choice == 7 && body) weft_Sleep_mut(w, entity)->asleep ^= true;
    if (choice == 8) weft_Body_remove(w, entity);
    if (choice == 9 && body) weft_CircleCollider_remove(w, entity);
    if (choice == 10 && busy) weft_Physics_mut(w)->gravity.y += 1;
    if (choice == 11 && body) weft_Rotation_mut(w, entity)->angle += 1;
    if (choice == 12 && weft_BoxCollider_has(w, entity))
        weft_BoxCollider_mut(w, entity)->layer = layer_ghost;
    if (choice == 13 && body && !weft_Character_remove(w, entity)) as_character(w, entity);
    if (choice > 13) spawn_something(w, random);
}

/* Parts are made, moved, passed to other bodies and let go. */
static void meddle_with_parts(weft_World *w, weft_Random *random) {
    weft_Entity entity = pick(w, random);
    bool mounted = weft_LocalTransform_has(w, entity);
    uint32_t choice = weft_random_below(random, 6);
    if (mounted && choice == 0) weft_LocalTransform_mut(w, entity)->angle += 0.5f;
    if (mounted && choice == 1 && !weft_Part_remove(w, entity)) weft_Part_add(w, entity);
    if (mounted && choice == 2) weft_set_parent(w, entity, pick(w, random));
    if (mounted && choice == 3) weft_set_parent(w, entity, weft_null_entity());
    if (choice > 3 && weft_Position_has(w, entity)) {
        weft_Entity part = welded(w, add_any_shape(w, random), entity, 12, 4);
        if (weft_random_below(random, 5) == 0) sensor(w, part);
    }
}

static void add_any_joint(weft_World *w, weft_Random *random, weft_Entity a) {
    weft_Vec2 at = {AT(a).x, AT(a).y};
    weft_Entity b = weft_random_below(random, 4) ? weft_next_entity(w, a) : weft_null_entity();
    weft_Entity joint = weft_random_below(random, 6) ? weft_spawn(w) : a;
    weft_Vec2 anchor = at;
    if (weft_Position_has(w, b)) anchor = (weft_Vec2){at.x - AT(b).x, at.y - AT(b).y};
    float strength = weft_random_below(random, 3) ? 0 : 1500,
          some = (float)weft_random_below(random, 2);
    switch (weft_random_below(random, 6)) {
    case 0:
        weft_HingeJoint_set(w, joint,
                            (weft_HingeJoint){.a = a,
                                              .b = b,
                                              .anchor_b = anchor,
                                              .max_torque = 900 * some,
                                              .limited = some,
                                              .lower = -1,
                                              .upper = 1,
                                              .break_force = strength});
        break;
    case 1:
        weft_DistanceJoint_set(w, joint,
                               (weft_DistanceJoint){.a = a,
                                                    .b = b,
                                                    .anchor_b = anchor,
                                                    .length = 12,
                                                    .rope = some,
                                                    .collide = true,
                                                    .break_force = strength});
        break;
    case 2:
        weft_SliderJoint_set(w, joint,
                             (weft_SliderJoint){.a = a,
                                                .b = b,
                                                .anchor_b = anchor,
                                                .frequency = 2 * some,
                                                .damping_ratio = 1,
                                                .break_force = strength});
        break;
    case 3:
        weft_WheelJoint_set(w, joint,
                            (weft_WheelJoint){.a = a,
                                              .b = b,
                                              .anchor_b = anchor,
                                              .motor_speed = 3 * some,
                                              .max_torque = 5000,
                                              .frequency = 4,
                                              .damping_ratio = 1});
        break;
    case 4:
        weft_WeldJoint_set(
            w, joint,
            (weft_WeldJoint){.a = a, .b = b, .anchor_b = anchor, .break_torque = strength});
        break;
    default:
        weft_TargetJoint_set(w, joint,
                             (weft_TargetJoint){.a = a,
                                                .anchor_b = {at.x, -70},
                                                .max_force = 3000,
                                                .frequency = 3,
                                                .damping_ratio = 1});
    }
}

static void meddle_with_joints(weft_World *w, weft_Random *random) {
    weft_Entity entity = pick(w, random);
    uint32_t choice = weft_random_below(random, 3);
    if (weft_HingeJoint_has(w, entity)) {
        if (choice == 0) weft_HingeJoint_remove(w, entity);
        if (choice == 1) weft_HingeJoint_mut(w, entity)->collide ^= true;
        if (choice == 2) weft_HingeJoint_mut(w, entity)->b = pick(w, random);
    } else if (weft_TargetJoint_has(w, entity)) {
        weft_TargetJoint_mut(w, entity)->anchor_b.x += 10;
    } else if (weft_Position_has(w, entity)) {
        add_any_joint(w, random, entity);
    }
}

/* For ten steps on end the same few are moved, slowly or fast. */
static void write_poses(weft_World *w, uint64_t seed) {
    weft_Random random = {weft_mix(seed << 32 | weft_step_count(w) / 10)};
    for (int i = 0; i < 2; i++) {
        weft_Entity entity = pick(w, &random);
        weft_Vec2 stride = {weft_random_range(&random, -1, 1) * (i ? 25 : 2),
                            weft_random_range(&random, -1, 0)};
        if (!weft_Position_has(w, entity)) continue;
        weft_place(w, entity, (weft_Vec2){AT(entity).x + stride.x, AT(entity).y + stride.y});
        if (!i && weft_Rotation_has(w, entity)) weft_Rotation_mut(w, entity)->angle += 0.02f;
    }
}

static void scribble(weft_World *w, weft_Random *random) {
    weft_Entity entity = pick(w, random);
    size_t resting = weft_resting_contacts_count(w), active = weft_active_contacts_count(w);
    uint32_t choice = weft_random_below(random, 10), place = weft_random_below(random, 1000);
    if (choice == 0 && weft_Sleep_has(w, entity)) weft_Sleep_mut(w, entity)->fingerprint ^= 1;
    if (choice == 1 && weft_Sleep_has(w, entity)) weft_Sleep_mut(w, entity)->still_seconds = 9;
    if (choice == 2 && weft_SteppedPose_has(w, entity)) weft_SteppedPose_mut(w, entity)->x += 2;
    if (choice == 3 && weft_SteppedPose_has(w, entity))
        weft_SteppedPose_mut(w, entity)->known ^= true;
    if (choice == 4 && weft_JointLoad_has(w, entity))
        weft_JointLoad_set(w, entity,
                           (weft_JointLoad){.warm_start = {INFINITY, 50}, .fingerprint = 1});
    if (choice == 5 && resting) weft_resting_contacts_resize(w, resting - 1);
    if (choice == 6 && resting) weft_resting_contacts_mut(w)[place % resting].fingerprint ^= 2;
    if (choice == 7 && resting) weft_resting_contacts_mut(w)[place % resting].b = entity;
    if (choice == 8 && active) weft_active_contacts_mut(w)[place % active].a = entity;
    if (choice == 9 && active)
        weft_active_contacts_mut(w)[place % active].normal_force[0] = INFINITY;
}

void meddle(weft_World *w, uint64_t seed) {
    weft_Random random = {weft_mix(seed << 32 | weft_step_count(w))};
    bool busy = weft_step_count(w) % 200 < 25;
    weft_Physics_mut(w)->paused = weft_random_below(&random, 30) == 0;
    if (weft_step_count(w) % 100 < 30) write_poses(w, seed);
    while (weft_random_below(&random, 100) < (busy ? 70u : 6u)) {
        uint32_t choice = weft_random_below(&random, 4);
        if (choice == 0 && seed % 2)
            meddle_with_parts(w, &random);
        else if (choice == 1)
            meddle_with_joints(w, &random);
        else
            meddle_with_bodies(w, &random, busy);
    }
    if (seed % 4 == 3 && weft_random_below(&random, 5) == 0) scribble(w, &random);
}
