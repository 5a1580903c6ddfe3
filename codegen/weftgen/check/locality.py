"""Keeps the simulation and what is local apart, so that no machine's own state can steer it."""

from ..model.schema import Buffer, Component, Declaration, Singleton, System
from ..syntax.diagnostics import Place
from ..syntax.nodes import Mapping, Scalar
from .reader import Reader


def _is_local(data: Component | Singleton | Buffer) -> bool:
    return not isinstance(data, Component) and data.local


def _place(reader: Reader, body: Mapping, key: str, named: Declaration) -> Place:
    """Where that key names it."""
    node = body.get(key)
    items = reader.items(node)
    if isinstance(node, Mapping):
        items = [name for name, _ in node.entries.values()]
    for item in items:
        if isinstance(item, Scalar) and named.name in item.text.split("."):
            return item.place
    return body.place


def _check_simulation(reader: Reader, system: System, body: Mapping) -> None:
    named: dict[str, list[Component | Singleton | Buffer]] = {
        "reads": [*system.reads],
        "writes": [
            *(each for each in system.writes if each not in system.reduced),
            *system.written_buffers,
        ],
        "reduces": [*system.reduced],
        "lookups": system.lookups,
        "when": [condition.singleton for condition in system.conditions],
    }
    for key, listed in named.items():
        for data in filter(_is_local, listed):
            cause = f"{system} is part of the simulation, and {data} is local"
            hint = "send what it needs in an event with 'input: true', or give it 'local: true'"
            reader.error(_place(reader, body, key, data), cause, hint)
    for event in system.emits:
        if event.input:
            cause = f"{system} is part of the simulation, and {event} is input to it"
            hint = "send it from a ui or local system, or send an ordinary event"
            reader.error(_place(reader, body, "emits", event), cause, hint)


def _check_outsider(reader: Reader, system: System, body: Mapping) -> None:
    written = [each for each in system.writes if not _is_local(each)]
    tags = len(reader.items(body.get("writes"))) > len(system.writes) + len(system.written_buffers)
    forbidden = {
        "writes": any(each not in system.reduced for each in written) or tags,
        "reduces": any(each in system.reduced for each in written),
        "emits": any(not event.input for event in system.emits),
        "added": reader.items(body.get("added")),
        "changed": reader.items(body.get("changed")),
        "exclusive": system.exclusive,
        "edits": system.edits,
        "spawns": system.may_spawn,
        "destroys": system.may_destroy,
    }
    allowed = {"writes": "local data", "reduces": "local data", "emits": "input events"}
    for key in (key for key, holds in forbidden.items() if holds):
        who = f"the phase '{system.phase}'" if system.draws else "a local system"
        cause = f"{system} cannot have '{key}': {who} only reads the simulation"
        hint = (
            "do this in the phase 'late'"
            if system.draws
            else "do this in a system that is not local"
        )
        if key in allowed:
            hint = f"it may list only {allowed[key]} here; {hint}"
        reader.error(reader.key_place(body, key), cause, hint)


def check_locality(reader: Reader, system: System, body: Mapping) -> None:
    system.confirmed = reader.flag(body.get("confirmed"))
    if system.confirmed and not (system.local and body.get("handles")):
        cause = "'confirmed' is for a handler with 'local: true'"
        reader.error(reader.key_place(body, "confirmed"), cause)
    (_check_outsider if system.local else _check_simulation)(reader, system, body)
    system.serial |= system.local and not system.draws
