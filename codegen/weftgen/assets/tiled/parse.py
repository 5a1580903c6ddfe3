"""A map's layers, with groups flattened and templates applied."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ...syntax.diagnostics import quote
from .cells import FLIPS, TILE_ID, read_cells
from .document import Item, read_document
from .tilesets import (
    MAX_SIDE,
    Image,
    Library,
    Point,
    Tile,
    TileIds,
    class_of,
    image_of,
    parse_color,
    properties_of,
)

MAX_CELLS = 1 << 26
MAX_COORDINATE = 1 << 20
FIRST_DRAW_LAYER = -1000
RENDER_ORDERS = ("right-down", "left-down", "right-up", "left-up")


@dataclass(frozen=True)
class Look:
    """What a layer inherits from the groups around it."""

    offset: Point = (0, 0)
    parallax: Point = (1, 1)
    tint: tuple[float, ...] = (1, 1, 1, 1)
    visible: bool = True
    properties: dict[str, object] = field(default_factory=dict)

    def within(self, layer: Item) -> "Look":
        tint = [part / 255 for part in parse_color(layer.text("tintcolor", "#ffffff"), layer)]
        tint[3] *= min(max(layer.number("opacity", 1), 0), 1)
        (x, y), (across, down) = self.offset, self.parallax
        return Look(
            (x + layer.number("offsetx"), y + layer.number("offsety")),
            (across * layer.number("parallaxx", 1), down * layer.number("parallaxy", 1)),
            tuple(outer * own for outer, own in zip(self.tint, tint, strict=True)),
            self.visible and layer.flag("visible", True),
            self.properties | properties_of(layer),
        )

    @property
    def color(self) -> bytes:
        return bytes(int(part * 255 + 1e-6) for part in self.tint)


@dataclass(frozen=True)
class Block:
    """A rectangle of cells: a whole layer, or a chunk of an infinite one."""

    x: int
    y: int
    width: int
    cells: "array[int]"

    @property
    def height(self) -> int:
        return len(self.cells) // self.width


@dataclass(frozen=True)
class MapObject:
    item: Item  # with its template's values
    kind: str  # its own class, or its template's
    properties: dict[str, object]
    template_properties: dict[str, object]
    tile: Tile | None
    flips: int


@dataclass
class Layer:
    item: Item
    look: Look
    draw_layer: int
    blocks: list[Block] = field(default_factory=list)
    tiles: dict[int, Tile] = field(default_factory=dict)  # by each cell value that occurs
    objects: list[MapObject] = field(default_factory=list)
    image: Image | None = None


class Map:
    def __init__(self, path: str) -> None:
        self.item = item = read_document(path, "map")
        orientation = item.text("orientation", "orthogonal")
        if orientation != "orthogonal":
            raise item.fault(f"{quote(orientation)} maps are not supported, only orthogonal ones")
        order = item.text("renderorder", RENDER_ORDERS[0])
        if order not in RENDER_ORDERS:
            raise item.fault(f"the render order {quote(order)} is not supported")
        self.render_order = RENDER_ORDERS.index(order)
        self.cell_width = item.whole("tilewidth", None, 1, MAX_SIDE)
        self.cell_height = item.whole("tileheight", None, 1, MAX_SIDE)
        self.library = Library()
        self._ids = TileIds(item.children("tilesets", "tileset"), self.library)
        self._cell_count = 0
        self.layers = [
            self._read_layer(layer, look, FIRST_DRAW_LAYER + index)
            for index, (layer, look) in enumerate(self._flatten(item, Look()))
        ]

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """In pixels: x, y, width and height. An infinite map is as large as its chunks."""
        blocks = [block for layer in self.layers for block in layer.blocks]
        left, top, right, bottom = 0, 0, self.item.whole("width"), self.item.whole("height")
        if self.item.flag("infinite") and blocks:
            left, right = min(b.x for b in blocks), max(b.x + b.width for b in blocks)
            top, bottom = min(b.y for b in blocks), max(b.y + b.height for b in blocks)
        width, height = self.cell_width, self.cell_height
        return left * width, top * height, (right - left) * width, (bottom - top) * height

    def drawn_size(self, tile: Tile) -> Point:
        return (self.cell_width, self.cell_height) if tile.tileset.fills_cell else tile.source[2:]

    def _flatten(self, group: Item, outer: Look) -> Iterator[tuple[Item, Look]]:
        for layer in group.children("layers", "layer"):
            if layer.text("mode", "normal") != "normal":
                raise layer.fault(f"the blend mode {quote(layer.text('mode'))} is not supported")
            if layer.text("type") == "group":
                yield from self._flatten(layer, outer.within(layer))
            else:
                yield layer, outer.within(layer)

    def _read_layer(self, item: Item, look: Look, place: int) -> Layer:
        own = replace(item, values=look.properties)
        layer = Layer(item, look, own.whole("layer", place, -(2**15), 2**15 - 1))
        kind = item.text("type")
        if kind == "tilelayer":
            self._read_cells(layer)
        elif kind == "objectgroup":
            layer.objects = [self._read_object(each) for each in item.children("objects", "object")]
        elif kind != "imagelayer":
            raise item.fault(f"the layer type {quote(kind)} is not supported")
        elif item.has("embedded") or item.text("image"):
            layer.image = image_of(item)
        return layer

    def _read_cells(self, layer: Layer) -> None:
        item = layer.item
        chunked = item.has("chunks") or self.item.flag("infinite")
        for holder in item.children("chunks", "chunk") if chunked else [item]:
            x, y = (holder.whole(key, 0, -MAX_COORDINATE, MAX_COORDINATE) for key in "xy")
            width, height = (holder.whole(k, None, 1, MAX_COORDINATE) for k in ("width", "height"))
            self._cell_count += width * height
            if self._cell_count > MAX_CELLS:
                raise item.fault(f"a map may have at most {MAX_CELLS:,} cells in all its layers")
            cells = read_cells(item, holder, width * height)
            layer.blocks.append(Block(x, y, width, cells))
            for cell in sorted(set(cells).difference(layer.tiles)):
                if cell & TILE_ID:
                    layer.tiles[cell] = self._ids.find(cell, item)

    def _read_object(self, item: Item) -> MapObject:
        ids, kind, properties = self._ids, class_of(item), properties_of(item)
        inherited: dict[str, object] = {}
        if item.has("template"):
            template = self.library.template(item.file("template"))
            base = template.child("object")
            if base.has("gid") and not item.has("gid"):
                ids = TileIds([template.child("tileset")], self.library)
            kind, inherited = kind or class_of(base), properties_of(base)
            item = replace(item, values=base.values | item.values)
        for shape in ("text", "capsule"):
            if item.has(shape):
                raise item.fault(f"{shape} objects are not supported")
        cell = item.whole("gid")
        tile = ids.find(cell, item) if cell else None
        return MapObject(item, kind, properties, inherited, tile, cell & FLIPS)
