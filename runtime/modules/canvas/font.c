/* Draws a glyph's strokes with a round pen. Stems and bars are moved onto whole pixels, which keeps
 * small text sharp. */
#include "font.h"

#include <math.h>
#include <stdlib.h>

enum { ARC_STEPS = 8, MAX_SEGMENTS = 256 };

typedef struct Point {
    float x, y;
} Point;

typedef struct Token {
    char verb;
    int x, y;
} Token;

/* Maps the grid to pixels from the glyph's origin. */
typedef struct Grid {
    float unit_x, unit_y, shift_x;
    int lift;
    unsigned stems; /* a bit for each x that a vertical line or a dot stands on */
} Grid;

typedef struct Path {
    struct {
        Point from, to;
        bool dot;
    } segments[MAX_SEGMENTS];
    int count;
} Path;

static int coordinate(char c) { return c >= 'x' ? 'w' - c : c >= 'a' ? c - 'a' + 10 : c - '0'; }

static bool next_token(const char **cursor, Token *token) {
    const char *at = *cursor;
    while (*at == ' ') at++;
    if (!*at) return false;
    token->verb = 'l';
    if (*at == '/' || *at == 'h' || *at == 'v') token->verb = *at++;
    token->x = coordinate(at[0]);
    token->y = coordinate(at[1]);
    *cursor = at + 2;
    return true;
}

static bool ends_stroke(const char *cursor) { return !cursor[0] || cursor[1] == '/'; }

/* Returns the outline's width on the grid. */
static int survey(const char *strokes, unsigned *stems) {
    int width = 0, last_x = 0;
    for (Token token; next_token(&strokes, &token); last_x = token.x) {
        if (token.x > width) width = token.x;
        if (token.verb == '/' ? ends_stroke(strokes) : token.x == last_x) *stems |= 1u << token.x;
    }
    return width;
}

static Point place(const Grid *grid, Token token) {
    float x = (float)token.x * grid->unit_x + grid->shift_x;
    return (Point){grid->stems >> token.x & 1 ? roundf(x) : x,
                   -roundf((float)(token.y + grid->lift) * grid->unit_y)};
}

static void add_segment(Path *path, Point from, Point to, bool dot) {
    if (path->count == MAX_SEGMENTS) return;
    path->segments[path->count].from = from;
    path->segments[path->count].to = to;
    path->segments[path->count++].dot = dot;
}

static void add_arc(Path *path, Point from, Point to, bool horizontal) {
    Point last = from;
    for (int i = 1; i <= ARC_STEPS; i++) {
        /* The rational form of a circle needs no trigonometry. */
        float t = (float)i / ARC_STEPS;
        float early = 2 * t / (1 + t * t), late = 2 * t * t / (1 + t * t);
        Point next = {from.x + (to.x - from.x) * (horizontal ? early : late),
                      from.y + (to.y - from.y) * (horizontal ? late : early)};
        add_segment(path, last, next, false);
        last = next;
    }
}

static void trace(Path *path, const Grid *grid, const char *strokes) {
    Point pen = {0, 0};
    for (Token token; next_token(&strokes, &token);) {
        Point to = place(grid, token);
        if (token.verb == 'l')
            add_segment(path, pen, to, false);
        else if (token.verb != '/')
            add_arc(path, pen, to, token.verb == 'h');
        else if (ends_stroke(strokes))
            add_segment(path, to, to, true);
        pen = to;
    }
}

static float distance_to(Point p, Point from, Point to) {
    float dx = to.x - from.x, dy = to.y - from.y, px = p.x - from.x, py = p.y - from.y;
    float length = dx * dx + dy * dy;
    float t = length > 0 ? fminf(fmaxf((px * dx + py * dy) / length, 0), 1) : 0;
    px -= t * dx;
    py -= t * dy;
    return sqrtf(px * px + py * py);
}

/* `origin` is where the path's (0, 0) falls in the bitmap. */
static void ink(const Path *path, const weftp_Bitmap *bitmap, Point origin, float pen_width) {
    for (int i = 0; i < path->count; i++) {
        Point from = path->segments[i].from, to = path->segments[i].to;
        float reach = pen_width * (path->segments[i].dot ? 0.65f : 0.5f) + 0.5f;
        int left = (int)fmaxf(origin.x + fminf(from.x, to.x) - reach, 0);
        int top = (int)fmaxf(origin.y + fminf(from.y, to.y) - reach, 0);
        int right = (int)(origin.x + fmaxf(from.x, to.x) + reach);
        int bottom = (int)(origin.y + fmaxf(from.y, to.y) + reach);
        for (int y = top; y <= bottom && y < bitmap->height; y++) {
            for (int x = left; x <= right && x < bitmap->width; x++) {
                Point center = {(float)x + 0.5f - origin.x, (float)y + 0.5f - origin.y};
                float cover = fminf(fmaxf(reach - distance_to(center, from, to), 0), 1);
                uint32_t value = (uint32_t)(cover * 255 + 0.5f) * 0x01010101u;
                uint32_t *pixel = &bitmap->pixels[y * bitmap->stride + x];
                if (value > *pixel) *pixel = value;
            }
        }
    }
}

weftp_FontMetrics weftp_font_metrics(int size) {
    return (weftp_FontMetrics){size, (size * 5 + 2) / 4, 0};
}

bool weftp_font_glyph(int size, uint32_t codepoint, weftp_GlyphImage *glyph) {
    weftp_Outline outline = weftp_font_outline(codepoint);
    float unit = (float)size * 0.064f, pen_width = fmaxf(roundf((float)size / 12), 1);
    Grid grid = {unit, unit, 0, 0, 0};
    int columns = survey(outline.letter, &grid.stems);
    int width = (int)roundf((float)columns * unit), gap = (int)fmaxf(roundf(unit * 1.8f), 1);
    *glyph = (weftp_GlyphImage){.advance = width + (int)pen_width + gap};
    if (!*outline.letter) {
        glyph->advance = (size + 1) / 3;
        return true;
    }

    Path path = {.count = 0};
    if (columns) grid.unit_x = (float)width / (float)columns;
    trace(&path, &grid, outline.letter);
    grid = (Grid){unit, unit, (float)width / 2 - 2 * unit, outline.accent_lift, 0};
    survey(outline.accent, &grid.stems);
    trace(&path, &grid, outline.accent);

    float left = 0, right = 0, top = 0, bottom = 0;
    for (int i = 0; i < path.count * 2; i++) {
        Point p = i % 2 ? path.segments[i / 2].to : path.segments[i / 2].from;
        left = fminf(left, p.x), right = fmaxf(right, p.x);
        top = fminf(top, p.y), bottom = fmaxf(bottom, p.y);
    }
    int margin = (int)pen_width / 4 + 2;
    int before = margin - (int)floorf(left), above = margin - (int)floorf(top);
    weftp_Bitmap *bitmap = &glyph->bitmap;
    bitmap->width = bitmap->stride = before + (int)(right + pen_width) + margin;
    bitmap->height = above + (int)(bottom + pen_width) + margin;
    bitmap->pixels = calloc((size_t)bitmap->width * (size_t)bitmap->height, sizeof(uint32_t));
    if (!bitmap->pixels) return false;
    ink(&path, bitmap, (Point){(float)before + pen_width / 2, (float)above + pen_width / 2},
        pen_width);
    glyph->left = gap / 2 - before;
    glyph->top = -above - (int)pen_width;
    return true;
}
