/* The SDL platform: the only code that knows SDL. Each part is usable alone. */
#ifndef WEFTP_SDL_DESKTOP_H
#define WEFTP_SDL_DESKTOP_H

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "app/run.h"
#include "inspect/inspector.h"
#include "render/renderer.h"

/* media.c: image and font files. */

/* False when memory runs out. */
bool weftp_media_open(weftp_Media *media);
void weftp_media_close(weftp_Media *media);
bool weftp_reload_font(weftp_Media *media, const weft_World *world, uint32_t font, const char *path,
                       weft_Error *error);
bool weftp_write_png(const weftp_Bitmap *image, const char *path, weft_Error *error);
/* The bytes of an asset, from `path` or else from its own file. Free them with SDL_free. */
void *weftp_read_asset(const weft_World *world, const char *file, const char *path, size_t *size);

/* output.c: frames onto an SDL renderer. */

typedef struct weftp_Output {
    SDL_Renderer *renderer;
    bool software; /* frames are drawn by weftp_rasterize and copied */
    SDL_Texture *pages[WEFTP_MAX_ATLAS_PAGES];
    SDL_Texture *target;
    struct weftp_Vertices *vertices;
    size_t draw_calls; /* of the last frame */
} weftp_Output;

bool weftp_output_open(weftp_Output *output, SDL_Renderer *renderer);
void weftp_output_close(weftp_Output *output);
/* After a device reset: they are uploaded again when next used. */
void weftp_output_drop_textures(weftp_Output *output);
void weftp_output_draw(weftp_Output *output, const weftp_Frame *frame, int width, int height);

/* devices.c: keyboard, mouse and pads. */

typedef struct weftp_Devices {
    SDL_GameController *pads[WEFT_MAX_PLAYERS];
    weftp_Layout layout;
    weft_Vec2 pixels_per_point; /* more than 1 on a high-DPI display */
    weft_Vec2 pointer;
} weftp_Devices;

void weftp_handle_device_event(weftp_Devices *devices, weft_App *app, const SDL_Event *event);
void weftp_close_pads(weftp_Devices *devices);

/* mixer.c: sounds and music. */

typedef struct weftp_Mixer weftp_Mixer;

/* NULL when the world has no sounds to play or the machine no way to play them. */
weftp_Mixer *weftp_mixer_open(weft_World *world);
void weftp_mixer_close(weftp_Mixer *mixer);
/* Starts the sounds sent since the last call, and follows the singleton Audio. */
void weftp_mixer_update(weftp_Mixer *mixer, weft_World *world, weft_Vec2 screen);
bool weftp_mixer_reload(weftp_Mixer *mixer, const weft_World *world, weft_AssetKind kind,
                        uint32_t id, const char *path, weft_Error *error);

#endif
