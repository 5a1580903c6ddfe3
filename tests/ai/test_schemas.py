"""What the generator says about machines and trees, and how it draws them."""

import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
EVENTS = "events: {Bump: {fields: {a: entity, b: entity, n: i32}}}"


def weft(*arguments):
    command = [sys.executable, ROOT / "codegen/weft", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def machine(states, more=""):
    return f"machines: {{M: {{{more}states: {states}}}}}"


def tree(root):
    return f"trees: {{T: {{root: {root}}}}}"


# @ marks the place that the error must name.
FAULTS = [
    (machine("{a: {}, @b: {}}"), "state 'b' of machine 'M' cannot be reached from 'a'"),
    (machine("{a: {}, @b: {transitions: {to: b}}}"), "cannot be reached"),
    (machine("{a: {transitions: [{to: a}, {after: 1, to: b}]}, @b: {}}"), "cannot be reached"),
    (machine("{idle: {transitions: {to: @idel}}}"), "did you mean 'idle'?"),
    (machine("{a: {}}", "initial: @b, "), "has no state 'b'"),
    (machine("{a: {}}", "transitions: {from: @b, to: a}, "), "has no state 'b'"),
    (machine("{a: {transitions: @{after: 1}}}"), "leads nowhere"),
    (machine("{a: {transitions: {after: @-1, to: a}}}"), "seconds from 0 up"),
    (machine("{a: {transitions: {after: @[2, 1], to: a}}}"), "[least, most]"),
    (machine("{a: {transitions: {on: @Bmp, to: a}}}"), "did you mean 'Bump'?"),
    (machine("{a: {transitions: {on: @Bump, to: a}}}"), "write Bump.a, Bump.b or"),
    (machine("{a: {transitions: {on: @Bump.n, to: a}}}"), "has no entity field 'n'"),
    (machine("{a: {@updat: f}}"), "did you mean 'update'?"),
    (machine("{@Idle: {}}"), "did you mean 'idle'?"),
    (machine("{a: {update: f, transitions: {if: @f, to: a}}}"), "void (row) elsewhere"),
    (machine("{a: {update: @system}}"), "both need the C name 'm_system'"),
    (machine("{a: {}}", "phase: @draw, "), "cannot be in 'draw'"),
    (machine("{a: {}}", "reads: [@Nothing], "), "unknown component 'Nothing'"),
    (machine("{a: {}}", "fields: {@time: f32}, "), "has a field 'time' already"),
    ("machines: {@M: {}}", "has no states"),
    ("machines: {@guard: {states: {a: {}}}}", "did you mean 'Guard'?"),
    ("machines: {@M: {states: {a: {}}}}\ncomponents: {M: {}}", "for its component"),
    ("machines: {@M: {states: {a: {}}}}\nsystems: {m: {}}", "for its system"),
    (tree("{@sequense: [{do: f}]}"), "did you mean 'sequence'?"),
    (tree("{times: 2, @loop: {do: f}}"), "unknown node 'loop'"),
    (tree("[@chase]"), "as in: {action: chase}"),
    (tree("{do: f, @action: g}"), "both 'do' and 'action'"),
    (tree("{selector: @[]}"), "has no children"),
    (tree("@{cooldown: {do: f}}"), "has no length"),
    (tree("{repeat: {do: f}, times: @0}"), "'0'"),
    (tree("{do: f, @times: 2}"), "unknown key 'times'"),
    (tree("{parallel: [{do: f}], succeed: @some}"), "all or any"),
    (tree("{parallel: @[" + "{do: f}, " * 33 + "]}"), "at most 32"),
    (tree("{action: @none}"), "cannot be called 'none'"),
    ("trees: {@T: {root: [" + "{wait: 1}, " * 10_000 + "]}}", "more than 10,000 nodes"),
    ("trees: {@T: {}}", "has no root"),
]


@pytest.mark.parametrize("line, message", FAULTS, ids=[message for _, message in FAULTS])
def test_a_fault_is_reported_once_at_its_place(tmp_path, line, message):
    schema = tmp_path / "s.yaml"
    schema.write_text(f"name: s\n{EVENTS}\n{line.replace('@', '')}\n")
    result = weft("check", schema)
    assert result.returncode == 1
    assert result.stderr.startswith(f"{schema}:3:{line.index('@') + 1}: error: "), result.stderr
    assert message in result.stderr
    assert result.stderr.count(": error: ") == 1, result.stderr


def test_graph_draws_a_machine():
    chart = weft("graph", HERE / "machines.yaml", "--only", "Door").stdout
    assert 'machine1_start(("start")) --> machine1_1' in chart
    assert 'machine1_0 -->|"after 0.5 s, unless is_blocked"| machine1_1' in chart
    assert 'machine1_1 -->|"on Knock.door, if is_hard, do rattle"| machine1_0' in chart
    assert "Stage" not in chart


def test_graph_draws_the_trees_beside_the_schedule():
    chart = weft("graph", HERE / "trees.yaml").stdout
    assert "Stage 1" in chart
    assert 'tree3_0["reactive selector"]' in chart
    assert 'tree3_4 --> tree3_6(["action c<br>abort stop"])' in chart


def test_graph_suggests_a_near_name():
    result = weft("graph", HERE / "trees.yaml", "--only", "Bothh")
    assert result.returncode == 1 and "did you mean 'Both'?" in result.stderr


def test_machines_and_systems_run_in_the_order_of_the_file(tmp_path):
    parts = [machine("{a: {}}"), "systems: {plain: {}}", tree("{wait: 1}")]
    (tmp_path / "s.yaml").write_text("\n".join(["name: s", *parts]))
    chart = weft("graph", tmp_path / "s.yaml").stdout
    assert chart.index('["m ') < chart.index('["plain"') < chart.index('["t ')


@pytest.mark.parametrize("compiler", [["cc", "-std=c11", "-xc"], ["c++", "-std=c++17", "-xc++"]])
def test_an_imported_machine_with_a_prefix_and_awkward_names_compiles(tmp_path, compiler):
    (tmp_path / "units.yaml").write_text(
        "name: units\nprefix: un_\nevents: {Ping: {fields: {default: entity}}}\n"
        "machines: {World: {states: {on: {update: do, transitions: "
        "{on: [Ping, units.Ping.*], if: if, to: on}}}}}\n"
        "trees: {Switch: {root: {action: default}}}\n"
    )
    (tmp_path / "s.yaml").write_text("name: s\nimport: [./units.yaml]\n")
    (tmp_path / "main.c").write_text(
        '#include "s/world.h"\n#include "s/switch.h"\n'
        "static void un_world_do(un_world_Row it) { it.world_->time = 0; }\n"
        "static bool un_world_if(un_world_Row it, const un_Ping *event) {\n"
        "    return weft_same(it.entity, event->default_);\n}\n"
        "static weft_Status un_switch_default(un_switch_Row it, float seconds) {\n"
        "    return it.switch_->time > seconds ? WEFT_SUCCESS : WEFT_RUNNING;\n}\n"
    )
    result = weft("generate", tmp_path / "s.yaml", "--out", tmp_path)
    assert result.returncode == 0, result.stderr
    flags = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only"]
    subprocess.run(
        [*compiler, *flags, f"-I{ROOT}/runtime/include", tmp_path / "main.c"], check=True
    )
