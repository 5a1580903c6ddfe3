"""An image's size, from its header: Tiled goes by that, and not by what a tileset says."""

import struct
from typing import BinaryIO

MOST_JPEG_SEGMENTS = 1000
JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def _jpeg_size(file: BinaryIO) -> tuple[int, int] | None:
    file.seek(2)
    for _ in range(MOST_JPEG_SEGMENTS):
        lead, marker, length = struct.unpack(">BBH", file.read(4))
        if lead != 0xFF:
            break
        if marker in JPEG_FRAMES:
            height, width = struct.unpack(">xHH", file.read(5))
            return width, height
        file.seek(length - 2, 1)
    return None


def image_size(path: str) -> tuple[int, int] | None:
    """None unless it is a PNG, JPEG, GIF, BMP or QOI."""
    with open(path, "rb") as file:
        head = file.read(26)
        try:
            if head.startswith(b"\xff\xd8"):
                return _jpeg_size(file)
            forms = {b"\x89PNG": ">16xII", b"GIF8": "<6xHH", b"BM": "<18xii", b"qoif": ">4xII"}
            for magic, form in forms.items():
                if head.startswith(magic):
                    width, height = struct.unpack_from(form, head)
                    return width, abs(height)  # a BMP's is negative if its top row comes first
        except struct.error:
            pass
    return None
