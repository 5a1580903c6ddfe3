/* The conditions and actions of the boss. Her tree is in schema/arena/enemies.yaml. */
#include "game.h"

#include "arena/queen.h"

static weft_Vec2 at_prey(queen_Row it) {
    return way_to(WEFT_XY(it.position), nearest_prey(it.hunt, WEFT_XY(it.position)).position);
}

static void spit_around(queen_Row it, int count, float first_angle, float speed) {
    for (int i = 0; i < count; i++) {
        weft_Vec2 velocity = weft_vec2_polar(first_angle + 2 * WEFT_PI * i / count, speed);
        weft_Spawn_emit(it.outbox, (weft_Spawn){Venom_prefab, WEFT_XY(it.position), velocity, 0});
    }
    weft_play_at(it.outbox, sound_spit, WEFT_XY(it.position));
}

static bool queen_is_enraged(queen_Row it) { return it.health->hp < it.health->most / 2; }
static bool queen_is_near(queen_Row it) {
    return prey_distance(it.hunt, WEFT_XY(it.position)) < 420;
}
static void queen_ring(queen_Row it) { spit_around(it, 18, (float)it.queen->time, 200); }
static void queen_spiral(queen_Row it) { spit_around(it, 3, (float)it.queen->time * 2.3f, 220); }

static void queen_roar(queen_Row it) {
    weft_play(it.outbox, sound_roar);
    weft_Shake_emit(it.outbox, (weft_Shake){.amount = 9});
}

static void queen_summon(queen_Row it) {
    for (int i = 0; i < 16; i++) {
        weft_Vec2 out = weft_vec2_polar(i * WEFT_PI / 8, 70);
        weft_Spawn moth = {Moth_prefab, weft_vec2_add(WEFT_XY(it.position), out),
                           weft_vec2_scale(out, 5), 0};
        if (is_open(it.hunt, moth.position)) weft_Spawn_emit(it.outbox, moth);
    }
}

static weft_Status queen_pursue(queen_Row it, float seconds) {
    (void)seconds;
    float hurry = queen_is_near(it) ? 1 : 2.5f;
    weft_Vec2 way = it.hunt->prey.count ? at_prey(it) : way_to_prey(it.hunt, WEFT_XY(it.position));
    steer(it.velocity, weft_vec2_scale(way, it.enemy->speed * hurry), 3, it.dt);
    turn_to(it.rotation, way, 4, it.dt);
    return WEFT_RUNNING;
}

static weft_Status queen_hover(queen_Row it, float seconds) {
    (void)seconds;
    steer(it.velocity, weft_vec2(0, 0), 5, it.dt);
    return WEFT_RUNNING;
}

/* She stops turning a little early, which is the moment to dodge. */
static weft_Status queen_take_aim(queen_Row it, float seconds) {
    queen_hover(it, seconds);
    if (seconds < 0.5f) turn_to(it.rotation, at_prey(it), 12, it.dt);
    return seconds < 1 ? WEFT_RUNNING : WEFT_SUCCESS;
}

static weft_Status queen_swoop(queen_Row it, float seconds) {
    steer(it.velocity, weft_vec2_polar(it.rotation->angle, 700), 12, it.dt);
    burst(it.outbox, effect_violet_gore, WEFT_XY(it.position));
    return seconds < 0.75f ? WEFT_RUNNING : WEFT_SUCCESS;
}
