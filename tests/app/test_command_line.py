import re
import signal
import struct
import subprocess
from pathlib import Path

import pytest
from programs import PLAIN, built, last_line, run

EXAMPLES = sorted(path.stem for path in (Path(__file__).parents[2] / "game/examples").glob("*.c"))


@pytest.fixture(params=["bare-server", "bare-desktop"])
def game(request):
    return built(f"tests/app/{request.param}")


def picture_size(path):
    return struct.unpack(">II", path.read_bytes()[16:24])


def test_steps_end_with_a_hash_that_follows_the_seed_and_not_the_threads(game):
    line = last_line(game, "--steps", 5)
    assert re.fullmatch("step=5 entities=2 hash=[0-9a-f]{16}", line)
    assert last_line(game, "--steps=5", "--threads", 3) == line
    assert last_line(game, "--steps", 5, "--seed", 2**64 - 1) != line


@pytest.mark.parametrize("name", ["a save.json", "zoë.bin"])
def test_a_loaded_game_runs_more_steps_and_ends_as_a_straight_run(game, tmp_path, name):
    last_line(game, "--steps", 30, "--seed", 4, "--save", tmp_path / name)
    straight = last_line(game, "--steps", 50, "--seed", 4)
    assert last_line(game, "--load", tmp_path / name, "--steps", 20) == straight


def test_a_restart_is_a_new_game_and_a_replay_repeats_it(game, tmp_path):
    tape = tmp_path / "tape"
    line = last_line(game, "--steps", 30, "--restart-at", 10, "--record", tape)
    assert line == last_line(game, "--steps", 20, "--seed", 99)
    assert last_line(game, "--replay", tape) == line
    assert last_line(game, "--replay", tape, "--steps", 5) == last_line(game, "--steps", 5)


def test_the_games_own_flags_reach_it_and_its_hook_can_quit(game):
    flags = "--talk --mode hard --scale -2.5 --spawns=7 --quit-at 3 --steps 9 --headless".split()
    assert run(game, *flags).stdout.startswith("mode=hard scale=-2.5\nstep=3 entities=7 ")


def test_a_games_flag_keeps_a_name_that_the_app_has_taken_since(game):
    flags = "--talk --join guild --steps 1 --headless".split()
    assert run(game, *flags).stdout.startswith("mode=guild")


def test_help_lists_every_flag(game):
    result = run(game, "--help")
    assert result.returncode == 0
    for flag in "headless steps seed threads screenshot save load record replay mode".split():
        assert f"  --{flag} " in result.stdout


@pytest.mark.parametrize(
    ("flags", "status", "cause"),
    [
        (["--nope"], 2, "unknown flag '--nope'"),
        (["two\nlines"], 2, "unknown argument 'two lines'"),
        (["--steps"], 2, "--steps needs a value"),
        (["--save", "--steps", "1"], 2, "--save needs a value"),
        (["--steps", "-1"], 2, "whole number"),
        (["--steps", "1.5"], 2, "whole number"),
        (["--seed", str(2**64)], 2, "whole number"),
        (["--threads", "0"], 2, "from 1 to 256"),
        (["--spawns", "10"], 2, "from 0 to 9"),
        (["--scale", "nan"], 2, "needs a number"),
        (["--mode", "x"], 2, "choose from easy, hard"),
        (["--talk=1"], 2, "takes no value"),
        (["--replay", "a", "--load", "b"], 2, "cannot go with --load"),
        (["--load", "absent"], 1, "absent"),
        (["--load", __file__], 1, "test_command_line.py"),
        (["--replay", __file__], 1, "test_command_line.py"),
        (["--steps", "1", "--save", "no/such/folder"], 1, "no/such/folder"),
        (["--steps", "1", "--record", "no/such/folder"], 1, "no/such/folder"),
        (["--fail-at", "2"], 1, "the plan failed"),
    ],
)
def test_a_fault_is_one_line_and_a_failing_status(game, tmp_path, flags, status, cause):
    result = run(game, "--headless", *flags, cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert cause in result.stderr


def test_a_stopped_server_still_saves(game, tmp_path):
    command = [game, "--headless", "--talk", "--save", tmp_path / "end"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=PLAIN) as server:
        server.stdout.readline()
        server.send_signal(signal.SIGTERM)
        assert server.wait(30) == 0
    assert "entities=2" in last_line(game, "--load", tmp_path / "end", "--steps", 0)


def test_a_screenshot_needs_no_display_but_does_need_the_app(tmp_path):
    refusal = run(built("tests/app/bare-server"), "--screenshot", tmp_path / "a.png")
    assert refusal.returncode == 2 and "weft::app" in refusal.stderr
    game = built("tests/app/bare-desktop")
    last_line(game, "--steps", 1, "--screenshot", tmp_path / "a.png")
    assert picture_size(tmp_path / "a.png") == (32, 24)
    flags = ["--headless", "--steps", 1, "--screenshot", tmp_path, "--save", tmp_path / "kept"]
    assert run(game, *flags).returncode == 1 and (tmp_path / "kept").exists()


def test_having_no_display_is_said_in_one_line():
    result = run(built("tests/app/bare-desktop"), "--steps", 1)
    assert result.returncode == 1
    assert result.stderr == "bare-desktop: no display to open a window on; try --headless\n"


def test_the_balls_scene_has_fourteen_entities():
    line = last_line(built("weft-demo"), "--scene", "balls", "--steps", 60)
    assert line.startswith("step=60 entities=14 ")


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_runs_draws_and_resumes_from_any_folder(name, tmp_path):
    example = built(f"examples/{name}")
    built("tests/app/bare-desktop")
    line = last_line(example, "--steps", 90, "--screenshot", "a.png", cwd=tmp_path)
    last_line(example, "--steps", 40, "--save", "half", cwd=tmp_path)
    rest = ["--load", "half", "--steps", 50, "--screenshot", "b.png"]
    assert last_line(example, *rest, cwd=tmp_path) == line
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()
