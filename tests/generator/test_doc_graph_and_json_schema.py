"""`weft doc`, `weft graph` and the JSON Schema, on a schema that uses every newer key."""

import json

import jsonschema
import pytest
import yaml
from helpers import write
from weftgen.check.loader import load_schema
from weftgen.tools.editor_schema import editor_schema
from weftgen.tools.graph import explain_pair, schedule_chart
from weftgen.tools.reference import reference

EVERYTHING = """\
name: game
import: [weft/physics]
version: 2
constants: {SIDE: 256, WALK: {value: 1.5, type: f64, doc: In cells.}}
enums:
  Team: {values: [red, blue], type: u8}
flags:
  Skills: [mining, cooking]
structs:
  Haul: {fields: {item: entity, load: u16 = 5}}
  Search: {fields: {open: {type: u32, capacity: SIDE}}}
unions:
  Job:
    cases: {idle: {doc: Waits., was: rest}, haul: Haul, sleep: f32 = 8, roam: null}
buffers:
  ground: {type: u8, default: 3, max: 9}
  marks: {type: Haul, local: true}
components:
  Worker: {fields: {skills: Skills, job: Job, plans: {type: Job, capacity: 2}, speed: f32}}
  Cell: {fields: {x: i32, y: i32}, key: [x, y]}
  OwnedBy: {fields: {owner: entity}, key: owner}
  PartOf: {fields: {whole: entity}, key: whole, when_gone: destroy}
  Stunned: {}
singletons:
  Totals: {fields: {mass: f32, most: f32}}
  Menu: {local: true, fields: {page: u8}}
  Options: {settings: true, fields: {shake: f32 = 1}}
events:
  Damage: {fields: {target: entity}}
  Buy: {input: true, fields: {item: u16}}
initial:
  Physics: {gravity: [0, 980]}
prefabs:
  Miner:
    Worker: {skills: [cooking, mining], job: {haul: {item: pick}}, plans: [sleep, {sleep: 2}]}
    children: [{id: pick, OwnedBy: {owner: root}}]
queries:
  placed: {any: [Cell, PartOf]}
systems:
  think: {writes: [Worker], every: 10, grain: 32, scratch: Search}
  weigh: {reads: [Cell], reduces: {Totals.mass: sum, Totals.most: max}}
  craft: {reads: [Cell], spawns: [Miner], edits: [OwnedBy], destroys: true}
  turns: {reads: [OwnedBy], order_by: -Worker.speed}
  hurt: {handles: Damage, for: target, with: [Cell], edits: [Stunned], spawns: true}
  rumble: {handles: Damage, local: true, confirmed: true, reads: [Options]}
  mark: {local: true, writes: [marks]}
  shop: {phase: ui, writes: [Menu], emits: [Buy]}
"""


@pytest.fixture(scope="module")
def schema(tmp_path_factory):
    return load_schema(str(write(tmp_path_factory.mktemp("tools"), EVERYTHING)))


@pytest.fixture(scope="module")
def validator():
    return jsonschema.Draft7Validator(json.loads(editor_schema()))


@pytest.mark.parametrize(
    "text",
    [
        "Its saves have version 2.",
        "| `SIDE` | `int` | `256` |  |\n| `WALK` | `f64` | `1.5` | In cells. |",
        "| `Team` | `red`, `blue` | Held in `u8`. |\n\n### Flags",
        "| `Skills` | `mining`, `cooking` | Held in `u32`. |",
        "| `idle` |  |  | Waits. Was `rest`. |\n| `haul` | `Haul` | `{}` |  |\n"
        "| `sleep` | `f32` | `8.0` |  |\n| `roam` |  |  |  |",
        "| `skills` | `Skills` | `[]` |  |\n| `job` | `Job` | `idle` |  |",
        "| `ground` | `u8` | New items are `3`. At most 9. |",
        "| `marks` | `Haul` | Local: never saved, hashed or rolled back. |",
        "#### Cell\n\nKeyed by `x`, `y`.\n",
        "Keyed by `owner`. When `owner` dies, it is removed.",
        "When `whole` dies, its entity is destroyed.",
        "#### Menu\n\nLocal:",
        "#### Options\n\nSettings:",
        "#### Buy\n\nA command.",
        "Starts as `{gravity: [0.0, 980.0]}`.",
        "| `Miner` | `Worker {skills: [mining, cooking], job: {haul: {item: pick}}, "
        "plans: [sleep, {sleep: 2.0}]}` | 1, with the ids `pick` |",
        "| `placed` |  |  | any of `Cell`, `PartOf` |",
        "phase update; every 10 steps; grain 32; scratch `Search` |",
        "reduces `Totals.mass` by sum; reduces `Totals.most` by max |",
        "edits `OwnedBy`; spawns `Miner`; destroys |",
        "by `Worker.speed`, descending |",
        "handles `Damage`; for `target`; edits `Stunned`; spawns |",
        "handles `Damage`; local, confirmed |",
        "| `mark` |  | `marks` | phase update; local |",
        "| `shop` |  | `Menu` | phase ui; emits `Buy` |",
    ],
)
def test_the_reference_says(schema, text):
    assert text in reference(schema)


@pytest.mark.parametrize(
    "text",
    [
        '["think (every 10 steps; grain 32; scratch Search; splits)"]',
        '["craft (edits OwnedBy; spawns Miner; destroys; splits)"]',
        '["turns (by Worker.speed, descending)"]',
        '["hurt (handles Damage; for target; edits Stunned; spawns)"]',
        '["rumble (local, confirmed)"]',
        '["shop"]',
        '|"the later edits of craft take effect when it ends"|',
    ],
)
def test_the_graph_says(schema, text):
    assert text in schedule_chart(schema)


@pytest.mark.parametrize(
    "one, other, answer",
    [
        ("think", "craft", "may overlap"),
        ("craft", "turns", "cannot overlap: the later edits of craft take effect when it ends"),
        ("think", "turns", "cannot overlap: turns reads Worker, which think writes"),
        ("turns", "hurt", "cannot overlap: the later edits of hurt take effect after each event"),
        ("rumble", "mark", "cannot overlap: both are serial, as every local system is"),
        (
            "weigh",
            "turns",
            "do not conflict, but a stage ends between them: "
            "the later edits of craft take effect when it ends",
        ),
    ],
)
def test_why_gives_the_reason(schema, one, other, answer):
    assert explain_pair(schema, other, one) == f"{one} and {other} {answer}"


def test_the_json_schema_takes_every_key(validator):
    assert [error.message for error in validator.iter_errors(yaml.safe_load(EVERYTHING))] == []


@pytest.mark.parametrize(
    "old, new",
    [
        ("version: 2", "version: [2]"),
        ("value: 1.5", "vlaue: 1.5"),
        ("Skills: [mining, cooking]", "Skills: {bits: [mining]}"),
        ("cases:", "fields:"),
        ("when_gone: destroy", "when_gone: die"),
        ("Totals.mass: sum", "Totals.mass: mean"),
        ("every: 10", "every: 0"),
        ("initial:\n  Physics:", "initial:\n- Physics:"),
    ],
)
def test_the_json_schema_refuses_a_misuse(validator, old, new):
    assert not validator.is_valid(yaml.safe_load(EVERYTHING.replace(old, new)))


@pytest.mark.parametrize("section", ["flags", "unions", "constants", "initial", "version"])
@pytest.mark.parametrize("entries", ["{north: {cost: 3}}", "[north]", "{north: 3}"])
def test_a_games_own_catalog_may_have_a_newer_sections_name(tmp_path, validator, section, entries):
    catalog = "structs: {Cloth: {fields: {cost: i32}}}\n"
    catalog += f"catalogs: {{{section}: {{type: banner, entry: Cloth}}}}\n"
    write(tmp_path, "name: lib\n" + catalog, "lib.yaml")
    for source in (catalog, "import: [weft/space, ./lib.yaml]\n", "import: ./lib.yaml\n"):
        text = f"name: game\n{source}{section}: {entries}\n"
        assert f"| `{section}` | `north` |" in reference(load_schema(str(write(tmp_path, text))))
        assert validator.is_valid(yaml.safe_load(text))
