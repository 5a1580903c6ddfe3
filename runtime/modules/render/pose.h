/* Where entities and cameras are in a frame. */
#ifndef WEFTP_RENDER_POSE_H
#define WEFTP_RENDER_POSE_H

#include <math.h>

#include "canvas/passes.h"
#include "weft_render.h"

/* Keeps the view inside the camera's bounds. With no camera, the screen is the world. */
weftp_Lens weftp_lens(const weft_Camera *camera, weft_Vec2 position, weft_Vec2 screen);
bool weftp_camera_in_front(const weft_World *world, weft_Entity camera, weft_Entity other);
weft_Vec2 weftp_position_between_steps(const weft_World *world, weft_Entity entity, float alpha);

static inline weft_Vec2 weftp_blend_position(const weft_Position *now, const weft_LastPose *last,
                                             float alpha) {
    if (!last || !last->valid || alpha >= 1) return (weft_Vec2){now->x, now->y};
    return (weft_Vec2){last->x + (now->x - last->x) * alpha, last->y + (now->y - last->y) * alpha};
}

/* Turns the short way round. */
static inline float weftp_blend_angle(const weft_Rotation *now, const weft_LastPose *last,
                                      float alpha) {
    if (!now) return 0;
    float turn = now->angle - last->angle;
    if (!last->valid || turn == 0 || alpha >= 1) return now->angle;
    if (fabsf(turn) > WEFT_PI) turn = remainderf(turn, 2 * WEFT_PI);
    return now->angle - turn * (1 - alpha);
}

#endif
