"""Writes a map's tilesets, with every tile: the game may put any of them in a cell."""

import struct
from contextlib import suppress

from .classes import Classes
from .colliders import has_physics, is_solid, tile_pieces
from .document import MapError
from .lenience import Lenience
from .parse import Map
from .tables import Tables
from .tilesets import Tile, Tileset, class_of, properties_of

SOLIDITY = {None: 0, True: 1, False: 2}
MAX_DESCRIBED_SPAN = 1 << 22


class TilePacker:
    def __init__(self, world: Map, classes: Classes, tables: Tables) -> None:
        self.world, self.classes, self.tables = world, classes, tables
        self.tiles: list[bytes] = []
        self.frames: list[bytes] = []
        self.pieces: list[bytes] = []
        self.points: list[bytes] = []
        self.reach, self.described_span = 0.0, 0
        self.tilesets = [self._tileset(first, each) for first, each in world.ids.tilesets]

    def _stick_out(self, tileset: Tileset, size: tuple[int, ...]) -> None:
        cell = self.world.cell_width, self.world.cell_height
        beyond = max(cell if tileset.fills_cell else size) - min(cell)
        self.reach = max(self.reach, max(beyond, 0) + max(abs(x) for x in tileset.offset))

    def _tile(self, tile: Tile, lenience: Lenience) -> int:
        """Its place in the table, from 1."""
        first_frame, first_piece, end = len(self.frames), len(self.pieces), 0
        with lenience.excusing("it stands still"):
            for frame, duration in tile.frames:
                end += duration
                self.frames.append(struct.pack("<II", frame.number, end))
        for piece in tile_pieces(tile, lenience) if has_physics(self.classes.names) else []:
            span = len(self.points), len(piece.points)
            self.pieces.append(struct.pack("<IIfI", *span, piece.radius, piece.is_upright_box))
            self.points += [struct.pack("<2f", *point) for point in piece.points]
        self._stick_out(tile.tileset, tile.source[2:])
        kind = class_of(tile.item)
        prefab = self.classes.find(kind)[1]
        spans = (
            first_frame,
            len(self.frames) - first_frame,
            first_piece,
            len(self.pieces) - first_piece,
        )
        rest = SOLIDITY[is_solid(tile)], prefab.id if prefab else 0
        self.tiles.append(
            struct.pack("<I4f6I", self.tables.image(tile.image), *tile.source, *spans, *rest)
            + self.tables.about("", kind, properties_of(tile.item))
        )
        return len(self.tiles)

    def _described(self, tileset: Tileset) -> dict[int, int]:
        """What is wrong with a tile that the map does not use is no fault of the map's."""
        places = {}
        for number in sorted(used := set(tileset.tiles).intersection(tileset.described)):
            places[number] = self._tile(tileset.tiles[number], self.world.lenience)
        for number in sorted(set(tileset.described) - used):
            with suppress(MapError):
                places[number] = self._tile(tileset.tile(number, tileset.item), Lenience())
        return places

    def _tileset(self, first_id: int, tileset: Tileset) -> bytes:
        item, sheet, offset = tileset.item, None, (0.0, 0.0)
        places: dict[int, int] = {}
        with suppress(*([] if tileset.tiles else [MapError])):
            sheet, offset, places = tileset.sheet, tileset.offset, self._described(tileset)
        span = max(places, default=-1) + 1
        self.described_span += span
        if self.described_span > MAX_DESCRIBED_SPAN:
            raise item.fault(
                f"a map's tilesets may describe ids up to {MAX_DESCRIBED_SPAN:,} in all"
            )
        directory = self.tables.add_words(places.get(number, 0) for number in range(span))
        cutting, size = (0, 0, 0, 0, 0), (0, 0)
        if sheet and sheet.count:
            image, size = self.tables.image(sheet.image), sheet.tile_size
            cutting = image, sheet.count, sheet.columns, sheet.margin, sheet.spacing
            self._stick_out(tileset, size)
        head = struct.pack(
            "<6I4f3I", first_id, *cutting, *size, *offset, tileset.fills_cell, *directory
        )
        return head + self.tables.about(item.text("name"), item.text("class"), properties_of(item))
