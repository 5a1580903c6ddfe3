"""Checks structs, unions, components, singletons and events."""

from ..model.schema import (
    BUILT_IN,
    KIND_SUFFIX,
    Buffer,
    Component,
    Enum,
    Event,
    Field,
    Record,
    Singleton,
    Struct,
    Type,
    Union,
    holds_entities,
    type_default,
    type_size,
)
from ..syntax import grammar
from ..syntax.diagnostics import Place
from ..syntax.nodes import Mapping, Scalar, Sequence
from .enums import add_value
from .fields import check_field, expand_field, read_type
from .keys import check_key, check_required_keys
from .ordering import dependencies_first
from .reader import TYPES, Reader

MAX_COMPONENT_BYTES = 256 << 10  # a column holds 1,024 of them
MAX_RECORD_BYTES = 16 << 20
MAX_NESTING = 32
MAX_REQUIRED = 256

SECTIONS: list[tuple[str, type[Record], dict[str, grammar.Key]]] = [
    ("structs", Struct, grammar.STRUCT),
    ("unions", Union, grammar.UNION),
    ("components", Component, grammar.COMPONENT),
    ("singletons", Singleton, grammar.SINGLETON),
    ("events", Event, grammar.EVENT),
]
TypedField = tuple[Scalar, Mapping, Type]


def read_locality(reader: Reader, data: Singleton | Buffer, body: Mapping) -> None:
    data.settings = reader.flag(body.get("settings"))
    data.local = data.settings or reader.flag(body.get("local"))
    if data.settings and not reader.flag(body.get("local"), True):
        reader.error(reader.key_place(body, "local"), f"{data} holds settings, so it is local")
    if data.local and body.get("saved") and data.saved:
        reader.error(reader.key_place(body, "saved"), f"{data} is local, so no save holds it")
    data.saved &= not data.local


def declare_records(reader: Reader, root: Mapping) -> dict[Record, Mapping]:
    bodies: dict[Record, Mapping] = {}
    for section, kind, keys in SECTIONS:
        for record, node in reader.section(root, section, kind, TYPES):
            body = bodies[record] = reader.keys(node, keys, str(record))
            reader.describe(record, body)
            record.saved = reader.flag(body.get("saved"), True)
            if isinstance(record, Singleton):
                read_locality(reader, record, body)
            if isinstance(record, Singleton | Event):
                record.input = reader.flag(body.get("input"))
                if record.input and isinstance(record, Singleton) and record.local:
                    cause = f"{record} is input to the simulation, so it cannot be local"
                    hint = "take out 'input', and send what it needs in an event with 'input: true'"
                    reader.error(reader.key_place(body, "input"), cause, hint)
                elif record.input and not record.saved:
                    reader.error(record.place, f"{record} is input, so it must be saved")
            if isinstance(record, Component) and reader.flag(body.get("on_remove")):
                place = body.entries["on_remove"][0].place
                event = Event(f"{record.name}Removed", place, record.module, saved=record.saved)
                event.doc = f"Sent when an entity loses its {record.name}, by destruction too."
                event.was = [f"{name}Removed" for name in record.was]
                record.removed_event = event if reader.declare(TYPES, event) else None
    return bodies


def _typed_cases(reader: Reader, union: Union, body: Mapping) -> list[TypedField]:
    """Gives the union its `kind`, and the cases that hold something."""
    kinds = union.kinds = Enum(union.name + KIND_SUFFIX, union.place, union.module)
    kinds.doc = f"The cases of {union.name}."
    typed: list[TypedField] = []
    cases = body.get("cases")
    for name, node in cases.entries.values() if isinstance(cases, Mapping) else []:
        reader.check_name(name, "case")
        is_empty = isinstance(node, Scalar) and node.is_null
        long_form = (
            Mapping(node.place) if is_empty else expand_field(reader, name, node, grammar.CASE)
        )
        add_value(reader, kinds, name, long_form)
        if set(long_form.entries) <= set(grammar.ENUM_VALUE):
            continue
        if name.text == "kind":
            reader.error(name.place, "a case called 'kind' can hold nothing", "rename it")
        elif of := read_type(reader, name, long_form, "case"):
            typed.append((name, long_form, of))
        else:
            union.faulty_fields.add(name.text)
    if not kinds.values:
        fault = "needs its cases as a mapping" if isinstance(cases, Sequence) else "has no cases"
        hint = "as in: cases: {idle: null, wait: f32}"
        reader.error((cases or union).place, f"{union} {fault}", hint)
    reader.check_earlier_names([(v.name, v.was, v.place) for v in kinds.values.values()])
    union.fields["kind"] = Field("kind", union.place, kinds, type_default(kinds))
    return typed


def _typed_fields(reader: Reader, record: Record, body: Mapping) -> list[TypedField]:
    if isinstance(record, Union):
        return _typed_cases(reader, record, body)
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
        start = size
        if isinstance(record, Union) and record.kinds:
            field.case, start = record.kinds.values[name.text], type_size(record.kinds)
        if start + type_size(of) * field.length > limit:
            cause = f"field '{field.name}' takes {record} past the limit of {limit >> 10:,} KiB"
            reader.error(name.place, cause)
            continue
        size = max(size, start + type_size(of) * field.length)
        record.holds_entities |= holds_entities(of)
        record.depth = max(record.depth, of.depth + 1 if isinstance(of, Record) else 1)
        record.fields[field.name] = field
        record.faulty_fields.remove(name.text)
    record.size = max(size, 4 if isinstance(record, Union) else 1)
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
        check_required_keys(reader, component, required[component])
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
        if isinstance(record, Component):
            check_key(reader, record, bodies[record])
        if isinstance(record, Component) and (event := record.removed_event):
            event.fields["entity"] = Field("entity", event.place, BUILT_IN["entity"])
            event.holds_entities = True
            if not record.is_tag:
                event.fields["value"] = Field("value", event.place, record, record.default)
            reader.module.records.append(event)
    _check_requires(reader, bodies)
