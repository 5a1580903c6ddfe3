#include "faces.h"

#include "kerning.h"

enum { MAX_OPEN_FACES = 32 };

typedef struct OpenFace {
    TTF_Font *font;
    uint32_t id;
    int size;
} OpenFace;

struct weftp_Faces {
    OpenFace open[MAX_OPEN_FACES]; /* the latest used first */
    weftp_Table kernings;
};

static weftp_Faces *create(void) {
    if (TTF_Init() != 0) return NULL;
    weftp_Faces *faces = SDL_calloc(1, sizeof *faces);
    if (faces) return faces;
    TTF_Quit();
    SDL_OutOfMemory();
    return NULL;
}

static void forget(weftp_Faces *faces) {
    for (int i = 0; i < MAX_OPEN_FACES; i++)
        if (faces->open[i].font) TTF_CloseFont(faces->open[i].font);
    memset(faces->open, 0, sizeof faces->open);
    weftp_table_free(&faces->kernings);
}

static void destroy(weftp_Faces *faces) {
    forget(faces);
    SDL_free(faces);
    TTF_Quit();
}

static TTF_Font *open_face(const void *bytes, size_t size, int points) {
    return TTF_OpenFontRW(SDL_RWFromConstMem(bytes, (int)size), 1, points);
}

static bool can_read(const void *bytes, size_t size) {
    TTF_Font *trial = open_face(bytes, size, 16);
    if (!trial) return false;
    TTF_CloseFont(trial);
    return true;
}

static bool select_face(weftp_Faces *faces, uint32_t id, const void *bytes, size_t size, int points,
                        weftp_FontMetrics *metrics) {
    OpenFace *open = faces->open;
    size_t at = 0;
    while (at < MAX_OPEN_FACES - 1 && (open[at].id != id || open[at].size != points)) at++;
    OpenFace face = open[at];
    if (face.id != id || face.size != points) {
        face = (OpenFace){open_face(bytes, size, points), id, points};
        if (!face.font) return false;
        if (open[at].font) TTF_CloseFont(open[at].font);
    }
    memmove(open + 1, open, at * sizeof face);
    open[0] = face;
    *metrics = (weftp_FontMetrics){TTF_FontAscent(face.font), TTF_FontLineSkip(face.font), 0};
    return true;
}

static bool draw_glyph(weftp_Faces *faces, uint32_t codepoint, weftp_GlyphImage *glyph,
                       SDL_Surface **surface) {
    TTF_Font *font = faces->open[0].font;
    int left = 0, top = 0, advance = 0;
    if (!TTF_GlyphIsProvided32(font, codepoint) ||
        TTF_GlyphMetrics32(font, codepoint, &left, NULL, NULL, &top, &advance) != 0)
        return false;
    /* SDL_ttf draws a whole line's box, and widens it for a glyph that sticks out. */
    *glyph = (weftp_GlyphImage){
        .left = SDL_min(left, 0), .top = -SDL_max(top, TTF_FontAscent(font)), .advance = advance};
    *surface = TTF_RenderGlyph32_Blended(font, codepoint, (SDL_Color){255, 255, 255, 255});
    return true;
}

static int kerning(weftp_Faces *faces, uint32_t left, uint32_t right) {
    OpenFace face = faces->open[0];
    uint64_t hash = weft_mix((uint64_t)face.id << 32 | (uint32_t)face.size);
    return weftp_find_kerning(&faces->kernings, face.font, hash, face.size, left, right);
}

const weftp_FaceReader weftp_face_reader = {.create = create,
                                            .destroy = destroy,
                                            .can_read = can_read,
                                            .select = select_face,
                                            .forget = forget,
                                            .draw_glyph = draw_glyph,
                                            .kerning = kerning};
