"""Writes the schema and the maps of the tiles benchmark into a folder."""

import base64
import math
import struct
import sys
import zlib
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[3] / "game/examples/art"))
from make_art import tiles, write_png  # noqa: E402


def write_map(path, side):
    """Rock, with caves in about a third of it."""
    waves = [math.sin(i / 5) + math.sin(i / 13) / 2 for i in range(2 * side)]
    cells = [
        waves[x] * waves[y] + waves[x + y] / 3 < 0.25 for y in range(side) for x in range(side)
    ]
    data = base64.b64encode(zlib.compress(struct.pack(f"<{len(cells)}I", *cells), 1)).decode()
    size = f'width="{side}" height="{side}"'
    path.write_text(
        f'<map {size} tilewidth="16" tileheight="16">'
        '<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>'
        f'<layer name="rock" {size}><properties><property name="solid" value="true"/></properties>'
        f'<data encoding="base64" compression="zlib">{data}</data></layer></map>'
    )


folder = Path(sys.argv[1])
schema = folder / "quarry.yaml"
if not schema.exists() or schema.stat().st_mtime < Path(__file__).stat().st_mtime:
    folder.mkdir(parents=True, exist_ok=True)
    write_png(folder / "tiles.png", 96, 16, tiles)
    sides = {"small": 64, "middling": 256, "large": 1024}
    for name, side in sides.items():
        write_map(folder / f"{name}.tmx", side)
    maps = ", ".join(f"{name}: {name}.tmx" for name in sides)
    schema.write_text(f"name: quarry\nimport: [weft/tiled, weft/physics]\nmaps: {{{maps}}}\n")
