/* What keys and pads do, and who gets each event: a binding that waits, a field that is typed in,
 * or the active menu. */
#include "tree.h"

static const float FIRST_REPEAT = 0.4f, NEXT_REPEAT = 0.09f; /* seconds */
/* Two thresholds, so that a stick resting near one does not chatter. */
static const float PRESS_AT = 0.6f, RELEASE_AT = 0.4f;
static const float SCROLL_STEP = 2; /* ems */

static void send(weft_Ui *ui, weftp_SignalKind kind, uint64_t id, float x, float y) {
    weftp_ui_signal(ui, (weftp_Signal){kind, id, .value = {x, y}}, NULL);
}

static void go_to(weft_Ui *ui, const weftp_UiNode *node, bool may_type) {
    if (!node) return;
    weftp_ui_stop_typing(ui, WEFTP_SIGNAL_SUBMIT);
    weftp_ui_set_focus(ui, node);
    ui->revealed = node->id;
    if (may_type && node->kind == WEFTP_UI_FIELD)
        weftp_ui_start_typing(ui, node->id, node->style.select_all);
}

static void confirm(weft_Ui *ui, const weftp_UiNode *node, uint32_t control) {
    if (!weftp_ui_takes_input(node) || node->kind == WEFTP_UI_SLIDER) return;
    ui->sound = node->press_sound;
    ui->revealed = node->id;
    if (node->kind == WEFTP_UI_FIELD) {
        weftp_ui_start_typing(ui, node->id, node->style.select_all && !ui->by_pad);
        ui->skips_text = control != weft_Control_enter && control < weft_Control_mouse_left;
    } else {
        send(ui, node->kind == WEFTP_UI_CHOICE ? WEFTP_SIGNAL_NUDGE : WEFTP_SIGNAL_CLICK, node->id,
             1, 0);
    }
}

/* A letter that moves onto a field must not be typed into it, so only the arrows start typing. */
static void steer(weft_Ui *ui, const weftp_UiNode *node, weftp_Move move, uint32_t control) {
    weftp_Axis axis = move >= WEFTP_MOVE_LEFT ? WEFTP_ACROSS : WEFTP_DOWN;
    int direction = move == WEFTP_MOVE_UP || move == WEFTP_MOVE_LEFT ? -1 : 1;
    if (axis == WEFTP_ACROSS && (node->kind == WEFTP_UI_SLIDER || node->kind == WEFTP_UI_CHOICE)) {
        send(ui, WEFTP_SIGNAL_NUDGE, node->id, (float)direction, 0);
        ui->sound = node->move_sound;
        ui->revealed = node->id;
        return;
    }
    if (axis == WEFTP_DOWN && node->overflow > 0) {
        double offset = *weftp_ui_scroll_of(ui, node->id);
        if (weftp_ui_scroll_to(ui, node, offset + (float)direction * SCROLL_STEP * node->em))
            return;
    }
    bool is_arrow = control >= weft_Control_right && control <= weft_Control_up;
    go_to(ui, weftp_ui_neighbour(&ui->shown, node, axis, direction), is_arrow);
}

static bool menu_takes(weft_Ui *ui, weftp_Move move) {
    const weftp_UiTree *tree = &ui->shown;
    if (move == WEFTP_MOVE_NONE || tree->menu == WEFTP_NO_NODE) return false;
    const weftp_UiNode *menu = &tree->nodes.items[tree->menu];
    if (move == WEFTP_MOVE_BACK) return menu->takes_back && !menu->style.disabled;
    return weftp_ui_focused(ui) != NULL;
}

static bool press_in_menu(weft_Ui *ui, uint32_t control, bool repeat) {
    weftp_Move move = ui->moves[control];
    if (!menu_takes(ui, move)) return false;
    if (repeat && move >= WEFTP_MOVE_CONFIRM) return true;
    if (move == WEFTP_MOVE_BACK) {
        const weftp_UiNode *menu = &ui->shown.nodes.items[ui->shown.menu];
        send(ui, WEFTP_SIGNAL_BACK, menu->id, 0, 0);
        ui->sound = menu->press_sound;
    } else if (move == WEFTP_MOVE_CONFIRM) {
        confirm(ui, weftp_ui_focused(ui), control);
    } else {
        steer(ui, weftp_ui_focused(ui), move, control);
    }
    return true;
}

static bool press_tab(weft_Ui *ui, const weftp_UiNode *from, bool back) {
    if (from) go_to(ui, weftp_ui_successor(&ui->shown, from, back ? -1 : 1), true);
    return from != NULL;
}

/* The function keys are left to the game and the inspector. */
static bool press_in_field(weft_Ui *ui, const weft_RawEvent *event) {
    uint32_t key = event->control;
    const weftp_UiNode *field = weftp_ui_find(&ui->shown, ui->typing);
    if (key >= weft_Control_f1 && key <= weft_Control_f12) return false;
    if (ui->composing) return true;
    if (key == weft_Control_escape) {
        weftp_ui_stop_typing(ui, WEFTP_SIGNAL_CANCEL);
    } else if (key == weft_Control_enter || key == weft_Control_keypad_enter) {
        if (!event->repeat) weftp_ui_stop_typing(ui, WEFTP_SIGNAL_SUBMIT);
    } else if (key == weft_Control_tab) {
        press_tab(ui, field, event->shift);
    } else if (key == weft_Control_up || key == weft_Control_down) {
        if (field && field == weftp_ui_focused(ui))
            steer(ui, field, key == weft_Control_up ? WEFTP_MOVE_UP : WEFTP_MOVE_DOWN, key);
    } else {
        /* Windows reports AltGr as Ctrl with Alt. */
        weftp_Signal signal = {WEFTP_SIGNAL_KEY, ui->typing, .control = key, .shift = event->shift,
                               .ctrl = event->ctrl && !event->alt};
        weftp_ui_signal(ui, signal, NULL);
    }
    return true;
}

static void spell(weft_Ui *ui, weftp_Move move) {
    switch (move) {
    case WEFTP_MOVE_UP: send(ui, WEFTP_SIGNAL_SPELL, ui->typing, 0, 1); break;
    case WEFTP_MOVE_DOWN: send(ui, WEFTP_SIGNAL_SPELL, ui->typing, 0, -1); break;
    case WEFTP_MOVE_LEFT: send(ui, WEFTP_SIGNAL_SPELL, ui->typing, -1, 0); break;
    case WEFTP_MOVE_RIGHT: send(ui, WEFTP_SIGNAL_SPELL, ui->typing, 1, 0); break;
    case WEFTP_MOVE_CONFIRM: weftp_ui_stop_typing(ui, WEFTP_SIGNAL_SUBMIT); break;
    case WEFTP_MOVE_BACK: weftp_ui_stop_typing(ui, WEFTP_SIGNAL_CANCEL); break;
    case WEFTP_MOVE_NONE: break;
    }
}

/* Escape cancels, and so does a control of the other kind of device. */
static void end_capture(weft_Ui *ui, uint32_t control) {
    if (control != weft_Control_escape && ui->capture.pad == (control >= weft_Control_pad_a))
        weftp_ui_signal(ui, (weftp_Signal){WEFTP_SIGNAL_BIND, ui->capture.id, .control = control},
                        NULL);
    ui->capture.id = 0;
}

static bool press_key(weft_Ui *ui, const weft_RawEvent *event) {
    ui->skips_text = false;
    if (ui->typing) return press_in_field(ui, event);
    if (event->control == weft_Control_tab && !event->alt && !ui->moves[weft_Control_tab])
        return press_tab(ui, weftp_ui_focused(ui), event->shift);
    return press_in_menu(ui, event->control, event->repeat);
}

static bool type_text(weft_Ui *ui, const weft_RawEvent *event) {
    if (!ui->typing) return false;
    bool is_final = event->kind == WEFT_RAW_TEXT;
    ui->composing = !is_final && *event->text;
    /* The key that started the typing is not part of it. */
    if (!ui->skips_text)
        weftp_ui_signal(
            ui,
            (weftp_Signal){is_final ? WEFTP_SIGNAL_TEXT : WEFTP_SIGNAL_COMPOSE, .id = ui->typing},
            event->text);
    ui->skips_text = false;
    return true;
}

bool weftp_ui_claim_event(weft_Ui *ui, const weft_RawEvent *event) {
    if (event->control >= weft_Control_pad_a) return false;
    if (event->kind == WEFT_RAW_TEXT || event->kind == WEFT_RAW_COMPOSE)
        return type_text(ui, event);
    bool goes_down = event->kind == WEFT_RAW_DOWN, turns = event->kind == WEFT_RAW_WHEEL;
    ui->had_input |= event->kind != WEFT_RAW_UP;
    if (goes_down) ui->by_pad = false;
    if (ui->capture.id && (goes_down || (turns && event->wheel != 0))) {
        uint32_t wheel = event->wheel > 0 ? weft_Control_wheel_up : weft_Control_wheel_down;
        if (!event->repeat)
            end_capture(ui, event->touch ? weft_Control_escape : turns ? wheel : event->control);
        return true;
    }
    bool is_key = event->control < weft_Control_mouse_left;
    if (is_key && event->kind == WEFT_RAW_UP) return false;
    if (is_key && goes_down) return press_key(ui, event);
    if (goes_down && !ui->typing && press_in_menu(ui, event->control, false)) return true;
    return weftp_ui_claim_pointer(ui, event);
}

static bool press_pad(weft_Ui *ui, uint32_t control, bool repeat) {
    if (!ui->typing) return press_in_menu(ui, control, repeat);
    spell(ui, ui->moves[control]);
    return ui->moves[control] != WEFTP_MOVE_NONE;
}

bool weftp_ui_claim_pad(weft_Ui *ui, int pad, uint32_t control, float value) {
    if (pad < 0 || pad >= WEFT_MAX_PLAYERS || control >= WEFTP_UI_CONTROLS) return false;
    bool *down = &ui->pad_down[pad][control], was_down = *down;
    *down = value >= (was_down ? RELEASE_AT : PRESS_AT);
    weftp_Move move = ui->moves[control];
    if (was_down || !*down)
        return ui->capture.id || (ui->typing && move != WEFTP_MOVE_NONE) || menu_takes(ui, move);
    ui->had_input = ui->by_pad = true;
    ui->repeat.control = 0;
    if (ui->capture.id) {
        end_capture(ui, control);
        return true;
    }
    if (!press_pad(ui, control, false)) return false;
    if (move < WEFTP_MOVE_CONFIRM) {
        ui->repeat.pad = pad;
        ui->repeat.control = control;
        ui->repeat.seconds = FIRST_REPEAT;
    }
    return true;
}

/* A pad, unlike a keyboard, does not repeat by itself. */
void weftp_ui_pass_time(weft_Ui *ui, float seconds) {
    ui->capture.seconds -= seconds;
    if (!(ui->capture.seconds > 0)) ui->capture.id = 0;
    if (!ui->pad_down[ui->repeat.pad][ui->repeat.control]) return;
    ui->repeat.seconds -= seconds;
    if (ui->repeat.seconds > 0) return;
    ui->repeat.seconds = NEXT_REPEAT;
    if (!press_pad(ui, ui->repeat.control, true)) ui->repeat.control = 0;
}
