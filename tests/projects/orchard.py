"""A small game, for the tests that build one."""

GAME = {
    "rules.yaml": """
name: orchard
import: [weft/space, ./parts/fruit.yaml]
singletons: {Basket: {fields: {count: u32}}}
prefabs: {Apple: {Fruit: {}, Position: {}}}
queries: {hanging: {reads: [Fruit]}}
systems:
  ripen: {writes: [Fruit]}
  pick: {reads: [Fruit], writes: [Basket], exclusive: true}
""",
    "parts/fruit.yaml": "name: fruit\ncomponents:\n  Fruit: {fields: {days: i32 = 3}}\n",
    "main.c": """
#include <stdio.h>
#include "orchard.h"
#include "orchard/pick.h"
#include "orchard/ripen.h"
static void ripen_system(ripen_Row it) { it.fruit->days--; }
static void pick_system(pick_Row it) {
    if (it.fruit->days <= 0) it.basket->count += weft_destroy(it.world, it.entity);
}
int main(void) {
    weft_World *world = orchard_world_create(NULL);
    for (int day = 0; day < 5; day++) Apple_spawn_many(world, 100, NULL), weft_step(world, 1);
    printf("%u %zu", Basket_get(world)->count, hanging_count(world));
    weft_world_destroy(world);
}
""",
}
PROGRAM = "add_executable(orchard main.c)\nweft_add_schema(orchard rules.yaml)\n"


def heading(getting_weft, version="3.21"):
    return f"""
cmake_minimum_required(VERSION {version})
project(user C)
set(WEFT_APP OFF CACHE BOOL "")
add_compile_options(-Wall -Wextra -Wpedantic -Werror)
{getting_weft}
"""
