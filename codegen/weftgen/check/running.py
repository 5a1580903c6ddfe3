"""Checks the keys that say how a system runs: on which rows, when, and what it edits."""

from ..model.schema import (
    BUILT_IN,
    Component,
    Field,
    Member,
    NumberPlace,
    Prefab,
    Primitive,
    Record,
    Singleton,
    Struct,
    System,
    Union,
    is_number,
)
from ..syntax import grammar
from ..syntax.diagnostics import quote
from ..syntax.nodes import Mapping, Scalar
from .constants import read_whole
from .reader import FALSE, TRUE, TYPES, Reader

MAX_EVERY = MAX_GRAIN = 1 << 24
MAX_REDUCED = 8  # WEFT_MAX_REDUCED
REDUCERS = ("sum", "min", "max")


def _refuse(
    reader: Reader, system: System, body: Mapping, key: str, why: str, hint: str = ""
) -> None:
    reader.error(reader.key_place(body, key), f"{system} cannot have '{key}': {why}", hint)


def _check_for(reader: Reader, system: System, body: Mapping) -> None:
    names, event = reader.names(body.get("for"), "'for'"), system.handles
    if not body.get("handles"):
        _refuse(reader, system, body, "for", "it handles no event", "name one in 'handles'")
    elif len(names) not in (1, 2):
        reader.error(reader.key_place(body, "for"), "'for' names one or two fields of the event")
    elif system.watches:
        _refuse(reader, system, body, "for", "'added' and 'changed' choose their own rows")
    if event is None:
        return
    fields = {
        name: field
        for name, field in event.fields.items()
        if field.type is BUILT_IN["entity"] and field.is_single
    }
    for name in names:
        if name.text in fields:
            system.subjects.append(fields[name.text])
        elif name.text not in event.faulty_fields:
            listed = "it has: " + ", ".join(list(fields)[:12]) if fields else ""
            hint = reader.diagnostics.suggest(name.text, fields, listed)
            reader.error(name.place, f"{event} has no entity field {quote(name.text)}", hint)


def _check_edits(reader: Reader, system: System, body: Mapping) -> None:
    system.edits = list(reader.find_all(body.get("edits"), TYPES, (Component,), f"{system} edits"))
    system.may_destroy = reader.flag(body.get("destroys"))
    node = body.get("spawns")
    word = node.text if isinstance(node, Scalar) else ""
    if word.lower() in TRUE + FALSE and not reader.candidates(TYPES, word):
        system.may_spawn = reader.flag(node)
    else:
        system.spawns = list(reader.find_all(node, TYPES, (Prefab,), f"{system} spawns"))
        system.may_spawn = bool(system.spawns)


def _check_every(reader: Reader, system: System, body: Mapping) -> None:
    system.every = read_whole(reader, body.get("every"), 1, MAX_EVERY) or 0
    switches = [condition.singleton for condition in system.conditions]
    named = [*system.reads, *system.writes, *system.lookups, *switches]
    inputs = [each for each in named if isinstance(each, Singleton) and each.input]
    if body.get("handles"):
        _refuse(reader, system, body, "every", "a handler gets each event as it comes")
    elif inputs:
        why = f"it would miss what the input {inputs[0]} holds in the other steps"
        _refuse(reader, system, body, "every", why, "let another system copy what it needs")
    elif system.phase in ("startup", *grammar.FRAME_PHASES):
        _refuse(reader, system, body, "every", f"the phase '{system.phase}' counts no steps")


def _follow(reader: Reader, record: Record, path: list[str], name: Scalar) -> list[Field] | None:
    """Each field along a path."""
    passed: list[Field] = []
    for step in path:
        of = passed[-1].type if passed else record
        if passed and (isinstance(of, Union) or not passed[-1].is_single):
            cause = f"{quote(name.text)} leads into a union, an array or a list"
            reader.error(name.place, cause, "keep the number in a field of its own")
            return None
        fields: dict[str, Field] = {}
        if isinstance(of, Record):
            if step in of.faulty_fields:
                return None
            fields = of.fields
        elif of is BUILT_IN["vec2"]:
            fields = {axis: Field(axis, name.place, BUILT_IN["f32"]) for axis in "xy"}
        if step not in fields:
            hint = reader.diagnostics.suggest(step, fields)
            reader.error(name.place, f"{record} has no field {quote('.'.join(path))}", hint)
            return None
        passed.append(fields[step])
    return passed


def _read_numbers(
    reader: Reader, name: Scalar, kind: type[Component] | type[Singleton], use: str
) -> NumberPlace | None:
    """Type.field, where both may have dots of their own."""
    steps = name.text.split(".")
    length = 1 if steps[0][:1].isupper() else 2
    if len(steps) <= length:
        reader.error(
            name.place, f"{use} {quote(name.text)}, which is not {kind.noun.title()}.field"
        )
        return None
    record = reader.find(Scalar(name.place, ".".join(steps[:length])), TYPES, (kind,), use)
    if not isinstance(record, Component | Singleton):
        return None
    fields = _follow(reader, record, steps[length:], name)
    if fields is None:
        return None
    last = fields[-1]
    of, count = last.type, last.length
    if of is BUILT_IN["vec2"]:
        of, count = BUILT_IN["f32"], 2 * count
    fits = not last.capacity and (count == 1 or kind is Singleton)
    if isinstance(of, Primitive) and is_number(of) and fits:
        saved = record.saved and all(each.saved for each in fields)
        return NumberPlace(record, tuple(steps[length:]), of, count, saved)
    is_point = last.type is BUILT_IN["vec2"] and last.is_single
    hint = f"write {name.text}.x or {name.text}.y" if is_point else ""
    reader.error(name.place, f"{use} '{name.text}', which is not a number", hint)
    return None


def _check_order(reader: Reader, system: System, body: Mapping) -> None:
    name = reader.scalar(body.get("order_by"), "'order_by'")
    if body.get("handles"):
        _refuse(reader, system, body, "order_by", "events come in the order that they were sent")
    elif name:
        system.descending = name.text.startswith("-")
        field = Scalar(name.place, name.text.removeprefix("-"))
        system.order_by = _read_numbers(reader, field, Component, f"{system} is ordered by")
    if not system.order_by or not isinstance(component := system.order_by.record, Component):
        return
    is_optional = any(member.optional for member in system.members if member.record is component)
    if is_optional or system.excludes(component):
        _refuse(reader, system, body, "order_by", f"not every row has {component}")
    elif not system.order_by.saved and not system.local:
        why = f"'{system.order_by}' is not saved, so the simulation cannot go by it"
        _refuse(reader, system, body, "order_by", why, "take out its 'saved: false'")
    elif component not in system.required:
        system.required.append(component)


def _add_reduction(
    reader: Reader, system: System, name: Scalar, numbers: NumberPlace, how: str
) -> None:
    singleton = numbers.record
    if singleton in system.writes and singleton not in system.reduced:
        reader.error(
            name.place, f"{system} both writes and reduces {singleton}", "take it out of 'writes'"
        )
    elif singleton not in system.reduced:
        system.members = [member for member in system.members if member.record is not singleton]
        system.members.append(Member(singleton, True, False, name.place, partial=True))
    for other in system.reductions:
        if other.record is singleton and all(a == b for a, b in zip(other.path, numbers.path)):
            reader.error(name.place, f"{system} reduces '{other}' already")
    system.reductions[numbers] = how


def _check_reduces(reader: Reader, system: System, body: Mapping) -> None:
    for name, node in reader.mapping(body.get("reduces"), "'reduces'").entries.values():
        numbers = _read_numbers(reader, name, Singleton, f"{system} reduces")
        how = reader.scalar(node, "a way to reduce")
        if how and how.text not in REDUCERS:
            reader.error(
                how.place, f"unknown way to reduce {quote(how.text)}", "use: sum, min, max"
            )
        elif how and numbers:
            _add_reduction(reader, system, name, numbers, how.text)
    reasons = {
        "it handles an event": body.get("handles"),
        "it names no component": not system.per_entity and not body.get("order_by"),
        "it is exclusive": system.exclusive,
        "it has 'order_by'": system.order_by,
    }
    if why := next((reason for reason, holds in reasons.items() if holds), ""):
        _refuse(reader, system, body, "reduces", why, "list the singleton in 'writes' instead")
    elif len(system.reduced) > MAX_REDUCED:
        _refuse(reader, system, body, "reduces", f"it may name at most {MAX_REDUCED} singletons")


def _check_grain(reader: Reader, system: System, body: Mapping) -> None:
    system.grain = read_whole(reader, body.get("grain"), 1, MAX_GRAIN) or 0
    if why := system.one_thread_because:
        _refuse(reader, system, body, "grain", f"{why}, so it stays on one thread", "take it out")


def _check_scratch(reader: Reader, system: System, body: Mapping) -> None:
    if name := reader.scalar(body.get("scratch"), "'scratch'"):
        system.scratch = reader.find(name, TYPES, (Struct,), f"{system} has as its scratch")


def check_running(reader: Reader, system: System, body: Mapping) -> None:
    _check_edits(reader, system, body)
    checks = {
        "for": _check_for,
        "order_by": _check_order,
        "reduces": _check_reduces,
        "every": _check_every,
        "grain": _check_grain,
        "scratch": _check_scratch,
    }
    for key, check in checks.items():
        if body.get(key):
            check(reader, system, body)
