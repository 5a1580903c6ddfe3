"""Reads the text, XML and binary forms of a BMFont file into one: a list of tags."""

import codecs
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from xml.parsers import expat

from ...syntax.diagnostics import quote

MAX_FILE_BYTES = 64 << 20
BINARY_START = b"BMF"
TEXT_START = re.compile(rb"\s*(?:#.*\s+)*(?:<|(?:info|common)\s)")
# BMFont writes a quote within quotes as it is, so only one that ends a word closes them.
ATTRIBUTE = re.compile(r'(?<!\S)(\w+)=(?:"(.{0,4096}?)"(?!\S)|(\S*))')

# The binary form's blocks, by number: the tag, its layout, and the names of its values.
INFO, COMMON, PAGES = 1, 2, 3
BLOCKS = {
    INFO: ("info", "<hBB", "size bits charset"),
    COMMON: ("common", "<HH6xBB", "lineHeight base bits alphaChnl"),
    4: ("char", "<iHHHHhhhBB", "id x y width height xoffset yoffset xadvance page chnl"),
    5: ("kerning", "<iih", "first second amount"),
}
# BMFont's manual numbers bits from the top, and other writers from the bottom.
UNICODE_BITS, PACKED_BITS = 0x42, 0x81


class FontError(Exception):
    def __init__(self, where: str, cause: str, hint: str = "") -> None:
        super().__init__(f"{where}: {cause}")
        self.hint = hint


@dataclass(frozen=True)
class Tag:
    name: str
    values: dict[str, str]
    where: str

    def fault(self, cause: str, hint: str = "") -> FontError:
        return FontError(self.where, cause, hint)

    def whole(self, key: str, low: int, high: int, default: int | None = None) -> int:
        """Some tools write fractions, which are rounded."""
        text = self.values.get(key)
        if text is None and default is not None:
            return default
        if text is None:
            raise self.fault(f"'{self.name}' has no '{key}'")
        try:
            number = round(float(text))
        except (ValueError, OverflowError):
            raise self.fault(f"'{key}' must be a number, not {quote(text)}") from None
        if not low <= number <= high:
            raise self.fault(f"'{key}' must be from {low} to {high}, not {quote(text)}")
        return number


def is_bitmap_font(path: str) -> bool:
    """A .fnt file with a NUL near its start may be of Windows, which FreeType reads."""
    with open(path, "rb") as file:
        start = file.read(1024).removeprefix(codecs.BOM_UTF8)
    if start.startswith(BINARY_START) or TEXT_START.match(start):
        return True
    is_text = b"\0" not in start or start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return is_text and path.lower().endswith(".fnt")


def _text_tags(path: str, data: bytes) -> Iterator[Tag]:
    for number, line in enumerate(data.splitlines(), 1):
        text = line.decode("utf-8-sig", "surrogateescape")
        if words := text.split(maxsplit=1):
            values = {key: quoted or bare for key, quoted, bare in ATTRIBUTE.findall(text)}
            yield Tag(words[0], values, f"{path}:{number}")


def _xml_tags(path: str, data: bytes) -> list[Tag]:
    tags: list[Tag] = []
    parser = expat.ParserCreate()

    def start(name: str, values: dict[str, str]) -> None:
        tags.append(Tag(name, values, f"{path}:{parser.CurrentLineNumber}"))

    parser.StartElementHandler = start
    try:
        parser.Parse(data.lstrip(), True)
    except expat.ExpatError as error:
        raise FontError(f"{path}:{error.lineno}", expat.ErrorString(error.code)) from None
    except (LookupError, ValueError):
        raise FontError(f"{path}:1", "its encoding is unknown", "save it as UTF-8") from None
    return tags


def _block_tags(kind: int, block: bytes, where: str) -> Iterator[Tag]:
    if kind == PAGES:
        for number, file in enumerate(filter(None, block.split(b"\0"))):
            values = {"id": str(number), "file": file.decode("utf-8", "surrogateescape")}
            yield Tag("page", values, where)
    elif kind in BLOCKS:
        name, layout, keys = BLOCKS[kind]
        is_single = kind in (INFO, COMMON)
        rows = (
            [struct.unpack_from(layout, block)] if is_single else struct.iter_unpack(layout, block)
        )
        for row in rows:
            numbers = dict(zip(keys.split(), row))
            if is_single:
                key, bits = ("unicode", UNICODE_BITS) if kind == INFO else ("packed", PACKED_BITS)
                numbers[key] = int(numbers["bits"] & bits != 0)
            yield Tag(name, {key: str(number) for key, number in numbers.items()}, where)


def _binary_tags(path: str, data: bytes) -> Iterator[Tag]:
    if data[3:4] != b"\3":
        raise FontError(path, "only version 3 of the binary form is read", "export it as text")
    at = 4
    while at < len(data):
        where = f"{path}, at byte {at}"
        try:
            kind, size = struct.unpack_from("<BI", data, at)
            (block,) = struct.unpack_from(f"{size}s", data, at + 5)
            yield from _block_tags(kind, block, where)
        except struct.error:
            raise FontError(where, "this block is cut short", "export the font again") from None
        at += 5 + size


def read_tags(path: str) -> list[Tag]:
    with open(path, "rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise FontError(path, f"it is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
    if data.startswith(BINARY_START):
        return list(_binary_tags(path, data))
    if data.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"<"):
        return _xml_tags(path, data)
    return list(_text_tags(path, data))
