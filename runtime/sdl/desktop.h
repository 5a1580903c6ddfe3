/* The SDL back end: the only code that knows SDL. It decides nothing. Each part is usable alone. */
#ifndef WEFTP_SDL_DESKTOP_H
#define WEFTP_SDL_DESKTOP_H

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <weft/input.h>

#include "app/platform.h"

/* media.c: image and font files. */

/* False when memory runs out. */
bool weftp_media_open(weftp_Media *media);
void weftp_media_close(weftp_Media *media);
bool weftp_reload_font(weftp_Media *media, const weft_World *world, uint32_t font, const char *path,
                       weft_Error *error);
bool weftp_write_png(const weftp_Bitmap *image, const char *path, weft_Error *error);
/* Free the bytes with SDL_free. On failure SDL has the error. */
void *weftp_read_asset(const char *path, size_t *size);

/* output.c: frames onto an SDL renderer. */

/* An atlas page, cut into pieces that are `step` texels apart. Most pages are one piece. */
typedef struct weftp_PageTextures {
    SDL_Texture **pieces; /* row by row; NULL until the page is uploaded */
    int columns, rows, step;
    int width, height; /* of the page */
} weftp_PageTextures;

typedef struct weftp_Output {
    SDL_Renderer *renderer;
    bool software;       /* frames are drawn by weftp_rasterize and copied */
    int largest_texture; /* the longest side that the GPU takes */
    weftp_PageTextures pages[WEFTP_MAX_ATLAS_PAGES];
    SDL_Texture *target;
    struct weftp_Vertices *vertices;
    size_t draw_calls; /* of the last frame */
} weftp_Output;

bool weftp_output_open(weftp_Output *output, SDL_Renderer *renderer);
void weftp_output_close(weftp_Output *output);
/* After a device reset: they are uploaded again when next used. */
void weftp_output_drop_textures(weftp_Output *output);
void weftp_output_draw(weftp_Output *output, const weftp_Frame *frame, int width, int height);

/* textures.c: atlas pages onto the GPU. */

/* Sends what has changed. */
bool weftp_upload_page(const weftp_Output *output, weftp_AtlasPage *page,
                       weftp_PageTextures *textures);
void weftp_drop_page(weftp_PageTextures *textures);
/* The texels of the page that a piece holds. */
weftp_PixelBox weftp_piece_box(const weftp_PageTextures *textures, int column, int row);

/* devices.c: keyboard, mouse and pads. */

typedef struct weftp_Devices {
    SDL_GameController *pads[WEFT_MAX_PLAYERS];
    weft_Vec2 pixels_per_point; /* more than 1 on a high-DPI display */
} weftp_Devices;

void weftp_handle_device_event(weftp_Devices *devices, weftp_EventSink sink,
                               const SDL_Event *event);
void weftp_close_pads(weftp_Devices *devices);

/* keyboard.c: keys, text input and the clipboard. */

/* A weft_Control, which is none for a key that Weft does not name. */
uint32_t weftp_key_control(SDL_Scancode key);
/* Before the window opens. */
void weftp_prepare_typing(void);
void weftp_set_typing(const weftp_Devices *devices, bool on, weftp_PixelBox caret);
extern const weftp_Keyboard weftp_sdl_keyboard;

/* speakers.c: sounds and music. */

extern const weftp_Speakers weftp_sdl_speakers;

#endif
