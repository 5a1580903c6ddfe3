/* Cameras that turn: see weftp_Turn. Nothing that draws has to know of them, and a camera that does
 * not turn pays nothing. */
#include "painter.h"

/* Pixels. An edge that is rounded inwards must still lie outside the viewport. */
enum { MARGIN = 2 };

typedef struct Bounds {
    float left, top, right, bottom;
} Bounds;

void weftp_begin_turn(weft_Canvas *canvas, float angle) {
    weftp_Mapping *world = &canvas->mappings[WEFT_SPACE_WORLD];
    weftp_Mapping view = canvas->mappings[WEFT_SPACE_VIEW];
    weft_Rect port = canvas->view.viewport;
    weftp_Turn turn = {
        {view.offset.x + port.width * view.scale / 2, view.offset.y + port.height * view.scale / 2},
        weft_cos(angle),
        -weft_sin(angle)};
    canvas->turn = turn;
    weftp_PixelBox seen = canvas->clips.items[view.clip];
    if (seen.right <= seen.left) return;

    /* The pixels that show may be only a part of the viewport. */
    weft_Vec2 half = {(float)(seen.right - seen.left) / 2, (float)(seen.bottom - seen.top) / 2};
    weft_Vec2 aside = {(float)seen.left + half.x - turn.pivot.x,
                       (float)seen.top + half.y - turn.pivot.y};
    weft_Vec2 middle = weft_vec2_add(turn.pivot, weft_vec2_rotate(aside, angle));
    if (!(fabsf(middle.x) + fabsf(middle.y) < 1e8f)) return;
    float across = half.x * fabsf(turn.cosine) + half.y * fabsf(turn.sine) + MARGIN;
    float down = half.x * fabsf(turn.sine) + half.y * fabsf(turn.cosine) + MARGIN;
    weftp_PixelBox upright = {(int)(middle.x - across), (int)(middle.y - down),
                              (int)(middle.x + across), (int)(middle.y + down)};
    world->clip = weftp_push_clip(canvas, upright, true);
}

static Bounds bounds_of(const weftp_Quad *quad) {
    Bounds bounds = {quad->x[0], quad->y[0], quad->x[0], quad->y[0]};
    for (int i = 1; i < 4; i++)
        bounds =
            (Bounds){weftp_least(bounds.left, quad->x[i]), weftp_least(bounds.top, quad->y[i]),
                     weftp_most(bounds.right, quad->x[i]), weftp_most(bounds.bottom, quad->y[i])};
    return bounds;
}

static bool is_inside(Bounds bounds, weftp_PixelBox box) {
    return bounds.left >= (float)box.left && bounds.right <= (float)box.right &&
           bounds.top >= (float)box.top && bounds.bottom <= (float)box.bottom;
}

static bool touches(Bounds bounds, weftp_PixelBox box) {
    return bounds.right > (float)box.left && bounds.left < (float)box.right &&
           bounds.bottom > (float)box.top && bounds.top < (float)box.bottom;
}

static void turn_quad(weftp_Quad *quad, weftp_Turn turn) {
    for (int i = 0; i < 4; i++) {
        float x = quad->x[i] - turn.pivot.x, y = quad->y[i] - turn.pivot.y;
        quad->x[i] = turn.pivot.x + (x * turn.cosine - y * turn.sine);
        quad->y[i] = turn.pivot.y + (x * turn.sine + y * turn.cosine);
    }
}

/* Narrows the span of x to where start + slope * x lies from low to high. */
static void narrow(float span[2], float start, float slope, int low, int high) {
    if (slope == 0) {
        if (start < (float)low || start >= (float)high) span[1] = span[0];
        return;
    }
    float one = ((float)low - start) / slope, other = ((float)high - start) / slope;
    span[0] = weftp_most(span[0], weftp_least(one, other));
    span[1] = weftp_least(span[1], weftp_most(one, other));
}

/* The pixels of one row that an upright clip covers once it is turned. Empty ones are all equal. */
static weftp_PixelBox row_of(weftp_Turn turn, weftp_PixelBox clip, weftp_PixelBox seen, int y) {
    float span[2] = {(float)seen.left - turn.pivot.x, (float)seen.right - turn.pivot.x};
    float down = (float)y + 0.5f - turn.pivot.y;
    narrow(span, turn.pivot.x + down * turn.sine, turn.cosine, clip.left, clip.right);
    narrow(span, turn.pivot.y + down * turn.cosine, -turn.sine, clip.top, clip.bottom);
    if (!(span[1] > span[0])) return (weftp_PixelBox){0, y, 0, y + 1};
    return (weftp_PixelBox){(int)weftp_snap(span[0] + turn.pivot.x), y,
                            (int)weftp_snap(span[1] + turn.pivot.x), y + 1};
}

/* Back ends clip only to upright boxes. So a quad that crosses the edge of a style's clip is drawn
 * once for each row of pixels, or each run of rows that are alike. */
static void add_in_rows(weft_Canvas *canvas, weftp_SortEntry entry, weftp_PixelBox clip,
                        weftp_PixelBox seen) {
    weftp_Quad quad = canvas->quads.items[entry.quad];
    Bounds bounds = bounds_of(&quad);
    int end = (int)ceilf(weftp_least(bounds.bottom, (float)seen.bottom));
    seen.left = (int)floorf(weftp_most(bounds.left, (float)seen.left));
    seen.right = (int)ceilf(weftp_least(bounds.right, (float)seen.right));
    for (int y = (int)weftp_most(bounds.top, (float)seen.top); y < end;) {
        weftp_PixelBox rows = row_of(canvas->turn, clip, seen, y);
        for (y++; y < end; rows.bottom = ++y) {
            weftp_PixelBox next = row_of(canvas->turn, clip, seen, y);
            if (next.left != rows.left || next.right != rows.right) break;
        }
        if (rows.right <= rows.left) continue;
        quad.clip = weftp_push_clip(canvas, rows, false);
        entry.quad = (uint32_t)canvas->quads.count;
        if (!WEFTP_PUSH(NULL, canvas->quads, quad) ||
            !WEFTP_PUSH(NULL, canvas->spare_entries, entry))
            return;
    }
}

void weftp_finish_turn(weft_Canvas *canvas) {
    uint16_t upright = canvas->mappings[WEFT_SPACE_WORLD].clip;
    uint16_t viewport = canvas->mappings[WEFT_SPACE_VIEW].clip;
    weftp_PixelBox seen = canvas->clips.items[viewport];
    weftp_SortEntries entries = canvas->camera_entries;
    canvas->spare_entries.count = 0;
    for (size_t i = 0; i < entries.count; i++) {
        weftp_Quad *quad = &canvas->quads.items[entries.items[i].quad];
        if (canvas->clip_turns[quad->clip]) {
            weftp_PixelBox clip = canvas->clips.items[quad->clip];
            bool is_cut = quad->clip != upright && !is_inside(bounds_of(quad), clip);
            turn_quad(quad, canvas->turn);
            quad->clip = viewport;
            if (!touches(bounds_of(quad), seen)) continue;
            if (is_cut) {
                add_in_rows(canvas, entries.items[i], clip, seen);
                continue;
            }
        }
        if (!WEFTP_PUSH(NULL, canvas->spare_entries, entries.items[i])) break;
    }
    canvas->camera_entries = canvas->spare_entries;
    canvas->spare_entries = entries;
}
