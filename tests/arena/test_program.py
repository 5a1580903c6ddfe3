"""The demo game as a program, with its flags."""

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
