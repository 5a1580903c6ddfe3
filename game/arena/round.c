/* A round: its start, and the waves. */
#include <stdio.h>

#include "game.h"

#include "arena/open_game.h"
#include "arena/run_waves.h"

enum { MOST_ENEMIES = 1500, MOST_BARRELS = 12, WAVES_PER_QUEEN = 4, SWARM_WAVE = 5 };

static const float WAVE_SECONDS = 30;
static const weft_Vec2 MIDDLE = {COLUMNS * TILE / 2.0f, ROWS *TILE / 2.0f};

void announce(Round *round, const char *text) {
    snprintf(round->banner, sizeof round->banner, "%s", text);
    round->banner_seconds = 2.5f;
}

/* What an enemy's health is multiplied by. */
float toughness(const Round *round) {
    float wave = round->wave;
    return 0.9f + 0.06f * wave + 0.011f * wave * wave;
}

static float enemies_per_second(const Round *round) {
    float wave = round->wave;
    return (1.6f + 1.1f * wave + 0.09f * wave * wave) * (round->players + 1) / 2;
}

/* Online, each player sees only their own camera, and so has the whole screen. */
void add_hero(weft_World *world, int player) {
    const Round *round = Round_get(world);
    bool splits = round->players == 2 && !weft_Input_get(world)->online;
    weft_Vec2 at = {MIDDLE.x + 120 * (float)player - 60 * (float)(round->players - 1), MIDDLE.y};
    weft_Entity hero = weft_spawn_at(world, Keeper_prefab, at);
    weft_Entity view = weft_spawn_at(world, View_prefab, at);
    if (weft_is_null(hero) || !weft_set_parent(world, view, hero)) {
        weft_fail(world, "out of memory for a hero");
        return;
    }
    Hero_mut(world, hero)->player = (uint8_t)player;
    if (player % 2) weft_Animator_mut(world, hero)->animation = animation_second_keeper;
    if (player >= 2) weft_Sprite_mut(world, hero)->tint = (weft_Color){255, 170, 255, 255};
    if (round->bots) Bot_add(world, hero);
    weft_Camera *camera = weft_Camera_mut(world, view);
    camera->target = hero;
    camera->player = (uint8_t)player;
    if (!Game_get(world)->swarm) camera->bounds = (weft_Area){0, 0, COLUMNS * TILE, ROWS * TILE};
    camera->zoom = Game_get(world)->swarm ? 0.4f : splits ? 0.8f : 1;
    if (splits) camera->viewport = (weft_Area){0.502f * (float)player, 0, 0.498f, 1};
}

/* Online, the seats say who plays. */
void start_round(weft_World *world, int players, bool bots) {
    const weft_Input *input = weft_Input_get(world);
    bool by_seats = input->online && !bots;
    weft_clear(world);
    weft_live_bursts_resize(world, 0);
    Round *round = Round_mut(world);
    *round = Round_default();
    round->players = (uint8_t)(by_seats ? seated_count(input) : players);
    round->bots = bots;
    if (Game_get(world)->swarm)
        round->wave = SWARM_WAVE;
    else
        weft_spawn_map(world, map_courtyard, weft_vec2(0, 0));
    for (int player = 0; player < WEFT_MAX_PLAYERS; player++)
        if (by_seats ? input->seated[player] : player < players) add_hero(world, player);
    survey_walls(world);
}

/* A round that plays itself. It joins a fight in progress, with one hero and two in turn. */
void start_show(weft_World *world) {
    static const Upgrade head_start[] = {Upgrade_needles, Upgrade_shuttles, Upgrade_haste,
                                         Upgrade_needles, Upgrade_shuttles, Upgrade_damage,
                                         Upgrade_pierce,  Upgrade_magnet,   Upgrade_damage};
    start_round(world, 1 + (int)(Game_mut(world)->shows++ % 2), true);
    for (size_t i = 0; i < COUNT_OF(head_start); i++) take_upgrade(world, head_start[i]);
    if (!Game_get(world)->swarm) Round_mut(world)->wave = 2 * WAVES_PER_QUEEN - 1;
    Round_mut(world)->owed = 150;
}

static void open_game_system(open_game_Row it) {
    start_show(it.world);
    set_mode(it.world, Game_get(it.world)->swarm ? Mode_attract : Mode_title);
}

static void hatch(run_waves_Row it, weft_Prefab prefab, weft_Vec2 at) {
    weft_Entity enemy = weft_spawn_at(it.world, prefab, at);
    Health *health = Health_mut(it.world, enemy);
    weft_Animator *animator = weft_Animator_mut(it.world, enemy);
    weft_Random dice = weft_random(it.world, enemy, DICE_HATCH);
    if (health) health->most = health->hp *= toughness(it.round);
    if (animator) animator->time = weft_random_float(&dice);
}

/* Picks by weight in one pass: each breed replaces the choice with its share of the odds so far. */
static const BreedStats *pick_breed(run_waves_Row it, weft_Random *dice, bool single) {
    const weft_Names *breeds = breed_names(it.world);
    const BreedStats *chosen = breed_entry(it.world, breed_mite);
    uint32_t total = 0;
    for (uint32_t i = 0; i < breeds->count; i++) {
        const BreedStats *breed = breed_entry(it.world, breeds->items[i].id);
        uint32_t weight = breed->weight * (single ? breed->pack : 1u);
        if (breed->first_wave > it.round->wave) continue;
        total += weight;
        if (weft_random_below(dice, total) < weight) chosen = breed;
    }
    return chosen;
}

/* One that no hero is close to, and rather a near one than a far one. */
static weft_Vec2 pick_burrow(run_waves_Row it, weft_Random *dice) {
    weft_Vec2 chosen = MIDDLE;
    float best = INFINITY;
    for (burrows_Iter each = burrows_iter(it.world); burrows_next(&each);) {
        float distance = prey_distance(it.hunt, WEFT_XY(each.position));
        float cost = (distance < 380 ? 1e6f : distance) * weft_random_range(dice, 1, 3);
        if (cost >= best) continue;
        best = cost;
        chosen = WEFT_XY(each.position);
    }
    return chosen;
}

/* A sunflower's pattern, which fills a disc evenly. */
static weft_Vec2 spiral(weft_Vec2 center, uint32_t index, float spacing) {
    float angle = (float)(index * 2654435769u >> 8) * (2 * WEFT_PI / 16777216);
    return weft_vec2_add(center, weft_vec2_polar(angle, spacing * sqrtf((float)index)));
}

static void hatch_pack(run_waves_Row it, weft_Random *dice) {
    const BreedStats *breed = pick_breed(it, dice, false);
    weft_Vec2 burrow = pick_burrow(it, dice);
    for (uint32_t i = 0; i < breed->pack; i++) hatch(it, breed->enemy, spiral(burrow, i, 11));
    it.round->owed -= greater(breed->pack, 1);
}

static void ambush(run_waves_Row it, weft_Vec2 center) {
    int count = (int)lesser(6.0f * it.round->wave, 120);
    for (int i = 0; i < count; i++) {
        weft_Vec2 at = weft_vec2_add(center, weft_vec2_polar(2 * WEFT_PI * i / count, 440));
        if (!is_open(it.hunt, at)) continue;
        hatch(it, Mite_prefab, at);
        burst(weft_outbox(it.world), effect_violet_gore, at);
    }
}

static void scatter_near(run_waves_Row it, weft_Random *dice, weft_Prefab prefab,
                         weft_Vec2 center) {
    for (int attempt = 0; attempt < 8; attempt++) {
        weft_Vec2 at = weft_vec2_add(center, weft_vec2_polar(weft_random_range(dice, 0, 7), 290));
        if (!is_open(it.hunt, at)) continue;
        weft_spawn_at(it.world, prefab, at);
        burst(weft_outbox(it.world), effect_glitter, at);
        return;
    }
}

static void begin_wave(run_waves_Row it, weft_Random *dice) {
    static const weft_Prefab tokens[] = {RocketToken_prefab, ScatterToken_prefab,
                                         LanceToken_prefab};
    it.round->wave++;
    it.round->wave_seconds = WAVE_SECONDS;
    for (heroes_Iter each = heroes_iter(it.world); heroes_next(&each);) {
        weft_Vec2 here = WEFT_XY(each.position);
        if (Down_has(it.world, each.entity)) {
            set_down(it.world, each.entity, false);
            each.health->hp = each.health->most / 2;
            each.hero->shield = 3;
        }
        if (it.round->wave >= 3) ambush(it, here);
        scatter_near(it, dice, tokens[it.round->wave % COUNT_OF(tokens)], here);
        if (explosives_count(it.world) < MOST_BARRELS) scatter_near(it, dice, Barrel_prefab, here);
    }
    bool royal = it.round->wave % WAVES_PER_QUEEN == 0;
    if (royal) hatch(it, MothQueen_prefab, pick_burrow(it, dice));
    char text[32];
    snprintf(text, sizeof text, "Wave %d", it.round->wave);
    announce(it.round, royal ? "The Moth Queen wakes" : text);
    weft_play(weft_outbox(it.world), sound_horn);
}

/* The first fill a disc around the hero, and the rest come in from its rim. */
static void keep_swarm_up(run_waves_Row it, weft_Random *dice, uint32_t size) {
    enum { CLEARING = 400 };
    for (uint32_t i = (uint32_t)enemies_count(it.world); i < size; i++) {
        uint32_t place = it.round->kills ? size + weft_random_below(dice, 1000) : i;
        hatch(it, pick_breed(it, dice, true)->enemy, spiral(MIDDLE, CLEARING + place, 14));
    }
}

static void run_waves_system(run_waves_Row it) {
    weft_Random dice = weft_random(it.world, weft_null_entity(), DICE_WAVES);
    it.round->banner_seconds = greater(it.round->banner_seconds - it.dt, 0);
    if (standing_count(it.world) == 0) return;
    it.round->seconds += it.dt;
    if (Game_get(it.world)->swarm) {
        keep_swarm_up(it, &dice, Game_get(it.world)->swarm);
        return;
    }
    it.round->wave_seconds -= it.dt;
    if (it.round->wave_seconds <= 0) begin_wave(it, &dice);
    if (enemies_count(it.world) >= MOST_ENEMIES) return;
    it.round->owed += enemies_per_second(it.round) * it.dt;
    if (it.round->owed > 0) hatch_pack(it, &dice);
}
