/* What weft/ui lends the app: a game's menus, tied to its world and its settings. */
#ifndef WEFTP_UI_SERVICES_H
#define WEFTP_UI_SERVICES_H

#include "core/core.h"
#include "frames.h"

/* What the player calls a control or an action. */
typedef struct weftp_Title {
    char text[64];
} weftp_Title;

/* It lives as long as its world. What the stock widgets change is copied in before the systems run
 * and out after them, so that no system has to declare it. */
typedef struct weftp_Menus {
    weft_Ui *ui;
    weft_World *world;
    weft_Controls *controls;
    weft_Menus shared;
    weft_Volume volume;
    bool fullscreen;
    bool was_fullscreen; /* when it was last in step with the settings */
    bool volume_changed, bindings_changed;
    int player; /* whose bindings the options show */
    weftp_Title prompt;
} weftp_Menus;

typedef struct weftp_UiServices {
    /* NULL when memory runs out. */
    weftp_Menus *(*open)(weft_World *world, weft_Controls *controls,
                         const weftp_Keyboard *keyboard);
    /* Once the settings have been read. Gives whether the window should fill the screen. */
    bool (*apply_settings)(weftp_Menus *menus, bool fullscreen);
    void (*begin_frame)(weftp_Menus *menus, weft_Canvas *canvas, float seconds, bool inert,
                        bool fullscreen);
    /* After the ui systems. Gives a sound to play, or 0. `fullscreen` may have changed. */
    uint32_t (*end_frame)(weftp_Menus *menus);
    /* As in frames.h. */
    bool (*claim_event)(weft_Ui *ui, const weft_RawEvent *event);
    bool (*claim_pad)(weft_Ui *ui, int pad, uint32_t control, float value);
    bool (*is_typing)(const weft_Ui *ui, weft_Rect *caret);
} weftp_UiServices;

/* NULL in a world without the module. */
static inline const weftp_UiServices *weftp_ui_of(const weft_World *world) {
    return weftp_services(world, weft_ui_Module);
}

/* The game's, while one of its frames is built; else NULL. */
weftp_Menus *weftp_menus_of(const weft_Ui *ui);

/* control_titles.c */
weftp_Title weftp_control_title(const weftp_Menus *menus, uint32_t control);
weftp_Title weftp_action_title(const weft_World *world, const weft_Named *action);

#endif
