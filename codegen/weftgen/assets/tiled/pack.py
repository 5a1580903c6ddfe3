"""Writes a map as the structs of runtime/modules/tiled/map.h."""

import struct
import sys
from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from ...model.schema import Component
from .cells import FLIPS
from .parse import Layer, Map
from .settings import Names, Setting, Spawn
from .spawns import spawns_of
from .tilesets import Image, Tile, parse_color

K = TypeVar("K", bound=Hashable)

VERSION = 1
CHUNK = 16
MAX_CHUNKS = 1 << 22
REPEAT_X, REPEAT_Y = 4, 8
FIELD_KINDS = "bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 entity string named struct flags".split()


class _Table(Generic[K]):
    """Numbers things as they are first met."""

    def __init__(self) -> None:
        self.items: list[K] = []
        self.numbers: dict[K, int] = {}

    def number(self, item: K) -> int:
        if item not in self.numbers:
            self.numbers[item] = len(self.items)
            self.items.append(item)
        return self.numbers[item]


def _by_component(spawn: Spawn) -> list[Setting]:
    """Neighbouring settings of a component are set as one value, so no key is ever half set."""
    groups: dict[Component, list[Setting]] = defaultdict(list)
    for setting in spawn.settings:
        groups[setting.component].append(setting)
    return [setting for group in groups.values() for setting in group]


class _Packer:
    def __init__(self, world: Map) -> None:
        self.world = world
        self.images: _Table[Image] = _Table()
        self.tiles: _Table[Tile] = _Table()
        self.targets: _Table[tuple[Component, str, str]] = _Table()
        self.words = array("I", [0])  # no chunk starts at 0, which marks an empty one
        self.texts = bytearray(1)
        self.reach = 0.0

    def text(self, text: str) -> int:
        start = len(self.texts)
        self.texts += text.encode(errors="replace") + b"\0"
        return start

    def cell(self, tile: Tile) -> int:
        return self.tiles.number(tile) + 1

    def chunks(self, layer: Layer) -> dict[tuple[int, int], "array[int]"]:
        """Those that hold a tile, by column and row."""
        renumbered = defaultdict(int, {c: self.cell(t) | c & FLIPS for c, t in layer.tiles.items()})
        chunks: dict[tuple[int, int], array[int]] = defaultdict(lambda: array("I", [0]) * CHUNK**2)
        for block in layer.blocks:
            cells = array("I", map(renumbered.__getitem__, block.cells))
            cuts = [0, *range(-block.x % CHUNK or CHUNK, block.width, CHUNK), block.width]
            for row in range(block.height):
                chunk_row, y = divmod(block.y + row, CHUNK)
                for first, end in zip(cuts, cuts[1:], strict=False):
                    part = cells[row * block.width + first : row * block.width + end]
                    if any(part):
                        column, x = divmod(block.x + first, CHUNK)
                        chunks[column, chunk_row][y * CHUNK + x : y * CHUNK + x + len(part)] = part
        return chunks

    def layer(self, layer: Layer) -> bytes:
        chunks, (x, y) = self.chunks(layer), layer.look.offset
        left, top = (min((key[axis] for key in chunks), default=0) for axis in (0, 1))
        columns = max((column - left + 1 for column, _ in chunks), default=0)
        rows = max((row - top + 1 for _, row in chunks), default=0)
        if columns * rows > MAX_CHUNKS:
            raise layer.item.fault(f"its tiles may span at most {MAX_CHUNKS * CHUNK**2:,} cells")
        directory = len(self.words)
        self.words += array("I", [0]) * (columns * rows)
        for (column, row), cells in chunks.items():
            self.words[directory + (row - top) * columns + column - left] = len(self.words)
            self.words += cells

        image = self.images.number(layer.image) + 1 if layer.image else 0
        flags = REPEAT_X * layer.item.flag("repeatx") | REPEAT_Y * layer.item.flag("repeaty")
        x, y = x + left * CHUNK * self.world.cell_width, y + top * CHUNK * self.world.cell_height
        look = (layer.draw_layer, layer.look.color, x, y, *layer.look.parallax)
        flags |= self.world.render_order
        return struct.pack("<IIi4s4f3I", image, flags, *look, columns, rows, directory)

    def looks(self) -> tuple[list[bytes], list[bytes]]:
        """The tiles and their frames. The list grows as frames bring in more tiles."""
        looks: list[bytes] = []
        frames: list[bytes] = []
        for tile in self.tiles.items:
            size, offset = self.world.drawn_size(tile), tile.tileset.offset
            beyond = max(size) - min(self.world.cell_width, self.world.cell_height)
            self.reach = max(self.reach, max(beyond, 0) + max(abs(offset[0]), abs(offset[1])))
            first, end = len(frames), 0
            for frame, duration in tile.frames:
                end += duration
                frames.append(struct.pack("<II", self.tiles.number(frame), end))
            geometry = (*tile.source, *size, *offset)
            image = self.images.number(tile.image)
            looks.append(struct.pack("<I8fII", image, *geometry, first, len(tile.frames)))
        return looks, frames

    def setting(self, spawn: Spawn, setting: Setting, by_object: dict[int, int]) -> bytes:
        target, value = (setting.component, setting.path, setting.kind), setting.value
        if isinstance(value, str):
            value = self.text(value)
        elif setting.kind == "entity":
            if value not in by_object:
                raise spawn.item.fault(
                    f"'{setting.path}' refers to object {value}, which is no entity"
                )
            value = by_object[int(value)]
        if setting.kind in ("f32", "f64"):
            form = "<If4x" if setting.kind == "f32" else "<Id"
            return struct.pack(form, self.targets.number(target), value)
        return struct.pack("<IQ", self.targets.number(target), int(value) % 2**64)

    def entities(self, spawns: list[Spawn]) -> tuple[list[bytes], list[bytes]]:
        by_object = {spawn.object_id: index + 1 for index, spawn in enumerate(spawns)} | {0: 0}
        records: list[bytes] = []
        settings: list[bytes] = []
        for spawn in spawns:
            prefab, span = (
                spawn.prefab.id if spawn.prefab else 0,
                (len(settings), len(spawn.settings)),
            )
            records.append(struct.pack("<I2f2I", prefab, *spawn.position, *span))
            settings += [self.setting(spawn, each, by_object) for each in _by_component(spawn)]
        return records, settings

    def target(self, component: Component, path: str, kind: str) -> bytes:
        texts = map(self.text, (component.module.qualifier, component.name, path))
        return struct.pack("<4I", *texts, FIELD_KINDS.index(kind))


def pack(world: Map, names: Names, ship: Callable[[str], str]) -> bytes:
    """ship takes the path of an image, and gives the name that the game will find it under."""
    packer, item = _Packer(world), world.item
    drawn = [each for each in world.layers if each.look.visible and (each.tiles or each.image)]
    layers = [packer.layer(layer) for layer in drawn]
    spawns, settings = packer.entities(spawns_of(world, names, packer.cell))
    looks, frames = packer.looks()
    images = [
        struct.pack("<II", packer.text(ship(i.path)), i.color_key) for i in packer.images.items
    ]
    targets = [packer.target(*target) for target in packer.targets.items]
    if sys.byteorder == "big":
        packer.words.byteswap()

    before, after = (images, looks, frames, layers), (targets, spawns, settings)
    counts = (*map(len, before), len(packer.words), *map(len, after), len(packer.texts))
    origin = item.number("parallaxoriginx"), item.number("parallaxoriginy")
    geometry = (*world.bounds, world.cell_width, world.cell_height, *origin)
    background = bytes(parse_color(item.text("backgroundcolor", "#00000000"), item))
    header = struct.pack(
        "<8s10I8f4sf", b"WEFTMAP", VERSION, *counts, *geometry, background, packer.reach
    )
    tables = [*map(b"".join, before), packer.words.tobytes(), *map(b"".join, after)]
    return b"".join([header, *tables, packer.texts])
