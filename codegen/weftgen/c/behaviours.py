"""What the templates need to know about a machine or a tree: its prototypes and its tables."""

from typing import Any

from ..model.behaviour import (
    CLOCKED,
    MARKED,
    RETURNS,
    Behaviour,
    Function,
    Machine,
    Seconds,
    Transition,
    Tree,
)
from ..model.names import field_name, times_pointer
from ..model.schema import Primitive, System
from . import literals

Members = dict[str, str | int | bool]

F32 = Primitive("f32", "float", 4, 0.0)


def _constant(owner: Behaviour, function: Function | None) -> str:
    return f"{owner.system.c_name}_Call_{function.name}" if function else ""


def _function(owner: Behaviour, function: Function) -> dict[str, str]:
    parameter = argument = ""
    if function.event:
        parameter = f", const {function.event.c_name} *event"
        argument = f", (const {function.event.c_name} *)argument"
    elif function.role == "action":
        parameter, argument = ", float seconds", ", *(const float *)argument"
    name = f"{owner.system.c_name}_{function.name}"
    call = f"{name}(*it{argument});"
    return {
        "prototype": f"{RETURNS[function.role]} {name}({owner.system.c_name}_Row it{parameter})",
        "constant": _constant(owner, function),
        "case": f"{call} return 0;" if function.role == "effect" else f"return {call}",
    }


def _timing(seconds: Seconds | None) -> Members:
    pairs = zip(("soonest", "latest"), seconds or (0, 0), strict=True)
    return {name: literals.number(value, F32) for name, value in pairs}


def _row(members: Members) -> str:
    """By position, since C++17 has no designators."""
    return literals.braces("true" if each is True else str(each or 0) for each in members.values())


def _transition_row(machine: Machine, transition: Transition) -> str:
    row: Members = {
        "to": f"{machine.component.c_name}State_{transition.to}",
        "signal": machine.signals[transition.signal] if transition.signal else 0,
        "condition": _constant(machine, transition.condition),
        "unless": _constant(machine, transition.unless),
        "action": _constant(machine, transition.action),
    }
    return _row(row | _timing(transition.after))


def _machine_tables(machine: Machine) -> dict[str, Any]:
    states: list[tuple[str, str]] = []
    transitions: list[str] = []
    for state in machine.states.values():
        functions = [_constant(machine, f) or "0" for f in (state.enter, state.update, state.exit)]
        first = len(transitions)
        transitions += [_transition_row(machine, each) for each in state.transitions]
        states.append(
            (state.name, literals.braces([*functions, str(first), str(len(transitions))]))
        )
    return {"states": states, "transitions": transitions}


def _tree_tables(tree: Tree) -> dict[str, Any]:
    marks, clocks, rows = tree.indices(MARKED), tree.indices(CLOCKED), []
    for index, node in enumerate(tree.nodes):
        action = node.function.name if node.function and node.kind == "action" else ""
        row: Members = {
            "kind": f"WEFTP_NODE_{node.kind.upper()}",
            "end": node.end,
            "mark": marks.get(index, 0),
            "clock": clocks.get(index, 0),
            "function": _constant(tree, node.function),
            "abort": _constant(tree, node.abort),
            "shown": f"{tree.component.c_name}Action_{action}" if action else "",
            "reactive": node.reactive,
            "any": node.any,
            "times": f"{node.times}u" if node.times else "",
        }
        rows.append(_row(row | _timing(node.seconds)))
    return {"nodes": rows, "shape": tree.shape}


def template_and_values(system: System, paths: dict[System, str]) -> tuple[str, dict[str, Any]]:
    """For the header of any system."""
    owner = system.part_of
    if owner is None:
        return "system.h.j2", {}
    values: dict[str, Any] = {
        "owner": owner,
        "main": owner.system.c_name,
        "times_pointer": times_pointer(owner.system),
        "main_header": paths[owner.system],
        "functions": [_function(owner, each) for each in owner.functions.values()],
        "handler_headers": [paths[each].partition("/")[2] for each in owner.handlers],
    }
    if isinstance(owner, Tree):
        return "tree.h.j2", values | _tree_tables(owner)
    assert isinstance(owner, Machine)
    if system is owner.system:
        return "machine.h.j2", values | _machine_tables(owner)
    signals = [(s.field, n) for s, n in owner.signals.items() if s.event is system.handles]
    heard = [(field and field_name(field), number) for field, number in signals]
    return "machine_handler.h.j2", values | {"signals": heard}
