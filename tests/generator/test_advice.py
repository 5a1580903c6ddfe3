"""Each faulty schema gives one error, at the place that ⟦ marks, and doing what it says mends it.

«wrong→right» is the edit that a reader of the message would make.
"""

import re

import pytest
from helpers import faults, generate, weft, write

EDIT = re.compile("«(.*?)→(.*?)»", re.DOTALL)
NBSP = "\u00a0"
DATA = """
constants: {SIDE: 4, WALK: 1.5}
flags: {Skills: [mining, cooking]}
structs: {Pad: {fields: {n: i32}}}
unions: {Job: {cases: {idle: null, haul: Pad, sleep: f32}}}
buffers: {trail: {type: u8}, log: {type: u8, local: true}}
components:
  Unit:
    fields:
      rank: i32
      at: vec2
      job: Job
      pads: {type: Pad, count: 1}
      shown: {type: f32, saved: false}
  Red: {}
  Captain: {requires: [Red], fields: {stars: u8}}
  Cell: {fields: {x: i32}, key: x}
  Glow: {saved: false, fields: {n: i32}}
  Aim: {fields: {at: entity}}
singletons:
  Totals: {fields: {mass: f32, at: vec2, done: bool, skills: Skills, last: {type: u8, capacity: 2}}}
  Keys: {input: true, fields: {held: bool}}
  Menu: {local: true, fields: {open: bool, rows: i32}}
  Options: {settings: true, fields: {shake: f32}}
events:
  Hit: {fields: {a: entity, b: entity, c: entity, force: f32}}
  Buy: {input: true}
"""


def field(text):
    return (
        "constants: {SIDE: 4, WALK: 1.5}\nflags: {Skills: [mining, cooking]}\n"
        "unions: {Job: {cases: {idle: null, sleep: f32}}}\n"
        f"components:\n  A:\n    fields:\n      {text}"
    )


def keyed(fields, keys):
    return f"structs: {{S: {{}}}}\ncomponents:\n  A: {{fields: {{x: i32, {fields}}}, {keys}}}"


def system(keys):
    return f"{DATA}prefabs: {{Spark: {{}}}}\nsystems:\n  s: {{{keys}}}"


def machine(keys):
    states = "states: {idle: {transitions: {on: Hit.a, to: idle}}}"
    return f"{DATA}machines:\n  Guard: {{{states}, {keys}}}"


def prefab(text):
    return f"{DATA}prefabs:\n  P: {text}"


def names(count):
    return ", ".join(f"v{n}" for n in range(count))


NEWCOMERS = [
    (field("x: ⟦«f32[4]→{type: f32, count: 4}»"), "an array {type: f32, count: 4}"),
    (field("x: ⟦«float[SIDE]→{type: f32, count: SIDE}»"), "{type: f32, count: SIDE}"),
    (field("x: ⟦«array<int, 3>→{type: i32, count: 3}»"), "{type: i32, count: 3}"),
    (field("x: ⟦«list<entity>→{type: entity, capacity: 8}»"), "{type: entity, capacity: 8}"),
    (field("x: ⟦«List[Entity]→{type: entity, capacity: 8}»"), "{type: entity, capacity: 8}"),
    (field("x: ⟦«[entity]→{type: entity, capacity: 8}»"), "{type: entity, capacity: 8}"),
    (field("x: ⟦«Job[]→{type: Job, capacity: 8}»"), "{type: Job, capacity: 8}"),
    (field("x: ⟦«char[16]→string(16)»"), "text is string(16)"),
    ("structs: {S: {fields: {x: «f32⟦[4]→{type: f32, count: 4}»}}}", "{type: f32, count: 4}"),
    ("buffers: {b: {type: ⟦«list<entity>→entity»}}", "already: write {type: entity}"),
    ("buffers: {b: «⟦u8→{type: u8}»}", "as in: b: {type: u8}"),
    (system("«writes: [⟦trail]→exclusive: true»"), "add 'exclusive: true', and call trail_mut"),
    (system("exclusive: true«, writes: [⟦trail]→»"), "take it out, and call trail_mut"),
    (system("«reads→lookups»: [⟦trail]"), "'lookups' instead, and call trail_get"),
    (DATA + "queries: {q: {«writes: [⟦trail]→»}}", "take it out, and call trail_mut"),
    ("«→import: [weft/space]\n»queries: {q: {reads: [⟦Position]}}", "is in weft/space: add"),
    ("«→import: [weft/render]\n»structs: {S: {fields: {t: ⟦texture}}}", "is in weft/render"),
    ("«→import: [weft/physics]\n»⟦layers: [walls]", "'layers' is in weft/physics"),
    ("«→import: [weft/physics]\n»initial: {⟦Physics: {}}", "'Physics' is in weft/physics"),
]
CONSTANTS = [
    ("constants: {⟦«side→SIDE»: 1}", "did you mean 'SIDE'?"),
    ("constants: {⟦SIDE: «{doc: x}→8»}", "has no value"),
    ("constants: {SIDE: ⟦«[1]→1»}", "must be a single value"),
    ("constants: {SIDE: ⟦«wide→1»}\nstructs: {S: {fields: {x: string(SIDE)}}}", "not a number"),
    ("constants: {A: 2, B: ⟦«A * 2→4»}", "does no arithmetic"),
    ("constants: {A: B, B: ⟦«A→1»}", "A -> B -> A"),
    ("constants: {A: {value: 1, type: ⟦«bool→i64»}}", "such as i64"),
    ("constants: {A: {value: ⟦300, type: «u8→u16»}}", "does not fit in u8"),
    ("«→prefix: my_\n»constants: {⟦INT_MAX: 1}", "give this file a prefix"),
    ("constants: {HP: 1}\ncomponents: {⟦«HP→Health»: {}}", "both need the C name 'HP'"),
    (field("x: u8 = ⟦«SIDES→SIDE»"), "did you mean 'SIDE'?"),
    (field("x: «u8→i8» = ⟦-SIDE"), "which is -4, does not fit"),
    (field("x: {type: u8, count: ⟦«WALK→SIDE»}"), "which is 1.5, is not a whole number"),
    ("version: ⟦«1.2→1»", "not a whole number from 0"),
]
ENUMS = [
    ("enums: {E: {values: [a], type: ⟦«u64→u8»}}", "at most 32 bits, such as u8"),
    (f"enums: {{E: {{values: [{names(129)}], type: ⟦«i8→u8»}}}}", "i8 holds 128"),
    ("flags: {F: {values: [a], type: ⟦«i8→u8»}}", "u8, u16, u32 or u64"),
    (f"flags: {{F: {{values: [{names(9)}], type: ⟦«u8→u16»}}}}", "u8 holds 8"),
    (f"flags: {{⟦F: [{names(64)}«, last→»]}}", "u64 holds 64"),
    ("flags: {⟦F: [«→red, blue»]}", "has no values"),
    ("flags: {F: [a, {⟦b: {was: «a→c»}}]}", "that name is in use"),
    (field("x: Skills = [⟦«minig→mining»]"), "did you mean 'mining'?"),
    (field("x: Skills = «⟦3→[mining, cooking]»"), "it has: mining, cooking"),
    (field("x: Skills = [mining«, ⟦mining→»]"), "listed twice"),
    (system("when: {«⟦Totals.skills: [mining]→Totals.done: true»}"), "bool or enum"),
]
UNIONS = [
    ("unions: {⟦U: {«→cases: {idle: null, wait: f32}»}}", "has no cases"),
    ("unions: {U: {cases: «⟦[a, b]→{a: null, b: null}»}}", "as in: cases: {idle: null"),
    ("unions: {U: {cases: {⟦«kind→sort»: u8}}}", "rename it"),
    ("unions: {⟦U: {cases: {«default→usual»: null}}}", "both need the C name 'U_default'"),
    ("unions: {U: {cases: {⟦a: {«→type: f32, »default: 1}}}}", "has no type"),
    ("unions: {U: {cases: {a: {type: u8«, ⟦saved: false→»}}}}", "unknown key 'saved'"),
    ("unions: {U: {cases: {a: null, ⟦b: «U→u8»}}}", "contains itself"),
    ("unions: {U: {cases: {a: null, ⟦b: {type: u8, was: «a→c»}}}}", "that name is in use"),
    (field("x: Job = ⟦«slep→sleep»"), "did you mean 'sleep'?"),
    (field("x: {type: Job, default: «{idle: ⟦3}→idle»}"), "write: idle"),
    (field("x: {type: Job, default: ⟦{«idle: null, →»sleep: 1}}"), "is one case"),
    (
        "unions: {U: {cases: {a: u8}}}\nstructs: {S: {fields: {u: U}}}\n"
        "catalogs: {things: {type: thing, entry: ⟦«U→S»}}",
        "give a struct one field",
    ),
]
OTHER_DATA = [
    ("buffers: {⟦b: {«→type: f32»}}", "has no type"),
    ("structs: {S: {}}\nbuffers: {b: {type: S«, ⟦default: {}→»}}", "goes in struct 'S'"),
    ("buffers: {⟦b: {type: u8, min: 1«→, default: 1»}}", "give it one"),
    (DATA + "initial: {⟦«Total→Totals»: {}}", "did you mean 'Totals'?"),
    (DATA + "initial: {⟦«Unit→Totals»: {}}", "not a singleton"),
    (DATA + "initial: {Totals: {⟦«mas→mass»: 1}}", "did you mean 'mass'?"),
    (field("x: entity = ⟦«root→null»"), "outside a prefab"),
    (prefab("{Aim: {at: ⟦«gum→gun»}, children: [{id: gun}]}"), "did you mean 'gun'?"),
    (prefab("{Aim: {at: ⟦«self→root»}}"), "write root, null"),
    (prefab("{children: [{id: gun}, {id: ⟦«gun→arm»}]}"), "two children"),
    (prefab("{children: [{id: ⟦«none→gun»}]}"), "cannot be 'none'"),
    (prefab("{children: [{id: ⟦«LeftArm→left_arm»}]}"), "did you mean 'left_arm'?"),
    (prefab("{«id: ⟦me→»}"), "only a child has an id"),
    (
        prefab("{children: [{id: gun}]}\n  Q: {Aim: {at: ⟦gun}, «children→extends»: [P]}"),
        "no child of prefab 'Q'",
    ),
]
KEYS = [
    (keyed("f: «f32→i32»", "key: [x, ⟦f]"), "its type is f32"),
    (keyed("f: «vec2→entity»", "key: ⟦f"), "its type is vec2"),
    (keyed("f: «S→prefab»", "key: ⟦f"), "its type is S"),
    (keyed("f: {type: u8«, count: 2→»}", "key: ⟦f"), "an array or a list"),
    (keyed("f: {type: u8«, capacity: 2→»}", "key: ⟦f"), "an array or a list"),
    (keyed("f: {type: u8«, saved: false→»}", "key: ⟦f"), "take out its 'saved: false'"),
    (keyed("f: u8", "⟦key: f«, saved: false→»"), "is not saved, so it cannot have a key"),
    (keyed("«weft_bytes→f»: u8", "key: ⟦«weft_bytes→f»"), "rename the field"),
    (keyed("it: u8, «it_→f»: u8", "key: [it, ⟦«it_→f»]"), "rename the field"),
    (keyed("owner: u8", "key: ⟦«ownr→owner»"), "did you mean 'owner'?"),
    (keyed("f: u8", "⟦key: [«→f»]"), "lists no field"),
    (keyed("f: u8", "key: [f«, ⟦f→»]"), "listed twice"),
    (keyed("f: string(«1020→1019»)", "⟦key: [x, f]"), "at most 1,024 bytes"),
    (keyed("f: entity", "key: f, when_gone: ⟦«die→destroy»"), "remove or destroy"),
    (keyed("f: entity", "key: «x→f», ⟦when_gone: destroy"), "needs an entity field in the key"),
    (keyed("f: entity", "«→key: f, »⟦when_gone: remove"), "needs an entity field in the key"),
    (
        keyed("f: entity", "key: [x, f]«→, when_gone: destroy»") + "\n  B: {requires: [⟦A]}",
        "give 'A' when_gone: destroy",
    ),
    (system("«writes→edits: [Cell], reads»: [⟦Cell]"), "'edits' instead, and call Cell_set_later"),
    (system("exclusive: true, «writes→reads»: [⟦Cell]"), "'reads' instead, and call Cell_set"),
    (machine("«writes→edits: [Cell], reads»: [⟦Cell]"), "call Cell_set_later"),
    (DATA + "queries: {q: {«writes→reads»: [⟦Cell]}}", "call Cell_set"),
]
SYSTEMS = [
    (system("handles: ⟦Hit, reads: [Unit]«→, for: a»"), "name the event's entity field in 'for'"),
    (system("⟦for: a«→, handles: Hit»"), "name one in 'handles'"),
    (system("handles: Hit, ⟦for: [a, b«, c→»]"), "one or two fields"),
    (system("handles: Hit, for: ⟦«force→a»"), "it has: a, b, c"),
    (system("handles: Hit, ⟦for: a«, changed: [Unit]→»"), "choose their own rows"),
    (system("edits: [⟦«Totals→Unit»]"), "not a component"),
    (system("spawns: [⟦«Spak→Spark»]"), "did you mean 'Spark'?"),
    (system("destroys: ⟦«[Spark]→True», spawns: True"), "true or false"),
    (system("⟦any: [«→Red»]"), "lists nothing"),
    (system("⟦any: [Red, Captain«→, Unit»], without: [Red]"), "excludes everything in 'any'"),
    (system("every: ⟦«0→SIDE»"), "not a whole number from 1"),
    (system("handles: Hit«, ⟦every: 2→»"), "gets each event as it comes"),
    (system("⟦every: 2, reads: [«Keys→Totals»]"), "let another system copy"),
    (system("⟦every: 2, when: {«Keys.held→Totals.done»: true}"), "let another system copy"),
    (system("⟦every: 2, phase: «startup→late»"), "counts no steps"),
    (system("order_by: ⟦«rank→Unit.rank»"), "not Component.field"),
    (system("order_by: ⟦-Unit.«rnk→rank»"), "did you mean 'rank'?"),
    (system("order_by: ⟦Unit.at«→.y»"), "write Unit.at.x or Unit.at.y"),
    (system("order_by: ⟦Unit.«job→rank»"), "not a number"),
    (system("order_by: ⟦Unit.«job.sleep→rank»"), "leads into a union"),
    (system("order_by: ⟦Unit.«pads.n→rank»"), "an array or a list"),
    (system("order_by: ⟦«Totals.mass→Unit.rank»"), "not a component"),
    (system("order_by: ⟦«[Unit.rank]→Unit.rank»"), "a single value"),
    (system("⟦order_by: Unit.shown«→, phase: draw»"), "the simulation cannot go by it"),
    (system("⟦order_by: Glow.n«→, local: true»"), "the simulation cannot go by it"),
    (system("⟦order_by: Unit.rank, reads: [Unit]«, optional: [Unit]→»"), "not every row has"),
    (system("⟦order_by: Captain.stars«, without: [Red]→»"), "not every row has"),
    (system("handles: Hit, for: a«, ⟦order_by: Unit.rank→»"), "order that they were sent"),
    (system("reads: [Unit], reduces: {Totals.mass: ⟦«add→sum»}"), "use: sum, min, max"),
    (system("reads: [Unit], reduces: {⟦«Totals→Totals.mass»: sum}"), "not Singleton.field"),
    (system("reads: [Unit], reduces: {⟦Totals.«done→mass»: max}"), "not a number"),
    (system("reads: [Unit], reduces: {⟦Totals.«last→mass»: max}"), "not a number"),
    (system("reads: [Unit], reduces: {Totals.at: sum«, ⟦Totals.at.x: max→»}"), "already"),
    (system("with: [Red], «writes: [Totals], →»reduces: {⟦Totals.mass: sum}"), "out of 'writes'"),
    (system("«⟦reduces: {Totals.mass: sum}→writes: [Totals]»"), "names no component"),
    (
        system("with: [Red], exclusive: true, «⟦reduces: {Totals.mass: sum}→writes: [Totals]»"),
        "list the singleton in 'writes' instead",
    ),
    (
        "components: {A: {}}\nsingletons: {"
        + ", ".join(f"S{n}: {{fields: {{n: i32}}}}" for n in range(9))
        + "}\nsystems: {s: {with: [A], ⟦reduces: {"
        + ", ".join(f"S{n}.n: sum" for n in range(8))
        + "«, S8.n: sum→»}}}",
        "at most 8 singletons",
    ),
    (machine("«⟦reduces: {Totals.mass: sum}→»"), "reduce in a system of its own"),
    (machine("«⟦for: a→»"), "unknown key 'for' in machine 'Guard'"),
    (system("reads: [Unit], grain: ⟦«0→32»"), "not a whole number from 1"),
    (system("reads: [Unit], writes: [Totals]«, ⟦grain: 8→»"), "writes a singleton, so it stays"),
    (system("writes: [Unit], lookups: [Unit]«, ⟦grain: 8→»"), "looks up what it writes"),
    (system("scratch: ⟦«Unit→Pad»"), "not a struct"),
]
TO_LOCAL = "«→, local: true»"
LOCALITY = [
    (system(f"reads: [⟦Menu]{TO_LOCAL}"), "give the system 'local: true'"),
    (system(f"lookups: [⟦Options]{TO_LOCAL}"), "singleton 'Options' is local"),
    (system(f"writes: [⟦Menu]{TO_LOCAL}"), "give the system 'local: true'"),
    (system(f"writes: [⟦log]{TO_LOCAL}"), "buffer 'log' is local"),
    (system(f"lookups: [⟦log]{TO_LOCAL}"), "buffer 'log' is local"),
    (system(f"when: {{⟦Menu.open: true}}{TO_LOCAL}"), "give the system 'local: true'"),
    (system(f"with: [Red], reduces: {{⟦Menu.rows: sum}}{TO_LOCAL}"), "'Menu' is local"),
    (system(f"emits: [⟦Buy]{TO_LOCAL}"), "event 'Buy' is input to it"),
    (system("writes: [Unit], reads: [«⟦log→»]"), "an event with 'input: true'"),
    (system("exclusive: true, lookups: [«⟦Menu→»]"), "take it out"),
    (system("writes: [Unit«, ⟦Menu→»]"), "write it from a ui or local system"),
    (system("writes: [Unit], emits: [⟦«Buy→Hit»]"), "send an ordinary event"),
    (machine("reads: [«⟦Menu→»]"), "take it out"),
    (system("⟦confirmed: true, handles: Hit«→, local: true»"), "handler with 'local: true'"),
    (system("⟦confirmed: true, local: true«→, handles: Hit»"), "handler with 'local: true'"),
    (system("phase: ui«, ⟦local: false→»"), "so it is local"),
    ("singletons: {S: {local: true«, ⟦saved: true→»}}", "no save holds it"),
    ("singletons: {S: {local: true«, ⟦input: true→»}}", "take out 'input'"),
    ("buffers: {b: {type: u8, settings: true«, ⟦local: false→»}}", "so it is local"),
    ("events: {⟦E: {input: true«, saved: false→»}}", "must be saved"),
]
SIMULATION_ONLY = {
    "writes: [Unit]": "may list only local data in 'writes'",
    "writes: [Red]": "may list only local data in 'writes'",
    "writes: [Glow]": "may list only local data in 'writes'",
    "writes: [Totals]": "may list only local data in 'writes'",
    "reduces: {Totals.mass: sum}": "may list only local data in 'reduces'",
    "emits: [Hit]": "may list only input events in 'emits'",
    "added: [Unit]": "cannot have 'added'",
    "changed: [Unit]": "cannot have 'changed'",
    "exclusive: true": "cannot have 'exclusive'",
    "edits: [Red]": "cannot have 'edits'",
    "spawns: [Spark]": "cannot have 'spawns'",
    "destroys: true": "cannot have 'destroys'",
}
for outside in ("local: true", "phase: ui"):
    LOCALITY += [
        (system(f"with: [Aim], ⟦{keys}, «{outside}→phase: late»"), cause)
        for keys, cause in SIMULATION_ONLY.items()
    ]
    LOCALITY += [
        (system(f"{outside}, ⟦writes: [Menu«, {data}→»]"), "may list only local data")
        for data in ("trail", "Cell")
    ]
CASES = NEWCOMERS + CONSTANTS + ENUMS + UNIONS + OTHER_DATA + KEYS + SYSTEMS + LOCALITY


def faulty(text):
    """The schema, and the place of its fault."""
    text = EDIT.sub(r"\1", f"name: game\n{text}\n")
    before = text.partition("⟦")[0].split("\n")
    return text.replace("⟦", ""), f"game.yaml:{len(before)}:{len(before[-1]) + 1}"


def mended(text):
    return EDIT.sub(r"\2", f"name: game\n{text}\n").replace("⟦", "")


@pytest.mark.parametrize("text, cause", CASES, ids=[cause for _, cause in CASES])
def test_following_the_advice_mends_the_schema(tmp_path, text, cause):
    wrong, place = faulty(text)
    report = faults(tmp_path, wrong)
    assert report.startswith(f"{place}: error: ") and report.count(": error: ") == 1, report
    assert cause in report
    schema, files = generate(tmp_path, mended(text), to_disk=False)
    assert schema.warnings == []
    for function in re.findall(r"and call (\w+)", report):
        assert f"{function}(" in files["game/modules/game.h"]


@pytest.mark.parametrize(
    "text",
    [
        f"components:\n⟦«{NBSP}{NBSP}→  »A: {{}}",
        f"components:\n  A: {{}}\n⟦«{NBSP} →  »B: {{}}",
        f"components:⟦«{NBSP}→ »{{}}",
        f"components: {{A: {{}},⟦«{NBSP}→ »B: {{}}}}",
        f"components: {{A: {{fields: {{x:⟦«{NBSP}→ »f32}}}}}}",
        f"components: {{A: {{}}}}\nqueries: {{q: {{with: [A⟦«{NBSP}→»]}}}}",
    ],
    ids=range(6),
)
def test_a_no_break_space_is_named_first(tmp_path, text):
    wrong, place = faulty(text)
    assert faults(tmp_path, wrong).startswith(f"{place}: error: this is a no-break space (U+00A0)")
    generate(tmp_path, mended(text))


def test_a_no_break_space_in_a_text_is_no_fault(tmp_path):
    texts = f"doc: Un, deux{NBSP}!\nstructs: {{S: {{fields: {{s: string(9) = 9{NBSP}m}}}}}}\n"
    assert "no-break" not in faults(tmp_path, f"name: game\n{texts}enums: {{E: []}}\n")


def test_a_name_from_a_file_that_is_not_imported_names_the_file(tmp_path):
    write(tmp_path, "name: units\ncomponents: {Health: {}}\n", "units.yaml")
    text = "«→import: [./units.yaml]\n»queries: {q: {with: [⟦Health]}}"
    assert "is in ./units.yaml, which this file does not import" in faults(
        tmp_path, faulty(text)[0]
    )
    generate(tmp_path, mended(text))


def test_a_name_that_only_the_root_imports_names_its_file(tmp_path):
    write(tmp_path, "name: units\nconstants: {SIDE: 4}\n", "units/units.yaml")
    rules = "name: rules\nstructs: {S: {fields: {x: u8 = SIDE}}}\n"
    write(tmp_path, rules, "rules/rules.yaml")
    root = "name: game\nimport: [units/units.yaml, rules/rules.yaml]\n"
    assert "'SIDE' is in ../units/units.yaml" in faults(tmp_path, root)
    write(tmp_path, rules + "import: [../units/units.yaml]\n", "rules/rules.yaml")
    generate(tmp_path, root)


@pytest.mark.parametrize("checked", ["game.yaml", "rules.yaml"])
def test_an_import_that_would_make_a_cycle_is_not_advised(tmp_path, checked):
    write(tmp_path, "name: game\nimport: [./middle.yaml]\ncomponents: {Health: {}}\n")
    write(tmp_path, "name: middle\nimport: ./rules.yaml\n", "middle.yaml")
    write(tmp_path, "name: rules\nqueries: {q: {with: [Health]}}\n", "rules.yaml")
    report = weft("check", tmp_path / checked).stderr
    assert "'Health' is in game.yaml, which imports this file: move it here" in report


def test_a_singleton_that_hides_a_standard_one_is_a_warning(tmp_path):
    heading = "name: game\nimport: [weft/physics]\n"
    result = weft("check", write(tmp_path, heading + "singletons: {Physics: {}}\n"))
    assert result.returncode == 0
    assert "game.yaml:3:14: warning: singleton 'Physics' hides the one in weft/physics" in (
        result.stderr
    )
    assert "initial: {Physics: {...}}" in result.stderr and "'was'" in result.stderr
    for advised in ("initial: {Physics: {gravity: [0, 9]}}", "singletons: {Mine: {was: Physics}}"):
        assert generate(tmp_path, heading + advised, to_disk=False)[0].warnings == []
