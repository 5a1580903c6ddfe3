"""The section `package`: how `weft pack` labels a game."""

import os
import re
import unicodedata

from ..model.schema import Package
from ..syntax import grammar
from ..syntax.diagnostics import quote
from ..syntax.nodes import Mapping, Scalar
from .art_files import png_size
from .reader import Reader
from .values import path_of

LONGEST_TITLE = 100
VERSION = re.compile(r"[0-9A-Za-z][0-9A-Za-z.+_-]{0,39}")  # it goes into the names of files
LARGEST_ICON = 256  # in pixels: a Windows icon can hold no more


def _title(reader: Reader, title: Scalar) -> str:
    unprintable = any(unicodedata.category(letter) in ("Cc", "Cs") for letter in title.text)
    if unprintable or len(title.text) > LONGEST_TITLE:
        reader.error(title.place, f"a title is one line of at most {LONGEST_TITLE} characters")
    return title.text


def _version(reader: Reader, version: Scalar) -> str:
    if not VERSION.fullmatch(version.text):
        hint = "use up to 40 letters, digits, dots and dashes, as in: 1.2.0-beta"
        reader.error(version.place, f"{quote(version.text)} is not a version", hint)
    return version.text


def _icon(reader: Reader, icon: Scalar) -> str:
    path = path_of(reader, icon)
    size = png_size(path)
    if not os.path.isfile(path):
        reader.error(icon.place, f"there is no file {quote(icon.text)}", f"looked for {path}")
    elif not size or size[0] != size[1] or not 0 < size[0] <= LARGEST_ICON:
        found = f"{size[0]} by {size[1]} pixels" if size else "not a PNG"
        hint = f"an icon is a square PNG of at most {LARGEST_ICON} pixels"
        reader.error(icon.place, f"{quote(icon.text)} is {found}", hint)
    return path


def check_package(reader: Reader, root: Mapping) -> None:
    if "package" not in root.entries:
        return
    body = reader.keys(root.get("package"), grammar.PACKAGE, "'package'")
    values = {
        key: read(reader, scalar)
        for key, read in (("title", _title), ("version", _version), ("icon", _icon))
        if (scalar := reader.scalar(body.get(key), f"'{key}'"))
    }
    reader.module.package = Package(**values)
