"""Mothfall's page: its size, and its steps in Chromium against those of the Linux package.

Both are the CPU time of one thread, from the call of main to its end.
"""

import gzip
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "tests/pack"), str(ROOT / "tests/projects")]

from players import Browser, serving  # noqa: E402

GAME = ROOT / "game/mothfall"
STEPS, ROUNDS = 20000, 3
FLAGS = ["--headless", "--threads=1", f"--steps={STEPS}"]


def pack(system, folder):
    command = [ROOT / "codegen/weft", "pack", GAME, "--for", system, "--out", folder / system]
    subprocess.run([sys.executable, *command], check=True, stdout=sys.stderr)
    return folder / system


def natively(program):
    start = sum(os.times()[2:4])
    line = subprocess.check_output([program, *FLAGS], text=True)
    return sum(os.times()[2:4]) - start, line.strip()


def thread_seconds(browser):
    metrics = browser.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")


def in_a_page(browser, host):
    """The page waits at #saves, and the game is started by hand."""
    browser.get("about:blank")
    browser.get(f"{host}/#saves")
    browser.execute_async_script(
        "Promise.all(['game.wasm', 'game.data'].map(download)).then(async ([wasm, data]) => {"
        "await instantiate(wasm); unpackAssets(data); arguments[0](); });"
    )
    browser.execute_cdp_cmd("Performance.enable", {})
    start = thread_seconds(browser)
    line = browser.value(f"Module.callMain({FLAGS}), printed.output.at(-1)")
    return thread_seconds(browser) - start, line


def report(linux, web):
    files = [path for path in web.rglob("*") if path.is_file() and path.name[0] != "."]
    size = sum(len(gzip.compress(path.read_bytes())) for path in files)
    music = len(gzip.compress((ROOT / "game/arena/assets/night.ogg").read_bytes()))
    with serving(web) as host, Browser(web) as browser:
        browser.set_script_timeout(600)
        rounds = [(natively(linux / "mothfall"), in_a_page(browser, host)) for _ in range(ROUNDS)]
    assert len({line for pair in rounds for _, line in pair}) == 1, rounds
    native, page = (min(seconds for seconds, _ in side) for side in zip(*rounds))
    print("| Measure | Result |\n|---|--:|")
    print(f"| The page, with gzip | {size / 1e6:.2f} MB |")
    print(f"| Without its music | {(size - music) / 1e6:.2f} MB |")
    print(f"| A step on Linux | {native / STEPS * 1e6:.0f} µs |")
    print(
        f"| A step in Chromium | {page / STEPS * 1e6:.0f} µs, {page / native:.2f} times as long |"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        report(pack("linux", Path(name)), pack("web", Path(name)))
