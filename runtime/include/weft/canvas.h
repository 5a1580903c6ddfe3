/* Immediate drawing, for `draw` and `ui` systems. It needs no import.
 *
 *     static void health_bar_system(health_bar_Row it) {
 *         weft_Rect bar = {it.position->x - 10, it.position->y - 16, it.health->hp / 5.0f, 3};
 *         weft_draw_rect(it.canvas, bar, (weft_Color){0, 255, 0, 255}, &(weft_Style){.layer = 9});
 *     }
 *
 * A `draw` system runs once for each camera and draws in world units; a `ui` system runs once and
 * draws in screen units, above every camera. Calls only append to a list, which is culled, ordered
 * and batched later. They keep no state: each takes a style, or NULL for the defaults.
 * <weft/render.h> adds sprites and particles. See docs/rendering.md. */
#ifndef WEFT_CANVAS_H
#define WEFT_CANVAS_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Equal to the values of the enums Blend and Align in weft/render. */
enum { WEFT_BLEND_NORMAL, WEFT_BLEND_ADD, WEFT_BLEND_MULTIPLY };
enum {
    WEFT_ALIGN_TOP_LEFT,
    WEFT_ALIGN_TOP,
    WEFT_ALIGN_TOP_RIGHT,
    WEFT_ALIGN_LEFT,
    WEFT_ALIGN_CENTER,
    WEFT_ALIGN_RIGHT,
    WEFT_ALIGN_BOTTOM_LEFT,
    WEFT_ALIGN_BOTTOM,
    WEFT_ALIGN_BOTTOM_RIGHT
};

typedef enum weft_Space {
    WEFT_SPACE_WORLD, /* through the current camera; in a `ui` system, the same as SCREEN */
    WEFT_SPACE_VIEW,  /* screen units from the corner of the current camera's viewport */
    WEFT_SPACE_SCREEN /* screen units, above every camera, drawn once */
} weft_Space;

/* Zero means the default. */
typedef struct weft_Style {
    int layer;                 /* -32768 to 32767; higher is in front */
    bool y_sort;               /* within the layer, lower on the screen is in front */
    weft_Entity entity;        /* take this entity's place in a tie, and its family's look */
    int blend;                 /* WEFT_BLEND_* */
    weft_Space space;          /* what the coordinates mean */
    const weft_Vec2 *parallax; /* the share of the camera's movement that applies; NULL: all */
    weft_Rect clip;            /* nothing is drawn outside it; no width: no clipping */
    float outline;             /* shapes: the thickness of an outline; 0 fills */
    uint32_t font;             /* text: a font of the schema; 0 is the built-in one */
    float size;                /* text: the font's size; 16 */
    int align;                 /* text: WEFT_ALIGN_*, the point of the text that is placed */
    float wrap;                /* text: break lines at this width */
} weft_Style;

/* What is being drawn now. */
typedef struct weft_View {
    bool ui;            /* the screen pass, which follows every camera's */
    weft_Entity camera; /* null in the screen pass and when the world has no camera */
    weft_Rect viewport; /* in screen units */
    weft_Rect visible;  /* the part of the world that it shows; if it turns, a box around that */
    float zoom;         /* screen units for each world unit */
    weft_Vec2 screen;   /* the size of the whole screen */
    float alpha;        /* how far this frame is from the previous step (0) to the latest (1) */
    float angle;        /* of a camera that turns */
} weft_View;

const weft_View *weft_canvas_view(const weft_Canvas *canvas);

void weft_draw_circle(weft_Canvas *canvas, weft_Vec2 center, float radius, weft_Color color,
                      const weft_Style *style);
void weft_draw_rect(weft_Canvas *canvas, weft_Rect rect, weft_Color color, const weft_Style *style);
void weft_draw_box(weft_Canvas *canvas, weft_Vec2 center, weft_Vec2 size, float angle,
                   weft_Color color, const weft_Style *style);
void weft_draw_line(weft_Canvas *canvas, weft_Vec2 from, weft_Vec2 to, float thickness,
                    weft_Color color, const weft_Style *style);

/* Convex or concave, wound either way. One that crosses itself is filled by the even-odd rule. */
void weft_draw_polygon(weft_Canvas *canvas, const weft_Vec2 *points, size_t count, weft_Color color,
                       const weft_Style *style);

/* UTF-8 text; '\n' starts a line. Invalid bytes and missing glyphs show as a box. */
void weft_draw_text(weft_Canvas *canvas, weft_Vec2 at, weft_Color color, const weft_Style *style,
                    const char *text);
void weft_draw_textf(weft_Canvas *canvas, weft_Vec2 at, weft_Color color, const weft_Style *style,
                     const char *format, ...) WEFT_PRINTF(5, 6);
weft_Vec2 weft_measure_text(weft_Canvas *canvas, const weft_Style *style, const char *text);

#ifdef __cplusplus
}
#endif

#endif
