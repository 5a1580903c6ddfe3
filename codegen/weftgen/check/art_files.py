"""Tells an art tool's own files from what it exports."""

import os
import struct

from ..syntax.diagnostics import Diagnostics, Place, quote

ASEPRITE = (
    "an Aseprite document",
    "use File > Export Sprite Sheet with JSON Data and Tags, and name the .json under 'sheets'",
)
PHOTOSHOP = ("a Photoshop document", "export it as a PNG, and name that under 'textures'")
AS_PNG = "export it as a PNG, and name that under 'textures'"
AS_JSON = "publish it as JSON (Hash) or JSON (Array), and name the .json under 'sheets'"

# By suffix: what such a file is, and what to do. GIMP's is not here, since SDL2_image reads it.
DOCUMENTS = {
    **dict.fromkeys([".aseprite", ".ase"], ASEPRITE),
    **dict.fromkeys([".psd", ".psb"], PHOTOSHOP),
    ".tps": ("a TexturePacker project", AS_JSON),
    **dict.fromkeys([".plist", ".atlas", ".xml", ".tpsheet"], ("another engine's data", AS_JSON)),
    ".kra": ("a Krita document", AS_PNG),
    ".ora": ("an OpenRaster document", AS_PNG),
    ".pdn": ("a Paint.NET document", AS_PNG),
    ".pxo": ("a Pixelorama project", AS_PNG),
    ".piskel": ("a Piskel project", AS_PNG),
    ".pyxel": ("a Pyxel Edit document", AS_PNG),
    ".clip": ("a Clip Studio document", AS_PNG),
    ".procreate": ("a Procreate document", AS_PNG),
    ".ai": ("an Illustrator document", AS_PNG),
    **dict.fromkeys([".afphoto", ".afdesign"], ("an Affinity document", AS_PNG)),
}
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tga", ".webp")
PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def suffix_of(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def _start_of(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(24)
    except (OSError, ValueError):
        return b""


def _document_in(path: str) -> tuple[str, str] | None:
    """By its first bytes too, since renaming a file does not export it."""
    start = _start_of(path)
    if start.startswith(PNG_START):
        return None
    if start[4:6] == b"\xe0\xa5" and struct.unpack("<I", start[:4])[0] == os.path.getsize(path):
        return ASEPRITE
    if start.startswith(b"8BPS"):
        return PHOTOSHOP
    return DOCUMENTS.get(suffix_of(path))


def refuse_document(diagnostics: Diagnostics, place: Place, path: str) -> bool:
    """True, with a fault, for a file that only its own tool reads."""
    if document := _document_in(path):
        cause = f"{quote(os.path.basename(path))} is {document[0]}, which a game cannot read"
        diagnostics.error(place, cause, document[1])
    return document is not None


def png_size(path: str) -> tuple[int, int] | None:
    start = _start_of(path)
    if not start.startswith(PNG_START) or len(start) < 24:
        return None
    width, height = struct.unpack(">II", start[16:])
    return width, height
