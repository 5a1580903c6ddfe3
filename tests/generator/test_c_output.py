"""What is accepted compiles, and means what the schema said."""

import re

import pytest
from helpers import (
    C_COMPILERS,
    ROOT,
    STRICT,
    build_program,
    compile_everywhere,
    evaluate,
    generate,
    run,
    write,
)
from weftgen.c import emit
from weftgen.check.loader import load_schema

ESCAPED = "default switch class new errno stdin linux unix near far uint32_t".split()
PLAIN = "a it world w i min max count on off yes no y n items entity".split()
NASTY = 'say "hi" */ /* ??/ \\ {{ x }} {% raw %} 中文 %s \u202e ???'


def test_awkward_names_compile_as_c_and_cpp(tmp_path):
    fields = ", ".join(f"{name}: u32" for name in ESCAPED + PLAIN)
    data = "World Entity Event Switch Row Page Call Dt Outbox It".split()
    text = f"""
name: game
enums: {{Mode: [min, max, count, default, on, off, yes, no, y, n]}}
components:
  Awkward: {{fields: {{{fields}}}}}
  {"".join(f"{name}: {{fields: {{x: f32}}}}{chr(10)}  " for name in data)}
events: {{Ping: {{}}}}
queries: {{index: {{reads: [{", ".join(data)}]}}}}
systems:
  move: {{writes: [{", ".join(data)}], optional: [Row, Page], emits: [Ping]}}
  read: {{reads: [Awkward], exclusive: true}}
  time: {{handles: Ping}}
  index: {{}}
  game: {{phase: ui}}
"""
    members = [f"value.{name}_" for name in ESCAPED] + [f"value.{name}" for name in PLAIN]
    members += [f"(uint32_t)it.{name}_->x" for name in ("world", "entity", "event", "switch", "dt")]
    code = f"uint32_t use(Awkward value, move_Row it) {{ return {' + '.join(members)} + Mode_no; }}"
    compile_everywhere(tmp_path, text, code)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "components: {}\nsystems:\n",
        "structs: {Empty: {}}\nsingletons: {S: {}}\nevents: {E: {fields: {e: Empty}}}\n"
        "prefabs: {Bare: {}}\nqueries: {all: {}}\nsystems: {tick: {}, both: {reads: [S]}}\n"
        "catalogs: {things: {type: thing, entry: Empty}}\nbuffers: {heap: {type: Empty}}\n",
    ],
    ids=range(3),
)
def test_emptiness_is_valid_c(tmp_path, text):
    compile_everywhere(tmp_path, "name: game\n" + text)


def test_every_standard_module_compiles_together(tmp_path):
    modules = "weft/physics, weft/tiled, weft/audio, weft/input"
    compile_everywhere(tmp_path, f"name: game\nimport: [{modules}]\n")


def test_every_key_of_the_schema_compiles_together(tmp_path):
    compile_everywhere(tmp_path, (ROOT / "tests/generator/colony.yaml").read_text())


def test_constants_have_the_narrowest_type_that_holds_them(tmp_path):
    text = """
name: game
constants:
  LATER: -LOW
  LOW: -2_147_483_647
  WIDE: 0x1_0000_0000
  WIDEST: 18446744073709551615
  WALK: 0.1
  VAST: 1e300
  BYTE: {value: 7, type: u8}
  COPY: BYTE
structs: {S: {fields: {exact: f64 = WALK, text: string(BYTE)}}}
"""
    types = {"LATER": "int", "WIDE": "int64_t", "WIDEST": "uint64_t", "WALK": "float"}
    types |= {"VAST": "double", "COPY": "uint8_t"}
    checks = [f"_Generic({name}, {of}: 1, default: 0)" for name, of in types.items()]
    checks += ["LATER == INT32_MAX", "WALK == 0.1f", "S_default().exact == 0.1"]
    evaluate(tmp_path, text, *checks, "sizeof S_default().text == 8")


def test_an_optional_member_may_be_filtered_too(tmp_path):
    text = """
name: game
components: {A: {fields: {x: i32 = 1}}, B: {fields: {x: i32 = 10}}}
singletons: {Sum: {fields: {x: i32}}}
systems:
  always: {reads: [A, B], optional: [A, B], with: [A], writes: [Sum]}
  never: {reads: [A, B], optional: [A, B], without: [A], writes: [Sum]}
"""
    code = """
#include "game/always.h"
#include "game/never.h"
static void always_system(always_Row it) { it.sum->x += it.a->x + (it.b ? it.b->x : 0); }
static void never_system(never_Row it) { it.sum->x += it.a ? -1 : 100 * it.b->x; }
int main(void) {
    weft_World *world = game_world_create(NULL);
    A_add(world, weft_spawn(world));
    B_add(world, weft_spawn(world));
    weft_step(world, 1);
    return Sum_get(world)->x != 1001;
}
"""
    run([build_program(tmp_path, text, code)])


def test_a_ui_system_may_use_a_query_that_writes_local_data(tmp_path):
    text = """
name: game
components: {A: {}}
singletons: {Menu: {local: true, fields: {rows: i32}}}
queries: {listed: {with: [A], writes: [Menu]}}
systems: {list: {phase: ui, lookups: [A], writes: [Menu]}}
"""
    code = """
#include "game/list.h"
static void list_system(list_Row it) {
    for (listed_Iter each = listed_iter(it.world); listed_next(&each);) each.menu->rows++;
}
int main(void) {
    weft_World *world = game_world_create(NULL);
    A_add(world, weft_spawn(world));
    weft_run_phase(world, WEFT_PHASE_UI, NULL, 1);
    return Menu_get(world)->rows != 1;
}
"""
    run([build_program(tmp_path, text, code)])


def test_each_file_sets_initial_values_after_those_that_it_imports(tmp_path):
    library = "name: lib\nimport: [weft/audio]\ninitial: {Audio: {fade_start: 1, fade_end: 2}}\n"
    write(tmp_path, library, "lib.yaml")
    text = "name: game\nimport: [./lib.yaml]\ninitial: {Audio: {fade_end: 3}, Volume: {music: 0}}\n"
    code = """
#include <assert.h>
#include "game.h"
int main(void) {
    weft_World *world = game_world_create(NULL);
    const weft_Audio *audio = weft_Audio_get(world);
    assert(audio->fade_start == 1 && audio->fade_end == 3 && audio->pan_distance == 500);
    assert(weft_Volume_get(world)->music == 0 && weft_Volume_default().music == 1);
}
"""
    run([build_program(tmp_path, text, code)])


def test_several_files_may_ask_for_the_same_later_calls(tmp_path):
    library = "name: lib\ncomponents: {Coin: {}}\nsystems: {mint: {edits: [Coin]}}\n"
    write(tmp_path, library, "lib.yaml")
    text = "name: game\nimport: [./lib.yaml]\nprefabs: {Coin: {lib.Coin: {}}}\n"
    text += "systems: {drop: {edits: [lib.Coin], spawns: [Coin]}}\n"
    code = "void use(drop_Row it) { Coin_remove_later(it.outbox, Coin_spawn_later(it.outbox)); }"
    compile_everywhere(tmp_path, text, code, C_COMPILERS[:1])


def test_defaults_are_exact(tmp_path):
    text = """
name: game
enums: {Answer: [no, yes]}
structs: {Slot: {fields: {item: u16, amount: u8 = 1}}}
components:
  A:
    fields:
      a: f32 = 1e3
      b: f64 = .5
      c: i32 = 010
      d: u8 = 0xFF
      e: f32 = -.inf
      f: i64 = -9223372036854775808
      g: i64 = 9223372036854775807
      h: u64 = 18446744073709551615
      i: f32 = -0.0
      j: f64 = .nan
      k: f32 = 1.00000005960464477539062500000001
      l: Answer = yes
      m: vec2 = [1, 2]
      n: {type: vec2, default: {y: 3}}
      o: color = "#ff8000"
      p: {type: color, default: [1, 2, 3]}
      q: {type: Slot, count: 2}
      r: {type: Slot, capacity: 4, default: [{item: 7}]}
      s: {type: i8, count: 3, default: -128}
      t: {type: string(5), capacity: 2, default: [hello, "010"]}
      u: prefab = P
      v: i32 = -2_147_483_648
prefabs: {P: {}}
"""
    conditions = """a == 1000, b == 0.5, c == 10, d == 255, e == -INFINITY, f == INT64_MIN,
    g == INT64_MAX, h == UINT64_MAX, k == 0x1.000002p0f, l == Answer_yes, m.y == 2, n.x == 0,
    o.g == 128, o.a == 255, p.a == 255, q[1].amount == 1, r.count == 1, r.items[0].amount == 1,
    s[2] == -128, t.items[1][0] == 48, u == P_prefab, v == INT32_MIN"""
    checks = [f"A_default().{condition.strip()}" for condition in conditions.split(",")]
    evaluate(tmp_path, text, *checks, "signbit(A_default().i)", "isnan(A_default().j)")
    compile_everywhere(tmp_path, text)


def test_users_text_stays_text(tmp_path):
    quoted = "'" + NASTY + "'"
    long = "é" * 2500
    text = f"""
name: game
doc: {quoted}
components:
  A:
    doc: "ends in a trigraph ??/\\nand a backslash \\\\"
    fields:
      text: {{type: string(99), default: {quoted}, doc: {quoted}}}
      long: string(5000) = {long}
systems: {{s: {{doc: '{"x" * 90}\\ /{NASTY * 4}'}}}}
"""
    expected = "".join(f"\\{byte:o}" for byte in NASTY.encode())
    evaluate(
        tmp_path,
        text,
        f'!strcmp(A_Defaults.text, "{expected}")',
        "strlen(A_Defaults.long_) == 5000",
    )
    compile_everywhere(tmp_path, text)
    assert "{{ x }} {% raw %} 中文" in (tmp_path / "out/game/modules/game.h").read_text()


def test_anchors_and_merge_keys_work(tmp_path):
    text = """
name: game
components:
  A: {fields: &common {x: i32 = 1, y: i32 = 2}}
  B: {fields: {<<: [*common, {x: i32 = 9, z: i32 = 3}], y: i32 = 5}}
"""
    evaluate(tmp_path, text, "B_default().x == 1", "B_default().y == 5", "B_default().z == 3")


def test_a_files_own_name_wins_and_a_qualifier_picks_the_import(tmp_path):
    units = (
        "name: units\nprefix: u_\nimport: [weft/space]\ncomponents: {Health: {fields: {a: i8}}}\n"
    )
    write(tmp_path, units + "systems: {heal: {writes: [Health]}}\n", "lib/units.yaml")
    text = """
name: game
import: [weft/space, lib/units.yaml, ./lib/../lib/units.yaml]
components: {Health: {fields: {b: i8}}, Position: {fields: {z: i8}}}
systems:
  heal: {reads: [Health, Position]}
  other: {reads: [units.Health, weft.Position], after: [units.heal]}
"""
    total = "a.health->b + a.position->z + b.health->a + b.position->x"
    code = f"float use(heal_Row a, other_Row b) {{ return {total}; }}"
    compile_everywhere(tmp_path, text, code)
    assert (tmp_path / "out/game/units.heal.h").exists()


def test_long_chains_need_no_recursion(tmp_path):
    prefabs = "".join(f"  P{n}: {{extends: P{n + 1}}}\n" for n in range(3000))
    systems = "".join(f"  s{n}: {{after: [s{n + 1}]}}\n" for n in range(1500))
    text = f"name: game\nprefabs:\n{prefabs}  P3000: {{}}\nsystems:\n{systems}  s1500: {{}}\n"
    schema, _ = generate(tmp_path, text)
    assert [system.name for system in schema.systems] == [f"s{n}" for n in range(1500, -1, -1)]


BULKY = """
name: game
constants: {HORIZON: -.inf, NOWHERE: {value: .nan, type: f64}}
structs:
  Tile: {fields: {kind: u8 = 3, cost: f32 = .inf}}
  Chunk:
    fields: {tiles: {type: Tile, count: 256}, names: {type: string(3), count: 400, default: a}}
catalogs: {rooms: {type: room, entry: Chunk}}
rooms: {hall: {tiles: {kind: 5}}}
components:
  Grid: {fields: {tiles: {type: u16, count: 65536, default: 7}}}
  Land:
    fields:
      chunks: {type: Chunk, count: 16}
      spare: {type: Chunk, capacity: 2, default: [{}, {names: b}]}
      blank: {type: vec2, count: 9999}
      far: {type: vec2, default: [.nan, -.inf]}
      reach: {type: f64, min: -.inf, max: .inf}
prefabs: {Field: {Grid: {tiles: 9}, Land: {}}}
"""


def test_a_long_default_is_written_once(tmp_path):
    _, files = generate(tmp_path, BULKY)
    assert sum(map(len, files.values())) < 20_000
    chunk = "Land_default().chunks[15]"
    conditions = ["Grid_default().tiles[65535] == 7", f"{chunk}.tiles[255].kind == 3"]
    conditions += [f"isinf({chunk}.tiles[9].cost)", f"{chunk}.names[399][0] == 'a'"]
    evaluate(tmp_path, BULKY, *conditions, "Land_default().spare.items[1].names[399][0] == 'b'")
    compile_everywhere(tmp_path, BULKY)


def test_no_static_initializer_holds_nan_or_infinity(tmp_path):
    generate(tmp_path, BULKY)
    # As under MSVC, neither is a constant here.
    variables = "#undef NAN\n#undef INFINITY\nextern float NAN, INFINITY;\n"
    source = write(tmp_path, f'#include <math.h>\n{variables}#include "out/game.c"\n', "use.c")
    run(["gcc", "-std=c11", *STRICT, "-fsyntax-only", source])


def test_tables_name_every_store_and_system():
    files = emit.render(load_schema(str(ROOT / "schema/arena.yaml")))
    tables = "".join(text for path, text in files.items() if path.endswith((".c", ".tables.h")))
    tables = re.sub(r"\.buckets =\s*\(const uint32_t\[\]\)\{[^}]*\}", "", tables)
    ids = "handles|fired|singleton|removed_event|stage_end|first_id|component|shadow|phase_starts"
    assert re.findall(rf"(?:\.(?:{ids}) = \{{?|\[\]\)\{{+)\d.*", tables) == []
    assert ".handles = Damage_StoreId" in tables


def test_an_import_is_written_once_however_many_schemas_share_it(tmp_path):
    for name, module in (("one", "physics"), ("two", "render")):
        generate(tmp_path, f"name: {name}\nimport: [weft/{module}]\n")
    texts = [path.read_text() for path in (tmp_path / "out").rglob("*.[ch]")]
    for code in ("typedef struct weft_Position {", "weft_Position_get(", "weft_Position_Fields[]"):
        assert sum(text.count(code) for text in texts) == 1


def test_two_schemas_in_one_folder_may_import_different_files_of_one_name(tmp_path):
    for name in ("one", "two"):
        units = f"name: units\nprefix: {name}_\ncomponents: {{Size: {{fields: {{x: i8}}}}}}\n"
        write(tmp_path, units, f"{name}/units.yaml")
        generate(tmp_path, f"name: {name}\nimport: [{name}/units.yaml]\n")
    for name in ("one", "two"):
        run(["gcc", *STRICT, "-fsyntax-only", tmp_path / f"out/{name}.c"])
