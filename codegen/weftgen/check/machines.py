"""Checks a state machine's states and transitions. Its events must be checked first."""

from ..model.behaviour import Machine, Signal, State, Transition
from ..model.schema import BUILT_IN, Event
from ..syntax import grammar
from ..syntax.diagnostics import quote
from ..syntax.nodes import Mapping, Node, Scalar
from .leaves import read_function, read_seconds
from .reader import TYPES, Reader

MAX_STATES = 1024
MAX_TRANSITIONS = 65_535  # one of the machine's own counts once for each state that it leaves
EVERYONE = "*"


def read_states(reader: Reader, machine: Machine, body: Mapping) -> dict[str, Mapping]:
    """Gives each state's body."""
    bodies: dict[str, Mapping] = {}
    for name, node in reader.mapping(body.get("states"), "'states'").entries.values():
        if len(bodies) == MAX_STATES:
            reader.error(name.place, f"{machine} has more than {MAX_STATES:,} states")
            break
        reader.check_name(name, "state")
        own = bodies[name.text] = reader.keys(node, grammar.STATE, f"state {quote(name.text)}")
        enter, update, leave = (
            read_function(reader, machine, own.get(key), "effect")
            for key in ("enter", "update", "exit")
        )
        external = reader.flag(own.get("external"))
        machine.states[name.text] = State(name.text, name.place, external, enter, update, leave)
    if not bodies:
        reader.error(machine.place, f"{machine} has no states", "as in: states: {idle: {}}")
    initial = _find_state(reader, machine, body.get("initial"))
    machine.initial = initial or next(iter(bodies), "")
    return bodies


def _find_state(reader: Reader, machine: Machine, node: Node | None) -> str:
    name = reader.scalar(node, "a state")
    if name and name.text not in machine.states:
        hint = reader.diagnostics.suggest(name.text, machine.states)
        reader.error(name.place, f"{machine} has no state {quote(name.text)}", hint)
    return name.text if name and name.text in machine.states else ""


def _read_signal(reader: Reader, machine: Machine, name: Scalar) -> Signal | None:
    """EVENT, EVENT.field or EVENT.*, where EVENT may itself have a dot."""
    text, _, field = name.text.rpartition(".")
    if not text or field[:1].isupper():
        text, field = name.text, ""
    event = reader.find(Scalar(name.place, text), TYPES, (Event,), f"{machine} waits for")
    if event is None or field in event.faulty_fields:
        return None
    entities = [
        each.name
        for each in event.fields.values()
        if each.type is BUILT_IN["entity"] and not each.count and not each.capacity
    ]
    choices = ", ".join(f"{text}.{each}" for each in entities[:12])
    hint = f"write {choices + ' or, ' if choices else ''}for every entity, {text}.{EVERYONE}"
    if field == EVERYONE:
        return Signal(event, "")
    if field in entities or (not field and len(entities) < 2):
        return Signal(event, field or "".join(entities))
    if field:
        reader.error(name.place, f"{event} has no entity field {quote(field)}", hint)
    else:
        reader.error(name.place, f"{event} names several entities: say which one hears it", hint)
    return None


def _read_transition(reader: Reader, machine: Machine, body: Mapping) -> list[Transition]:
    """One for each signal in `on`."""
    to = _find_state(reader, machine, body.get("to"))
    if not body.get("to"):
        reader.error(body.place, "this transition leads nowhere", "as in: {after: 2, to: idle}")
    after = read_seconds(reader, body.get("after"))
    names = reader.names(body.get("on"), "'on'")
    if (on := body.get("on")) and not reader.items(on):
        reader.error(on.place, "'on' lists no event")
    signals = [_read_signal(reader, machine, name) for name in names]
    untriggered: list[Signal | None] = [None]
    found: list[Transition] = []
    for signal in filter(None, signals) if names else untriggered:
        event = signal.event if signal else None
        if signal:
            machine.signals.setdefault(signal, len(machine.signals) + 1)
        condition = read_function(reader, machine, body.get("if"), "condition", event)
        unless = read_function(reader, machine, body.get("unless"), "condition", event)
        action = read_function(reader, machine, body.get("do"), "effect", event)
        found.append(Transition(to, signal, condition, unless, action, after))
    return found


def _add(state: State, transitions: list[Transition], total: int) -> int:
    if total <= MAX_TRANSITIONS:
        state.transitions += transitions
    return total + len(transitions)


def _report_unreachable(reader: Reader, machine: Machine) -> None:
    reached = {machine.initial, *(s.name for s in machine.states.values() if s.external)}
    pending = list(reached)
    while pending:
        for transition in machine.states[pending.pop()].transitions:
            if transition.to not in reached:
                reached.add(transition.to)
                pending.append(transition.to)
            if transition == Transition(transition.to, None, None, None, transition.action, None):
                break  # it is always taken
    for state in machine.states.values():
        if state.name not in reached:
            cause = f"state '{state.name}' of {machine} cannot be reached from '{machine.initial}'"
            hint = "add a transition to it; if a prefab or C code selects it, add external: true"
            reader.error(state.place, cause, hint)


def read_transitions(
    reader: Reader, machine: Machine, body: Mapping, states: dict[str, Mapping]
) -> None:
    faults, total = len(reader.diagnostics.faults), 0
    for node in reader.items(body.get("transitions")):
        own = reader.keys(node, grammar.MACHINE_TRANSITION, "a transition")
        shared = _read_transition(reader, machine, own)
        listed = reader.names(own.get("from"), "'from'")
        sources = [_find_state(reader, machine, name) for name in listed]
        if not listed and shared and total <= MAX_TRANSITIONS:
            sources = [name for name in machine.states if name != shared[0].to]
        for name in filter(None, sources):
            total = _add(machine.states[name], shared, total)
    for name, state in states.items():
        for node in reader.items(state.get("transitions")):
            own = reader.keys(node, grammar.TRANSITION, "a transition")
            total = _add(machine.states[name], _read_transition(reader, machine, own), total)
    if total > MAX_TRANSITIONS:
        reader.error(machine.place, f"{machine} has more than {MAX_TRANSITIONS:,} transitions")
    # A transition that could not be read may be the one that reaches a state.
    if states and len(reader.diagnostics.faults) == faults and not reader.has_broken_import:
        _report_unreachable(reader, machine)
