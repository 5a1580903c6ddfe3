"""edit_loop.py [FOLDER]: times `weft run`, from saving a file to playing on, in a copy of a game.

The folder is like one from `weft new`, which is the default. It needs a display, or xvfb-run.
"""

import itertools
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WEFT = [sys.executable, str(ROOT / "codegen/weft")]
ROUNDS = 5
SYSTEM = re.compile(r"_system\(\w+_Row \w+\) \{")
FIELDS = re.compile(r"^components:\n(?:.*\n)*?.*fields: *(?:\{|\n( +))", re.MULTILINE)
numbers = itertools.count(time.time_ns() % 10**9)  # a compiler cache must not know the result


def insert(paths, pattern, text_for):
    """After the first match, in the largest file that has one."""
    for path in sorted(paths, key=lambda each: -each.stat().st_size):
        text = path.read_text()
        if found := pattern.search(text):
            path.write_text(text[: found.end()] + text_for(found) + text[found.end() :])
            return
    sys.exit(f"edit_loop.py: no file of the game matches {pattern.pattern}")


def edit_body(folder):
    code = f" {{ volatile int edited = {next(numbers)}; (void)edited; }}"
    insert(folder.glob("*.c"), SYSTEM, lambda _: code)


def add_field(folder):
    field = f"added_{next(numbers)}: f32"
    insert(folder.glob("*.yaml"), FIELDS, lambda at: f"{field}\n{at[1]}" if at[1] else f"{field}, ")


def wait_for(session, start):
    for line in session.stderr:
        if line.startswith(start):
            return
        print(line, end="", file=sys.stderr)
        if re.match("weft: (the|waiting)", line):
            break
    sys.exit("edit_loop.py: the game did not play on")


def measure(session, folder, edit):
    time.sleep(1)
    began = time.perf_counter()
    edit(folder)
    wait_for(session, "weft: rebuilt")
    return time.perf_counter() - began


def prepare(folder):
    if len(sys.argv) > 1:
        shutil.copytree(sys.argv[1], folder, ignore=shutil.ignore_patterns("build"))
    else:
        subprocess.run([*WEFT, "new", folder], check=True, stdout=subprocess.DEVNULL)
    options = ["-GNinja", "-DCMAKE_BUILD_TYPE=RelWithDebInfo", f"-DWEFT_DIR={ROOT}"]
    command = ["cmake", "-S", folder, "-B", folder / "build/run", *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def main():
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
        os.execvp("xvfb-run", ["xvfb-run", "-a", sys.executable, "-B", *sys.argv])
    with tempfile.TemporaryDirectory() as top:
        folder = Path(top, "game")
        prepare(folder)
        quiet = os.environ | {"XDG_DATA_HOME": top, "SDL_AUDIODRIVER": "dummy"}
        streams = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        with subprocess.Popen([*WEFT, "run", folder], env=quiet, text=True, **streams) as session:
            try:
                wait_for(session, "weft: playing")
                print("| Saved | Seconds to playing on, median | Slowest |\n|---|--:|--:|")
                for name, edit in (("A system's body", edit_body), ("A new field", add_field)):
                    times = [measure(session, folder, edit) for _ in range(ROUNDS)]
                    print(f"| {name} | {statistics.median(times):.2f} | {max(times):.2f} |")
            finally:
                session.terminate()


if __name__ == "__main__":
    main()
