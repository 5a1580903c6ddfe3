"""A Markdown reference of a game's data."""

import json
import re
from collections.abc import Iterable, Iterator

from ..model.numbers import shortest
from ..model.schema import (
    BUILT_IN,
    BareItem,
    Buffer,
    Component,
    Constant,
    Declaration,
    Enum,
    Event,
    Field,
    Flags,
    Link,
    Module,
    Prefab,
    Query,
    Record,
    Schema,
    Singleton,
    System,
    Type,
    Union,
    Value,
    type_name,
)
from .traits import running_traits

LONGEST_VALUE = 200
RECORD_SECTIONS = ("struct", "union", "component", "singleton", "event")


def _text(text: str) -> str:
    """The author's words, which must not become markup."""
    return re.sub(r"([\\`*_\[\]<>|#&~])", r"\\\1", " ".join(text.split()))


def _code(text: str) -> str:
    text = text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + "..."
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return fence + (f" {text} " if "`" in text else text).replace("|", "\\|") + fence


def _value(value: Value, of: Type) -> str:
    if isinstance(value, list | tuple):
        return "[" + ", ".join(_value(item, of) for item in value[:LONGEST_VALUE]) + "]"
    if isinstance(of, Union):
        return _case(value, of)
    if isinstance(of, Record):
        return _changes(value, of, of.default)
    if isinstance(value, dict):
        return _value(list(value.values()), BUILT_IN["f32"])
    if isinstance(value, float):
        return shortest(value, type_name(of) != "f64") if value - value == 0 else str(value)
    if isinstance(value, Declaration | Link):
        return value.name
    return json.dumps(value, ensure_ascii=False)


def _case(value: Value, union: Union) -> str:
    """Its name alone where it holds its defaults."""
    name: str = value["kind"].name
    if value == union.in_case(value["kind"]):
        return name
    return f"{{{name}: {_value(value[name], union.fields[name].type)}}}"


def _changes(value: Value, record: Record, base: Value) -> str:
    changed = [field for field in record.fields.values() if value[field.name] != base[field.name]]
    return "{" + ", ".join(f"{f.name}: {_value(value[f.name], f.type)}" for f in changed) + "}"


def _table(columns: str, rows: Iterable[list[str]]) -> Iterator[str]:
    if lines := ["| " + " | ".join(row) + " |" for row in rows]:
        yield "\n".join([f"| {columns} |", "|---" * (columns.count("|") + 1) + "|", *lines])


def _names(declarations: Iterable[Declaration]) -> str:
    return ", ".join(_code(each.name) for each in declarations)


def _field_row(field: Field) -> list[str]:
    shape = (
        f", {field.count} of them"
        if field.count
        else f", up to {field.capacity}" * bool(field.capacity)
    )
    notes = [_text(field.doc), "Not saved." * (not field.saved)]
    for word, bound in (("At least", field.min), ("At most", field.max)):
        notes.append(f"{word} {_value(bound, field.type)}." if bound is not None else "")
    notes.append(f"Was {', '.join(map(_code, field.was))}." * bool(field.was))
    default = _code(_value(field.default, field.type))
    return [
        _code(field.name),
        _code(type_name(field.type)) + shape,
        default,
        " ".join(filter(None, notes)),
    ]


def _case_rows(union: Union) -> Iterator[list[str]]:
    for case in union.kinds.values.values() if union.kinds else []:
        held = union.fields.get(case.name)
        if held and held.case:
            yield _field_row(held)
        else:
            was = f"Was {', '.join(map(_code, case.was))}." if case.was else ""
            yield [_code(case.name), "", "", f"{_text(case.doc)} {was}".strip()]


def _keeping(data: Record | Buffer) -> str:
    if isinstance(data, Singleton | Buffer) and data.settings:
        return "Settings: local, and kept in the player's folder."
    if isinstance(data, Singleton | Buffer) and data.local:
        return "Local: never saved, hashed or rolled back."
    return "" if data.saved else "Not saved."


def _component_notes(component: Component) -> Iterator[str]:
    if component.is_tag:
        yield "A tag."
    if component.requires:
        yield f"Requires {_names(component.requires)}."
    if component.key:
        yield f"Keyed by {', '.join(_code(field.name) for field in component.key)}."
    if component.targets:
        targets = " or ".join(_code(field.name) for field in component.targets)
        fate = "its entity is destroyed" if component.dies_with_target else "it is removed"
        yield f"When {targets} dies, {fate}."


def _record_notes(record: Record) -> Iterator[str]:
    yield _text(record.doc)
    yield _keeping(record)
    if isinstance(record, Component):
        yield from _component_notes(record)
    if isinstance(record, Singleton | Event) and record.input:
        yield "A command." if isinstance(record, Event) else "Input."
    if isinstance(record, Singleton) and record.initial:
        yield f"Starts as {_code(_value(record.initial, record))}."


def _record(record: Record) -> Iterator[str]:
    yield f"#### {record.name}"
    yield " ".join(filter(None, _record_notes(record)))
    if isinstance(record, Union):
        yield from _table("Case | Holds | Default | Notes", _case_rows(record))
    else:
        yield from _table("Field | Type | Default | Notes", map(_field_row, record.fields.values()))


def _constant_row(constant: Constant) -> list[str]:
    of = constant.type.name if constant.type else "int"
    return [_code(constant.name), _code(of), _code(constant.text), _text(constant.doc)]


def _enum_row(enum: Enum) -> list[str]:
    size = f"Held in {_code(enum.base.name)}." if enum.base else ""
    return [_code(enum.name), _names(enum.values.values()), f"{_text(enum.doc)} {size}".strip()]


def _buffer_row(buffer: Buffer) -> list[str]:
    holds, notes = _names([buffer.item] if buffer.item else []), [_text(buffer.doc)]
    if isinstance(buffer.item, BareItem):
        _, holds, default, bounds = _field_row(buffer.item.only)
        notes += [f"New items are {default}.", bounds]
    return [_code(buffer.name), holds, " ".join(filter(None, [*notes, _keeping(buffer)]))]


def _prefab_row(prefab: Prefab) -> list[str]:
    parts = [
        (part.name, _changes(value, part, part.default))
        for part, value in prefab.nodes[0].parts.items()
    ]
    listed = ", ".join(_code(name + f" {changes}" * (changes != "{}")) for name, changes in parts)
    descendants = str(len(prefab.nodes) - 1)
    if ids := [_code(node.id) for node in prefab.nodes if node.id_place]:
        descendants += f", with the ids {', '.join(ids)}"
    return [_code(prefab.name), listed, descendants, _text(prefab.doc)]


def _system_clauses(system: System) -> dict[str, Iterable[Declaration]]:
    return {
        "watches": system.watches,
        "looks up": system.lookups,
        "emits": system.emits,
        "handles": [system.handles] if system.handles else [],
    }


def _loop_row(query: Query) -> list[str]:
    tested = [each for each in query.required if each not in query.reads + query.writes]
    clauses: dict[str, Iterable[Declaration]] = {"with": tested, "without": query.excluded}
    clauses["any of"] = query.alternatives
    writes: list[Declaration] = [*query.writes]
    if isinstance(query, System):
        clauses |= _system_clauses(query)
        writes += query.written_buffers
    also = [f"{word} {names}" for word, listed in clauses.items() if (names := _names(listed))]
    if isinstance(query, System):
        also = [f"phase {query.phase}", *also, *running_traits(query, _code)]
    return [
        _code(query.name),
        _names(query.reads),
        _names(writes),
        "; ".join(also),
        _text(query.doc),
    ]


def _section(title: str, blocks: Iterable[str]) -> list[str]:
    listed = list(blocks)
    return [f"### {title}", *listed] if listed else []


def _module(module: Module) -> list[str]:
    blocks = [f"## {_text(module.name)}", _text(module.doc)]
    if module.version is not None:
        blocks.append(f"Its saves have version {module.version}.")
    constants = map(_constant_row, module.constants)
    blocks += _section("Constants", _table("Constant | Type | Value | Notes", constants))
    enums = (_enum_row(each) for each in module.enums if not isinstance(each, Flags))
    blocks += _section("Enums", _table("Enum | Values | Notes", enums))
    flags = (_enum_row(each) for each in module.enums if isinstance(each, Flags))
    blocks += _section("Flags", _table("Set | Flags | Notes", flags))
    for noun in RECORD_SECTIONS:
        records = [record for record in module.records if record.noun == noun]
        blocks += _section(f"{noun.title()}s", (block for r in records for block in _record(r)))
    buffers = map(_buffer_row, module.buffers)
    blocks += _section("Buffers", _table("Buffer | Holds | Notes", buffers))
    entries = (
        [
            _code(e.catalog.section),
            _code(e.name),
            _code(_value(e.value, e.catalog.entry)),
            _text(e.doc),
        ]
        for e in module.entries
        if e.catalog and e.catalog.entry
    )
    blocks += _section("Catalog entries", _table("Section | Name | Value | Notes", entries))
    prefabs = map(_prefab_row, module.prefabs)
    blocks += _section("Prefabs", _table("Prefab | Components | Descendants | Notes", prefabs))
    columns = "Name | Reads | Writes | Also | Notes"
    blocks += _section("Queries", _table(columns, map(_loop_row, module.queries)))
    return blocks + _section("Systems", _table(columns, map(_loop_row, module.systems)))


def reference(schema: Schema) -> str:
    """The root first, then its imports; the standard modules last."""
    modules = sorted(reversed(schema.modules), key=lambda module: module.standard)
    blocks = [f"# The data of {_text(schema.root.name)}", *(b for m in modules for b in _module(m))]
    return "\n\n".join(filter(None, blocks))
