"""Tilesets, and the tiles that a map's ids stand for."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from ...syntax.diagnostics import quote
from .cells import TILE_ID
from .document import Item, read_document

Point = tuple[float, float]
Rgba = tuple[int, int, int, int]

MAX_SIDE = 1 << 16
ALIGNMENTS = {
    row + column or "center": (x, y)
    for row, y in (("top", 0), ("", 0.5), ("bottom", 1))
    for column, x in (("left", 0), ("", 0.5), ("right", 1))
} | {"unspecified": (0, 1)}


def parse_color(text: str, owner: Item) -> Rgba:
    """Tiled puts alpha first."""
    if not re.fullmatch(r"#?([0-9a-fA-F]{6}|[0-9a-fA-F]{8})", text):
        raise owner.fault(f"{quote(text)} is not a colour")
    alpha, red, green, blue = (b"\xff" + bytes.fromhex(text.lstrip("#")))[-4:]
    return red, green, blue, alpha


def class_of(item: Item) -> str:
    """Tiled 1.9 calls it class; versions before and after call it type."""
    return item.text("class") or item.text("type")


def properties_of(item: Item) -> dict[str, object]:
    return {p.text("name"): p.values.get("value") for p in item.children("properties", "property")}


@dataclass(frozen=True)
class Image:
    path: str
    color_key: int  # 0xffRRGGBB, or 0


def image_of(item: Item) -> Image:
    if item.has("embedded"):
        raise item.fault("embedded images are not supported")
    key = item.text("transparentcolor")
    rgb = bytes(parse_color(key, item)[:3]) if key else b""
    return Image(item.file("image"), int.from_bytes(b"\xff" + rgb, "big") if key else 0)


@dataclass(eq=False)
class Tile:
    tileset: "Tileset"
    item: Item
    image: Image
    source: tuple[int, int, int, int]

    @cached_property
    def frames(self) -> list[tuple["Tile", int]]:
        """With the milliseconds of each."""
        frames = self.item.children("animation", "frame")
        return [
            (self.tileset.tile(f.whole("tileid"), f), max(1, f.whole("duration", high=10**7)))
            for f in frames
        ]

    @property
    def shapes(self) -> list[Item]:
        return self.item.child("objectgroup").children("objects", "collision shape")


@dataclass(eq=False)
class Tileset:
    item: Item
    tiles: dict[int, Tile] = field(default_factory=dict)

    @cached_property
    def described(self) -> dict[int, Item]:
        return {tile.whole("id", None): tile for tile in self.item.children("tiles", "tile")}

    @cached_property
    def offset(self) -> Point:
        offset = self.item.child("tileoffset")
        return offset.number("x"), offset.number("y")

    @property
    def alignment(self) -> Point:
        name = self.item.text("objectalignment", "unspecified")
        if name not in ALIGNMENTS:
            raise self.item.fault(f"the object alignment {quote(name)} is not supported")
        return ALIGNMENTS[name]

    @property
    def fills_cell(self) -> bool:
        if self.item.text("fillmode", "stretch") != "stretch":
            raise self.item.fault(
                f"the fill mode {quote(self.item.text('fillmode'))} is not supported"
            )
        return self.item.text("tilerendersize") == "grid"

    def _cut_from_sheet(self, number: int) -> tuple[int, int, int, int] | None:
        sheet = self.item
        width, height = (sheet.whole(key, None, 1, MAX_SIDE) for key in ("tilewidth", "tileheight"))
        margin, spacing = sheet.whole("margin"), sheet.whole("spacing")
        columns = (sheet.whole("imagewidth", None) - margin + spacing) // (width + spacing)
        rows = (sheet.whole("imageheight", None) - margin + spacing) // (height + spacing)
        if columns < 1 or number >= columns * rows:
            return None
        row, column = divmod(number, columns)
        return margin + column * (width + spacing), margin + row * (height + spacing), width, height

    def tile(self, number: int, user: Item) -> Tile:
        if number in self.tiles:
            return self.tiles[number]
        item = self.described.get(number, Item({}, self.item.path, self.item.where))
        holder = self.item if self.item.has("image") or self.item.has("embedded") else item
        source = None
        if holder is self.item:
            source = self._cut_from_sheet(number)
        elif item.has("image") or item.has("embedded"):
            width = item.whole("width" if item.has("width") else "imagewidth", None, 1, MAX_SIDE)
            height = item.whole(
                "height" if item.has("height") else "imageheight", None, 1, MAX_SIDE
            )
            source = item.whole("x"), item.whole("y"), width, height
        if not source:
            raise user.fault(f"tileset {quote(self.item.text('name'))} has no tile {number}")
        self.tiles[number] = Tile(self, item, image_of(holder), source)
        return self.tiles[number]


@dataclass
class Library:
    """The files that a map refers to, each read once."""

    tilesets: dict[str, Tileset] = field(default_factory=dict)
    templates: dict[str, Item] = field(default_factory=dict)

    def tileset(self, reference: Item) -> Tileset:
        if not reference.has("source"):
            return Tileset(reference)
        path = reference.file("source")
        if path not in self.tilesets:
            self.tilesets[path] = Tileset(read_document(path, "tileset"))
        return self.tilesets[path]

    def template(self, path: str) -> Item:
        if path not in self.templates:
            self.templates[path] = read_document(path, "template")
        return self.templates[path]


class TileIds:
    """The numbering of tiles in one map or template."""

    def __init__(self, references: list[Item], library: Library) -> None:
        listed = [(each.whole("firstgid", None, 1), library.tileset(each)) for each in references]
        self.tilesets = sorted(listed, key=lambda pair: -pair[0])

    def find(self, cell: int, user: Item) -> Tile:
        number = cell & TILE_ID
        for first, tileset in self.tilesets:
            if number >= first:
                return tileset.tile(number - first, user)
        raise user.fault(f"no tileset has the tile id {number}")
