/* The panel: time, overlays, the frame graph and the tabs. */
#include <inttypes.h>

#include "state.h"

enum { PANEL_WIDTH = 330, BUTTON = 23, GRAPH_HEIGHT = 44, DOCK_WIDTH = 26 };

static void draw_transport(weftp_Inspector *self, weft_Rect row) {
    bool paused = weft_app_paused(self->app);
    double speed = weft_app_time_scale(self->app);
    char pace[32];
    snprintf(pace, sizeof pace, "%.3gx F8", speed);
    const char *labels[] = {paused ? "Run F5" : "Pause F5", "Back F6", "Step F7", pace};
    const bool lit[] = {paused, false, false, speed != 1};
    float width = (row.width - DOCK_WIDTH) / 4;
    for (int i = 0; i < 4; i++)
        weftp_button(self, (Widget){(Action)(DO_PAUSE + i), .area = cut_left(&row, width)}, lit[i],
                     labels[i]);
    weftp_button(self, (Widget){DO_DOCK, .area = row}, false, self->on_left ? ">" : "<");
}

static void draw_timeline(weftp_Inspector *self, weft_Rect row) {
    const weftp_History *history = &self->history;
    weft_Rect bar = inset(row, 1), past = bar;
    if (history->count > 1) past.width *= (float)history->current / (float)(history->count - 1);
    weftp_fill(self, bar, WELL);
    weftp_fill(self, past, (weft_Color){44, 72, 118, 255});
    weftp_fill(self, (weft_Rect){past.x + fmaxf(past.width - 2, 0), bar.y, 2, bar.height}, BLUE);
    weftp_add_widget(self, (Widget){DO_SCRUB, .area = row});
    weftp_textf(self, row, INK, WEFT_ALIGN_LEFT, "step %" PRIu64, weft_step_count(self->world));
    if (history->count)
        weftp_textf(self, row, DIM, WEFT_ALIGN_RIGHT, "rewind %zu of %zu, %zu MB",
                    history->current + 1, history->count, history->bytes >> 20);
}

static void draw_choices(weftp_Inspector *self, weft_Rect row, Action action,
                         const char *const labels[3]) {
    _Static_assert(TABS == 3 && OVERLAYS == 3, "a row has three choices");
    for (int i = 0; i < 3; i++) {
        bool lit = action == DO_TAB ? (int)self->tab == i : self->overlays[i];
        weft_Rect area = cut_left(&row, row.width / (float)(3 - i));
        weftp_button(self, (Widget){action, i, .area = area}, lit, labels[i]);
    }
}

static void draw_entities(weftp_Inspector *self, weft_Rect area) {
    bool chosen = !weft_is_null(self->selected);
    float rows = floorf(area.height / ROW / 4);
    weftp_draw_listing(self, cut_top(&area, chosen ? (rows + 1) * ROW + GAP : area.height));
    if (chosen) weftp_draw_entity(self, area);
}

void weftp_draw_panel(weftp_Inspector *self) {
    float width = fminf(PANEL_WIDTH, self->size.x);
    self->panel =
        (weft_Rect){self->on_left ? 0 : floorf(self->size.x - width), 0, width + 1, self->size.y};
    weftp_fill(self, self->panel, (weft_Color){18, 21, 28, 255});
    weftp_add_widget(self, (Widget){DO_NOTHING, .area = self->panel});
    weft_Rect area = inset(self->panel, GAP);
    draw_transport(self, cut_top(&area, BUTTON));
    draw_timeline(self, cut_top(&area, BUTTON));
    draw_choices(self, cut_top(&area, BUTTON), DO_OVERLAY,
                 (const char *const[]){"Colliders", "Contacts", "Grid"});
    weftp_draw_graph(self, cut_top(&area, ROW + GRAPH_HEIGHT));
    cut_top(&area, GAP);
    draw_choices(self, cut_top(&area, BUTTON), DO_TAB,
                 (const char *const[]){"Entities", "Singletons", "Systems"});
    cut_top(&area, GAP);
    weft_Rect body = cut_top(&area, area.height - ROW);
    if (self->tab == TAB_ENTITIES) draw_entities(self, body);
    if (self->tab == TAB_SINGLETONS) weftp_draw_singletons(self, body);
    if (self->tab == TAB_SYSTEMS) weftp_draw_systems(self, body);

    const char *complaint = self->complaint.message;
    const char *hint = self->focus == FOCUS_VALUE    ? "Enter sets, Esc cancels, Up and Down step"
                       : self->focus == FOCUS_SEARCH ? "Up and Down select, Enter is done"
                                                     : "Click to pick or type, drag a number";
    weftp_text(self, area, *complaint ? RED : DIM, WEFT_ALIGN_LEFT, *complaint ? complaint : hint);
}
