"""Tilesets, and the tiles that a map's ids stand for."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field, replace
from functools import cached_property

from ...syntax.diagnostics import quote
from .cells import TILE_ID
from .document import Item, MapError, read_document
from .image_size import image_size
from .lenience import Lenience

Point = tuple[float, float]
Rgba = tuple[int, int, int, int]

MAX_SIDE = 1 << 16
MAX_DESCRIBED_ID = 1 << 20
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
    """JSON from before Tiled 1.2 has an object where there is now a list."""
    if isinstance(listed := item.values.get("properties"), dict):
        return dict(listed)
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


def _size_of(image: Image, holder: Item) -> tuple[int, int]:
    size = image_size(image.path)
    if not size and not (holder.has("imagewidth") and holder.has("imageheight")):
        raise holder.fault(f"the size of {quote(holder.text('image'))} is unknown", "use a PNG")
    width, height = size or (holder.whole("imagewidth"), holder.whole("imageheight"))
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise holder.fault(f"{quote(holder.text('image'))} has a size of {width} x {height}")
    return width, height


def _has_image(item: Item) -> bool:
    return item.has("embedded") or bool(item.values.get("image"))


@dataclass(frozen=True)
class Sheet:
    """The one image that all of a tileset's tiles are cut from."""

    image: Image
    tile_size: tuple[int, int]
    margin: int
    spacing: int
    columns: int
    count: int

    def source(self, number: int) -> tuple[int, int, int, int]:
        (width, height), (row, column) = self.tile_size, divmod(number, self.columns)
        left, top = column * (width + self.spacing), row * (height + self.spacing)
        return self.margin + left, self.margin + top, width, height


@dataclass(eq=False)
class Tile:
    tileset: "Tileset"
    number: int  # in its tileset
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
    broken: MapError | None = None  # why its file could not be read
    tiles: dict[int, Tile] = field(default_factory=dict)  # those that have been asked for

    @cached_property
    def described(self) -> dict[int, Item]:
        """JSON from before Tiled 1.2 has two objects, by id, where there is now a list."""
        item = self.item
        if isinstance(item.values.get("tiles"), dict) or item.has("tileproperties"):
            tiles, properties = item.child("tiles"), item.child("tileproperties").values
            listed = [
                tiles.child(key).values | {"id": key, "properties": properties.get(key, {})}
                for key in tiles.values | properties
            ]
            item = replace(item, values={"tiles": listed})
        tiles_by_id = item.children("tiles", "tile")
        return {tile.whole("id", None, 0, MAX_DESCRIBED_ID): tile for tile in tiles_by_id}

    @cached_property
    def offset(self) -> Point:
        offset = self.item.child("tileoffset")
        return offset.number("x"), offset.number("y")

    def alignment(self, isometric: bool) -> Point:
        name = self.item.text("objectalignment", "unspecified")
        if name not in ALIGNMENTS:
            raise self.item.fault(f"the object alignment {quote(name)} is not supported")
        return ALIGNMENTS["bottom" if isometric and name == "unspecified" else name]

    @property
    def fills_cell(self) -> bool:
        return self.item.text("tilerendersize") == "grid"

    @cached_property
    def sheet(self) -> Sheet | None:
        """None for a collection of images."""
        item = self.item
        if not _has_image(item):
            return None
        image = image_of(item)
        width, height = (item.whole(key, None, 1, MAX_SIDE) for key in ("tilewidth", "tileheight"))
        margin, spacing = (item.whole(key, high=MAX_SIDE) for key in ("margin", "spacing"))
        across, down = _size_of(image, item)
        columns = max((across - margin + spacing) // (width + spacing), 0)
        rows = max((down - margin + spacing) // (height + spacing), 0)
        return Sheet(image, (width, height), margin, spacing, columns, min(columns * rows, TILE_ID))

    def tile(self, number: int, user: Item) -> Tile:
        if number in self.tiles:
            return self.tiles[number]
        if self.broken:
            raise self.broken
        item = self.described.get(number, Item({}, self.item.path, self.item.where))
        if self.sheet and number < self.sheet.count:
            image, source = self.sheet.image, self.sheet.source(number)
        elif not self.sheet and _has_image(item):
            image = image_of(item)
            width, height = _size_of(image, item)
            width, height = item.whole("width", width, 1), item.whole("height", height, 1)
            source = item.whole("x"), item.whole("y"), width, height
        else:
            raise NoSuchTile(
                user.where, f"tileset {quote(self.item.text('name'))} has no tile {number}"
            )
        self.tiles[number] = Tile(self, number, item, image, source)
        return self.tiles[number]


class NoSuchTile(MapError):
    """Tiled keeps such a cell when a tileset shrinks."""


@dataclass
class Library:
    """The files that a map refers to, each read once."""

    lenience: Lenience
    tilesets: dict[str, Tileset] = field(default_factory=dict)
    templates: dict[str, Item] = field(default_factory=dict)

    def tileset(self, reference: Item) -> Tileset:
        if not reference.has("source"):
            return Tileset(reference)
        try:
            path = reference.file("source")
            if path not in self.tilesets:
                self.tilesets[path] = Tileset(read_document(path, "tileset"))
            return self.tilesets[path]
        except MapError as error:
            self.lenience.excuse(error, "none of its tiles is used")
            return Tileset(replace(reference, values={}), error)

    def template(self, path: str) -> Item:
        if path not in self.templates:
            self.templates[path] = read_document(path, "template")
        return self.templates[path]


class TileIds:
    """The numbering of tiles in one map or template."""

    def __init__(self, references: list[Item], library: Library) -> None:
        listed = [(r.whole("firstgid", None, 1, TILE_ID), library.tileset(r)) for r in references]
        self.tilesets = sorted(dict(reversed(listed)).items(), key=lambda pair: pair[0])

    def find(self, cell: int, user: Item) -> Tile:
        number = cell & TILE_ID
        place = bisect_right(self.tilesets, number, key=lambda pair: pair[0])
        if not place:
            raise NoSuchTile(user.where, f"no tileset has the tile id {number}")
        first, tileset = self.tilesets[place - 1]
        return tileset.tile(number - first, user)

    def id_of(self, tile: Tile) -> int:
        """A template's tileset that the map lacks is numbered after the map's own."""
        if not any(tileset is tile.tileset for _, tileset in self.tilesets):
            last = self.tilesets[-1][0] if self.tilesets else 0
            if last + 2 * MAX_DESCRIBED_ID > TILE_ID:
                raise tile.tileset.item.fault("no tile ids are left for it")
            self.tilesets.append((last + MAX_DESCRIBED_ID, tile.tileset))
        return next(first for first, each in self.tilesets if each is tile.tileset) + tile.number
