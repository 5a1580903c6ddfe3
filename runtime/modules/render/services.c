#include "services.h"

#include "pose.h"
#include "sprite.h"

enum { SHAKE_STREAM = 0x5ca1e };

static weftp_CameraPass plan_pass(const weft_World *world, weft_Entity entity, weft_Vec2 screen,
                                  float alpha) {
    const weft_Camera *camera = weft_Camera_get(world, entity);
    weftp_CameraPass pass = {
        .camera = entity,
        .lens = weftp_lens(camera, weftp_position_between_steps(world, entity, alpha), screen),
        .background = camera->background,
        .pixel_snap = camera->pixel_snap};
    weft_Random random = weft_random(world, entity, SHAKE_STREAM);
    pass.shake.x = camera->shake * weft_random_range(&random, -1, 1);
    pass.shake.y = camera->shake * weft_random_range(&random, -1, 1);
    return pass;
}

static size_t plan_passes(const weft_World *world, weft_Vec2 screen, float alpha,
                          weftp_CameraPass passes[WEFTP_MAX_CAMERAS]) {
    size_t count = 0;
    for (weft_cameras_Iter it = weft_cameras_iter(world);
         count < WEFTP_MAX_CAMERAS && weft_cameras_next(&it);) {
        if (!it.camera->active) continue;
        size_t at = count++;
        for (; at > 0 && weftp_camera_in_front(world, passes[at - 1].camera, it.entity); at--)
            passes[at] = passes[at - 1];
        passes[at] = plan_pass(world, it.entity, screen, alpha);
    }
    return count;
}

static weft_Vec2 screen_to_world(const weft_World *world, weft_Vec2 point) {
    return weft_screen_to_world(world, weft_camera_at(world, point), point);
}

static bool natural_size(weft_Canvas *canvas, const weft_Sprite *sprite, weft_Vec2 *size) {
    weftp_Cutout cut;
    if (!weftp_cut_sprite(canvas, sprite, &cut)) return false;
    *size = cut.size;
    return true;
}

const weftp_RenderServices weftp_render_services = {.plan_passes = plan_passes,
                                                    .screen_to_world = screen_to_world,
                                                    .drawn_position = weft_drawn_position,
                                                    .natural_size = natural_size,
                                                    .preload_textures = weftp_preload_textures,
                                                    .reload_texture = weftp_reload_texture};
