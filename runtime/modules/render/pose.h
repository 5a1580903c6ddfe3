/* Where entities and cameras are in a frame. */
#ifndef WEFTP_RENDER_POSE_H
#define WEFTP_RENDER_POSE_H

#include <math.h>

#include "canvas/painter.h"
#include "weft_render.h"

/* Keeps the view inside the camera's bounds. With no camera, the screen is the world. */
weftp_Lens weftp_lens(const weft_Camera *camera, weft_Vec2 position, float angle, weft_Vec2 screen);
/* What its Rotation is now, if it turns. */
float weftp_camera_angle(const weft_World *world, weft_Entity camera);
/* Whose cameras a player sees: their own, or else player 0's, or else the first player's that has
 * any. The second asks that for this machine. */
int weftp_cameras_of(const weft_World *world, int player);
int weftp_viewer(const weft_World *world);
weft_Entity weftp_camera_at(const weft_World *world, int viewer, weft_Vec2 point);
bool weftp_camera_in_front(const weft_World *world, weft_Entity camera, weft_Entity other);
/* Where a camera that follows something is heading. False when it has no target with a Position. */
bool weftp_camera_goal(const weft_World *world, const weft_Camera *camera, weft_Vec2 *goal);

/* Generations that a child looks up through, so that a deep chain costs no more than its length. */
enum { WEFTP_LONGEST_CLIMB = 32 };

typedef struct weftp_Pose {
    weft_Vec2 at;
    float angle;
} weftp_Pose;

weftp_Pose weftp_pose_between_steps(const weft_World *world, weft_Entity entity, float alpha);

/* last_pose.c. Clears LastPose.valid of a living entity; false if that was clear already. */
bool weftp_stop_glide(weft_World *world, weft_Entity entity);
/* Does so for each child that has changed frames, and for all below an entity that has jumped. */
void weftp_stop_glides(weft_World *world);

static inline weft_Vec2 weftp_blend_position(const weft_Position *now, const weft_LastPose *last,
                                             float alpha) {
    if (!last || !last->valid || alpha >= 1) return (weft_Vec2){now->x, now->y};
    return (weft_Vec2){last->x + (now->x - last->x) * alpha, last->y + (now->y - last->y) * alpha};
}

/* Turns the short way round. */
static inline float weftp_blend_angle(const weft_Rotation *now, const weft_LastPose *last,
                                      float alpha) {
    if (!now) return 0;
    if (!last) return now->angle;
    float turn = now->angle - last->angle;
    if (!last->valid || turn == 0 || alpha >= 1) return now->angle;
    if (fabsf(turn) > WEFT_PI) turn = remainderf(turn, 2 * WEFT_PI);
    return now->angle - turn * (1 - alpha);
}

/* These two give what weftp_pose_between_steps would, quickly for a row that glides on its own. */
static WEFT_INLINE weft_Vec2 weftp_row_position(const weft_Canvas *canvas, weft_Entity entity,
                                                const weft_Position *now,
                                                const weft_LastPose *last) {
    if (WEFT_RARELY(!last->valid || (canvas->followed.generation &&
                                     (last->mount || entity.index == canvas->followed.index))))
        return weft_drawn_position(canvas, entity);
    return weftp_blend_position(now, last, canvas->view.alpha);
}

static WEFT_INLINE float weftp_row_angle(const weft_Canvas *canvas, weft_Entity entity,
                                         const weft_Rotation *now, const weft_LastPose *last) {
    if (WEFT_RARELY(now && !last->valid))
        return weftp_pose_between_steps(canvas->world, entity, canvas->view.alpha).angle;
    return weftp_blend_angle(now, last, canvas->view.alpha);
}

#endif
