/* The modes of the game, and what leads between them. */
#include "game.h"

#include "arena/change_modes.h"
#include "arena/obey_menus.h"
#include "arena/see_off.h"
#include "arena/welcome.h"

static const float IDLE_SECONDS = 8;

void set_mode(weft_World *world, Mode mode) {
    Game *game = Game_mut(world);
    game->mode = mode;
    game->seconds = 0;
    weft_Time_mut(world)->paused = mode == Mode_paused || mode == Mode_choosing;
    weft_Audio *audio = weft_Audio_mut(world);
    audio->sound_volume = mode == Mode_title || mode == Mode_attract ? 0.35f : 1;
    audio->music_volume = mode == Mode_paused || mode == Mode_over ? 0.4f : 1;
}

/* A command takes a step to arrive, so the menu that sent it may have closed. */
static void obey_menus_system(obey_menus_Row it) {
    Mode mode = it.game->mode;
    Choose chosen = *it.event;
    if (chosen.choice == Choice_stir && mode <= Mode_attract && !it.game->swarm) {
        set_mode(it.world, Mode_title);
    } else if (chosen.choice == Choice_play && (mode == Mode_title || mode == Mode_over)) {
        start_round(it.world, chosen.number == 2 ? 2 : 1, false);
        set_mode(it.world, Mode_playing);
    } else if (chosen.choice == Choice_resume && mode == Mode_paused) {
        set_mode(it.world, Mode_playing);
    } else if (chosen.choice == Choice_leave && (mode == Mode_paused || mode == Mode_over) &&
               !it.input->online) {
        start_show(it.world);
        set_mode(it.world, Mode_title);
    } else if (chosen.choice == Choice_upgrade && mode == Mode_choosing) {
        take_upgrade(it.world, Round_get(it.world)->offers[chosen.number]);
        set_mode(it.world, Mode_playing);
    }
}

static weft_Entity hero_of(weft_World *world, int player) {
    for (heroes_Iter each = heroes_iter(world); heroes_next(&each);)
        if (each.hero->player == player) return each.entity;
    return weft_null_entity();
}

/* The first to come starts a round, and the others drop into it. */
static void welcome_system(welcome_Row it) {
    if (Round_get(it.world)->bots) {
        start_round(it.world, 0, false);
        set_mode(it.world, Mode_playing);
    }
    Round_mut(it.world)->players = (uint8_t)seated_count(it.input);
    if (weft_is_null(hero_of(it.world, it.event->player))) add_hero(it.world, it.event->player);
}

static void see_off_system(see_off_Row it) {
    Round *round = Round_mut(it.world);
    if (round->bots) return;
    weft_destroy(it.world, hero_of(it.world, it.event->player));
    if (round->players > 1) round->players--;
}

/* Online, one player's menu must not stop the others, so nothing pauses. */
static void change_modes_system(change_modes_Row it) {
    Mode mode = it.game->mode;
    bool pauses = !it.input->online && weft_pressed(it.input, WEFT_ANY_PLAYER, action_pause);
    bool all_fallen = mode != Mode_over && standing_count(it.world) == 0;
    it.game->seconds += it.dt;
    bool is_deserted = it.input->online && !seated_count(it.input) && !Round_get(it.world)->bots;
    if (is_deserted) set_mode(it.world, Mode_title);
    if (is_deserted || (all_fallen && Round_get(it.world)->bots)) {
        start_show(it.world);
    } else if (all_fallen) {
        set_mode(it.world, Mode_over);
        weft_play(weft_outbox(it.world), sound_dirge);
    } else if (mode == Mode_title && it.game->seconds > IDLE_SECONDS) {
        set_mode(it.world, Mode_attract);
    } else if (pauses && (mode == Mode_playing || mode == Mode_paused)) {
        set_mode(it.world, mode == Mode_playing ? Mode_paused : Mode_playing);
    }
}
