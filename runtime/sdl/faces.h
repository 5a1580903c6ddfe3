/* Outline fonts, such as TrueType. A face is a font at one size. */
#ifndef WEFTP_SDL_FACES_H
#define WEFTP_SDL_FACES_H

#include "desktop.h"

typedef struct weftp_Faces weftp_Faces;

/* A table, so that a packed game with no such font links none of their libraries. On failure, SDL
 * has the error. */
typedef struct weftp_FaceReader {
    weftp_Faces *(*create)(void);
    void (*destroy)(weftp_Faces *faces);
    bool (*can_read)(const void *bytes, size_t size);
    /* Makes a face the current one. The bytes must last until `forget`. */
    bool (*select)(weftp_Faces *faces, uint32_t id, const void *bytes, size_t size, int points,
                   weftp_FontMetrics *metrics);
    void (*forget)(weftp_Faces *faces);
    /* As in weftp_Media, but the pixels come in a surface, which may be NULL. */
    bool (*draw_glyph)(weftp_Faces *faces, uint32_t codepoint, weftp_GlyphImage *glyph,
                       SDL_Surface **surface);
    int (*kerning)(weftp_Faces *faces, uint32_t left, uint32_t right);
} weftp_FaceReader;

extern const weftp_FaceReader weftp_face_reader;

#endif
