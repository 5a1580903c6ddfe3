"""The demo game as a program: its flags, and the saved game that its menus ask for."""

import json
import os
import subprocess
from pathlib import Path

import pytest

DEMO = Path(os.environ.get("WEFT_BUILD_DIR", "build")).resolve() / "weft-demo"
PLAYGROUND = ["car", "bridge", "ragdolls"]


@pytest.fixture
def demo(tmp_path):
    quiet = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    environment = os.environ | quiet | {"XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path)}

    def run(words):
        result = subprocess.run(
            [DEMO, *words.split()], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stderr
        return result.stdout.splitlines()[-1]

    return run


def ask(demo, folder, request):
    """Runs a window for a paused step from start.json, as if a menu had just made the request."""
    world = json.loads((folder / "start.json").read_text())
    world["singletons"]["Game"] |= {"mode": "paused", "request": request}
    world["singletons"]["Time"]["paused"] = True
    (folder / "asked.json").write_text(json.dumps(world))
    demo("--load asked.json --steps 1 --save answered.json")
    return json.loads((folder / "answered.json").read_text())["singletons"]


@pytest.mark.parametrize("scene", ["arena", "swarm --count 500", "balls", *PLAYGROUND])
def test_a_loaded_game_goes_on_as_the_original_did(demo, scene):
    demo(f"--scene {scene} --headless --threads 1 --steps 200 --save half.sav")
    whole = demo(f"--scene {scene} --headless --threads 1 --steps 400")
    assert demo("--headless --threads 3 --load half.sav --steps 200") == whole


def entities_in(line):
    return int(line.split()[1].removeprefix("entities="))


def test_the_rain_of_ragdolls_is_bounded(demo):
    full = entities_in(demo("--scene ragdolls --headless --steps 1000"))
    assert full > 500
    assert entities_in(demo("--scene ragdolls --headless --steps 1600")) == full


def test_continue_brings_back_the_saved_round(demo, tmp_path):
    demo("--headless --steps 300 --save start.json")
    saved = ask(demo, tmp_path, "save")
    assert saved["Game"]["notice"] == "Saved" and saved["Storage"]["has_save"]
    demo("--headless --steps 1 --save start.json")
    continued = ask(demo, tmp_path, "load")
    assert continued["Round"] == saved["Round"] and continued["Round"]["kills"] > 0


def test_a_damaged_saved_game_shows_why_and_plays_on(demo, tmp_path):
    demo("--headless --steps 1 --save start.json")
    ask(demo, tmp_path, "save")
    next(tmp_path.rglob("round.sav")).write_text("not a save")
    assert "round.sav" in ask(demo, tmp_path, "load")["Game"]["notice"]
