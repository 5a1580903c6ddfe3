"""A real window on a display of its own, driven by xdotool."""

import json
import shutil
import subprocess
import time

import pytest
from programs import PLAIN, built, last_line, run


@pytest.fixture(scope="module")
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1600x900x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        # The system's OpenGL and X libraries keep memory until exit.
        own = {"DISPLAY": f":{server.stdout.readline().strip()}", "ASAN_OPTIONS": "detect_leaks=0"}
        yield PLAIN | own
        server.terminate()


def wait_for_steps(tape, count=5):
    """A recording grows at every step."""
    deadline = time.monotonic() + 30
    for _ in range(count):
        size = tape.stat().st_size if tape.exists() else 0
        while not tape.exists() or tape.stat().st_size == size:
            assert time.monotonic() < deadline
            time.sleep(0.02)


@pytest.mark.parametrize("driver", ["opengl", None])
def test_keys_mouse_resize_and_rebinding_reach_the_game_and_replay(display, tmp_path, driver):
    game, tape, save = built("examples/controls"), tmp_path / "tape", tmp_path / "end.json"
    command = [game, "--record", tape, "--save", save, "--steps", "100000"]
    env = display | ({"SDL_RENDER_DRIVER": driver} if driver else {})
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as running:
        try:
            wait_for_steps(tape)
            window = run("xdotool", "search", "--name", "^Controls$", env=display).stdout.strip()
            for words in [
                f"windowmove {window} 0 0 windowsize {window} 1600 300 windowfocus {window}",
                f"mousemove --window {window} 700 100 key space space Return keydown d",
                "keyup d key F2",
                "key k",
                "key space k",
            ]:
                assert run("xdotool", *words.split(), env=display).returncode == 0
                wait_for_steps(tape)
            run("xdotool", "key", "Escape", env=display)
            assert running.wait(30) == 0
            line = running.stdout.read().strip()
        finally:
            running.kill()

    world = json.loads(save.read_text())
    red, green = world["entities"]
    assert (red["CircleShape"]["radius"], green["CircleShape"]["radius"]) == (20 + 3 * 4, 20 + 4)
    assert red["Position"]["x"] > 300 and red["Position"]["y"] == 300
    assert green["Position"] == {"x": 500, "y": 300}
    assert world["singletons"]["Input"]["pointer"] == [200, 200]
    assert last_line(game, "--replay", tape) == line


def test_opengl_agrees_with_the_software_renderer(display, tmp_path):
    env = display | {"WEFT_TEST_OPENGL": "1"}
    result = run(built("tests/render/test-render"), env=env, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert "OK ] opengl_draws" in result.stdout


def test_a_game_with_no_audio_device_runs_silent(display):
    result = run(built("examples/sound"), "--steps", 5, env=display | {"SDL_AUDIODRIVER": "absent"})
    assert result.returncode == 0 and result.stdout.startswith("step=5 ")
    assert result.stderr.count("\n") == 1 and "silent" in result.stderr
