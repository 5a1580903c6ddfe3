#include "harness.h"

#include <stdio.h>

#include "rig/log_begin.h"
#include "rig/log_break.h"
#include "rig/log_end.h"
#include "rig/look.h"
#include "rig/look_early.h"
#include "rig/look_late.h"
#include "validate.h"

Log *log_of(const weft_World *world) { return weft_user(world); }

static void log_begin_system(log_begin_Row it) {
    Log *log = log_of(it.world);
    log->begins++;
    log->begin = *it.event;
    log->least_upright = fminf(log->least_upright, fabsf(it.event->normal.y));
}

static void log_end_system(log_end_Row it) {
    log_of(it.world)->ends++;
    log_of(it.world)->end = *it.event;
}

static void log_break_system(log_break_Row it) {
    log_of(it.world)->breaks++;
    log_of(it.world)->broken = *it.event;
}

static void look_system(look_Row it) {
    weft_Vec2 here = {it.position->x, it.position->y};
    weft_Filter others = {.layers = ~weft_layer_mask(it.world, layer_ghost), .ignore = it.entity};
    weft_Hit hit = {0};
    weft_cast_ray(it.world, here, (weft_Vec2){here.x + 300, here.y + 200}, &others, &hit);
    it.eye->seen = hit.entity;
    it.eye->distance = hit.distance;
    weft_nearest(it.world, here, INFINITY, &others, &hit);
    it.eye->touches_nearest = weft_touching(it.world, it.entity, hit.entity, NULL);
    it.eye->nearest = hit.entity;
    it.eye->crowd = (uint32_t)weft_overlap_circle(it.world, here, 50, &others, NULL, 0);
}

static void look_early_system(look_early_Row it) {
    weft_Vec2 here = {it.position->x, it.position->y};
    it.eye->early_crowd = (uint32_t)weft_overlap_circle(it.world, here, 50, NULL, NULL, 0);
}

static void look_late_system(look_late_Row it) {
    weft_Vec2 here = {it.position->x, it.position->y};
    it.eye->late_crowd = (uint32_t)weft_overlap_circle(it.world, here, 50, NULL, NULL, 0);
}

static void log_warning(void *user, const char *message) {
    Log *log = user;
    log->warnings++;
    snprintf(log->warning, sizeof log->warning, "%s", message);
}

static void *allocate(void *user, void *memory, size_t size) {
    Log *log = user;
    if (!size) {
        free(memory);
        return NULL;
    }
    if (log->allocations_left == 0) return NULL;
    if (log->allocations_left > 0) log->allocations_left--;
    return realloc(memory, size);
}

weft_World *open_threaded_world(float gravity, int threads) {
    Log *log = malloc(sizeof *log);
    assert_non_null(log);
    *log = (Log){.least_upright = 1, .allocations_left = -1};
    weft_World *world = rig_world_create(&(weft_WorldDesc){
        .threads = threads, .user = log, .allocator = allocate, .logger = log_warning});
    assert_non_null(world);
    weft_Physics_mut(world)->gravity.y = gravity;
    return world;
}

weft_World *open_world(float gravity) { return open_threaded_world(gravity, 1); }

void discard_world(weft_World *world) {
    Log *log = log_of(world);
    weft_world_destroy(world);
    free(log);
}

void close_world(weft_World *world) {
    if (weft_failure(world)) fail_msg("%s", weft_failure(world));
    discard_world(world);
}

void run(weft_World *world, int steps) {
    for (int i = 0; i < steps; i++) weft_step(world, STEP);
}

void assert_physics_valid(const weft_World *world) {
    assert_valid(world);
    weft_Error error;
    if (!weftp_validate_physics(world, &error))
        fail_msg("step %d: %s", (int)weft_step_count(world), error.message);
}

void run_checked(weft_World *world, int steps) {
    for (int i = 0; i < steps; i++) {
        run(world, 1);
        assert_physics_valid(world);
    }
}

void assert_same_worlds(const weft_World *a, const weft_World *b, const char *what) {
    weft_Difference difference;
    if (weft_worlds_differ(a, b, &difference))
        fail_msg("%s, step %d: %s", what, (int)weft_step_count(a), difference.message);
}

weft_World *load_copy(const weft_World *original, weft_Format format, int threads) {
    weft_World *copy = open_threaded_world(0, threads);
    weft_Bytes bytes = {0};
    assert_true(weft_save_memory(original, format, &bytes, NULL));
    assert_true(weft_load_memory(copy, bytes.data, bytes.size, NULL));
    weft_bytes_free(&bytes);
    return copy;
}

static weft_Entity spawn_at(weft_World *world, float x, float y) {
    weft_Entity entity = weft_spawn(world);
    weft_Position_set(world, entity, (weft_Position){x, y});
    return entity;
}

weft_Entity add_wall(weft_World *world, float x, float y, float width, float height) {
    weft_Entity wall = spawn_at(world, x, y);
    weft_BoxCollider_set(world, wall, (weft_BoxCollider){.width = width, .height = height});
    return wall;
}

weft_Entity add_box(weft_World *world, float x, float y, float width, float height) {
    return moving(world, add_wall(world, x, y, width, height), 0, 0);
}

weft_Entity add_ball(weft_World *world, float x, float y, float radius) {
    weft_Entity ball = spawn_at(world, x, y);
    weft_CircleCollider_set(world, ball, (weft_CircleCollider){.radius = radius});
    return moving(world, ball, 0, 0);
}

weft_Entity add_polygon(weft_World *world, float x, float y, const weft_Vec2 *points,
                        uint32_t count) {
    weft_Entity entity = spawn_at(world, x, y);
    weft_PolygonCollider *polygon = weft_PolygonCollider_add(world, entity);
    polygon->points.count = count;
    memcpy(polygon->points.items, points, count * sizeof *points);
    return entity;
}

weft_Entity add_capsule(weft_World *world, float x, float y, float radius, float height) {
    weft_Entity capsule = spawn_at(world, x, y);
    weft_CapsuleCollider_set(world, capsule,
                             (weft_CapsuleCollider){.radius = radius, .height = height});
    return moving(world, capsule, 0, 0);
}

weft_Entity add_chain(weft_World *world, const weft_Vec2 *points, uint32_t count) {
    weft_Entity entity = spawn_at(world, 0, 0);
    weft_ChainCollider *chain = weft_ChainCollider_add(world, entity);
    chain->points.count = count;
    memcpy(chain->points.items, points, count * sizeof *points);
    return entity;
}

weft_Entity add_any(weft_World *world, weft_Random *random, float range, float size) {
    float x = weft_random_range(random, -range, range),
          y = weft_random_range(random, -range, range);
    float width = size * weft_random_range(random, 0.5f, 1);
    float height = size * weft_random_range(random, 0.2f, 1);
    uint32_t corners = weft_random_below(random, 9);
    weft_Entity entity;
    if (corners < 3) {
        entity = spawn_at(world, x, y);
        weft_CircleCollider_set(world, entity, (weft_CircleCollider){.radius = width / 2});
    } else if (corners > 6) {
        entity = add_wall(world, x, y, width, height);
    } else {
        weft_Vec2 points[6];
        for (uint32_t i = 0; i < corners; i++) {
            float angle = 2 * WEFT_PI * (float)i / (float)corners;
            points[i] =
                (weft_Vec2){width * (0.1f + weft_cos(angle) / 2), height * weft_sin(angle) / 2};
        }
        entity = add_polygon(world, x, y, points, corners);
    }
    return turned(world, entity, weft_random_range(random, -4, 4));
}

weft_Entity add_floor(weft_World *world) { return add_wall(world, 0, 10, 2000, 20); }

void add_tiles(weft_World *world, int count) {
    for (int i = 0; i < count; i++) add_wall(world, (float)i * 16 - 56, 8, 16, 16);
}

weft_Entity moving(weft_World *world, weft_Entity entity, float x, float y) {
    weft_Body_add(world, entity);
    weft_Velocity_set(world, entity, (weft_Velocity){x, y});
    return entity;
}

weft_Entity made_of(weft_World *world, weft_Entity entity, float friction, float restitution) {
    weft_Material_set(world, entity,
                      (weft_Material){.friction = friction, .restitution = restitution});
    return entity;
}

weft_Entity kinematic(weft_World *world, weft_Entity entity) {
    weft_Body_add(world, entity)->type = weft_BodyType_kinematic;
    return entity;
}

weft_Entity sensor(weft_World *world, weft_Entity entity) {
    weft_Sensor_add(world, entity);
    return entity;
}

weft_Entity turned(weft_World *world, weft_Entity entity, float angle) {
    weft_Rotation_set(world, entity, (weft_Rotation){angle});
    return entity;
}

weft_Entity welded(weft_World *world, weft_Entity entity, weft_Entity parent, float x, float y) {
    weft_set_parent(world, entity, parent);
    weft_LocalTransform_set(world, entity, (weft_LocalTransform){x, y, 0});
    weft_Part_add(world, entity);
    return entity;
}

weft_Entity as_character(weft_World *world, weft_Entity entity) {
    weft_Character_add(world, entity);
    return entity;
}
