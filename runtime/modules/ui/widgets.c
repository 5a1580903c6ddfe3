/* The simple widgets: each adds its node, and applies the signals that wait for it. */
#include <stdarg.h>
#include <stdio.h>

#include "base/bytes.h"
#include "tree.h"

/* In ems. */
static const float BAR_WIDTH = 8, ARROW_WIDTH = 1.2f;
enum { KEY_PRESSES_ACROSS_A_SLIDER = 20 };

static weftp_UiNode *add_labelled(weft_Ui *ui, weftp_UiKind kind, const char *name,
                                  const char *label) {
    weftp_UiNode *node = weftp_ui_add(ui, kind, name);
    if (node) node->label = weftp_ui_keep_text(ui, label);
    return node;
}

/* It lasts until `scratch` is next used. */
static const char *print(weft_Ui *ui, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it was just copied */
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (!ui || length < 0 || !weftp_bytes_reserve(&ui->scratch, (size_t)length + 1)) return "";
    vsnprintf(ui->scratch.data, (size_t)length + 1, format, arguments);
    return ui->scratch.data;
}

void weft_ui_label(weft_Ui *ui, const char *text) { add_labelled(ui, WEFTP_UI_LABEL, "", text); }

void weft_ui_labelf(weft_Ui *ui, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    weft_ui_label(ui, print(ui, format, arguments));
    va_end(arguments);
}

static bool was_clicked(weft_Ui *ui, const weftp_UiNode *node) {
    return node && !node->style.disabled && weftp_ui_take(ui, node->id, WEFTP_SIGNAL_CLICK);
}

bool weft_ui_button(weft_Ui *ui, const char *label) {
    return was_clicked(ui, add_labelled(ui, WEFTP_UI_BUTTON, label, label));
}

/* It goes by its format, so a label that counts stays the same button. */
bool weft_ui_buttonf(weft_Ui *ui, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *label = print(ui, format, arguments);
    va_end(arguments);
    return was_clicked(ui, add_labelled(ui, WEFTP_UI_BUTTON, format, label));
}

bool weft_ui_begin_button(weft_Ui *ui, const char *name) {
    return was_clicked(ui, weftp_ui_open(ui, WEFTP_UI_CARD, name));
}

bool weft_ui_toggle(weft_Ui *ui, const char *label, bool *on) {
    weftp_UiNode *node = add_labelled(ui, WEFTP_UI_TOGGLE, label, label);
    if (!node) return false;
    bool clicked = was_clicked(ui, node);
    if (clicked) *on = !*on;
    node->share = *on;
    node->natural.x = node->em;
    return clicked;
}

static float share_within_range(float share) { return share > 0 ? fminf(share, 1) : 0; }

bool weft_ui_slider(weft_Ui *ui, const char *label, float *value, float min, float max,
                    float step) {
    weftp_UiNode *node = add_labelled(ui, WEFTP_UI_SLIDER, label, label);
    if (!node) return false;
    double range = (double)max - min, number = *value;
    double stride = step > 0 ? step : range / KEY_PRESSES_ACROSS_A_SLIDER;
    bool moved = false;
    WEFTP_EACH_SIGNAL (signal, ui, node->id) {
        if (signal->kind == WEFTP_SIGNAL_SLIDE) number = min + range * signal->value.x;
        if (signal->kind == WEFTP_SIGNAL_NUDGE) number += stride * signal->value.x;
        moved |= signal->kind == WEFTP_SIGNAL_SLIDE || signal->kind == WEFTP_SIGNAL_NUDGE;
    }
    /* The end is a stop even when it lies between two steps. */
    if (step > 0 && number < max) number = min + round((number - min) / step) * step;
    float chosen = (float)fmin(fmax(number, min), max);
    bool changed = moved && !node->style.disabled && range > 0 && chosen != *value;
    if (changed) *value = chosen;
    node->share = share_within_range((float)((*value - min) / range));
    node->natural.x = BAR_WIDTH * node->em;
    return changed;
}

bool weft_ui_choice(weft_Ui *ui, const char *label, int *index, const char *const *names) {
    weftp_UiNode *node = add_labelled(ui, WEFTP_UI_CHOICE, label, label);
    if (!node) return false;
    int count = 0, before = *index;
    float widest = 0;
    for (; names[count]; count++)
        widest = fmaxf(widest, weftp_ui_text_width(ui, node, names[count]));
    WEFTP_EACH_SIGNAL (signal, ui, node->id) {
        if (signal->kind != WEFTP_SIGNAL_NUDGE || !count || node->style.disabled) continue;
        *index =
            *index >= 0 && *index < count ? (*index + count + (int)signal->value.x) % count : 0;
    }
    if (*index >= 0 && *index < count) node->detail = weftp_ui_keep_text(ui, names[*index]);
    node->natural.x = fmaxf(widest + 2 * ARROW_WIDTH * node->em, BAR_WIDTH * node->em);
    return *index != before;
}

void weft_ui_progress(weft_Ui *ui, const char *label, float share) {
    weftp_UiNode *node = add_labelled(ui, WEFTP_UI_PROGRESS, "", label);
    if (!node) return;
    node->share = share_within_range(share);
    if (!node->label) node->natural.x = BAR_WIDTH * node->em;
}

void weft_ui_picture(weft_Ui *ui, weft_UiPaint *paint, const void *data, size_t size) {
    weftp_UiNode *node = weftp_ui_add(ui, WEFTP_UI_PICTURE, "");
    if (!node) return;
    node->detail = weftp_ui_keep(ui, data, size);
    node->paint = node->detail || !size ? paint : NULL;
    node->natural = (weft_Vec2){node->em, node->em};
}
