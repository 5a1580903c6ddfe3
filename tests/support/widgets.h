/* Finds the widgets of a weft_Ui's last frame, as a player does: by what they say. */
#ifndef WIDGETS_H
#define WIDGETS_H

#include "testing.h"
#include "ui/tree.h"

static inline const char *label_of(const weft_Ui *ui, const weftp_UiNode *node) {
    return weftp_ui_text(&ui->shown, node->label);
}

/* After a node, or from the first if that is NULL. NULL when there is none. */
static inline const weftp_UiNode *seek_label(const weft_Ui *ui, const weftp_UiNode *after,
                                             const char *label) {
    const weftp_UiNode *nodes = ui->shown.nodes.items;
    for (size_t i = after ? (size_t)(after - nodes) + 1 : 0; i < ui->shown.nodes.count; i++)
        if (strcmp(label_of(ui, &nodes[i]), label) == 0) return &nodes[i];
    return NULL;
}

static inline const weftp_UiNode *find_after(const weft_Ui *ui, const weftp_UiNode *after,
                                             const char *label) {
    const weftp_UiNode *node = seek_label(ui, after, label);
    if (!node) fail_msg("no widget says '%s'", label);
    assert(node);
    return node;
}

static inline weft_Rect seen_part(const weftp_UiNode *node) {
    return weftp_rect_overlap(weftp_ui_area(node), node->clip);
}

static inline weft_Vec2 middle_of(weft_Rect area) {
    return (weft_Vec2){area.x + area.width / 2, area.y + area.height / 2};
}

#endif
