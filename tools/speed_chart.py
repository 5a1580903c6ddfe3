#!/usr/bin/env python3
"""Draws Weft's speed over the fastest peer's, from the output of `./dev bench storage physics`."""

import argparse
import math
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path

# For each bar: its label, and the benchmark's name for its row.
HEADLINES = {
    "Storage": [
        ("Move every entity", "position += velocity"),
        ("Seven mixed systems", "seven mixed systems"),
        ("Spawn", "spawn with two components"),
        ("Spawn as one batch", "the same, as one batch"),
        ("Destroy", "destroy"),
        ("Add and remove", "add and remove"),
        ("Add a component that stays", "add a component that stays"),
        ("Random get", "random get"),
    ],
    "Physics": [
        ("Gas of 10,000 circles", "Gas, 10,000"),
        ("Pile of 5,000 circles", "Pile, 5,000"),
        ("Pyramid of 5,050 boxes", "Pyramid, 5,050"),
        ("4,000 polygons", "Polygons, 4,000"),
        ("Smash of 9,600 boxes", "Smash, 9,600"),
        ("1,000 ragdolls", "Ragdolls, 1,000"),
    ],
}
ENTITIES = "1M"
STORAGE_PEERS = ("flecs", "EnTT view", "EnTT group")
PHYSICS_PEER = "Box2D"  # required, since beside Chipmunk alone Weft would look too good

WIDTH, MARGIN, ROW_HEIGHT, BAR_HEIGHT = 760, 20, 24, 16
AXIS_LEFT, AXIS_RIGHT = 220, 585  # labels go before it, and the longest bar's text after it

# The chart has a background of its own, as a page's theme need not be the system's.
STYLE = """
text { font: 13px -apple-system, "Segoe UI", Helvetica, Arial, sans-serif; fill: #1f2328 }
.title { font-size: 16px } .title, .group, .ratio { font-weight: 600 }
.paper { fill: #ffffff } .note { fill: #59636e } .grid { stroke: #e1e5ea } .par { stroke: #1f2328 }
.faster { fill: #2f7fdb } .slower { fill: #d9730d }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc } .paper { fill: #0d1117 } .note { fill: #9198a1 }
  .grid { stroke: #2a313c } .par { stroke: #f0f6fc }
}
"""

Row = dict[str, str]  # cells by their columns' headings


class ChartError(Exception):
    pass


@dataclass(frozen=True)
class Bar:
    label: str
    peer: str
    ratio: float


def read_rows(text: str) -> list[Row]:
    """The rows of every Markdown table in the text."""
    rows = []
    headings: list[str] = []
    previous: list[str] = []
    for line in text.replace("\ufeff", "").splitlines():
        cells = [cell.strip() for cell in line.strip().split("|")[1:-1]]
        if cells and all(cell and set(cell) <= set("-:") for cell in cells):
            headings = previous
        elif cells:
            rows.append(dict(zip(headings, cells)))
        previous = cells
    return rows


def storage_times(rows: list[Row], name: str) -> dict[str, str]:
    found = [r for r in rows if r.get("ns per entity") == name and r.get("Entities") == ENTITIES]
    if len(found) != 1:
        count = "more than one" if found else "no"
        raise ChartError(f"the storage benchmark has {count} row '{name}' at {ENTITIES}")
    times = {key: found[0][key] for key in ("Weft", *STORAGE_PEERS) if found[0].get(key)}
    if not times.keys() & STORAGE_PEERS:
        raise ChartError(f"'{name}' has no figure for flecs or EnTT: see docs/benchmarks.md")
    return times


def physics_times(rows: list[Row], name: str) -> dict[str, str]:
    found = [r for r in rows if r.get("Scene") == name and r.get("Engine") and r.get("ms a step")]
    times = {row["Engine"]: row["ms a step"] for row in found}
    if not found or len(times) != len(found):
        count = "more than one" if found else "no"
        raise ChartError(f"the physics benchmark has {count} row '{name}'")
    if PHYSICS_PEER not in times:
        raise ChartError(f"'{name}' has no figure for {PHYSICS_PEER}: see docs/physics.md")
    return times


def parse_time(name: str, rival: str, cell: str) -> float:
    try:
        time = float(cell)
    except ValueError:
        time = math.nan
    if not 0 < time < math.inf:
        raise ChartError(f"'{name}' has '{cell}' for {rival}, which is not a time")
    return time


def compare(label: str, name: str, cells: dict[str, str]) -> Bar:
    if "Weft" not in cells:
        raise ChartError(f"'{name}' has no figure for Weft")
    times = {rival: parse_time(name, rival, cell) for rival, cell in cells.items()}
    weft = times.pop("Weft")
    peer = min(times, key=lambda rival: times[rival])
    return Bar(label, peer, times[peer] / weft)


def find_bars(rows: list[Row]) -> dict[str, list[Bar]]:
    """By the heading of their group."""
    groups = [
        (f"Storage, {ENTITIES} entities", HEADLINES["Storage"], storage_times),
        ("Physics, one step", HEADLINES["Physics"], physics_times),
    ]
    return {
        heading: [compare(label, name, times(rows, name)) for label, name in headlines]
        for heading, headlines, times in groups
    }


def text_at(x: float, y: float, words: str, style: str, anchor: str = "start") -> str:
    place = f'x="{x:.1f}" y="{y}" text-anchor="{anchor}"'
    return f'<text class="{style}" {place}>{escape(words)}</text>'


def draw_bar(bar: Bar, par: float, tip: float, baseline: int) -> list[str]:
    """It grows from the line at 1x: to the left when Weft is slower."""
    figure = f"{bar.ratio:.2f}" if bar.ratio < 2 else f"{bar.ratio:.1f}"
    return [
        text_at(MARGIN, baseline, bar.label, "label"),
        f'<rect class="{"slower" if bar.ratio < 1 else "faster"}" x="{min(par, tip):.1f}" '
        f'y="{baseline - 12}" width="{abs(tip - par):.1f}" height="{BAR_HEIGHT}"/>',
        f'<text x="{max(par, tip) + 6:.1f}" y="{baseline}"><tspan class="ratio">{figure}×</tspan>'
        f' <tspan class="note">{escape(bar.peer)}</tspan></text>',
    ]


def draw(groups: dict[str, list[Bar]]) -> str:
    """The scale is logarithmic, so that half as fast is as long a bar as twice as fast."""
    doublings = [math.log2(bar.ratio) for bars in groups.values() for bar in bars]
    lowest, highest = min(-1, math.floor(min(doublings))), max(1, math.ceil(max(doublings)))

    def x_of(ratio: float) -> float:
        share = (math.log2(ratio) - lowest) / (highest - lowest)
        return AXIS_LEFT + share * (AXIS_RIGHT - AXIS_LEFT)

    top = y = 66
    body = []
    for heading, bars in groups.items():
        y += ROW_HEIGHT
        body.append(text_at(MARGIN, y - 4, heading, "group"))
        for bar in bars:
            y += ROW_HEIGHT
            body += draw_bar(bar, x_of(1), x_of(bar.ratio), y - 4)
        y += 10

    axis = []
    for ratio in (2.0**power for power in range(lowest, highest + 1)):
        x, style = x_of(ratio), "par" if ratio == 1 else "grid"
        axis.append(f'<line class="{style}" x1="{x:.1f}" x2="{x:.1f}" y1="{top}" y2="{y}"/>')
        axis.append(text_at(x, y + 18, f"{ratio:g}×", "note", "middle"))

    title, height = "Weft's speed over the fastest peer in each test", y + 18 + MARGIN
    note = "One thread, on a logarithmic scale. Left of the line at 1×, the peer is faster."
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}">',
        f"<title>{title}</title>",
        f"<style>{STYLE}</style>",
        f'<rect class="paper" width="{WIDTH}" height="{height}" rx="6"/>',
        text_at(MARGIN, 30, title, "title"),
        text_at(MARGIN, 50, note, "note"),
        *axis,
        *body,
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="the default is standard input")
    parser.add_argument("-o", "--output", type=Path, help="the default is standard output")
    options = parser.parse_args()
    try:
        inputs = [path.read_bytes() for path in options.files] or [sys.stdin.buffer.read()]
        rows = [row for data in inputs for row in read_rows(data.decode(errors="replace"))]
        chart = draw(find_bars(rows)).encode()
        if options.output:
            options.output.write_bytes(chart)
        else:
            sys.stdout.buffer.write(chart)
    except (ChartError, OSError) as error:
        print(f"speed_chart: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
