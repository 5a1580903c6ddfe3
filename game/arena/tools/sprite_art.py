"""Every creature and thing, seen from above and facing right. The schema numbers the frames."""

import math
from collections.abc import Callable
from pathlib import Path

from painter import (
    INK,
    WHITE,
    Color,
    Picture,
    Pixel,
    clamp,
    diamond,
    limb,
    mix,
    oval,
    rgb,
    ring,
    slab,
    write_sheet,
)

SIZE = 96
SIDES = (-1, 1)
GOLD, STEEL, WOOD, FLAME = rgb("ffcf5a"), rgb("cfdcf0"), rgb("b9824a"), rgb("fff2b8")


def _blank(shadow: float = 0, outline: float = 0.06) -> Picture:
    picture = Picture(SIZE, outline)
    if shadow:
        picture.flat(oval(0, 0, shadow), rgb("05030a"), 0.45, blur=0.35)
    return picture


def _legs(picture: Picture, beat: float, color: Color, length: float, thickness: float) -> None:
    for side in SIDES:
        for pair, x in enumerate((-0.3, 0.0, 0.28)):
            swing = 0.2 * math.sin(beat + pair * math.pi + side * math.pi / 2)
            foot = x * 1.9 + swing, side * length
            picture.solid(limb((x, side * 0.25), foot, thickness, thickness * 0.55), color)


def _eyes(picture: Picture, x: float, apart: float, size: float, color: Color) -> None:
    for side in SIDES:
        picture.glow(x, side * apart, size * 2.6, color, 0.7)
        picture.flat(oval(x, side * apart, size, size * 0.8), mix(color, WHITE, 0.5))


def keeper(cloak: Color, beat: float) -> Picture:
    picture, step = _blank(0.68), math.sin(beat)
    for side in SIDES:
        picture.solid(oval(0.3 * side * step, side * 0.24, 0.24, 0.13), rgb("6b4a3a"))
    scarf = rgb("fff0dc")
    picture.solid(limb((-0.2, 0), (-0.85, 0.18 * math.cos(beat)), 0.15, 0.06), scarf)
    picture.solid(oval(-0.08, 0, 0.4, 0.58, 0.12 * step), cloak)
    picture.solid(limb((0.05, 0.36), (0.92, 0.06), 0.085, 0.03), STEEL)
    picture.solid(oval(0.32, 0.29, 0.12), rgb("f6c9a0"))
    picture.solid(oval(0.33, -0.46, 0.19), rgb("d89a30"))
    picture.flat(oval(0.33, -0.46, 0.11), FLAME)
    picture.glow(0.33, -0.46, 0.5, FLAME, 0.6)
    picture.solid(oval(0.14, 0, 0.27, 0.25), rgb("f6c9a0"))
    picture.solid(oval(-0.04, 0, 0.33), mix(cloak, WHITE, 0.25))
    picture.solid(oval(-0.08, 0, 0.09), scarf)
    return picture


def mite(beat: float) -> Picture:
    """Pale, so that a tint gives each breed its colour."""
    picture = _blank(0, 0.09)
    _legs(picture, beat, rgb("9a8fa0"), 0.78, 0.085)
    picture.solid(oval(0.5, 0, 0.3, 0.33), rgb("a89cb0"))
    shell = oval(-0.15, 0, 0.62, 0.52)
    picture.solid(shell, rgb("f2ecf2"))
    for x in (0.45, 0.15):
        picture.flat(ring(x, 0, 0.62, 0.045).within(shell), INK, 0.45)
    _eyes(picture, 0.62, 0.15, 0.08, WHITE)
    return picture


def moth(beat: float) -> Picture:
    picture, spread = _blank(0, 0.07), 0.72 + 0.28 * math.cos(beat)
    for side in SIDES:
        picture.solid(
            oval(-0.33, side * 0.33 * spread, 0.4, 0.25 * spread, -side * 0.8), rgb("b9a7d8")
        )
        wing = oval(0.08, side * 0.44 * spread, 0.33, 0.46 * spread, side * 0.3)
        picture.solid(wing, rgb("eadff7"))
        picture.flat(oval(0.04, side * 0.58 * spread, 0.12, 0.12 * spread), rgb("7a4fc0"))
        picture.flat(limb((0.45, 0), (0.85, side * 0.28), 0.035), rgb("eadff7"))
    picture.solid(limb((0.35, 0), (-0.5, 0), 0.18, 0.1), rgb("8f7bb5"))
    return picture


def beetle(beat: float) -> Picture:
    picture = _blank(0.7, 0.05)
    _legs(picture, beat, rgb("3d4a78"), 0.8, 0.07)
    for side in SIDES:
        picture.solid(limb((0.45, side * 0.17), (0.72, side * 0.3), 0.1, 0.07), rgb("f0e6cc"))
        picture.solid(limb((0.72, side * 0.3), (0.92, side * 0.1), 0.07, 0.02), rgb("f0e6cc"))
    picture.solid(oval(0.35, 0, 0.3, 0.38), rgb("3550a8"))
    for side in SIDES:
        half = oval(-0.22, 0, 0.6, 0.56).within(slab(-0.2, side * 0.52, 1, 0.5, 0))
        picture.solid(half, rgb("4f8cf5"))
        picture.flat(oval(-0.18, side * 0.3, 0.26, 0.06, side * 0.1), WHITE, 0.5, blur=0.08)
    _eyes(picture, 0.52, 0.18, 0.055, rgb("ff5040"))
    return picture


def wasp(beat: float) -> Picture:
    picture = _blank(0.45, 0.05)
    picture.solid(limb((-0.6, 0), (-0.92, 0), 0.08, 0.01), STEEL)
    belly = oval(-0.35, 0, 0.42, 0.29)
    picture.solid(belly, rgb("ffd23a"))
    for x in (-0.58, -0.38, -0.18):
        picture.flat(slab(x, 0, 0.045, 0.3, 0).within(belly), INK, 0.9)
    picture.solid(oval(0.15, 0, 0.23), rgb("8a5a20"))
    picture.solid(oval(0.5, 0, 0.18, 0.24), rgb("ffd23a"))
    for side in SIDES:
        picture.flat(oval(0.55, side * 0.14, 0.1, 0.07), INK)
        angle = side * (2.0 + 0.35 * math.sin(beat + 0.8))
        wing = oval(0.15 + 0.48 * math.cos(angle), 0.48 * math.sin(angle), 0.42, 0.15, angle)
        picture.flat(wing, rgb("d8f0ff"), 0.65)
    return picture


def puffer(beat: float) -> Picture:
    picture, size = _blank(0.65), 0.55 + 0.03 * math.sin(beat)
    _legs(picture, beat, rgb("3f6a30"), 0.76, 0.06)
    picture.solid(oval(0.55, 0, 0.2), rgb("3f6a30"))
    picture.solid(oval(-0.08, 0, size), rgb("7be04a"))
    for turn in range(6):
        x, y = 0.35 * math.cos(turn * 1.047) - 0.08, 0.35 * math.sin(turn * 1.047)
        picture.flat(oval(x, y, 0.085), rgb("f4ffb0"))
    picture.glow(-0.08, 0, 0.45, rgb("f4ffb0"))
    _eyes(picture, 0.63, 0.09, 0.04, WHITE)
    return picture


def queen(beat: float) -> Picture:
    picture, spread = Picture(256, 0.02), 0.84 + 0.16 * math.cos(beat)
    picture.flat(oval(-0.05, 0, 0.5, 0.75 * spread), rgb("05030a"), 0.4, blur=0.3)
    for side in SIDES:
        wide = side * spread
        picture.solid(limb((-0.4, wide * 0.35), (-0.93, wide * 0.48), 0.12, 0.02), rgb("b23f8e"))
        for x, y, long, short, tilt, color in (
            (-0.3, 0.33, 0.3, 0.33, 0.6, "b23f8e"),
            (0.15, 0.5, 0.32, 0.46, -0.35, "7a48d8"),
        ):
            wing = oval(x, wide * y, long, short * spread, side * tilt)
            picture.solid(wing, rgb("ffe2b0"))
            picture.solid(
                oval(x, wide * (y - 0.03), long - 0.05, (short - 0.04) * spread, side * tilt),
                rgb(color),
            )
            for fan in (-0.3, -0.1, 0.1, 0.3):
                picture.flat(limb((0, 0), (x + fan, wide * 0.95), 0.008).within(wing), INK, 0.4)
            for size, code in (
                (0.42, "120c1c"),
                (0.35, "ffcf5a"),
                (0.22, "120c1c"),
                (0.11, "6ff5ff"),
            ):
                spot = oval(x * 1.3, wide * (y + 0.1), size * long, size * long * spread)
                picture.flat(spot, rgb(code))
        picture.solid(oval(0.68, side * 0.19, 0.24, 0.05, side * 0.7), GOLD)
    for ring_index in range(5):
        picture.solid(
            oval(-0.55 + 0.13 * ring_index, 0, 0.11, 0.08 + 0.022 * ring_index), rgb("e8c8e0")
        )
    picture.solid(oval(0.17, 0, 0.22, 0.2), rgb("fff4e8"))
    picture.solid(oval(0.42, 0, 0.13, 0.15), rgb("5a3080"))
    _eyes(picture, 0.47, 0.08, 0.04, rgb("ff3860"))
    return picture


def crate() -> Picture:
    picture = _blank(0, 0.05)
    picture.solid(slab(0, 0, 0.9, 0.9, 0.1), mix(WOOD, INK, 0.25))
    for y in (-0.5, 0, 0.5):
        picture.solid(slab(0, y, 0.72, 0.21, 0.03), mix(WOOD, INK, 0.1))
    picture.solid(limb((-0.66, 0.66), (0.66, -0.66), 0.13), WOOD)
    for x in SIDES:
        for y in SIDES:
            picture.solid(slab(x * 0.72, y * 0.72, 0.16, 0.16, 0.06), rgb("8f9ab0"))
    return picture


def yarn() -> Picture:
    picture, ball = _blank(0.85, 0.04), oval(0, 0, 0.85)
    picture.solid(ball, rgb("f0e8f0"))
    for x, y, first in ((1.2, 0.9, 1.5), (-1.3, 0.7, 1.0), (0.1, -1.6, 0.9)):
        for strand in range(5):
            band = ring(x, y, first + 0.17 * strand, 0.07).within(ball)
            picture.solid(band, mix(WHITE, rgb("b0a0c0"), 0.12 * strand))
    picture.flat(ring(0, 0, 0.88, 0.14).within(ball), INK, 0.45, blur=0.2)
    return picture


def barrel() -> Picture:
    picture = _blank(0.85, 0.05)
    picture.solid(oval(0, 0, 0.82), rgb("d8402c"))
    picture.solid(ring(0, 0, 0.7, 0.06), rgb("9aa0b0"))
    picture.flat(limb((0, 0.14), (0.03, -0.44), 0.3, 0.01), GOLD)
    picture.flat(limb((0, 0.22), (0, -0.08), 0.14, 0.01), FLAME)
    return picture


def lamp() -> Picture:
    picture = _blank(0.8)
    picture.solid(diamond(0, 0, 0.85, 0.85), rgb("565070"))
    picture.solid(ring(0, 0, 0.45, 0.1), rgb("c8963c"))
    picture.flat(oval(0, 0, 0.33), rgb("ff9a30"))
    picture.glow(0, 0, 0.8, FLAME)
    picture.flat(oval(0, 0, 0.18), WHITE, blur=0.15)
    return picture


def nest() -> Picture:
    picture = _blank(0.8, 0.03)
    picture.flat(oval(0, 0, 0.6), rgb("07040c"))
    picture.glow(0, 0, 0.7, rgb("c02860"), 0.8)
    for turn in range(11):
        angle, size = turn * 0.571, 0.15 + 0.03 * (turn * 7 % 3)
        stone = oval(0.64 * math.cos(angle), 0.64 * math.sin(angle), size, size * 1.3, angle)
        picture.solid(stone, rgb("4a4060"))
    return picture


def spark() -> Picture:
    picture = _blank(0, 0.07)
    picture.glow(0, 0, 1, rgb("b0b0b0"), 0.8)
    picture.solid(diamond(0, 0, 0.36, 0.55), WHITE)
    return picture


def _token(color: Color) -> Picture:
    picture = _blank()
    picture.glow(0, 0, 1, color)
    picture.flat(oval(0, 0, 0.66), INK, 0.9)
    picture.solid(ring(0, 0, 0.66, 0.055), color)
    return picture


def heart() -> Picture:
    picture = _token(rgb("ff5a78"))
    for side in SIDES:
        picture.flat(limb((side * 0.19, -0.13), (0, 0.36), 0.22, 0.03), rgb("ff5a78"))
    picture.flat(oval(-0.22, -0.18, 0.07), WHITE, 0.8)
    return picture


def fan_token(color: Color, angles: list[float], thickness: float) -> Picture:
    picture = _token(color)
    for angle in angles:
        tip = 0.8 * math.sin(angle), 0.38 - 0.8 * math.cos(angle)
        picture.flat(limb((0, 0.38), tip, 0.03, thickness), mix(color, WHITE, 0.4))
    return picture


def star_token(color: Color, rays: int) -> Picture:
    picture = _token(color)
    for ray in range(rays):
        tip = 0.5 * math.sin(ray * math.tau / rays), -0.5 * math.cos(ray * math.tau / rays)
        picture.flat(limb((0, 0), tip, 0.16, 0.01), mix(color, WHITE, 0.4))
    return picture


def streak() -> Picture:
    picture = _blank()
    picture.flat(limb((0.55, 0), (-0.8, 0), 0.24, 0.02), WHITE, 0.55, blur=0.35)
    picture.flat(limb((0.7, 0), (-0.6, 0), 0.11, 0.02), WHITE)
    return picture


def orb() -> Picture:
    picture = _blank(0, 0.09)
    picture.glow(0, 0, 1, WHITE)
    picture.solid(oval(0, 0, 0.42), WHITE)
    return picture


def shuttle() -> Picture:
    picture = _blank()
    picture.glow(0, 0, 1, GOLD, 0.6)
    picture.solid(diamond(0, 0, 0.3, 0.85), GOLD)
    picture.solid(slab(0, 0, 0.09, 0.28, 0.05), rgb("50e0d0"))
    return picture


def _field(size: int, color: Color, strength: Callable[[float], float]) -> Picture:
    """Its alpha depends on the distance from the centre."""

    def paint(x: float, y: float) -> Pixel:
        return *color, strength(math.hypot(x, y))

    picture = Picture(size)
    picture.shade(paint)
    return picture


def write_sprites(folder: Path) -> None:
    beats = [frame * math.pi / 2 for frame in range(4)]
    things = [keeper(rgb(cloak), beat) for cloak in ("2fd0c0", "ff9838") for beat in beats]
    things += [draw(beat) for draw in (mite, moth, beetle, wasp, puffer) for beat in beats]
    things += [draw() for draw in (crate, yarn, barrel, lamp, nest, spark, heart)]
    things += [fan_token(rgb("ffd166"), [-0.5, 0, 0.5], 0.07), fan_token(rgb("6ff5ff"), [0], 0.12)]
    things += [star_token(rgb("ff8a3c"), 3), star_token(rgb("ffffff"), 8)]
    things += [streak(), orb(), shuttle()]
    write_sheet(folder / "things.png", things, 8)
    write_sheet(folder / "queen.png", map(queen, beats), 4)
    write_sheet(folder / "icon.png", [queen(0)], 1)
    write_sheet(folder / "glow.png", [_field(128, WHITE, lambda r: clamp(1 - r) ** 2)], 1)
    wave = _field(128, WHITE, lambda r: clamp(r / 0.92) ** 6 * clamp((0.99 - r) * 14))
    write_sheet(folder / "shockwave.png", [wave], 1)
    write_sheet(folder / "vignette.png", [_field(128, WHITE, lambda r: clamp(r - 0.42) ** 2)], 1)
