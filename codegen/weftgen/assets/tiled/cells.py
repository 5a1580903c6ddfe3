"""Decodes a layer's cells, in every encoding that Tiled writes."""

import base64
import ctypes
import ctypes.util
import importlib
import sys
import zlib
from array import array

from ...syntax.diagnostics import quote
from .document import Item

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
FLIPS = FLIP_X | FLIP_Y | FLIP_DIAGONAL
TILE_ID = (1 << 28) - 1  # the fourth flag turns hexagons only


def _unzstd(data: bytes, limit: int, layer: Item) -> bytes:
    if sys.version_info >= (3, 14):
        zstd = importlib.import_module("compression.zstd")
        try:
            return bytes(zstd.ZstdDecompressor().decompress(data, limit))
        except zstd.ZstdError as error:
            raise ValueError from error
    try:
        library = ctypes.CDLL(ctypes.util.find_library("zstd") or "libzstd.so.1")
    except OSError:
        hint = "install libzstd, use Python 3.14, or save the map with zlib"
        raise layer.fault("this Python cannot read Zstandard", hint) from None
    library.ZSTD_decompress.restype = ctypes.c_size_t
    out = ctypes.create_string_buffer(limit)
    size = library.ZSTD_decompress(out, ctypes.c_size_t(limit), data, ctypes.c_size_t(len(data)))
    if size > limit:
        raise ValueError
    return out.raw[:size]


def _unpack(text: str, count: int, layer: Item) -> "array[int]":
    """Never inflates more than the layer's size calls for."""
    compression, limit = layer.text("compression"), 4 * count + 4
    data = base64.b64decode("".join(text.split()), validate=True)
    if compression in ("zlib", "gzip"):
        data = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, limit)
    elif compression == "zstd":
        data = _unzstd(data, limit, layer)
    elif compression:
        raise layer.fault(f"the compression {quote(compression)} is not supported")
    cells = array("I", data)
    if sys.byteorder == "big":
        cells.byteswap()
    return cells


def read_cells(layer: Item, holder: Item, count: int) -> "array[int]":
    """holder is the layer, or one of its chunks."""
    encoding, data = layer.text("encoding", "csv"), holder.values.get("data", [])
    if encoding not in ("csv", "base64"):
        raise layer.fault(f"the encoding {quote(encoding)} is not supported")
    try:
        packed = isinstance(data, str)
        cells = _unpack(data, count, layer) if packed else array("I", map(int, data))
    except (ValueError, TypeError, OverflowError, zlib.error):
        raise layer.fault("its tile data is damaged") from None
    if len(cells) != count:
        amount = "more" if len(cells) > count else len(cells)
        raise layer.fault(f"its size calls for {count} cells, and its data has {amount}")
    return cells
