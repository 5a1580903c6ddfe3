"""`weft tune` tells the edits that a running game can take from those that need a rebuild."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

WEFT = Path(__file__).parents[2] / "codegen" / "weft"
SCHEMA = """\
name: game
import: [weft/render, weft/input]
enums:
  Side: [north, south]
components:
  Health: {fields: {hp: i32 = 1}}
  Team: {fields: {side: Side}}
  Boss: {fields: {guard: entity}}
effects:
  spark: {count: 3}
machines:
  Guard:
    states:
      idle: {transitions: [{to: alert, after: 2}]}
      alert: {}
prefabs:
  Grunt:
    Health: {hp: 10}
    Team: {}
  Squad:
    Boss: {guard: first}
    children: [{id: first, extends: Grunt}]
systems:
  heal: {writes: [Health]}
version: 2
constants: {SIDE: 8, WALK: 1.5}
flags:
  Skills: [mining, cooking]
unions:
  Job: {cases: {idle: null, sleep: f32 = WALK}}
singletons:
  Options: {settings: true, fields: {shake: f32}}
  Rules: {fields: {job: Job, skills: Skills}}
actions: {jump: [space]}
initial:
  Rules: {job: idle}
"""


def weft(*arguments):
    command = [sys.executable, WEFT, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


@pytest.fixture(scope="module")
def tune(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a game")
    schema = folder / "game.yaml"
    schema.write_text(SCHEMA)
    assert weft("generate", schema, "--out", folder, "--tuning", folder).stderr == ""

    def edited(old, new):
        assert old in SCHEMA
        schema.write_text(SCHEMA.replace(old, new))
        return weft("tune", folder / "game.tuning")

    return edited


def test_values_comments_docs_and_the_order_of_components_need_no_rebuild(tune):
    result = tune(
        "    Health: {hp: 10}\n    Team: {}\n",
        "    Team: {side: south} # now\n    Health: {hp: 11}\n    doc: Weak.\n",
    )
    grunt = {"game.Health": {"hp": 11}, "game.Team": {"side": "south"}}
    assert json.loads(result.stdout)["prefabs"] == {
        "game.Grunt": [grunt],
        "game.Squad": [{"game.Boss": {"guard": 1}}, grunt | {"prefab": "game.Grunt"}],
    }
    assert tune("heal: {", "heal: {doc: Heals., ").returncode == 0


def test_initial_values_need_no_rebuild(tune):
    result = tune("{job: idle}", "{job: {sleep: SIDE}, skills: [cooking]}")
    rules = json.loads(result.stdout)["initial"]["game.Rules"]
    assert rules == {"job": {"sleep": 8}, "skills": ["cooking"]}


def test_defaults_catalog_entries_and_times_need_no_rebuild(tune):
    def answer(old, new):
        return json.loads(tune(old, new).stdout)

    assert answer("hp: i32 = 1", "hp: i32 = 2")["defaults"]["game.Health"] == [{"hp": 2}]
    assert answer("f32 = WALK", "f32 = 4")["defaults"]["game.Job"] == ["idle", {"sleep": 4}]
    assert answer("count: 3", "count: 4")["catalogs"]["weft.effect"]["game.spark"]["count"] == 4
    assert answer("after: 2", "after: [3, 5]")["times"] == {"game.guard": [[3, 5]]}


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ("hp: i32 = 1", "hp: i64 = 1", "6:3: error: component 'Health' has changed"),
        ("  Team: {f", "  Mana: {}\n  Team: {f", "7:3: error: component 'Mana' is new"),
        ("south]", "south, east]", "enum 'Side' has changed"),
        ("WALK: 1.5", "WALK: 2.5", "constant 'WALK' has changed"),
        ("SIDE: 8", "SIDE: 9", "constant 'SIDE' has changed"),
        ("version: 2", "version: 3", "the version has changed"),
        ("cooking]", "cooking, healing]", "set of flags 'Skills' has changed"),
        ("idle: null,", "idle: null, roam: null,", "union 'Job' has changed"),
        ("side: Side}}", "side: Side}, key: side}", "component 'Team' has changed"),
        ("Rules: {job: idle}", "Options: {shake: 1}", "the 'initial' of the settings has changed"),
        (
            "first}\n    children: [{id: first",
            "a}\n    children: [{id: a",
            "other components or children",
        ),
        ("shake: f32", "shake: f32 = 1", "the 'initial' of the settings has changed"),
        ("jump: [space]", "jump: [up]", "action 'jump' has changed"),
        ("spark: {count: 3}", "spark: {count: 3}\n  smoke: {}", "effect 'smoke' is new"),
        ("to: alert,", "to: alert, if: sees,", "machine 'Guard' has changed"),
        ("    Team: {}\n", "", "prefab 'Grunt' has other components or children"),
        ("[Health]}", "[Health], phase: late}", "system 'heal' has changed"),
        ("  heal: {writes: [Health]}", "  {}", "system 'heal' is gone"),
    ],
)
def test_any_other_edit_needs_a_rebuild(tune, old, new, cause):
    result = tune(old, new)
    assert (result.returncode, result.stdout) == (1, "")
    assert f"{cause}, which needs a rebuild" in result.stderr


@pytest.mark.parametrize("text", ["", "[]", '{"files": []}', '{"files": [{"path": "a"}]}'])
def test_a_file_that_is_no_manifest_is_refused(tmp_path, text):
    path = tmp_path / "game.tuning"
    path.write_text(text)
    assert weft("tune", path).stderr == f"{path}: error: this is not a build's .tuning file\n"
