"""The colony as a scene of the demo program."""

import json
import os
import subprocess
from pathlib import Path

import pytest

DEMO = Path(os.environ.get("WEFT_BUILD_DIR", "build")).resolve() / "weft-demo"


@pytest.fixture
def demo(tmp_path):
    def run(words):
        command = [DEMO, "--headless", *words.split()]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout.splitlines()[-1]

    return run


def test_a_save_and_a_recording_need_no_scene_flag(demo):
    whole = demo("--scene colony --threads 1 --steps 600 --record whole.replay")
    demo("--scene colony --steps 305 --save half.json")
    assert demo("--load half.json --threads 3 --steps 295") == whole
    assert demo("--replay whole.replay") == whole


def test_count_gives_the_colonists_and_ten_items_for_each(demo, tmp_path):
    demo("--scene colony --count 333 --steps 1 --save start.json")
    singletons = json.loads((tmp_path / "start.json").read_text())["singletons"]
    assert sum(singletons["Census"]["jobs"]) == 333
    assert sum(singletons["Ledger"]["made"]) == 3330


def test_five_thousand_colonists_run_and_are_drawn(demo, tmp_path):
    line = demo("--scene colony --count 5000 --steps 30 --screenshot shot.png")
    assert int(line.split()[1].removeprefix("entities=")) > 55_000
    assert (tmp_path / "shot.png").stat().st_size > 50_000
