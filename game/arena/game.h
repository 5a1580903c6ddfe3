/* What the game's files share. */
#ifndef ARENA_GAME_H
#define ARENA_GAME_H

#include "arena.h"

enum { TILE = 48, COLUMNS = 48, ROWS = 36, UPGRADES = Upgrade_vigour + 1, MOST_RANKS = 6 };

/* Keeps the random numbers of one entity in one step apart. */
enum { DICE_WAVES = 1, DICE_LOOT, DICE_OFFERS, DICE_AIM, DICE_HATCH };

#define DASH_RECHARGE 1.3f
#define WEAPON_SECONDS 18.0f
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define CREAM ((weft_Color){255, 244, 222, 255})
#define GOLD ((weft_Color){255, 207, 90, 255})
#define DIM ((weft_Color){176, 168, 204, 255})
#define SPARK ((weft_Color){111, 245, 255, 255})
#define BLOOD ((weft_Color){255, 90, 110, 255})

static inline float lesser(float a, float b) { return a < b ? a : b; }
static inline float greater(float a, float b) { return a > b ? a : b; }

static inline weft_Vec2 way_to(weft_Vec2 from, weft_Vec2 to) {
    return weft_vec2_unit(weft_vec2_sub(to, from));
}

/* Agility is the share of the difference that goes in a second, at first. */
static inline void steer(weft_Velocity *velocity, weft_Vec2 wanted, float agility, float dt) {
    WEFT_SET_XY(velocity, weft_vec2_lerp(WEFT_XY(velocity), wanted, lesser(agility * dt, 1)));
}

static inline void turn_to(weft_Rotation *rotation, weft_Vec2 way, float agility, float dt) {
    float turn = weft_vec2_angle(way) - rotation->angle;
    float shortest = turn > WEFT_PI    ? turn - 2 * WEFT_PI
                     : turn < -WEFT_PI ? turn + 2 * WEFT_PI
                                       : turn;
    float angle = rotation->angle + shortest * lesser(agility * dt, 1);
    rotation->angle = fabsf(angle) > WEFT_PI ? angle - copysignf(2 * WEFT_PI, angle) : angle;
}

static inline int seated_count(const weft_Input *input) {
    return input->seated[0] + input->seated[1] + input->seated[2] + input->seated[3];
}

static inline void burst(weft_Outbox *outbox, weft_Effect effect, weft_Vec2 at) {
    weft_Burst_emit(outbox, (weft_Burst){.effect = effect, .position = at});
}

static inline uint64_t enemy_layers(const weft_World *world) {
    return weft_layer_mask(world, layer_enemy) | weft_layer_mask(world, layer_flier);
}

/* hunt.c */
void survey_walls(weft_World *world);
bool is_open(const Hunt *hunt, weft_Vec2 point);
/* With no hero standing: the null entity, far away. */
Prey nearest_prey(const Hunt *hunt, weft_Vec2 from);
float prey_distance(const Hunt *hunt, weft_Vec2 from);
bool sees_prey(const Hunt *hunt, weft_Vec2 from);
weft_Vec2 way_to_prey(const Hunt *hunt, weft_Vec2 from);

/* round.c */
void add_hero(weft_World *world, int player);
void start_round(weft_World *world, int players, bool bots);
void start_show(weft_World *world);
void announce(Round *round, const char *text);
float toughness(const Round *round);

/* hero.c */
float damage_factor(const Round *round);
weft_Vec2 shuttle_offset(const Round *round, int index);
void set_down(weft_World *world, weft_Entity hero, bool down);

/* pickups.c */
uint32_t sparks_for_level(const Round *round);
void take_upgrade(weft_World *world, Upgrade upgrade);

/* modes.c */
void set_mode(weft_World *world, Mode mode);

#endif
