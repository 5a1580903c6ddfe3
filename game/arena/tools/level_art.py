"""The courtyard: its tiles, and the Tiled map that is laid out from a plan."""

import random
from pathlib import Path

from painter import (
    INK,
    WHITE,
    Picture,
    Pixel,
    clamp,
    diamond,
    limb,
    mix,
    oval,
    rgb,
    slab,
    write_sheet,
)

TILE = 48
COLUMNS = 8

# The top left quarter, which is mirrored twice.
PLAN = """
########################
########################
##.................###..
##..N...................
##...........N..........
##.......y..............
##....###......c........
##....#L.......cc..b....
##....#..b..........##..
##..................##..
##..........###.........
##.N..c.....#L..........
##..........#....~~~~~~~
###.......b......~y~~~~~
###..............~~~~~~~
###....##....c...~~~~~~~
##.....##........~~~~~~~
##...............~~~~~~~
"""
THINGS = {"N": "Nest", "L": "Lamp", "c": "Crate", "y": "Yarn", "b": "Barrel"}
NEIGHBOURS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # a tile's variant has a bit for each that differs
FLOORS, WALLS, CARPETS, SHADOWS, PLANTS = 0, 8, 24, 40, 44  # the first tile of each kind


def _open_edge(x: float, y: float, variant: int) -> float:
    """The distance to the nearest side that the variant has a bit for."""
    gaps = [1 - x * dx - y * dy for bit, (dx, dy) in enumerate(NEIGHBOURS) if variant >> bit & 1]
    return min(gaps, default=2.0)


def _grain(picture: Picture, dice: random.Random, strength: float) -> None:
    picture.shade(lambda x, y: (*dice.choice((INK, WHITE)), dice.random() * strength))


def floor(dice: random.Random, variant: int) -> Picture:
    picture = Picture(TILE)
    picture.flat(slab(0, 0, 2, 2, 0), rgb("191a2b"))
    across, down = 1 + (variant in (4, 6, 7)), 1 + (variant in (5, 6, 7))
    for column in range(across):
        for row in range(down):
            x, y = (2 * column + 1) / across - 1, (2 * row + 1) / down - 1
            color = mix(rgb("24283e"), rgb("2c3049"), dice.random())
            width, height = 1 / across - 0.035, 1 / down - 0.035
            picture.flat(slab(x, y, width, height, 0.14), mix(color, WHITE, 0.05))
            picture.flat(slab(x, y + 0.025, width, height - 0.025, 0.14), color)
    if variant == 3:
        for start, end in (((-0.9, -0.3), (-0.3, 0.0)), ((-0.3, 0.0), (0.0, 0.6))):
            picture.flat(limb(start, end, 0.02), INK, 0.6)
    _grain(picture, dice, 0.025)
    return picture


def wall(dice: random.Random, variant: int) -> Picture:
    def paint(x: float, y: float) -> Pixel:
        color, edge = rgb("3a3658"), _open_edge(x, y, variant & ~4)
        has_face = bool(variant & 4)
        if has_face and y > 0.25:
            course = int((y - 0.25) / 0.375)
            joint = (y - 0.25) % 0.375 < 0.06 or (x + 0.5 * course) % 1 < 0.06
            color = mix(rgb("4a3f66"), INK, 0.75 if joint or edge < 0.06 else 0.5 * y)
            return *color, 1
        edge = min(edge, 0.3 - y) if has_face else edge
        if edge < 0.3:
            color = INK if edge < 0.05 else mix(rgb("8a80b0"), rgb("625a88"), edge / 0.3)
        elif edge < 0.38 or (x + y) % 1 < 0.06 or (x - y) % 1 < 0.06:
            color = mix(color, INK, 0.3)
        return *color, 1

    picture = Picture(TILE)
    picture.shade(paint)
    _grain(picture, dice, 0.03)
    return picture


def carpet(variant: int) -> Picture:
    picture = Picture(TILE)
    picture.flat(slab(0, 0, 2, 2, 0), rgb("40203a"))
    for size, code in ((0.95, "56284a"), (0.68, "40203a"), (0.42, "27465a"), (0.16, "8a6a48")):
        picture.flat(diamond(0, 0, size, size), rgb(code))

    def border(x: float, y: float) -> Pixel:
        edge = _open_edge(x, y, variant)
        bands = ((0.08, "120c1c"), (0.25, "9a7648"), (0.8, "27465a"), (0.95, "9a7648"))
        code = next((code for reach, code in bands if edge < reach), "")
        return *rgb(code or "000000"), bool(code)

    def weave(x: float, y: float) -> Pixel:
        return *INK, 0.22 * ((int((x + 1) * 12) + int((y + 1) * 12)) % 2)

    picture.shade(border)
    picture.shade(weave)
    return picture


def shadow(variant: int) -> Picture:
    """Of a wall above (bit 0) and to the left (bit 1)."""

    def paint(x: float, y: float) -> Pixel:
        nearness = max(-y * (variant & 1), (-x - 0.2) * (variant >> 1))
        return *rgb("05030a"), 0.6 * clamp(nearness)

    picture = Picture(TILE)
    picture.shade(paint)
    return picture


def plant(dice: random.Random, flowers: bool) -> Picture:
    picture = Picture(TILE)
    for _ in range(3):
        x, y = dice.uniform(-0.55, 0.55), dice.uniform(-0.4, 0.7)
        picture.flat(oval(x, y, 0.3, 0.2), rgb("1f4a48"), 0.5, blur=0.25)
        for _ in range(5):
            tip = x + dice.uniform(-0.28, 0.28), y - dice.uniform(0.15, 0.42)
            picture.flat(
                limb((x, y), tip, 0.04, 0.01), mix(rgb("24584f"), rgb("3a7a62"), dice.random())
            )
        if flowers:
            picture.flat(oval(*tip, 0.05), rgb("8aa8d8"))
    return picture


def _tile_layers(plan: list[str], dice: random.Random) -> dict[str, list[list[int]]]:
    """Tiled's ids: a tile's number plus 1, or 0 for none."""

    def at(x: int, y: int) -> str:
        return plan[y][x] if 0 <= y < len(plan) and 0 <= x < len(plan[0]) else "#"

    def on_carpet(x: int, y: int) -> bool:
        return at(x, y) == "~" or at(x - 1, y) == at(x + 1, y) == "~"

    def cell(x: int, y: int) -> tuple[int, int, int]:
        around = list(enumerate((x + dx, y + dy) for dx, dy in NEIGHBOURS))
        if at(x, y) == "#":
            return -1, -1, WALLS + sum((at(*near) != "#") << bit for bit, near in around)
        if on_carpet(x, y):
            return CARPETS + sum((not on_carpet(*near)) << bit for bit, near in around), -1, -1
        shade = (at(x, y - 1) == "#") + 2 * (at(x - 1, y) == "#")
        growth = PLANTS + dice.randrange(4) if dice.random() < 0.09 else -1
        return FLOORS + dice.randrange(8), SHADOWS + shade if shade else growth, -1

    cells = [[cell(x, y) for x in range(len(plan[0]))] for y in range(len(plan))]
    names = enumerate(("ground", "details", "walls"))
    return {name: [[each[index] + 1 for each in row] for row in cells] for index, name in names}


def _map_text(plan: list[str], tiles: int, dice: random.Random) -> str:
    size = f'width="{len(plan[0])}" height="{len(plan)}"'
    tile_size = f'tilewidth="{TILE}" tileheight="{TILE}"'
    image_size = f'width="{COLUMNS * TILE}" height="{tiles // COLUMNS * TILE}"'
    things = [
        (THINGS[letter], (x + 0.5) * TILE, (y + 0.5) * TILE)
        for y, row in enumerate(plan)
        for x, letter in enumerate(row)
        if letter in THINGS
    ]
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<map version="1.8" orientation="orthogonal" renderorder="right-down" {size} {tile_size}'
        f' infinite="0" nextlayerid="5" nextobjectid="{len(things) + 1}">',
        f' <tileset firstgid="1" name="tiles" {tile_size} tilecount="{tiles}" columns="{COLUMNS}">',
        f'  <image source="tiles.png" {image_size}/>',
        " </tileset>",
    ]
    for number, (name, rows) in enumerate(_tile_layers(plan, dice).items(), 1):
        lines.append(f' <layer id="{number}" name="{name}" {size}>')
        if name == "walls":
            lines += [
                "  <properties>",
                '   <property name="solid" type="bool" value="true"/>',
                '   <property name="collision_layer" value="wall"/>',
                "  </properties>",
            ]
        text = ",\n".join(",".join(map(str, row)) for row in rows)
        lines += ['  <data encoding="csv">', text, "</data>", " </layer>"]
    lines.append(' <objectgroup id="4" name="things">')
    for number, (kind, x, y) in enumerate(things, 1):
        lines.append(f'  <object id="{number}" type="{kind}" x="{x:g}" y="{y:g}"><point/></object>')
    return "\n".join([*lines, " </objectgroup>", "</map>", ""])


def write_level(folder: Path) -> None:
    dice = random.Random(1)
    tiles = [floor(dice, variant) for variant in range(8)]
    tiles += [wall(dice, variant) for variant in range(16)]
    tiles += [*map(carpet, range(16)), *map(shadow, range(4))]
    tiles += [plant(dice, flowers=variant == 0) for variant in range(4)]
    write_sheet(folder / "tiles.png", tiles, COLUMNS)
    half = [row + row[::-1] for row in PLAN.split()]
    (folder / "courtyard.tmx").write_text(_map_text(half + half[::-1], len(tiles), dice))
