"""C text for types, values and comments. It must mean the same in C11 and C++17."""

import math
import re
import textwrap
from collections.abc import Iterable

from ..model.numbers import shortest
from ..model.schema import (
    BUILT_IN,
    Catalog,
    Enum,
    EnumValue,
    Field,
    Prefab,
    Primitive,
    Record,
    String,
    Type,
    Value,
    type_default,
)

LINE_WIDTH = 100
LONGEST_STRING_LITERAL = 4000  # C promises 4,095 characters
TRIGRAPH = re.compile(r"\?(?=\?)")
COMMENT_HAZARD = re.compile(r"\*(?=/)|/(?=\*)|\?(?=\?[=/'()!<>-])")
PLACEHOLDER_FIELD = "uint8_t unused_"  # C has no empty struct


def comment(text: str, indent: int = 0) -> str:
    """A block comment that the text cannot end or otherwise escape; "" for no text."""
    visible = "".join(c if c.isprintable() or c.isspace() else ascii(c)[1:-1] for c in text)
    words = " ".join(COMMENT_HAZARD.sub(r"\g<0> ", visible).split())
    width = LINE_WIDTH - indent - 6
    lines = [words] if len(words) <= width else textwrap.wrap(words, width, break_on_hyphens=False)
    # A backslash at the end of a line would join it to the next.
    lines[:-1] = [line + " ..." * line.endswith("\\") for line in lines[:-1]]
    return "/* " + f"\n{' ' * indent} * ".join(lines) + " */" if words else ""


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


def _is_zero(value: Value) -> bool:
    if isinstance(value, dict):
        return all(map(_is_zero, value.values()))
    if isinstance(value, list):
        return not value  # a list's count is not zero, and an array is rarely worth the look
    if isinstance(value, float):
        return value == 0 and math.copysign(1, value) > 0
    return value.number == 0 if isinstance(value, EnumValue) else not value


def _elements(values: list[Value], of: Type) -> str:
    """C fills the rest with zeros, but wants one element."""
    end = len(values)
    while end > 1 and _is_zero(values[end - 1]):
        end -= 1
    texts: dict[int, str] = {}  # a large array repeats one object
    for item in values[:end]:
        if id(item) not in texts:
            texts[id(item)] = initializer(item, of)
    return braces(texts[id(item)] for item in values[:end])


def _field(value: Value, field: Field) -> str:
    if field.capacity:
        return braces([str(len(value)), _elements(value or [type_default(field.type)], field.type)])
    return _elements(value, field.type) if field.count else initializer(value, field.type)


def initializer(value: Value, of: Type) -> str:
    if isinstance(of, Record):
        return braces([_field(value[name], field) for name, field in of.fields.items()] or ["0"])
    if isinstance(of, String):
        if len(value.encode()) <= LONGEST_STRING_LITERAL:
            return string(value)
        return braces(f"'\\{byte:03o}'" for byte in value.encode())
    if isinstance(of, Enum | Catalog):
        return str(value.c_name) if value else "0"
    if isinstance(value, Prefab):
        return f"{value.c_name}_prefab"
    if isinstance(value, dict):
        part = BUILT_IN["f32" if of.name == "vec2" else "u8"]
        return braces(initializer(item, part) for item in value.values())
    if value is None:
        return "{0, 0}" if of.name == "entity" else "0"
    return str(value).lower() if isinstance(value, bool) else number(value, of)


def fold(text: str, used: int, indent: int = 4) -> str:
    """Breaks a long initializer after commas. used columns precede its first line."""
    if used + len(text) < LINE_WIDTH:
        return text
    lines, line, start = [], "", 0
    breaks = [m.end() for m in re.finditer(r'"(?:[^"\\]|\\.)*"|, ', text) if m[0] == ", "]
    for end in [*breaks, len(text)]:
        if line and used + len(line) + end - start > LINE_WIDTH:
            lines.append(line.rstrip())
            line, used = "", indent
        line += text[start:end]
        start = end
    return ("\n" + " " * indent).join([*lines, line])
