"""`weft run` from an installed Weft, with a real window that xdotool drives."""

import json
import os
import shutil
import signal
import subprocess
import time
from types import SimpleNamespace

import pytest
import roam
from building import attempt, edit, run, write


@pytest.fixture(scope="module")
def desktop(tmp_path_factory):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    screen = tmp_path_factory.mktemp("screen")
    command = f"Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset -fbdir {screen}"
    with subprocess.Popen(command.split(), stdout=subprocess.PIPE, text=True) as server:
        plain = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        own = {"DISPLAY": f":{server.stdout.readline().strip()}", "XDG_DATA_HOME": str(screen)}
        yield SimpleNamespace(env=plain | own, pixels=screen / "Xvfb_screen0")
        server.terminate()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The tests share its build."""
    return tmp_path_factory.mktemp("run") / "my gáme"


class Run:
    def __init__(self, prefix, folder, desktop, flags):
        self.folder, self.desktop, self.log = folder, desktop, folder.parent / "log"
        (folder / "seen").unlink(missing_ok=True)
        with self.log.open("w") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            command = [prefix / "bin/weft", "run", "--", *flags]
            self.process = subprocess.Popen(
                command, cwd=folder, env=desktop.env, start_new_session=True, **streams
            )

    def until(self, is_so):
        deadline = time.monotonic() + 120
        while not (found := is_so()):
            assert time.monotonic() < deadline and self.process.poll() is None, self.log.read_text()
            time.sleep(0.02)
        return found

    def sees(self, wanted=lambda _: True):
        def look():
            if not (self.folder / "seen").exists():
                return None
            pairs = (word.split("=") for word in (self.folder / "seen").read_text().split())
            seen = SimpleNamespace(**{name: float(value) for name, value in pairs})
            return wanted(seen) and seen

        return self.until(look)

    def says(self, text, times=1):
        self.until(lambda: self.log.read_text().count(text) >= times)

    def rebuilt(self, change):
        """What the new program sees, once the old one has gone."""
        old, count = self.sees(), self.log.read_text().count("weft: rebuilt")
        change()
        self.says("weft: rebuilt", count + 1)
        self.until(lambda: not os.path.exists(f"/proc/{old.pid:.0f}"))
        return self.sees(lambda seen: seen.pid != old.pid)

    def edit(self, name, old, new):
        edit(self.folder / name, old, new)

    def xdotool(self, words):
        window = run("xdotool", "search", "--name", "^Roam$", env=self.desktop.env).strip()
        return run("xdotool", *words.replace("WINDOW", window).split(), env=self.desktop.env)

    def shows_a_fault(self):
        """Its box is dark red, and the game has none of that."""
        pixels = self.desktop.pixels.read_bytes()[-1280 * 720 * 4 :]
        pairs = zip(pixels[2::404], pixels[1::404])
        return sum(red > 70 and green < 30 for red, green in pairs) > 50

    def interrupt(self):
        """As Ctrl+C does."""
        os.killpg(self.process.pid, signal.SIGINT)
        return self.process.wait(60)


@pytest.fixture
def play(prefix, folder, desktop):
    runs = []
    for name in folder.glob("*.c"):
        name.unlink()
    write(folder, roam.FILES)

    def start(*flags, waits=True):
        runs.append(Run(prefix, folder, desktop, flags))
        if waits:
            runs[-1].says("weft: playing")
            runs[-1].sees()
        return runs[-1]

    yield start
    for each in runs:
        each.process.terminate()
        each.process.wait(60)


def test_values_maps_and_times_are_tuned_in_the_running_program(play):
    game = play()
    first = game.sees()
    assert (first.luck, first.power, first.wind, first.cross, first.wall) == (7, 3, 1, 0, 64)
    for old, new in [
        ("= 7", "= 8"),
        ("power: 3", "power: 4"),
        ("wind: 1", "wind: 2"),
        ("9000", "0"),
    ]:
        game.edit("roam.yaml", old, new)
    game.sees(lambda seen: (seen.luck, seen.power, seen.wind, seen.cross) == (8, 4, 2, 1))
    game.edit("field.tmj", '"width": 64', '"width": 96')
    assert game.sees(lambda seen: seen.wall == 96).pid == first.pid
    later = game.rebuilt(lambda: game.edit("main.c", "EDITION = 1", "EDITION = 2"))
    assert (later.edition, later.luck, later.power, later.wall) == (2, 8, 4, 96)
    assert game.log.read_text().count("weft: rebuilt") == 1


def test_the_player_the_window_and_unsaved_data_outlast_a_rebuild(play):
    game = play()
    game.xdotool("windowmove WINDOW 30 40 windowsize WINDOW 700 400 windowfocus WINDOW keydown d")
    game.sees(lambda seen: seen.x > 50)
    game.xdotool("keyup d key m")
    game.sees(lambda seen: seen.menu)
    game.xdotool("key p")
    before = game.sees(lambda seen: seen.paused)

    def change():
        game.edit("roam.yaml", "{speed: f32,", "{mana: u8, speed: f64,")
        game.edit("roam.yaml", "PACE: 50", "PACE: 80")
        game.edit("roam.yaml", "    Mood: {}\n", "    Mood: {}\n    Luck: {}\n")
        game.edit("roam.yaml", "CircleShape: {radius: 12,", "BoxShape: {width: 12, height: 9,")
        game.edit("roam.yaml", "wind: 1", "wind: 6")

    after = game.rebuilt(change)
    followed = {"speed": 80, "lucky": 1, "round": 0, "wind": 6}
    assert vars(after) == vars(before) | followed | {"pid": after.pid}
    assert after.glow == after.dust == after.trail == before.pid and after.about
    place = game.xdotool("getwindowgeometry WINDOW")
    assert "Position: 30,40" in place and "Geometry: 700x400" in place


def test_the_old_game_plays_on_through_a_bad_build_a_refused_world_and_an_early_crash(play):
    game = play()
    first = game.sees(lambda seen: seen.age > 5)
    for name, old, new, message in [
        ("main.c", "age++", "agee++", "main.c:14:16: error:"),
        ("roam.yaml", "age: i32", "age: bool", "Walker.age:"),
        ("main.c", "/* in each step */", "abort(); /* now */", "did not start: Aborted"),
    ]:
        assert not game.shows_a_fault()
        game.edit(name, old, new)
        game.says(message)
        game.until(game.shows_a_fault)
        step = game.sees().step
        assert game.sees(lambda seen: seen.step > step + 5).pid == first.pid
        game.edit(name, new, old)
        game.until(lambda: not game.shows_a_fault())
        time.sleep(0.5)
        first = game.sees()
    last = game.rebuilt(lambda: game.edit("main.c", "EDITION = 1", "EDITION = 2"))
    assert last.age == last.step > first.step


def test_after_a_crash_the_next_build_goes_on_from_just_before_it(play):
    game = play()
    first = game.sees(lambda seen: seen.step > 200)
    (game.folder / "crash").touch()
    game.says("the game stopped: Aborted")
    after = game.rebuilt(lambda: game.edit("main.c", "EDITION = 1", "EDITION = 2"))
    assert after.glow == first.pid and after.step > 60


def test_new_files_renames_older_copies_and_edits_during_a_build_are_all_built(play):
    game = play()
    main, spare = game.folder / "main.c", game.folder / ".main.c.new"

    def replace_with_an_older_file():
        write(game.folder, {"extra.c": "int extra(void) { return 5; }\n"})
        spare.write_text("int extra(void);\n" + roam.MAIN.replace("(), EDITION", "(), extra()"))
        os.utime(spare, (1e9, 1e9))
        spare.replace(main)

    assert game.rebuilt(replace_with_an_older_file).edition == 5
    for edition in range(6, 12):
        game.edit("extra.c", f"return {edition - 1}", f"return {edition}")
        time.sleep(0.11)
    game.sees(lambda seen: seen.edition == 11)


def test_flags_reach_each_program_and_ctrl_c_completes_their_files(play):
    game = play("--save", "first.json")
    first = game.sees(lambda seen: seen.step > 30)
    assert game.interrupt() == 0

    game = play("--load", "first.json", "--record", "a tape.rec", "--save", "last.json")
    loaded = game.sees(lambda seen: seen.step > first.step + 60)
    after = game.rebuilt(lambda: game.edit("main.c", "EDITION = 1", "EDITION = 2"))
    assert after.step > loaded.step and not (game.folder / "last.json").exists()
    assert game.interrupt() == 0
    end = json.loads((game.folder / "last.json").read_text())["step"]
    program = game.folder / "build/run/roam"
    ends = [
        int(run(program, "--headless", "--replay", game.folder / tape).split()[0][5:])
        for tape in ("a tape.rec", "a tape.2.rec")
    ]
    assert loaded.step <= ends[0] <= after.step <= ends[1] == end


def test_it_ends_with_its_game_and_gives_its_status(play, prefix, folder):
    assert play("--steps", "3", waits=False).process.wait(120) == 0
    assert "step=3 " in (folder.parent / "log").read_text()
    assert play("--stepz", waits=False).process.wait(120) == 2
    game = play()
    status, output = attempt(prefix / "bin/weft", "run", folder)
    assert status == 1 and "running here already" in output
    os.kill(int(game.sees().pid), signal.SIGTERM)  # which ends it as closing its window does
    assert game.process.wait(60) == 0


def test_a_first_build_that_fails_waits_for_the_missing_file(play, folder):
    (folder / "field.tmj").unlink()
    game = play(waits=False)
    game.says("waiting for an edit")
    write(folder, {"field.tmj": roam.MAP})
    assert game.sees().wall == 64


def test_a_folder_that_is_no_game_is_refused(prefix, tmp_path):
    for path, cause in [(tmp_path, "no CMakeLists.txt"), (tmp_path / "absent", "no such folder")]:
        status, output = attempt(prefix / "bin/weft", "run", path)
        assert status == 1 and output.startswith(f"{path}: error: ") and cause in output
