/* The inspector's shortcuts, and the clicks that pick an entity. Its widgets take the rest. */
#include "state.h"

static Action shortcut(const weft_RawEvent *event) {
    switch (event->control) {
    case weft_Control_f5: return event->repeat ? DO_NOTHING : DO_PAUSE;
    case weft_Control_f6: return DO_BACK;
    case weft_Control_f7: return DO_STEP;
    case weft_Control_f8: return event->repeat ? DO_NOTHING : DO_SPEED;
    default: return DO_NOTHING;
    }
}

/* The listing is walked after the next frame, which has yet to see the last letters typed. */
static bool press_while_typing(weftp_Inspector *self, uint32_t key) {
    const weft_Ui *ui = self->ui;
    if (!ui->typing || ui->composing) return false;
    bool searching = ui->typing == self->listing.search_widget;
    int direction = (key == weft_Control_down) - (key == weft_Control_up);
    bool enters = key == weft_Control_enter || key == weft_Control_keypad_enter;
    if (searching && (direction || enters)) ask(self, (Deed){DO_WALK, .index = direction});
    return direction && (searching || weftp_nudge_edit(self, -direction));
}

static bool press(weftp_Inspector *self, const weft_RawEvent *event) {
    self->complaint.message[0] = '\0';
    if (shortcut(event)) {
        weftp_do(self, (Deed){.action = shortcut(event)});
    } else if (event->control == weft_Control_f && event->ctrl) {
        self->tab = TAB_ENTITIES;
        self->listing.wants_keyboard = true;
    } else if (!press_while_typing(self, event->control) &&
               !weftp_ui_claim_event(self->ui, event)) {
        if (event->control != weft_Control_mouse_left) return false;
        weftp_do(self, (Deed){DO_SELECT, .place.entity = weftp_pick(self, event->pointer)});
    }
    return true;
}

/* The game's pointer stays where it left the game. */
static bool handle(weftp_Inspector *self, const weft_RawEvent *event) {
    self->shift = event->shift;
    if (event->kind == WEFT_RAW_DOWN) return press(self, event);
    return weftp_ui_claim_event(self->ui, event) ||
           (event->kind == WEFT_RAW_MOVE && weftp_ui_has_pointer(self->ui));
}

static bool is_toggle(const weft_RawEvent *event) {
    return event->kind == WEFT_RAW_DOWN && event->control == weft_Control_f12;
}

bool weftp_inspector_claim_event(void *inspector, const weft_RawEvent *event) {
    weftp_Inspector *self = inspector;
    uint64_t writes = weft_write_count(self->world), timeline = weft_timeline(self->world);
    bool kept = self->open && !is_toggle(event) && handle(self, event);
    weftp_note_edits(self, writes, timeline);
    return kept;
}

/* The game may keep the key for itself. */
void weftp_inspector_notice_event(void *inspector, const weft_RawEvent *event) {
    weftp_Inspector *self = inspector;
    if (is_toggle(event) && !event->repeat) weftp_set_open(self, !self->open);
}
