"""A game whose files each reach the schema in another way, for the tests of rebuilding."""

import copy
import json
import re

from building import configure, is_idle, make, run, write

SCHEMA = {
    "name": "parts",
    "constants": {"TOES": 4, "PACE": 1.5, "PRIDE": 3},
    "enums": {"Diet": ["meat", "grass"]},
    "flags": {"Tricks": {"values": ["sit", "beg"]}},
    "unions": {"Mood": {"cases": {"calm": None, "hungry": "f32", "playful": "Tricks"}}},
    "buffers": {"tracks": {"type": "string(TOES)"}},
    "structs": {"Paw": {"fields": {"claws": "u8 = 4"}}, "Portion": {"fields": {"grams": "i32"}}},
    "components": {
        "Health": {"fields": {"hp": "i32 = 9"}},
        "Legs": {"fields": {"paw": "Paw", "speed": "f32 = 1"}},
        "Fur": {"fields": {"length": "f32 = 2"}},
        "Horn": {"fields": {"diet": "Diet", "length": "f32 = 3"}},
        "Tame": {},
        "Mind": {"fields": {"mood": {"type": "Mood", "default": {"hungry": "PACE"}}}},
        "Cage": {"fields": {"row": "i32", "keeper": "entity"}, "key": ["row", "keeper"]},
    },
    "events": {"Roar": {"fields": {"volume": "f32"}}},
    "catalogs": {"meals": {"type": "meal", "entry": "Portion"}},
    "meals": {"lunch": {"grams": 5}},
    "prefabs": {"Lion": {"Fur": {"length": 7}}},
    "queries": {"horned": {"reads": ["Horn"]}},
    "systems": {"heal": {"writes": ["Health"]}, "listen": {"handles": "Roar"}},
}
WORLD = "(weft_World *w, weft_Entity e)"
SOURCES = {
    "accessor.c": f"int accessor{WORLD} {{ return Health_add(w, e)->hp; }}",
    "row.c": '#include "zoo/heal.h"\nstatic void heal_system(heal_Row it) { it.health->hp++; }',
    "event.c": '#include "zoo/listen.h"\nfloat heard;\n'
    "static void listen_system(listen_Row it) { heard += it.event->volume; }",
    "query.c": f"float query{WORLD} {{ horned_Iter it = horned_iter(w);\n"
    "return horned_next(&it) ? it.horn->length : 0; }",
    "nested.c": f"float nested{WORLD} {{ return Legs_get(w, e)->speed; }}",
    "prefab.c": f"weft_Entity prefab{WORLD} {{ return Lion_spawn(w); }}",
    "catalog.c": f"int catalog{WORLD} {{ return meal_entry(w, meal_lunch)->grams; }}",
    "pasted.c": "#define JOIN(a, b) a##b\nint pasted(void) { return sizeof(JOIN(P, aw)); }",
    "flag.c": "int flag(void) { return sizeof(CHOSEN); }",
    "probe.c": '#if __has_include("zoo/groom.h")\nint grooms = 1;\n#endif\n'
    "int probe(void) { return Diet_grass; }",
    "constant.c": "float constant(void) { return TOES * PACE; }",
    "buffer.c": f"char buffer{WORLD} {{ return tracks_get(w)[1][0]; }}",
    "bit.c": "int bit(void) { return Tricks_beg; }",
    "case.c": f"bool is_hungry{WORLD} {{ return Mind_add(w, e)->mood.kind == Mood_hungry; }}",
    "key.c": f"size_t key{WORLD} {{ return Cage_count(w, 1, e); }}",
    "bystander.c": "/* Health and Legs are no concern of this file. */\nint bystander;",
}
LISTS = """
cmake_minimum_required(VERSION 3.21)
project(zoo C)
set(WEFT_APP OFF)
{find_weft}
add_library(zoo OBJECT)
weft_add_schema(zoo zoo.yaml)
target_sources(zoo PRIVATE {sources})
target_compile_definitions(zoo PRIVATE CHOSEN=Fur)
"""


class Zoo:
    def __init__(self, folder, find_weft, *options, generator="Ninja"):
        self.source, self.build = folder / "my zoo é", folder / "the build é"
        self.schema = copy.deepcopy(SCHEMA)
        files = {name: f'#include "zoo.h"\n{text}\n' for name, text in SOURCES.items()}
        files["CMakeLists.txt"] = LISTS.format(find_weft=find_weft, sources=" ".join(SOURCES))
        write(self.source, files | {"zoo.yaml": "name: zoo\nimport: [./parts.yaml]\n"})
        self.options = "-DCMAKE_C_FLAGS=-O1 -g", *options
        configure(self.source, self.build, *self.options, generator=generator)
        self.rebuild()

    def rebuild(self):
        """Writes the schema and builds. Gives the files that were compiled."""
        write(self.source, {"parts.yaml": json.dumps(self.schema)})
        output = make(self.build)
        assert is_idle(make(self.build))
        return set(re.findall(r"Building C object .*/(\w+\.c)\.o", output))

    def assert_same_as_a_clean_build(self):
        clean = self.build.with_name("clean")
        if not clean.exists():
            plain = "-DWEFT_NARROW_REBUILDS=OFF", "-DCMAKE_C_COMPILER_LAUNCHER="
            configure(self.source, clean, *self.options, *plain)
        make(clean, "--clean-first")
        ours, theirs = _objects(self.build), _objects(clean)
        assert len(ours) == len(theirs) == len(SOURCES) + 1
        assert [name for name in ours if ours[name] != theirs[name]] == []


def _objects(build):
    """Each one's code and data, and the file name and line of each instruction."""
    found = {}
    for path in (build / "CMakeFiles/zoo.dir").rglob("*.o"):
        run("objcopy", "--strip-debug", path, build / "stripped")
        table = run("objdump", "--dwarf=decodedline", "--wide", path)
        lines = re.findall(r"([\w.]+) +(\d+) +(0x\w+|0)\b", table)
        found[path.name] = (build / "stripped").read_bytes(), lines
    assert any(name == "parts.h" for _, lines in found.values() for name, _, _ in lines)
    return found
