/* Arithmetic on weft_Vec2. It gives the same bits on every platform.
 *
 *     weft_Vec2 way = weft_vec2_unit(weft_vec2_sub(target, WEFT_XY(it.position)));
 *     WEFT_SET_XY(it.velocity, weft_vec2_scale(way, speed));
 */
#ifndef WEFT_VEC2_H
#define WEFT_VEC2_H

#include <math.h>

#include <weft/math.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Read and write anything with an x and a y, such as a Position or a Velocity, through a pointer
 * that they evaluate twice. */
#define WEFT_XY(pointer) weft_vec2((pointer)->x, (pointer)->y)
#define WEFT_SET_XY(pointer, vector) weft_vec2_store((vector), &(pointer)->x, &(pointer)->y)

static inline weft_Vec2 weft_vec2(float x, float y) {
    weft_Vec2 vector = {x, y};
    return vector;
}

static inline void weft_vec2_store(weft_Vec2 a, float *x, float *y) {
    *x = a.x;
    *y = a.y;
}

static inline weft_Vec2 weft_vec2_add(weft_Vec2 a, weft_Vec2 b) {
    return weft_vec2(a.x + b.x, a.y + b.y);
}

static inline weft_Vec2 weft_vec2_sub(weft_Vec2 a, weft_Vec2 b) {
    return weft_vec2(a.x - b.x, a.y - b.y);
}

static inline weft_Vec2 weft_vec2_scale(weft_Vec2 a, float factor) {
    return weft_vec2(a.x * factor, a.y * factor);
}

/* a + b * factor. */
static inline weft_Vec2 weft_vec2_add_scaled(weft_Vec2 a, weft_Vec2 b, float factor) {
    return weft_vec2_add(a, weft_vec2_scale(b, factor));
}

/* a at share 0, and b at share 1. */
static inline weft_Vec2 weft_vec2_lerp(weft_Vec2 a, weft_Vec2 b, float share) {
    return weft_vec2_add_scaled(a, weft_vec2_sub(b, a), share);
}

static inline float weft_vec2_dot(weft_Vec2 a, weft_Vec2 b) { return a.x * b.x + a.y * b.y; }
static inline float weft_vec2_length(weft_Vec2 a) { return sqrtf(weft_vec2_dot(a, a)); }

static inline float weft_vec2_distance(weft_Vec2 a, weft_Vec2 b) {
    return weft_vec2_length(weft_vec2_sub(a, b));
}

/* Of length 1; zero stays zero. */
static inline weft_Vec2 weft_vec2_unit(weft_Vec2 a) {
    float length = weft_vec2_length(a);
    return length > 0 ? weft_vec2_scale(a, 1 / length) : weft_vec2(0, 0);
}

/* A quarter turn clockwise on the screen. */
static inline weft_Vec2 weft_vec2_perpendicular(weft_Vec2 a) { return weft_vec2(-a.y, a.x); }

/* Angles are as in Rotation: 0 points right, and they grow clockwise on the screen. */
static inline float weft_vec2_angle(weft_Vec2 a) { return weft_atan2(a.y, a.x); }

static inline weft_Vec2 weft_vec2_polar(float angle, float length) {
    return weft_vec2(weft_cos(angle) * length, weft_sin(angle) * length);
}

/* With a Rotation's angle, from that entity's frame to the world's; with its negative, back. */
static inline weft_Vec2 weft_vec2_rotate(weft_Vec2 a, float angle) {
    weft_Vec2 along = weft_vec2_scale(a, weft_cos(angle));
    return weft_vec2_add_scaled(along, weft_vec2_perpendicular(a), weft_sin(angle));
}

#ifdef __cplusplus
}
#endif

#endif
