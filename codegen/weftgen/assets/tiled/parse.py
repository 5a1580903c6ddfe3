"""A map's layers, with groups flattened and templates applied."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ...syntax.diagnostics import quote
from .cells import FLIPS, TILE_ID, read_cells
from .document import Item, MapError, read_document
from .geometry import Projection
from .lenience import Lenience
from .tilesets import (
    MAX_SIDE,
    Image,
    Library,
    NoSuchTile,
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
BLEND_MODES = ("normal", "add", "multiply")


@dataclass(frozen=True)
class Look:
    """What a layer inherits from the groups around it."""

    offset: Point = (0, 0)
    parallax: Point = (1, 1)
    tint: tuple[float, ...] = (1, 1, 1, 1)
    visible: bool = True
    properties: dict[str, object] = field(default_factory=dict)
    names: tuple[str, ...] = ()  # theirs, and last its own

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
            (*self.names, layer.text("name")),
        )

    def color(self, opacity: float = 1) -> bytes:
        parts = (*self.tint[:3], self.tint[3] * opacity)
        return bytes(int(part * 255 + 1e-6) for part in parts)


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


@dataclass
class MapObject:
    item: Item  # with its template's values
    id: int
    kind: str  # its own class, or its template's
    properties: dict[str, object]
    template_properties: dict[str, object]
    tile: Tile | None
    cell: int  # its tile's id in the map, with the flips

    @property
    def opacity(self) -> float:
        return min(max(self.item.number("opacity", 1), 0), 1)


@dataclass
class Layer:
    item: Item
    look: Look
    draw_layer: int
    blend: int = 0  # of BLEND_MODES
    blocks: list[Block] = field(default_factory=list)
    tiles: dict[int, Tile] = field(default_factory=dict)  # by each cell value that occurs
    objects: list[MapObject] = field(default_factory=list)
    image: Image | None = None

    @property
    def solid(self) -> bool | None:
        """None where it leaves that to each tile."""
        own = replace(self.item, values=self.look.properties)
        return own.flag("solid") if own.has("solid") else None


class Map:
    def __init__(self, path: str, lenience: Lenience) -> None:
        self.item = item = read_document(path, "map")
        self.lenience = lenience
        orientation = item.text("orientation", "orthogonal")
        if orientation not in ("orthogonal", "isometric"):
            raise item.fault(
                f"{quote(orientation)} maps are not supported, only orthogonal and isometric ones"
            )
        order = item.text("renderorder") or RENDER_ORDERS[0]
        if order not in RENDER_ORDERS:
            raise item.fault(f"the render order {quote(order)} is not supported")
        self.render_order = RENDER_ORDERS.index(order)
        self.cell_width = item.whole("tilewidth", None, 1, MAX_SIDE)
        self.cell_height = item.whole("tileheight", None, 1, MAX_SIDE)
        self.size = item.whole("width", high=MAX_COORDINATE), item.whole(
            "height", high=MAX_COORDINATE
        )
        self.project = Projection(orientation == "isometric", self.cell_width / self.cell_height)
        # Where the top corner of the first cell is.
        self.origin_x = self.size[1] * self.cell_width // 2 if self.project.isometric else 0
        self.library = Library(lenience)
        self.ids = TileIds(item.children("tilesets", "tileset"), self.library)
        self._cell_count = 0
        self.layers = [
            self._read_layer(layer, look, min(FIRST_DRAW_LAYER + index, 2**15 - 1))
            for index, (layer, look) in enumerate(self._flatten(item, Look()))
        ]
        self._number_objects()

    @property
    def extent(self) -> tuple[int, int, int, int]:
        """In cells: x, y, width and height. An infinite map is as large as its chunks."""
        blocks = [block for layer in self.layers for block in layer.blocks]
        left, top, (right, bottom) = 0, 0, self.size
        if self.item.flag("infinite") and blocks:
            left, right = min(b.x for b in blocks), max(b.x + b.width for b in blocks)
            top, bottom = min(b.y for b in blocks), max(b.y + b.height for b in blocks)
        return left, top, right - left, bottom - top

    def origin_of(self, layer: Layer) -> Point:
        """What the places of its objects are measured from."""
        return layer.look.offset[0] + self.origin_x, layer.look.offset[1]

    def _flatten(self, group: Item, outer: Look) -> Iterator[tuple[Item, Look]]:
        for layer in group.children("layers", "layer"):
            mode, kind = layer.text("mode", "normal"), layer.text("type")
            if mode not in (BLEND_MODES if kind in ("tilelayer", "imagelayer") else ["normal"]):
                fault = layer.fault(f"the blend mode {quote(mode)} is not supported")
                self.lenience.excuse(fault, "it is drawn normally")
            if kind == "group":
                yield from self._flatten(layer, outer.within(layer))
            else:
                yield layer, outer.within(layer)

    def _read_layer(self, item: Item, look: Look, place: int) -> Layer:
        layer, kind, mode = Layer(item, look, place), item.text("type"), item.text("mode")
        layer.blend = BLEND_MODES.index(mode) if mode in BLEND_MODES else 0
        with self.lenience.excusing("it is drawn in its place among the layers"):
            own = replace(item, values=look.properties)
            layer.draw_layer = own.whole("layer", place, -(2**15), 2**15 - 1)
        if kind == "tilelayer":
            self._read_cells(layer)
        elif kind == "objectgroup":
            layer.objects = [self._read_object(each) for each in item.children("objects", "object")]
        elif kind != "imagelayer":
            raise item.fault(f"the layer type {quote(kind)} is not supported")
        elif item.has("embedded") or item.text("image"):
            # A designer's reference picture is often hidden, and not handed on with the map.
            try:
                layer.image = image_of(item)
            except MapError as error:
                if look.visible:
                    raise
                self.lenience.excuse(error, "the layer is hidden anyway")
        return layer

    def _find_tile(self, ids: TileIds, cell: int, user: Item) -> Tile | None:
        try:
            tile = ids.find(cell, user)
        except NoSuchTile as error:
            self.lenience.excuse(error, "nothing is shown there")
            return None
        if (fill := tile.tileset.item.text("fillmode", "stretch")) != "stretch":
            fault = tile.tileset.item.fault(f"the fill mode {quote(fill)} is not supported")
            self.lenience.excuse(fault, "its tiles are stretched")
        return tile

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
                if cell & TILE_ID and (tile := self._find_tile(self.ids, cell, item)):
                    layer.tiles[cell] = tile

    def _read_object(self, item: Item) -> MapObject:
        ids, kind, properties = self.ids, class_of(item), properties_of(item)
        inherited: dict[str, object] = {}
        if item.has("template"):
            template = self.library.template(item.file("template"))
            base = template.child("object")
            if base.has("gid") and not item.has("gid"):
                ids = TileIds([template.child("tileset")], self.library)
            kind, inherited = kind or class_of(base), properties_of(base)
            item = replace(item, values=base.values | item.values)
        cell = item.whole("gid")
        tile = self._find_tile(ids, cell, item) if cell & TILE_ID else None
        number = (cell & TILE_ID if ids is self.ids else self.ids.id_of(tile)) if tile else 0
        cell = number | cell & FLIPS if tile else 0
        return MapObject(item, item.whole("id"), kind, properties, inherited, tile, cell)

    def _number_objects(self) -> None:
        """Old maps have no ids, and merged ones may repeat some. Tiled too numbers the former."""
        objects = [thing for layer in self.layers for thing in layer.objects]
        last, taken = max((thing.id for thing in objects), default=0), {0}
        for thing in objects:
            if thing.id in taken:
                thing.id = last = last + 1
            taken.add(thing.id)
