/* The inside of a weft_Ui.
 *
 * A frame's calls build a tree of nodes. Each menu or panel is laid out and painted when it ends,
 * so it is right in its first frame. Events are matched against the tree of the last frame, which
 * is what the player sees, so it is known at once whether one is consumed. What they do to a widget
 * waits, as a signal, for that widget's next call. */
#ifndef WEFTP_UI_TREE_H
#define WEFTP_UI_TREE_H

#include <assert.h>

#include "canvas/painter.h"
#include "frames.h"

#define WEFTP_NO_NODE UINT32_MAX

typedef enum weftp_UiKind {
    WEFTP_UI_MENU,
    WEFTP_UI_PANEL,
    WEFTP_UI_LIST,
    WEFTP_UI_LONG_LIST, /* this and those before it scroll */
    WEFTP_UI_ROW,
    WEFTP_UI_COLUMN,
    WEFTP_UI_LABEL,
    WEFTP_UI_PROGRESS,
    WEFTP_UI_PICTURE,
    WEFTP_UI_CARD, /* a button that holds other nodes. This and those after it take input */
    WEFTP_UI_BUTTON,
    WEFTP_UI_TOGGLE,
    WEFTP_UI_SLIDER,
    WEFTP_UI_CHOICE,
    WEFTP_UI_FIELD
} weftp_UiKind;

typedef enum weftp_Axis { WEFTP_ACROSS, WEFTP_DOWN } weftp_Axis;

/* Lengths are in screen units, and texts are offsets into the tree's bytes. */
typedef struct weftp_UiNode {
    uint64_t id;
    weftp_UiKind kind;
    uint32_t parent, end; /* its descendants follow it, up to `end` */
    weft_UiStyle style;
    const weft_ThemeAsset *theme; /* only while its frame is built */
    uint32_t move_sound, press_sound;
    float em;
    bool one_line;

    size_t label, detail; /* a choice's name, a field's text, or a picture's data */
    float share;          /* of a bar; a toggle's is 0 or 1 */
    weft_UiPaint *paint;
    weft_Vec2 natural; /* of a picture, or of the part of a widget that shows its value */
    struct {
        size_t from, to, caret; /* within `detail` */
        bool composing, hinting;
    } mark;
    int anchor;
    bool takes_back;
    size_t first_row, next_row, row_count; /* of a long list */

    float wanted[2], least_height;
    float at[2], size[2];
    weft_Rect clip;    /* what its ancestors let show */
    weft_Rect control; /* the part that shows the value; of a scroller, what its content shows in */
    double overflow;   /* how far it can scroll */
    bool focusable;
} weftp_UiNode;

typedef struct weftp_UiTree {
    WEFTP_ARRAY(weftp_UiNode) nodes;
    weft_Bytes bytes;
    uint32_t menu; /* the last, or WEFTP_NO_NODE */
} weftp_UiTree;

typedef enum weftp_SignalKind {
    WEFTP_SIGNAL_PRESS, /* the pointer went down */
    WEFTP_SIGNAL_DRAG,  /* by `value` from there */
    WEFTP_SIGNAL_CLICK,
    WEFTP_SIGNAL_NUDGE, /* value.x: -1 or 1 */
    WEFTP_SIGNAL_SLIDE, /* value.x: from 0 to 1 */
    WEFTP_SIGNAL_BACK,
    WEFTP_SIGNAL_BIND, /* control */
    WEFTP_SIGNAL_START_TYPING,
    WEFTP_SIGNAL_POINT, /* value.x: from the left of the field's box */
    WEFTP_SIGNAL_KEY,   /* control */
    WEFTP_SIGNAL_TEXT,
    WEFTP_SIGNAL_COMPOSE,
    WEFTP_SIGNAL_SPELL, /* by pad. value.x adds or drops the last letter, and value.y changes it */
    WEFTP_SIGNAL_SUBMIT,
    WEFTP_SIGNAL_CANCEL
} weftp_SignalKind;

typedef struct weftp_Signal {
    weftp_SignalKind kind;
    uint64_t id;
    weft_Vec2 value;
    uint32_t control;
    bool shift, ctrl;
    char *text;   /* from malloc */
    bool delayed; /* it outlasts this frame */
} weftp_Signal;

/* What a field remembers while it is typed in. Places are bytes of its text. */
typedef struct weftp_Editor {
    uint64_t id;
    size_t caret, anchor; /* the selection lies between them */
    weft_Bytes original, composition;
    float scroll;
} weftp_Editor;

/* A menu that is open, or that those that are open were reached from. */
typedef struct weftp_MenuMemory {
    uint64_t id, focus;
    uint32_t ordinal; /* of the focus among what can have it, for when its widget is gone */
} weftp_MenuMemory;

typedef struct weftp_Scroll {
    uint64_t id, last_frame;
    double offset;
} weftp_Scroll;

typedef enum weftp_Gesture {
    WEFTP_GESTURE_NONE,
    WEFTP_GESTURE_PRESS, /* it has not moved far yet */
    WEFTP_GESTURE_DRAG,
    WEFTP_GESTURE_SWIPE, /* a finger moves a list's content */
    WEFTP_GESTURE_THUMB  /* the pointer moves a list's bar */
} weftp_Gesture;

typedef enum weftp_Move {
    WEFTP_MOVE_NONE,
    WEFTP_MOVE_UP,
    WEFTP_MOVE_DOWN,
    WEFTP_MOVE_LEFT,
    WEFTP_MOVE_RIGHT,
    WEFTP_MOVE_CONFIRM,
    WEFTP_MOVE_BACK
} weftp_Move;

enum {
    WEFTP_UI_CONTROLS = weft_Control_right_stick_down + 1,
    WEFTP_MOST_MENUS = 32,
    WEFTP_MOST_SCROLLS = 128,
    WEFTP_EDITORS = 4 /* fields that one frame's events can pass through */
};

struct weft_Ui {
    const weftp_Keyboard *keyboard;
    uint8_t moves[WEFTP_UI_CONTROLS]; /* a weftp_Move by control */
    void (*paint_skin)(weft_Canvas *canvas, const weft_Skin *skin, float scale, weft_Rect area,
                       const weft_Style *style, float opacity); /* for one with a picture */

    weft_Canvas *canvas; /* NULL between frames */
    const weft_ThemeAsset *theme;
    bool inert;
    uint64_t frame;
    weftp_UiTree building, shown;
    weftp_Table siblings; /* how many of this frame's nodes have asked for each id */
    uint32_t open, last;  /* nodes of `building` */
    uint32_t refused;     /* containers that are open, but have no node */
    weft_UiStyle next;
    weft_Bytes scratch;

    WEFTP_ARRAY(weftp_Signal) signals;
    bool had_input, by_pad;
    uint32_t sound; /* that the owner has yet to play */
    weftp_MenuMemory menus[WEFTP_MOST_MENUS];
    size_t menu_count;
    weftp_Scroll scrolls[WEFTP_MOST_SCROLLS];
    uint64_t revealed; /* the next layout scrolls to it */

    weft_Vec2 pointer, press_point;
    bool hovers; /* a mouse does, and a finger does not */
    weftp_Gesture gesture;
    uint64_t held;
    double held_offset; /* of the list, when a swipe or its thumb began */

    bool pad_down[WEFT_MAX_PLAYERS][WEFTP_UI_CONTROLS];
    struct {
        int pad;
        uint32_t control;
        float seconds;
    } repeat;

    uint64_t typing;
    bool composing, skips_text;
    weftp_Editor editors[WEFTP_EDITORS];
    size_t next_editor;
    weft_Rect caret;

    /* A binding that waits for its control. */
    struct {
        uint64_t id;
        bool pad;
        float seconds;
    } capture;
};

static inline bool weftp_ui_scrolls(const weftp_UiNode *node) {
    return node->kind <= WEFTP_UI_LONG_LIST;
}

static inline bool weftp_ui_takes_input(const weftp_UiNode *node) {
    return node->kind >= WEFTP_UI_CARD && !node->style.disabled;
}

static inline weft_Rect weftp_ui_area(const weftp_UiNode *node) {
    return (weft_Rect){node->at[0], node->at[1], node->size[0], node->size[1]};
}

static inline bool weftp_rect_holds(weft_Rect area, weft_Vec2 point) {
    return point.x >= area.x && point.x < area.x + area.width && point.y >= area.y &&
           point.y < area.y + area.height;
}

static inline weft_Rect weftp_rect_overlap(weft_Rect a, weft_Rect b) {
    float left = fmaxf(a.x, b.x), top = fmaxf(a.y, b.y);
    return (weft_Rect){left, top, fmaxf(0, fminf(a.x + a.width, b.x + b.width) - left),
                       fmaxf(0, fminf(a.y + a.height, b.y + b.height) - top)};
}

static inline const char *weftp_ui_text(const weftp_UiTree *tree, size_t offset) {
    return offset ? tree->bytes.data + offset : "";
}

/* NOLINTBEGIN(bugprone-macro-parentheses): they declare a name */
#define WEFTP_EACH_CHILD(child, tree, index)                                                       \
    for (uint32_t child = (index) + 1; child < (tree)->nodes.items[index].end;                     \
         child = (tree)->nodes.items[child].end)

/* Those for one widget, oldest first. */
#define WEFTP_EACH_SIGNAL(signal, ui, widget)                                                      \
    for (weftp_Signal *signal = NULL; (signal = weftp_ui_next_signal(ui, widget, signal));)
/* NOLINTEND(bugprone-macro-parentheses) */

/* tree.c */

/* Its identity comes from `name`. NULL when it cannot be added; the pointer lasts until the next
 * node. */
weftp_UiNode *weftp_ui_add(weft_Ui *ui, weftp_UiKind kind, const char *name);
/* The same, for a container. */
weftp_UiNode *weftp_ui_open(weft_Ui *ui, weftp_UiKind kind, const char *name);
/* These give an offset. 0 is the empty text, and stands in when memory runs out. */
size_t weftp_ui_keep(weft_Ui *ui, const void *data, size_t size);
size_t weftp_ui_keep_text(weft_Ui *ui, const char *text);
/* NULL when the tree has none. */
const weftp_UiNode *weftp_ui_find(const weftp_UiTree *tree, uint64_t id);
void weftp_ui_complain(weft_Canvas *canvas, const char *fault);

/* frames.c. The text is copied. */
void weftp_ui_signal(weft_Ui *ui, weftp_Signal signal, const char *text);
weftp_Signal *weftp_ui_next_signal(const weft_Ui *ui, uint64_t id, weftp_Signal *previous);
/* One click at a time: a second waits for the next frame. */
bool weftp_ui_take(weft_Ui *ui, uint64_t id, weftp_SignalKind kind);

/* layout.c */
weft_Style weftp_ui_text_style(const weftp_UiNode *node);
float weftp_ui_text_width(const weft_Ui *ui, const weftp_UiNode *node, const char *text);
/* From the top of one of a long list's rows to the next. */
float weftp_ui_row_pitch(const weft_Ui *ui, const weftp_UiNode *list);
void weftp_ui_lay_out(weft_Ui *ui, uint32_t root);
/* The vertical part alone, after a scroll has changed. */
void weftp_ui_arrange_down(weft_Ui *ui, uint32_t root);

/* lists.c */
double *weftp_ui_scroll_of(weft_Ui *ui, uint64_t id);
/* False when it is at that end already. */
bool weftp_ui_scroll_to(weft_Ui *ui, const weftp_UiNode *list, double offset);
weft_Rect weftp_ui_scroll_bar(const weftp_UiNode *list);
weft_Rect weftp_ui_scroll_thumb(weft_Ui *ui, const weftp_UiNode *list);
/* Scrolls the lists of a root that has just been laid out, until the node shows. */
void weftp_ui_reveal(weft_Ui *ui, uint32_t root, uint32_t index);
/* For a long list that counts its rows as it adds them. The range has no end but the screen's. */
weft_UiRange weftp_ui_begin_uncounted_list(weft_Ui *ui, const char *name);
/* Before that list ends. The second scrolls to a row in the next frame. */
void weftp_ui_count_rows(weft_Ui *ui, size_t count);
void weftp_ui_show_row(weft_Ui *ui, size_t row);

/* focus.c */
/* NULL when the menu has never been shown. */
weftp_MenuMemory *weftp_ui_memory_of(weft_Ui *ui, uint64_t menu);
/* For a root that has just been laid out: finds what can have the focus, and what has. */
void weftp_ui_settle_focus(weft_Ui *ui, uint32_t root);
void weftp_ui_forget_closed_menus(weft_Ui *ui);
/* The rest go by the tree that is shown. NULL when no menu is, or it has nothing to focus. */
const weftp_UiNode *weftp_ui_focused(weft_Ui *ui);
/* Does nothing outside the active menu. */
void weftp_ui_set_focus(weft_Ui *ui, const weftp_UiNode *node);
/* Where an arrow leads, and where Tab does. NULL when that is nowhere. */
const weftp_UiNode *weftp_ui_neighbour(const weftp_UiTree *tree, const weftp_UiNode *from,
                                       weftp_Axis axis, int direction);
const weftp_UiNode *weftp_ui_successor(const weftp_UiTree *tree, const weftp_UiNode *from,
                                       int direction);
const weftp_UiNode *weftp_ui_root_of(const weftp_UiTree *tree, const weftp_UiNode *node);

/* pointer.c */
bool weftp_ui_claim_pointer(weft_Ui *ui, const weft_RawEvent *event);
/* The widget that the pointer is on, in the tree that is shown; 0 for none. */
uint64_t weftp_ui_hovered(const weft_Ui *ui);

/* events.c */
void weftp_ui_pass_time(weft_Ui *ui, float seconds);

/* field.c */
void weftp_ui_start_typing(weft_Ui *ui, uint64_t id, bool select_all);
/* `how` is SUBMIT or CANCEL. */
void weftp_ui_stop_typing(weft_Ui *ui, weftp_SignalKind how);
/* NULL unless it has been typed in lately. */
weftp_Editor *weftp_ui_editor_of(weft_Ui *ui, uint64_t id);
/* From the edge of a field's box to its text. */
float weftp_ui_field_padding(const weftp_UiNode *node);
/* The width of a text's first bytes. */
float weftp_ui_prefix_width(weft_Ui *ui, const weftp_UiNode *node, const char *text, size_t length);

/* editor.c: applies a signal from START_TYPING on, except POINT, to a text that ends within `size`.
 */
void weftp_edit_text(weftp_Editor *editor, const weftp_Keyboard *keyboard,
                     const weftp_Signal *signal, char *text, size_t size);

/* paint.c */
void weftp_ui_paint(weft_Ui *ui, uint32_t root);

/* image.c: a weft_Ui's paint_skin. */
void weftp_paint_nine_slices(weft_Canvas *canvas, const weft_Skin *skin, float scale,
                             weft_Rect area, const weft_Style *style, float opacity);

#endif
