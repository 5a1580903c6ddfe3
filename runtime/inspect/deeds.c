/* What the inspector does to time and to the world. */
#include "state.h"

static bool may_change(weftp_Inspector *self) {
    return !weftp_app_is_dictated(self->app) ||
           weft_error(&self->complaint, "A %s cannot be edited or rewound",
                      weft_app_net(self->app)->state ? "match" : "replay");
}

/* A replay holds no local data. */
bool weftp_may_edit(weftp_Inspector *self, weftp_Place place) {
    return weftp_store(self->world, place.store)->local || may_change(self);
}

static void set_paused(weftp_Inspector *self, bool paused) {
    self->set_pause = paused && (self->set_pause || !weft_app_paused(self->app));
    weft_app_set_paused(self->app, paused);
}

/* Pauses and keeps the present, so that there is a way back to it. */
static bool hold_time(weftp_Inspector *self) {
    if (!may_change(self)) return false;
    set_paused(self, true);
    weftp_history_note(&self->history, self->world, true);
    return self->history.count > 0;
}

static void seek(weftp_Inspector *self, size_t moment) {
    if (moment != self->history.current) weftp_history_seek(&self->history, self->world, moment);
    self->listing.stale = true;
}

static void step_forward(weftp_Inspector *self) {
    set_paused(self, true);
    if (!weftp_app_is_dictated(self->app) && hold_time(self) &&
        self->history.current + 1 < self->history.count)
        seek(self, self->history.current + 1);
    else
        weft_app_single_step(self->app);
}

/* Halves the speed, down to a sixteenth, then starts again from the full one. */
static void change_speed(weftp_Inspector *self) {
    double speed = weft_app_time_scale(self->app);
    if (!self->set_speed) self->game_speed = speed;
    self->set_speed = true;
    weft_app_set_time_scale(self->app, speed > 0.1 ? speed / 2 : 1);
}

/* Selects the entity before or after the selected one in the list, or else its first. */
static void walk_listing(weftp_Inspector *self, int direction) {
    weftp_refresh_listing(self);
    const weft_Entity *entities = self->listing.entities.items;
    size_t count = self->listing.entities.count, at = 0;
    if (!count) return;
    while (at < count && !weft_same(entities[at], self->selected)) at++;
    self->selected = entities[at == count ? 0 : (at + count + (size_t)direction) % count];
    self->listing.shows_selected = true;
}

static void edit(weftp_Inspector *self, Deed deed) {
    if (!weftp_may_edit(self, deed.place)) return;
    if (deed.action == DO_SET) weftp_set_number(self->world, deed.place, deed.number);
    if (deed.action == DO_NUDGE) weftp_nudge_value(self->world, deed.place, deed.index);
    if (deed.action == DO_TOGGLE) weftp_toggle_flag(self->world, deed.place, (uint32_t)deed.index);
}

void weftp_do(weftp_Inspector *self, Deed deed) {
    const weftp_History *history = &self->history;
    switch (deed.action) {
    case DO_NOTHING: break;
    case DO_PAUSE: set_paused(self, !weft_app_paused(self->app)); break;
    case DO_BACK:
        if (hold_time(self) && history->current) seek(self, history->current - 1);
        break;
    case DO_STEP: step_forward(self); break;
    case DO_SPEED: change_speed(self); break;
    case DO_SCRUB:
        if (hold_time(self)) seek(self, (size_t)(deed.number * (double)(history->count - 1) + 0.5));
        break;
    case DO_WALK: walk_listing(self, deed.index); break;
    case DO_SELECT:
        self->selected = deed.place.entity;
        self->tab = TAB_ENTITIES;
        break;
    case DO_SET:
    case DO_NUDGE:
    case DO_TOGGLE: edit(self, deed); break;
    }
}
