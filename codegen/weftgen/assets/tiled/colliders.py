"""What collides: the shapes of tiles and objects, and what a layer gives its colliders.

The colliders of tile layers are made at run time, since their tiles can change.
"""

from dataclasses import dataclass, replace

from ...model.schema import Component, Prefab
from .classes import Classes
from .document import Item, MapError
from .geometry import Piece, Projection, pieces_of
from .lenience import Lenience
from .parse import Layer, Map
from .settings import Names, Spawn
from .tilesets import Tile, properties_of

COLLIDERS = ("Box", "Circle", "Polygon", "Capsule", "Chain")


def has_physics(names: Names) -> bool:
    return "weft.BoxCollider" in names.components


def has_collider(names: Names, spawn: Spawn) -> bool:
    return any(spawn.has(names.standard(f"{kind}Collider")) for kind in COLLIDERS)


def is_solid(tile: Tile) -> bool | None:
    """By its own property, if it has that."""
    own = replace(tile.item, values=properties_of(tile.item))
    return own.flag("solid") if own.has("solid") else None


def tile_pieces(tile: Tile, lenience: Lenience) -> list[Piece]:
    """From the top left corner of its picture."""
    grid, (width, height) = tile.tileset.item.child("grid"), tile.source[2:]
    project, left, top = Projection(), 0.0, 0.0
    if grid.text("orientation") == "isometric":
        across, down = (grid.whole(key, None, 1) for key in ("width", "height"))
        project, left, top = Projection(True, across / down), width / 2, height - down
    pieces = [piece for shape in tile.shapes for piece in pieces_of(shape, project, lenience)]
    return [piece.moved(lambda point: (point[0] + left, point[1] + top)) for piece in pieces]


@dataclass
class Coating:
    """What a layer's properties give each of its colliders."""

    prefab: Prefab | None
    physics_layer: int | None
    spawn: Spawn  # only for its settings

    def apply(self, spawn: Spawn, collider: Component) -> None:
        if self.physics_layer is not None:
            spawn.put(collider, layer=("named", self.physics_layer))
        spawn.settings += self.spawn.settings


def _read_coating(classes: Classes, layer: Layer, lenience: Lenience) -> Coating:
    names, properties = classes.names, layer.look.properties
    coating = Coating(None, None, Spawn(layer.item, None, (0, 0)))
    if name := str(properties.get("prefab") or ""):
        found, coating.prefab = classes.find(name)
        with lenience.excusing("its colliders spawn plain"):
            coating.prefab = coating.prefab if found else names.prefab(name, layer.item)
    if "collision_layer" in properties:
        trial = Spawn(layer.item, None, (0, 0))
        names.apply(trial, "weft.BoxCollider.layer", properties["collision_layer"])
        coating.physics_layer = int(trial.settings[-1].value)
    for key, value in properties.items():
        if key in names.components and not isinstance(value, dict):
            with lenience.excusing("it sets nothing"):
                names.apply(coating.spawn, key, value)
        elif key.split(".")[0] in names.components:
            names.apply(coating.spawn, key, value)
    return coating


def coating_of(world: Map, classes: Classes, layer: Layer) -> Coating | None:
    """None if nothing on the layer can collide. One where nothing does yet is spared its faults."""
    if layer.solid and not has_physics(classes.names):
        fault = layer.item.fault("it is solid, and the schema does not import weft/physics")
        world.lenience.excuse(fault, "nothing collides")
    if layer.solid is False or not has_physics(classes.names):
        return None
    if layer.solid or any(tile.shapes or is_solid(tile) for tile in layer.tiles.values()):
        return _read_coating(classes, layer, world.lenience)
    try:
        return _read_coating(classes, layer, Lenience())
    except MapError:
        return Coating(None, None, Spawn(layer.item, None, (0, 0)))


def put_piece(names: Names, spawn: Spawn, piece: Piece, coating: Coating) -> None:
    """The piece is measured from the spawn's position."""
    left, top, right, bottom = piece.bounds
    if piece.radius:
        component = names.standard("CircleCollider")
        spawn.put_numbers(component, radius=piece.radius)
    elif piece.is_upright_box:
        component = names.standard("BoxCollider")
        spawn.put_numbers(component, width=right - left, height=bottom - top)
    else:
        component = names.standard("PolygonCollider")
        spawn.put_points(component, list(piece.points))
    x, y = (left + right) / 2, (top + bottom) / 2
    if (piece.radius or piece.is_upright_box) and max(abs(x), abs(y)) > 1e-6:
        spawn.put_numbers(component, offset__x=x, offset__y=y)
    coating.apply(spawn, component)


def collider(names: Names, item: Item, piece: Piece, coating: Coating) -> Spawn:
    """An entity of its own, at the middle of the piece."""
    left, top, right, bottom = piece.bounds
    x, y = (left + right) / 2, (top + bottom) / 2
    spawn = Spawn(item, coating.prefab, (x, y))
    put_piece(names, spawn, piece.moved(lambda point: (point[0] - x, point[1] - y)), coating)
    return spawn
