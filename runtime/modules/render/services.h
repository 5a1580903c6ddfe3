/* What weft/render lends the app and the inspector. */
#ifndef WEFTP_RENDER_SERVICES_H
#define WEFTP_RENDER_SERVICES_H

#include "canvas/passes.h"
#include "core/core.h"
#include "weft_render.h"

/* For a player: offline, every camera is seen. */
enum { WEFTP_EVERY_PLAYER = -2 };

static inline bool weftp_is_seen_by(const weft_Camera *camera, int viewer) {
    return camera->active && (viewer == WEFTP_EVERY_PLAYER || camera->player == viewer);
}

typedef struct weftp_RenderServices {
    /* Readies the canvas for one frame, and gives how many active cameras it has, back to front. */
    size_t (*plan_frame)(weft_Canvas *canvas, const weft_World *world, weft_Vec2 screen,
                         float alpha, weftp_CameraPass passes[WEFTP_MAX_CAMERAS]);
    /* Through the camera that is in front there, of those that the player sees. */
    weft_Vec2 (*screen_to_world)(const weft_World *world, int player, weft_Vec2 point);
    /* Whose cameras this machine shows. */
    int (*viewer)(const weft_World *world);
    weft_Vec2 (*drawn_position)(const weft_Canvas *canvas, weft_Entity entity);
    /* What its picture covers, from its Position. False when it has none. */
    bool (*sprite_box)(weft_Canvas *canvas, const weft_Sprite *sprite, weft_Rect *box);
    /* Loads every texture now, so that none stalls a frame. */
    void (*preload_textures)(weft_Canvas *canvas, const weft_World *world);
    bool (*reload_texture)(weft_Canvas *canvas, const weft_World *world, uint32_t texture,
                           const char *path, weft_Error *error);
} weftp_RenderServices;

size_t weftp_plan_frame(weft_Canvas *canvas, const weft_World *world, weft_Vec2 screen, float alpha,
                        weftp_CameraPass passes[WEFTP_MAX_CAMERAS]);

/* NULL in a world without the module. */
static inline const weftp_RenderServices *weftp_render_of(const weft_World *world) {
    return weftp_services(world, weft_render_Module);
}

#endif
