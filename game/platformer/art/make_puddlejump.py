#!/usr/bin/env python3
"""Writes the game's pictures, sounds and levels, beside this file."""

import math
import random
import sys
from pathlib import Path
from xml.sax.saxutils import quoteattr

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parents[1] / "examples" / "art"))

from make_art import CLEAR, Color, slime, tiles, write_notes, write_png  # noqa: E402

DARK: Color = (60, 40, 32, 255)
WOOD: Color = (168, 112, 64, 255)

# Letters stand on their cell: F the frog, o gold, P a post, G a gate. A crawler (c), a lift (l) or
# a bridge (b) runs to the end of the dashes after it. # is earth, = a brick, % stone and * a cloud.
MEADOW = """
%       *                     *               *        %
%  *              *                     *              %
%                                                      %
%                                                      %
%                                                      %
%                 ooo                                  %
%                                           o o        %
%               %%===%%        o o o       #####       %
%                                        #######       %
%  F  P    o             c---          ##########   G  %
##############################b-----####################
##############################      ####################
##############################      ####################
"""
CAVERN = """
%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%
%                                    %         %
%                                    %         %
%                                    %  P   G  %
%                  o o               %===%%%%%%%
%                                    %         %
%           ###l---------###                   %
%        ######          ###          %%%      %
%  F   ########          ###  o  c--- %%%   ooo%
###############          #######################
###############          #######################
###############          #######################
"""
PREFABS = {"F": "Frog", "o": "Gold", "P": "Post", "G": "Gate"}
PATHS = {"c": ("Crawler", 11), "l": ("Lift", 3), "b": ("Ropeway", 2)}


def frame_of(x: int, y: int, edge: int, rim: Color, face: Color) -> Color:
    depth = min(x, y, 15 - x, 15 - y)
    corner = min(x, 15 - x) + min(y, 15 - y)
    return CLEAR if corner == 0 else DARK if depth == 0 else rim if depth < edge else face


def thing(x: int, y: int) -> Color:
    """The frog, the slug, gold, a post, a gate, a plank, and three skins for the menus."""
    frame, x = divmod(x, 16)
    if frame < 4:
        return slime(frame * 16 + x, y)
    if frame < 6:
        red, green, blue, alpha = slime(frame * 16 + x, y)
        return (green, red, min(blue + 60, 255), alpha)
    if frame == 6:
        return tiles(4 * 16 + x, y)
    if frame == 7:
        if 2 <= y < 10 and 1 <= x < 15:
            return DARK if y in (4, 7) and 3 <= x < 13 else (214, 168, 110, 255)
        return WOOD if y >= 10 and 7 <= x < 9 else CLEAR
    if frame == 8:
        reach = math.hypot(x - 7.5, min(y - 7, 0))
        return CLEAR if reach > 7.5 else WOOD if reach > 5.5 else (24, 16, 32, 255)
    if frame == 9:
        return CLEAR if not 5 <= y < 11 else DARK if y == 10 or x == 15 else WOOD
    if frame == 10:
        return frame_of(x, y, 3, WOOD, (244, 226, 188, 255))
    face: Color = (132, 86, 54, 255) if frame == 11 else (255, 204, 92, 255)
    return frame_of(x, y, 1, face, face)


def ground(x: int, y: int) -> Color:
    """Grass, earth, stone, a brick and a cloud."""
    tile, x = divmod(x, 16)
    red, green, blue, alpha = tiles([0, 1, 2, 2, 5][tile] * 16 + x, y)
    return (red + 50, green - 20, blue // 2, alpha) if tile == 3 else (red, green, blue, alpha)


def layer(number: int, name: str, cells: list[list[int]], extra: str, body: str) -> str:
    data = ",\n".join(",".join(map(str, row)) for row in cells)
    size = f'width="{len(cells[0])}" height="{len(cells)}"'
    return (
        f' <layer id="{number}" name="{name}" {size}{extra}>\n{body}'
        f'  <data encoding="csv">\n{data}\n</data>\n </layer>\n'
    )


def objects(rows: list[str], properties: dict[str, tuple[str, str]]) -> list[str]:
    found: list[str] = []
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter in PREFABS:
                kind, left, top, body = PREFABS[letter], 16 * x + 8, 16 * y + 8, "<point/>"
            elif letter in PATHS:
                (kind, down), cells = PATHS[letter], len(row[x:]) - len(row[x + 1 :].lstrip("-"))
                inset = {"b": 0, "c": 8, "l": 18}[letter]
                left, top = 16 * x + inset, 16 * y + down
                body = f'<polyline points="0,0 {16 * cells - 2 * inset},0"/>'
            else:
                continue
            if letter in properties:
                name, value = map(quoteattr, properties[letter])
                body = f"<properties><property name={name} value={value}/></properties>{body}"
            place = f'id="{len(found) + 1}" type="{kind}" x="{left}" y="{top}"'
            found.append(f"  <object {place}>{body}</object>\n")
    return found


def write_level(name: str, plan: str, sky: str, sign: str, leads_to: str) -> None:
    rows = plan.strip("\n").split("\n")
    solid = [
        [
            2 if cell == "#" and rows[y - 1][x] == "#" else "#.%=".find(cell) + 1
            for x, cell in enumerate(row)
        ]
        for y, row in enumerate(rows)
    ]
    clouds = [[5 if cell == "*" else 0 for cell in row] for row in rows]
    things = objects(rows, {"P": ("text", sign), "G": ("leads_to", leads_to)})
    is_solid = '  <properties><property name="solid" type="bool" value="true"/></properties>\n'
    (HERE / f"{name}.tmx").write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<map version="1.8" orientation="orthogonal" renderorder="right-down" '
        f'width="{len(rows[0])}" height="{len(rows)}" tilewidth="16" tileheight="16" infinite="0" '
        f'backgroundcolor="{sky}" nextlayerid="4" nextobjectid="{len(things) + 1}">\n'
        ' <tileset firstgid="1" name="ground" tilewidth="16" tileheight="16" tilecount="5" '
        'columns="5">\n  <image source="ground.png" width="80" height="16"/>\n'
        '  <tile id="3" type="brick"/>\n </tileset>\n'
        + layer(1, "clouds", clouds, ' parallaxx="0.5"', "")
        + layer(2, "ground", solid, "", is_solid)
        + f' <objectgroup id="3" name="things">\n{"".join(things)} </objectgroup>\n</map>\n'
    )


if __name__ == "__main__":
    dice = random.Random(1)
    write_png(HERE / "things.png", 13 * 16, 16, thing)
    write_png(HERE / "ground.png", 5 * 16, 16, ground)
    write_notes(HERE / "hop.wav", [-2, 3, 8], 0.03)
    write_notes(HERE / "coin.wav", [14, 19], 0.07)
    write_notes(HERE / "crunch.wav", [dice.randrange(-26, -6) for _ in range(12)], 0.012)
    write_notes(HERE / "day.wav", [3, 7, 10, 7, 5, 8, 12, 8, 3, 7, 10, 15, 14, 10, 5, -2], 0.2)
    write_notes(HERE / "deep.wav", [-12, -5, -9, -5, -14, -7, -10, -17], 0.4)
    welcome = "Bricks break from below, and slugs from above. The gate lies beyond the bridge."
    write_level("meadow", MEADOW, "#7cc0e8", welcome, "cavern")
    write_level("cavern", CAVERN, "#241c34", "That is all! This gate leads home.", "meadow")
