/* The panel: time, overlays, the frame graph and the tabs. */
#include <inttypes.h>

#include "state.h"

/* In ems. */
static const float DOCK_WIDTH = 2, WHOLE_SCREEN = 1e6f;

static void draw_transport(weftp_Inspector *self) {
    bool paused = weft_app_paused(self->app);
    double speed = weft_app_time_scale(self->app);
    char pace[32];
    snprintf(pace, sizeof pace, "%.3gx F8", speed);
    const char *labels[] = {paused ? "Run F5" : "Pause F5", "Back F6", "Step F7", pace};
    const bool lit[] = {paused, false, false, speed != 1};
    weft_ui_begin_row(self->ui);
    for (int i = 0; i < 4; i++)
        if (show_button(self, (weft_UiStyle){.selected = lit[i]}, labels[i]))
            ask(self, (Deed){.action = (Action)(DO_PAUSE + i)});
    if (show_button(self, (weft_UiStyle){.width = DOCK_WIDTH}, self->on_left ? ">" : "<"))
        self->on_left = !self->on_left;
    weft_ui_end(self->ui);
}

static void draw_timeline(weftp_Inspector *self) {
    const weftp_History *history = &self->history;
    weft_Ui *ui = self->ui;
    float share = history->count > 1 ? (float)history->current / (float)(history->count - 1) : 1;
    if (weft_ui_slider(ui, "", &share, 0, 1, 0)) ask(self, (Deed){DO_SCRUB, .number = share});
    weft_ui_begin_row(ui);
    weft_ui_next(ui, (weft_UiStyle){.grow = 1});
    weft_ui_labelf(ui, "step %" PRIu64, weft_step_count(self->world));
    if (history->count) {
        weft_ui_next(ui, (weft_UiStyle){.color = DIM});
        weft_ui_labelf(ui, "rewind %zu of %zu, %zu MB", history->current + 1, history->count,
                       history->bytes >> 20);
    }
    weft_ui_end(ui);
}

static void draw_match(weftp_Inspector *self) {
    const weft_NetStatus *net = weft_app_net(self->app);
    if (net->state == WEFT_NET_OFFLINE) return;
    weft_ui_next(self->ui,
                 (weft_UiStyle){.color = net->desyncs ? RED : GOLD, .align = WEFT_ALIGN_LEFT});
    if (net->hosts)
        weft_ui_labelf(self->ui, "hosting %d players and %d watchers, desyncs %" PRIu64,
                       net->players, net->watchers, net->desyncs);
    else
        weft_ui_labelf(self->ui, "ping %.0f ms, delay %d, rollback %d, desyncs %" PRIu64,
                       net->ping * 1000, net->input_delay, net->rollback_steps, net->desyncs);
}

static void draw_overlay_switches(weftp_Inspector *self) {
    static const char *const labels[OVERLAYS] = {"Colliders", "Contacts", "Grid"};
    weft_ui_begin_row(self->ui);
    for (int i = 0; i < OVERLAYS; i++) weft_ui_toggle(self->ui, labels[i], &self->overlays[i]);
    weft_ui_end(self->ui);
}

static void draw_tabs(weftp_Inspector *self) {
    static const char *const labels[TABS] = {"Entities", "Singletons", "Systems"};
    Tab shown = self->tab;
    weft_ui_begin_row(self->ui);
    for (Tab tab = 0; tab < TABS; tab++)
        if (show_button(self, (weft_UiStyle){.selected = tab == shown}, labels[tab]))
            self->tab = tab;
    weft_ui_end(self->ui);
    if (shown == TAB_ENTITIES) weftp_draw_listing(self);
    if (shown == TAB_ENTITIES && !weft_is_null(self->selected)) weftp_draw_entity(self);
    if (shown == TAB_SINGLETONS) weftp_draw_singletons(self);
    if (shown == TAB_SYSTEMS) weftp_draw_systems(self);
}

static const char *hint(const weftp_Inspector *self) {
    if (!self->ui->typing) return "Click to pick or type, drag a number";
    return self->ui->typing == self->listing.search_widget
               ? "Up and Down select, Enter is done"
               : "Enter sets, Esc cancels, Up and Down step";
}

void weftp_draw_panel(weftp_Inspector *self) {
    const char *complaint = self->complaint.message;
    weft_ui_next(self->ui, (weft_UiStyle){.width = PANEL_WIDTH, .height = WHOLE_SCREEN});
    weft_ui_begin_panel(self->ui, "inspector", self->on_left ? WEFT_ALIGN_LEFT : WEFT_ALIGN_RIGHT);
    draw_transport(self);
    draw_timeline(self);
    draw_match(self);
    draw_overlay_switches(self);
    weftp_draw_graph(self);
    draw_tabs(self);
    show_label(self, (weft_UiStyle){.color = *complaint ? RED : DIM, .align = WEFT_ALIGN_LEFT},
               *complaint ? complaint : hint(self));
    weft_ui_end(self->ui);
}
