"""Compiles the bitmap fonts of a schema into a shipment."""

from ...model.schema import AssetFile
from ..shipment import Shipment
from .document import FontError, is_bitmap_font, read_tags


def compile_font(file: AssetFile, shipment: Shipment) -> None:
    """Any other kind of font ships as it is."""
    if not is_bitmap_font(file.path):
        return
    from .pack import Font

    try:
        font = Font(file.path, read_tags(file.path))
        shipment.compiled[file.name] = font.pack()
        shipment.inputs += font.pages
    except FontError as error:
        shipment.faults.error(file.place, f"in the font {error}", error.hint)
