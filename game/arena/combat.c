/* Shots, blasts, damage and death. */
#include "game.h"

#include "arena/bowl_over.h"
#include "arena/explode.h"
#include "arena/fly_shots.h"
#include "arena/take_damage.h"

enum { FLASH_STEPS = 5, MOST_IN_A_BLAST = 2048 };

static void detonate(weft_Outbox *outbox, const Explosive *charge, weft_Vec2 at) {
    Blast_emit(outbox, (Blast){at, charge->radius, charge->damage, charge->damage_to_heroes});
}

/* A shot is no body: it casts a ray along each step's flight. */
static void fly_shots_system(fly_shots_Row it) {
    weft_Vec2 from = WEFT_XY(it.position), way = weft_vec2_unit(WEFT_XY(it.velocity));
    weft_Vec2 to = weft_vec2_add_scaled(from, WEFT_XY(it.velocity), it.dt);
    weft_Filter filter = {.ignore = it.shot->last_hit};
    filter.layers =
        weft_layer_mask(it.world, layer_wall) | weft_layer_mask(it.world, layer_prop) |
        (it.shot->hostile ? weft_layer_mask(it.world, layer_hero) : enemy_layers(it.world));
    weft_Hit hit;
    bool struck = weft_cast_ray(it.world, from, to, &filter, &hit);
    WEFT_SET_XY(it.position, struck ? hit.point : to);
    if (!struck) return;

    Damage_emit(it.outbox,
                (Damage){hit.entity, it.shot->damage, weft_vec2_scale(way, it.shot->push)});
    weft_Burst_emit(it.outbox,
                    (weft_Burst){effect_sparks, hit.point, weft_vec2_angle(hit.normal), 0});
    if (it.explosive) detonate(it.outbox, it.explosive, hit.point);
    it.shot->last_hit = hit.entity;
    if (it.shot->pierce > 0 && Enemy_has(it.world, hit.entity))
        it.shot->pierce--;
    else
        weft_Destroy_emit(it.outbox, (weft_Destroy){it.entity});
}

static void bowl(bowl_over_Row it, weft_Entity ball, weft_Entity pin) {
    if (!Bowls_has(it.world, ball) || !Enemy_has(it.world, pin)) return;
    weft_Vec2 velocity = WEFT_XY(weft_Velocity_get(it.world, ball));
    float speed = weft_vec2_length(velocity);
    if (speed > 150) Damage_emit(it.outbox, (Damage){pin, speed / 4, velocity});
}

static void bowl_over_system(bowl_over_Row it) {
    bowl(it, it.event->a, it.event->b);
    bowl(it, it.event->b, it.event->a);
}

static void explode_system(explode_Row it) {
    const Blast *blast = it.event;
    weft_Outbox *outbox = weft_outbox(it.world);
    weft_Entity found[MOST_IN_A_BLAST];
    size_t count =
        weft_overlap_circle(it.world, blast->position, blast->radius, NULL, found, COUNT_OF(found));
    for (size_t i = 0; i < count && i < COUNT_OF(found); i++) {
        weft_Vec2 out = way_to(blast->position, WEFT_XY(weft_Position_get(it.world, found[i])));
        float amount = Hero_has(it.world, found[i]) ? blast->damage_to_heroes : blast->damage;
        if (amount > 0) Damage_emit(outbox, (Damage){found[i], amount, weft_vec2_scale(out, 550)});
    }
    burst(outbox, effect_fireball, blast->position);
    burst(outbox, blast->radius > 250 ? effect_nova : effect_shockwave, blast->position);
    weft_play_at(outbox, sound_blast, blast->position);
    weft_Shake_emit(outbox, (weft_Shake){.amount = lesser(blast->radius / 25, 14)});
}

static void drop_loot(take_damage_Row it, const Enemy *enemy, weft_Vec2 at) {
    static const weft_Prefab rare[] = {Heart_prefab,      Heart_prefab,       ScatterToken_prefab,
                                       LanceToken_prefab, RocketToken_prefab, Nova_prefab};
    weft_Random dice = weft_random(it.world, it.event->target, DICE_LOOT);
    bool lucky = !Game_get(it.world)->swarm &&
                 weft_random_below(&dice, 30 + 3 * it.round->wave * it.round->wave) == 0;
    weft_spawn_at(it.world, lucky ? rare[weft_random_below(&dice, COUNT_OF(rare))] : enemy->loot,
                  at);
    if (!Queen_has(it.world, it.event->target)) return;
    announce(it.round, "The queen is slain");
    for (int i = 0; i < 24; i++)
        weft_spawn_at(it.world, i % 12 ? BigSpark_prefab : Heart_prefab,
                      weft_vec2_add(at, weft_vec2_polar(i * WEFT_PI / 12, 90)));
}

static void kill_target(take_damage_Row it, weft_Vec2 at) {
    weft_Outbox *outbox = weft_outbox(it.world);
    const Explosive *charge = Explosive_get(it.world, it.event->target);
    const Enemy *enemy = Enemy_get(it.world, it.event->target);
    if (charge) detonate(outbox, charge, at);
    if (enemy) {
        it.round->score += enemy->score;
        it.round->kills++;
        Game *game = Game_mut(it.world);
        if (!it.round->bots && it.round->score > game->best) game->best = it.round->score;
        burst(outbox, enemy->gore, at);
        burst(outbox, effect_stain, at);
        weft_play_at(outbox, sound_squish, at);
        drop_loot(it, enemy, at);
    }
    weft_destroy(it.world, it.event->target);
}

static void hurt_hero(take_damage_Row it, const Health *health, weft_Vec2 at) {
    weft_Outbox *outbox = weft_outbox(it.world);
    Hero_mut(it.world, it.event->target)->shield = 0.7f;
    burst(outbox, effect_red_gore, at);
    weft_play_at(outbox, sound_hurt, at);
    weft_Shake_emit(outbox, (weft_Shake){.amount = 9});
    if (health->hp > 0) return;
    set_down(it.world, it.event->target, true);
    Blast_emit(outbox, (Blast){at, 260, 100, 0});
    if (standing_count(it.world) > 0) announce(it.round, "Hold out until the next wave");
}

static void take_damage_system(take_damage_Row it) {
    weft_Entity target = it.event->target;
    const Hero *hero = Hero_get(it.world, target);
    if (hero && (hero->shield > 0 || Down_has(it.world, target) || Game_get(it.world)->swarm))
        return;
    weft_apply_impulse(it.world, target, it.event->push);
    Health *health = Health_mut(it.world, target);
    if (!health) return;
    weft_Vec2 at = WEFT_XY(weft_Position_get(it.world, target));
    health->hp = greater(health->hp - it.event->amount, 0);
    health->flash_until = weft_step_count(it.world) + FLASH_STEPS;
    if (hero)
        hurt_hero(it, health, at);
    else if (health->hp == 0)
        kill_target(it, at);
    else
        weft_play_at(weft_outbox(it.world), sound_hit, at);
}
