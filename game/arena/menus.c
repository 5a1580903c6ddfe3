/* The menus. They are not part of the simulation: they send it commands, which modes.c obeys. */
#include "game.h"

#include <weft/app.h>

#include "arena/open_own_menu.h"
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

static void leave_match(weft_App *app) {
    weft_app_leave(app);
    weft_app_restart(app, weft_seed(weft_app_world(app)) + 1);
}

static void show_title(show_menus_Row it, weft_Ui *ui, weft_App *app) {
    weft_ui_image(ui, &(weft_Sprite){.sheet = sheet_queen, .size = {100, 100}, .tint = CREAM});
    say(ui, 4, GOLD, "MOTHFALL");
    if (weft_app_has_slot(app, SLOT) && button(ui, "Continue")) weft_app_load_slot(app, SLOT);
    if (button(ui, "One player")) send(it, Choice_play, 1);
    if (button(ui, "Two players")) send(it, Choice_play, 2);
    if (button(ui, "Online")) it.menu->page = Page_online;
    if (button(ui, "Options")) it.menu->page = Page_options;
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
    if (button(ui, "Options")) it.menu->page = Page_options;
    if (button(ui, "Back to the title")) send(it, Choice_leave, 0);
    say(ui, 0.75f, GOLD, *error ? error : it.menu->has_saved ? "Saved" : "");
}

/* The match itself takes the game off the title. */
static void show_online(show_menus_Row it, weft_Ui *ui, weft_App *app) {
    const weft_NetDesc match = {it.records->address, .code = it.menu->code};
    weft_Error fault = {""};
    weft_ui_next(
        ui, (weft_UiStyle){.width = 22, .disabled = weft_app_net(app)->state != WEFT_NET_OFFLINE});
    weft_ui_begin_menu(ui, "online", WEFT_ALIGN_CENTER);
    say(ui, 1.5f, CREAM, "Online");
    weft_ui_text_field(ui, "Address", it.records->address, sizeof it.records->address);
    weft_ui_text_field(ui, "Code", it.menu->code, sizeof it.menu->code);
    weft_ui_next(ui, (weft_UiStyle){.first = true});
    if (weft_ui_button(ui, "Join")) weft_app_join(app, &match, &fault);
    if (weft_ui_button(ui, "Host")) weft_app_host(app, &match, &fault);
    if (*fault.message) memcpy(it.menu->fault, fault.message, sizeof it.menu->fault);
    if (weft_ui_button(ui, "Back") || weft_ui_back(ui)) *it.menu = (Menu){0};
    say(ui, 0.7f, *it.menu->fault ? GOLD : DIM,
        *it.menu->fault ? it.menu->fault : "To host for other machines, give 0.0.0.0 and a port.");
    weft_ui_end(ui);
}

static void open_own_menu_system(open_own_menu_Row it) {
    int player = weft_local_player(it.world);
    if (player >= 0 && weft_pressed(it.input, player, action_pause)) it.menu->page = Page_own_pause;
}

static void show_own_pause(show_menus_Row it, weft_Ui *ui, weft_App *app) {
    weft_ui_begin_menu(ui, "own pause", WEFT_ALIGN_CENTER);
    say(ui, 1, DIM, "The match goes on");
    if (weft_ui_button(ui, "Resume") || weft_ui_back(ui)) it.menu->page = Page_main;
    if (weft_ui_button(ui, "Options")) it.menu->page = Page_options;
    if (weft_ui_button(ui, "Leave")) leave_match(app), it.menu->page = Page_main;
    weft_ui_end(ui);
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

static void show_ending(show_menus_Row it, weft_Ui *ui, weft_App *app) {
    const Round *round = it.round;
    int seconds = (int)round->seconds;
    say(ui, 3, BLOOD, "Game over");
    weft_ui_next(ui, (weft_UiStyle){.size = 1.6f, .color = GOLD});
    weft_ui_labelf(ui, "%u points", (unsigned)round->score);
    weft_ui_labelf(ui, "Wave %d after %d:%02d, with %u slain. Best: %u", round->wave, seconds / 60,
                   seconds % 60, (unsigned)round->kills, (unsigned)it.records->best);
    if (button(ui, "Play again")) send(it, Choice_play, round->players == 2 ? 2 : 1);
    if (!button(ui, "Back to the title")) return;
    if (weft_app_net(app)->state == WEFT_NET_OFFLINE)
        send(it, Choice_leave, 0);
    else
        leave_match(app);
}

static void show_menus_system(show_menus_Row it) {
    weft_Ui *ui = weft_ui(it.canvas);
    weft_App *app = weft_canvas_app(it.canvas);
    Mode mode = it.game->mode;
    bool is_online = weft_app_net(app)->state > WEFT_NET_JOINING;
    if (it.game->best > it.records->best) it.records->best = it.game->best;
    if (is_online ? it.menu->page == Page_online : mode != Mode_title && mode != Mode_paused)
        *it.menu = (Menu){0};
    Page page = it.menu->page;
    if (mode <= Mode_attract && (weft_ui_had_input(ui) || page != Page_main))
        send(it, Choice_stir, 0);
    if (page == Page_options && weft_ui_options(ui)) it.menu->page = Page_main;
    if (page == Page_online) show_online(it, ui, app);
    if (page == Page_own_pause) show_own_pause(it, ui, app);
    if (page != Page_main || mode == Mode_attract || mode == Mode_playing) return;
    /* These two open in the middle of a fight, under fingers that are still busy. */
    bool sudden = (mode == Mode_choosing || mode == Mode_over) && it.game->seconds < 0.45f;
    weft_ui_next(ui, (weft_UiStyle){.bare = true, .disabled = sudden, .key = mode});
    weft_ui_begin_menu(ui, "mode", WEFT_ALIGN_CENTER);
    if (mode == Mode_title) show_title(it, ui, app);
    if (mode == Mode_paused) show_pause(it, ui, app);
    if (mode == Mode_choosing) show_offers(it, ui);
    if (mode == Mode_over) show_ending(it, ui, app);
    weft_ui_end(ui);
}
