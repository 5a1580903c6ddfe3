"""C text for types, numbers, strings and comments. It must mean the same in C11 and C++17."""

import math
import re
from collections.abc import Iterable

from ..model.numbers import shortest
from ..model.schema import Catalog, EnumValue, Primitive, String, Type

LINE_WIDTH = 100
TRIGRAPH = re.compile(r"\?(?=\?)")
COMMENT_HAZARD = re.compile(r"\*(?=/)|/(?=\*)|\?(?=\?[=/'()!<>-])")
STRING_OR_BREAK = re.compile(r'"(?:[^"\\]|\\.)*"|, (?!\(const)')  # a count stays with its list
PLACEHOLDER_FIELD = "uint8_t unused_"  # C has no empty struct


def comment(text: str) -> str:
    """A comment that the text cannot end or otherwise escape. It takes one line however long it is,
    so that editing a `doc` moves no code, and objects that are not rebuilt keep their lines."""
    visible = "".join(c if c.isprintable() or c.isspace() else ascii(c)[1:-1] for c in text)
    words = " ".join(COMMENT_HAZARD.sub(r"\g<0> ", visible).split())
    return f"/* {words} */"


def remark(text: str) -> str:
    """A comment for the end of a line; "" for no text."""
    return f" {comment(text)}" if text.strip() else ""


def _character(byte: int) -> str:
    if chr(byte) in '\\"':
        return "\\" + chr(byte)
    return chr(byte) if 32 <= byte < 127 else "\\n" if byte == 10 else f"\\{byte:03o}"


def string(text: str) -> str:
    return '"' + TRIGRAPH.sub(r"?\\", "".join(map(_character, text.encode()))) + '"'


def braces(items: Iterable[str]) -> str:
    return "{" + ", ".join(items) + "}"


def c_type(of: Type) -> str:
    if isinstance(of, Catalog):
        return of.c_type
    return "char" if isinstance(of, String) else of.c_name


def fits_enum(flag: EnumValue) -> bool:
    """C's enum constants are ints."""
    return flag.number < 31


def number(value: int | float, of: Primitive) -> str:
    if isinstance(value, int):
        if of.size == 8 and value == -(2**63):
            return "INT64_MIN"
        return str(value) + "u" * (value >= 2**63)
    if math.isnan(value):
        return "NAN"
    if math.isinf(value):
        return "-" * (value < 0) + "INFINITY"
    return shortest(value, of.name == "f32") + "f" * (of.name == "f32")


def fold(text: str, used: int, indent: int = 4) -> str:
    """Breaks a long initializer after commas. used columns precede its first line."""
    if used + len(text) < LINE_WIDTH:
        return text
    lines, line, start = [], "", 0
    breaks = [m.end() for m in STRING_OR_BREAK.finditer(text) if m[0] == ", "]
    for end in [*breaks, len(text)]:
        if line and used + len(line) + end - start > LINE_WIDTH:
            lines.append(line.rstrip())
            line, used = "", indent
        line += text[start:end]
        start = end
    return ("\n" + " " * indent).join([*lines, line])
