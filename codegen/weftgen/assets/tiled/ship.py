"""Compiles the maps of a schema into a shipment."""

import os
import struct

from ...model.schema import AssetFile, Entry, Schema
from ..shipment import Shipment
from .classes import Classes
from .document import MapError
from .lenience import Lenience
from .pack import pack
from .parse import Map
from .settings import Names


def _entries(schema: Schema, c_type: str) -> list[Entry]:
    entries = [entry for module in schema.modules for entry in module.entries]
    return [entry for entry in entries if entry.catalog and entry.catalog.c_type == c_type]


def compile_maps(schema: Schema, shipment: Shipment) -> None:
    maps, names, rules = (
        _entries(schema, "weft_Map"),
        Names(schema),
        _entries(schema, "weft_MapClass"),
    )
    wanted = {entry.value["file"] for entry in maps}
    strict = {entry.value["file"] for entry in maps if entry.value["strict"]}
    for name, file in {file.name: file for file in schema.files}.items():
        if name in wanted:
            _compile_map(file, Classes(names, rules, Lenience(name in strict)), shipment)


def _compile_map(file: AssetFile, classes: Classes, shipment: Shipment) -> None:
    def ship(path: str) -> str:
        """Names an image from its map's name, as the schema's own files are named."""
        folder = os.path.dirname(os.path.abspath(file.place.source.path))
        steps = os.path.relpath(path, folder).split(os.sep)
        name = "/".join([file.name.split("/")[0], *("__" if s == ".." else s for s in steps)])
        shipment.sources[name] = path
        shipment.inputs.append(path)
        return name

    try:
        world = Map(file.path, classes.lenience)
        shipment.compiled[file.name] = pack(world, classes, ship)
        shipment.inputs += [*world.library.tilesets, *world.library.templates]
        for text, hint in classes.lenience.warnings.values():
            shipment.faults.warn(file.place, f"in the map {text}", hint)
    except MapError as error:
        shipment.faults.error(file.place, f"in the map {error}", error.hint)
    except RecursionError:
        shipment.faults.error(file.place, "this map is nested too deeply")
    except (OverflowError, struct.error):
        shipment.faults.error(file.place, "this map holds a number that is too large")
