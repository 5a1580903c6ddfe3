/* Which widget of a menu has the focus, and where keys move it. */
#include "tree.h"

const weftp_UiNode *weftp_ui_root_of(const weftp_UiTree *tree, const weftp_UiNode *node) {
    while (node->parent != WEFTP_NO_NODE) node = &tree->nodes.items[node->parent];
    return node;
}

weftp_MenuMemory *weftp_ui_memory_of(weft_Ui *ui, uint64_t menu) {
    for (size_t i = 0; i < ui->menu_count; i++)
        if (ui->menus[i].id == menu) return &ui->menus[i];
    return NULL;
}

static weftp_MenuMemory *remember_menu(weft_Ui *ui, uint64_t menu) {
    if (ui->menu_count == WEFTP_MOST_MENUS)
        memmove(ui->menus, ui->menus + 1, --ui->menu_count * sizeof *ui->menus);
    ui->menus[ui->menu_count] = (weftp_MenuMemory){.id = menu, .ordinal = WEFTP_NO_NODE};
    return &ui->menus[ui->menu_count++];
}

/* Going back to a menu finds its focus as it was, and going on to one finds it new. */
void weftp_ui_forget_closed_menus(weft_Ui *ui) {
    const weftp_UiTree *tree = &ui->shown;
    const weftp_MenuMemory *active = tree->menu == WEFTP_NO_NODE
                                         ? NULL
                                         : weftp_ui_memory_of(ui, tree->nodes.items[tree->menu].id);
    ui->menu_count = active ? (size_t)(active - ui->menus) + 1 : 0;
}

/* A list of nothing but text takes the focus itself, so that keys can scroll it. */
static void mark_focusable(weftp_UiTree *tree, uint32_t root) {
    uint32_t next = WEFTP_NO_NODE; /* the first after this node that can have it */
    for (uint32_t i = tree->nodes.items[root].end; i-- > root;) {
        weftp_UiNode *node = &tree->nodes.items[i];
        node->focusable = weftp_ui_takes_input(node) ||
                          (node->overflow > 0 && next >= node->end && !node->style.disabled);
        if (node->focusable) next = i;
    }
}

/* By preference: what was asked for, what had it, what stands in that one's place, what wants it
 * first, and the first. */
static uint32_t choose_focus(const weft_Ui *ui, uint32_t root, weftp_MenuMemory *memory) {
    const weftp_UiNode *nodes = ui->building.nodes.items;
    uint32_t best = WEFTP_NO_NODE, best_ordinal = WEFTP_NO_NODE, ordinal = 0;
    int best_rank = -1;
    for (uint32_t i = root; i < nodes[root].end; i++) {
        if (!nodes[i].focusable) continue;
        bool stands_in = memory->ordinal != WEFTP_NO_NODE && ordinal <= memory->ordinal;
        int rank = nodes[i].id == ui->revealed    ? 4
                   : nodes[i].id == memory->focus ? 3
                   : stands_in                    ? 2
                                                  : nodes[i].style.first;
        if (rank > best_rank || (rank == 2 && best_rank == 2))
            best = i, best_rank = rank, best_ordinal = ordinal;
        ordinal++;
    }
    memory->ordinal = best_ordinal;
    return best;
}

/* In a long list the focus may merely have scrolled away, and must not pull it back. */
static void settle_menu(weft_Ui *ui, uint32_t root) {
    const weftp_UiNode *nodes = ui->building.nodes.items;
    weftp_MenuMemory *memory = weftp_ui_memory_of(ui, nodes[root].id);
    if (!memory) memory = remember_menu(ui, nodes[root].id);
    bool opens = !memory->focus;
    uint32_t focus = choose_focus(ui, root, memory);
    memory->focus = focus == WEFTP_NO_NODE ? 0 : nodes[focus].id;
    if (!opens || !memory->focus) return;
    weftp_ui_reveal(ui, root, focus);
    if (nodes[focus].kind == WEFTP_UI_FIELD && !ui->by_pad && !ui->typing && !ui->inert)
        weftp_ui_start_typing(ui, memory->focus, nodes[focus].style.select_all);
}

void weftp_ui_settle_focus(weft_Ui *ui, uint32_t root) {
    weftp_UiTree *tree = &ui->building;
    mark_focusable(tree, root);
    if (tree->nodes.items[root].kind == WEFTP_UI_MENU) settle_menu(ui, root);
    for (uint32_t i = root; ui->revealed && i < tree->nodes.items[root].end; i++) {
        if (tree->nodes.items[i].id != ui->revealed) continue;
        weftp_ui_reveal(ui, root, i);
        ui->revealed = 0;
    }
}

static weftp_MenuMemory *active_memory(weft_Ui *ui) {
    const weftp_UiTree *tree = &ui->shown;
    return tree->menu == WEFTP_NO_NODE ? NULL
                                       : weftp_ui_memory_of(ui, tree->nodes.items[tree->menu].id);
}

const weftp_UiNode *weftp_ui_focused(weft_Ui *ui) {
    const weftp_MenuMemory *memory = active_memory(ui);
    return memory ? weftp_ui_find(&ui->shown, memory->focus) : NULL;
}

void weftp_ui_set_focus(weft_Ui *ui, const weftp_UiNode *node) {
    weftp_MenuMemory *memory = active_memory(ui);
    if (!memory || memory->id != weftp_ui_root_of(&ui->shown, node)->id) return;
    if (memory->focus != node->id) ui->sound = node->move_sound;
    memory->focus = node->id;
}

static weftp_Axis axis_of(const weftp_UiNode *node) {
    return node->kind == WEFTP_UI_ROW ? WEFTP_ACROSS : WEFTP_DOWN;
}

static float distance(const weftp_UiNode *a, const weftp_UiNode *b, weftp_Axis axis) {
    return fabsf(a->at[axis] + a->size[axis] / 2 - b->at[axis] - b->size[axis] / 2);
}

/* The widget that the focus meets on coming into a node: the nearest along its way, and of those
 * side by side, the one most in line with where it was. */
static const weftp_UiNode *enter(const weftp_UiTree *tree, uint32_t index, const weftp_UiNode *from,
                                 weftp_Axis axis, int direction) {
    const weftp_UiNode *node = &tree->nodes.items[index], *best = NULL;
    if (node->focusable) return node;
    weftp_Axis own = axis_of(node);
    WEFTP_EACH_CHILD (child, tree, index) {
        const weftp_UiNode *found = enter(tree, child, from, axis, direction);
        if (!found) continue;
        /* Rounding must not decide between two that are equally in line. */
        if (!best || (own == axis ? direction < 0
                                  : distance(found, from, own) < distance(best, from, own) - 1))
            best = found;
    }
    return best;
}

const weftp_UiNode *weftp_ui_neighbour(const weftp_UiTree *tree, const weftp_UiNode *from,
                                       weftp_Axis axis, int direction) {
    const weftp_UiNode *nodes = tree->nodes.items;
    uint32_t index = (uint32_t)(from - nodes);
    for (; nodes[index].parent != WEFTP_NO_NODE; index = nodes[index].parent) {
        uint32_t parent = nodes[index].parent;
        const weftp_UiNode *best = NULL;
        if (axis_of(&nodes[parent]) != axis) continue;
        WEFTP_EACH_CHILD (sibling, tree, parent) {
            if (direction > 0 ? sibling <= index || best : sibling >= index) continue;
            const weftp_UiNode *found = enter(tree, sibling, from, axis, direction);
            if (found) best = found;
        }
        if (best) return best;
    }
    return axis == WEFTP_DOWN ? enter(tree, index, from, axis, direction) : NULL;
}

/* A panel has no focus but the keyboard's, so there it goes from field to field. */
const weftp_UiNode *weftp_ui_successor(const weftp_UiTree *tree, const weftp_UiNode *from,
                                       int direction) {
    const weftp_UiNode *root = weftp_ui_root_of(tree, from);
    size_t count = root->end - (size_t)(root - tree->nodes.items), at = (size_t)(from - root);
    for (size_t i = 0; i < count; i++) {
        at = (at + (direction > 0 ? 1 : count - 1)) % count;
        if (root[at].focusable && (root->kind == WEFTP_UI_MENU || root[at].kind == WEFTP_UI_FIELD))
            return &root[at];
    }
    return NULL;
}
