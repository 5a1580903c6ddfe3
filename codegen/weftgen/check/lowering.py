"""Writes each machine and tree into the schema as the enums, component and system that it is.

The ordinary checks then apply to them, and saves, the schedule and tools need know nothing more.
"""

from dataclasses import dataclass, field

from ..model.behaviour import CLOCKED, MARKED, Behaviour, Machine, Tree
from ..model.names import snake_case
from ..model.schema import Component, System
from ..syntax import grammar
from ..syntax.diagnostics import Place
from ..syntax.nodes import Mapping, Node, Scalar, Sequence
from .machines import read_states, read_transitions
from .reader import TYPES, Reader
from .systems import SYSTEMS
from .trees import read_tree

Entries = dict[str, tuple[Scalar, Node]]
HEADER = "weft/internal/ai.h"
STEP_PHASES = ("input", "update", "physics", "late")


def _node(value: object, place: Place) -> Node:
    """As if value had been written at place."""
    if isinstance(value, Scalar | Sequence | Mapping):
        return value
    if isinstance(value, list):
        return Sequence(place, [_node(item, place) for item in value])
    if isinstance(value, dict):
        return Mapping(place, {k: (Scalar(place, k), _node(v, place)) for k, v in value.items()})
    return Scalar(place, str(value), quoted=True)


def _chosen(body: Mapping, keys: list[str]) -> Entries:
    return {key: pair for key, pair in body.entries.items() if key in keys}


def _machine_fields(machine: Machine) -> dict[str, object]:
    state = {"type": f"{machine.name}State", "default": machine.initial}
    return {
        "state": state | {"doc": "Write another to go there when the machine next runs."},
        "entered": state | {"doc": "The state whose enter function ran last."},
        "time": {"type": "f64", "doc": "Seconds in that state."},
        "luck": {"type": "f32", "doc": "From 0 up to 1, drawn on entering. It picks the timeouts."},
        "started": {"type": "bool", "doc": "False until the first enter."},
    }


def _tree_fields(tree: Tree) -> dict[str, object]:
    shown = "The action that is running, for tools and drawing."
    return {
        "result": {"type": f"{tree.name}Result", "doc": "What the root last gave."},
        "running": {"type": f"{tree.name}Action", "saved": False, "doc": shown},
        "time": {"type": "f64", "doc": "Seconds that the tree has run."},
        f"marks_{tree.shape}": {
            "type": "u32",
            "count": len(tree.indices(MARKED)) or 1,
            "doc": "Private. Named for the tree's shape, so a save of another shape starts afresh.",
        },
        f"clocks_{tree.shape}": {"type": "f64", "count": len(tree.indices(CLOCKED)) or 1},
    }


@dataclass
class _Pending:
    behaviour: Behaviour
    body: Mapping
    states: dict[str, Mapping] = field(default_factory=dict)


class Lowering:
    """Check `root` in place of the file's own, then call finish()."""

    def __init__(self, reader: Reader, root: Mapping) -> None:
        self.reader, self.pending = reader, list[_Pending]()
        self.root = Mapping(root.place, dict(root.entries))
        if not root.get("machines") and not root.get("trees"):
            return
        self.sections: dict[str, Entries] = {
            key: dict(reader.mapping(root.get(key), f"'{key}'").entries)
            for key in ("enums", "components", "systems")
        }
        order = {key: rank for rank, key in enumerate(root.entries)}
        ranks = dict.fromkeys(self.sections["systems"], order.get("systems", 0))
        for key in (key for key in order if key in ("machines", "trees")):
            for name, node in reader.mapping(root.get(key), f"'{key}'").entries.values():
                kind: type[Behaviour] = Machine if key == "machines" else Tree
                if reader.check_name(name, kind.noun, capitalised=True):
                    self._lower(kind(name.text, name.place), node)
                    ranks.setdefault(snake_case(name.text), order[key])
        systems = sorted(self.sections["systems"].items(), key=lambda pair: ranks[pair[0]])
        self.sections["systems"] = dict(systems)
        for key, entries in self.sections.items():
            self.root.entries[key] = Scalar(root.place, key), Mapping(root.place, entries)
        if self.pending and HEADER not in reader.module.includes:
            reader.module.includes.append(HEADER)

    def _declare(self, owner: Behaviour, section: str, name: str, body: object) -> bool:
        entry = Scalar(owner.place, name), _node(body, owner.place)
        first, _ = self.sections[section].setdefault(name, entry)
        if first is not entry[0]:
            cause = f"{owner} needs the name '{name}' for its {section[:-1]}, and that is taken"
            self.reader.error(owner.place, cause, "rename one of them", first.place)
        return first is entry[0]

    def _declare_enum(self, owner: Behaviour, suffix: str, values: list[object], doc: str) -> bool:
        return self._declare(owner, "enums", owner.name + suffix, {"doc": doc, "values": values})

    def _declare_enums(self, pending: _Pending) -> bool:
        owner = pending.behaviour
        if isinstance(owner, Tree):
            actions: list[object] = ["none", *(each for each in owner.actions if each != "none")]
            results: list[object] = ["running", "success", "failure"]  # as in weft_Status
            return all(
                [
                    self._declare_enum(owner, "Action", actions, f"The actions of {owner}."),
                    self._declare_enum(owner, "Result", results, f"The results of {owner}."),
                ]
            )
        assert isinstance(owner, Machine)
        values: list[object] = []
        for name, body in pending.states.items():
            if grammar.LOWER_NAME.fullmatch(name):
                place, own = owner.states[name].place, _chosen(body, list(grammar.ENUM_VALUE))
                values.append(_node({name: Mapping(place, own)}, place))
        sound = bool(values) and len(values) == len(pending.states)
        return sound and self._declare_enum(owner, "State", values, f"The states of {owner}.")

    def _component(self, owner: Behaviour, body: Mapping, built_in: dict[str, object]) -> Mapping:
        fields = dict(built_in)
        own = self.reader.mapping(body.get("fields"), "'fields'").entries
        for name, _ in (pair for key, pair in own.items() if key in fields):
            self.reader.error(name.place, f"every {owner.noun} has a field '{name.text}' already")
        merged = self.reader.mapping(_node(fields, owner.place), "'fields'")
        merged.entries |= {key: pair for key, pair in own.items() if key not in fields}
        entries = _chosen(body, ["doc", "was", "requires"])
        return Mapping(body.place, entries | {"fields": (Scalar(body.place, "fields"), merged)})

    def _system(self, owner: Behaviour, body: Mapping) -> Mapping:
        entries = _chosen(body, list(grammar.BEHAVIOUR_SYSTEM))
        phase = body.get("phase")
        if isinstance(phase, Scalar) and phase.text in set(grammar.PHASES) - set(STEP_PHASES):
            cause = f"{owner} runs at every step, so it cannot be in '{phase.text}'"
            self.reader.error(phase.place, cause, "use: " + ", ".join(STEP_PHASES))
            del entries["phase"]
        writes = self.reader.items(body.get("writes"))
        if not any(isinstance(each, Scalar) and each.text == owner.name for each in writes):
            writes = [Scalar(owner.place, owner.name), *writes]
        for each in self.reader.items(body.get("optional")):
            if isinstance(each, Scalar) and each.text == owner.name:
                self.reader.error(each.place, f"{owner} cannot run without its own component")
        entries["writes"] = Scalar(owner.place, "writes"), Sequence(owner.place, writes)
        return Mapping(body.place, entries)

    def _lower(self, owner: Behaviour, node: Node) -> None:
        keys = grammar.TREE if isinstance(owner, Tree) else grammar.MACHINE
        pending = _Pending(owner, self.reader.keys(node, keys, str(owner)))
        if isinstance(owner, Tree):
            read_tree(self.reader, owner, pending.body)
            fields = _tree_fields(owner)
        else:
            assert isinstance(owner, Machine)
            pending.states = read_states(self.reader, owner, pending.body)
            fields = _machine_fields(owner)
        if not self._declare_enums(pending):
            fields = {"time": "f64"}  # keeps the component, so that its users raise no more faults
        component = self._component(owner, pending.body, fields)
        system = self._system(owner, pending.body)
        if self._declare(owner, "components", owner.name, component):
            if self._declare(owner, "systems", snake_case(owner.name), system):
                self.pending.append(pending)

    def _add_handlers(self, machine: Machine, body: Mapping) -> None:
        """They run just before the machine, so it acts on an event in the step that brings it."""
        main = machine.system
        if main.reductions and machine.signals:
            cause = f"{machine} hears events outside its loop, so it cannot have 'reduces'"
            place = self.reader.key_place(body, "reduces")
            self.reader.error(place, cause, "reduce in a system of its own")
        for event in dict.fromkeys(signal.event for signal in machine.signals):
            name = f"{main.name}_on_{snake_case(event.c_name)}"
            handler = System(name, main.place, main.module, phase=main.phase, exclusive=True)
            handler.doc = f"Brings each {event.name} to {machine}."
            handler.handles, handler.conditions = event, main.conditions
            handler.after, handler.before = dict(main.after), {main: main.place}
            handler.part_of, handler.scratch = machine, main.scratch
            if self.reader.declare(SYSTEMS, handler):
                machine.handlers.append(handler)

    def finish(self) -> None:
        module, declared = self.reader.module, self.reader.declared
        for pending in self.pending:
            owner = pending.behaviour
            component = declared[TYPES].get(owner.name)
            system = declared[SYSTEMS][snake_case(owner.name)]
            if isinstance(component, Component) and isinstance(system, System):
                owner.component, owner.system, system.part_of = component, system, owner
                module.behaviours.append(owner)
                if isinstance(owner, Machine):
                    read_transitions(self.reader, owner, pending.body, pending.states)
                    self._add_handlers(owner, pending.body)
        for system in module.systems:
            for later, place in list(system.before.items()):
                system.before |= dict.fromkeys(_handlers(later), place)
        module.systems = [each for s in module.systems for each in [*_handlers(s), s]]


def _handlers(system: System) -> list[System]:
    owner = system.part_of
    return owner.handlers if owner and owner.system is system else []
