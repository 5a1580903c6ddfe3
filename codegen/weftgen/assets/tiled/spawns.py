"""The entities that a map's objects become."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from ...model.schema import Prefab
from ...syntax.diagnostics import quote
from .cells import FLIP_X, FLIP_Y
from .classes import Classes
from .colliders import Coating, collider, has_collider, is_solid, put_piece, tile_pieces
from .geometry import Piece, box, outline_of, own_pieces, path_of, pieces_of, place
from .looks import put_text, show_text, show_tile, size_of, text_alignment, tile_offset
from .parse import Layer, Map, MapObject
from .settings import Spawn, suggestion
from .tilesets import Point, class_of, properties_of
from .tweens import check_object_tween


@dataclass
class LayerSpawner:
    world: Map
    classes: Classes
    layer: Layer
    coating: Coating | None  # if the layer is solid

    def __post_init__(self) -> None:
        self.names, self.lenience = self.classes.names, self.world.lenience
        self.project = self.world.project
        self.shapes_of = cache(lambda tile: tile_pieces(tile, self.lenience))
        self.reported: set[tuple[Prefab | None, str]] = set()

    def spawns(self) -> Iterator[tuple[Spawn, MapObject | None]]:
        """A mere collider comes with no object."""
        for thing in self.layer.objects:
            found, prefab = self._prefab(thing)
            if self.coating and not (found or thing.kind or thing.tile or thing.item.has("text")):
                for piece in pieces_of(thing.item, self.project, self.lenience):
                    yield collider(
                        self.names, thing.item, piece.moved(self._in_map), self.coating
                    ), None
                continue
            spawn = self._object(thing, prefab)
            parts = self._make_solid(spawn, thing, self.coating) if self.coating else []
            self._apply_properties(spawn, thing)
            check_object_tween(self.names, spawn)
            yield spawn, thing
            yield from ((part, None) for part in parts)

    def _in_map(self, point: Point) -> Point:
        left, top = self.world.origin_of(self.layer)
        return point[0] + left, point[1] + top

    def _prefab(self, thing: MapObject) -> tuple[bool, Prefab | None]:
        kind = thing.kind or (class_of(thing.tile.item) if thing.tile else "")
        found, prefab = self.classes.find(kind, self.layer)
        if kind and not found:
            # A tileset may serve other games, so its classes need not mean anything here.
            self.classes.report(kind, thing.item, required=bool(thing.kind))
        return found, prefab

    def _middle(self, thing: MapObject) -> Point:
        """Where its Position is, in its own frame as it is seen."""
        width, height = size_of(thing)
        if thing.tile:
            across, down = thing.tile.tileset.alignment(self.project.isometric)
            return (0.5 - across) * width, (0.5 - down) * height
        if thing.item.has("text"):
            column, row = text_alignment(thing)
            return column * width / 2, row * height / 2
        return (0, 0) if path_of(thing.item) else self.project((width / 2, height / 2))

    def _object(self, thing: MapObject, prefab: Prefab | None) -> Spawn:
        item, names, (width, height) = thing.item, self.names, size_of(thing)
        position = self._in_map(place(item, self._middle(thing), self.project))
        spawn = Spawn(item, prefab, position, thing.id)
        spawn.put(names.standard("MapObject"), id=("u32", thing.id))
        spawn.put_numbers(names.standard("MapObject"), size__x=width, size__y=height)
        if turn := item.number("rotation"):
            spawn.put_numbers(names.standard("Rotation"), angle=math.radians(turn))
        if item.text("name"):
            put_text(names, spawn, "Name", item.text("name"), self.lenience)
        if not item.has("text"):
            self._fit_to_outline(spawn, thing)
        shown = self.layer.look.visible and item.flag("visible", True)
        if shown and thing.tile and not spawn.has(names.standard("Sprite")):
            foot = self._in_map(place(item, (0, 0), self.project))[1]
            show_tile(names, spawn, self.layer, thing, foot)
        elif shown and item.has("text"):
            show_text(names, spawn, self.layer, thing, self.lenience)
        elif prefab and thing.opacity < 1:
            spawn.put_numbers(names.standard("FamilyLook"), opacity=thing.opacity)
        return spawn

    def _fit_to_outline(self, spawn: Spawn, thing: MapObject) -> None:
        """The object's outline sizes the prefab's collider and shape of the same kind."""
        item, (width, height) = thing.item, size_of(thing)
        path, route = list(map(self.project, path_of(item))), self.names.standard("MapPath")
        if path:
            spawn.put_points(route, path[: route.fields["points"].capacity])
            with self.lenience.excusing("it gets the first of them"):
                Spawn(item, None, (0, 0)).put_points(route, path)
        if item.has("polyline") or not (path or (width and height)):
            return
        rounded = "Circle" if item.flag("ellipse") else "Capsule" if item.flag("capsule") else ""
        kinds = ["Polygon" if path else rounded or "Box"]
        if self.project.isometric and not path and not thing.tile:
            x, y = self._middle(thing)
            path = [(px - x, py - y) for px, py in map(self.project, outline_of(item))]
            width, height = (width + height) * self.project.aspect / 2, (width + height) / 2
            kinds.append("Polygon")
        for kind, end in ((kind, end) for kind in kinds for end in ("Collider", "Shape")):
            component = self.names.components.get(f"weft.{kind}{end}")
            if not component or not spawn.has(component):
                continue
            if kind == "Polygon":
                spawn.put_points(component, path)
            elif kind == "Circle":
                spawn.put_numbers(component, radius=(width + height) / 4)
            elif kind == "Capsule":
                spawn.put_numbers(component, radius=width / 2, height=height)
            else:
                spawn.put_numbers(component, width=width, height=height)

    def _tile_pieces(self, thing: MapObject) -> list[Piece]:
        """From its middle, stretched and flipped as it is drawn."""
        assert thing.tile
        (width, height), (x, y), (across, down) = (
            size_of(thing),
            tile_offset(thing),
            thing.tile.source[2:],
        )
        if is_solid(thing.tile) is False:
            return []
        width *= -1 if thing.cell & FLIP_X else 1
        height *= -1 if thing.cell & FLIP_Y else 1

        def move(point: Point) -> Point:
            return x + (point[0] / across - 0.5) * width, y + (point[1] / down - 0.5) * height

        pieces = self.shapes_of(thing.tile) or [box(0, 0, across, down)]
        return [piece.moved(move, abs(width) / across) for piece in pieces]

    def _make_solid(self, spawn: Spawn, thing: MapObject, coating: Coating) -> list[Spawn]:
        """One piece becomes the object's own collider, and several become its children."""
        names, (x, y) = self.names, self._middle(thing)
        if (
            thing.item.has("text")
            or has_collider(names, spawn)
            or (spawn.prefab and not thing.tile)
        ):
            return []
        if thing.tile:
            pieces = self._tile_pieces(thing)
        else:
            pieces = own_pieces(thing.item, self.project, self.lenience)
            pieces = [piece.moved(lambda point: (point[0] - x, point[1] - y)) for piece in pieces]
        if len(pieces) == 1 and (spawn.prefab or not coating.prefab):
            put_piece(names, spawn, pieces[0], coating)
            return []
        parts = [collider(names, thing.item, piece, coating) for piece in pieces]
        for part in parts:
            part.parent = spawn
            part.put_numbers(
                names.standard("LocalTransform"), x=part.position[0], y=part.position[1]
            )
            if spawn.has(names.standard("Body")):
                names.apply(part, "weft.Part", True)
        return parts

    def _apply_properties(self, spawn: Spawn, thing: MapObject) -> None:
        """The tile's, the template's, then the object's: each may pick another case of a union."""
        from_tile = properties_of(thing.tile.item) if thing.tile and spawn.prefab else {}
        sources = [from_tile, thing.template_properties, thing.properties]
        for index, source in enumerate(sources):
            for key, value in source.items():
                if any(key in later for later in sources[index + 1 :]):
                    continue
                if key in self.names.components and not isinstance(value, dict):
                    # Another engine's property may be called as a component is.
                    with self.lenience.excusing("it sets nothing"):
                        self.names.apply(spawn, key, value)
                elif not self.names.apply(spawn, key, value) and index > 0:
                    self._report_property(spawn, key)
            spawn.cases.clear()

    def _report_property(self, spawn: Spawn, name: str) -> None:
        if name.startswith("_") or (spawn.prefab, name) in self.reported:
            return
        self.reported.add((spawn.prefab, name))
        word, fields = name.split(".")[0], self.names.settable(spawn)
        cause = f"the property {quote(name)} names no field or component"
        if self.lenience.strict and spawn.prefab:
            known = [*fields, *self.names.components]
            raise spawn.item.fault(
                cause, suggestion(word, known, "a name that starts with _ is ignored")
            )
        components = list(self.names.components) if "." in name else []
        if near := self.lenience.near_miss(word, fields + components):
            self.lenience.excuse(
                spawn.item.fault(cause, f"did you mean '{near}'?"), "it sets nothing"
            )
