/* The conditions and actions of the small enemies. Their minds are in schema/arena/enemies.yaml. */
#include "game.h"

#include "arena/bomber.h"
#include "arena/charger.h"
#include "arena/sniper.h"
#include "arena/swarmer.h"

/* Every mind's row has these members. */
#define HERE(it) WEFT_XY((it).position)
#define DISTANCE(it) prey_distance((it).hunt, HERE(it))
#define AT_PREY(it) way_to(HERE(it), nearest_prey((it).hunt, HERE(it)).position)
#define WALK(it, way) walk((it).enemy, (it).velocity, (it).rotation, way, (it).dt)

static void walk(const Enemy *enemy, weft_Velocity *velocity, weft_Rotation *rotation,
                 weft_Vec2 way, float dt) {
    steer(velocity, weft_vec2_scale(way, enemy->speed), 5, dt);
    turn_to(rotation, way, 9, dt);
}

/* Each weaves to its own beat, so that a pack spreads out. */
static void swarmer_hunt(swarmer_Row it) {
    float beat = (float)it.swarmer->time * 0.7f + it.swarmer->luck;
    float sway = fabsf(beat - (float)(int)beat - 0.5f) * 2.4f - 0.6f;
    weft_Vec2 way = way_to_prey(it.hunt, HERE(it));
    WALK(it, weft_vec2_add_scaled(way, weft_vec2_perpendicular(way), sway));
}

static bool swarmer_is_close(swarmer_Row it) { return DISTANCE(it) < 95; }

static void swarmer_lunge(swarmer_Row it) {
    WEFT_SET_XY(it.velocity, weft_vec2_scale(AT_PREY(it), it.enemy->speed + 130));
}

static void charger_stalk(charger_Row it) { WALK(it, way_to_prey(it.hunt, HERE(it))); }
static void charger_take_aim(charger_Row it) { it.rotation->angle = weft_vec2_angle(AT_PREY(it)); }
static void charger_brake(charger_Row it) { steer(it.velocity, weft_vec2(0, 0), 12, it.dt); }
static void charger_skid(charger_Row it) { steer(it.velocity, weft_vec2(0, 0), 30, it.dt); }

static bool charger_has_clear_run(charger_Row it) {
    return DISTANCE(it) < 340 && sees_prey(it.hunt, HERE(it));
}

static void charger_charge(charger_Row it) {
    steer(it.velocity, weft_vec2_polar(it.rotation->angle, 520), 14, it.dt);
}

static bool charger_hit_wall(charger_Row it, const weft_ContactBegin *contact) {
    return !weft_Body_has(it.world, contact->a) || !weft_Body_has(it.world, contact->b);
}

static void charger_crash(charger_Row it, const weft_ContactBegin *contact) {
    burst(it.outbox, effect_glitter, contact->point);
    weft_play_at(it.outbox, sound_squish, contact->point);
}

static void bomber_creep(bomber_Row it) { WALK(it, way_to_prey(it.hunt, HERE(it))); }
static bool bomber_is_close(bomber_Row it) { return DISTANCE(it) < 90; }

static void bomber_swell(bomber_Row it) {
    steer(it.velocity, weft_vec2(0, 0), 8, it.dt);
    it.sprite->size = weft_vec2_scale(it.sprite->size, 1 + 0.6f * it.dt);
}

static void bomber_burst(bomber_Row it) {
    Damage_emit(it.outbox, (Damage){.target = it.entity, .amount = 1e9f});
}

static bool sniper_is_crowded(sniper_Row it) { return DISTANCE(it) < 150; }
static void sniper_retreat(sniper_Row it) { WALK(it, weft_vec2_scale(AT_PREY(it), -1)); }
static void sniper_approach(sniper_Row it) { WALK(it, way_to_prey(it.hunt, HERE(it))); }
static void sniper_circle(sniper_Row it) { WALK(it, weft_vec2_perpendicular(AT_PREY(it))); }

static bool sniper_has_shot(sniper_Row it) {
    return DISTANCE(it) < 340 && sees_prey(it.hunt, HERE(it));
}

static weft_Status sniper_hover(sniper_Row it, float seconds) {
    steer(it.velocity, weft_vec2(0, 0), 8, it.dt);
    turn_to(it.rotation, AT_PREY(it), 14, it.dt);
    return seconds < 0.5f ? WEFT_RUNNING : WEFT_SUCCESS;
}

static void sniper_spit(sniper_Row it) {
    weft_Spawn_emit(it.outbox, (weft_Spawn){.prefab = Venom_prefab,
                                            .position = HERE(it),
                                            .velocity = weft_vec2_scale(AT_PREY(it), 240)});
    weft_play_at(it.outbox, sound_spit, HERE(it));
}
