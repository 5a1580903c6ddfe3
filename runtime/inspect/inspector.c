/* The inspector's life, and its share of each frame. */
#include <stdlib.h>

#include <weft/assets.h>

#include "base/program.h"
#include "state.h"

enum { HISTORY_BYTES = 256 << 20, PIXELS_PER_POINT_STEP = 720 };

/* The manifest lies beside the assets, not among them, so it does not ship with the game. */
static weftp_Tuner *open_tuner(weft_App *app) {
    char folder[WEFT_MAX_PATH], path[WEFT_MAX_PATH];
    if (weftp_app_is_dictated(app) || weftp_app_has_other_assets(app))
        return weftp_tuner_open(app, NULL);
    weftp_program_folder(folder, sizeof folder);
    int length =
        snprintf(path, sizeof path, "%s/%s.tuning", folder, weft_schema(weft_app_world(app))->name);
    return length < WEFT_MAX_PATH ? weftp_tuner_open(app, path) : NULL;
}

static void destroy(void *inspector) {
    weftp_Inspector *self = inspector;
    weftp_tuner_close(self->tuner);
    weftp_history_clear(&self->history);
    weftp_ui_destroy(self->ui);
    for (int i = 0; i < EDITS; i++) weft_bytes_free(&self->edits[i].text);
    weft_bytes_free(&self->scratch);
    free(self->listing.entities.items);
    free(self->timing.systems);
    free(self->folded);
    free(self);
}

static weft_ThemeAsset make_theme(void) {
    return (weft_ThemeAsset){.padding = 0.25f,
                             .spacing = 0.15f,
                             .inset = 0.45f,
                             .border = 0.07f,
                             .panel = {.color = {18, 21, 28, 255}, .ink = INK},
                             .widget = {.color = WELL, .ink = INK},
                             .focused = {.color = {62, 69, 86, 255}, .border = DIM, .ink = INK},
                             .pressed = {.color = ACCENT, .ink = INK},
                             .well = {.color = {8, 10, 14, 255}, .ink = INK},
                             .fill = {.color = ACCENT, .ink = INK},
                             .layer = FRONT};
}

/* It starts closed. */
static void *create(weft_App *app, weft_Canvas *canvas, const weftp_Keyboard *keyboard) {
    const weft_Schema *schema = weft_schema(weft_app_world(app));
    weftp_Inspector *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    self->app = app;
    self->world = weft_app_world(app);
    self->canvas = canvas;
    self->point = 1;
    self->history.budget = HISTORY_BYTES;
    self->folded = calloc(schema->store_count, sizeof *self->folded);
    self->timing.systems = calloc(schema->system_count + 1, sizeof *self->timing.systems);
    self->ui = weftp_ui_create(keyboard);
    self->theme = make_theme();
    if (!self->folded || !self->timing.systems || !self->ui) {
        destroy(self);
        return NULL;
    }
    for (uint32_t i = 0; i < schema->system_count; i++) self->timing.systems[i].system = i;
    for (uint32_t id = 0; id < schema->store_count; id++)
        self->folded[id] = !weftp_saved_field_count(schema->stores[id].type);
    self->tuner = open_tuner(app);
    return self;
}

void weftp_set_open(weftp_Inspector *self, bool open) {
    self->open = open;
    weftp_app_pause_on_failure(self->app, open);
    self->failure.message[0] = '\0';
    self->ui->gesture = WEFTP_GESTURE_NONE; /* it will not hear of the release */
    for (int i = 0; i < EDITS; i++) self->edits[i].place = (weftp_Place){0};
    self->deed_count = self->view_count = self->timing.frame_count = 0;
    self->listing.stale = true;
    if (open) return;
    if (self->set_pause) weft_app_set_paused(self->app, false);
    if (self->set_speed) weft_app_set_time_scale(self->app, self->game_speed);
    self->set_pause = self->set_speed = false;
    weftp_set_profiling(self, false);
    weftp_history_clear(&self->history);
    if (self->tuner) weftp_tuner_dismiss(self->tuner);
}

/* What would have ended the game is shown instead, so that it can be rewound or put right. */
static void catch_failure(weftp_Inspector *self) {
    const char *failure = weft_failure(self->world);
    if (weft_step_count(self->world) != self->failed_step) self->failure.message[0] = '\0';
    if (!failure) return;
    weft_error(&self->failure, "%s", failure);
    weft_warn(self->world, "%s", self->failure.message);
    self->failed_step = weft_step_count(self->world);
    weft_clear_failure(self->world);
    self->set_pause = true;
    weft_app_set_paused(self->app, true);
}

static void update(void *inspector, double now) {
    weftp_Inspector *self = inspector;
    self->now = now;
    uint64_t writes = weft_write_count(self->world);
    if (self->tuner && !weftp_app_is_dictated(self->app))
        weftp_tuner_update(self->tuner, self->canvas, now);
    if (!self->open) return;
    self->history.edited |= writes != weft_write_count(self->world);
    catch_failure(self);
    /* While paused, each single step is kept; an edit is kept when time next moves. */
    bool stepped = weft_step_count(self->world) != self->history.step;
    if (!weftp_app_is_dictated(self->app))
        weftp_history_note(&self->history, self->world, stepped && weft_app_paused(self->app));
    weftp_set_profiling(self, self->tab == TAB_SYSTEMS);
    weftp_sample_timing(self);
}

/* A rewind counts as a write, but is no edit. */
void weftp_note_edits(weftp_Inspector *self, uint64_t writes, uint64_t timeline) {
    if (writes != weft_write_count(self->world) && timeline == weft_timeline(self->world))
        self->history.edited = true;
}

static void do_what_was_asked(weftp_Inspector *self) {
    uint64_t writes = weft_write_count(self->world), timeline = weft_timeline(self->world);
    weftp_finish_edits(self);
    weftp_note_edits(self, writes, timeline);
    for (size_t i = 0; i < self->deed_count; i++) {
        writes = weft_write_count(self->world), timeline = weft_timeline(self->world);
        weftp_do(self, self->deeds[i]);
        weftp_note_edits(self, writes, timeline);
    }
    self->deed_count = 0;
}

static void draw(void *inspector) {
    weftp_Inspector *self = inspector;
    const weft_View *view = weft_canvas_view(self->canvas);
    if (self->views_done) self->view_count = 0;
    self->views_done = view->ui;
    float scale = self->canvas->mappings[WEFT_SPACE_SCREEN].scale;
    self->point = fmaxf(1, floorf(view->screen.y * scale / PIXELS_PER_POINT_STEP)) / scale;
    if (self->open) weftp_draw_overlays(self);
    if (!view->ui) {
        if (self->open && self->view_count < MOST_VIEWS) self->views[self->view_count++] = *view;
        return;
    }
    self->theme.size = TEXT_SIZE * self->point;
    weftp_ui_begin_frame(self->ui, self->canvas, &self->theme, 0, false);
    if (self->open) weftp_draw_panel(self);
    weftp_draw_notices(self);
    weftp_ui_end_frame(self->ui);
    do_what_was_asked(self);
}

static bool is_typing(void *inspector, weft_Rect *caret) {
    return weftp_ui_is_typing(((weftp_Inspector *)inspector)->ui, caret);
}

const weftp_Tool weftp_inspector = {.create = create,
                                    .destroy = destroy,
                                    .claim_event = weftp_inspector_claim_event,
                                    .notice_event = weftp_inspector_notice_event,
                                    .update = update,
                                    .draw = draw,
                                    .is_typing = is_typing};
