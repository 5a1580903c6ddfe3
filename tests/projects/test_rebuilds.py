"""After an edit of a schema, the files that can see it are compiled, and no others."""

import shutil

import pytest
from building import configure, edit, make, write
from zoo import SOURCES, Zoo


def add_field(record):
    record["fields"] = {f"new{len(record['fields'])}": "f64 = 1"} | record["fields"]


@pytest.fixture(scope="module")
def zoo(tmp_path_factory, find_weft):
    return Zoo(tmp_path_factory.mktemp("zoo"), find_weft)


def test_a_doc_compiles_nothing_and_moves_no_line(zoo):
    for section in ("structs", "components", "events", "prefabs", "queries", "systems"):
        for declaration in zoo.schema[section].values():
            declaration["doc"] = "Much is to be said of this. " * 9
    zoo.schema["components"]["Health"]["fields"]["hp"] = {"type": "i32", "default": 9, "doc": "x"}
    assert zoo.rebuild() == set()
    zoo.assert_same_as_a_clean_build()


def test_a_value_of_a_prefab_or_a_catalog_compiles_the_tables(zoo):
    zoo.schema["prefabs"]["Lion"]["Fur"]["length"] = 8
    zoo.schema["meals"]["lunch"]["grams"] = 6
    assert zoo.rebuild() == {"zoo.c"}


def test_a_systems_declaration_compiles_its_file_and_the_tables(zoo):
    zoo.schema["systems"]["heal"] |= {"without": ["Tame"], "changed": ["Health"]}
    assert zoo.rebuild() == {"row.c", "zoo.c"}


def test_a_new_system_compiles_the_tables_and_a_file_that_asks_for_its_header(zoo):
    zoo.schema["systems"]["groom"] = {}
    assert zoo.rebuild() == {"probe.c", "zoo.c"}


@pytest.mark.parametrize(
    "section, name, users",
    [
        ("components", "Health", "accessor.c row.c"),
        ("components", "Horn", "query.c"),
        ("components", "Fur", "prefab.c flag.c"),
        ("structs", "Paw", "nested.c pasted.c"),
    ],
)
def test_a_field_compiles_the_files_that_reach_its_type(zoo, section, name, users):
    add_field(zoo.schema[section][name])
    assert zoo.rebuild() == {*users.split(), "zoo.c"}


def test_a_constant_flag_case_or_key_compiles_the_files_that_it_reaches(zoo):
    zoo.schema["constants"]["TOES"] = 6
    zoo.schema["flags"]["Tricks"]["values"].reverse()
    zoo.schema["unions"]["Mood"]["cases"]["calm"] = {"type": "f64", "count": 3}
    zoo.schema["components"]["Cage"]["fields"]["row"] = "u8"
    assert zoo.rebuild() == {"constant.c", "buffer.c", "bit.c", "case.c", "key.c", "zoo.c"}
    zoo.schema["constants"]["PRIDE"] = 5
    zoo.schema["flags"]["Tricks"]["type"] = "u64"
    zoo.schema["components"]["Cage"]["when_gone"] = "destroy"
    assert zoo.rebuild() == {"case.c", "zoo.c"}


def test_a_file_that_comes_to_use_a_type_follows_it_from_then_on(zoo):
    edit(zoo.source / "bystander.c", "int bystander;", "int bystander = sizeof(Portion);")
    assert zoo.rebuild() == {"bystander.c"}
    add_field(zoo.schema["structs"]["Portion"])
    assert zoo.rebuild() == {"bystander.c", "catalog.c", "zoo.c"}
    zoo.assert_same_as_a_clean_build()


def test_without_its_records_everything_is_compiled(zoo):
    for record in zoo.build.rglob("*.record"):
        record.write_bytes(b"damaged")
    assert zoo.rebuild() == {*SOURCES, "zoo.c"}


def test_make_and_a_games_own_launcher_follow_edits_even_when_narrowing_stops(tmp_path, find_weft):
    log, launcher = tmp_path / "log", tmp_path / "launch"
    cache = f'CCACHE_DIR="{tmp_path}/cache" ccache' if shutil.which("ccache") else ""
    write(tmp_path, {"launch": f'#!/bin/sh\necho "$@" >> "{log}"\n{cache} "$@"\n'})
    launcher.chmod(0o755)
    option = f"-DCMAKE_C_COMPILER_LAUNCHER={launcher}"
    zoo = Zoo(tmp_path, find_weft, option, generator="Unix Makefiles")
    assert log.read_text().count(" -c ") == len(SOURCES) + 1
    add_field(zoo.schema["events"]["Roar"])
    assert zoo.rebuild() == {"event.c", "zoo.c"}
    configure(zoo.source, zoo.build, "-DWEFT_NARROW_REBUILDS=OFF", generator="Unix Makefiles")
    make(zoo.build)
    add_field(zoo.schema["events"]["Roar"])
    assert zoo.rebuild() == {*SOURCES, "zoo.c"}
