"""Checks enums, structs, components, singletons, events and buffers."""

from ..model.schema import (
    BUILT_IN,
    Buffer,
    Component,
    Enum,
    EnumValue,
    Event,
    Field,
    Record,
    Singleton,
    Struct,
    Type,
    type_size,
)
from ..syntax import grammar
from ..syntax.diagnostics import Place
from ..syntax.nodes import Mapping, Node, Scalar
from .fields import check_field, expand_field, read_type
from .ordering import dependencies_first
from .reader import TYPES, Reader

BUFFERS = "buffer"
MAX_COMPONENT_BYTES = 256 << 10  # a column holds 1,024 of them
MAX_RECORD_BYTES = 16 << 20
MAX_NESTING = 32
MAX_REQUIRED = 256

SECTIONS: list[tuple[str, type[Record], dict[str, grammar.Key]]] = [
    ("structs", Struct, grammar.STRUCT),
    ("components", Component, grammar.COMPONENT),
    ("singletons", Singleton, grammar.SINGLETON),
    ("events", Event, grammar.STRUCT),
]
TypedField = tuple[Scalar, Mapping, Type]


def _enum_values(reader: Reader, enum: Enum, node: Node | None) -> list[tuple[Scalar, Node | None]]:
    """Each is a name, or {name: {was: ...}}."""
    values: list[tuple[Scalar, Node | None]] = []
    for item in reader.items(node):
        if isinstance(item, Mapping):
            values += item.entries.values()
        elif name := reader.scalar(item, f"a value of {enum}"):
            values.append((name, None))
    return values


def check_enums(reader: Reader, root: Mapping) -> None:
    for enum, node in reader.section(root, "enums", Enum, TYPES):
        listed: Node | None = node
        if isinstance(node, Mapping):
            reader.describe(enum, reader.keys(node, grammar.ENUM, str(enum)))
            listed = node.get("values")
        for name, body in _enum_values(reader, enum, listed):
            reader.check_name(name, "enum value")
            value = EnumValue(name.text, name.place, enum.module, enum=enum)
            value.number = len(enum.values)
            reader.describe(value, reader.keys(body, grammar.ENUM_VALUE, str(value)))
            first = enum.values.setdefault(name.text, value)
            if first is not value:
                reader.error(name.place, f"{enum} has {value} twice", other=first.place)
        if not enum.values:
            reader.error(enum.place, f"{enum} has no values", f"as in: {enum.name}: [red, blue]")
        reader.check_earlier_names([(v.name, v.was, v.place) for v in enum.values.values()])
        reader.module.enums.append(enum)


def declare_records(reader: Reader, root: Mapping) -> dict[Record, Mapping]:
    bodies: dict[Record, Mapping] = {}
    for section, kind, keys in SECTIONS:
        for record, node in reader.section(root, section, kind, TYPES):
            body = bodies[record] = reader.keys(node, keys, str(record))
            reader.describe(record, body)
            record.saved = reader.flag(body.get("saved"), True)
            if isinstance(record, Singleton):
                record.input = reader.flag(body.get("input"))
                if record.input and not record.saved:
                    reader.error(record.place, f"{record} is input, so it must be saved")
            if isinstance(record, Component) and reader.flag(body.get("on_remove")):
                place = body.entries["on_remove"][0].place
                event = Event(f"{record.name}Removed", place, record.module, saved=record.saved)
                event.doc = f"Sent when an entity loses its {record.name}, by destruction too."
                event.was = [f"{name}Removed" for name in record.was]
                record.removed_event = event if reader.declare(TYPES, event) else None
    return bodies


def _typed_fields(reader: Reader, record: Record, body: Mapping) -> list[TypedField]:
    typed: list[TypedField] = []
    for name, node in reader.mapping(body.get("fields"), "'fields'").entries.values():
        reader.check_name(name, "field")
        long_form = expand_field(reader, name, node)
        if of := read_type(reader, name, long_form):
            typed.append((name, long_form, of))
        else:
            record.faulty_fields.add(name.text)
    return typed


def _add_fields(reader: Reader, record: Record, typed: list[TypedField], done: set[Record]) -> None:
    limit = MAX_COMPONENT_BYTES if isinstance(record, Component) else MAX_RECORD_BYTES
    size = 0
    for name, body, of in typed:
        record.faulty_fields.add(name.text)
        if isinstance(of, Record) and of.module is record.module and of not in done:
            continue  # part of a cycle
        if isinstance(of, Record) and of.depth >= MAX_NESTING:
            reader.error(name.place, f"structs may be nested at most {MAX_NESTING} deep")
            continue
        field = check_field(reader, name, body, of)
        if size + type_size(of) * field.length > limit:
            cause = f"field '{field.name}' takes {record} past the limit of {limit >> 10:,} KiB"
            reader.error(name.place, cause)
            continue
        size += type_size(of) * field.length
        record.depth = max(record.depth, of.depth + 1 if isinstance(of, Record) else 1)
        record.fields[field.name] = field
        record.faulty_fields.remove(name.text)
    record.size = max(size, 1)
    reader.check_earlier_names([(f.name, f.was, f.place) for f in record.fields.values()])


def _check_requires(reader: Reader, bodies: dict[Record, Mapping]) -> None:
    required = {
        record: reader.find_all(body.get("requires"), TYPES, (Component,), f"{record} requires")
        for record, body in bodies.items()
        if isinstance(record, Component)
    }
    for component in dependencies_first(
        required, required.__getitem__, "requires", reader.diagnostics
    ):
        component.requires = list(required[component])
        needs = {need: None for direct in component.requires for need in [*direct.needs, direct]}
        if len(needs) > MAX_REQUIRED:
            cause = f"{component} requires more than {MAX_REQUIRED} components in all"
            reader.error(component.place, cause)
        else:
            component.needs = list(needs)


def check_records(reader: Reader, bodies: dict[Record, Mapping]) -> None:
    typed = {record: _typed_fields(reader, record, body) for record, body in bodies.items()}

    def contained(record: Record) -> dict[Record, Place]:
        return {of: name.place for name, _, of in typed[record] if isinstance(of, Record)}

    done: set[Record] = set()
    for record in dependencies_first(bodies, contained, "contains", reader.diagnostics):
        _add_fields(reader, record, typed[record], done)
        done.add(record)
        reader.module.records.append(record)
        if isinstance(record, Component) and (event := record.removed_event):
            event.fields["entity"] = Field("entity", event.place, BUILT_IN["entity"])
            if not record.is_tag:
                event.fields["value"] = Field("value", event.place, record, record.default)
            reader.module.records.append(event)
    _check_requires(reader, bodies)


def check_buffers(reader: Reader, root: Mapping) -> None:
    for buffer, node in reader.section(root, "buffers", Buffer, BUFFERS):
        body = reader.keys(node, grammar.BUFFER, str(buffer))
        reader.describe(buffer, body)
        buffer.saved = reader.flag(body.get("saved"), True)
        if name := reader.scalar(body.get("type"), "a type"):
            buffer.item = reader.find(name, TYPES, (Struct,), f"{buffer} holds")
        else:
            reader.error(buffer.place, f"{buffer} has no type", "as in: {type: Contact}")
        reader.module.buffers.append(buffer)
