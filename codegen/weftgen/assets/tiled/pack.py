"""Writes a map as the structs of runtime/modules/tiled/format.h."""

import hashlib
import struct
import sys
import zlib
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count, islice

from .cells import FLIPS, TILE_ID
from .classes import Classes
from .colliders import Coating, coating_of
from .pack_spawns import SpawnPacker
from .pack_tiles import TilePacker
from .parse import Layer, Map, MapObject
from .settings import Spawn
from .spawns import LayerSpawner
from .tables import Tables
from .tilesets import Tile, parse_color, properties_of

VERSION = 2
CHUNK = 16
MAX_CHUNKS = 1 << 22
MAX_SPAWNS = 2_000_000
MAX_LAYERS = 10_000
MAX_TILESETS = 4096
REPEAT_X, REPEAT_Y, VISIBLE, HAS_CELLS, MAY_COLLIDE, SOLID, HAS_PHYSICS_LAYER = (
    4 << bit for bit in range(7)
)
ISOMETRIC, INFINITE = 1, 2

Listed = list[tuple[Spawn, MapObject | None, int]]


def _chunks(layer: Layer) -> dict[tuple[int, int], "array[int]"]:
    """Those that hold a tile, by column and row."""
    known = defaultdict(int, {cell: cell & (FLIPS | TILE_ID) for cell in layer.tiles})
    chunks: dict[tuple[int, int], array[int]] = defaultdict(lambda: array("I", [0]) * CHUNK**2)
    for block in layer.blocks:
        cells = array("I", map(known.__getitem__, block.cells))
        cuts = [0, *range(-block.x % CHUNK or CHUNK, block.width, CHUNK), block.width]
        for row in range(block.height):
            chunk_row, y = divmod(block.y + row, CHUNK)
            for first, end in zip(cuts, cuts[1:], strict=False):
                part = cells[row * block.width + first : row * block.width + end]
                if any(part):
                    column, x = divmod(block.x + first, CHUNK)
                    chunks[column, chunk_row][y * CHUNK + x : y * CHUNK + x + len(part)] = part
    return chunks


def _cells(layer: Layer, tables: Tables) -> bytes:
    chunks = _chunks(layer)
    left, top = (min((key[axis] for key in chunks), default=0) for axis in (0, 1))
    columns = max((column - left + 1 for column, _ in chunks), default=0)
    rows = max((row - top + 1 for _, row in chunks), default=0)
    if columns * rows > MAX_CHUNKS:
        raise layer.item.fault(f"its tiles may span at most {MAX_CHUNKS * CHUNK**2:,} cells")
    directory = tables.add_words(array("I", [0]) * (columns * rows))[0]
    for (column, row), cells in chunks.items():
        tables.words[directory + (row - top) * columns + column - left] = tables.add_words(cells)[0]
    return struct.pack("<2i3I", left, top, columns, rows, directory)


def _unique_names(layers: list[Layer]) -> Iterator[tuple[str, int]]:
    """Each with the checksum that saves know it by. A repeated name gets its groups' in front, and
    if that is not enough, a number behind."""
    taken: set[int] = set()
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))
    for layer in layers:
        name, path = layer.look.names[-1], "/".join(layer.look.names)
        while (key := zlib.crc32(name.encode(errors="replace"))) in taken:
            is_first_try = name == layer.look.names[-1] != path
            name = path if is_first_try else f"{path}#{next(numbers[path])}"
        taken.add(key)
        yield name, key


def _flags(world: Map, layer: Layer, coating: Coating | None) -> int:
    facts = {
        REPEAT_X: layer.item.flag("repeatx"),
        REPEAT_Y: layer.item.flag("repeaty"),
        VISIBLE: layer.look.visible,
        HAS_CELLS: layer.item.text("type") == "tilelayer",
        MAY_COLLIDE: coating,
        SOLID: layer.solid,
        HAS_PHYSICS_LAYER: coating and coating.physics_layer is not None,
    }
    return world.render_order + sum(flag for flag, holds in facts.items() if holds)


def _layers(world: Map, coatings: list[Coating | None], spawns: SpawnPacker) -> Iterator[bytes]:
    tables, names = spawns.tables, _unique_names(world.layers)
    for layer, coating, (name, key) in zip(world.layers, coatings, names, strict=True):
        look, coat = layer.look, (0, 0, 0, 0)
        if coating:
            prefab = coating.prefab.id if coating.prefab else 0
            coat = prefab, coating.physics_layer or 0, *spawns.add_settings(coating.spawn)
        head = tables.image(layer.image), _flags(world, layer, coating), layer.blend, key
        yield b"".join(
            [
                struct.pack(
                    "<4Ii4s4f", *head, layer.draw_layer, look.color(), *look.offset, *look.parallax
                ),
                _cells(layer, tables),
                struct.pack("<4I", *coat),
                tables.about(name, layer.item.text("class"), look.properties),
            ]
        )


def _spawns(world: Map, classes: Classes, coatings: list[Coating | None]) -> Listed:
    every = (
        (spawn, thing, number)
        for number, (layer, coating) in enumerate(zip(world.layers, coatings, strict=True))
        for spawn, thing in LayerSpawner(
            world, classes, layer, coating if layer.solid else None
        ).spawns()
    )
    listed = list(islice(every, MAX_SPAWNS + 1))
    if len(listed) > MAX_SPAWNS:
        raise world.item.fault(f"a map may have at most {MAX_SPAWNS:,} objects and colliders")
    return listed


def _first_numbering(world: Map, listed: Listed) -> list[int]:
    """Weft 0.1 numbered tiles as it met them, and its saves hold those numbers."""
    ids: dict[Tile, int] = {}
    for layer in world.layers:
        for cell, tile in layer.tiles.items() if layer.look.visible else []:
            ids.setdefault(tile, cell & TILE_ID)
    for spawn, thing, _ in listed:
        if thing and thing.tile and any(s.component.name == "MapTile" for s in spawn.settings):
            ids.setdefault(thing.tile, thing.cell & TILE_ID)
    return list(ids.values())


def pack(world: Map, classes: Classes, ship: Callable[[str], str]) -> bytes:
    tables, item = Tables(ship), world.item
    if len(world.layers) > MAX_LAYERS:
        raise item.fault(f"a map may have at most {MAX_LAYERS:,} layers")
    if len(world.ids.tilesets) > MAX_TILESETS:
        raise item.fault(f"a map may have at most {MAX_TILESETS:,} tilesets")
    coatings = [coating_of(world, classes, layer) for layer in world.layers]
    listed = _spawns(world, classes, coatings)
    spawns, tiles = SpawnPacker(tables, listed), TilePacker(world, classes, tables)
    layers, targets = list(_layers(world, coatings, spawns)), spawns.targets()
    numbering = tables.add_words(_first_numbering(world, listed))
    about = tables.about("", item.text("class"), properties_of(item))
    if sys.byteorder == "big":
        tables.words.byteswap()

    lists = [tables.properties, tables.images, tiles.tilesets, tiles.tiles, tiles.frames]
    lists += [tiles.pieces, tiles.points, layers, targets, spawns.spawns, spawns.settings]
    flags = (ISOMETRIC if world.project.isometric else 0) | (
        INFINITE if item.flag("infinite") else 0
    )
    origin = item.number("parallaxoriginx"), item.number("parallaxoriginy")
    background = bytes(parse_color(item.text("backgroundcolor") or "#00000000", item))
    body = b"".join(
        [
            struct.pack(
                "<15I", VERSION, flags, *map(len, lists), len(tables.words), len(tables.texts)
            ),
            struct.pack("<4I4i", *spawns.objects, *numbering, *world.extent),
            struct.pack(
                "<6f", world.cell_width, world.cell_height, *origin, world.origin_x, tiles.reach
            ),
            background,
            about,
            *map(b"".join, lists),
            tables.words.tobytes(),
            tables.texts,
        ]
    )
    return b"WEFTMAP\0" + hashlib.blake2b(body, digest_size=8).digest() + body
