/* The SDL platform: the only code that knows SDL. Each part is usable alone. */
#ifndef WEFT_APP_DESKTOP_H
#define WEFT_APP_DESKTOP_H

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "inspect/inspector.h"
#include "render/renderer.h"
#include "run/run.h"

/* media.c: image and font files. */

/* False when memory runs out. */
bool weft_media_open(weft_Media *media);
void weft_media_close(weft_Media *media);
bool weft_reload_font(weft_Media *media, const weft_World *world, uint32_t font, const char *path,
                      weft_Error *error);
bool weft_write_png(const weft_Bitmap *image, const char *path, weft_Error *error);
/* The bytes of an asset, from `path` or else from its own file. Free them with SDL_free. */
void *weft_read_asset(const weft_World *world, const char *file, const char *path, size_t *size);

/* output.c: frames onto an SDL renderer. */

typedef struct weft_Output {
    SDL_Renderer *renderer;
    bool software; /* frames are drawn by weft_rasterize and copied */
    SDL_Texture *pages[WEFT_MAX_ATLAS_PAGES];
    SDL_Texture *target;
    struct weft_Vertices *vertices;
    size_t draw_calls; /* of the last frame */
} weft_Output;

bool weft_output_open(weft_Output *output, SDL_Renderer *renderer);
void weft_output_close(weft_Output *output);
/* After a device reset: they are uploaded again when next used. */
void weft_output_drop_textures(weft_Output *output);
void weft_output_draw(weft_Output *output, const weft_Frame *frame, int width, int height);

/* devices.c: keyboard, mouse and pads. */

typedef struct weft_Devices {
    SDL_GameController *pads[WEFT_MAX_PLAYERS];
    weft_Layout layout;
    weft_Vec2 pixels_per_point; /* more than 1 on a high-DPI display */
    weft_Vec2 pointer;
} weft_Devices;

void weft_handle_device_event(weft_Devices *devices, weft_App *app, const SDL_Event *event);
void weft_close_pads(weft_Devices *devices);

/* mixer.c: sounds and music. */

typedef struct weft_Mixer weft_Mixer;

/* NULL when the world has no sounds to play or the machine no way to play them. */
weft_Mixer *weft_mixer_open(weft_World *world);
void weft_mixer_close(weft_Mixer *mixer);
/* Starts the sounds sent since the last call, and follows the singleton Audio. */
void weft_mixer_update(weft_Mixer *mixer, weft_World *world, weft_Vec2 screen);
bool weft_mixer_reload(weft_Mixer *mixer, const weft_World *world, weft_AssetKind kind, uint32_t id,
                       const char *path, weft_Error *error);

#endif
