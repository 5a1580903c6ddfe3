"""The files that ship with a game, and copying them to where it looks for them."""

import os
import struct
from dataclasses import dataclass, field
from pathlib import Path

from ..model.schema import AssetFile, Schema
from ..syntax.diagnostics import Diagnostics, SchemaError


@dataclass
class Shipment:
    """By the name that the game asks for."""

    sources: dict[str, str] = field(default_factory=dict)
    compiled: dict[str, bytes] = field(default_factory=dict)  # shipped instead of the source
    inputs: list[str] = field(default_factory=list)  # every file that was read for it
    faults: Diagnostics = field(default_factory=Diagnostics)


def _compile_map(file: AssetFile, schema: Schema, shipment: Shipment) -> None:
    # Most games have no map, and should not wait for these imports.
    from .tiled.document import MapError
    from .tiled.pack import pack
    from .tiled.parse import Map
    from .tiled.settings import Names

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


def _map_files(schema: Schema) -> list[AssetFile]:
    entries = [entry for module in schema.modules for entry in module.entries]
    names = {e.value["file"] for e in entries if e.catalog and e.catalog.c_type == "weft_Map"}
    return [file for name, file in {f.name: f for f in schema.files}.items() if name in names]


def prepare(schema: Schema) -> Shipment:
    """Raises SchemaError for faulty maps."""
    shipment = Shipment({file.name: file.path for file in schema.files})
    shipment.inputs += shipment.sources.values()
    for file in _map_files(schema):
        _compile_map(file, schema, shipment)
    if shipment.faults.faults:
        raise SchemaError(shipment.faults.report())
    return shipment


def _write(target: Path, data: bytes, source: str) -> None:
    if target.is_file() and target.stat().st_size == len(data) and target.read_bytes() == data:
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    # A running game, or the build of another target, never sees half a file.
    temporary = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        temporary.write_bytes(data)
        # The copy is an input of the build, so it must not look newer than the step that made it.
        times = os.stat(source)
        os.utime(temporary, ns=(times.st_atime_ns, times.st_mtime_ns))
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def stage(shipment: Shipment, folder: Path) -> list[str]:
    """Returns the copies, so that the build can notice when one is deleted."""
    for name, source in shipment.sources.items():
        _write(folder / name, shipment.compiled.get(name) or Path(source).read_bytes(), source)
    return [str(folder / name) for name in shipment.sources]
