/* Functions of the module weft/ui, whose generated header includes this one.
 *
 *     static void pause_menu_system(pause_menu_Row it) {
 *         weft_Ui *ui = weft_ui(it.canvas);
 *         weft_ui_begin_menu(ui, "pause", WEFT_ALIGN_CENTER);
 *         if (weft_ui_button(ui, "Resume") || weft_ui_back(ui)) Resume_emit(it.outbox,
 * (Resume){0}); weft_ui_slider(ui, "Shake", &it.options->shake, 0, 1, 0.1f); weft_ui_end(ui);
 *     }
 *
 * One call shows a widget in this frame and says what the player did to it. A widget that takes a
 * value returns true when it has changed it. Texts are UTF-8, and are copied. Lengths are in ems:
 * multiples of the theme's text size. See docs/ui.md. */
#ifndef WEFT_UI_FUNCTIONS_H
#define WEFT_UI_FUNCTIONS_H

#include <weft/canvas.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct weft_Ui weft_Ui;
struct weft_Sprite;

/* For `ui` systems. Elsewhere it warns and gives NULL, with which every call does nothing. */
weft_Ui *weft_ui(weft_Canvas *canvas);

/* Every widget lies in a menu or a panel, placed on the screen by `anchor`, a WEFT_ALIGN_*. The
 * last menu of a frame takes the keyboard and the pads, and the others wait. A panel answers only
 * to the pointer. Names are not shown: they tell one from another. */
void weft_ui_begin_menu(weft_Ui *ui, const char *name, int anchor);
void weft_ui_begin_panel(weft_Ui *ui, const char *name, int anchor);
void weft_ui_begin_row(weft_Ui *ui);
void weft_ui_begin_column(weft_Ui *ui);
/* A column that scrolls. */
void weft_ui_begin_list(weft_Ui *ui, const char *name);

typedef struct weft_UiRange {
    size_t first, end;
} weft_UiRange;

/* A list of any number of one-line rows. Add one widget or row for each index of the range. */
weft_UiRange weft_ui_begin_long_list(weft_Ui *ui, const char *name, size_t count);
/* A button that holds a column of labels and pictures. */
bool weft_ui_begin_button(weft_Ui *ui, const char *name);
/* Ends the latest of these. */
void weft_ui_end(weft_Ui *ui);

void weft_ui_label(weft_Ui *ui, const char *text);
void weft_ui_labelf(weft_Ui *ui, const char *format, ...) WEFT_PRINTF(2, 3);
bool weft_ui_button(weft_Ui *ui, const char *label);
bool weft_ui_buttonf(weft_Ui *ui, const char *format, ...) WEFT_PRINTF(2, 3);
bool weft_ui_toggle(weft_Ui *ui, const char *label, bool *on);
/* With a step of 0, the pointer sets any value and a key moves it by a twentieth. */
bool weft_ui_slider(weft_Ui *ui, const char *label, float *value, float min, float max, float step);
/* `names` ends with NULL. */
bool weft_ui_choice(weft_Ui *ui, const char *label, int *index, const char *const *names);
/* `size` is that of the buffer. It changes at each key; weft_ui_last says when that is over. */
bool weft_ui_text_field(weft_Ui *ui, const char *label, char *text, size_t size);
/* `share` is from 0 to 1. */
void weft_ui_progress(weft_Ui *ui, const char *label, float share);
/* Lets a player choose an action's key and pad control. The choice is kept with the settings. */
bool weft_ui_binding(weft_Ui *ui, const char *label, int player, uint32_t action);
/* For a prompt: what the action is bound to, on the kind of device that was last used. It lasts
 * until the next such call. */
const char *weft_ui_control_of(weft_Ui *ui, int player, uint32_t action);
/* A whole menu: volumes, full screen and bindings. True when the player leaves it. */
bool weft_ui_options(weft_Ui *ui);

/* Keeps its proportions, at the sprite's own size unless the style gives another. */
void weft_ui_image(weft_Ui *ui, const struct weft_Sprite *sprite);
/* Room for your own drawing: one em, unless the style says more. `paint` is called when the menu or
 * panel ends, with a copy of the data, and a style that has the layer, the clip and the font. */
typedef void weft_UiPaint(weft_Canvas *canvas, weft_Rect area, const weft_Style *style,
                          const void *data);
void weft_ui_picture(weft_Ui *ui, weft_UiPaint *paint, const void *data, size_t size);

/* Zero means the default. What a container holds takes on its first five. */
typedef struct weft_UiStyle {
    uint32_t theme;        /* of the schema */
    float size;            /* of the text, in ems */
    weft_Color color;      /* of the text */
    int align;             /* WEFT_ALIGN_LEFT, _CENTER or _RIGHT */
    bool disabled;         /* it is dimmed, and answers to nothing */
    float width, height;   /* in ems; the screen is the limit */
    float grow;            /* its share of the room that its row or column has to spare */
    weft_Vec2 offset;      /* of a menu or a panel, from its anchor */
    weft_Color background; /* replaces its skin, or a bar's fill */
    bool bare;             /* no skin, except under the focus */
    bool selected;         /* the theme's `fill` as its skin */
    bool first;            /* it has the focus when its menu opens */
    bool select_all;       /* text field: typing starts by replacing it */
    const char *hint;      /* text field: shown while it is empty */
    uint64_t key;          /* tells it from others of its label, when their order may change */
} weft_UiStyle;

/* For the next widget or container alone. */
void weft_ui_next(weft_Ui *ui, weft_UiStyle style);

typedef struct weft_UiState {
    uint64_t id;    /* the same in every frame */
    weft_Rect area; /* in screen units, as it was last shown */
    bool hovered, focused;
    bool pressed; /* the pointer has just gone down on it */
    bool dragged; /* it has moved since, by `drag` in screen units */
    weft_Vec2 drag;
    bool typing, submitted, cancelled; /* text field */
} weft_UiState;

/* Of the widget just added, or the container just ended. */
weft_UiState weft_ui_last(weft_Ui *ui);
/* Gives that one the focus, and scrolls to it. */
void weft_ui_focus(weft_Ui *ui);
/* In a menu: whether the player has asked to leave it. A menu that does not ask lets those controls
 * through to the game. */
bool weft_ui_back(weft_Ui *ui);
/* Whether the player has touched any device since the last frame. */
bool weft_ui_had_input(const weft_Ui *ui);

#ifdef __cplusplus
}
#endif

#endif
