/* A frame: one pass for each camera, then one for the screen. */
#include <stdlib.h>

#include "painter.h"

enum { MAX_GLYPH_PAGES = 4 };

/* Clip 0 hides everything, and stands in when no more fit. */
enum { EMPTY_CLIP, SCREEN_CLIP };

weft_Canvas *weftp_canvas_create(const weftp_Media *media) {
    weft_Canvas *canvas = calloc(1, sizeof *canvas);
    if (!canvas) return NULL;
    if (media) canvas->media = *media;
    if (WEFTP_RESERVE(NULL, canvas->clips, SCREEN_CLIP + 1)) return canvas;
    free(canvas);
    return NULL;
}

void weftp_canvas_destroy(weft_Canvas *canvas) {
    if (!canvas) return;
    weftp_atlas_free(&canvas->atlas);
    weftp_table_free(&canvas->images);
    weftp_table_free(&canvas->sheets);
    weftp_table_free(&canvas->glyphs);
    weftp_table_free(&canvas->warned);
    free(canvas->quads.items);
    free(canvas->clips.items);
    free(canvas->order.items);
    free(canvas->camera_entries.items);
    free(canvas->screen_entries.items);
    free(canvas->spare_entries.items);
    free(canvas);
}

const weft_View *weft_canvas_view(const weft_Canvas *canvas) { return &canvas->view; }

static int edge_within(float edge, int low, int high) {
    return !(edge > (float)low) ? low : edge > (float)high ? high : (int)weftp_snap(edge);
}

uint16_t weftp_push_clip(weft_Canvas *canvas, weftp_PixelBox box, bool turns) {
    size_t index = canvas->clips.count;
    if (index == WEFTP_MAX_CLIPS || !WEFTP_PUSH(NULL, canvas->clips, box)) return EMPTY_CLIP;
    canvas->clip_turns[index] = turns;
    return (uint16_t)index;
}

uint16_t weftp_add_clip(weft_Canvas *canvas, weftp_Mapping mapping, weft_Rect rect) {
    const weftp_PixelBox *known = canvas->clips.items;
    size_t count = canvas->clips.count;
    weftp_PixelBox outer = known[mapping.clip];
    float scale = mapping.scale;
    weftp_PixelBox box = {
        edge_within(rect.x * scale + mapping.offset.x, outer.left, outer.right),
        edge_within(rect.y * scale + mapping.offset.y, outer.top, outer.bottom),
        edge_within((rect.x + rect.width) * scale + mapping.offset.x, outer.left, outer.right),
        edge_within((rect.y + rect.height) * scale + mapping.offset.y, outer.top, outer.bottom)};
    if (box.right <= box.left || box.bottom <= box.top) return EMPTY_CLIP;
    if (memcmp(&box, &outer, sizeof box) == 0) return mapping.clip;
    bool turns = canvas->clip_turns[mapping.clip];
    if (memcmp(&box, &known[count - 1], sizeof box) == 0 && canvas->clip_turns[count - 1] == turns)
        return (uint16_t)(count - 1);
    return weftp_push_clip(canvas, box, turns);
}

static void fill_viewport(weft_Canvas *canvas, weft_Color color) {
    weftp_Brush brush;
    if (!weftp_take_brush(&brush, canvas, &(weft_Style){.space = WEFT_SPACE_VIEW}, color, 0))
        return;
    weftp_paint_upright(&brush, brush.left, brush.top, brush.right, brush.bottom, NULL, 0);
    weftp_flush_entries(canvas, &canvas->camera_entries);
}

static void aim(weft_Canvas *canvas, const weftp_CameraPass *pass) {
    weftp_Lens lens = pass->lens;
    weft_Vec2 shake = pass->shake;
    weft_Entity camera = pass->camera;
    canvas->pixel_snap = pass->pixel_snap;
    canvas->followed = pass->followed;
    canvas->followed_shift = pass->followed_shift;
    weftp_Mapping screen = canvas->mappings[WEFT_SPACE_SCREEN];
    weft_Rect port = lens.viewport;
    weftp_Mapping view = {screen.scale,
                          {weftp_snap(screen.offset.x + port.x * screen.scale),
                           weftp_snap(screen.offset.y + port.y * screen.scale)},
                          weftp_add_clip(canvas, screen, port)};
    weft_Vec2 size = {port.width / lens.zoom, port.height / lens.zoom};
    weft_Vec2 corner = {lens.center.x - size.x / 2 + shake.x / lens.zoom,
                        lens.center.y - size.y / 2 + shake.y / lens.zoom};
    if (canvas->pixel_snap) corner = (weft_Vec2){weftp_snap(corner.x), weftp_snap(corner.y)};

    /* The world moves by whole pixels, so things at rest do not shimmer against each other. */
    float scale = screen.scale * lens.zoom;
    canvas->mappings[WEFT_SPACE_VIEW] = view;
    canvas->mappings[WEFT_SPACE_WORLD] =
        (weftp_Mapping){scale,
                        {view.offset.x - weftp_snap(corner.x * scale),
                         view.offset.y - weftp_snap(corner.y * scale)},
                        view.clip};
    canvas->camera_center = weft_is_null(camera)
                                ? (weft_Vec2){0, 0}
                                : (weft_Vec2){corner.x + size.x / 2, corner.y + size.y / 2};
    canvas->y_sort_origin = fabsf(lens.center.y) < 1e15f ? lens.center.y : 0;
    canvas->view.camera = camera;
    canvas->view.viewport = port;
    canvas->view.visible = (weft_Rect){corner.x, corner.y, size.x, size.y};
    canvas->view.zoom = lens.zoom;
    canvas->view.angle = lens.angle;
    if (lens.angle == 0) return;
    weft_Vec2 extent = weftp_lens_extent(&lens);
    canvas->view.visible = (weft_Rect){corner.x + (size.x - extent.x) / 2,
                                       corner.y + (size.y - extent.y) / 2, extent.x, extent.y};
    weftp_begin_turn(canvas, lens.angle);
}

static void aim_at_screen(weft_Canvas *canvas) {
    aim(canvas, &(weftp_CameraPass){.lens = weftp_screen_lens(canvas->view.screen)});
}

static void run_pass(weft_Canvas *canvas, const weftp_FrameDesc *desc) {
    weft_run_phase(canvas->world, canvas->view.ui ? WEFT_PHASE_UI : WEFT_PHASE_DRAW, canvas,
                   desc->frame_seconds);
    if (desc->overlay) desc->overlay(desc->context, canvas);
    if (canvas->view.angle != 0) weftp_finish_turn(canvas);
    weftp_flush_entries(canvas,
                        canvas->view.ui ? &canvas->screen_entries : &canvas->camera_entries);
    canvas->skip_screen_space = true;
}

static void begin_frame(weft_Canvas *canvas, const weft_World *world, const weftp_FrameDesc *desc) {
    /* Text that zooms leaves glyphs of every size behind. */
    int glyph_pages = 0;
    for (int i = 0; i < canvas->atlas.count; i++) {
        const weftp_AtlasPage *page = &canvas->atlas.pages[i];
        glyph_pages += page->kind == WEFTP_PAGE_GLYPHS && page->shelf_y > 0;
    }
    if (glyph_pages > MAX_GLYPH_PAGES) weftp_forget_glyphs(canvas);

    const weftp_Layout *layout = &desc->layout;
    weftp_PixelBox *clips = canvas->clips.items;
    clips[EMPTY_CLIP] = (weftp_PixelBox){0};
    clips[SCREEN_CLIP] = layout->box;
    canvas->clips.count = SCREEN_CLIP + 1;
    canvas->quads.count = canvas->order.count = 0;
    canvas->world = world;
    canvas->step_seconds = desc->step_seconds;
    canvas->skip_screen_space = false;
    canvas->view = (weft_View){.screen = layout->screen, .alpha = desc->alpha};
    canvas->mappings[WEFT_SPACE_SCREEN] = (weftp_Mapping){
        layout->scale, {(float)layout->box.left, (float)layout->box.top}, SCREEN_CLIP};
}

weftp_Frame weftp_canvas_record(weft_Canvas *canvas, const weft_World *world,
                                const weftp_FrameDesc *desc, const weftp_CameraPass *cameras,
                                size_t camera_count) {
    begin_frame(canvas, world, desc);
    aim_at_screen(canvas);
    weft_Color background = {desc->background.r, desc->background.g, desc->background.b, 255};
    uint32_t clear = weftp_premultiply(background.r, background.g, background.b, 255);
    weftp_PixelBox box = desc->layout.box;
    if (box.right - box.left < desc->layout.width || box.bottom - box.top < desc->layout.height) {
        clear = 0xff000000u;
        fill_viewport(canvas, background);
    }

    if (camera_count == 0) run_pass(canvas, desc);
    for (size_t i = 0; i < camera_count; i++) {
        aim(canvas, &cameras[i]);
        fill_viewport(canvas, cameras[i].background);
        run_pass(canvas, desc);
    }

    aim_at_screen(canvas);
    fill_viewport(canvas, canvas->fade);
    canvas->view.ui = true;
    canvas->skip_screen_space = false;
    run_pass(canvas, desc);
    canvas->looks = (weftp_Looks){0};
    canvas->fade = (weft_Color){0};
    return (weftp_Frame){
        canvas->quads.items, canvas->order.items, canvas->order.count, canvas->clips.items, clear,
        &canvas->atlas};
}
