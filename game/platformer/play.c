/* The simulation: two levels, a rope bridge, bricks to break and signs to read. */
#include "platformer.h"
#include "platformer/begin.h"
#include "platformer/break_bricks.h"
#include "platformer/build_bridges.h"
#include "platformer/interrupt.h"
#include "platformer/leave_sign.h"
#include "platformer/obey.h"
#include "platformer/run.h"
#include "platformer/touch.h"
#include "platformer/travel.h"

enum { PLANK = 12, LOWEST = 260 };

/* The camera is a child of the level, so that all of it goes together. */
static void enter_level(weft_World *world, Game *game) {
    weft_destroy(world, game->level);
    game->level = weft_spawn_map(world, game->next, weft_vec2(0, 0));
    weft_Audio_mut(world)->music = game->next == map_cavern ? track_deep : track_day;
    weft_Camera view = weft_Camera_default();
    view.bounds = weft_TileMap_get(world, game->level)->bounds;
    view.lag = 0.12f;
    for (heroes_Iter hero = heroes_iter(world); heroes_next(&hero);) view.target = hero.entity;
    weft_Entity camera = weft_spawn(world);
    weft_Camera_set(world, camera, view);
    weft_set_parent(world, camera, game->level);
}

static void begin_system(begin_Row it) { enter_level(it.world, it.game); }

static void travel_system(travel_Row it) {
    if (it.event->amount < 1) return;
    enter_level(it.world, it.game);
    it.screen_fade->goal = 0;
}

/* Each plank hangs from the one before it. A null entity is the world, which holds the ends. */
static void build_bridges_system(build_bridges_Row it) {
    weft_Vec2 from = WEFT_XY(it.position), anchor = from;
    int planks = (int)(it.map_path->points.items[1].x / PLANK);
    weft_Entity last = weft_null_entity();
    for (int i = 0; i < planks; i++) {
        weft_Vec2 at = {from.x + ((float)i + 0.5f) * PLANK, from.y};
        weft_Entity plank = weft_spawn_at(it.world, Plank_prefab, at);
        weft_set_parent(it.world, plank, it.entity);
        weft_HingeJoint *hinge = weft_HingeJoint_mut(it.world, plank);
        hinge->a = plank, hinge->b = last, hinge->anchor_b = anchor;
        last = plank, anchor = weft_vec2(PLANK / 2.0f, 0);
    }
    /* A little short of the planks' length, so that it sags. */
    weft_Vec2 to = {from.x + (float)(planks * PLANK) - 1, from.y};
    weft_HingeJoint_set(it.world, it.entity,
                        (weft_HingeJoint){.a = last, .anchor_a = anchor, .anchor_b = to});
    Bridge_remove(it.world, it.entity);
}

static void set_mode(Game *game, weft_Time *time, Mode mode) {
    game->mode = mode;
    time->paused = mode != Mode_playing;
}

static void obey_system(obey_Row it) { set_mode(it.game, it.time, it.event->mode); }

static void interrupt_system(interrupt_Row it) {
    if (weft_pressed(it.input, 0, action_pause)) set_mode(it.game, it.time, Mode_paused);
    if (weft_pressed(it.input, 0, action_read) && !weft_is_null(it.hero->sign))
        set_mode(it.game, it.time, Mode_reading);
}

static void run_system(run_Row it) {
    it.velocity->x = it.hero->speed * weft_axis(it.input, 0, axis_walk);
    if (it.velocity->x != 0) it.sprite->flip_x = it.velocity->x < 0;
    it.animator->animation = it.velocity->x != 0 ? animation_run : animation_stand;
    it.hero->grace = it.character->grounded ? 0.1f : it.hero->grace - it.dt;
    if (it.hero->grace > 0 && weft_pressed(it.input, 0, action_jump)) {
        it.velocity->y = -it.hero->leap;
        it.hero->grace = 0;
        weft_play(it.outbox, sound_hop);
    }
    if (it.velocity->y < 0 && weft_released(it.input, 0, action_jump)) it.velocity->y /= 2;
    if (it.position->y > LOWEST) it.screen_fade->goal = 1;
}

static void break_bricks_system(break_bricks_Row it) {
    weft_TileHit hit;
    float upwards = weft_same(it.entity, it.event->a) ? -it.event->normal.y : it.event->normal.y;
    if (upwards < 0.7f || !weft_tile_behind(it.world, it.other, it.event->point, &hit)) return;
    if (hit.tile != weft_tile_of_class(it.world, hit.map, "brick")) return;
    weft_set_tile(it.world, hit.map, hit.layer, hit.x, hit.y, 0);
    weft_Vec2 at = weft_cell_to_position(it.world, hit.map, hit.layer, hit.x, hit.y);
    weft_Burst_emit(it.outbox, (weft_Burst){effect_rubble, .position = at});
    weft_play(it.outbox, sound_crunch);
}

static void squash(weft_World *world, weft_Entity slug) {
    Slug_remove(world, slug);
    weft_Flash_add(world, slug);
    weft_start_tween(world, slug,
                     (weft_Tween){"Sprite.size", weft_tween_vector(16, 16),
                                  weft_tween_vector(24, 1), .seconds = 0.25f,
                                  .destroys_target = true});
}

static void touch_system(touch_Row it) {
    const Door *door = Door_get(it.world, it.other);
    if (door) {
        it.game->next = door->leads_to;
        it.screen_fade->goal = 1;
    } else if (Sign_has(it.world, it.other)) {
        it.hero->sign = it.other;
    } else if (Coin_has(it.world, it.other)) {
        it.game->coins++;
        weft_play(it.outbox, sound_coin);
        weft_destroy(it.world, it.other);
    } else if (Slug_has(it.world, it.other) && it.velocity->y > 60) {
        it.velocity->y = -it.hero->leap * 0.7f;
        weft_play(it.outbox, sound_crunch);
        squash(it.world, it.other);
    } else if (Slug_has(it.world, it.other)) {
        it.screen_fade->goal = 1;
        weft_Flash_add(it.world, it.entity);
    }
}

static void leave_sign_system(leave_sign_Row it) {
    if (weft_same(it.hero->sign, it.other)) it.hero->sign = weft_null_entity();
}
