"""Reads what machines and trees share: the names of C functions, and lengths of time."""

import math

from ..model.behaviour import RETURNS, Behaviour, Function, Role, Seconds
from ..model.schema import BUILT_IN, Event
from ..syntax.diagnostics import quote
from ..syntax.nodes import Node, Sequence
from .reader import Reader
from .values import read_value

MAX_FUNCTIONS = 65_535


def _signature(role: Role, event: Event | None) -> str:
    extra = f", {event.name}" if event else ", seconds" * (role == "action")
    return f"{RETURNS[role]} (row{extra})"


def read_function(
    reader: Reader, owner: Behaviour, node: Node | None, role: Role, event: Event | None = None
) -> Function | None:
    name = reader.scalar(node, "a function's name")
    if name is None or not reader.check_name(name, "function"):
        return None
    if name.text not in owner.functions and len(owner.functions) == MAX_FUNCTIONS:
        reader.error(owner.place, f"{owner} names more than {MAX_FUNCTIONS:,} functions")
        return None
    new = Function(name.text, name.place, role, event, len(owner.functions) + 1)
    first = owner.functions.setdefault(name.text, new)
    if (first.role, first.event) != (role, event):
        cause = (
            f"{quote(name.text)} would be {_signature(role, event)} here, "
            f"and {_signature(first.role, first.event)} elsewhere in {owner}"
        )
        reader.error(name.place, cause, "give the two uses different names", first.place)
    return first


def read_seconds(reader: Reader, node: Node | None) -> Seconds | None:
    """A number, or [least, most]."""
    if node is None:
        return None
    items = node.items if isinstance(node, Sequence) else [node]
    values = [read_value(reader, item, BUILT_IN["f32"], 0.0) for item in items[:3]]
    if len(values) in (1, 2) and 0 <= values[0] <= values[-1] < math.inf:
        return values[0], values[-1]
    reader.error(node.place, "a time is a number of seconds from 0 up, or [least, most]")
    return 0.0, 0.0
