"""Checks a font's tags, and packs them for runtime/modules/canvas/font_bitmap.c.

After the magic, all is 32-bit and little-endian: the format; the size, line height and base;
whether it is packed into channels, and with an outline; the number of pages; the counted glyphs and
kerning pairs; and for each page its type with a NUL, and its counted bytes.
"""

import os
import struct
from collections.abc import Sequence

from ...syntax.diagnostics import quote
from ..tiled.image_size import image_size
from .document import MAX_FILE_BYTES, FontError, Tag

MAGIC, FORMAT = b"WEFTFONT", 1
LARGEST, MOST_PAGES, LAST_CODEPOINT = 8192, 256, 0x10FFFF
LARGEST_PAGE_SIDE, MOST_PAGE_BYTES = 8190, 8 * MAX_FILE_BYTES
CHANNELS, ALL_CHANNELS = {1: 0, 2: 1, 4: 2, 8: 3}, 4
GLYPH_AND_OUTLINE = 2
# Windows' character sets of one byte, by their names in the text form and numbers in the binary.
CODE_PAGES = {
    key: f"cp{page}"
    for page, keys in {
        1250: ("EASTEUROPE", "238"),
        1251: ("RUSSIAN", "204"),
        1252: ("ANSI", "0"),
        1253: ("GREEK", "161"),
        1254: ("TURKISH", "162"),
        1255: ("HEBREW", "177"),
        1256: ("ARABIC", "178"),
        1257: ("BALTIC", "186"),
        1258: ("VIETNAMESE", "163"),
        874: ("THAI", "222"),
    }.items()
    for key in keys
}


def _words(numbers: Sequence[int]) -> bytes:
    return struct.pack(f"<{len(numbers)}i", *numbers)


def _page_path(font: str, page: Tag) -> str:
    """Some tools write the path that the page had on their own machine."""
    name, folder = page.values.get("file", "").replace("\\", "/"), os.path.dirname(font)
    paths = [os.path.normpath(os.path.join(folder, each)) for each in (name, name.split("/")[-1])]
    path = next(filter(os.path.isfile, paths), None)
    if not path:
        raise page.fault(f"there is no file {quote(name)}", f"looked for {paths[0]}")
    if path.lower().endswith(".dds"):
        raise page.fault(f"{quote(name)} is a DDS texture", "export the pages as PNG")
    if max(image_size(path) or [0]) > LARGEST_PAGE_SIDE:
        raise page.fault(f"{quote(name)} is over {LARGEST_PAGE_SIDE} pixels wide or high")
    return path


class Font:
    def __init__(self, path: str, tags: list[Tag]) -> None:
        self.path = path
        self.tags: dict[str, list[Tag]] = {}
        for tag in tags:
            self.tags.setdefault(tag.name, []).append(tag)
        for needed in ("common", "page", "char"):
            if needed not in self.tags:
                hint = "a bitmap font is in BMFont's text, XML or binary form, and in UTF-8"
                raise FontError(path, f"it has no '{needed}'", hint)
        self.common = self.tags["common"][0]
        self.info = self.tags.get("info", [Tag("info", {}, path)])[0]
        self.is_packed = self.common.values.get("packed") == "1"
        is_unicode = self.info.values.get("unicode") != "0"
        self.code_page = None if is_unicode else CODE_PAGES.get(self.info.values.get("charset", ""))
        pages = {tag.whole("id", 0, MOST_PAGES - 1, 0): tag for tag in self.tags["page"]}
        self.places = {number: place for place, number in enumerate(pages)}
        self.pages = [_page_path(path, tag) for tag in pages.values()]
        self.page_sizes = list(map(image_size, self.pages))

    def _codepoint(self, tag: Tag, key: str) -> int | None:
        """None for BMFont's glyph of a missing character, which is -1."""
        number = tag.whole(key, -1, 2**32 - 1)
        if self.code_page and 128 <= number < 256:
            return ord(bytes([number]).decode(self.code_page, "ignore") or chr(number))
        return number if 0 <= number <= LAST_CODEPOINT else None

    def _glyph(self, tag: Tag) -> list[int]:
        x, y, width, height = (tag.whole(key, 0, LARGEST) for key in ("x", "y", "width", "height"))
        offsets = [tag.whole(key, -LARGEST, LARGEST, 0) for key in ("xoffset", "yoffset")]
        advance = tag.whole("xadvance", -LARGEST, LARGEST)
        number = tag.whole("page", 0, MOST_PAGES - 1, next(iter(self.places)))
        if number not in self.places:
            raise tag.fault(f"there is no page {number}")
        page = self.places[number]
        size = self.page_sizes[page]
        if size and width and height and (x >= size[0] or y >= size[1]):
            name = quote(os.path.basename(self.pages[page]))
            cause = f"character {tag.values['id']} lies outside {name}, of {size[0]} by {size[1]}"
            raise tag.fault(cause, "export the font and its pages together")
        mask = tag.whole("chnl", 0, 15, 0) if self.is_packed else 0
        return [x, y, width, height, *offsets, advance, page, CHANNELS.get(mask, ALL_CHANNELS)]

    def _tables(self) -> bytes:
        glyphs, pairs = {}, {}
        for tag in self.tags["char"]:
            if (codepoint := self._codepoint(tag, "id")) is not None:
                glyphs[codepoint] = _words([codepoint, *self._glyph(tag)])
        for tag in self.tags.get("kerning", []):
            first, second = self._codepoint(tag, "first"), self._codepoint(tag, "second")
            amount = tag.whole("amount", -LARGEST, LARGEST)
            if first in glyphs and second in glyphs and amount:
                pairs[first, second] = struct.pack("<iii", first, second, amount)
        tables = [glyphs.values(), pairs.values()]
        return b"".join(_words([len(rows)]) + b"".join(rows) for rows in tables)

    def _page_files(self) -> bytes:
        if sum(map(os.path.getsize, self.pages)) > MOST_PAGE_BYTES:
            raise FontError(self.path, f"its pages pass the limit of {MOST_PAGE_BYTES >> 20} MB")
        parts = []
        for path in self.pages:
            with open(path, "rb") as file:
                data = file.read()
            kind = os.path.splitext(path)[1][1:].upper().encode("ascii", "ignore")
            parts += [kind, b"\0", _words([len(data)]), data]
        return b"".join(parts)

    def pack(self) -> bytes:
        line_height = self.common.whole("lineHeight", 1, LARGEST)
        size = abs(self.info.whole("size", -LARGEST, LARGEST, 0)) or line_height
        base = self.common.whole("base", -LARGEST, LARGEST, line_height)
        has_outline = self.common.values.get("alphaChnl") == str(GLYPH_AND_OUTLINE)
        heading = [FORMAT, size, line_height, base, self.is_packed, has_outline, len(self.pages)]
        return MAGIC + _words(heading) + self._tables() + self._page_files()
