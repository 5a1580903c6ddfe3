"""Writes maps/ anew: each map is saved by the real Tiled, and drawn by its tmxrasterizer."""

import base64
import os
import subprocess
import sys
import zlib
from pathlib import Path

MAPS = Path(__file__).parent / "maps"
sys.path.insert(0, str(Path(__file__).parents[2] / "game/examples/art"))
from make_art import write_png  # noqa: E402

TILESETS = """<tileset firstgid="1" source="sheet.tsx"/>
<tileset firstgid="10" name="props" tilewidth="12" tileheight="20" columns="0">
<tileoffset x="2" y="-1"/>
<tile id="0"><image width="12" height="20" source="tall.png"/></tile>
<tile id="3"><image width="12" height="6" source="flat.png"/></tile></tileset>"""
# The backdrop is opaque, since tmxrasterizer rounds again where its picture is see-through.
OBJECTS = """<imagelayer name="backdrop"><image source="grey.png" width="64" height="48"/>
</imagelayer><imagelayer name="picture" offsetx="50" offsety="30">
<image source="tall.png" width="12" height="20"/></imagelayer>
<objectgroup name="props" offsetx="1">
<object id="1" gid="2" x="8" y="47" width="16" height="16"/>
<object id="2" gid="2147483658" x="14" y="44" width="12" height="20"/>
<object id="3" gid="1073741827" x="40" y="30" width="8" height="8" rotation="90"/>
<object id="4" template="prop.tx" x="30" y="46"/></objectgroup>"""
STANDING = """<objectgroup name="props">
<object id="1" gid="10" x="20" y="20" width="12" height="20"/>
<object id="2" gid="2147483650" x="24" y="22" width="16" height="16"/>
<object id="3" gid="3" x="50" y="30" width="8" height="8" rotation="90"/></objectgroup>"""
# The turned one hangs down from its y, so its middle is below those that cover it.
HEAPED = """<imagelayer name="backdrop"><image source="grey.png"/></imagelayer>
<objectgroup name="props" draworder="{order}">
<object id="1" gid="2" x="8" y="24" width="24" height="8"/>
<object id="2" gid="1" x="12" y="8" width="32" height="8" rotation="90"/>
<object id="3" gid="3" x="10" y="20" width="16" height="8"/></objectgroup>"""
FORMATS = {
    "csv": 'encoding="csv"',
    "xml": "",
    "base64": 'encoding="base64"',
    **{name: f'encoding="base64" compression="{name}"' for name in ("gzip", "zlib", "zstd")},
}


def pattern(x, y):
    """No flip of it looks like another. Some pixels are clear, and some half so."""
    alpha = 0 if (x + 2 * y) % 7 == 0 else 128 if (x + y) % 5 == 0 else 255
    return x * 37 % 256, y * 29 % 256, (x * y * 11 + 60) % 256, alpha


def data(cells, form):
    raw = b"".join(cell.to_bytes(4, "little") for cell in cells)
    if form == "csv":
        return ",".join(map(str, cells))
    if form == "xml":
        return "".join(f'<tile gid="{cell}"/>' for cell in cells)
    if form == "zstd":
        raw = subprocess.run(["zstd", "-c"], input=raw, capture_output=True, check=True).stdout
    elif form != "base64":
        raw = zlib.compress(raw, wbits=31 if form == "gzip" else 15)
    return base64.b64encode(raw).decode()


def layer(cells, form, more=""):
    body = f"<data {FORMATS[form]}>{data(cells, form)}</data>"
    return f'<layer name="cells" width="8" height="6" {more}>{body}</layer>'


def tool(*command):
    subprocess.run(command, cwd=MAPS, check=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})


def save(name, layers, more="", picture=True, orientation="orthogonal"):
    width = 16 if orientation == "isometric" else 8
    size = f'width="8" height="6" tilewidth="{width}" tileheight="8"'
    (MAPS / "draft.tmx").write_text(
        f'<map version="1.8" orientation="{orientation}" {size} {more}>{TILESETS}{layers}</map>'
    )
    tool("tiled", "--export-map", "tmx", "draft.tmx", f"{name}.tmx")
    if name != "xml":
        tool("tiled", "--export-map", "json", "draft.tmx", f"{name}.tmj")
    if picture:
        # tmxrasterizer 1.8 does not read templates.
        tool("tiled", "--export-map", "tmx", "--detach-templates", f"{name}.tmx", "draft.tmx")
        tool("tmxrasterizer", "--no-smoothing", "draft.tmx", f"{name}_expected.png")
    (MAPS / "draft.tmx").unlink()


def main():
    for name, size in {"sheet": (30, 20), "tall": (12, 20), "flat": (12, 6)}.items():
        write_png(MAPS / f"{name}.png", *size, pattern)
    write_png(MAPS / "grey.png", 64, 48, lambda x, y: (90, 90, 90, 255))
    write_png(MAPS / "wide.png", 112, 56, lambda x, y: (90, 90, 90, 255))
    (MAPS / "sheet.tsx").write_text(
        '<tileset name="sheet" tilewidth="8" tileheight="8" spacing="2" margin="1">\n'
        ' <image source="sheet.png" width="30" height="20"/>\n</tileset>\n'
    )
    (MAPS / "prop.tx").write_text(
        '<template>\n <tileset firstgid="1" source="sheet.tsx"/>\n'
        ' <object gid="5" width="8" height="8"/>\n</template>\n'
    )
    flipped = [flips << 29 | tile for tile in range(1, 7) for flips in range(8)]
    for form in FORMATS:
        save(form, layer(flipped, form), picture=form == "csv")

    props = [0] * 16 + [f << 29 | t for t in (10, 13) for f in range(8)] + [0] * 16
    hidden = layer(flipped, "csv", 'visible="0"')
    save("stacked", layer(props, "zlib") + hidden, 'renderorder="left-up"')
    save("objects", OBJECTS)
    for name, order in {"listed": "index", "sorted": "topdown"}.items():
        save(name, HEAPED.format(order=order))
    inner = layer(flipped, "zlib", 'offsetx="-3" offsety="-2"')
    save("grouped", f'<group name="outer" offsetx="3" offsety="2">{inner}</group>')
    chunks = "".join(
        f'<chunk x="{x}" y="{y}" width="16" height="16">{data((flipped * 6)[:256], "zlib")}</chunk>'
        for x, y in ((-16, -16), (0, 0))
    )
    body = f'<layer name="far" width="8" height="6"><data {FORMATS["zlib"]}>{chunks}</data></layer>'
    save("infinite", body, 'infinite="1"')
    ground = '<imagelayer name="backdrop"><image source="wide.png"/></imagelayer>'
    layers = ground + layer(flipped, "csv") + layer(props, "csv")
    save("slanted", layers, orientation="isometric")
    save("furnished", ground + STANDING, orientation="isometric")


main()
