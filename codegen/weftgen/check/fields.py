"""Checks one field, in its short or long form."""

import re

from ..model.schema import (
    BUILT_IN,
    Catalog,
    Enum,
    Field,
    Record,
    String,
    Struct,
    Type,
    is_number,
    type_default,
    type_name,
)
from ..syntax import grammar
from ..syntax.diagnostics import Place, quote
from ..syntax.familiar import FAMILIAR_TYPES, container_hint, read_container
from ..syntax.nodes import Mapping, Node, Scalar, Sequence, parse
from .constants import read_whole
from .reader import TYPES, Reader
from .values import check_bounds, read_field, read_value

MAX_LENGTH = 1 << 20  # of an array, a list or a string
FIELD_TYPES = "field type"  # the set of names that catalogs add
STRING_TYPE = re.compile(r"string\s*\((.*)\)")


def _part(scalar: Scalar, start: int, end: int) -> Scalar:
    """A stretch of a scalar without its spaces, placed as exactly as its spelling allows."""
    text = scalar.text[start:end]
    start += len(text) - len(text.lstrip()) if text.strip() else 0
    place, text = scalar.place, text.strip()
    if place.width == len(scalar.text) + 2 * scalar.quoted:
        place = Place(place.source, place.line, place.column + scalar.quoted + start, len(text))
    return Scalar(place, text)


def _type_hint(reader: Reader, text: str, noun: str) -> str:
    if text in FAMILIAR_TYPES:
        return f"did you mean '{FAMILIAR_TYPES[text]}'?"
    if container := read_container(text):
        item, length = container
        item = item.lower() if item.lower() in BUILT_IN else item
        if noun == "buffer":
            return f"a buffer is a list already: write {{type: {FAMILIAR_TYPES.get(item, item)}}}"
        return container_hint(item, length)
    own = [*reader.visible(TYPES, (Struct, Enum)), *reader.visible(FIELD_TYPES, (Catalog,))]
    return reader.suggest(text, [*BUILT_IN, *own])


def expand_field(
    reader: Reader, name: Scalar, node: Node, keys: dict[str, grammar.Key] = grammar.FIELD
) -> Mapping:
    """The field's long form. `TYPE = DEFAULT` becomes the keys type and default."""
    if isinstance(node, Sequence) and len(node.items) == 1 and isinstance(node.items[0], Scalar):
        node = Scalar(node.place, f"[{node.items[0].text}]")
    if not isinstance(node, Scalar):
        return reader.keys(node, keys, f"field {quote(name.text)}")
    type_text, equals, _ = node.text.partition("=")
    body = Mapping(node.place, {"type": (name, _part(node, 0, len(type_text)))})
    if equals:
        part = _part(node, len(type_text) + 1, len(node.text))
        default: Node | None = part
        is_text = type_text.lstrip().startswith(("string", "file"))
        if part.text.startswith(("'", '"') if is_text else ("'", '"', "[", "{")):
            default = parse(part.text, part.place, reader.diagnostics)
        if default:
            body.entries["default"] = name, default
    return body


def _read_length(reader: Reader, node: Node | None) -> int:
    return read_whole(reader, node, 1, MAX_LENGTH) or (1 if node else 0)


def read_type(reader: Reader, name: Scalar, body: Mapping, noun: str = "field") -> Type | None:
    node = body.get("type")
    if node is None or (isinstance(node, Scalar) and not node.text):
        reader.error(name.place, f"{noun} {quote(name.text)} has no type", "as in: {type: f32}")
        return None
    scalar = reader.scalar(node, "a type")
    if scalar is None:
        return None
    use = f"{noun} {quote(name.text)} has"
    if scalar.text in BUILT_IN:
        return BUILT_IN[scalar.text]
    if string := STRING_TYPE.fullmatch(scalar.text):
        return String(_read_length(reader, _part(scalar, *string.span(1))))
    if reader.candidates(FIELD_TYPES, scalar.text):
        return reader.find(scalar, FIELD_TYPES, (Catalog,), use)
    if reader.candidates(TYPES, scalar.text):
        kinds: tuple[type[Struct], type[Enum]] = Struct, Enum
        found = reader.find(scalar, TYPES, kinds, f"{use} as its type")
        return found if isinstance(found, Struct | Enum) else None
    if not reader.has_broken_import:
        hint = _type_hint(reader, scalar.text, noun)
        reader.error(scalar.place, f"{use} unknown type {quote(scalar.text)}", hint)
    return None


def _read_bounds(reader: Reader, field: Field, body: Mapping) -> None:
    for key in ("min", "max"):
        node = body.get(key)
        if node and not is_number(field.type):
            reader.error(node.place, f"'{key}' is for numbers, not for {type_name(field.type)}")
        elif node:
            setattr(field, key, read_value(reader, node, field.type, None))
    if field.min is not None and field.max is not None and not field.min <= field.max:
        cause = f"the min of '{field.name}' is above its max"
        reader.error(body.entries["min"][1].place, cause)
        field.min = field.max = None


def check_field(reader: Reader, name: Scalar, body: Mapping, of: Type) -> Field:
    """A struct must be checked before the fields of its type."""
    field = Field(name.text, name.place, of)
    field.doc = reader.text(body.get("doc"), "'doc'")
    field.was = reader.earlier_names(body, "field")
    field.saved = reader.flag(body.get("saved"), True) and (not isinstance(of, Record) or of.saved)
    field.count = _read_length(reader, body.get("count"))
    field.capacity = _read_length(reader, body.get("capacity"))
    if field.count and field.capacity:
        cause = f"field '{field.name}' has both count and capacity"
        hint = "count makes an array that is always full, capacity a list that grows"
        reader.error(body.entries["capacity"][0].place, cause, hint)
        field.count = 0
    _read_bounds(reader, field, body)

    zero = type_default(of)
    field.default = [] if field.capacity else [zero] * field.count if field.count else zero
    if default := body.get("default"):
        field.default = read_field(reader, default, field, field.default)
    elif not field.capacity:
        check_bounds(reader, name.place, field, zero, "an omitted default is zero: give it one")
    return field
