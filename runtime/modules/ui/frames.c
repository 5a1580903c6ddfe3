/* A weft_Ui's life, its frames, and the signals that wait between them. */
#include <stdlib.h>

#include "tree.h"

/* More than this between two frames means that none is being drawn. */
enum { MOST_SIGNALS = 4096 };

weft_Ui *weftp_ui_create(const weftp_Keyboard *keyboard) {
    weft_Ui *ui = calloc(1, sizeof *ui);
    if (!ui) return NULL;
    ui->keyboard = keyboard;
    ui->shown.menu = ui->building.menu = WEFTP_NO_NODE;
    return ui;
}

void weftp_ui_destroy(weft_Ui *ui) {
    if (!ui) return;
    for (size_t i = 0; i < ui->signals.count; i++) free(ui->signals.items[i].text);
    for (size_t i = 0; i < WEFTP_EDITORS; i++) {
        weft_bytes_free(&ui->editors[i].original);
        weft_bytes_free(&ui->editors[i].composition);
    }
    free(ui->signals.items);
    free(ui->building.nodes.items);
    free(ui->shown.nodes.items);
    weft_bytes_free(&ui->building.bytes);
    weft_bytes_free(&ui->shown.bytes);
    weft_bytes_free(&ui->scratch);
    weftp_table_free(&ui->siblings);
    free(ui);
}

void weftp_ui_signal(weft_Ui *ui, weftp_Signal signal, const char *text) {
    if (!signal.id || ui->signals.count == MOST_SIGNALS) return;
    /* One sent while a frame is built may have missed its widget. */
    signal.delayed = ui->canvas != NULL;
    if (text) {
        size_t size = strlen(text) + 1;
        signal.text = malloc(size);
        if (!signal.text) return;
        memcpy(signal.text, text, size);
    }
    if (!WEFTP_PUSH(NULL, ui->signals, signal)) free(signal.text);
}

weftp_Signal *weftp_ui_next_signal(const weft_Ui *ui, uint64_t id, weftp_Signal *previous) {
    weftp_Signal *signals = ui->signals.items;
    for (size_t i = previous ? (size_t)(previous - signals) + 1 : 0; i < ui->signals.count; i++)
        if (signals[i].id == id && !signals[i].delayed && !ui->inert) return &signals[i];
    return NULL;
}

bool weftp_ui_take(weft_Ui *ui, uint64_t id, weftp_SignalKind kind) {
    bool taken = false;
    WEFTP_EACH_SIGNAL (signal, ui, id) {
        if (signal->kind != kind) continue;
        signal->delayed = taken;
        taken = true;
    }
    return taken;
}

void weftp_ui_begin_frame(weft_Ui *ui, weft_Canvas *canvas, const weft_ThemeAsset *theme,
                          float seconds, bool inert) {
    if (!inert) weftp_ui_pass_time(ui, seconds);
    ui->canvas = canvas;
    ui->theme = theme;
    ui->inert = inert;
    ui->frame++;
    ui->building.nodes.count = ui->building.bytes.size = 0;
    ui->building.menu = ui->open = ui->last = WEFTP_NO_NODE;
    ui->next = (weft_UiStyle){0};
    if (ui->siblings.count) memset(ui->siblings.keys, 0, ui->siblings.capacity * sizeof(uint64_t));
    ui->siblings.count = 0;
}

static void drop_spent_signals(weft_Ui *ui) {
    size_t kept = 0;
    for (size_t i = 0; i < ui->signals.count; i++) {
        weftp_Signal signal = ui->signals.items[i];
        if (!signal.delayed) {
            free(signal.text);
            continue;
        }
        signal.delayed = false;
        ui->signals.items[kept++] = signal;
    }
    ui->signals.count = kept;
}

static bool still_answers(const weftp_UiTree *tree, uint64_t id) {
    const weftp_UiNode *node = weftp_ui_find(tree, id);
    if (!node || node->style.disabled) return false;
    const weftp_UiNode *root = weftp_ui_root_of(tree, node);
    return root->kind == WEFTP_UI_PANEL || root == &tree->nodes.items[tree->menu];
}

void weftp_ui_end_frame(weft_Ui *ui) {
    if (ui->open != WEFTP_NO_NODE || ui->refused)
        weftp_ui_complain(ui->canvas, "a menu, panel, row, column or list lacks its weft_ui_end");
    while (ui->open != WEFTP_NO_NODE || ui->refused) weft_ui_end(ui);
    ui->canvas = NULL;
    if (ui->inert) return;
    weftp_UiTree before = ui->shown;
    ui->shown = ui->building;
    ui->building = before;
    drop_spent_signals(ui);
    weftp_ui_forget_closed_menus(ui);
    if (!still_answers(&ui->shown, ui->typing)) ui->typing = 0, ui->composing = false;
    if (!still_answers(&ui->shown, ui->capture.id)) ui->capture.id = 0;
    ui->had_input = false;
}

bool weftp_ui_is_typing(const weft_Ui *ui, weft_Rect *caret) {
    if (caret) *caret = ui->caret;
    return ui->typing != 0;
}
