"""Reads a value by the type that the schema expects at that place."""

import os
import re

from ..model.schema import (
    BUILT_IN,
    AssetFile,
    Catalog,
    Entry,
    Enum,
    EnumValue,
    Field,
    Flags,
    Link,
    Prefab,
    Primitive,
    Record,
    String,
    Type,
    Union,
    Value,
    type_default,
    type_name,
)
from ..syntax.diagnostics import Place, quote
from ..syntax.nodes import BARE_COLOR, COLOR_HINT, Mapping, Node, Scalar, Sequence
from .constants import read_number
from .reader import TYPES, Reader

HEX_COLOR = re.compile(r"#([0-9a-fA-F]{6}|[0-9a-fA-F]{8})")
NO_NAME = ("", "~", "null", "none")


def entry_space(catalog: Catalog) -> str:
    return f"{catalog.module.name}.{catalog.name}"


def read_record(reader: Reader, node: Node | None, record: Record, base: Value) -> Value:
    """base, with the fields that node names replaced."""
    value = dict(base)
    for key, item in reader.mapping(node, f"a value of {record}").entries.values():
        if key.text in record.fields:
            value[key.text] = read_field(reader, item, record.fields[key.text], base[key.text])
        elif key.text not in record.faulty_fields:
            hint = reader.diagnostics.suggest(key.text, record.fields)
            reader.error(key.place, f"{record} has no field {quote(key.text)}", hint)
    return value


def read_field(reader: Reader, node: Node, field: Field, base: Value) -> Value:
    if not field.count and not field.capacity:
        return _read_bounded(reader, node, field, base)
    fresh = type_default(field.type)
    if field.count and not isinstance(node, Sequence):
        return [_read_bounded(reader, node, field, fresh)] * field.count
    items = reader.items(node)
    if len(items) > field.length or len(items) < field.count:
        limit = f"exactly {field.count}" if field.count else f"at most {field.capacity}"
        reader.error(node.place, f"field '{field.name}' holds {limit} values, not {len(items)}")
        return base
    return [_read_bounded(reader, item, field, fresh) for item in items]


def check_bounds(reader: Reader, place: Place, field: Field, value: Value, hint: str = "") -> None:
    if field.min is not None and not value >= field.min:
        reader.error(place, f"{value:g} is below the min of '{field.name}', {field.min:g}", hint)
    elif field.max is not None and not value <= field.max:
        reader.error(place, f"{value:g} is above the max of '{field.name}', {field.max:g}", hint)


def _read_bounded(reader: Reader, node: Node, field: Field, base: Value) -> Value:
    faults = len(reader.diagnostics.faults)
    value = read_value(reader, node, field.type, base)
    if len(reader.diagnostics.faults) == faults:
        check_bounds(reader, node.place, field, value)
    return value


def _find_value(
    reader: Reader, name: Scalar, of: Enum, owner: object, noun: str
) -> EnumValue | None:
    if name.text not in of.values and of.values:
        listed = "it has: " + ", ".join(each for each, _ in zip(of.values, range(12)))
        hint = reader.diagnostics.suggest(name.text, of.values, listed)
        reader.error(name.place, f"{owner} has no {noun} {quote(name.text)}", hint)
    return of.values.get(name.text)


def _read_flags(reader: Reader, node: Node, of: Flags) -> Value:
    names = reader.names(node, f"a value of {of}")
    found = {_find_value(reader, name, of, of, "flag") for name in names}
    return tuple(flag for flag in of.values.values() if flag in found)


def _read_union(reader: Reader, node: Node, of: Union, base: Value) -> Value:
    """A case that base has already keeps what node does not name."""
    name: Node = node
    held: Node | None = None
    if isinstance(node, Mapping) and len(node.entries) == 1:
        name, held = next(iter(node.entries.values()))
    if not isinstance(name, Scalar):
        reader.error(node.place, f"a value of {of} is one case: NAME, or {{NAME: VALUE}}")
        return base
    case = _find_value(reader, name, of.kinds, of, "case") if of.kinds else None
    if case is None or name.text in of.faulty_fields:
        return base
    value = base if base["kind"] is case else of.in_case(case)
    if held is None or (isinstance(held, Scalar) and not held.text and not held.quoted):
        return value
    if case.name in value and case.name != "kind":
        return value | {case.name: read_field(reader, held, of.fields[case.name], value[case.name])}
    if not (isinstance(held, Scalar) and held.is_null):
        reader.error(held.place, f"the case '{case.name}' holds nothing", f"write: {case.name}")
    return value


def read_value(reader: Reader, node: Node, of: Type, base: Value) -> Value:
    """One value. After a fault, which is reported, it is base."""
    if isinstance(of, Union):
        return _read_union(reader, node, of, base)
    if isinstance(of, Flags):
        return _read_flags(reader, node, of)
    if isinstance(of, Record):
        return read_record(reader, node, of, base)
    if isinstance(of, Primitive) and of.name == "vec2":
        return _read_parts(reader, node, "f32", base, 2, "a vec2 is [x, y] or {x: 1, y: 2}")
    if isinstance(of, Primitive) and of.name == "color":
        return _read_color(reader, node, base)
    scalar = reader.scalar(node, f"a value of type {type_name(of)}")
    if scalar is None:
        return base
    if isinstance(of, String):
        return _read_string(reader, scalar, of)
    if isinstance(of, Enum):
        return _find_value(reader, scalar, of, of, "value") or base
    if isinstance(of, Catalog):
        if scalar.text in NO_NAME and not reader.candidates(entry_space(of), scalar.text):
            return None
        return reader.find(scalar, entry_space(of), (Entry,), f"this {of.name} names an")
    return _read_primitive(reader, scalar, of, base)


def _read_primitive(reader: Reader, scalar: Scalar, of: Primitive, base: Value) -> Value:
    if of.name == "bool":
        return reader.flag(scalar)
    if of.name in ("entity", "prefab") and scalar.text in NO_NAME:
        return None
    if of.name == "prefab":
        return reader.find(scalar, TYPES, (Prefab,), "this value names")
    if of.name == "entity" and reader.links is not None:
        reader.links.append(Link(scalar.text, scalar.place))
        return reader.links[-1]
    if of.name == "entity":
        reader.error(scalar.place, "outside a prefab, an entity field takes only the value null")
        return None
    number = read_number(reader, scalar, of)
    return base if number is None else number


def _read_parts(reader: Reader, node: Node, part: str, base: Value, least: int, form: str) -> Value:
    parts: dict[str, Node] = {}
    if isinstance(node, Mapping):
        entries = reader.keys(node, base, "this value").entries
        parts = {key: item for key, (_, item) in entries.items() if key in base}
    elif isinstance(node, Sequence) and least <= len(node.items) <= len(base):
        parts = dict(zip(base, node.items, strict=False))
    else:
        reader.error(node.place, form)
    of = BUILT_IN[part]
    return base | {key: read_value(reader, item, of, base[key]) for key, item in parts.items()}


def _read_color(reader: Reader, node: Node, base: Value) -> Value:
    if isinstance(node, Scalar) and HEX_COLOR.fullmatch(node.text):
        return dict(zip("rgba", bytes.fromhex(node.text[1:]) + b"\xff", strict=False))
    if isinstance(node, Scalar) and not node.text:
        line = "".join(node.place.source.lines[node.place.line : node.place.line + 1])
        reader.error(
            node.place, "the colour is missing", COLOR_HINT * bool(BARE_COLOR.search(line))
        )
        return base
    form = 'a color is [r, g, b], [r, g, b, a], "#rrggbb" or "#rrggbbaa"'
    keeps_alpha = isinstance(node, Mapping) and any(base.values())
    return _read_parts(reader, node, "u8", base if keeps_alpha else base | {"a": 255}, 3, form)


def _read_string(reader: Reader, scalar: Scalar, of: String) -> str:
    text = _find_file(reader, scalar) if of.is_file and scalar.text else scalar.text
    size = len(text.encode("utf-8", "replace"))
    if re.search("[\0\ud800-\udfff]", text):
        reader.error(scalar.place, "a string cannot hold a NUL character or half a surrogate pair")
    elif size > of.capacity:
        cause = f"this text takes {size} bytes, and {type_name(of)} holds {of.capacity}"
        reader.error(scalar.place, cause)
    return text


def path_of(reader: Reader, scalar: Scalar) -> str:
    """Absolute, for a path from the schema's folder."""
    folder = os.path.dirname(os.path.abspath(reader.module.path))
    return os.path.normpath(os.path.join(folder, scalar.text.replace("\\", "/")))


def _find_file(reader: Reader, scalar: Scalar) -> str:
    """Gives the name under which the file is shipped, which never leaves the module's folder."""
    folder = os.path.dirname(os.path.abspath(reader.module.path))
    path = path_of(reader, scalar)
    if not os.path.isfile(path):
        parent = os.path.dirname(path)
        siblings = sorted(os.listdir(parent)) if os.path.isdir(parent) else []
        hint = reader.diagnostics.suggest(os.path.basename(path), siblings, f"looked for {path}")
        reader.error(scalar.place, f"there is no file {quote(scalar.text)}", hint)
        return ""
    steps = os.path.relpath(path, folder).split(os.sep)
    name = "/".join([reader.module.name, *("__" if step == ".." else step for step in steps)])
    reader.files.append(AssetFile(path, name, scalar.place))
    return name
