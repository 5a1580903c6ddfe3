/* How a menu or a panel looks, once it has been laid out. */
#include "tree.h"

static const float DISABLED_OPACITY = 0.4f, HINT_OPACITY = 0.5f;
/* In ems. */
static const float TRACK = 0.4f, KNOB = 0.45f, ARROW = 0.28f, SHADOW = 0.06f, CARET = 0.07f;

typedef struct Painter {
    weft_Ui *ui;
    const weftp_UiNode *node;
    uint64_t lit; /* the widget that has the focus, or in a panel the pointer */
    weft_Style style;
    weft_Color ink;
    float opacity;
} Painter;

static weft_Color faded(weft_Color color, float opacity) {
    color.a = (uint8_t)((float)color.a * opacity);
    return color;
}

/* Never thinner than a pixel. */
static float hairline(const Painter *painter, float ems) {
    float pixel = 1 / painter->ui->canvas->mappings[WEFT_SPACE_SCREEN].scale;
    return fmaxf(weftp_snap(ems * painter->node->em / pixel), 1) * pixel;
}

static void fill(const Painter *painter, weft_Rect area, weft_Color color) {
    weft_draw_rect(painter->ui->canvas, area, faded(color, painter->opacity), &painter->style);
}

static void paint_skin(const Painter *painter, const weft_Skin *skin, weft_Rect area) {
    const weft_Ui *ui = painter->ui;
    const weft_ThemeAsset *theme = painter->node->theme;
    if ((skin->texture || skin->sheet) && ui->paint_skin) {
        ui->paint_skin(ui->canvas, skin, theme->slice_scale, area, &painter->style,
                       painter->opacity);
        return;
    }
    fill(painter, area, skin->color);
    weft_Style line = painter->style;
    line.outline = hairline(painter, theme->border);
    if (theme->border > 0)
        weft_draw_rect(ui->canvas, area, faded(skin->border, painter->opacity), &line);
}

static void paint_text_at(const Painter *painter, weft_Style style, weft_Vec2 at,
                          const char *text) {
    weft_Canvas *canvas = painter->ui->canvas;
    if (!*text || !(style.clip.width > 0)) return;
    float drop = hairline(painter, SHADOW * style.size / painter->node->em);
    weft_draw_text(canvas, (weft_Vec2){at.x + drop, at.y + drop},
                   faded(painter->node->theme->shadow, painter->opacity), &style, text);
    weft_draw_text(canvas, at, faded(painter->ink, painter->opacity), &style, text);
}

/* What is too wide for its room shows its start. */
static void paint_text(const Painter *painter, weft_Rect room, int align, const char *text) {
    const weftp_UiNode *node = painter->node;
    weft_Style style = painter->style;
    float pixel = hairline(painter, 0);
    int column = (node->style.align ? node->style.align : align) % 3;
    if (node->kind == WEFTP_UI_LABEL && !node->one_line) {
        style.wrap = room.width + pixel;
    } else if (weftp_ui_text_width(painter->ui, node, text) > room.width + pixel) {
        style.clip = weftp_rect_overlap(style.clip, room);
        column = 0;
    }
    style.align = WEFT_ALIGN_LEFT + column;
    weft_Vec2 at = {room.x + room.width * (float)column / 2, room.y + room.height / 2};
    paint_text_at(painter, style, at, text);
}

static weft_Rect narrowed(weft_Rect area, float by) {
    return (weft_Rect){area.x + by, area.y, fmaxf(area.width - 2 * by, 0), area.height};
}

static weft_Rect middle_strip(weft_Rect area, float height) {
    height = fminf(height, area.height);
    return (weft_Rect){area.x, area.y + (area.height - height) / 2, area.width, height};
}

static void paint_bar(const Painter *painter, weft_Rect area) {
    const weftp_UiNode *node = painter->node;
    paint_skin(painter, &node->theme->well, area);
    area.width *= node->share;
    if (node->style.background.a)
        fill(painter, area, node->style.background);
    else if (area.width > 0)
        paint_skin(painter, &node->theme->fill, area);
}

static void paint_toggle(const Painter *painter) {
    const weftp_UiNode *node = painter->node;
    weft_Rect box = middle_strip(node->control, node->control.width);
    paint_skin(painter, node->share > 0 ? &node->theme->fill : &node->theme->well, box);
    if (!(node->share > 0)) return;
    const weft_Vec2 tick[] = {{box.x + 0.22f * box.width, box.y + 0.52f * box.height},
                              {box.x + 0.42f * box.width, box.y + 0.72f * box.height},
                              {box.x + 0.78f * box.width, box.y + 0.28f * box.height}};
    for (int i = 0; i < 2; i++)
        weft_draw_line(painter->ui->canvas, tick[i], tick[i + 1], hairline(painter, 0.12f),
                       faded(node->theme->fill.ink, painter->opacity), &painter->style);
}

static void paint_slider(const Painter *painter) {
    const weftp_UiNode *node = painter->node;
    paint_bar(painter, middle_strip(node->control, TRACK * node->em));
    weft_Rect knob = middle_strip(node->control, node->em);
    knob.width = fminf(KNOB * node->em, knob.width);
    knob.x += (node->control.width - knob.width) * node->share;
    fill(painter, knob, painter->ink);
}

static void paint_choice(const Painter *painter) {
    const weftp_UiNode *node = painter->node;
    weft_Rect box = node->control;
    float size = ARROW * node->em, y = box.y + box.height / 2;
    for (int side = -1; side <= 1; side += 2) {
        float tip = box.x + box.width / 2 + (float)side * (box.width / 2 - size);
        float base = tip - (float)side * size * 1.5f;
        const weft_Vec2 arrow[] = {{tip, y}, {base, y - size}, {base, y + size}};
        weft_draw_polygon(painter->ui->canvas, arrow, 3, faded(painter->ink, painter->opacity),
                          &painter->style);
    }
    paint_text(painter, narrowed(box, 3 * size), WEFT_ALIGN_CENTER,
               weftp_ui_text(&painter->ui->building, node->detail));
}

/* Scrolls the text to keep the caret in the room, and gives how far. */
static float paint_marks(const Painter *painter, weft_Rect room, const char *text) {
    weft_Ui *ui = painter->ui;
    const weftp_UiNode *node = painter->node;
    weftp_Editor *editor = weftp_ui_editor_of(ui, node->id);
    assert(editor);
    float thin = hairline(painter, CARET), width = room.width - thin;
    float caret = weftp_ui_prefix_width(ui, node, text, node->mark.caret);
    float spare = fmaxf(weftp_ui_text_width(ui, node, text) - width, 0);
    editor->scroll = fminf(fmaxf(fminf(editor->scroll, spare), caret - width), caret);

    weft_Rect line = middle_strip(room, painter->style.size * 1.15f), mark = line;
    float from = weftp_ui_prefix_width(ui, node, text, node->mark.from);
    mark.x += from - editor->scroll;
    mark.width = weftp_ui_prefix_width(ui, node, text, node->mark.to) - from;
    if (node->mark.composing)
        fill(painter, (weft_Rect){mark.x, mark.y + mark.height - thin, mark.width, thin},
             painter->ink);
    else if (mark.width > 0)
        paint_skin(painter, &node->theme->fill, mark);
    ui->caret = (weft_Rect){line.x + caret - editor->scroll, line.y, thin, line.height};
    fill(painter, ui->caret, painter->ink);
    return editor->scroll;
}

static void paint_field(Painter painter) {
    const weftp_UiNode *node = painter.node;
    const char *text = weftp_ui_text(&painter.ui->building, node->detail);
    bool typing = painter.ui->typing == node->id;
    /* Without a label, the widget's own skin is the box until it is typed in. */
    if (node->label || typing) {
        paint_skin(&painter, &node->theme->well, node->control);
        if (!node->style.color.a) painter.ink = node->theme->well.ink;
    }
    weft_Rect room = narrowed(node->control, weftp_ui_field_padding(node));
    painter.style.clip = weftp_rect_overlap(painter.style.clip, room);
    painter.style.align = WEFT_ALIGN_LEFT;
    if (!(painter.style.clip.width > 0)) return;
    if (node->mark.hinting) painter.opacity *= HINT_OPACITY;
    float scroll = typing ? paint_marks(&painter, room, text) : 0;
    paint_text_at(&painter, painter.style, (weft_Vec2){room.x - scroll, room.y + room.height / 2},
                  text);
}

/* NULL for a node that has none. */
static const weft_Skin *skin_of(const Painter *painter, const weftp_UiNode *node) {
    const weft_ThemeAsset *theme = node->theme;
    const weft_Ui *ui = painter->ui;
    assert(theme);
    if (node->kind <= WEFTP_UI_PANEL) return node->style.bare ? NULL : &theme->panel;
    if (node->kind < WEFTP_UI_CARD) return node->style.selected ? &theme->fill : NULL;
    bool lit = painter->lit == node->id && !node->style.disabled;
    bool clicks = node->kind != WEFTP_UI_SLIDER && node->kind != WEFTP_UI_FIELD;
    if (ui->capture.id == node->id || (lit && clicks && ui->held == node->id))
        return &theme->pressed;
    if (lit && !node->style.selected) return &theme->focused;
    return node->style.selected ? &theme->fill : node->style.bare ? NULL : &theme->widget;
}

/* That of the nearest skin around it. */
static weft_Color ink_of(const Painter *painter) {
    const weftp_UiNode *node = painter->node;
    if (node->style.color.a) return node->style.color;
    for (;; node = &painter->ui->building.nodes.items[node->parent]) {
        const weft_Skin *skin = skin_of(painter, node);
        if (skin) return skin->ink;
        if (node->parent == WEFTP_NO_NODE) return painter->node->theme->panel.ink;
    }
}

static void paint_ground(const Painter *painter) {
    const weftp_UiNode *node = painter->node;
    const weft_Skin *skin = skin_of(painter, node);
    weft_Rect area = weftp_ui_area(node);
    bool is_bar = node->kind == WEFTP_UI_PROGRESS || node->kind == WEFTP_UI_SLIDER;
    if (node->style.background.a && !is_bar && painter->lit != node->id)
        fill(painter, area, node->style.background);
    else if (skin)
        paint_skin(painter, skin, area);
    /* What is selected keeps its skin under the focus, which shows as a rim. */
    if (painter->lit == node->id && (node->style.selected || weftp_ui_scrolls(node))) {
        const weft_Skin *focused = &node->theme->focused;
        paint_skin(painter,
                   &(weft_Skin){.border = focused->border.a ? focused->border : focused->ink},
                   area);
    }
}

static void paint_label(const Painter *painter) {
    const weftp_UiNode *node = painter->node;
    const weftp_UiTree *tree = &painter->ui->building;
    weft_Rect room = weftp_ui_area(node);
    int align = WEFT_ALIGN_CENTER;
    if (node->kind == WEFTP_UI_LABEL) {
        weftp_UiKind parent = tree->nodes.items[node->parent].kind;
        if (parent >= WEFTP_UI_LIST && parent <= WEFTP_UI_ROW) align = WEFT_ALIGN_LEFT;
    } else {
        room = narrowed(room, node->theme->padding * node->em);
    }
    if (node->kind >= WEFTP_UI_TOGGLE) {
        room.width = fmaxf(node->control.x - room.x, 0);
        align = WEFT_ALIGN_LEFT;
    }
    paint_text(painter, room, align, weftp_ui_text(tree, node->label));
}

static void paint_scroll_thumb(const Painter *painter) {
    weft_Rect thumb = weftp_ui_scroll_thumb(painter->ui, painter->node);
    fill(painter, narrowed(thumb, thumb.width * 0.3f), faded(painter->ink, HINT_OPACITY));
}

static void paint_node(Painter painter) {
    const weftp_UiNode *node = painter.node;
    weft_Rect area = weftp_ui_area(node), seen = weftp_rect_overlap(area, node->clip);
    if (!(seen.width > 0 && seen.height > 0)) return;
    painter.style = weftp_ui_text_style(node);
    painter.style.clip = node->clip;
    painter.opacity = node->style.disabled && node->kind > WEFTP_UI_PANEL ? DISABLED_OPACITY : 1;
    painter.ink = ink_of(&painter);
    paint_ground(&painter);
    if (node->overflow > 0) paint_scroll_thumb(&painter);
    switch (node->kind) {
    case WEFTP_UI_PROGRESS: paint_bar(&painter, area); break;
    case WEFTP_UI_TOGGLE: paint_toggle(&painter); break;
    case WEFTP_UI_SLIDER: paint_slider(&painter); break;
    case WEFTP_UI_CHOICE: paint_choice(&painter); break;
    case WEFTP_UI_FIELD: paint_field(painter); break;
    case WEFTP_UI_PICTURE:
        if (node->paint)
            node->paint(painter.ui->canvas, area, &painter.style,
                        weftp_ui_text(&painter.ui->building, node->detail));
        break;
    default: break;
    }
    if (node->label) paint_label(&painter);
}

/* Which menu is the last is not known yet, so this goes by the frame before. */
static uint64_t lit_in(weft_Ui *ui, const weftp_UiNode *root) {
    if (root->kind == WEFTP_UI_PANEL)
        return ui->gesture == WEFTP_GESTURE_NONE ? weftp_ui_hovered(ui) : ui->held;
    const weftp_UiNode *seen = weftp_ui_find(&ui->shown, root->id);
    if (seen && seen != &ui->shown.nodes.items[ui->shown.menu]) return 0;
    return weftp_ui_memory_of(ui, root->id)->focus;
}

void weftp_ui_paint(weft_Ui *ui, uint32_t root) {
    const weftp_UiNode *nodes = ui->building.nodes.items;
    weft_Canvas *canvas = ui->canvas;
    if (nodes[root].kind == WEFTP_UI_MENU) {
        weft_Style style = weftp_ui_text_style(&nodes[root]);
        weft_draw_rect(canvas, nodes[root].clip, nodes[root].theme->backdrop, &style);
    }
    /* A picture that added a widget would move the nodes. */
    ui->refused++;
    Painter painter = {.ui = ui, .lit = lit_in(ui, &nodes[root])};
    for (painter.node = &nodes[root]; painter.node < &nodes[nodes[root].end]; painter.node++)
        paint_node(painter);
    ui->refused = 0;
}
