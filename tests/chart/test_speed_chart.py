"""The chart of headline ratios, drawn from made-up figures."""

import runpy
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

SCRIPT = Path(__file__).parents[2] / "tools/speed_chart.py"
HEADLINES = runpy.run_path(str(SCRIPT))["HEADLINES"]
SVG = "{http://www.w3.org/2000/svg}"


def sample():
    """Its first line is a heading, which a BOM would spoil."""
    lines = [
        "| ns per entity | Entities | Plain arrays | Weft | flecs | EnTT view | EnTT group | Is |",
        "|---|---:|---:|---:|---:|---:|---:|---|",
    ]
    for _, name in HEADLINES["Storage"]:
        peers = "1.00 | 9 | 8" if name == "random get" else " | 9 | 6"
        lines.append(f"| {name} | 16K | | 1 | 99 | 99 | 99 | |")
        lines.append(f"| {name} | 1M | 0.1 | 2 | {peers} | |")
    lines += ["", "Other words", "| Scene | Engine | ms a step |", "|---|---|--:|"]
    for _, name in HEADLINES["Physics"]:
        lines += [f"| {name} | Weft | 0.5 |", f"| {name} | Box2D | 4 |"]
    return "\n".join([*lines, "| Gas, 10,000 | <Chip & munk> | 2 |", ""])


def run(text, *arguments):
    command = [sys.executable, "-B", SCRIPT, *arguments]
    return subprocess.run(command, input=text.encode(), capture_output=True)


def chart():
    return ElementTree.fromstring(run(sample()).stdout)


def test_each_bar_is_against_the_fastest_peer_that_has_a_figure():
    texts = ["".join(text.itertext()) for text in chart().iter(SVG + "text")]
    after = dict(zip(texts, texts[1:]))
    assert after["Destroy"] == "3.0× EnTT group"
    assert after["Random get"] == "0.50× flecs"
    assert after["4,000 polygons"] == "8.0× Box2D"
    assert after["Gas of 10,000 circles"] == "4.0× <Chip & munk>"


def test_a_loss_is_drawn_left_of_the_line_on_the_scale_of_the_wins():
    root = chart()
    par = float(root.find(f"{SVG}line[@class='par']").get("x1"))
    (loss,) = root.findall(f"{SVG}rect[@class='slower']")
    wins = root.findall(f"{SVG}rect[@class='faster']")
    halving = float(loss.get("width"))
    assert halving > 0 and float(loss.get("x")) + halving == pytest.approx(par, abs=0.2)
    assert {float(win.get("x")) for win in wins} == {par}
    assert float(wins[-1].get("width")) == pytest.approx(3 * halving, abs=0.5)


def test_files_with_a_bom_and_crlf_read_like_clean_input(tmp_path):
    paths = [tmp_path / "storage.md", tmp_path / "physics.md"]
    for path, part in zip(paths, sample().split("Other words\n")):
        path.write_bytes(part.replace("\n", "\r\n").encode("utf-8-sig"))
    assert run("", *paths, "--output", tmp_path / "speed.svg").returncode == 0
    assert (tmp_path / "speed.svg").read_bytes() == run(sample()).stdout


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("| destroy | 1M", "| kill | 1M", "no row 'destroy' at 1M"),
        ("| destroy | 16K", "| destroy | 1M", "more than one row 'destroy'"),
        ("1.00 | 9 | 8", " | | ", "'random get' has no figure for flecs or EnTT"),
        ("1.00 | 9 | 8", "0.00 | 9 | 8", "'random get' has '0.00' for flecs"),
        ("Pile, 5,000", "Heap", "no row 'Pile, 5,000'"),
        ("Gas, 10,000 | Box2D", "Gas, 10,000 | Other", "'Gas, 10,000' has no figure for Box2D"),
        ("Gas, 10,000 | Weft", "Gas, 10,000 | Other", "'Gas, 10,000' has no figure for Weft"),
    ],
)
def test_what_is_missing_is_named_and_nothing_is_written(tmp_path, old, new, message):
    result = run(sample().replace(old, new), "--output", tmp_path / "speed.svg")
    assert result.returncode == 1 and message in result.stderr.decode()
    assert not (tmp_path / "speed.svg").exists()
