/* The modes of the game, and the menus that lead between them. */
#include "game.h"

#include "arena/run_menus.h"

static const float IDLE_SECONDS = 8;

void set_mode(weft_World *world, Mode mode) {
    Game *game = Game_mut(world);
    game->mode = mode;
    game->seconds = 0;
    game->choice = 0;
    game->notice[0] = '\0';
    weft_Time_mut(world)->paused = mode == Mode_paused || mode == Mode_choosing;
    weft_Audio *audio = weft_Audio_mut(world);
    audio->sound_volume = mode == Mode_title || mode == Mode_attract ? 0.35f : 1;
    audio->music_volume = mode == Mode_paused || mode == Mode_over ? 0.4f : 1;
}

Menu current_menu(const Game *game, const Storage *storage) {
    switch (game->mode) {
    case Mode_title:
        if (storage->has_save)
            return (Menu){
                4, {COMMAND_CONTINUE, COMMAND_ONE_PLAYER, COMMAND_TWO_PLAYERS, COMMAND_QUIT}};
        return (Menu){3, {COMMAND_ONE_PLAYER, COMMAND_TWO_PLAYERS, COMMAND_QUIT}};
    case Mode_choosing: return (Menu){3, {COMMAND_UPGRADE, COMMAND_UPGRADE, COMMAND_UPGRADE}};
    case Mode_paused: return (Menu){3, {COMMAND_RESUME, COMMAND_SAVE, COMMAND_LEAVE}};
    case Mode_over: return (Menu){2, {COMMAND_AGAIN, COMMAND_LEAVE}};
    default: return (Menu){0};
    }
}

weft_Rect menu_button(Mode mode, int index, weft_Vec2 screen) {
    if (mode == Mode_choosing) return (weft_Rect){screen.x / 2 - 250, 250 + 96 * index, 500, 82};
    return (weft_Rect){screen.x / 2 - 160, (mode == Mode_paused ? 290 : 370) + 60 * index, 320, 48};
}

static void play(weft_World *world, int players) {
    start_round(world, players, false);
    set_mode(world, Mode_playing);
}

static void obey(run_menus_Row it, Command command) {
    weft_play(weft_outbox(it.world), sound_pickup);
    switch (command) {
    case COMMAND_CONTINUE: it.game->request = Request_load; break;
    case COMMAND_SAVE: it.game->request = Request_save; break;
    case COMMAND_QUIT: it.game->request = Request_quit; break;
    case COMMAND_ONE_PLAYER: play(it.world, 1); break;
    case COMMAND_TWO_PLAYERS: play(it.world, 2); break;
    case COMMAND_AGAIN: play(it.world, Round_get(it.world)->players); break;
    case COMMAND_RESUME: set_mode(it.world, Mode_playing); break;
    case COMMAND_LEAVE:
        start_show(it.world);
        set_mode(it.world, Mode_title);
        break;
    case COMMAND_UPGRADE:
        take_upgrade(it.world, Round_get(it.world)->offers[it.game->choice]);
        set_mode(it.world, Mode_playing);
        break;
    }
}

static bool pressed(run_menus_Row it, weft_Action action) {
    return weft_pressed(it.input, WEFT_ANY_PLAYER, action);
}

static int button_under_pointer(run_menus_Row it, Menu menu) {
    weft_Vec2 at = it.input->pointer;
    for (int i = 0; i < menu.count; i++) {
        weft_Rect box = menu_button(it.game->mode, i, it.screen->size);
        if (at.x >= box.x && at.y >= box.y && at.x < box.x + box.width && at.y < box.y + box.height)
            return i;
    }
    return -1;
}

static void navigate(run_menus_Row it, Menu menu, bool pointer_moved) {
    /* These two open in the middle of a fight, under fingers that are still busy. */
    bool sudden = it.game->mode == Mode_choosing || it.game->mode == Mode_over;
    if (sudden && it.game->seconds < 0.45f) return;
    int hovered = button_under_pointer(it, menu);
    bool clicked = hovered >= 0 && pressed(it, action_point);
    int choice = it.game->choice + menu.count + pressed(it, action_down) - pressed(it, action_up);
    choice = hovered >= 0 && (pointer_moved || clicked) ? hovered : choice % menu.count;
    if (choice != it.game->choice) weft_play(weft_outbox(it.world), sound_click);
    it.game->choice = (uint8_t)choice;
    if (clicked || pressed(it, action_confirm)) obey(it, menu.commands[choice]);
}

static void end_round(run_menus_Row it) {
    if (Round_get(it.world)->bots) {
        start_show(it.world);
        return;
    }
    set_mode(it.world, Mode_over);
    weft_play(weft_outbox(it.world), sound_dirge);
}

static void run_menus_system(run_menus_Row it) {
    Game *game = it.game;
    bool pointer_moved = weft_vec2_distance(game->pointer, it.input->pointer) > 0;
    bool touched = it.input->any_pressed != weft_Control_none;
    Menu menu = current_menu(game, it.storage);
    game->pointer = it.input->pointer;
    game->seconds += it.dt;
    if (game->mode == Mode_title && (touched || pointer_moved)) game->seconds = 0;

    if (game->mode != Mode_over && standing_count(it.world) == 0)
        end_round(it);
    else if (game->mode == Mode_title && game->seconds > IDLE_SECONDS)
        set_mode(it.world, Mode_attract);
    else if (game->mode == Mode_attract && touched && !game->swarm)
        set_mode(it.world, Mode_title);
    else if ((game->mode == Mode_playing || game->mode == Mode_paused) && pressed(it, action_pause))
        set_mode(it.world, game->mode == Mode_playing ? Mode_paused : Mode_playing);
    else if (menu.count)
        navigate(it, menu, pointer_moved);
}
