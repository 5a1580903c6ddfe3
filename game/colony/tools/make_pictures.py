#!/usr/bin/env python3
"""Makes the pictures in ../assets. schema/colony/things.yaml numbers their frames."""

import math
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "arena/tools"))

from painter import (  # noqa: E402
    INK,
    WHITE,
    Color,
    Picture,
    Pixel,
    Point,
    clamp,
    diamond,
    limb,
    mix,
    oval,
    rgb,
    slab,
    write_sheet,
)

SIZE, CORNER_SIZE = 96, 48
BARK, TIMBER, STRAW = rgb("8a5a36"), rgb("d2a066"), rgb("e8be5c")
LEAF, STONE, BERRY, SKIN = rgb("3f9a4c"), rgb("b4b8c4"), rgb("f0466a"), rgb("ffd2a8")


def grounded(y: float, width: float, outline: float = 0.04) -> Picture:
    """Blank, but for a shadow."""
    picture = Picture(SIZE, outline)
    picture.flat(oval(0, y, width, width * 0.36), INK, 0.28, blur=0.12)
    return picture


def tree() -> Picture:
    picture = grounded(0.72, 0.55, 0.025)
    picture.solid(limb((0, 0.66), (0, 0), 0.11, 0.08), BARK)
    for x, y, radius in (-0.3, -0.02, 0.35), (0.3, -0.02, 0.35), (0, -0.42, 0.43):
        picture.solid(oval(x, y, radius), LEAF)
    picture.flat(oval(0, -0.06, 0.36, 0.26), LEAF, blur=0.2)
    picture.flat(oval(-0.12, -0.55, 0.2, 0.13, -0.5), rgb("b4e678"), 0.55, blur=0.15)
    return picture


def stump() -> Picture:
    picture = grounded(0.72, 0.28, 0.025)
    picture.solid(slab(0, 0.62, 0.15, 0.12, 0.06), BARK)
    picture.solid(oval(0, 0.51, 0.15, 0.07), TIMBER)
    return picture


def boulder(size: float) -> Picture:
    picture = grounded(0.55, 0.85 * size)
    picture.solid(oval(-0.1 * size, 0.5 - 0.45 * size, 0.62 * size, 0.52 * size, -0.3), STONE)
    picture.solid(oval(0.45 * size, 0.55 - 0.2 * size, 0.33 * size, 0.26 * size), STONE)
    return picture


def bush(ripe: bool) -> Picture:
    picture = grounded(0.55, 0.75)
    for x, y in (0, -0.08), (-0.32, 0.24), (0.32, 0.24):
        picture.solid(oval(x, y, 0.38, 0.34), rgb("5cb058"))
    if ripe:
        for x, y in (-0.42, 0.2), (-0.1, -0.18), (0.2, -0.05), (0.42, 0.28), (-0.02, 0.32):
            picture.solid(oval(x, y, 0.09), BERRY)
    return picture


def hut() -> Picture:
    picture = grounded(0.66, 0.85, 0.03)
    picture.solid(slab(0, 0.3, 0.56, 0.4, 0.08), rgb("f2e0bc"))
    picture.solid(slab(-0.16, 0.47, 0.14, 0.22, 0.1), BARK)
    picture.solid(slab(0.28, 0.38, 0.1, 0.1, 0.03), rgb("ffe070"))
    picture.solid(diamond(0, 0.25, 0.92, 1.1).within(slab(0, -0.34, 0.9, 0.46, 0.1)), STRAW)
    for x in -0.45, -0.15, 0.15, 0.45:
        picture.flat(limb((x * 0.3, -0.5), (x * 1.2, 0.04), 0.014), BARK, 0.5)
    return picture


def planks(half_width: float, color: Color) -> Picture:
    picture = Picture(SIZE, 0.03)
    for row in range(4):
        y = (row - 1.5) * half_width / 2
        picture.solid(slab(0, y, half_width, half_width / 4.3, 0.04), color)
    return picture


def log() -> Picture:
    picture = Picture(SIZE, 0.1)
    picture.solid(limb((-0.5, 0.25), (0.45, -0.2), 0.32), rgb("b8703a"))
    picture.solid(oval(-0.5, 0.25, 0.27), rgb("ffdca0"))
    return picture


def stone() -> Picture:
    picture = Picture(SIZE, 0.1)
    picture.solid(slab(0, 0, 0.6, 0.46, 0.25), rgb("dde2ee"))
    return picture


def berries() -> Picture:
    picture = Picture(SIZE, 0.1)
    for x, y in (0, -0.28), (-0.33, 0.24), (0.33, 0.24):
        picture.solid(oval(x, y, 0.34), BERRY)
    return picture


def hearth() -> Picture:
    picture = Picture(SIZE, 0.04)
    picture.flat(oval(0, 0, 0.62, 0.5), rgb("3a2a26"))
    for side in -1, 1:
        picture.solid(limb((-0.35, 0.18 * side), (0.35, -0.18 * side), 0.09), BARK)
    for turn in range(10):
        angle = turn * math.tau / 10
        picture.solid(oval(0.68 * math.cos(angle), 0.55 * math.sin(angle), 0.17, 0.14), STONE)
    return picture


def flame() -> Picture:
    picture = Picture(SIZE)
    for size, color in (1, "ff5a28"), (0.7, "ffae38"), (0.4, "fff4b4"):
        picture.flat(limb((0, 0.45), (0, 0.45 - 1.3 * size), 0.48 * size, 0.03), rgb(color))
    return picture


def glow() -> Picture:
    picture = Picture(SIZE)
    picture.glow(0, 0, 1, WHITE)
    return picture


def stakes() -> Picture:
    picture = Picture(SIZE, 0.04)
    corners = [(-0.78, -0.78), (0.78, -0.78), (0.78, 0.78), (-0.78, 0.78)]
    for index, corner in enumerate(corners):
        picture.flat(limb(corner, corners[index - 1], 0.04), WHITE, 0.85)
    for x, y in corners:
        picture.solid(oval(x, y, 0.12), TIMBER)
    return picture


def cross() -> Picture:
    picture = Picture(SIZE)
    for side in -1, 1:
        picture.flat(limb((-0.5, 0.5 * side), (0.5, -0.5 * side), 0.15), rgb("f06a5a"))
    return picture


def body(stride: float) -> Picture:
    picture = grounded(0.8, 0.45, 0.06)
    for side in -1, 1:
        hip = 0.13 * side
        picture.solid(limb((hip, 0.4), (hip + 0.22 * side * stride, 0.74), 0.1), rgb("5a4640"))
    picture.solid(oval(0, -0.42, 0.34), rgb("7a4a2c"))
    picture.flat(oval(0.07, -0.33, 0.26, 0.23), SKIN)
    for x in 0.02, 0.22:
        picture.flat(oval(x, -0.36, 0.04, 0.06), INK)
    return picture


def tunic() -> Picture:
    """White, to take the colour of a camp."""
    picture = Picture(SIZE, 0.06)
    picture.solid(slab(0, 0.22, 0.31, 0.28, 0.18), WHITE)
    return picture


def tool() -> Picture:
    picture = Picture(SIZE, 0.06)
    picture.solid(limb((0, 0), (0, -0.8), 0.06), TIMBER)
    picture.solid(slab(0, -0.7, 0.26, 0.12, 0.06), STONE)
    return picture


def cobbles(alpha: float) -> Picture:
    picture = Picture(SIZE)
    for x, y in (-0.45, -0.5), (0.4, -0.42), (-0.02, 0.02), (-0.5, 0.5), (0.46, 0.52):
        picture.flat(slab(x, y + 0.06, 0.3, 0.2, 0.15), INK, alpha * 0.4)
        picture.flat(slab(x, y, 0.3, 0.2, 0.15), rgb("ece6dc"), alpha)
    return picture


def wall() -> Picture:
    picture = Picture(SIZE, 0.04)
    picture.solid(slab(0, 0, 0.9, 0.9, 0.08), mix(STONE, INK, 0.45))
    for x in -0.45, 0.45:
        for y in -0.58, 0.08:
            picture.solid(slab(x, y, 0.43, 0.3, 0.08), STONE)
    return picture


def strokes(color: str, alpha: float, *lines: tuple[Point, Point]) -> Picture:
    picture = Picture(SIZE)
    for start, end in lines:
        picture.flat(limb(start, end, 0.045), rgb(color), alpha)
    return picture


def details() -> list[Picture]:
    """What is sprinkled on each terrain."""
    ripples = ((-0.5, -0.1), (0.1, -0.1)), ((-0.1, 0.15), (0.5, 0.15))
    tuft = [((x * 0.4, 0.2), (x, -0.15 + abs(x) / 3)) for x in (-0.22, 0, 0.22)]
    grit = [((x, y), (x + 0.07, y)) for x, y in ((-0.35, 0.1), (0.1, -0.25), (0.3, 0.3))]
    crack = ((-0.4, -0.1), (0, 0.1)), ((0, 0.1), (0.3, -0.05))
    return [
        strokes("ffffff", 0.2, *ripples),
        strokes("ffffff", 0.35, *ripples),
        strokes("a88850", 0.5, *grit),
        strokes("4c9040", 0.7, *tuft),
        strokes("2c6c38", 0.7, *tuft),
        strokes("5c5c64", 0.5, *crack),
        cobbles(0.4),
    ]


def flowers() -> Picture:
    picture = Picture(SIZE)
    for x, y in (-0.35, 0.15), (0.1, -0.3), (0.35, 0.3):
        picture.flat(oval(x, y, 0.13), rgb("fff8f0"))
        picture.flat(oval(x, y, 0.06), STRAW)
    return picture


def corner(mask: int) -> Picture:
    """Where four cells meet: white over those in the mask, whose bits are in reading order."""

    def paint(x: float, y: float) -> Pixel:
        right, low = (0.5 + 0.5 * math.sin(each * math.pi / 2) for each in (x, y))
        weights = (1 - right) * (1 - low), right * (1 - low), (1 - right) * low, right * low
        cover = sum(weight for bit, weight in enumerate(weights) if mask >> bit & 1)
        shade = 0.86 + 0.14 * clamp((cover - 0.52) * 16)
        return shade, shade, shade, clamp((cover - 0.4) * 24)

    picture = Picture(CORNER_SIZE)
    picture.shade(paint)
    return picture


def things() -> list[Picture]:
    pallet, bridge = planks(0.8, rgb("6e5a4c")), planks(0.92, TIMBER)
    return [
        *(tree(), stump(), boulder(1), boulder(0.4), bush(True), bush(False), hut(), pallet),
        *(log(), stone(), berries(), hearth(), flame(), glow(), stakes(), cross()),
        *(body(0), body(1), body(-1), tunic(), tool(), cobbles(1), bridge, wall()),
        *details(),
        flowers(),
    ]


if __name__ == "__main__":
    folder = Path(__file__).resolve().parent.parent / "assets"
    write_sheet(folder / "things.png", things(), 8)
    write_sheet(folder / "corners.png", map(corner, range(16)), 4)
