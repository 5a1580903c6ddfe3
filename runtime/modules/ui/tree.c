/* Building a frame's tree: nodes, their identities, and containers. */
#include "tree.h"

#include "base/bytes.h"

/* With no size of its own, a theme fits this many lines on the screen's shorter side. */
static const float LINES_ON_A_SCREEN = 30, SMALLEST_EM = 8;

static uint64_t hash_text(uint64_t seed, const char *text) {
    return weftp_checksum(text, strlen(text), seed);
}

void weftp_ui_complain(weft_Canvas *canvas, const char *fault) {
    if (weftp_first_complaint(canvas, hash_text(0, fault) | 1))
        weft_warn(canvas->world, "%s", fault);
}

size_t weftp_ui_keep(weft_Ui *ui, const void *data, size_t size) {
    enum { ALIGNMENT = 16 };
    weft_Bytes *bytes = &ui->building.bytes;
    size_t offset = (bytes->size / ALIGNMENT + 1) * ALIGNMENT;
    if (!size || !weftp_bytes_reserve(bytes, offset + size)) return 0;
    memcpy(bytes->data + offset, data, size);
    bytes->size = offset + size;
    return offset;
}

size_t weftp_ui_keep_text(weft_Ui *ui, const char *text) {
    return text && *text ? weftp_ui_keep(ui, text, strlen(text) + 1) : 0;
}

const weftp_UiNode *weftp_ui_find(const weftp_UiTree *tree, uint64_t id) {
    for (size_t i = 0; id && i < tree->nodes.count; i++)
        if (tree->nodes.items[i].id == id) return &tree->nodes.items[i];
    return NULL;
}

/* Rows and columns have no names, so they take no part: one that comes and goes must not rename the
 * widgets in those after it. A long list's rows go by their index. */
static uint64_t scope_of(const weftp_UiTree *tree, uint32_t index) {
    const weftp_UiNode *nodes = tree->nodes.items;
    for (; index != WEFTP_NO_NODE; index = nodes[index].parent) {
        const weftp_UiNode *node = &nodes[index];
        if (node->kind != WEFTP_UI_ROW && node->kind != WEFTP_UI_COLUMN) return node->id;
        if (node->style.key || nodes[node->parent].kind == WEFTP_UI_LONG_LIST) return node->id;
    }
    return 0;
}

static uint64_t identify(weft_Ui *ui, weftp_UiKind kind, const char *name, uint64_t key) {
    const weftp_UiTree *tree = &ui->building;
    uint64_t id = weft_mix(scope_of(tree, ui->open) + kind) + weft_mix(key);
    if (ui->open != WEFTP_NO_NODE && tree->nodes.items[ui->open].kind == WEFTP_UI_LONG_LIST) {
        size_t row = tree->nodes.items[ui->open].next_row++;
        id += key ? 0 : weft_mix(row + 1);
    }
    id = hash_text(id, name) | 1;
    uint64_t *count = weftp_table_find(&ui->siblings, id, sizeof *count);
    if (count) return weft_mix(id + (*count)++) | 1;
    weftp_table_put(&ui->siblings, id, &(uint64_t){1}, sizeof *count);
    return id;
}

static float em_of(const weft_ThemeAsset *theme, weft_Vec2 screen) {
    if (theme->size > 0) return theme->size;
    return fmaxf(SMALLEST_EM, roundf(fminf(screen.x, screen.y) / LINES_ON_A_SCREEN));
}

static void inherit(weftp_UiNode *node, const weftp_UiNode *parent) {
    weft_UiStyle *style = &node->style;
    node->theme = parent->theme;
    node->one_line = parent->one_line || parent->kind == WEFTP_UI_LONG_LIST;
    if (style->size == 0) style->size = parent->style.size;
    if (!style->color.a) style->color = parent->style.color;
    if (!style->align) style->align = parent->style.align;
    style->disabled |= parent->style.disabled;
}

/* No length is negative, or not a number. */
static float sane(float length) { return length > 0 ? fminf(length, 1e6f) : 0; }

weftp_UiNode *weftp_ui_add(weft_Ui *ui, weftp_UiKind kind, const char *name) {
    if (!ui || !ui->canvas) return NULL;
    weftp_UiTree *tree = &ui->building;
    weftp_UiNode node = {.kind = kind, .parent = ui->open, .style = ui->next, .theme = ui->theme};
    ui->next = (weft_UiStyle){0};
    ui->last = WEFTP_NO_NODE;
    bool is_root = kind <= WEFTP_UI_PANEL;
    if (ui->refused) return NULL;
    if (is_root != (ui->open == WEFTP_NO_NODE)) {
        weftp_ui_complain(ui->canvas, is_root ? "a menu or panel began inside another: call "
                                                "weft_ui_end first"
                                              : "a widget is outside every menu and panel: call "
                                                "weft_ui_begin_menu or weft_ui_begin_panel first");
        return NULL;
    }
    weft_UiStyle *style = &node.style;
    style->width = sane(style->width), style->height = sane(style->height);
    style->size = sane(style->size), style->grow = sane(style->grow);
    if (!is_root) inherit(&node, &tree->nodes.items[ui->open]);
    const weft_ThemeAsset *own =
        style->theme ? weft_theme_entry(ui->canvas->world, style->theme) : NULL;
    if (own) node.theme = own;
    node.em = em_of(node.theme, ui->canvas->view.screen);
    node.move_sound = node.theme->move_sound;
    node.press_sound = node.theme->press_sound;
    node.id = identify(ui, kind, name ? name : "", style->key);
    node.end = (uint32_t)tree->nodes.count + 1;
    if (!WEFTP_PUSH(NULL, tree->nodes, node)) return NULL;
    ui->last = node.end - 1;
    return &tree->nodes.items[ui->last];
}

weftp_UiNode *weftp_ui_open(weft_Ui *ui, weftp_UiKind kind, const char *name) {
    weftp_UiNode *node = weftp_ui_add(ui, kind, name);
    if (node)
        ui->open = ui->last;
    else if (ui && ui->canvas)
        ui->refused++;
    return node;
}

static void begin_root(weft_Ui *ui, weftp_UiKind kind, const char *name, int anchor) {
    weftp_UiNode *node = weftp_ui_open(ui, kind, name);
    if (!node) return;
    node->anchor = anchor >= 0 && anchor <= WEFT_ALIGN_BOTTOM_RIGHT ? anchor : WEFT_ALIGN_CENTER;
    if (kind == WEFTP_UI_MENU) ui->building.menu = ui->open;
}

void weft_ui_begin_menu(weft_Ui *ui, const char *name, int anchor) {
    begin_root(ui, WEFTP_UI_MENU, name, anchor);
}

void weft_ui_begin_panel(weft_Ui *ui, const char *name, int anchor) {
    begin_root(ui, WEFTP_UI_PANEL, name, anchor);
}

void weft_ui_begin_row(weft_Ui *ui) { weftp_ui_open(ui, WEFTP_UI_ROW, ""); }
void weft_ui_begin_column(weft_Ui *ui) { weftp_ui_open(ui, WEFTP_UI_COLUMN, ""); }

void weft_ui_end(weft_Ui *ui) {
    if (!ui || !ui->canvas) return;
    if (ui->refused) {
        ui->refused--;
        return;
    }
    uint32_t index = ui->last = ui->open;
    if (index == WEFTP_NO_NODE) {
        weftp_ui_complain(ui->canvas, "weft_ui_end has nothing to end");
        return;
    }
    weftp_UiNode *node = &ui->building.nodes.items[index];
    node->end = (uint32_t)ui->building.nodes.count;
    ui->open = node->parent;
    if (ui->open != WEFTP_NO_NODE) return;
    weftp_ui_lay_out(ui, index);
    weftp_ui_settle_focus(ui, index);
    weftp_ui_paint(ui, index);
}

void weft_ui_next(weft_Ui *ui, weft_UiStyle style) {
    if (ui) ui->next = style;
}

static const weftp_UiNode *last_node(const weft_Ui *ui) {
    return ui && ui->canvas && ui->last != WEFTP_NO_NODE ? &ui->building.nodes.items[ui->last]
                                                         : NULL;
}

static weftp_MenuMemory *memory_around(weft_Ui *ui, const weftp_UiNode *node) {
    return weftp_ui_memory_of(ui, weftp_ui_root_of(&ui->building, node)->id);
}

weft_UiState weft_ui_last(weft_Ui *ui) {
    const weftp_UiNode *node = last_node(ui);
    if (!node) return (weft_UiState){0};
    /* Most frames have the tree of the one before. */
    const weftp_UiTree *shown = &ui->shown;
    bool in_place = ui->last < shown->nodes.count && shown->nodes.items[ui->last].id == node->id;
    const weftp_UiNode *seen =
        in_place ? &shown->nodes.items[ui->last] : weftp_ui_find(shown, node->id);
    const weftp_MenuMemory *memory = memory_around(ui, node);
    weft_UiState state = {.id = node->id,
                          .focused = memory && memory->focus == node->id,
                          .typing = ui->typing == node->id};
    if (seen) state.area = weftp_ui_area(seen);
    if (seen && ui->hovers)
        state.hovered = weftp_rect_holds(weftp_rect_overlap(state.area, seen->clip), ui->pointer);
    WEFTP_EACH_SIGNAL (signal, ui, node->id) {
        state.pressed |= signal->kind == WEFTP_SIGNAL_PRESS;
        state.submitted |= signal->kind == WEFTP_SIGNAL_SUBMIT;
        state.cancelled |= signal->kind == WEFTP_SIGNAL_CANCEL;
        state.dragged |= signal->kind == WEFTP_SIGNAL_DRAG;
        if (signal->kind == WEFTP_SIGNAL_DRAG) state.drag = signal->value;
    }
    return state;
}

void weft_ui_focus(weft_Ui *ui) {
    const weftp_UiNode *node = last_node(ui);
    if (!node || ui->inert) return;
    ui->revealed = node->id;
    if (node->kind == WEFTP_UI_FIELD && ui->typing != node->id)
        weftp_ui_start_typing(ui, node->id, node->style.select_all);
}

bool weft_ui_back(weft_Ui *ui) {
    if (!ui || !ui->canvas || ui->building.menu == WEFTP_NO_NODE) return false;
    weftp_UiNode *menu = &ui->building.nodes.items[ui->building.menu];
    menu->takes_back = true;
    return weftp_ui_take(ui, menu->id, WEFTP_SIGNAL_BACK);
}

bool weft_ui_had_input(const weft_Ui *ui) { return ui && !ui->inert && ui->had_input; }
