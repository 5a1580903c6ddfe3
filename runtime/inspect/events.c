/* What the keyboard and the mouse do to the inspector. */
#include "state.h"
#include "weft_input.h"

enum { DRAG_THRESHOLD = 4, ROWS_PER_NOTCH = 3, LONGEST_QUERY = 200 };

static bool may_change(weftp_Inspector *self) {
    return !weftp_app_is_dictated(self->app) ||
           weft_error(&self->complaint, "A replay cannot be edited or rewound");
}

/* A replay holds no local data. */
static bool may_edit(weftp_Inspector *self, weftp_Place place) {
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

static void scrub(weftp_Inspector *self, weft_Rect bar) {
    if (!hold_time(self)) return;
    float share = fminf(fmaxf((self->pointer.x - bar.x) / bar.width, 0), 1);
    seek(self, (size_t)(share * (float)(self->history.count - 1) + 0.5f));
}

/* Halves the speed, down to a sixteenth, then starts again from the full one. */
static void change_speed(weftp_Inspector *self) {
    double speed = weft_app_time_scale(self->app);
    if (!self->set_speed) self->game_speed = speed;
    self->set_speed = true;
    weft_app_set_time_scale(self->app, speed > 0.1 ? speed / 2 : 1);
}

static void begin_typing(weftp_Inspector *self, weftp_Place place) {
    self->focus = FOCUS_VALUE;
    self->edited = place;
    self->pristine = true;
    weftp_value_text(self->world, place, &self->typed);
}

/* False when the value was refused. */
static bool end_typing(weftp_Inspector *self) {
    bool changed = self->focus == FOCUS_VALUE && !self->pristine;
    if (changed &&
        !weftp_set_value(self->world, self->edited, text_of(&self->typed), &self->complaint))
        return false;
    self->focus = FOCUS_GAME;
    return true;
}

static void select_entity(weftp_Inspector *self, weft_Entity entity) {
    self->selected = entity;
    self->tab = TAB_ENTITIES;
}

static void act(weftp_Inspector *self, Widget widget) {
    switch (widget.action) {
    case DO_PAUSE: set_paused(self, !weft_app_paused(self->app)); break;
    case DO_BACK:
        if (hold_time(self) && self->history.current) seek(self, self->history.current - 1);
        break;
    case DO_STEP: step_forward(self); break;
    case DO_SPEED: change_speed(self); break;
    case DO_DOCK: self->on_left = !self->on_left; break;
    case DO_SCRUB: scrub(self, widget.area); break;
    case DO_OVERLAY: self->overlays[widget.index] = !self->overlays[widget.index]; break;
    case DO_TAB: self->tab = (Tab)widget.index; break;
    case DO_SEARCH: self->focus = FOCUS_SEARCH; break;
    case DO_SELECT: select_entity(self, widget.place.entity); break;
    case DO_FOLD: self->folded[widget.index] = !self->folded[widget.index]; break;
    case DO_NUDGE:
        if (may_edit(self, widget.place))
            weftp_nudge_value(self->world, widget.place, widget.index);
        break;
    case DO_TOGGLE:
        if (may_edit(self, widget.place))
            weftp_toggle_flag(self->world, widget.place, (uint32_t)widget.index);
        break;
    case DO_EDIT:
        if (!may_edit(self, widget.place)) break;
        begin_typing(self, widget.place);
        if (weftp_is_number(widget.place))
            self->held_number = weftp_value_number(self->world, widget.place);
        break;
    case DO_DISMISS: weftp_tuner_dismiss(self->tuner); break;
    default: break;
    }
}

/* The one in front; of any kind if `action` is DO_NOTHING. */
static const Widget *widget_under_pointer(const weftp_Inspector *self, Action action) {
    for (size_t i = self->widget_count; i-- > 0;)
        if (within(self->widgets[i].area, self->pointer) &&
            (!action || self->widgets[i].action == action))
            return &self->widgets[i];
    return NULL;
}

static void press_button(weftp_Inspector *self, weft_Vec2 screen_point) {
    const Widget *widget = widget_under_pointer(self, DO_NOTHING);
    end_typing(self);
    self->focus = FOCUS_GAME;
    self->held = widget ? *widget : (Widget){.action = DO_NOTHING};
    self->held_x = self->pointer.x;
    self->dragging = false;
    if (widget)
        act(self, *widget);
    else
        select_entity(self, weftp_pick(self, screen_point));
}

/* A point of travel is about a hundredth of the number's size, as a round amount. */
static void drag_number(weftp_Inspector *self, bool finely) {
    weftp_Place place = self->held.place;
    float travel = self->pointer.x - self->held_x;
    self->dragging |= fabsf(travel) >= DRAG_THRESHOLD;
    if (!self->dragging || !weftp_is_number(place) || !may_edit(self, place)) return;
    double start = isfinite(self->held_number) ? self->held_number : 0;
    double unit = pow(10, floor(log10(fmax(fabs(start), 1) * 3)) - 2 - finely);
    if (place.is_count || place.field->kind < WEFT_F32) unit = fmax(unit, 0.25);
    self->focus = FOCUS_GAME;
    weftp_set_number(self->world, place, (round(start / unit) + roundf(travel)) * unit);
}

static void scroll(weftp_Inspector *self, float notches) {
    const Widget *widget = widget_under_pointer(self, DO_SCROLL);
    if (!widget) return;
    Pane *pane = &self->panes[widget->index];
    pane->first = (size_t)fmax(0, (double)pane->first - notches * ROWS_PER_NOTCH);
}

static void type_text(weftp_Inspector *self, const char *text, bool erase) {
    bool searching = self->focus == FOCUS_SEARCH;
    weft_Bytes *typed = searching ? &self->listing.query : &self->typed;
    weftp_Writer writer = {.bytes = typed};
    if (!searching && self->pristine) typed->size = 0;
    while (erase && typed->size && (typed->data[--typed->size] & 0xc0) == 0x80) continue;
    if (!searching || typed->size < LONGEST_QUERY) weftp_put_text(&writer, text);
    if (!weftp_end_text(&writer)) typed->size = 0;
    self->pristine = false;
    self->listing.stale |= searching;
    if (searching) self->panes[PANE_LIST].first = 0;
}

/* Selects the entity before or after the selected one in the list, or else its first. */
static void walk_listing(weftp_Inspector *self, int direction) {
    weftp_refresh_listing(self);
    const weft_Entity *entities = self->listing.entities.items;
    size_t count = self->listing.entities.count, at = 0;
    if (!count) return;
    while (at < count && !weft_same(entities[at], self->selected)) at++;
    at = at == count ? 0 : (at + count + (size_t)direction) % count;
    self->selected = entities[at];
    Pane *pane = &self->panes[PANE_LIST];
    if (at < pane->first || at >= pane->first + pane->shown) pane->first = at;
}

/* Moves on to the next value in sight, or the previous. */
static void walk_values(weftp_Inspector *self, int direction) {
    size_t at = 0, count = self->widget_count;
    while (at < count && !(self->widgets[at].action == DO_EDIT &&
                           weftp_same_place(self->widgets[at].place, self->edited)))
        at++;
    if (!end_typing(self) || at == count) return;
    do at = (at + count + (size_t)direction) % count;
    while (self->widgets[at].action != DO_EDIT);
    begin_typing(self, self->widgets[at].place);
}

static void press_while_typing(weftp_Inspector *self, const weft_RawEvent *event) {
    uint32_t key = event->control;
    bool searching = self->focus == FOCUS_SEARCH;
    bool arrow = key == weft_Control_up || key == weft_Control_down;
    if (key == weft_Control_escape) {
        self->focus = FOCUS_GAME;
    } else if (key == weft_Control_backspace) {
        type_text(self, "", true);
    } else if (key == weft_Control_enter || key == weft_Control_keypad_enter) {
        if (searching) walk_listing(self, 0);
        end_typing(self);
    } else if (arrow && searching) {
        walk_listing(self, key == weft_Control_down ? 1 : -1);
    } else if (arrow) {
        weftp_nudge_value(self->world, self->edited, key == weft_Control_up ? 1 : -1);
        begin_typing(self, self->edited);
    } else if (key == weft_Control_tab && !searching) {
        walk_values(self, event->shift ? -1 : 1);
    } else if (key == weft_Control_right || key == weft_Control_end) {
        self->pristine = false;
    }
}

static Action shortcut(const weft_RawEvent *event) {
    switch (event->control) {
    case weft_Control_f5: return event->repeat ? DO_NOTHING : DO_PAUSE;
    case weft_Control_f6: return DO_BACK;
    case weft_Control_f7: return DO_STEP;
    case weft_Control_f8: return event->repeat ? DO_NOTHING : DO_SPEED;
    case weft_Control_f: return event->ctrl ? DO_SEARCH : DO_NOTHING;
    default: return DO_NOTHING;
    }
}

static bool press(weftp_Inspector *self, const weft_RawEvent *event) {
    Action action = shortcut(event);
    bool is_mouse = event->control >= weft_Control_mouse_left;
    self->complaint.message[0] = '\0';
    if (event->control == weft_Control_mouse_left) {
        press_button(self, event->pointer);
    } else if (action) {
        if (action == DO_SEARCH) self->tab = TAB_ENTITIES;
        act(self, (Widget){.action = action});
    } else if (!is_mouse && self->focus != FOCUS_GAME) {
        press_while_typing(self, event);
    } else {
        return is_mouse && within(self->panel, self->pointer);
    }
    return true;
}

/* A release is never kept: the game may have seen the press. */
static bool handle(weftp_Inspector *self, const weft_RawEvent *event) {
    self->pointer = (weft_Vec2){event->pointer.x / self->point, event->pointer.y / self->point};
    switch (event->kind) {
    case WEFT_RAW_DOWN: return press(self, event);
    case WEFT_RAW_UP:
        if (event->control == weft_Control_mouse_left) self->held.action = DO_NOTHING;
        return false;
    case WEFT_RAW_TEXT:
        if (self->focus != FOCUS_GAME) type_text(self, event->text, false);
        return self->focus != FOCUS_GAME;
    case WEFT_RAW_MOVE:
        if (self->held.action == DO_SCRUB) scrub(self, self->held.area);
        if (self->held.action == DO_EDIT) drag_number(self, event->shift);
        return self->held.action || within(self->panel, self->pointer);
    default: scroll(self, event->wheel); return within(self->panel, self->pointer);
    }
}

static bool is_toggle(const weft_RawEvent *event) {
    return event->kind == WEFT_RAW_DOWN && event->control == weft_Control_f12;
}

bool weftp_inspector_claim_event(void *inspector, const weft_RawEvent *event) {
    weftp_Inspector *self = inspector;
    uint64_t writes = weft_write_count(self->world), timeline = weft_timeline(self->world);
    bool kept = self->open && !is_toggle(event) && handle(self, event);
    /* A rewind counts as a write, but is no edit. */
    if (writes != weft_write_count(self->world) && timeline == weft_timeline(self->world))
        self->history.edited = true;
    return kept;
}

/* The game may keep the key for itself. */
void weftp_inspector_notice_event(void *inspector, const weft_RawEvent *event) {
    weftp_Inspector *self = inspector;
    if (is_toggle(event) && !event->repeat) weftp_set_open(self, !self->open);
}
