/* Lists, and how anything scrolls. */
#include "tree.h"

/* In ems. */
static const float BAR_WIDTH = 0.7f, SHORTEST_THUMB = 1;

/* The list that has been out of sight the longest gives up its place. */
double *weftp_ui_scroll_of(weft_Ui *ui, uint64_t id) {
    weftp_Scroll *found = ui->scrolls;
    for (weftp_Scroll *each = ui->scrolls; each < ui->scrolls + WEFTP_MOST_SCROLLS; each++) {
        if (each->id == id || each->last_frame < found->last_frame) found = each;
        if (each->id == id) break;
    }
    *found = (weftp_Scroll){id, ui->frame, found->id == id ? found->offset : 0};
    return &found->offset;
}

bool weftp_ui_scroll_to(weft_Ui *ui, const weftp_UiNode *list, double offset) {
    double *kept = weftp_ui_scroll_of(ui, list->id), before = *kept;
    *kept = fmax(fmin(offset, list->overflow), 0);
    return *kept != before;
}

weft_Rect weftp_ui_scroll_bar(const weftp_UiNode *list) {
    weft_Rect window = list->control;
    float width = BAR_WIDTH * list->em;
    return (weft_Rect){window.x + window.width - width, window.y, width, window.height};
}

weft_Rect weftp_ui_scroll_thumb(weft_Ui *ui, const weftp_UiNode *list) {
    assert(list->overflow > 0);
    weft_Rect bar = weftp_ui_scroll_bar(list);
    float height = (float)(bar.height * bar.height / (bar.height + list->overflow));
    height = fminf(fmaxf(height, SHORTEST_THUMB * list->em), bar.height);
    float share = (float)(*weftp_ui_scroll_of(ui, list->id) / list->overflow);
    return (weft_Rect){bar.x, bar.y + (bar.height - height) * share, bar.width, height};
}

static bool any_focusable(const weftp_UiTree *tree, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++)
        if (tree->nodes.items[i].focusable) return true;
    return false;
}

/* The focus can never reach a title above the first widget, or a note below the last, so those two
 * bring into sight as much of it as they can. */
void weftp_ui_reveal(weft_Ui *ui, uint32_t root, uint32_t index) {
    const weftp_UiTree *tree = &ui->building;
    const weftp_UiNode *nodes = tree->nodes.items, *node = &nodes[index];
    for (uint32_t i = node->parent; i != WEFTP_NO_NODE; i = nodes[i].parent) {
        const weftp_UiNode *list = &nodes[i];
        if (!(list->overflow > 0)) continue;
        double offset = *weftp_ui_scroll_of(ui, list->id);
        double most = offset + node->at[WEFTP_DOWN] - list->control.y;
        double least = most + node->size[WEFTP_DOWN] - list->control.height;
        bool whole = list->kind != WEFTP_UI_LONG_LIST && node->focusable;
        if (whole && !any_focusable(tree, node->end, list->end)) offset = list->overflow;
        if (whole && !any_focusable(tree, i + 1, index)) offset = 0;
        if (weftp_ui_scroll_to(ui, list, fmin(fmax(offset, least), most)))
            weftp_ui_arrange_down(ui, root);
    }
}

void weft_ui_begin_list(weft_Ui *ui, const char *name) { weftp_ui_open(ui, WEFTP_UI_LIST, name); }

/* It has a row to spare at each end, for the focus to move onto. */
static weft_UiRange begin_rows(weft_Ui *ui, const char *name, size_t count) {
    weftp_UiNode *list = weftp_ui_open(ui, WEFTP_UI_LONG_LIST, name);
    if (!list) return (weft_UiRange){0, 0};
    double pitch = weftp_ui_row_pitch(ui, list), height = ui->canvas->view.screen.y;
    double offset = *weftp_ui_scroll_of(ui, list->id);
    /* Its height is not known yet, and a list that has shrunk is about to scroll back. */
    double top = fmin(offset, fmax((double)count * pitch - height, 0));
    double end = fmin((offset + height) / pitch + 3, (double)count);
    list->first_row = list->next_row = (size_t)fmax(top / pitch - 1, 0);
    list->row_count = count;
    return (weft_UiRange){list->first_row, (size_t)end};
}

weft_UiRange weft_ui_begin_long_list(weft_Ui *ui, const char *name, size_t count) {
    return begin_rows(ui, name, count);
}

weft_UiRange weftp_ui_begin_uncounted_list(weft_Ui *ui, const char *name) {
    return begin_rows(ui, name, UINT32_MAX);
}

static weftp_UiNode *open_list(weft_Ui *ui) {
    if (ui->refused) return NULL;
    assert(ui->building.nodes.items[ui->open].kind == WEFTP_UI_LONG_LIST);
    return &ui->building.nodes.items[ui->open];
}

void weftp_ui_count_rows(weft_Ui *ui, size_t count) {
    weftp_UiNode *list = open_list(ui);
    if (list) list->row_count = count;
}

void weftp_ui_show_row(weft_Ui *ui, size_t row) {
    const weftp_UiNode *list = open_list(ui);
    const weftp_UiNode *seen = list ? weftp_ui_find(&ui->shown, list->id) : NULL;
    if (!seen) return;
    double pitch = weftp_ui_row_pitch(ui, list), top = (double)row * pitch;
    double *offset = weftp_ui_scroll_of(ui, list->id);
    *offset = fmin(fmax(*offset, top + pitch - seen->control.height), top);
}
