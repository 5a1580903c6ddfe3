"""The gdb command `weft-entity`, on a stopped game and on its core file."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "runtime/inspect/weft_gdb.py"
GAME = Path(os.environ["WEFT_BUILD_DIR"], "tests/inspect/debugged")
MINER = """\
#0 Miner
  Worker: {rank: veteran, age: 30, skills: [mining, healing], pay: 7, speed: 0.1, \
job: {haul: {item: null, load: 9, tools: []}}, plans: [{sleep: 8}], friend: #4 (dead)}
  Cell: {column: 1, line: 2}
"""
BADGE = """\
#4:3
  Badge: {text: "Zoë \\"", tint: [1, 2, 3, 255], gives: Pick, serial: 18446744073709551615, \
odds: [0.1, -2]}
"""
PICK = 'Badge: {text: "pick", tint: [0, 0, 0, 0], gives: null, serial: 0, odds: [0, 0]}'
ANSWERS = {
    "world cast->miner": MINER,
    "*world &cast->miner": MINER,
    "world 4": BADGE,
    "world #4:3": BADGE,
    "world cast->crew": """\
#1 Crew
  children: #2, #3
  Worker: {rank: recruit, age: 30, skills: [], pay: 7, speed: 0, \
job: {haul: {item: #3, load: 5, tools: []}}, plans: [], friend: #2}
""",
    "world #2": f"#2 Pick, as Crew/left\n  parent: #1\n  OwnedBy: {{owner: #1}}\n  {PICK}\n",
    "world '1 + 2'": "#3 Crew/right\n  parent: #1\n  Asleep\n",
    "world cast->far": f"#1505 Pick\n  Cell: {{column: -1499, line: 1499}}\n  {PICK}\n",
    "world cast->spoiled": """\
#5 Hermit
  Worker: {rank: <9>, age: 0, skills: [mining, <0x40>], pay: 0, speed: 0, job: <7>, \
plans: [idle, idle, <count 5>], friend: null}
""",
    "world cast->dead": "#4 is dead; its index now belongs to #4:3\n",
    "world 9999": "no entity has the index 9999\n",
    "world '*(weft_Entity *)&cast->miner.index'": MINER,
    "world 1.5": "1.5 is not a weft_Entity, an index, or a handle such as #12\n",
    "cast 0": "cast is not a weft_World\n",
    "'(weft_World *)0' 0": "(weft_World *)0 is NULL\n",
    "world": "usage: weft-entity WORLD ENTITY; quote an expression that has spaces\n",
}

pytestmark = pytest.mark.skipif(not shutil.which("gdb"), reason="gdb is not installed")


def ask(*files, first=(), last=()):
    """Gives each question's answer, and the question's error where it has none."""
    commands = [f"source {SCRIPT}", *first]
    for question in ANSWERS:
        commands += ["echo <<<\\n", f"weft-entity {question}"]
    commands += ["echo <<<\\n", *last]
    options = [word for command in commands for word in ("-ex", command)]
    output = subprocess.run(
        ["gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off", *options, *files],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        timeout=120,
    ).stdout
    return dict(zip(ANSWERS, output.split("<<<\n")[1:]))


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    core = tmp_path_factory.mktemp("gdb") / "core"
    running = ask(GAME, first=["break look", "run"], last=[f"generate-core-file {core}"])
    return {"running": running, "core": ask(GAME, core)}


@pytest.mark.parametrize("target", ["running", "core"])
@pytest.mark.parametrize("question", ANSWERS)
def test_it_prints_the_entity_or_says_why_not(answers, target, question):
    assert answers[target][question] == ANSWERS[question]
