/* The purse, the dialogue box, and the menus with their save slots. */
#include <stdio.h>

#include "platformer.h"
#include "platformer/show_hud.h"
#include "platformer/show_menus.h"

static void show_hud_system(show_hud_Row it) {
    weft_Ui *ui = weft_ui(it.canvas);
    const Sign *sign = Sign_get(it.world, it.hero->sign);
    if (it.game->mode == Mode_playing) {
        weft_ui_begin_panel(ui, "purse", WEFT_ALIGN_TOP_LEFT);
        weft_ui_labelf(ui, "Gold: %d", it.game->coins);
        if (sign) weft_ui_labelf(ui, "%s reads", weft_ui_control_of(ui, 0, action_read));
        weft_ui_end(ui);
    } else if (it.game->mode == Mode_reading) {
        weft_ui_next(ui, (weft_UiStyle){.width = 30});
        weft_ui_begin_menu(ui, "dialogue", WEFT_ALIGN_TOP);
        weft_ui_label(ui, sign ? sign->text : "");
        weft_ui_next(ui, (weft_UiStyle){.width = 6, .align = WEFT_ALIGN_CENTER});
        if (weft_ui_button(ui, "Go on") || weft_ui_back(ui))
            SetMode_emit(it.outbox, (SetMode){Mode_playing});
        weft_ui_end(ui);
    }
}

static void show_slots(show_menus_Row it, weft_Ui *ui, weft_App *app, bool saves) {
    static const char *const files[] = {"first.save", "second.save", "third.save"};
    weft_ui_begin_menu(ui, "slots", WEFT_ALIGN_CENTER);
    weft_ui_label(ui, saves ? "Save to which slot?" : "Load which slot?");
    for (int i = 0; i < 3; i++) {
        bool used = weft_app_has_slot(app, files[i]);
        weft_ui_next(ui, (weft_UiStyle){.disabled = !saves && !used});
        if (!weft_ui_buttonf(ui, "%d: %s", i + 1, used ? it.slots->captions[i] : "empty")) continue;
        if (saves) {
            weft_app_save_slot(app, files[i]);
            snprintf(it.slots->captions[i], sizeof it.slots->captions[i], "%s, %d gold",
                     it.game->next == map_cavern ? "Cavern" : "Meadow", it.game->coins);
        } else {
            weft_app_load_slot(app, files[i]);
        }
        it.menu->page = Page_main;
    }
    if (weft_ui_button(ui, "Back") || weft_ui_back(ui)) it.menu->page = Page_main;
    weft_ui_end(ui);
}

static void show_main_page(show_menus_Row it, weft_Ui *ui, weft_App *app) {
    bool paused = it.game->mode == Mode_paused;
    weft_ui_begin_menu(ui, paused ? "pause" : "title", WEFT_ALIGN_CENTER);
    weft_ui_next(ui, (weft_UiStyle){.size = 2});
    weft_ui_label(ui, paused ? "Paused" : "Puddlejump");
    if (weft_ui_button(ui, paused ? "Resume" : "Play") || (paused && weft_ui_back(ui)))
        SetMode_emit(it.outbox, (SetMode){Mode_playing});
    if (paused && weft_ui_button(ui, "Save")) it.menu->page = Page_save;
    if (weft_ui_button(ui, "Load")) it.menu->page = Page_load;
    if (weft_ui_button(ui, "Options")) it.menu->page = Page_options;
    if (weft_ui_button(ui, "Quit")) weft_app_quit(app);
    if (*weft_app_slot_error(app)) weft_ui_label(ui, weft_app_slot_error(app));
    weft_ui_end(ui);
}

static void show_menus_system(show_menus_Row it) {
    weft_Ui *ui = weft_ui(it.canvas);
    weft_App *app = weft_canvas_app(it.canvas);
    if (it.menu->page == Page_main)
        show_main_page(it, ui, app);
    else if (it.menu->page != Page_options)
        show_slots(it, ui, app, it.menu->page == Page_save);
    else if (weft_ui_options(ui))
        it.menu->page = Page_main;
}
