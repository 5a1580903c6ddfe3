"""Checks queries and systems."""

from ..model.schema import (
    BUILT_IN,
    Buffer,
    Component,
    Condition,
    Enum,
    Event,
    Flags,
    Member,
    Query,
    Singleton,
    System,
)
from ..syntax import grammar
from ..syntax.diagnostics import Place, quote
from ..syntax.nodes import Mapping, Node, Scalar, Sequence
from .buffers import BUFFERS
from .locality import check_locality
from .reader import TYPES, Reader
from .running import check_running
from .values import read_value

QUERIES, SYSTEMS = "query", "system"


def _components(reader: Reader, query: Query, body: Mapping, key: str) -> dict[Component, Place]:
    return reader.find_all(body.get(key), TYPES, (Component,), f"{query} lists in '{key}'")


def _data(reader: Reader, node: Node | None, use: str) -> dict[Component | Singleton, Place]:
    found = reader.find_all(node, TYPES, (Component, Singleton), use)
    return {each: place for each, place in found.items() if isinstance(each, Component | Singleton)}


def _check_buffer_use(reader: Reader, query: Query, key: str, name: Scalar) -> None:
    buffer = reader.find(name, BUFFERS, (Buffer,), f"{query} {key}")
    if buffer is None:
        return
    call = f"{buffer.c_name}_{'mut' if key == 'writes' else 'get'}"
    if not isinstance(query, System):
        hint = f"take it out, and call {call}"
    elif key == "writes" and (buffer.local or query.local):
        query.written_buffers.append(buffer)  # check_locality wants both to be
        return
    elif buffer.local and not query.local:
        query.lookups.append(buffer)  # check_locality has the better advice
        return
    elif key == "reads":
        hint = f"list it in 'lookups' instead, and call {call}(it.world)"
    elif query.exclusive:
        hint = f"take it out, and call {call}(it.world)"
    else:
        hint = f"take it out, add 'exclusive: true', and call {call}(it.world)"
    reader.error(name.place, f"{query} {key} {buffer}, but a row cannot hold a buffer", hint)


def _refuse_keyed_write(reader: Reader, query: Query, component: Component, place: Place) -> None:
    hint = f"list it in 'reads' instead, and call {component.c_name}_set"
    if isinstance(query, System) and query.local:
        return  # it may write no component at all
    if isinstance(query, System) and not query.exclusive:
        hint = f"list it in 'reads' and 'edits' instead, and call {component.c_name}_set_later"
    reader.error(place, f"{query} writes {component}, which has a key", hint)


def _row_data(
    reader: Reader, query: Query, body: Mapping, key: str
) -> dict[Component | Singleton, Place]:
    others = Sequence(body.place)
    for item in reader.items(body.get(key)):
        if isinstance(item, Scalar) and reader.candidates(BUFFERS, item.text):
            _check_buffer_use(reader, query, key, item)
        else:
            others.items.append(item)
    return _data(reader, others, f"{query} {key}")


def _check_alternatives(reader: Reader, query: Query, body: Mapping) -> None:
    query.alternatives = list(_components(reader, query, body, "any"))
    if body.get("any") and not reader.items(body.get("any")):
        reader.error(reader.key_place(body, "any"), f"{query} can never match: 'any' lists nothing")
    elif query.alternatives and all(map(query.excludes, query.alternatives)):
        cause = f"{query} can never match: it excludes everything in 'any'"
        reader.error(reader.key_place(body, "any"), cause)


def _check_terms(reader: Reader, query: Query, body: Mapping) -> None:
    reads, writes = (_row_data(reader, query, body, key) for key in ("reads", "writes"))
    for record, place in writes.items():
        if isinstance(record, Component) and record.key:
            _refuse_keyed_write(reader, query, record, place)
    optional = _components(reader, query, body, "optional")
    required = _components(reader, query, body, "with")
    for component, place in optional.items():
        if component not in reads and component not in writes:
            reader.error(place, f"optional {component} is in neither 'reads' nor 'writes'")
        elif component.is_tag:
            hint = f"list it in 'lookups', and call {component.c_name}_has"
            reader.error(
                place, f"'{component.name}' is a tag, so it has no member to be NULL", hint
            )

    for record, place in (reads | writes).items():
        is_optional = isinstance(record, Component) and record in optional
        if isinstance(record, Component) and not is_optional:
            required.setdefault(record, place)
        if not (isinstance(record, Component) and record.is_tag):
            query.members.append(Member(record, record in writes, is_optional, place))
    query.required = list(required)

    excluded = _components(reader, query, body, "without")
    query.excluded = list(excluded)
    _check_alternatives(reader, query, body)
    for component, place in required.items():
        for present in [component, *component.needs] if excluded else []:
            if present in excluded:
                through = "" if present is component else f" (which '{component.name}' requires)"
                cause = f"{query} can never match: it needs and excludes '{present.name}'{through}"
                reader.error(excluded[present], cause, other=place)


def _read_condition(reader: Reader, system: System, key: Scalar, node: Node) -> Condition | None:
    owner, _, name = key.text.rpartition(".")
    if not owner:
        reader.error(
            key.place, "a key of 'when' is Singleton.field", "as in: {Game.mode: [playing]}"
        )
        return None
    singleton = reader.find(Scalar(key.place, owner), TYPES, (Singleton,), f"{system} waits for")
    if singleton is None or name in singleton.faulty_fields:
        return None
    field = singleton.fields.get(name)
    if field is None:
        hint = reader.diagnostics.suggest(name, singleton.fields)
        reader.error(key.place, f"{singleton} has no field {quote(name)}", hint)
        return None
    is_switch = isinstance(field.type, Enum) or field.type is BUILT_IN["bool"]
    if not is_switch or isinstance(field.type, Flags) or not field.is_single:
        reader.error(key.place, f"'when' needs a bool or enum field, and '{key.text}' is neither")
        return None
    values = [read_value(reader, item, field.type, field.default) for item in reader.items(node)]
    if not values:
        reader.error(node.place, f"{system} would never run: 'when' lists no value")
    return Condition(singleton, field, values)


def _check_phase(reader: Reader, system: System, body: Mapping) -> None:
    phase = reader.scalar(body.get("phase"), "'phase'")
    if phase is None:
        return
    if phase.text not in grammar.PHASES:
        listed = "use: " + ", ".join(grammar.PHASES)
        hint = reader.diagnostics.suggest(phase.text, grammar.PHASES, listed)
        reader.error(phase.place, f"unknown phase {quote(phase.text)}", hint)
        return
    system.phase = phase.text
    if body.get("handles") and phase.text in ("startup", *grammar.FRAME_PHASES):
        reader.error(phase.place, f"{system} handles an event, so it cannot be in '{phase.text}'")


def _check_lookups(reader: Reader, system: System, body: Mapping) -> None:
    use = f"{system} looks up"
    for name in reader.names(body.get("lookups"), "'lookups'"):
        if not reader.candidates(BUFFERS, name.text):
            system.lookups += _data(reader, name, use)
        elif buffer := reader.find(name, BUFFERS, (Buffer,), use):
            system.lookups.append(buffer)


def _check_system(reader: Reader, system: System, body: Mapping) -> None:
    system.exclusive = reader.flag(body.get("exclusive"))
    system.serial = reader.flag(body.get("serial"))
    _check_phase(reader, system, body)
    system.local = reader.flag(body.get("local")) or system.draws
    _check_terms(reader, system, body)
    _check_lookups(reader, system, body)
    for key in ("added", "changed"):
        system.watches |= dict.fromkeys(_components(reader, system, body, key), key == "changed")
    system.emits = list(reader.find_all(body.get("emits"), TYPES, (Event,), f"{system} emits"))
    if event := reader.scalar(body.get("handles"), "'handles'"):
        system.handles = reader.find(event, TYPES, (Event,), f"{system} handles")
        if system.per_entity and not body.get("for"):
            cause = f"{system} runs once for each event, so it cannot match components"
            hint = "name the event's entity field in 'for', or read them through 'lookups'"
            reader.error(event.place, cause, hint)
    for name, node in reader.mapping(body.get("when"), "'when'").entries.values():
        if condition := _read_condition(reader, system, name, node):
            system.conditions.append(condition)
    check_running(reader, system, body)
    check_locality(reader, system, body)
    system.after = reader.find_all(body.get("after"), SYSTEMS, (System,), f"{system} is after")
    system.before = reader.find_all(body.get("before"), SYSTEMS, (System,), f"{system} is before")


def check_queries_and_systems(reader: Reader, root: Mapping) -> None:
    for query, node in reader.section(root, "queries", Query, QUERIES):
        body = reader.keys(node, grammar.QUERY, str(query))
        reader.describe(query, body)
        _check_terms(reader, query, body)
        reader.module.queries.append(query)
    for system, node in list(reader.section(root, "systems", System, SYSTEMS)):
        body = reader.keys(node, grammar.SYSTEM, str(system))
        reader.describe(system, body)
        _check_system(reader, system, body)
        reader.module.systems.append(system)
