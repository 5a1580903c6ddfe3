/* A world for a physics test, which logs its contact events and warnings. */
#ifndef PHYSICS_HARNESS_H
#define PHYSICS_HARNESS_H

#include <math.h>
#include <stdlib.h>

#include <weft/save.h>

#include "rig.h"

#include "scenes.h"
#include "testing.h"

#define STEP (1.0f / 60)

typedef struct Log {
    int begins, ends, breaks, warnings;
    weft_ContactBegin begin; /* the latest */
    weft_ContactEnd end;
    weft_JointBroken broken;
    float least_upright; /* of all the normals that began */
    char warning[512];
    long allocations_left; /* before the allocator refuses; negative for never */
} Log;

weft_World *open_world(float gravity);
weft_World *open_threaded_world(float gravity, int threads);
/* Also asserts that the world has not failed. */
void close_world(weft_World *world);
void discard_world(weft_World *world);
Log *log_of(const weft_World *world);
void run(weft_World *world, int steps);
/* Fails the test with the first invariant of physics that is broken. */
void assert_physics_valid(const weft_World *world);
/* Validates after each step. */
void run_checked(weft_World *world, int steps);
/* Fails the test with the first difference. */
void assert_same_worlds(const weft_World *a, const weft_World *b, const char *what);
/* Through a save, into a world of its own. */
weft_World *load_copy(const weft_World *original, weft_Format format, int threads);

weft_Entity add_wall(weft_World *world, float x, float y, float width, float height);
weft_Entity add_box(weft_World *world, float x, float y, float width, float height);
weft_Entity add_ball(weft_World *world, float x, float y, float radius);
weft_Entity add_polygon(weft_World *world, float x, float y, const weft_Vec2 *points,
                        uint32_t count);
weft_Entity add_capsule(weft_World *world, float x, float y, float radius, float height);
/* At the origin, with no Body. */
weft_Entity add_chain(weft_World *world, const weft_Vec2 *points, uint32_t count);
/* A circle, a box or a polygon of about that size, turned at random, with no Body. */
weft_Entity add_any(weft_World *world, weft_Random *random, float range, float size);
/* 2,000 px wide, with its top at y = 0. */
weft_Entity add_floor(weft_World *world);
/* The same from x = -64 on, in tiles of 16 px. */
void add_tiles(weft_World *world, int count);

/* These return the entity. */
weft_Entity moving(weft_World *world, weft_Entity entity, float x, float y);
weft_Entity made_of(weft_World *world, weft_Entity entity, float friction, float restitution);
weft_Entity kinematic(weft_World *world, weft_Entity entity);
weft_Entity sensor(weft_World *world, weft_Entity entity);
weft_Entity turned(weft_World *world, weft_Entity entity, float angle);
/* Makes it a Part, at that place in its parent's frame. */
weft_Entity welded(weft_World *world, weft_Entity entity, weft_Entity parent, float x, float y);
weft_Entity as_character(weft_World *world, weft_Entity entity);

#define AT(entity) (*weft_Position_get(w, entity))
#define SPEED(entity) (*weft_Velocity_get(w, entity))
#define ANGLE(entity) (weft_Rotation_get(w, entity)->angle)
#define SPIN(entity) (weft_Spin_get(w, entity)->rate)
#define ASLEEP(entity) (weft_Sleep_get(w, entity)->asleep)

/* Unlike cmocka's own comparison, these fail for a NaN. */
#define assert_entity(a, b) assert_true(weft_same(a, b))

#endif
