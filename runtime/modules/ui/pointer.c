/* What the mouse and a finger do. */
#include "tree.h"

/* In ems: how far a press may wander and still be a click, and how far a notch scrolls. */
static const float MOUSE_SLOP = 0.3f, FINGER_SLOP = 0.7f, NOTCH = 4;

typedef struct Hit {
    const weftp_UiNode *widget, *list; /* the innermost that answer; either may be NULL */
    bool covered;                      /* something is there, even if it does not answer */
} Hit;

static bool is_under(const weftp_UiNode *node, weft_Vec2 point) {
    return weftp_rect_holds(weftp_ui_area(node), point) && weftp_rect_holds(node->clip, point);
}

/* Later nodes are in front. A menu that waits covers what lies behind it, but does not answer. */
static Hit hit_at(const weft_Ui *ui, weft_Vec2 point) {
    const weftp_UiTree *tree = &ui->shown;
    Hit hit = {0};
    bool answers = false;
    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        const weftp_UiNode *node = &tree->nodes.items[i];
        if (node->parent == WEFTP_NO_NODE)
            answers = node->kind == WEFTP_UI_PANEL || i == tree->menu;
        if (!is_under(node, point)) continue;
        if (node->parent == WEFTP_NO_NODE && !node->style.bare) hit = (Hit){.covered = true};
        hit.covered |= node->kind >= WEFTP_UI_CARD || node->overflow > 0;
        if (answers && weftp_ui_takes_input(node)) hit.widget = node;
        if (answers && node->overflow > 0) hit.list = node;
    }
    return hit;
}

uint64_t weftp_ui_hovered(const weft_Ui *ui) {
    const weftp_UiNode *widget = ui->hovers ? hit_at(ui, ui->pointer).widget : NULL;
    return widget ? widget->id : 0;
}

bool weftp_ui_has_pointer(const weft_Ui *ui) {
    return ui->gesture != WEFTP_GESTURE_NONE || hit_at(ui, ui->pointer).covered;
}

static void send(weft_Ui *ui, weftp_SignalKind kind, uint64_t id, weft_Vec2 value) {
    weftp_ui_signal(ui, (weftp_Signal){kind, id, .value = value}, NULL);
}

static bool began_on_control(const weft_Ui *ui, const weftp_UiNode *node) {
    return ui->press_point.x >= node->control.x - node->em / 2;
}

static void slide(weft_Ui *ui, const weftp_UiNode *node) {
    if (node->kind != WEFTP_UI_SLIDER || !began_on_control(ui, node)) return;
    float share = (ui->pointer.x - node->control.x) / node->control.width;
    send(ui, WEFTP_SIGNAL_SLIDE, node->id, (weft_Vec2){fminf(fmaxf(share, 0), 1), 0});
}

static void point_in_text(weft_Ui *ui, const weftp_UiNode *field, bool selects) {
    weftp_Signal signal = {
        WEFTP_SIGNAL_POINT, field->id, {ui->pointer.x - field->control.x, 0}, .shift = selects};
    weftp_ui_signal(ui, signal, NULL);
}

static void begin_scrolling(weft_Ui *ui, weftp_Gesture gesture, const weftp_UiNode *list) {
    ui->gesture = gesture;
    ui->held = list->id;
    ui->held_offset = *weftp_ui_scroll_of(ui, list->id);
}

static double offset_for_each_unit(weft_Ui *ui, const weftp_UiNode *list) {
    float travel = list->control.height - weftp_ui_scroll_thumb(ui, list).height;
    return travel > 0 ? list->overflow / travel : 0;
}

/* A press beside the thumb brings it there. */
static void grab_thumb(weft_Ui *ui, const weftp_UiNode *list) {
    weft_Rect thumb = weftp_ui_scroll_thumb(ui, list);
    float from_top = ui->pointer.y - thumb.height / 2 - list->control.y;
    if (!weftp_rect_holds(thumb, ui->pointer))
        weftp_ui_scroll_to(ui, list, from_top * offset_for_each_unit(ui, list));
    begin_scrolling(ui, WEFTP_GESTURE_THUMB, list);
}

static bool press(weft_Ui *ui, const weft_RawEvent *event) {
    Hit hit = hit_at(ui, ui->pointer);
    const weftp_UiNode *widget = hit.widget;
    ui->press_point = ui->pointer;
    ui->gesture = hit.covered ? WEFTP_GESTURE_PRESS : WEFTP_GESTURE_NONE;
    ui->held = widget ? widget->id : 0;
    if (ui->typing != ui->held) weftp_ui_stop_typing(ui, WEFTP_SIGNAL_SUBMIT);
    if (widget) {
        weftp_ui_set_focus(ui, widget);
        send(ui, WEFTP_SIGNAL_PRESS, widget->id, (weft_Vec2){0, 0});
        if (ui->typing) point_in_text(ui, widget, event->shift);
        /* A finger may be about to scroll instead. */
        if (!event->touch) slide(ui, widget);
    } else if (hit.list && weftp_rect_holds(weftp_ui_scroll_bar(hit.list), ui->pointer)) {
        grab_thumb(ui, hit.list);
    }
    return hit.covered;
}

static void recognise_gesture(weft_Ui *ui, weft_Vec2 travel, bool touch) {
    Hit start = hit_at(ui, ui->press_point);
    const weftp_UiNode *node = start.widget ? start.widget : start.list;
    if (!node || weft_vec2_length(travel) < (touch ? FINGER_SLOP : MOUSE_SLOP) * node->em) return;
    if (touch && start.list && fabsf(travel.y) > fabsf(travel.x))
        begin_scrolling(ui, WEFTP_GESTURE_SWIPE, start.list);
    else
        ui->gesture = WEFTP_GESTURE_DRAG;
}

static void drag(weft_Ui *ui, bool touch) {
    weft_Vec2 travel = weft_vec2_sub(ui->pointer, ui->press_point);
    if (ui->gesture == WEFTP_GESTURE_PRESS) recognise_gesture(ui, travel, touch);
    const weftp_UiNode *node = weftp_ui_find(&ui->shown, ui->held);
    if (!node) return;
    if (ui->gesture == WEFTP_GESTURE_SWIPE) {
        weftp_ui_scroll_to(ui, node, ui->held_offset - travel.y);
    } else if (ui->gesture == WEFTP_GESTURE_THUMB) {
        if (node->overflow > 0)
            weftp_ui_scroll_to(ui, node,
                               ui->held_offset + travel.y * offset_for_each_unit(ui, node));
    } else if (ui->typing == node->id) {
        point_in_text(ui, node, true);
    } else {
        if (ui->gesture == WEFTP_GESTURE_DRAG) send(ui, WEFTP_SIGNAL_DRAG, node->id, travel);
        if (ui->gesture == WEFTP_GESTURE_DRAG || !touch) slide(ui, node);
    }
}

static void click(weft_Ui *ui, const weftp_UiNode *widget, bool was_dragged) {
    ui->sound = widget->press_sound;
    if (widget->kind == WEFTP_UI_SLIDER) {
        slide(ui, widget);
    } else if (widget->kind == WEFTP_UI_CHOICE) {
        weft_Rect box = widget->control;
        bool back = ui->pointer.x >= box.x && ui->pointer.x < box.x + box.width / 3;
        send(ui, WEFTP_SIGNAL_NUDGE, widget->id, (weft_Vec2){back ? -1 : 1, 0});
    } else if (widget->kind != WEFTP_UI_FIELD) {
        send(ui, WEFTP_SIGNAL_CLICK, widget->id, (weft_Vec2){0, 0});
    } else if (ui->typing != widget->id && !was_dragged) {
        weftp_ui_start_typing(ui, widget->id, widget->style.select_all);
        if (!widget->style.select_all && began_on_control(ui, widget))
            point_in_text(ui, widget, false);
    }
}

static void release(weft_Ui *ui) {
    const weftp_UiNode *widget = hit_at(ui, ui->pointer).widget;
    if (widget && widget->id == ui->held) click(ui, widget, ui->gesture == WEFTP_GESTURE_DRAG);
    ui->gesture = WEFTP_GESTURE_NONE;
    ui->held = 0;
}

static void hover(weft_Ui *ui) {
    const weftp_UiNode *widget = hit_at(ui, ui->pointer).widget;
    if (widget && !ui->typing && !ui->capture.id) weftp_ui_set_focus(ui, widget);
}

static bool turn_wheel(weft_Ui *ui, const weft_RawEvent *event) {
    Hit hit = hit_at(ui, ui->pointer);
    float notches = event->flipped ? -event->wheel : event->wheel;
    if (hit.list)
        weftp_ui_scroll_to(ui, hit.list,
                           *weftp_ui_scroll_of(ui, hit.list->id) - notches * NOTCH * hit.list->em);
    return hit.covered;
}

/* A move or a release is never consumed: the game follows the pointer, and may have seen the press.
 */
bool weftp_ui_claim_pointer(weft_Ui *ui, const weft_RawEvent *event) {
    bool moved = event->pointer.x != ui->pointer.x || event->pointer.y != ui->pointer.y;
    bool is_left = event->control == weft_Control_mouse_left;
    ui->pointer = event->pointer;
    ui->hovers = !event->touch;
    switch (event->kind) {
    case WEFT_RAW_DOWN: return is_left ? press(ui, event) : hit_at(ui, ui->pointer).covered;
    case WEFT_RAW_WHEEL: return turn_wheel(ui, event);
    case WEFT_RAW_UP:
        if (is_left) release(ui);
        return false;
    default:
        if (moved && ui->gesture != WEFTP_GESTURE_NONE)
            drag(ui, event->touch);
        else if (moved && ui->hovers)
            hover(ui);
        return false;
    }
}
