"""The entities that a map spawns."""

import math
from collections.abc import Callable, Iterator
from itertools import islice

from .colliders import collider, is_solid, tile_colliders
from .geometry import path_of, pieces_of, place
from .parse import Layer, Map, MapObject
from .settings import Names, Spawn
from .tilesets import Point, Tile, class_of, properties_of

MAX_SPAWNS = 2_000_000

TileNumber = Callable[[Tile], int]


def _size(thing: MapObject) -> Point:
    width, height = thing.tile.source[2:] if thing.tile else (0, 0)
    return thing.item.number("width") or width, thing.item.number("height") or height


def _center(thing: MapObject) -> Point:
    """A tile object hangs from its tileset's alignment point, any other from its top left."""
    width, height = (0, 0) if path_of(thing.item) else _size(thing)
    across, down = thing.tile.tileset.alignment if thing.tile else (0, 0)
    return place(thing.item, ((0.5 - across) * width, (0.5 - down) * height))


def _fit_to_outline(names: Names, spawn: Spawn, thing: MapObject) -> None:
    """The object's outline sizes the prefab's collider and shape of the same kind."""
    (width, height), path = _size(thing), path_of(thing.item)
    kind = "Polygon" if path else "Circle" if thing.item.flag("ellipse") else "Box"
    if path:
        spawn.put_points(names.standard("MapPath"), path)
    if thing.tile or thing.item.has("polyline") or not (path or (width and height)):
        return
    for component in (names.components.get(f"weft.{kind}{end}") for end in ("Collider", "Shape")):
        if not component or not spawn.has(component):
            continue
        if path:
            spawn.put_points(component, path)
        elif kind == "Circle":
            spawn.put_numbers(component, radius=(width + height) / 4)
        else:
            spawn.put_numbers(component, width=width, height=height)


def _show_tile(names: Names, spawn: Spawn, layer: Layer, thing: MapObject, cell: int) -> None:
    assert thing.tile
    (width, height), (x, y) = _size(thing), thing.tile.tileset.offset
    x, y = x * width / thing.tile.source[2], y * height / thing.tile.source[3]
    component, look = names.standard("MapTile"), layer.look
    spawn.put_numbers(component, size__x=width, size__y=height, offset__x=x, offset__y=y)
    spawn.put(
        component,
        tile=("u32", cell),
        layer=("i16", layer.draw_layer),
        y_sort=("bool", layer.item.text("draworder", "topdown") == "topdown"),
        **{f"tint.{key}": ("u8", part) for key, part in zip("rgba", look.color, strict=True)},
    )
    if look.parallax != (1, 1):
        across, down = look.parallax
        spawn.put_numbers(names.standard("Parallax"), factor__x=across, factor__y=down)


def _apply_properties(names: Names, spawn: Spawn, thing: MapObject) -> None:
    """The tile's, the template's, then the object's: each may choose another case of a union."""
    from_tile = properties_of(thing.tile.item) if thing.tile and spawn.prefab else {}
    sources = [from_tile, thing.template_properties, thing.properties]
    for index, source in enumerate(sources):
        for key, value in source.items():
            if not any(key in later for later in sources[index + 1 :]):
                names.apply(spawn, key, value, strict=bool(spawn.prefab) and index > 0)
        spawn.cases.clear()


def _object_spawn(names: Names, layer: Layer, thing: MapObject, number: TileNumber) -> Spawn:
    item, tile = thing.item, thing.tile
    # A tileset may serve other games, so its classes and properties need not mean anything here.
    prefab = names.prefabs.get(class_of(tile.item)) if tile else None
    prefab = names.prefab(thing.kind, item) if thing.kind else prefab
    (x, y), (width, height), offset = _center(thing), _size(thing), layer.look.offset
    spawn = Spawn(item, prefab, (x + offset[0], y + offset[1]), item.whole("id"))
    spawn.put(names.standard("MapObject"), id=("u32", spawn.object_id))
    spawn.put_numbers(names.standard("MapObject"), size__x=width, size__y=height)
    if item.number("rotation"):
        spawn.put_numbers(names.standard("Rotation"), angle=math.radians(item.number("rotation")))
    if item.text("name"):
        names.apply(spawn, "weft.Name.text", item.text("name"))
    _fit_to_outline(names, spawn, thing)
    shown = layer.look.visible and item.flag("visible", True)
    if tile and shown and not spawn.has(names.standard("Sprite")):
        _show_tile(names, spawn, layer, thing, number(tile) | thing.flips)
    _apply_properties(names, spawn, thing)
    return spawn


def _layer_spawns(world: Map, names: Names, layer: Layer, number: TileNumber) -> Iterator[Spawn]:
    if layer.blocks:
        yield from tile_colliders(world, names, layer)
    for thing in layer.objects:
        if is_solid(layer) and not thing.kind and not thing.tile:
            for piece in pieces_of(thing.item):
                yield collider(names, layer, None, piece, (0, 0))
        else:
            yield _object_spawn(names, layer, thing, number)


def spawns_of(world: Map, names: Names, number: TileNumber) -> list[Spawn]:
    every = (s for layer in world.layers for s in _layer_spawns(world, names, layer, number))
    spawns = list(islice(every, MAX_SPAWNS + 1))
    if len(spawns) > MAX_SPAWNS:
        raise world.item.fault(f"a map may have at most {MAX_SPAWNS:,} objects and colliders")
    return spawns
