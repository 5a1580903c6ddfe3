"""A game for timing builds: two systems, and eleven more in three files for each kind of creature.

`Kind` and `kind` in the texts below stand for a creature's name.
"""

KINDS = "ant bee crab dove eel fox gull".split()

SCHEMA = {
    "actions": "  left: [a]\n  right: [d]\n  up: [w]\n  down: [s]\n",
    "axes": "  across: {negative: left, positive: right}\n"
    "  along: {negative: up, positive: down}\n",
    "effects": "  dust: {count: 12}\n",
    "enums": "  Mood: [calm, hungry, afraid]\n",
    "components": """\
  Health:
    doc: Hit points.
    fields: {hp: f32 = 100, most: f32 = 100}
  Player: {fields: {speed: f32 = 240}}
  Stunned: {fields: {seconds: f32}}
""",
    "singletons": "  Weather: {fields: {wind: vec2, warmth: f32 = 1}}\n",
    "events": "",
    "prefabs": "  Hero: {Player: {}, Health: {}, Body: {}, CircleCollider: {}, CircleShape: {}}\n",
    "queries": "",
    "systems": """\
  set_up: {phase: startup, exclusive: true}
  steer: {reads: [Input, Player], writes: [Velocity]}
""",
}

KIND_SCHEMA = {
    "components": """\
  Kind:
    doc: What a kind wants.
    fields: {mood: Mood, goal: vec2, speed: f32 = 60, rival: entity}
  KindBelly: {fields: {food: f32 = 10, appetite: f32 = 0.5}}
  KindSting: {fields: {reload: f32, reach: f32 = 24, damage: f32 = 5}}
  KindGlow: {fields: {phase: f32, strength: f32 = 1}}
  KindNest: {fields: {timer: f32, eggs: u32 = 20, brood: prefab = KindWorker}}
""",
    "singletons": "  KindCensus: {fields: {alive: u32, born: u32, food: f32}}\n",
    "events": "  KindHit: {fields: {target: entity, amount: f32, at: vec2}}\n",
    "prefabs": """\
  KindWorker:
    Kind: {speed: 70}
    KindBelly: {}
    KindGlow: {}
    Health: {hp: 30, most: 30}
    Body: {}
    CircleCollider: {radius: 4}
    CircleShape: {radius: 4}
  KindSoldier: {extends: KindWorker, KindSting: {damage: 8}}
  KindHome: {KindNest: {}, Position: {}}
""",
    "queries": "  kind_nests: {reads: [KindNest, Position]}\n",
    "systems": """\
  kind_wander: {reads: [Position], writes: [Kind]}
  kind_walk: {reads: [Kind, Position, Weather, Stunned], writes: [Velocity], optional: [Stunned]}
  kind_face: {reads: [Velocity], writes: [Rotation], with: [Kind]}
  kind_digest: {reads: [Weather], writes: [KindBelly, Health, Kind]}
  kind_sting: {reads: [Kind, Position], writes: [KindSting], lookups: [Position], emits: [KindHit]}
  kind_suffer: {handles: KindHit, exclusive: true}
  kind_meet: {handles: ContactBegin, exclusive: true}
  kind_hatch: {reads: [Position], writes: [KindNest, KindCensus], exclusive: true}
  kind_count: {reads: [KindBelly], writes: [KindCensus], without: [Stunned]}
  kind_shine: {reads: [Health], writes: [KindGlow, CircleShape], optional: [Health]}
  kind_draw: {phase: draw, reads: [Position, Health, KindGlow], optional: [KindGlow], with: [Kind]}
""",
}

SHARED = """\
#include "wilds.h"

static inline float clamp(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

static inline weft_Vec2 way_to(const weft_Position *from, weft_Vec2 to) {
    return weft_vec2_sub(to, WEFT_XY(from));
}
"""

MAIN = """\
#include <stdio.h>

#include "game.h"
#include "wilds/set_up.h"
#include "wilds/steer.h"

static void set_up_system(set_up_Row it) {
    static const weft_Prefab homes[] = {HOMES};
    Hero_spawn(it.world);
    for (size_t i = 0; i < sizeof homes / sizeof *homes; i++)
        weft_spawn_at(it.world, homes[i], (weft_Vec2){100.0f * (float)i, 300});
}

static void steer_system(steer_Row it) {
    weft_Vec2 way = weft_direction(it.input, 0, axis_across, axis_along);
    WEFT_SET_XY(it.velocity, weft_vec2_scale(way, it.player->speed));
}

int main(void) {
    weft_World *world = wilds_world_create(NULL);
    for (int step = 0; step < 600; step++) weft_step(world, 1 / 60.0f);
    printf("%016llx\\n", (unsigned long long)weft_world_hash(world));
    weft_world_destroy(world);
}
"""

KIND_FILES = {
    "kind_moves.c": """\
#include "game.h"
#include "wilds/kind_digest.h"
#include "wilds/kind_face.h"
#include "wilds/kind_walk.h"
#include "wilds/kind_wander.h"

static void kind_wander_system(kind_wander_Row it) {
    if (weft_vec2_length(way_to(it.position, it.kind->goal)) > 8) return;
    weft_Random dice = weft_random(it.world, it.entity, 1);
    float range = it.kind->mood == Mood_afraid ? 300 : 80;
    it.kind->goal.x = clamp(it.position->x + weft_random_range(&dice, -range, range), 0, 800);
    it.kind->goal.y = clamp(it.position->y + weft_random_range(&dice, -range, range), 0, 600);
}

static void kind_walk_system(kind_walk_Row it) {
    float speed = it.stunned ? 0 : it.kind->speed * it.weather->warmth;
    weft_Vec2 wanted = weft_vec2_scale(weft_vec2_unit(way_to(it.position, it.kind->goal)), speed);
    wanted = weft_vec2_add(wanted, it.weather->wind);
    WEFT_SET_XY(it.velocity, weft_vec2_lerp(WEFT_XY(it.velocity), wanted, clamp(6 * it.dt, 0, 1)));
}

static void kind_face_system(kind_face_Row it) {
    if (fabsf(it.velocity->x) + fabsf(it.velocity->y) < 1) return;
    float turn = weft_atan2(it.velocity->y, it.velocity->x) - it.rotation->angle;
    it.rotation->angle += clamp(turn, -4 * it.dt, 4 * it.dt);
}

static void kind_digest_system(kind_digest_Row it) {
    KindBelly *belly = it.kind_belly;
    belly->food = clamp(belly->food - belly->appetite * it.weather->warmth * it.dt, 0, 10);
    it.health->hp = clamp(it.health->hp + (belly->food > 0 ? 1 : -3) * it.dt, 0, it.health->most);
    it.kind->mood = it.health->hp < 10 ? Mood_afraid : belly->food < 3 ? Mood_hungry : Mood_calm;
}
""",
    "kind_fights.c": """\
#include "game.h"
#include "wilds/kind_meet.h"
#include "wilds/kind_sting.h"
#include "wilds/kind_suffer.h"

static void kind_sting_system(kind_sting_Row it) {
    it.kind_sting->reload -= it.dt;
    const weft_Position *rival = weft_Position_get(it.world, it.kind->rival);
    if (!rival || it.kind_sting->reload > 0) return;
    if (weft_vec2_length(way_to(it.position, WEFT_XY(rival))) > it.kind_sting->reach) return;
    it.kind_sting->reload = 0.8f;
    KindHit_emit(it.outbox, (KindHit){it.kind->rival, it.kind_sting->damage, WEFT_XY(rival)});
}

static void kind_suffer_system(kind_suffer_Row it) {
    Health *health = Health_mut(it.world, it.event->target);
    if (!health) return;
    health->hp -= it.event->amount;
    weft_Burst dust = {.effect = effect_dust, .position = it.event->at};
    weft_Burst_emit(weft_outbox(it.world), dust);
    if (health->hp <= 0)
        weft_destroy(it.world, it.event->target);
    else
        Stunned_set(it.world, it.event->target, (Stunned){0.5f});
}

static void kind_meet_system(kind_meet_Row it) {
    Kind *own = Kind_mut(it.world, it.event->a);
    if (own && !Kind_has(it.world, it.event->b)) own->rival = it.event->b;
}
""",
    "kind_nests.c": """\
#include "game.h"
#include "wilds/kind_count.h"
#include "wilds/kind_draw.h"
#include "wilds/kind_hatch.h"
#include "wilds/kind_shine.h"

static bool is_crowded(const weft_World *world, const weft_Position *place) {
    int near = 0;
    for (kind_nests_Iter nest = kind_nests_iter(world); kind_nests_next(&nest);)
        near += weft_vec2_length(way_to(place, WEFT_XY(nest.position))) < 50;
    return near > 3;
}

static void kind_hatch_system(kind_hatch_Row it) {
    it.kind_nest->timer -= it.dt;
    if (it.kind_nest->timer > 0 || !it.kind_nest->eggs || is_crowded(it.world, it.position)) return;
    it.kind_nest->timer = 0.4f;
    weft_Entity young = it.kind_nest->eggs-- % 4 ? weft_spawn_prefab(it.world, it.kind_nest->brood)
                                                 : KindSoldier_spawn(it.world);
    weft_Position_set(it.world, young, *it.position);
    it.kind_census->born++;
}

static void kind_count_system(kind_count_Row it) {
    it.kind_census->alive++;
    it.kind_census->food += it.kind_belly->food;
}

static void kind_shine_system(kind_shine_Row it) {
    float vigour = it.health ? it.health->hp / it.health->most : 1;
    it.kind_glow->phase += vigour * it.dt;
    if (it.kind_glow->phase > 1) it.kind_glow->phase -= 1;
    it.circle_shape->color.a = (uint8_t)(155 + 100 * it.kind_glow->phase * it.kind_glow->strength);
}

static void kind_draw_system(kind_draw_Row it) {
    weft_Rect bar = {it.position->x - 5, it.position->y - 9, it.health->hp / it.health->most, 2};
    weft_draw_rect(it.canvas, bar, (weft_Color){80, 220, 80, 255}, &(weft_Style){.layer = 9});
    if (!it.kind_glow) return;
    weft_Color halo = {255, 240, 160, (uint8_t)(90 * it.kind_glow->phase)};
    weft_draw_circle(it.canvas, WEFT_XY(it.position), 9, halo, NULL);
}
""",
}


def named(text, kind):
    return text.replace("Kind", kind.title()).replace("kind", kind)


def sample_game(systems):
    """The text of each file, by its name."""
    kinds = KINDS[: (systems - 2) // 11]
    schema = "name: wilds\nimport: [weft/physics, weft/render, weft/input]\n"
    for section, shared in SCHEMA.items():
        own = "".join(named(KIND_SCHEMA.get(section, ""), kind) for kind in kinds)
        schema += f"{section}:\n{shared}{own}"
    homes = ", ".join(named("KindHome_prefab", kind) for kind in kinds)
    files = {"wilds.yaml": schema, "game.h": SHARED, "main.c": MAIN.replace("HOMES", homes)}
    for kind in kinds:
        files |= {named(name, kind): named(text, kind) for name, text in KIND_FILES.items()}
    return files
