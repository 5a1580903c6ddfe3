/* Asking the physics world questions, and pushing its bodies. Import weft/physics to get this.
 *
 *     weft_Hit hit;
 *     weft_Filter walls = {.layers = weft_layer_mask(it.world, layer_wall)};
 *     if (weft_cast_ray(it.world, eye, target, &walls, &hit)) { ... hit.entity, hit.point ... }
 *
 * Every function that takes a const world may be called from parallel systems, with no `lookups`.
 * During a step they see colliders as they were when the step began or, from the physics phase on,
 * as physics left them, less those destroyed since. Between steps they see the components as they
 * are, and must be called from one thread at a time. Units are pixels, seconds and radians. */
#ifndef WEFT_PHYSICS_QUERIES_H
#define WEFT_PHYSICS_QUERIES_H

#include <weft/weft.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Which colliders a query sees. NULL, or all zero, is every one that is not a sensor. */
typedef struct weft_Filter {
    uint64_t layers;    /* weft_layer_mask() values joined with |; 0 is all layers */
    weft_Entity ignore; /* usually the one who asks */
    bool sensors;       /* see sensors too */
} weft_Filter;

typedef struct weft_Hit {
    weft_Entity entity;
    weft_Vec2 point;  /* on that entity's surface */
    weft_Vec2 normal; /* out of that surface */
    float distance;   /* travelled by a cast; to the surface for weft_nearest() */
    float fraction;   /* of a cast's way, from 0 to 1 */
} weft_Hit;

/* A shape to query with: a convex polygon if count is not 0, else a circle if radius is not 0,
 * else a box. One that is not valid finds nothing. */
typedef struct weft_Shape {
    weft_Vec2 position;
    float angle;
    float radius;
    float width, height;
    const weft_Vec2 *points; /* at most 16, relative to position */
    uint32_t count;
    bool capsule; /* makes a circle a capsule of that height, from end to end */
} weft_Shape;

/* The bit of a layer that the schema names, such as layer_enemy. 0 is the default layer. */
uint64_t weft_layer_mask(const weft_World *world, uint32_t layer);

/* The first collider on the way. A ray ignores those that it starts inside; a shape that starts in
 * overlap hits at fraction 0. hit may be NULL. */
bool weft_cast_ray(const weft_World *world, weft_Vec2 from, weft_Vec2 to, const weft_Filter *filter,
                   weft_Hit *hit);
bool weft_cast_shape(const weft_World *world, const weft_Shape *shape, weft_Vec2 motion,
                     const weft_Filter *filter, weft_Hit *hit);

/* The collider whose surface is nearest, at distance 0 from inside. max_distance may be INFINITY.
 */
bool weft_nearest(const weft_World *world, weft_Vec2 point, float max_distance,
                  const weft_Filter *filter, weft_Hit *hit);

/* These return how many colliders overlap, and write up to capacity of them to found: those with
 * the lowest entity indices, in that order. */
size_t weft_overlap_point(const weft_World *world, weft_Vec2 point, const weft_Filter *filter,
                          weft_Entity *found, size_t capacity);
size_t weft_overlap_circle(const weft_World *world, weft_Vec2 centre, float radius,
                           const weft_Filter *filter, weft_Entity *found, size_t capacity);
size_t weft_overlap_box(const weft_World *world, weft_Vec2 centre, float width, float height,
                        const weft_Filter *filter, weft_Entity *found, size_t capacity);
size_t weft_overlap_shape(const weft_World *world, const weft_Shape *shape,
                          const weft_Filter *filter, weft_Entity *found, size_t capacity);

/* True between the pair's ContactBegin and ContactEnd. normal, which may be NULL, points from a to
 * b. */
bool weft_touching(const weft_World *world, weft_Entity a, weft_Entity b, weft_Vec2 *normal);

/* The entity whose body a Part belongs to; any other entity is its own answer. Events and queries
 * name the part. */
weft_Entity weft_body_of(const weft_World *world, weft_Entity collider);

/* Lets the rest of this step's queries see what an exclusive system has just spawned or moved. It
 * looks at every child and at all that has been written, so call it once after a batch of changes.
 */
void weft_refresh_colliders(weft_World *world);

/* These wake the body, and return false unless it is dynamic. A Part stands for its body. Points
 * are in world space. An impulse changes Velocity and Spin at once; a force is added to Force, for
 * the next physics step.
 */
bool weft_apply_impulse(weft_World *world, weft_Entity body, weft_Vec2 impulse);
bool weft_apply_impulse_at(weft_World *world, weft_Entity body, weft_Vec2 impulse, weft_Vec2 point);
bool weft_apply_force(weft_World *world, weft_Entity body, weft_Vec2 force);
bool weft_apply_force_at(weft_World *world, weft_Entity body, weft_Vec2 force, weft_Vec2 point);

#ifdef __cplusplus
}
#endif

#endif
