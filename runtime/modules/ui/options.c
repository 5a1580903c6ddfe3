/* The stock options screen. */
#include "services.h"

static const float VOLUME_STEP = 0.05f, TITLE_SIZE = 1.5f;

static bool has_any(const weft_Names *names) { return names && names->count; }

/* Only those that the game has something to play at. */
static void add_volumes(weft_Ui *ui, weftp_Menus *menus) {
    const weft_MenuWords *words = &menus->shared.words;
    weft_Volume *volume = &menus->volume;
    bool sounds = has_any(weft_sound_names(menus->world));
    bool music = has_any(weft_track_names(menus->world));
    if (sounds || music)
        menus->volume_changed |=
            weft_ui_slider(ui, words->volume, &volume->master, 0, 1, VOLUME_STEP);
    if (!sounds || !music) return;
    menus->volume_changed |= weft_ui_slider(ui, words->sounds, &volume->sounds, 0, 1, VOLUME_STEP);
    menus->volume_changed |= weft_ui_slider(ui, words->music, &volume->music, 0, 1, VOLUME_STEP);
}

/* A game is for as many players as its schema gives controls to. 0 when none may be changed. */
static int count_players(const weft_World *world, const weft_Names *actions) {
    int players = 0;
    for (uint32_t i = 0; actions && i < actions->count; i++) {
        const weft_ActionBinding *action = weft_action_entry(world, actions->items[i].id);
        int own = action->player4.count   ? 4
                  : action->player3.count ? 3
                  : action->player2.count ? 2
                                          : 1;
        if (!action->fixed && own > players) players = own;
    }
    return players;
}

static void add_bindings(weft_Ui *ui, weftp_Menus *menus) {
    const weft_Names *actions = weft_action_names(menus->world);
    const char *numbers[WEFT_MAX_PLAYERS + 1] = {"1", "2", "3", "4"};
    int players = count_players(menus->world, actions);
    if (!players) return;
    numbers[players] = NULL;
    if (players > 1) weft_ui_choice(ui, menus->shared.words.player, &menus->player, numbers);
    for (const weft_Named *each = actions->items; each < actions->items + actions->count; each++)
        if (!weft_action_entry(menus->world, each->id)->fixed)
            weft_ui_binding(ui, weftp_action_title(menus->world, each).text, menus->player,
                            each->id);
    if (weft_ui_button(ui, menus->shared.words.reset)) {
        weft_controls_reset(menus->controls);
        menus->bindings_changed = true;
    }
}

bool weft_ui_options(weft_Ui *ui) {
    weftp_Menus *menus = weftp_menus_of(ui);
    if (!menus) return false;
    const weft_MenuWords *words = &menus->shared.words;
    weft_ui_begin_menu(ui, "weft options", WEFT_ALIGN_CENTER);
    weft_ui_next(ui, (weft_UiStyle){.size = TITLE_SIZE});
    weft_ui_label(ui, words->options);
    weft_ui_begin_list(ui, "options");
    add_volumes(ui, menus);
    weft_ui_toggle(ui, words->fullscreen, &menus->fullscreen);
    add_bindings(ui, menus);
    weft_ui_end(ui);
    bool leaves = weft_ui_button(ui, words->back);
    leaves |= weft_ui_back(ui);
    weft_ui_end(ui);
    return leaves;
}
