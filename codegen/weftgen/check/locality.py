"""Keeps the simulation and what is local apart, so that no machine's own state can steer it."""

from ..model.schema import Buffer, Component, Declaration, Singleton, System, is_local
from ..syntax.diagnostics import Place
from ..syntax.nodes import Mapping, Scalar
from .reader import TYPES, Reader


def _place(reader: Reader, body: Mapping, named: Declaration, *keys: str) -> Place:
    """Where one of those keys names it."""
    for node in map(body.get, keys):
        items = reader.items(node)
        if isinstance(node, Mapping):
            items = [name for name, _ in node.entries.values()]
        for item in items:
            if isinstance(item, Scalar) and named.name in item.text.split("."):
                return item.place
    return body.place


def _simulation_keys(reader: Reader, system: System, body: Mapping) -> list[str]:
    """Those with which it does what only a part of the simulation may."""
    names = [item.text for item in reader.items(body.get("writes")) if isinstance(item, Scalar)]
    # A tag has no member, so it is not among the system's writes.
    tags = [d for n in names for d in reader.candidates(TYPES, n) if isinstance(d, Component)]
    written = [each for each in system.writes if each not in system.reduced]
    uses = {
        "writes": tags or not all(map(is_local, [*written, *system.written_buffers])),
        "reduces": not all(map(is_local, system.reduced)),
        "emits": any(not event.input for event in system.emits),
        "added": reader.items(body.get("added")),
        "changed": reader.items(body.get("changed")),
        "exclusive": system.exclusive,
        "edits": system.edits,
        "spawns": system.may_spawn,
        "destroys": system.may_destroy,
    }
    return [key for key, used in uses.items() if used]


def _check_simulation(reader: Reader, system: System, body: Mapping) -> None:
    def refuse(named: Declaration, keys: list[str], fault: str, remedy: str) -> None:
        could_be_local = not _simulation_keys(reader, system, body) and not system.grain
        hint = "give the system 'local: true'" if could_be_local else f"take it out, and {remedy}"
        cause = f"{system} is part of the simulation, and {named} is {fault}"
        reader.error(_place(reader, body, named, *keys), cause, hint)

    switches = [condition.singleton for condition in system.conditions]
    read: list[Component | Singleton | Buffer] = [*system.reads, *system.lookups, *switches]
    for data in filter(is_local, read):
        remedy = "let a ui system send what it needs in an event with 'input: true'"
        refuse(data, ["reads", "lookups", "when"], "local", remedy)
    written: list[Component | Singleton | Buffer] = [*system.writes, *system.written_buffers]
    for data in filter(is_local, written):
        refuse(data, ["writes", "reduces"], "local", "write it from a ui or local system")
    for event in system.emits:
        if event.input:
            refuse(event, ["emits"], "input to it", "send an ordinary event")


def _check_outsider(reader: Reader, system: System, body: Mapping) -> None:
    who = f"the phase '{system.phase}'" if system.draws else "a local system"
    allowed = {"writes": "local data", "reduces": "local data", "emits": "input events"}
    for key in _simulation_keys(reader, system, body):
        fault = f"may list only {allowed[key]} in" if key in allowed else "cannot have"
        reason = "only reads the simulation"
        if key in ("added", "changed"):
            reason = "keeps no copy to compare with"
        place = "the phase 'late'" if system.draws else "a system that is not local"
        cause = f"{system} {fault} '{key}': {who} {reason}"
        reader.error(reader.key_place(body, key), cause, f"do this in {place}")


def check_locality(reader: Reader, system: System, body: Mapping) -> None:
    system.confirmed = reader.flag(body.get("confirmed"))
    if system.confirmed and not (system.local and body.get("handles")):
        cause = "'confirmed' is for a handler with 'local: true'"
        reader.error(reader.key_place(body, "confirmed"), cause)
    if system.draws and not reader.flag(body.get("local"), True):
        cause = f"{system} is in the phase '{system.phase}', so it is local"
        reader.error(reader.key_place(body, "local"), cause)
    if system.local:
        _check_outsider(reader, system, body)
    else:
        _check_simulation(reader, system, body)
    system.serial |= system.local and not system.draws
