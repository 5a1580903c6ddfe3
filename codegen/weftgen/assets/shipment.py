"""The files that ship with a game, and copying them to where it looks for them."""

import os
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


def font_files(schema: Schema) -> list[AssetFile]:
    entries = (entry for module in schema.modules for entry in module.entries)
    names = {e.value["file"] for e in entries if e.catalog and e.catalog.c_type == "weft_Font"}
    return list({file.name: file for file in schema.files if file.name in names}.values())


def prepare(schema: Schema) -> Shipment:
    """Raises SchemaError for faulty maps and bitmap fonts."""
    shipment = Shipment({file.name: file.path for file in schema.files})
    shipment.inputs += shipment.sources.values()
    if any(module.standard and module.name == "weft_tiled" for module in schema.modules):
        # Most games have no map, and should not wait for this import.
        from .tiled.ship import compile_maps

        compile_maps(schema, shipment)
    for file in font_files(schema):
        from .bitmap_font.ship import compile_font

        compile_font(file, shipment)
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
