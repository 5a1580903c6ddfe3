/* Pickups, levels and upgrades. */
#include "game.h"

#include "arena/collect.h"
#include "arena/draw_in_pickups.h"
#include "arena/level_up.h"

uint32_t sparks_for_level(const Round *round) {
    uint32_t level = round->level;
    return (4 + 5 * level + level * level * 3 / 4) * (round->players + 1u) / 2;
}

static void draw_in_pickups_system(draw_in_pickups_Row it) {
    weft_Vec2 here = WEFT_XY(it.position);
    Prey prey = nearest_prey(it.hunt, here);
    float distance = weft_vec2_distance(prey.position, here);
    float reach = it.pickup->gift == Gift_sparks ? 115 + 45 * it.round->ranks[Upgrade_magnet] : 60;
    if (weft_is_null(prey.hero) || (it.pickup->speed == 0 && distance > reach)) return;
    it.pickup->speed += 1400 * it.dt;
    float stride = lesser(it.pickup->speed * it.dt, distance);
    WEFT_SET_XY(it.position, weft_vec2_add_scaled(here, way_to(here, prey.position), stride));
    if (distance < 22) Collect_emit(it.outbox, (Collect){it.entity, prey.hero});
}

/* Clears the screen, and calls in every spark. */
static void set_off_nova(collect_Row it, weft_Vec2 at) {
    Blast_emit(it.outbox, (Blast){at, 620, 40 * toughness(it.round), 0});
    for (pickups_Iter each = pickups_iter(it.world); pickups_next(&each);) {
        Pickup called = *each.pickup;
        called.speed += 1;
        if (called.gift == Gift_sparks) Pickup_set_later(it.outbox, each.entity, called);
    }
}

static void collect_system(collect_Row it) {
    const Pickup *pickup = Pickup_get(it.world, it.event->pickup);
    if (!pickup) return;
    weft_Vec2 at = WEFT_XY(weft_Position_get(it.world, it.event->pickup));
    switch (pickup->gift) {
    case Gift_sparks: it.round->sparks += pickup->amount; break;
    case Gift_healing:
        it.health->hp = lesser(it.health->hp + pickup->amount, it.health->most);
        break;
    case Gift_nova: set_off_nova(it, at); break;
    case Gift_weapon:
        it.hero->weapon = pickup->weapon;
        it.hero->weapon_seconds = WEAPON_SECONDS;
        break;
    }
    bool common = pickup->gift == Gift_sparks;
    if (!common) burst(it.outbox, effect_glitter, at);
    weft_play_at(it.outbox, common ? sound_spark : sound_pickup, at);
    weft_destroy_later(it.outbox, it.event->pickup);
}

void take_upgrade(weft_World *world, Upgrade upgrade) {
    Round *round = Round_mut(world);
    if (round->ranks[upgrade] < MOST_RANKS) round->ranks[upgrade]++;
    round->level++;
    for (heroes_Iter each = heroes_iter(world); heroes_next(&each);) {
        if (upgrade == Upgrade_vigour) each.health->most += 20;
        if (upgrade == Upgrade_vigour)
            each.health->hp = lesser(each.health->hp + 50, each.health->most);
        each.hero->shield = greater(each.hero->shield, 0.8f);
        burst(weft_outbox(world), effect_glitter, WEFT_XY(each.position));
    }
}

/* Three different ones while there are three. Vigour never runs out. */
static void draw_offers(const weft_World *world, Round *round) {
    weft_Random dice = weft_random(world, weft_null_entity(), DICE_OFFERS);
    Upgrade open[UPGRADES];
    uint32_t count = 0;
    for (int each = 0; each < UPGRADES; each++)
        if (round->ranks[each] < MOST_RANKS || each == Upgrade_vigour)
            open[count++] = (Upgrade)each;
    for (size_t i = 0; i < COUNT_OF(round->offers); i++) {
        uint32_t drawn = weft_random_below(&dice, count);
        round->offers[i] = open[drawn];
        if (count > 1) open[drawn] = open[--count];
    }
}

static Upgrade bots_choice(const Round *round) {
    static const Upgrade liked[] = {Upgrade_needles, Upgrade_damage, Upgrade_pierce, Upgrade_haste,
                                    Upgrade_shuttles};
    for (size_t i = 0; i < COUNT_OF(liked); i++)
        for (size_t offer = 0; offer < COUNT_OF(round->offers); offer++)
            if (round->offers[offer] == liked[i]) return liked[i];
    return round->offers[0];
}

static void level_up_system(level_up_Row it) {
    if (it.round->sparks < sparks_for_level(it.round)) return;
    it.round->sparks -= sparks_for_level(it.round);
    draw_offers(it.world, it.round);
    weft_play(weft_outbox(it.world), sound_fanfare);
    if (it.round->bots)
        take_upgrade(it.world, bots_choice(it.round));
    else
        set_mode(it.world, Mode_choosing);
}
