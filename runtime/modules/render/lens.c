/* What a camera sees, and the way between the screen and the world. */
#include "local/local.h"
#include "pose.h"
#include "services.h"

/* A view wider than its bounds is centred on them. */
static float keep_inside(float center, float extent, float low, float room) {
    if (extent >= room) return low + room / 2;
    float least = low + extent / 2, most = low + room - extent / 2;
    return center < least ? least : center > most ? most : center;
}

weftp_Lens weftp_lens(const weft_Camera *camera, weft_Vec2 position, float angle,
                      weft_Vec2 screen) {
    if (!camera) return weftp_screen_lens(screen);
    weft_Area share = camera->viewport, bounds = camera->bounds;
    weftp_Lens lens = {
        {share.x * screen.x, share.y * screen.y, share.width * screen.x, share.height * screen.y},
        position,
        camera->zoom > 0 ? camera->zoom : 1,
        camera->turns && isfinite(angle) ? angle : 0};
    if (bounds.width > 0) {
        weft_Vec2 extent = weftp_lens_extent(&lens);
        lens.center.x = keep_inside(position.x, extent.x, bounds.x, bounds.width);
        lens.center.y = keep_inside(position.y, extent.y, bounds.y, bounds.height);
    }
    return lens;
}

float weftp_camera_angle(const weft_World *world, weft_Entity camera) {
    const weft_Rotation *rotation =
        weft_Camera_get(world, camera)->turns ? weft_Rotation_get(world, camera) : NULL;
    return rotation ? rotation->angle : 0;
}

bool weftp_camera_goal(const weft_World *world, const weft_Camera *camera, weft_Vec2 *goal) {
    const weft_Position *target = weft_Position_get(world, camera->target);
    if (target) *goal = (weft_Vec2){target->x + camera->offset.x, target->y + camera->offset.y};
    return target != NULL;
}

static weftp_Lens lens_of(const weft_World *world, weft_Entity entity) {
    const weft_Camera *camera = weft_Camera_get(world, entity);
    if (!camera) return weftp_lens(NULL, (weft_Vec2){0, 0}, 0, (weft_Vec2){0, 0});
    const weft_Position *position = weft_Position_get(world, entity);
    weft_Vec2 center = {position->x, position->y};
    if (!camera->started) weftp_camera_goal(world, camera, &center);
    return weftp_lens(camera, center, weftp_camera_angle(world, entity),
                      weft_Screen_get(world)->size);
}

int weftp_cameras_of(const weft_World *world, int player) {
    int first = UINT8_MAX;
    if (player == WEFTP_EVERY_PLAYER) return player;
    for (weft_cameras_Iter it = weft_cameras_iter(world); weft_cameras_next(&it);) {
        if (weftp_is_seen_by(it.camera, player)) return player;
        if (it.camera->active && it.camera->player < first) first = it.camera->player;
    }
    return first;
}

int weftp_viewer(const weft_World *world) {
    int player = 0;
    return weftp_is_online(world, &player) ? weftp_cameras_of(world, player) : WEFTP_EVERY_PLAYER;
}

weft_Entity weftp_camera_at(const weft_World *world, int viewer, weft_Vec2 point) {
    weft_Entity front = weft_null_entity();
    for (weft_cameras_Iter it = weft_cameras_iter(world); weft_cameras_next(&it);) {
        weft_Rect port = lens_of(world, it.entity).viewport;
        if (weftp_is_seen_by(it.camera, viewer) && point.x >= port.x &&
            point.x < port.x + port.width && point.y >= port.y && point.y < port.y + port.height &&
            (weft_is_null(front) || weftp_camera_in_front(world, it.entity, front)))
            front = it.entity;
    }
    return front;
}

/* The simulation must get the same answer on every machine. */
weft_Entity weft_camera_at(const weft_World *world, weft_Vec2 point) {
    const weft_System *system = weftp_running(world);
    bool simulates = system && !system->local;
    return weftp_camera_at(world, simulates ? WEFTP_EVERY_PLAYER : weftp_viewer(world), point);
}

weft_Vec2 weft_screen_to_world(const weft_World *world, weft_Entity camera, weft_Vec2 point) {
    weftp_Lens lens = lens_of(world, camera);
    weft_Rect port = lens.viewport;
    weft_Vec2 aside = {(point.x - port.x - port.width / 2) / lens.zoom,
                       (point.y - port.y - port.height / 2) / lens.zoom};
    return weft_vec2_add(lens.center,
                         lens.angle == 0 ? aside : weft_vec2_rotate(aside, lens.angle));
}

weft_Vec2 weft_world_to_screen(const weft_World *world, weft_Entity camera, weft_Vec2 point) {
    weftp_Lens lens = lens_of(world, camera);
    weft_Rect port = lens.viewport;
    weft_Vec2 aside = weft_vec2_sub(point, lens.center);
    if (lens.angle != 0) aside = weft_vec2_rotate(aside, -lens.angle);
    return (weft_Vec2){port.x + port.width / 2 + aside.x * lens.zoom,
                       port.y + port.height / 2 + aside.y * lens.zoom};
}
