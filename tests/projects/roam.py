"""A small game for `weft run`. Each step it writes down what it sees, in the file `seen`."""

CMAKE = """\
cmake_minimum_required(VERSION 3.21)
project(roam C)
find_package(weft REQUIRED)
file(GLOB sources *.c)
add_executable(roam ${sources})
weft_add_schema(roam roam.yaml)
target_link_libraries(roam PRIVATE weft::app)
"""

SCHEMA = """\
name: roam
import: [weft/tiled, weft/physics, weft/input]
constants: {PACE: 50}
maps: {field: field.tmj}
actions: {right: [d], menu: [m], pause: [p]}
catalogs:
  tools: {type: tool, entry: ToolStats}
tools:
  axe: {power: 3}
structs:
  ToolStats: {fields: {power: i32}}
components:
  Walker: {fields: {speed: f32, age: i32, glow: {type: i32, saved: false}}}
  Luck: {fields: {level: i32 = 7}}
  Dust: {saved: false, fields: {amount: i32}}
singletons:
  Menu: {local: true, fields: {open: bool, about: entity}}
  Weather: {fields: {wind: i32}}
buffers:
  trail: {type: i32, saved: false}
initial:
  Weather: {wind: 1}
machines:
  Mood:
    states:
      calm: {transitions: [{to: cross, after: 9000}]}
      cross: {}
prefabs:
  Hero:
    Walker: {speed: PACE}
    Mood: {}
    Position: {x: 40, y: 60}
    CircleShape: {radius: 12, color: "#4cc9f0"}
queries:
  heroes: {reads: [Walker, Position, Mood]}
  walls: {reads: [BoxCollider]}
systems:
  walk: {reads: [Input], writes: [Walker, Position]}
"""

MAP = """\
{"type": "map", "orientation": "orthogonal", "width": 4, "height": 4, "tilewidth": 16,
 "tileheight": 16, "tilesets": [], "layers": [
  {"type": "objectgroup", "name": "solid", "id": 1,
   "properties": [{"name": "solid", "type": "bool", "value": true}],
   "objects": [{"id": 1, "x": 0, "y": 200, "width": 64, "height": 8}]}]}
"""

MAIN = r"""
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "roam.h"
#include "roam/mood.h"
#include "roam/walk.h"

enum { EDITION = 1 };

static void walk_system(walk_Row it) {
    if (weft_held(it.input, 0, action_right)) it.position->x += it.walker->speed * it.dt;
    it.walker->age++; /* in each step */
}

static void start(weft_App *app, weft_World *world) {
    weft_Entity hero = Hero_spawn(world);
    Walker_mut(world, hero)->glow = getpid();
    Dust_set(world, hero, (Dust){getpid()});
    Menu_mut(world)->about = hero;
    if (trail_resize(world, 3)) trail_mut(world)[2] = getpid();
    weft_spawn_map(world, map_field, (weft_Vec2){0, 0});
}

static void between_steps(weft_App *app, weft_World *world) {
    if (weft_pressed(weft_Input_get(world), 0, action_menu)) Menu_mut(world)->open = true;
    if (weft_pressed(weft_Input_get(world), 0, action_pause)) weft_app_set_paused(app, true);
    if (remove("crash") == 0) abort();
}

static void each_frame(weft_App *app, weft_World *world) {
    heroes_Iter hero = heroes_iter(world);
    walls_Iter wall = walls_iter(world);
    if (!heroes_next(&hero) || !walls_next(&wall)) return;
    const Dust *dust = Dust_get(world, hero.entity);
    char name[32];
    snprintf(name, sizeof name, "seen.%d", getpid());
    FILE *file = fopen(name, "w");
    fprintf(file, "pid=%d edition=%d x=%g speed=%g age=%d step=%d glow=%d dust=%d menu=%d about=%d "
            "paused=%d luck=%d lucky=%d power=%d wind=%d cross=%d wall=%g trail=%d round=%d",
            getpid(), EDITION, hero.position->x, (double)hero.walker->speed, hero.walker->age,
            (int)weft_step_count(world), hero.walker->glow, dust ? dust->amount : 0,
            Menu_get(world)->open, weft_same(Menu_get(world)->about, hero.entity),
            weft_app_paused(app), Luck_default().level, Luck_has(world, hero.entity),
            tool_entry(world, tool_axe)->power, Weather_get(world)->wind,
            hero.mood->state == MoodState_cross, wall.box_collider->width,
            trail_count(world) == 3 ? trail_get(world)[2] : 0,
            weft_CircleShape_has(world, hero.entity));
    fclose(file);
    rename(name, "seen");
}

int main(int argc, char **argv) {
    weft_AppDesc app = {.title = "Roam", .width = 640, .height = 360, .create = roam_world_create,
                        .start = start, .between_steps = between_steps, .each_frame = each_frame};
    return weft_app_run(&app, argc, argv);
}
"""

FILES = {"CMakeLists.txt": CMAKE, "roam.yaml": SCHEMA, "field.tmj": MAP, "main.c": MAIN}
