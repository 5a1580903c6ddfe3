/* A value as a text field, which is typed in, or dragged if it holds a number. */
#include "state.h"

enum { SHORT_NUMBER = 7, ROOM_TO_TYPE = 4096 };

static void read_value(const weftp_Inspector *self, weftp_Place place, weft_Bytes *text) {
    bool is_real =
        !place.is_count && (place.field->kind == WEFT_F32 || place.field->kind == WEFT_F64);
    weftp_Writer writer = {.bytes = text};
    if (strlen(weftp_value_text(self->world, place, text)) > SHORT_NUMBER && is_real) {
        text->size = 0;
        weftp_print(&writer, "%.6g", weftp_value_number(self->world, place));
    }
    weftp_end_text(&writer);
}

static Edit *edit_of(weftp_Inspector *self, weftp_Place place) {
    for (Edit *edit = self->edits; edit < self->edits + EDITS; edit++)
        if (weftp_same_place(edit->place, place)) return edit;
    return NULL;
}

/* It takes over the text in `scratch`. NULL when none is free. */
static Edit *begin_edit(weftp_Inspector *self, weftp_Place place) {
    Edit *edit = edit_of(self, (weftp_Place){0});
    if (!edit) return NULL;
    weft_Bytes spare = edit->text;
    *edit = (Edit){place, .text = self->scratch};
    self->scratch = spare;
    return edit;
}

/* A point of travel is about a hundredth of the number's size, as a round amount. */
static void drag_number(weftp_Inspector *self, weftp_Place place, weft_UiState state) {
    if (state.pressed) self->dragged_from = weftp_value_number(self->world, place);
    if (!state.dragged) return;
    double start = isfinite(self->dragged_from) ? self->dragged_from : 0;
    double unit = pow(10, floor(log10(fmax(fabs(start), 1) * 3)) - 2 - self->shift);
    if (place.is_count || place.field->kind < WEFT_F32) unit = fmax(unit, 0.25);
    double number = (round(start / unit) + roundf(state.drag.x / self->point)) * unit;
    ask(self, (Deed){DO_SET, .place = place, .number = number});
}

static uint64_t key_of(weftp_Place place) {
    return weft_mix((uintptr_t)place.field) + ((uint64_t)place.store << 32 | place.offset);
}

void weftp_draw_value_field(weftp_Inspector *self, weftp_Place place) {
    Edit *edit = edit_of(self, place);
    weft_Bytes *text = edit ? &edit->text : &self->scratch;
    if (!edit) read_value(self, place, text);
    size_t size = text->size + place.field->size + ROOM_TO_TYPE;
    if (!text->data || !weftp_bytes_reserve(text, size)) return;
    weft_ui_next(self->ui, (weft_UiStyle){.select_all = true, .key = key_of(place)});
    bool changed = weft_ui_text_field(self->ui, "", text->data, size);
    weft_UiState state = weft_ui_last(self->ui);
    if (weftp_is_number(place)) drag_number(self, place, state);
    if (!edit && (state.typing || state.submitted)) edit = begin_edit(self, place);
    if (!edit) return;
    edit->widget = state.id;
    edit->changed = (edit->changed || changed) && !state.cancelled;
    edit->submitted = state.submitted;
    edit->seen = true;
}

/* A value that is refused can be put right, unless the player has moved on to another. */
static void submit(weftp_Inspector *self, Edit *edit) {
    if (!weftp_may_edit(self, edit->place)) return;
    edit->changed = !weftp_set_value(self->world, edit->place, edit->text.data, &self->complaint);
    if (edit->changed && edit->seen && !self->ui->typing)
        weftp_ui_start_typing(self->ui, edit->widget, false);
}

void weftp_finish_edits(weftp_Inspector *self) {
    for (Edit *edit = self->edits; edit < self->edits + EDITS; edit++) {
        if (!edit->place.field) continue;
        if (edit->changed && (edit->submitted || !edit->seen)) submit(self, edit);
        if (self->ui->typing != edit->widget) edit->place = (weftp_Place){0};
        edit->seen = false;
    }
}

bool weftp_nudge_edit(weftp_Inspector *self, int direction) {
    for (Edit *edit = self->edits; edit < self->edits + EDITS; edit++) {
        if (!edit->place.field || edit->widget != self->ui->typing) continue;
        weftp_do(self, (Deed){DO_NUDGE, direction, .place = edit->place});
        read_value(self, edit->place, &edit->text);
        edit->changed = false;
        weftp_ui_start_typing(self->ui, edit->widget, true);
        return true;
    }
    return false;
}
