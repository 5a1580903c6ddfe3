"""Weft's CMake as games use it, in paths with spaces."""

import subprocess
import sys

import pytest
from building import ROOT, attempt, configure, edit, is_idle, make, run, write
from orchard import GAME, PROGRAM, heading


@pytest.mark.parametrize("generator, version", [("Ninja", "3.19"), ("Unix Makefiles", "3.16")])
def test_one_build_after_an_edit_is_enough_and_a_second_does_nothing(
    tmp_path, find_weft, generator, version
):
    game, build = tmp_path / "my game", tmp_path / "b é"
    write(game, GAME | {"CMakeLists.txt": heading(find_weft, version) + PROGRAM})
    configure(game, build, generator=generator)

    def build_and_run():
        make(build)
        assert is_idle(make(build))
        return run(build / "orchard")

    assert build_and_run() == "300 200"
    edit(game / "parts/fruit.yaml", "components:", "components:\n  First: {}")
    assert build_and_run() == "300 200"
    edit(game / "parts/fruit.yaml", "= 3", "= 2, pips: u8 = 1")
    edit(game / "main.c", "days--", "days -= it.fruit->pips")
    assert build_and_run() == "400 100"
    edit(game / "rules.yaml", "ripen: {", "ripen: {with: [First], ")
    assert build_and_run() == "0 500"

    write(game, {"rules.yaml": GAME["rules.yaml"].replace("[Basket]", "[Baskit]")})
    status, output = attempt("cmake", "--build", build)
    assert status != 0 and "rules.yaml:9:35: error:" in output and "Traceback" not in output
    write(game, {name: GAME[name].replace("orchard", "grove") for name in ("rules.yaml", "main.c")})
    assert build_and_run() == "400 100"


@pytest.mark.parametrize("way", ["find_package", "add_subdirectory"])
def test_a_game_that_asks_for_cmake_3_16_generates_once(tmp_path, find_weft, way):
    getting = find_weft if way == "find_package" else f'add_subdirectory("{ROOT}" weft)'
    write(tmp_path, GAME | {"CMakeLists.txt": heading(getting, "3.16") + PROGRAM})
    assert "Warning" not in configure(tmp_path, tmp_path / "build")
    step = "--target", "orchard_orchard_schema"  # which spares building the engine
    assert "Generating orchard.h" in make(tmp_path / "build", *step)
    assert is_idle(make(tmp_path / "build", *step))
    edit(tmp_path / "parts/fruit.yaml", "= 3", "= 2")
    assert "Generating orchard.h" in make(tmp_path / "build", *step)


NOTES = """
name: NAME
structs: {Note: {fields: {file: file}}}
catalogs: {NAME_notes: {type: NAME_note, entry: Note}}
NAME_notes: {first: note.txt}
"""
WITH_LIBRARIES = """
add_library(near STATIC)
weft_add_schema(near near.yaml)
add_library(far STATIC)
set_target_properties(far PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/far off")
weft_add_schema(far far.yaml)
add_executable(game main.c)
weft_add_schema(game game.yaml)
target_link_libraries(game PRIVATE near far)
"""


def test_each_of_several_configurations_has_its_assets_and_follows_edits(tmp_path, find_weft):
    files = {f"{name}.yaml": NOTES.replace("NAME", name) for name in ("near", "far", "game")}
    files["game.yaml"] += "components: {Size: {fields: {metres: i32 = 3}}}\n"
    files["main.c"] = '#include "game.h"\nint main(void) { return Size_default().metres; }\n'
    lists = heading(find_weft) + WITH_LIBRARIES
    write(tmp_path, files | {"note.txt": "hello", "CMakeLists.txt": lists})
    build, configs = tmp_path / "b é", ("Debug", "Release")
    configure(tmp_path, build, generator="Ninja Multi-Config")
    for config in configs:
        make(build, "--config", config)
        for name, folder in (("game", build), ("near", build), ("far", build / "far off")):
            assert (folder / config / "assets" / name / "note.txt").read_text() == "hello"
            assert (folder / config / f"{name}.tuning").exists()
    assert not (build / "assets").exists()
    assert all(is_idle(make(build, "--config", config)) for config in configs)
    edit(tmp_path / "game.yaml", "= 3", "= 4")
    for config in configs:
        make(build, "--config", config)
        assert attempt(build / config / "game")[0] == 4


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
def project(tmp_path_factory, find_weft):
    game = tmp_path_factory.mktemp("several") / "a game"
    write(game, SHARED | {"spy.c": SPY, "spy.yaml": SPY_SCHEMA})
    for side, speed, imports in (
        ("red", 1, "./stats.yaml"),
        ("blue", 2, "weft/physics, ./stats.yaml"),
    ):
        schema = SIDE_SCHEMA.format(side=side, speed=speed, imports=imports)
        write(game, {f"{side}.c": SIDE.replace("SIDE", side), f"{side}.yaml": schema})
    lists = """
add_library(stats STATIC stats.c)
weft_add_schema(stats stats.yaml)
add_executable(both main.c red.c blue.c)
weft_add_schema(both red.yaml)
weft_add_schema(both blue.yaml)
target_link_libraries(both stats)
add_executable(spy spy.c)
weft_add_schema(spy spy.yaml)
"""
    write(game, {"CMakeLists.txt": heading(find_weft) + lists})
    configure(game, game / "build")
    make(game / "build")
    return game


def test_two_schemas_and_a_library_that_both_import_link_into_one_program(project):
    assert run(project / "build/both") == "11 12"


def test_a_debug_build_stops_a_system_that_reads_what_it_did_not_declare(project):
    write(project, {"spy.c": SPY, "spy.yaml": SPY_SCHEMA})
    make(project / "build")
    status, output = attempt(project / "build/spy")
    assert status != 0 and "system 'snoop' looks up 'Secret' without declaring it" in output
    write(project, {"spy.yaml": SPY_SCHEMA.replace("[Eye]}}", "[Eye], lookups: [Secret]}}")})
    make(project / "build")
    assert run(project / "build/spy") == "seen\n"


@pytest.mark.parametrize("include", ["", '#include "spy/snoop.h"\n'])
def test_a_missing_system_function_is_shown(project, include):
    main = '#include "spy.h"\nint main(void) { return !spy_world_create(NULL); }\n'
    write(project, {"spy.c": include + main, "spy.yaml": SPY_SCHEMA})
    status, output = attempt("cmake", "--build", project / "build")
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
