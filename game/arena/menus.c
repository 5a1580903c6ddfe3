/* The menus. They are not part of the simulation: they send it commands, which modes.c obeys. */
#include "game.h"

#include <weft/app.h>

#include "arena/show_menus.h"

#define SLOT "round.sav"

static const char *const UPGRADE_TEXTS[UPGRADES][2] = {
    [Upgrade_damage] = {"Whetstone", "Everything you wield hits harder"},
    [Upgrade_haste] = {"Treadle", "Fire faster"},
    [Upgrade_needles] = {"Spare needle", "One more shot in each volley"},
    [Upgrade_pierce] = {"Awl", "Shots pass through one more enemy"},
    [Upgrade_boots] = {"Felt boots", "Run faster"},
    [Upgrade_magnet] = {"Lodestone", "Draw in sparks from further away"},
    [Upgrade_shuttles] = {"Flying shuttle", "One more blade circles you"},
    [Upgrade_vigour] = {"Quilted coat", "Heal, and gain 20 health for good"}};

static void say(weft_Ui *ui, float size, weft_Color color, const char *text) {
    weft_ui_next(ui, (weft_UiStyle){.size = size, .color = color});
    weft_ui_label(ui, text);
}

static bool button(weft_Ui *ui, const char *label) {
    weft_ui_next(ui, (weft_UiStyle){.width = 14});
    return weft_ui_button(ui, label);
}

static void send(show_menus_Row it, Choice choice, int number) {
    Choose_emit(it.outbox, (Choose){choice, (uint8_t)number});
}

static void show_title(show_menus_Row it, weft_Ui *ui, weft_App *app) {
    weft_ui_image(ui, &(weft_Sprite){.sheet = sheet_queen, .size = {120, 120}, .tint = CREAM});
    say(ui, 4, GOLD, "MOTHFALL");
    if (weft_app_has_slot(app, SLOT) && button(ui, "Continue")) weft_app_load_slot(app, SLOT);
    if (button(ui, "One player")) send(it, Choice_play, 1);
    if (button(ui, "Two players")) send(it, Choice_play, 2);
    if (button(ui, "Options")) it.menu->shows_options = true;
    if (button(ui, "Quit")) weft_app_quit(app);
    say(ui, 0.75f, GOLD, weft_app_slot_error(app));
    say(ui, 0.7f, DIM,
        "You fire by yourself; hold the mouse button to aim. Options lists the keys.");
}

static void show_pause(show_menus_Row it, weft_Ui *ui, weft_App *app) {
    const char *error = weft_app_slot_error(app);
    say(ui, 2.6f, CREAM, "Paused");
    if (button(ui, "Resume") || weft_ui_back(ui)) send(it, Choice_resume, 0);
    if (button(ui, "Save")) weft_app_save_slot(app, SLOT), it.menu->has_saved = true;
    if (button(ui, "Options")) it.menu->shows_options = true;
    if (button(ui, "Back to the title")) send(it, Choice_leave, 0);
    say(ui, 0.75f, GOLD, *error ? error : it.menu->has_saved ? "Saved" : "");
}

static void show_offers(show_menus_Row it, weft_Ui *ui) {
    weft_ui_next(ui, (weft_UiStyle){.size = 2.3f, .color = SPARK});
    weft_ui_labelf(ui, "Level %d", it.round->level + 1);
    for (int i = 0; i < (int)COUNT_OF(it.round->offers); i++) {
        Upgrade offer = it.round->offers[i];
        weft_ui_next(ui, (weft_UiStyle){.width = 21, .align = WEFT_ALIGN_LEFT});
        if (weft_ui_begin_button(ui, "offer")) send(it, Choice_upgrade, i);
        weft_ui_labelf(ui, "%s, %d of %d", UPGRADE_TEXTS[offer][0], it.round->ranks[offer] + 1,
                       MOST_RANKS);
        say(ui, 0.75f, DIM, UPGRADE_TEXTS[offer][1]);
        weft_ui_end(ui);
    }
}

static void show_ending(show_menus_Row it, weft_Ui *ui) {
    const Round *round = it.round;
    int seconds = (int)round->seconds;
    say(ui, 3, BLOOD, "Game over");
    weft_ui_next(ui, (weft_UiStyle){.size = 1.6f, .color = GOLD});
    weft_ui_labelf(ui, "%u points", (unsigned)round->score);
    weft_ui_labelf(ui, "Wave %d after %d:%02d, with %u slain. Best: %u", round->wave, seconds / 60,
                   seconds % 60, (unsigned)round->kills, (unsigned)it.records->best);
    if (button(ui, "Play again")) send(it, Choice_play, round->players);
    if (button(ui, "Back to the title")) send(it, Choice_leave, 0);
}

static void show_menus_system(show_menus_Row it) {
    weft_Ui *ui = weft_ui(it.canvas);
    Mode mode = it.game->mode;
    if (it.game->best > it.records->best) it.records->best = it.game->best;
    if (mode != Mode_title && mode != Mode_paused) *it.menu = (Menu){0};
    if (mode <= Mode_attract && (weft_ui_had_input(ui) || it.menu->shows_options))
        send(it, Choice_stir, 0);
    if (mode == Mode_attract || mode == Mode_playing) return;
    if (it.menu->shows_options) {
        it.menu->shows_options = !weft_ui_options(ui);
        return;
    }
    /* These two open in the middle of a fight, under fingers that are still busy. */
    bool sudden = (mode == Mode_choosing || mode == Mode_over) && it.game->seconds < 0.45f;
    weft_ui_next(ui, (weft_UiStyle){.bare = true, .disabled = sudden, .key = mode});
    weft_ui_begin_menu(ui, "mode", WEFT_ALIGN_CENTER);
    if (mode == Mode_title) show_title(it, ui, weft_canvas_app(it.canvas));
    if (mode == Mode_paused) show_pause(it, ui, weft_canvas_app(it.canvas));
    if (mode == Mode_choosing) show_offers(it, ui);
    if (mode == Mode_over) show_ending(it, ui);
    weft_ui_end(ui);
}
