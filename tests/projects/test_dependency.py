"""Weft as a subdirectory and through FetchContent, in paths with spaces."""

import subprocess
import sys

import pytest
from building import ROOT, attempt, configure, copy_checkout, make, run, write

HEADING = """
cmake_minimum_required(VERSION 3.21)
project(user C)
set(WEFT_APP OFF CACHE BOOL "")
add_compile_options(-Wall -Wextra -Wpedantic -Werror)
"""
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


def listing(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_one_build_after_an_edit_is_enough_and_a_second_does_nothing(tmp_path, generator):
    checkout, game, build = (
        copy_checkout(tmp_path / "the engine"),
        tmp_path / "my game",
        tmp_path / "b é",
    )
    untouched = listing(checkout)
    write(
        game, GAME | {"CMakeLists.txt": f'{HEADING}add_subdirectory("{checkout}" weft)\n{PROGRAM}'}
    )
    configure(game, build, generator=generator)

    def edit_and_run(**changes):
        for name, (old, new) in changes.items():
            path = next(game.rglob(f"{name}.*"))
            path.write_text(path.read_text().replace(old, new))
        make(build)
        again = make(build)
        assert "Generating" not in again and "Building" not in again and "Linking" not in again
        return run(build / "orchard")

    assert edit_and_run() == "300 200"
    assert edit_and_run(fruit=("components:", "components:\n  First: {}")) == "300 200"
    assert (
        edit_and_run(fruit=("= 3", "= 2, pips: u8 = 1"), main=("days--", "days -= it.fruit->pips"))
        == "400 100"
    )
    assert edit_and_run(rules=("ripen: {", "ripen: {with: [First], ")) == "0 500"

    write(game, {"rules.yaml": GAME["rules.yaml"].replace("[Basket]", "[Baskit]")})
    status, output = attempt("cmake", "--build", build)
    assert status != 0 and "rules.yaml:9:35: error:" in output and "Traceback" not in output
    renamed = {name: GAME[name].replace("orchard", "grove") for name in ("rules.yaml", "main.c")}
    write(game, renamed)
    assert edit_and_run() == "400 100"
    assert listing(checkout) == untouched
    assert not list(build.rglob("test-*")) and not list(build.rglob("weft-demo"))


SHARED = {
    "stats.yaml": "name: stats\nimport: [weft/space]\ncomponents: {Health: {fields: {hp: i32}}}\n"
    "systems: {heal: {writes: [Health]}}\n",
    "stats.c": '#include "stats/heal.h"\n'
    "static void heal_system(heal_Row it) { it.health->hp += 10; }\n",
    "main.c": """
#include <stdio.h>
int run_red(void), run_blue(void);
int main(void) { printf("%d %d", run_red(), run_blue()); }
""",
}
SIDE = """
#include "SIDE/move.h"
static void move_system(move_Row it) { it.health->hp += it.speed->value; }
int run_SIDE(void) {
    weft_World *world = SIDE_world_create(NULL);
    weft_Entity unit = Unit_spawn(world);
    weft_step(world, 1);
    int hp = Health_get(world, unit)->hp;
    weft_world_destroy(world);
    return hp;
}
"""
SIDE_SCHEMA = """
name: {side}
import: [{imports}]
components: {{Speed: {{fields: {{value: i32 = {speed}}}}}}}
prefabs: {{Unit: {{Health: {{}}, Speed: {{}}}}}}
systems: {{move: {{writes: [Health], reads: [Speed]}}}}
"""
SPY = """
#include <stdio.h>
#include "spy.h"
#include "spy/snoop.h"
static void snoop_system(snoop_Row it) {
    if (Secret_get(it.world, it.entity)) puts("seen");
}
int main(void) {
    weft_World *world = spy_world_create(NULL);
    Secret_add(world, Agent_spawn(world));
    weft_step(world, 1);
    weft_world_destroy(world);
}
"""
SPY_SCHEMA = """
name: spy
components: {Secret: {fields: {x: i32}}, Eye: {}}
prefabs: {Agent: {Eye: {}}}
systems: {snoop: {with: [Eye]}}
"""


@pytest.fixture(scope="module")
def fetched(tmp_path_factory):
    """A project that gets Weft from a git URL."""
    top = tmp_path_factory.mktemp("fetch")
    checkout, game = copy_checkout(top / "weft repo"), top / "a game"
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in (["init", "-b", "main"], ["add", "."], [*identity, "commit", "-m", "Weft"]):
        run("git", *command, cwd=checkout)
    write(game, SHARED | {"spy.c": SPY, "spy.yaml": SPY_SCHEMA})
    for side, speed, imports in (
        ("red", 1, "./stats.yaml"),
        ("blue", 2, "weft/physics, ./stats.yaml"),
    ):
        schema = SIDE_SCHEMA.format(side=side, speed=speed, imports=imports)
        write(game, {f"{side}.c": SIDE.replace("SIDE", side), f"{side}.yaml": schema})
    lists = f"""{HEADING}
include(FetchContent)
FetchContent_Declare(weft GIT_REPOSITORY "file://{checkout}" GIT_TAG main)
FetchContent_MakeAvailable(weft)
add_library(stats STATIC stats.c)
weft_add_schema(stats stats.yaml)
add_executable(both main.c red.c blue.c)
weft_add_schema(both red.yaml)
weft_add_schema(both blue.yaml)
target_link_libraries(both stats)
add_executable(spy spy.c)
weft_add_schema(spy spy.yaml)
"""
    write(game, {"CMakeLists.txt": lists})
    configure(game, game / "build")
    make(game / "build")
    return game


def test_two_schemas_and_a_library_that_both_import_link_into_one_program(fetched):
    assert run(fetched / "build/both") == "11 12"


def test_the_core_has_no_writable_globals(fetched):
    symbols = run("objdump", "-t", next(fetched.rglob("libweft_core.a"))).splitlines()
    objects = [line for line in symbols if " O " in line]
    assert (
        objects
        and [line for line in objects if ".rodata" not in line and ".rel.ro" not in line] == []
    )


def test_a_debug_build_stops_a_system_that_reads_what_it_did_not_declare(fetched):
    write(fetched, {"spy.c": SPY, "spy.yaml": SPY_SCHEMA})
    make(fetched / "build")
    status, output = attempt(fetched / "build/spy")
    assert status != 0 and "system 'snoop' looks up 'Secret' without declaring it" in output
    write(fetched, {"spy.yaml": SPY_SCHEMA.replace("[Eye]}}", "[Eye], lookups: [Secret]}}")})
    make(fetched / "build")
    assert run(fetched / "build/spy") == "seen\n"


@pytest.mark.parametrize("include", ["", '#include "spy/snoop.h"\n'])
def test_a_missing_system_function_is_shown(fetched, include):
    main = '#include "spy.h"\nint main(void) { return !spy_world_create(NULL); }\n'
    write(fetched, {"spy.c": include + main, "spy.yaml": SPY_SCHEMA})
    status, output = attempt("cmake", "--build", fetched / "build")
    assert status != 0 and "static void snoop_system(snoop_Row it) {" in output
    assert include or '#include "spy/snoop.h"' in output


def test_a_python_without_the_modules_stops_the_configure_step_with_the_fix(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    status, output = attempt(
        "cmake", "-S", ROOT, "-B", tmp_path / "b", f"-DWEFT_PYTHON={tmp_path}/bare/bin/python"
    )
    assert status != 0 and "apt-get install python3-yaml python3-jinja2" in output


def test_a_missing_sdl_library_stops_the_configure_step_with_the_fix(tmp_path):
    hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("SDL2_ttf", "PkgConfig")]
    status, output = attempt("cmake", "-S", ROOT, "-B", tmp_path, *hidden)
    assert (
        status != 0 and "Weft needs SDL2_ttf" in output and "apt-get install libsdl2-dev" in output
    )
