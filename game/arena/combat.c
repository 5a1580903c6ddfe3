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

static void bowl_over_system(bowl_over_Row it) {
    float speed = weft_vec2_length(WEFT_XY(it.velocity));
    if (speed > 150 && Enemy_has(it.world, it.other))
        Damage_emit(it.outbox, (Damage){it.other, speed / 4, WEFT_XY(it.velocity)});
}

static void explode_system(explode_Row it) {
    const Blast *blast = it.event;
    weft_Entity found[MOST_IN_A_BLAST];
    size_t count =
        weft_overlap_circle(it.world, blast->position, blast->radius, NULL, found, COUNT_OF(found));
    for (size_t i = 0; i < count && i < COUNT_OF(found); i++) {
        weft_Vec2 out = way_to(blast->position, WEFT_XY(weft_Position_get(it.world, found[i])));
        float amount = Hero_has(it.world, found[i]) ? blast->damage_to_heroes : blast->damage;
        if (amount > 0)
            Damage_emit(it.outbox, (Damage){found[i], amount, weft_vec2_scale(out, 550)});
    }
    burst(it.outbox, effect_fireball, blast->position);
    burst(it.outbox, blast->radius > 250 ? effect_nova : effect_shockwave, blast->position);
    weft_play_at(it.outbox, sound_blast, blast->position);
    weft_Shake_emit(it.outbox, (weft_Shake){.amount = lesser(blast->radius / 25, 14)});
}

static void drop_loot(take_damage_Row it, weft_Vec2 at) {
    static const weft_Prefab rare[] = {Heart_prefab,      Heart_prefab,       ScatterToken_prefab,
                                       LanceToken_prefab, RocketToken_prefab, Nova_prefab};
    weft_Random dice = weft_random(it.world, it.entity, DICE_LOOT);
    bool lucky =
        !it.game->swarm && weft_random_below(&dice, 30 + 3 * it.round->wave * it.round->wave) == 0;
    weft_spawn_at(it.world, lucky ? rare[weft_random_below(&dice, COUNT_OF(rare))] : it.enemy->loot,
                  at);
    if (!Queen_has(it.world, it.entity)) return;
    announce(it.round, "The queen is slain");
    for (int i = 0; i < 24; i++)
        weft_spawn_at(it.world, i % 12 ? BigSpark_prefab : Heart_prefab,
                      weft_vec2_add(at, weft_vec2_polar(i * WEFT_PI / 12, 90)));
}

static void kill_target(take_damage_Row it, weft_Vec2 at) {
    weft_Outbox *outbox = weft_outbox(it.world);
    if (it.explosive) detonate(outbox, it.explosive, at);
    if (it.enemy) {
        it.round->score += it.enemy->score;
        it.round->kills++;
        if (!it.round->bots && it.round->score > it.game->best) it.game->best = it.round->score;
        burst(outbox, it.enemy->gore, at);
        burst(outbox, effect_stain, at);
        weft_play_at(outbox, sound_squish, at);
        drop_loot(it, at);
    }
    weft_destroy(it.world, it.entity);
}

static void hurt_hero(take_damage_Row it, weft_Vec2 at) {
    weft_Outbox *outbox = weft_outbox(it.world);
    it.hero->shield = 0.7f;
    burst(outbox, effect_red_gore, at);
    weft_play_at(outbox, sound_hurt, at);
    weft_Shake_emit(outbox, (weft_Shake){.amount = 9});
    if (it.health->hp > 0) return;
    set_down(it.world, it.entity, true);
    Blast_emit(outbox, (Blast){at, 260, 100, 0});
    if (standing_count(it.world) > 0) announce(it.round, "Hold out until the next wave");
}

static void take_damage_system(take_damage_Row it) {
    if (it.hero && (it.hero->shield > 0 || it.game->swarm)) return;
    weft_apply_impulse(it.world, it.entity, it.event->push);
    if (!it.health) return;
    weft_Vec2 at = WEFT_XY(it.position);
    it.health->hp = greater(it.health->hp - it.event->amount, 0);
    it.health->flash_until = weft_step_count(it.world) + FLASH_STEPS;
    if (it.hero)
        hurt_hero(it, at);
    else if (it.health->hp == 0)
        kill_target(it, at);
    else
        weft_play_at(weft_outbox(it.world), sound_hit, at);
}
