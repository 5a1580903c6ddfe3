"""Compiles the maps of a schema into a shipment."""

import os
import struct

from ...model.schema import AssetFile, Schema
from ..shipment import Shipment
from .document import MapError
from .pack import pack
from .parse import Map
from .settings import Names


def compile_maps(schema: Schema, shipment: Shipment) -> None:
    entries = [entry for module in schema.modules for entry in module.entries]
    names = {e.value["file"] for e in entries if e.catalog and e.catalog.c_type == "weft_Map"}
    for name, file in {file.name: file for file in schema.files}.items():
        if name in names:
            _compile_map(file, schema, shipment)


def _compile_map(file: AssetFile, schema: Schema, shipment: Shipment) -> None:
    def ship(path: str) -> str:
        """Names an image from its map's name, as the schema's own files are named."""
        folder = os.path.dirname(os.path.abspath(file.place.source.path))
        steps = os.path.relpath(path, folder).split(os.sep)
        name = "/".join([file.name.split("/")[0], *("__" if s == ".." else s for s in steps)])
        shipment.sources[name] = path
        shipment.inputs.append(path)
        return name

    try:
        world = Map(file.path)
        shipment.compiled[file.name] = pack(world, Names(schema), ship)
        shipment.inputs += [*world.library.tilesets, *world.library.templates]
    except MapError as error:
        shipment.faults.error(file.place, f"in the map {error}", error.hint)
    except RecursionError:
        shipment.faults.error(file.place, "this map is nested too deeply")
    except (OverflowError, struct.error):
        shipment.faults.error(file.place, "this map holds a number that is too large")
