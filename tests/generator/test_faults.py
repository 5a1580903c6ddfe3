"""Each faulty schema gives its cause, at the place that ⟦ marks."""

import pytest
from helpers import faults, weft, write


def field(text):
    return "components:\n  A:\n    fields:\n      " + text


def system(text):
    data = "components: {A: {fields: {x: f32}}, B: {requires: [A]}}\nevents: {E: {}}\n"
    return data + "singletons: {S: {fields: {n: i32, on: bool}}}\nsystems:\n  s: " + text


CASES = [
    (field("x: u8 = ⟦256"), "does not fit in u8"),
    (field("x: i32 = ⟦1.5"), "not a whole number"),
    (field("x: i32 = ⟦1e3"), "not a whole number"),
    (field("x: i32 = ⟦1:30"), "not a whole number"),
    (field("x: f32 = ⟦1:30"), "not a number"),
    (field("x: f32 = ⟦1e39"), "too large for f32"),
    (field("x: f32 = ⟦1e-60"), "too small for f32"),
    (field("x: u64 = ⟦18446744073709551616"), "does not fit in u64"),
    (field("x: i32 = ⟦" + "9" * 5000), "digits"),
    (field("x: i32 = ⟦٣"), "not a whole number"),
    (field("x: bool = ⟦2"), "true or false"),
    (field("x: string(3) = ⟦中文"), "takes 6 bytes"),
    (field('x: {type: string(3), default: ⟦"a\\0"}'), "NUL"),
    (field("x: string(⟦0)"), "from 1 to"),
    (field("x: ⟦float"), "did you mean 'f32'?"),
    (field("x: ⟦f32[4]"), "count: 4"),
    (field("x: ⟦A"), "is not a struct or enum"),
    (field("⟦x: {default: 1}"), "has no type"),
    (field("⟦MaxHp: i32"), "did you mean 'max_hp'?"),
    (field("x: {type: f32, ⟦defualt: 1}"), "did you mean 'default'?"),
    (field("x: {type: f32, count: 2, ⟦capacity: 2}"), "both count and capacity"),
    (field("x: {type: f32, count: 2, default: ⟦[1, 2, 3]}"), "exactly 2"),
    (field("x: {type: f32, max: 1, default: ⟦2}"), "above the max"),
    (field("⟦x: {type: f32, min: 1}"), "an omitted default is zero"),
    (field("x: {type: f32, min: ⟦2, max: 1}"), "above its max"),
    (field("x: {type: vec2, min: ⟦0}"), "is for numbers"),
    (field("x: vec2 = ⟦[1]"), "a vec2 is"),
    (field("x: color = [1, 2, ⟦300]"), "does not fit in u8"),
    (field("x: color =⟦ #ff0000"), "quote the colour"),
    (field("x: {type: color, default: ⟦#ff0000}\n      y: f32"), "quote the colour"),
    (field("x: entity = ⟦3"), "only the value null"),
    (field("x: prefab = ⟦Nobody"), "unknown prefab"),
    (field("x: file = ⟦missing.png"), "there is no file"),
    (field("⟦x: {type: f64, count: 1000000}"), "past the limit"),
    (field("x: f32\n      ⟦x: f32"), "repeated key 'x'"),
    (field("x: f32\n      ⟦y: {type: f32, was: x}"), "that name is in use"),
    (field("default: f32\n      ⟦default_: f32"), "both need the C name 'default_'"),
    ("components:\n⟦\tA: {}", "tab"),
    ("⟦component: {}", "did you mean 'components'?"),
    ("components: ⟦[A]", "must be a mapping"),
    ("components: {⟦health: {}}", "did you mean 'Health'?"),
    ("components: {⟦FILE: {}}", "has taken"),
    ("prefix: M_\ncomponents: {⟦PI: {}}", "has taken"),
    ("prefix: Schema_\nstructs: {⟦Root: {}}", "has taken"),
    ("queries: {⟦weft_entity: {}}", "has taken"),
    ("components: {A: ⟦*nowhere}", "no finished anchor"),
    ("components: &a {A: ⟦*a}", "no finished anchor"),
    ("components: {A: ⟦!!python/object x}", "no YAML tags"),
    ("doc: a⟦\x07", "control character"),
    ("⟦---\nname: other", "one YAML document"),
    ("components: {A: {requires: [B]}, B: {requires: [⟦A]}}", "A -> B -> A"),
    ("components: {A: {⟦on_remove: true}}\nstructs: {ARemoved: {}}", "same name"),
    ("structs: {S: {fields: {⟦s: {type: S, capacity: 2}}}}", "contains itself"),
    ("enums: {⟦E: []}", "has no values"),
    ("enums: {E: [a, ⟦a]}", "twice"),
    ("enums: {E: [red]}\n" + field("x: E = ⟦rde"), "did you mean 'red'?"),
    ("prefabs: {P: {extends: Q}, Q: {extends: ⟦P}}", "P -> Q -> P"),
    ("prefabs: {P: {children: [⟦P]}}", "built from itself"),
    ("prefabs: {P: {⟦extend: Q}}", "did you mean 'extends'?"),
    (field("hp: i32") + "\nprefabs: {P: {A: {⟦hpp: 1}}}", "did you mean 'hp'?"),
    (field("hp: {type: i32, max: 5}") + "\nprefabs: {P: {A: {hp: ⟦6}}}", "above the max"),
    ("import: [⟦weft/phisics]", "did you mean 'weft/physics'?"),
    ("import: [⟦./game.yaml]", "import cycle"),
    (system("{reads: [⟦E]}"), "not a component or singleton"),
    (system("{reads: [A, ⟦A]}"), "listed twice"),
    (system("{optional: [⟦A]}"), "in neither"),
    (system("{with: [B], without: [⟦A]}"), "can never match"),
    (system("{phase: ⟦updat}"), "did you mean 'update'?"),
    (system("{phase: draw, ⟦writes: [A]}"), "only reads"),
    (system("{handles: E, phase: ⟦startup}"), "cannot be in"),
    (system("{handles: ⟦E, reads: [A]}"), "cannot match components"),
    (system("{when: {⟦S.n: [1]}}"), "bool or enum"),
    (system("{when: {S.on: [⟦maybe]}}"), "true or false"),
    (system("{after: [t]}\n  t: {after: [⟦s]}"), "s -> t -> s"),
    (system("{after: [⟦t]}\n  t: {phase: late}"), "comes after"),
]


@pytest.mark.parametrize("text, cause", CASES, ids=[cause for _, cause in CASES])
def test_a_fault_is_reported_once_at_its_place(tmp_path, text, cause):
    before = ("name: game\n" + text.partition("⟦")[0]).split("\n")
    report = faults(tmp_path, "name: game\n" + text.replace("⟦", "") + "\n")
    assert f"game.yaml:{len(before)}:{len(before[-1]) + 1}: error: " in report
    assert cause in report
    assert report.count(": error: ") == 1 or "tags" in cause


@pytest.mark.parametrize(
    "text, cause",
    [
        (b"", "1:1: error: the file is empty"),
        (b"# nothing\n", "1:1: error: the file is empty"),
        (b"- a\n", "1:1: error: a schema must be a mapping"),
        (b"components: {}\n", "1:1: error: the schema has no name"),
        (b"name: time\n", "1:7: error: the name 'time' would hide a system header"),
        (b"name: game\ndoc: caf\xe9\n", "2:9: error: this is not valid UTF-8"),
        (b"name: game\ndoc: " + b"[" * 100000, "nested more than 64 levels"),
        (b" " * (17 << 20), "at most 16 MiB"),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_schema_says_so(tmp_path, text, cause):
    assert cause in faults(tmp_path, text)


@pytest.mark.parametrize(
    "text",
    [
        "components:\n  HTTPState: {}\n  HttpState: {}\n",
        "enums:\n  Health: [get]\ncomponents: {Health: {}}\n",
    ],
)
def test_a_clash_names_both_places(tmp_path, text):
    report = faults(tmp_path, "name: game\n" + text)
    assert "game.yaml:3:" in report and "game.yaml:4:" in report


def test_the_same_c_name_in_two_files_suggests_a_prefix(tmp_path):
    write(tmp_path, "name: units\ncomponents: {Health: {}}\n", "units.yaml")
    report = faults(tmp_path, "name: game\nimport: [./units.yaml]\ncomponents: {Health: {}}\n")
    assert "game.yaml:3:14" in report and "units.yaml:2:14" in report and "prefix" in report


def test_exploding_aliases_and_families_are_refused(tmp_path):
    nest = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}*a{n}]\n" for n in range(30))
    assert "aliases expand to more" in faults(tmp_path, "name: game\na0: &a0 x\n" + nest)
    tree = "".join(f"  P{n + 1}: {{children: [P{n}, {{extends: P{n}}}]}}\n" for n in range(60))
    assert "more than 1,024 entities" in faults(tmp_path, "name: game\nprefabs:\n  P0: {}\n" + tree)


def test_every_fault_is_shown_in_one_run_and_nothing_is_written(tmp_path):
    text = "name: game\ncomponents:\n  Position: {fields: {x: u8 = -1}}\n"
    write(tmp_path, text + "systems:\n  chase:\n    reads: [Postion]\n")
    result = weft("generate", "game.yaml", "--out", "out", "--depfile", "deps", cwd=tmp_path)
    assert result.returncode == 1
    assert result.stderr == (
        "game.yaml:3:31: error: '-1' does not fit in u8, which holds 0 to 255\n"
        "  Position: {fields: {x: u8 = -1}}\n"
        "                              ^^\n"
        "game.yaml:6:13: error: system 'chase' reads unknown component 'Postion'\n"
        "    reads: [Postion]\n"
        "            ^^^^^^^\n"
        "  did you mean 'Position'?\n"
    )
    assert [path.name for path in tmp_path.iterdir()] == ["game.yaml"]


def test_a_missing_file_is_one_line(tmp_path):
    result = weft("check", tmp_path / "absent.yaml")
    assert result.returncode == 1 and result.stderr.count("\n") == 1
    assert "absent.yaml:1:1: error: cannot read the file" in result.stderr


def test_the_65th_layer_is_refused_in_whichever_file_it_is(tmp_path):
    def layers(letter, count):
        return "layers:\n" + "".join(f"  {letter}{n}: {{}}\n" for n in range(count))

    write(tmp_path, "name: units\nimport: [weft/physics]\n" + layers("a", 60), "units.yaml")
    heading = "name: game\nimport: [./units.yaml]\n"
    assert weft("check", write(tmp_path, heading + layers("b", 3))).returncode == 0
    report = faults(tmp_path, heading + layers("b", 9))
    assert report.startswith("game.yaml:7:3: error: this schema and its imports have 70 layers")
