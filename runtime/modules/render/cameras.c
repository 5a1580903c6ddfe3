/* The systems that move and shake cameras. */
#include "pose.h"

#include "weft_render/move_cameras.h"
#include "weft_render/shake_cameras.h"

static void shake(weft_Camera *camera, float amount) {
    if (camera && amount > camera->shake) camera->shake = amount;
}

static void weft_shake_cameras_system(weft_shake_cameras_Row it) {
    if (!weft_is_null(it.event->camera)) {
        shake(weft_Camera_mut(it.world, it.event->camera), it.event->amount);
        return;
    }
    for (weft_cameras_Iter each = weft_cameras_iter(it.world); weft_cameras_next(&each);)
        shake(weft_Camera_mut(it.world, each.entity), it.event->amount);
}

/* A camera keeps pace while its trail changes by less than this share of its own move. */
static const float STEADY_SHARE = 0.125f;

static bool keeps_pace(const weft_Camera *camera, float move, float trail, float last_trail) {
    if (!(camera->lag > 0)) return trail == 0;
    return move != 0 && fabsf(trail - last_trail) <= STEADY_SHARE * fabsf(move);
}

static void note_pace(weft_Camera *camera, weft_Vec2 move, weft_Vec2 trail) {
    camera->keeps_pace[0] = keeps_pace(camera, move.x, trail.x, camera->trail.x);
    camera->keeps_pace[1] = keeps_pace(camera, move.y, trail.y, camera->trail.y);
    camera->trail = trail;
}

static bool has_jumped(const weft_World *world, weft_Entity entity) {
    const weft_LastPose *last = weft_LastPose_get(world, entity);
    return last && !last->valid;
}

/* One that the game has neither placed nor aimed is still waiting for its target. */
static bool is_placed(const weft_Camera *camera, weft_Vec2 center, float angle, weft_Vec2 screen) {
    weft_Vec2 unplaced = weftp_lens(camera, (weft_Vec2){0, 0}, angle, screen).center;
    return center.x != unplaced.x || center.y != unplaced.y;
}

static void weft_move_cameras_system(weft_move_cameras_Row it) {
    weft_Camera *camera = it.camera;
    weft_Vec2 before = {it.position->x, it.position->y}, center = before, goal = before;
    bool follows = weftp_camera_goal(it.world, camera, &goal);
    if (follows) {
        bool lags = camera->started && camera->lag > 0;
        float left = lags ? camera->lag / (camera->lag + it.dt) : 0;
        center.x = goal.x + (center.x - goal.x) * left;
        center.y = goal.y + (center.y - goal.y) * left;
        if (!camera->started || (!lags && has_jumped(it.world, camera->target)))
            weftp_stop_glide(it.world, it.entity);
    }
    float angle = weftp_camera_angle(it.world, it.entity);
    center = weftp_lens(camera, center, angle, it.screen->size).center;
    if (!camera->started)
        camera->started = follows || is_placed(camera, center, angle, it.screen->size);
    if (follows && camera->pixel_snap)
        note_pace(camera, weft_vec2_sub(center, before), weft_vec2_sub(center, goal));
    it.position->x = center.x;
    it.position->y = center.y;
    float shake_left = camera->shake - camera->shake_fade * it.dt;
    camera->shake = shake_left > 0 ? shake_left : 0;
}

void weftp_settle_cameras(weft_World *world, uint32_t save_format);

/* Those in a save of Weft 0.1, which has no `started`, were under way. */
void weftp_settle_cameras(weft_World *world, uint32_t save_format) {
    if (save_format != 1 || !weft_step_count(world)) return;
    for (weft_cameras_Iter each = weft_cameras_iter(world); weft_cameras_next(&each);)
        weft_Camera_mut(world, each.entity)->started = true;
}
