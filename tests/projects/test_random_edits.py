"""After each of a seeded series of edits, one build gives the objects that a clean one does."""

import copy
import random
import shutil

import pytest
from zoo import SCHEMA, SOURCES, Zoo

FIELDS = ["u8 = 1", "f64 = 2", "string(9) = x", "f32 = .inf"]
FIELDS += [{"type": "u16", "count": 999, "default": 7}, {"type": "i32", "capacity": 3}]
KINDS = "doc component value entry part query system constant flag case key edit undo".split()
KINDS += ["field"] * 3


def insert(dice, mapping, key, value):
    items = list(mapping.items())
    items.insert(dice.randrange(len(items) + 1), (key, value))
    mapping.clear()
    mapping.update(items)


def mutate(dice, schema, kind, number):
    sections = [schema[name] for name in ("structs", "components", "events")]
    record = dice.choice([r for section in sections for r in section.values() if "fields" in r])
    if kind == "field":
        insert(dice, record["fields"], f"f{number}", dice.choice(FIELDS))
    elif kind == "doc":
        record["doc"] = "word " * dice.randrange(60)
    elif kind == "component":
        insert(dice, schema["components"], f"C{number}", {"fields": {"x": "f32"}})
    elif kind == "value":
        schema["enums"]["Diet"].insert(0, f"v{number}")
    elif kind == "entry":
        insert(dice, schema["meals"], f"m{number}", {"grams": number})
    elif kind == "part":
        insert(dice, schema["prefabs"]["Lion"], dice.choice(["Health", "Cage", "Tame"]), {})
    elif kind == "query":
        schema["queries"]["horned"]["without"] = dice.sample(["Tame", "Fur"], dice.randrange(3))
    elif kind == "system":
        schema["systems"]["heal"][dice.choice(["with", "changed"])] = dice.choice(["Fur", "Legs"])
        schema["systems"]["groom"] = {}
    elif kind == "constant":
        schema["constants"] |= {"TOES": dice.randint(1, 9), "PACE": dice.choice([2, 0.5, ".inf"])}
    elif kind == "flag":
        values = schema["flags"]["Tricks"]["values"]
        values[:0] = [f"f{number}_{n}" for n in range(30 if len(values) < 9 else 1)]
    elif kind == "case":
        insert(dice, schema["unions"]["Mood"]["cases"], f"c{number}", dice.choice(FIELDS))
    elif kind == "key":
        schema["components"]["Cage"]["fields"]["row"] = dice.choice(["u8", "i64", "Diet"])
        schema["components"]["Horn"]["key"] = "diet"
    elif kind == "edit":
        schema["systems"]["heal"] |= {"edits": dice.choice(["Fur", "Cage"]), "spawns": "Lion"}
    else:
        section = dice.choice(["structs", "events", "systems", "enums", "flags", "unions"])
        schema[section] = copy.deepcopy(SCHEMA[section])


@pytest.mark.parametrize(
    "seed, generator, compiler, launcher",
    [(1, "Ninja", "gcc", "ccache"), (2, "Unix Makefiles", "gcc", ""), (3, "Ninja", "clang", "")],
)
def test_an_incremental_build_equals_a_clean_one(
    tmp_path, monkeypatch, find_weft, seed, generator, compiler, launcher
):
    if launcher and not shutil.which(launcher):
        pytest.skip(f"there is no {launcher}")
    monkeypatch.setenv("CCACHE_DIR", str(tmp_path / "cache"))
    options = f"-DCMAKE_C_COMPILER={compiler}", f"-DCMAKE_C_COMPILER_LAUNCHER={launcher}"
    zoo, dice = Zoo(tmp_path, find_weft, *options, generator=generator), random.Random(seed)
    compiled, edits = 0, len(KINDS)
    for number, kind in enumerate(dice.sample(KINDS, edits)):
        mutate(dice, zoo.schema, kind, number)
        compiled += len(zoo.rebuild())
        zoo.assert_same_as_a_clean_build()
    assert 0 < compiled < edits * len(SOURCES) / 2
