"""Static colliders for solid tiles and objects. Neighbouring boxes are merged."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ...model.schema import Prefab
from .cells import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from .geometry import Piece, box, pieces_of
from .parse import Layer, Map
from .settings import Names, Spawn
from .tilesets import Point, Tile, class_of, properties_of

# A box as wide as its cell: its prefab, top and bottom. These merge.
Strip = tuple[Prefab | None, float, float]
Run = tuple[int, int]  # first column, end column


def is_solid(layer: Layer) -> bool | None:
    """None where the layer leaves it to each tile."""
    own = replace(layer.item, values=layer.look.properties)
    return own.flag("solid") if own.has("solid") else None


def collider(names: Names, layer: Layer, prefab: Prefab | None, piece: Piece, at: Point) -> Spawn:
    if "weft.BoxCollider" not in names.components:
        raise layer.item.fault("it is solid, and the schema does not import weft/physics")
    properties = dict(layer.look.properties)
    if not prefab and (name := str(properties.get("prefab") or "")):
        prefab = names.prefab(name, layer.item)
    left, top, right, bottom = piece.bounds
    x, y = (left + right) / 2, (top + bottom) / 2
    offset = layer.look.offset
    spawn = Spawn(layer.item, prefab, (at[0] + x + offset[0], at[1] + y + offset[1]))
    if piece.radius:
        component = names.standard("CircleCollider")
        spawn.put_numbers(component, radius=piece.radius)
    elif piece.is_upright_box:
        component = names.standard("BoxCollider")
        spawn.put_numbers(component, width=right - left, height=bottom - top)
    else:
        component = names.standard("PolygonCollider")
        spawn.put_points(component, [(px - x, py - y) for px, py in piece.points])
    if "collision_layer" in properties:
        names.apply(spawn, f"weft.{component.name}.layer", properties["collision_layer"])
    for key, value in properties.items():
        if key.split(".")[0] in names.components:
            names.apply(spawn, key, value)
    return spawn


def _pieces_in_cell(world: Map, tile: Tile, cell: int, solid_layer: bool) -> list[Piece]:
    """From the cell's top left corner, flipped as the tile is drawn."""
    width, height = tile.source[2:]
    own = replace(tile.item, values=properties_of(tile.item))
    pieces = [piece for shape in tile.shapes for piece in pieces_of(shape)]
    if not own.flag("solid", bool(pieces) or solid_layer):
        return []
    if not pieces:
        return [box(0, 0, world.cell_width, world.cell_height)]
    across, down = world.drawn_size(tile)
    scale = across / width
    if cell & FLIP_DIAGONAL:
        across, down = down, across

    def move(point: Point) -> Point:
        x, y = point[0] / width, point[1] / height
        x, y = (y, x) if cell & FLIP_DIAGONAL else (x, y)
        x, y = 1 - x if cell & FLIP_X else x, 1 - y if cell & FLIP_Y else y
        left, top = tile.tileset.offset[0], world.cell_height - down + tile.tileset.offset[1]
        return round(left + x * across, 6), round(top + y * down, 6)

    return [Piece(tuple(map(move, piece.points)), piece.radius * scale) for piece in pieces]


def _merged(rows: dict[int, list[Run]], stackable: bool) -> Iterator[tuple[Run, int, int]]:
    """Joins runs that touch in a row, then equal runs of neighbouring rows."""
    growing: dict[Run, tuple[int, int]] = {}  # first and last row
    for row in sorted(rows):
        joined: list[Run] = []
        for first, end in sorted(rows[row]):
            touching = joined and joined[-1][1] == first
            joined.append((joined.pop()[0] if touching else first, end))
        for run in joined:
            if run in growing and not (stackable and growing[run][1] == row - 1):
                yield run, *growing.pop(run)
            growing[run] = growing.get(run, (row, row))[0], row
    yield from ((run, *span) for run, span in growing.items())


def tile_colliders(world: Map, names: Names, layer: Layer) -> Iterator[Spawn]:
    solid = is_solid(layer)
    if solid is False or (not solid and "weft.BoxCollider" not in names.components):
        return
    width, height = world.cell_width, world.cell_height
    kinds: dict[tuple[Prefab | None, tuple[Piece, ...]], int] = {(None, ()): 0}
    letters: dict[int, str] = defaultdict(lambda: "\0")  # cells that collide alike share a letter
    for cell, tile in layer.tiles.items():
        if pieces := tuple(_pieces_in_cell(world, tile, cell, bool(solid))):
            key = names.prefabs.get(class_of(tile.item)), pieces
            letters[cell] = chr(kinds.setdefault(key, len(kinds)))
    by_letter = list(kinds)

    strips: dict[Strip, dict[int, list[Run]]] = defaultdict(lambda: defaultdict(list))
    for block in layer.blocks if len(kinds) > 1 else []:
        text = "".join(map(letters.__getitem__, block.cells))
        for row in range(block.height):
            line = text[row * block.width : (row + 1) * block.width]
            for match in re.finditer(r"([^\0])\1*", line):
                prefab, pieces = by_letter[ord(match[1])]
                run, y = (block.x + match.start(), block.x + match.end()), block.y + row
                for piece in pieces:
                    left, top, right, bottom = piece.bounds
                    if (left, right) == (0, width) and piece.is_upright_box:
                        strips[prefab, top, bottom][y].append(run)
                        continue
                    for x in range(*run):
                        yield collider(names, layer, prefab, piece, (x * width, y * height))

    for (prefab, top, bottom), rows in strips.items():
        for (first, end), first_row, last_row in _merged(rows, (top, bottom) == (0, height)):
            piece = box(
                first * width, first_row * height + top, end * width, last_row * height + bottom
            )
            yield collider(names, layer, prefab, piece, (0, 0))
