/* The heroes: their controls, movement and weapons. */
#include "game.h"

#include "arena/fire_weapons.h"
#include "arena/move_heroes.h"
#include "arena/read_controls.h"
#include "arena/suffer_bites.h"
#include "arena/whirl_shuttles.h"

static const float DASH_SECONDS = 0.17f, DASH_SPEED = 820, AIM_RANGE = 480;

float damage_factor(const Round *round) { return 1 + 0.35f * round->ranks[Upgrade_damage]; }

weft_Vec2 shuttle_offset(const Round *round, int index) {
    float turns = round->seconds * 0.6f + (float)index / round->ranks[Upgrade_shuttles];
    return weft_vec2_polar(turns * 2 * WEFT_PI, 82);
}

void set_down(weft_World *world, weft_Entity hero, bool down) {
    weft_Sprite_mut(world, hero)->tint.a = down ? 70 : 255;
    if (down)
        Down_add(world, hero);
    else
        Down_remove(world, hero);
}

/* Alone, a player may use either set of keys and any pad. */
static void read_controls_system(read_controls_Row it) {
    int player = it.round->players == 1 && !it.input->online ? WEFT_ANY_PLAYER : it.hero->player;
    it.intent->move = weft_direction(it.input, player, axis_move_x, axis_move_y);
    it.intent->aim = weft_direction(it.input, player, axis_aim_x, axis_aim_y);
    it.intent->dash = weft_pressed(it.input, player, action_dash);
    if (weft_held(it.input, player, action_point))
        it.intent->aim = way_to(WEFT_XY(it.position), it.input->world_pointers[it.hero->player]);
}

static void move_heroes_system(move_heroes_Row it) {
    Hero *hero = it.hero;
    float pace = weft_vec2_length(it.intent->move);
    hero->shield = greater(hero->shield - it.dt, 0);
    hero->dash = greater(hero->dash - it.dt, 0);
    it.animator->speed = pace;
    if (it.intent->dash && hero->dash == 0 && pace > 0) {
        hero->dash = DASH_RECHARGE;
        hero->shield = greater(hero->shield, 0.4f);
        weft_play_at(it.outbox, sound_dash, WEFT_XY(it.position));
    }
    float speed = hero->speed * (1 + 0.08f * it.round->ranks[Upgrade_boots]);
    if (hero->dash > DASH_RECHARGE - DASH_SECONDS && pace > 0) {
        WEFT_SET_XY(it.velocity, weft_vec2_scale(it.intent->move, DASH_SPEED / pace));
        burst(it.outbox, effect_trail, WEFT_XY(it.position));
    } else {
        steer(it.velocity, weft_vec2_scale(it.intent->move, speed), 16, it.dt);
    }
}

static void fire_volley(fire_weapons_Row it, const WeaponStats *weapon, float aim) {
    weft_Random dice = weft_random(it.world, it.entity, DICE_AIM);
    int count = weapon->count + it.round->ranks[Upgrade_needles];
    for (int i = 0; i < count; i++) {
        int from_middle = (i + 1) / 2 * (i % 2 ? 1 : -1);
        float angle = aim + weapon->gap * from_middle + weft_random_range(&dice, -0.03f, 0.03f);
        weft_Entity entity = weft_spawn_at(it.world, weapon->shot, WEFT_XY(it.position));
        Shot *shot = Shot_mut(it.world, entity);
        if (!shot) return;
        Explosive *warhead = Explosive_mut(it.world, entity);
        if (warhead) warhead->damage *= damage_factor(it.round);
        shot->damage *= damage_factor(it.round);
        shot->pierce += warhead ? 0 : it.round->ranks[Upgrade_pierce];
        weft_Velocity *velocity = weft_Velocity_mut(it.world, entity);
        WEFT_SET_XY(velocity, weft_vec2_polar(angle, weapon->speed));
        weft_Rotation_set(it.world, entity, (weft_Rotation){angle});
    }
    weft_play_at(weft_outbox(it.world), weapon->sound, WEFT_XY(it.position));
}

static void fire_weapons_system(fire_weapons_Row it) {
    Hero *hero = it.hero;
    hero->weapon_seconds = greater(hero->weapon_seconds - it.dt, 0);
    if (hero->weapon_seconds == 0) hero->weapon = weapon_needle;
    if (hero->reload > 0) hero->reload -= it.dt * (1 + 0.18f * it.round->ranks[Upgrade_haste]);

    weft_Vec2 here = WEFT_XY(it.position), aim = it.intent->aim;
    weft_Filter enemies = {.layers = enemy_layers(it.world)};
    weft_Hit nearest;
    if (weft_vec2_length(aim) == 0 && weft_nearest(it.world, here, AIM_RANGE, &enemies, &nearest))
        aim = weft_vec2_sub(WEFT_XY(weft_Position_get(it.world, nearest.entity)), here);
    bool aiming = weft_vec2_length(aim) > 0;
    if (aiming || weft_vec2_length(it.intent->move) > 0)
        turn_to(it.rotation, aiming ? aim : it.intent->move, 20, it.dt);

    const WeaponStats *weapon = weapon_entry(it.world, hero->weapon);
    if (!aiming || hero->reload > 0 || !weapon) return;
    hero->reload += weapon->interval;
    fire_volley(it, weapon, weft_vec2_angle(aim));
}

static void whirl_shuttles_system(whirl_shuttles_Row it) {
    weft_Filter enemies = {.layers = enemy_layers(it.world)};
    for (int i = 0; i < it.round->ranks[Upgrade_shuttles]; i++) {
        weft_Vec2 offset = shuttle_offset(it.round, i);
        weft_Entity found[6];
        size_t count = weft_overlap_circle(it.world, weft_vec2_add(WEFT_XY(it.position), offset),
                                           20, &enemies, found, COUNT_OF(found));
        for (size_t k = 0; k < count && k < COUNT_OF(found); k++)
            Damage_emit(it.outbox, (Damage){found[k], 12 * damage_factor(it.round),
                                            weft_vec2_scale(offset, 3)});
    }
}

static void suffer_bites_system(suffer_bites_Row it) {
    weft_Filter enemies = {.layers = enemy_layers(it.world)};
    weft_Vec2 here = WEFT_XY(it.position);
    weft_Hit hit;
    if (it.hero->shield > 0 || !weft_nearest(it.world, here, 17, &enemies, &hit)) return;
    const Enemy *enemy = Enemy_get(it.world, hit.entity);
    if (enemy)
        Damage_emit(it.outbox, (Damage){it.entity, enemy->bite, weft_vec2_scale(hit.normal, 2500)});
}
