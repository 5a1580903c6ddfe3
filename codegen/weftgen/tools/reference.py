"""A Markdown reference of a game's data."""

import json
import re
from collections.abc import Iterable, Iterator

from ..model.numbers import shortest
from ..model.schema import (
    BUILT_IN,
    Component,
    Declaration,
    Field,
    Module,
    Prefab,
    Query,
    Record,
    Schema,
    System,
    Type,
    Value,
    type_name,
)

LONGEST_VALUE = 200
RECORD_SECTIONS = ("struct", "component", "singleton", "event")


def _text(text: str) -> str:
    """The author's words, which must not become markup."""
    return re.sub(r"([\\`*_\[\]<>|#&~])", r"\\\1", " ".join(text.split()))


def _code(text: str) -> str:
    text = text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + "..."
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return fence + (f" {text} " if "`" in text else text).replace("|", "\\|") + fence


def _value(value: Value, of: Type) -> str:
    if isinstance(value, list):
        return "[" + ", ".join(_value(item, of) for item in value[:LONGEST_VALUE]) + "]"
    if isinstance(of, Record):
        return _changes(value, of, of.default)
    if isinstance(value, dict):
        return _value(list(value.values()), BUILT_IN["f32"])
    if isinstance(value, float):
        return shortest(value, type_name(of) != "f64") if value - value == 0 else str(value)
    return value.name if isinstance(value, Declaration) else json.dumps(value, ensure_ascii=False)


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


def _record(record: Record) -> Iterator[str]:
    yield f"#### {record.name}"
    notes = [_text(record.doc), "Not saved." * (not record.saved)]
    if isinstance(record, Component):
        notes += [
            "A tag." * record.is_tag,
            f"Requires {_names(record.requires)}." * bool(record.requires),
        ]
    yield " ".join(filter(None, notes))
    yield from _table("Field | Type | Default | Notes", map(_field_row, record.fields.values()))


def _prefab_row(prefab: Prefab) -> list[str]:
    parts = [
        (part.name, _changes(value, part, part.default))
        for part, value in prefab.nodes[0].parts.items()
    ]
    listed = ", ".join(_code(name + f" {changes}" * (changes != "{}")) for name, changes in parts)
    return [_code(prefab.name), listed, str(len(prefab.nodes) - 1), _text(prefab.doc)]


def _loop_row(query: Query) -> list[str]:
    tested = [each for each in query.required if each not in query.reads + query.writes]
    clauses: dict[str, Iterable[Declaration]] = {"with": tested, "without": query.excluded}
    if isinstance(query, System):
        clauses |= {"watches": query.watches, "looks up": query.lookups, "emits": query.emits}
        clauses["handles"] = [query.handles] if query.handles else []
    also = [f"{word} {names}" for word, listed in clauses.items() if (names := _names(listed))]
    if isinstance(query, System):
        also = [f"phase {query.phase}", *["exclusive"] * query.exclusive, *also]
    return [
        _code(query.name),
        _names(query.reads),
        _names(query.writes),
        "; ".join(also),
        _text(query.doc),
    ]


def _section(title: str, blocks: Iterable[str]) -> list[str]:
    listed = list(blocks)
    return [f"### {title}", *listed] if listed else []


def _module(module: Module) -> list[str]:
    blocks = [f"## {_text(module.name)}", _text(module.doc)]
    enums = ([_code(e.name), _names(e.values.values()), _text(e.doc)] for e in module.enums)
    blocks += _section("Enums", _table("Enum | Values | Notes", enums))
    for noun in RECORD_SECTIONS:
        records = [record for record in module.records if record.noun == noun]
        blocks += _section(f"{noun.title()}s", (block for r in records for block in _record(r)))
    buffers = (
        [_code(b.name), _names([b.item] if b.item else []), _text(b.doc)] for b in module.buffers
    )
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
