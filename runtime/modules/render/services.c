#include "services.h"

#include "pose.h"
#include "sprite.h"

static weft_Vec2 screen_to_world(const weft_World *world, int player, weft_Vec2 point) {
    weft_Entity camera = weftp_camera_at(world, weftp_cameras_of(world, player), point);
    return weft_screen_to_world(world, camera, point);
}

static bool sprite_box(weft_Canvas *canvas, const weft_Sprite *sprite, weft_Rect *box) {
    weftp_Cutout cut;
    if (!weftp_cut_sprite(canvas, sprite, &cut)) return false;
    *box = weftp_sprite_box(sprite, &cut);
    return true;
}

const weftp_RenderServices weftp_render_services = {.plan_frame = weftp_plan_frame,
                                                    .screen_to_world = screen_to_world,
                                                    .viewer = weftp_viewer,
                                                    .drawn_position = weft_drawn_position,
                                                    .sprite_box = sprite_box,
                                                    .preload_textures = weftp_preload_textures,
                                                    .reload_texture = weftp_reload_texture};
