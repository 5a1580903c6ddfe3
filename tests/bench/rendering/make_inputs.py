"""Writes the schema, textures and maps of the rendering benchmark into a folder."""

import base64
import random
import struct
import sys
import zlib
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[3] / "game/examples/art"))
from make_art import tiles, write_png  # noqa: E402


def ball(hue):
    def paint(x, y):
        reach = ((x - 7.5) ** 2 + (y - 7.5) ** 2) ** 0.5
        alpha = round(255 * min(max(8 - reach, 0), 1))
        return 60 + 190 * (hue & 1), 60 + 95 * (hue & 2), 40 + 12 * y + 8 * (hue & 4), alpha

    return paint


def write_map(path, width, height):
    cells = random.Random(1).choices([1, 2, 3], k=width * height)
    data = base64.b64encode(zlib.compress(struct.pack(f"<{len(cells)}I", *cells), 1)).decode()
    size = f'width="{width}" height="{height}"'
    path.write_text(
        f'<map {size} tilewidth="16" tileheight="16">'
        '<tileset firstgid="1" tilewidth="16" tileheight="16">'
        '<image source="tiles.png" width="96" height="16"/></tileset>'
        f'<layer {size}><data encoding="base64" compression="zlib">{data}</data></layer></map>'
    )


folder = Path(sys.argv[1])
schema = folder / "crowd.yaml"
if not schema.exists() or schema.stat().st_mtime < Path(__file__).stat().st_mtime:
    folder.mkdir(parents=True, exist_ok=True)
    for hue in range(8):
        write_png(folder / f"ball{hue}.png", 16, 16, ball(hue))
    write_png(folder / "tiles.png", 96, 16, tiles)
    write_map(folder / "small.tmx", 50, 38)
    write_map(folder / "large.tmx", 1000, 1000)
    textures = ", ".join(f"ball{hue}: ball{hue}.png" for hue in range(8))
    schema.write_text(
        "name: crowd\nimport: [weft/tiled]\nmaps: {small: small.tmx, large: large.tmx}\n"
        f"textures: {{{textures}}}\n"
    )
