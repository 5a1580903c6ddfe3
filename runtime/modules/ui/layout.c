/* Sizes and places. Each axis takes two passes: what every node wants, from the leaves up, and then
 * what it gets, from the root down. Widths go first, since they decide where a label wraps. */
#include "tree.h"

/* In ems. */
static const float WIDEST_LABEL = 32, SHORTEST_LIST = 4, SCROLL_BAR_ROOM = 0.7f;

static float pixel_of(const weft_Ui *ui) {
    return 1 / ui->canvas->mappings[WEFT_SPACE_SCREEN].scale;
}

/* Whole pixels keep equal gaps equal. */
static float ems(const weft_Ui *ui, const weftp_UiNode *node, float count) {
    return weftp_snap(count * node->em / pixel_of(ui)) * pixel_of(ui);
}

weft_Style weftp_ui_text_style(const weftp_UiNode *node) {
    return (weft_Style){.layer = node->theme->layer,
                        .space = WEFT_SPACE_SCREEN,
                        .font = node->theme->font,
                        .size = node->em * (node->style.size > 0 ? node->style.size : 1)};
}

static weft_Vec2 measure(const weft_Ui *ui, const weftp_UiNode *node, const char *text,
                         float wrap) {
    weft_Style style = weftp_ui_text_style(node);
    style.wrap = wrap;
    return weft_measure_text(ui->canvas, &style, text);
}

float weftp_ui_text_width(const weft_Ui *ui, const weftp_UiNode *node, const char *text) {
    return *text ? measure(ui, node, text, 0).x : 0;
}

static float widget_height(const weft_Ui *ui, const weftp_UiNode *node) {
    return measure(ui, node, "", 0).y + 2 * ems(ui, node, node->theme->padding / 2);
}

static float gap_of(const weft_Ui *ui, const weftp_UiNode *node) {
    return ems(ui, node, node->theme->spacing);
}

float weftp_ui_row_pitch(const weft_Ui *ui, const weftp_UiNode *list) {
    return fmaxf(widget_height(ui, list) + gap_of(ui, list), pixel_of(ui));
}

static bool holds_nodes(const weftp_UiNode *node) {
    return node->kind <= WEFTP_UI_COLUMN || node->kind == WEFTP_UI_CARD;
}

static weftp_Axis axis_of(const weftp_UiNode *node) {
    return node->kind == WEFTP_UI_ROW ? WEFTP_ACROSS : WEFTP_DOWN;
}

/* Between a container's edge and its content, on each side. */
static float inset_of(const weft_Ui *ui, const weftp_UiNode *node, weftp_Axis axis) {
    const weft_ThemeAsset *theme = node->theme;
    if (node->kind <= WEFTP_UI_PANEL) return node->style.bare ? 0 : ems(ui, node, theme->inset);
    if (node->kind != WEFTP_UI_CARD) return 0;
    return ems(ui, node, axis == WEFTP_ACROSS ? theme->padding : theme->padding / 2);
}

/* A root's scroll bar lies in its inset. */
static float trim_of(const weft_Ui *ui, const weftp_UiNode *node, weftp_Axis axis) {
    bool has_bar = axis == WEFTP_ACROSS && weftp_ui_scrolls(node) && node->kind > WEFTP_UI_PANEL;
    return 2 * inset_of(ui, node, axis) + (has_bar ? ems(ui, node, SCROLL_BAR_ROOM) : 0);
}

static float stated_size(const weftp_UiNode *node, weftp_Axis axis) {
    return axis == WEFTP_ACROSS ? node->style.width : node->style.height;
}

/* Where nothing in a row asks to grow, all that has no stated width does. */
static bool any_grows(const weftp_UiTree *tree, uint32_t index) {
    WEFTP_EACH_CHILD (child, tree, index)
        if (tree->nodes.items[child].style.grow > 0) return true;
    return false;
}

static float growth_of(const weftp_UiNode *parent, const weftp_UiNode *child, bool any_grow) {
    if (any_grow || parent->kind != WEFTP_UI_ROW) return child->style.grow;
    return child->style.width == 0 && child->kind != WEFTP_UI_PICTURE ? 1 : 0;
}

static float leaf_width(const weft_Ui *ui, const weftp_UiNode *node) {
    if (node->kind == WEFTP_UI_PICTURE) return node->natural.x;
    float label = weftp_ui_text_width(ui, node, weftp_ui_text(&ui->building, node->label));
    if (node->kind == WEFTP_UI_LABEL) return fminf(label, WIDEST_LABEL * node->em);
    float padding = ems(ui, node, node->theme->padding);
    return label + node->natural.x + (label > 0 && node->natural.x > 0 ? 3 : 2) * padding;
}

static float leaf_height(const weft_Ui *ui, const weftp_UiNode *node) {
    if (node->kind == WEFTP_UI_PICTURE) return node->natural.y;
    const char *label = weftp_ui_text(&ui->building, node->label);
    float wrap = node->one_line ? 0 : node->size[WEFTP_ACROSS] + pixel_of(ui);
    if (node->kind == WEFTP_UI_LABEL) return measure(ui, node, label, wrap).y;
    return measure(ui, node, label, 0).y + 2 * ems(ui, node, node->theme->padding / 2);
}

typedef struct Content {
    float wanted, least;
} Content;

static Content measure_content(const weft_Ui *ui, uint32_t index, weftp_Axis axis) {
    const weftp_UiTree *tree = &ui->building;
    const weftp_UiNode *node = &tree->nodes.items[index];
    Content content = {0, 0};
    float shares = 0, widest_share = 0, gap = gap_of(ui, node);
    bool any_grow = any_grows(tree, index);
    WEFTP_EACH_CHILD (i, tree, index) {
        const weftp_UiNode *child = &tree->nodes.items[i];
        float wanted = child->wanted[axis], least = axis == WEFTP_DOWN ? child->least_height : 0;
        if (axis != axis_of(node)) {
            content = (Content){fmaxf(content.wanted, wanted), fmaxf(content.least, least)};
            continue;
        }
        float growth = axis == WEFTP_ACROSS ? growth_of(node, child, any_grow) : 0;
        float before = i > index + 1 ? gap : 0;
        shares += growth;
        if (growth > 0) widest_share = fmaxf(widest_share, wanted / growth);
        content.wanted += before + (growth > 0 ? 0 : wanted);
        content.least += before + least;
    }
    content.wanted += shares * widest_share;
    return content;
}

static double long_list_height(const weft_Ui *ui, const weftp_UiNode *list) {
    return fmax(0, (double)list->row_count * weftp_ui_row_pitch(ui, list) - gap_of(ui, list));
}

static void measure_node(weft_Ui *ui, uint32_t index, weftp_Axis axis) {
    weftp_UiNode *node = &ui->building.nodes.items[index];
    Content content;
    if (holds_nodes(node))
        content = measure_content(ui, index, axis);
    else
        content.wanted = content.least =
            axis == WEFTP_ACROSS ? leaf_width(ui, node) : leaf_height(ui, node);
    if (axis == WEFTP_ACROSS && node->kind == WEFTP_UI_MENU)
        content.wanted = fmaxf(content.wanted, node->theme->menu_width * node->em);
    if (axis == WEFTP_DOWN && node->kind == WEFTP_UI_LONG_LIST)
        content.wanted = (float)fmin(long_list_height(ui, node), ui->canvas->view.screen.y);
    if (weftp_ui_scrolls(node)) content.least = fminf(content.wanted, SHORTEST_LIST * node->em);

    float trim = holds_nodes(node) ? trim_of(ui, node, axis) : 0, pixel = pixel_of(ui);
    float wanted = ceilf((content.wanted + trim) / pixel - 0.01f) * pixel;
    float least = fminf(content.least + trim, wanted);
    if (stated_size(node, axis) > 0) {
        wanted = ems(ui, node, stated_size(node, axis));
        least = weftp_ui_scrolls(node) ? fminf(wanted, SHORTEST_LIST * node->em) : wanted;
    }
    node->wanted[axis] = wanted;
    if (axis == WEFTP_DOWN) node->least_height = least;
}

static void place(const weft_Ui *ui, weftp_UiNode *node, weftp_Axis axis, float at, float size) {
    float pixel = pixel_of(ui);
    node->at[axis] = weftp_snap(at / pixel) * pixel;
    node->size[axis] = weftp_snap((at + size) / pixel) * pixel - node->at[axis];
}

/* Across a column, or down a row, a child fills the room unless it states its size. */
static void stretch_children(weft_Ui *ui, uint32_t index, weftp_Axis axis, float at, float room) {
    weftp_UiTree *tree = &ui->building;
    WEFTP_EACH_CHILD (i, tree, index) {
        weftp_UiNode *child = &tree->nodes.items[i];
        bool keeps_size = stated_size(child, axis) > 0 || child->kind == WEFTP_UI_PICTURE;
        if (child->kind == WEFTP_UI_PICTURE && child->style.grow > 0) keeps_size = false;
        float size = keeps_size ? fminf(child->wanted[axis], room) : room;
        int align = axis == WEFTP_ACROSS && child->style.align ? child->style.align % 3 : 1;
        place(ui, child, axis, at + (room - size) * (float)align / 2, size);
    }
}

/* What a child has before the spare room is shared out, and the least that it can shrink to. */
static Content claim_of(const weftp_UiNode *child, weftp_Axis axis, float growth) {
    if (axis == WEFTP_ACROSS) return (Content){growth > 0 ? 0 : child->wanted[axis], 0};
    return (Content){growth > 0 ? child->least_height : child->wanted[axis], child->least_height};
}

/* Gives the length that they take, which passes the room when they cannot shrink enough. */
static float line_up_children(weft_Ui *ui, uint32_t index, weftp_Axis axis, float at, float room) {
    weftp_UiTree *tree = &ui->building;
    const weftp_UiNode *node = &tree->nodes.items[index];
    float gap = gap_of(ui, node), spare = room + gap, slack = 0, shares = 0;
    bool any_grow = any_grows(tree, index);
    WEFTP_EACH_CHILD (i, tree, index) {
        float growth = growth_of(node, &tree->nodes.items[i], any_grow);
        Content claim = claim_of(&tree->nodes.items[i], axis, growth);
        spare -= claim.wanted + gap;
        slack += claim.wanted - claim.least;
        shares += growth;
    }
    float squeeze = spare < 0 && slack > 0 ? fminf(-spare / slack, 1) : 0, length = 0;
    WEFTP_EACH_CHILD (i, tree, index) {
        weftp_UiNode *child = &tree->nodes.items[i];
        float growth = growth_of(node, child, any_grow);
        Content claim = claim_of(child, axis, growth);
        float size = claim.wanted - squeeze * (claim.wanted - claim.least);
        if (spare > 0 && growth > 0) size += spare * growth / shares;
        place(ui, child, axis, at + length, size);
        length += size + gap;
    }
    return fmaxf(length - gap, 0);
}

static void set_overflow(weft_Ui *ui, weftp_UiNode *node, double length, float room) {
    node->overflow = length - room > pixel_of(ui) / 2 ? length - room : 0;
    double *offset = weftp_ui_scroll_of(ui, node->id);
    *offset = fmin(*offset, node->overflow);
}

static void scroll_children(weft_Ui *ui, uint32_t index, float at, float room) {
    weftp_UiTree *tree = &ui->building;
    weftp_UiNode *node = &tree->nodes.items[index];
    if (node->kind != WEFTP_UI_LONG_LIST) {
        set_overflow(ui, node, line_up_children(ui, index, WEFTP_DOWN, at, room), room);
        float offset = (float)*weftp_ui_scroll_of(ui, node->id);
        if (offset > 0) line_up_children(ui, index, WEFTP_DOWN, at - offset, room);
        return;
    }
    set_overflow(ui, node, long_list_height(ui, node), room);
    float pitch = weftp_ui_row_pitch(ui, node);
    at += (float)((double)node->first_row * pitch - *weftp_ui_scroll_of(ui, node->id));
    WEFTP_EACH_CHILD (i, tree, index) {
        place(ui, &tree->nodes.items[i], WEFTP_DOWN, at, pitch - gap_of(ui, node));
        at += pitch;
    }
}

/* The value lies at the right. Beside a label, it gives way down to half of the widget. */
static void place_control(const weft_Ui *ui, weftp_UiNode *node) {
    float padding = ems(ui, node, node->theme->padding), width = node->size[WEFTP_ACROSS];
    weft_Rect area = weftp_ui_area(node);
    node->control = area;
    if (!node->label && node->kind != WEFTP_UI_TOGGLE) return;
    float label = node->wanted[WEFTP_ACROSS] - node->natural.x;
    float size = fminf(node->natural.x, fmaxf(width - label, width / 2 - padding));
    float rim = ems(ui, node, node->theme->padding / 4);
    node->control = (weft_Rect){area.x + width - padding - size, area.y + rim, fmaxf(size, 0),
                                area.height - 2 * rim};
}

static void arrange_node(weft_Ui *ui, uint32_t index, weftp_Axis axis) {
    weftp_UiTree *tree = &ui->building;
    weftp_UiNode *node = &tree->nodes.items[index];
    if (!holds_nodes(node)) {
        if (axis == WEFTP_DOWN) place_control(ui, node);
        return;
    }
    float at = node->at[axis] + inset_of(ui, node, axis);
    float room = fmaxf(node->size[axis] - trim_of(ui, node, axis), 0);
    if (axis != axis_of(node))
        stretch_children(ui, index, axis, at, room);
    else if (weftp_ui_scrolls(node))
        scroll_children(ui, index, at, room);
    else
        line_up_children(ui, index, axis, at, room);
    if (axis == WEFTP_ACROSS) return;
    node->control = (weft_Rect){node->at[WEFTP_ACROSS], at, node->size[WEFTP_ACROSS], room};
    weft_Rect clip =
        node->overflow > 0 ? weftp_rect_overlap(node->clip, node->control) : node->clip;
    WEFTP_EACH_CHILD (child, tree, index) tree->nodes.items[child].clip = clip;
}

static void arrange(weft_Ui *ui, uint32_t root, weftp_Axis axis) {
    weftp_UiNode *node = &ui->building.nodes.items[root];
    weft_Vec2 screen = ui->canvas->view.screen;
    float margin = ems(ui, node, node->theme->margin);
    float room = fmaxf((axis == WEFTP_ACROSS ? screen.x : screen.y) - 2 * margin, 0);
    float size = fminf(node->wanted[axis], room);
    int third = axis == WEFTP_ACROSS ? node->anchor % 3 : node->anchor / 3;
    float offset = (axis == WEFTP_ACROSS ? node->style.offset.x : node->style.offset.y) * node->em;
    float at = fmaxf(fminf((room - size) * (float)third / 2 + offset, room - size), 0);
    place(ui, node, axis, margin + at, size);
    node->clip = (weft_Rect){0, 0, screen.x, screen.y};
    for (uint32_t i = root; i < node->end; i++) arrange_node(ui, i, axis);
}

void weftp_ui_arrange_down(weft_Ui *ui, uint32_t root) { arrange(ui, root, WEFTP_DOWN); }

void weftp_ui_lay_out(weft_Ui *ui, uint32_t root) {
    for (weftp_Axis axis = WEFTP_ACROSS; axis <= WEFTP_DOWN; axis++) {
        for (uint32_t i = ui->building.nodes.items[root].end; i-- > root;)
            measure_node(ui, i, axis);
        arrange(ui, root, axis);
    }
}
