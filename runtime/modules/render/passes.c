/* Planning a frame: what each camera shows. */
#include "family.h"
#include "pose.h"
#include "services.h"
#include "space/frames.h"
#include "sprite.h"

enum { SHAKE_STREAM = 0x5ca1e };

/* World units. Round speeds and lags give trails that end in a half, where the noise of floats
 * would decide the rounding anew in each frame. */
static const float TRAIL_BIAS = 1.0f / 30;

/* From an entity's Position to the point of it that is to lie on whole units. */
static weft_Vec2 corner_of(weft_Canvas *canvas, weft_Entity entity) {
    const weft_Sprite *own = weft_Sprite_get(canvas->world, entity);
    const weft_BoxShape *box = weft_BoxShape_get(canvas->world, entity);
    weftp_Cutout cut;
    if (own && weftp_cut_sprite(canvas, own, &cut)) {
        weft_Sprite sprite = *own;
        sprite.flip_x = own->flip_x != weftp_is_mirrored(canvas->world, entity);
        weft_Rect area = weftp_sprite_box(&sprite, &cut);
        return (weft_Vec2){area.x, area.y};
    }
    return box ? (weft_Vec2){-box->width / 2, -box->height / 2} : (weft_Vec2){0, 0};
}

/* Rounded apart, the camera and its target would step in different frames. So while the camera
 * keeps pace, the way from the target to the view's edge is rounded instead. */
static float center_in_step(float center, float extent, float target) {
    return weftp_snap(target) + weftp_snap(center - extent / 2 - target + TRAIL_BIAS) + extent / 2;
}

static void snap_to_target(weft_Canvas *canvas, weftp_CameraPass *pass, const weft_Camera *camera,
                           weft_Vec2 target) {
    weftp_Lens *lens = &pass->lens;
    target = weft_vec2_add(target, corner_of(canvas, camera->target));
    pass->followed = camera->target;
    pass->followed_shift =
        (weft_Vec2){weftp_snap(target.x) - target.x, weftp_snap(target.y) - target.y};
    if (camera->keeps_pace[0])
        lens->center.x =
            center_in_step(lens->center.x, lens->viewport.width / lens->zoom, target.x);
    if (camera->keeps_pace[1])
        lens->center.y =
            center_in_step(lens->center.y, lens->viewport.height / lens->zoom, target.y);
}

/* A view that is wider than its bounds shows what is outside them anyway, and shakes freely. */
static weft_Vec2 shake_within_bounds(const weft_Camera *camera, weftp_Lens lens, weft_Vec2 shake,
                                     weft_Vec2 screen) {
    if (!(camera->bounds.width > 0)) return shake;
    weft_Vec2 shaken = weft_vec2_add_scaled(lens.center, shake, 1 / lens.zoom);
    weft_Vec2 kept = weftp_lens(camera, shaken, lens.angle, screen).center;
    weft_Vec2 extent = weftp_lens_extent(&lens);
    if (kept.x != shaken.x && extent.x <= camera->bounds.width)
        shake.x = (kept.x - lens.center.x) * lens.zoom;
    if (kept.y != shaken.y && extent.y <= camera->bounds.height)
        shake.y = (kept.y - lens.center.y) * lens.zoom;
    return shake;
}

static weftp_CameraPass plan_pass(weft_Canvas *canvas, weft_Entity entity, size_t number,
                                  weft_Vec2 screen, float alpha) {
    const weft_World *world = canvas->world;
    const weft_Camera *camera = weft_Camera_get(world, entity);
    bool follows = weft_Position_has(world, camera->target);
    weft_Vec2 target = weftp_pose_between_steps(world, camera->target, alpha).at;
    weftp_Pose pose = weftp_pose_between_steps(world, entity, alpha);
    if (follows && !camera->started) pose.at = weft_vec2_add(target, camera->offset);
    weftp_CameraPass pass = {.camera = entity,
                             .lens = weftp_lens(camera, pose.at, pose.angle, screen),
                             .background = camera->background,
                             .pixel_snap = camera->pixel_snap};
    if (follows && camera->pixel_snap) snap_to_target(canvas, &pass, camera, target);
    weft_Random random = weft_random(world, weft_null_entity(), SHAKE_STREAM + number);
    pass.shake.x = camera->shake * weft_random_range(&random, -1, 1);
    pass.shake.y = camera->shake * weft_random_range(&random, -1, 1);
    pass.shake = shake_within_bounds(camera, pass.lens, pass.shake, screen);
    return pass;
}

/* Back to front. Of too many, those at the back. */
static size_t list_cameras(const weft_World *world, weft_Entity cameras[WEFTP_MAX_CAMERAS + 1]) {
    size_t count = 0;
    int viewer = weftp_viewer(world);
    for (weft_cameras_Iter it = weft_cameras_iter(world); weft_cameras_next(&it);) {
        if (!weftp_is_seen_by(it.camera, viewer)) continue;
        size_t at = count;
        for (; at > 0 && weftp_camera_in_front(world, cameras[at - 1], it.entity); at--)
            cameras[at] = cameras[at - 1];
        cameras[at] = it.entity;
        count += count < WEFTP_MAX_CAMERAS;
    }
    return count;
}

static weft_Color fade_color(const weft_ScreenFade *fade) {
    weft_Color color = fade->color;
    color.a = (uint8_t)((float)color.a * weftp_least(weftp_most(fade->amount, 0), 1) + 0.5f);
    return color;
}

size_t weftp_plan_frame(weft_Canvas *canvas, const weft_World *world, weft_Vec2 screen, float alpha,
                        weftp_CameraPass passes[WEFTP_MAX_CAMERAS]) {
    /* For teleports since the step's own call. It changes only what the simulation never reads. */
    weftp_stop_glides((weft_World *)world);
    canvas->world = world;
    canvas->looks = weftp_lend_looks(world);
    canvas->has_mirrors = weftp_has_had_mirrors(world);
    canvas->fade = fade_color(weft_ScreenFade_get(world));
    weft_Entity cameras[WEFTP_MAX_CAMERAS + 1];
    size_t count = list_cameras(world, cameras);
    for (size_t i = 0; i < count; i++) passes[i] = plan_pass(canvas, cameras[i], i, screen, alpha);
    return count;
}
