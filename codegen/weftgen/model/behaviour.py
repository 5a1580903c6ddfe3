"""A checked state machine or behaviour tree."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from ..syntax.diagnostics import Place
from .schema import Component, Event, System

# What a C function is for, and so what it returns.
Role = Literal["condition", "effect", "action"]
RETURNS = {"condition": "bool", "effect": "void", "action": "weft_Status"}
Seconds = tuple[float, float]  # the least and the most


@dataclass(frozen=True)
class Function:
    name: str
    place: Place
    role: Role
    event: Event | None
    number: int  # from 1


@dataclass(eq=False)
class Behaviour:
    name: str
    place: Place
    functions: dict[str, Function] = field(default_factory=dict)
    component: Component = field(init=False)
    system: System = field(init=False)
    handlers: list[System] = field(default_factory=list)  # one for each event that it hears

    noun: ClassVar[str]

    def __str__(self) -> str:
        return f"{self.noun} '{self.name}'"


@dataclass(frozen=True)
class Signal:
    """An event, as heard by the entity in one of its fields, or with no field by every entity."""

    event: Event
    field: str


@dataclass(frozen=True)
class Transition:
    to: str
    signal: Signal | None
    condition: Function | None
    unless: Function | None
    action: Function | None
    after: Seconds | None


@dataclass
class State:
    name: str
    place: Place
    external: bool
    enter: Function | None
    update: Function | None
    exit: Function | None
    transitions: list[Transition] = field(default_factory=list)  # the machine's, then its own


@dataclass(eq=False)
class Machine(Behaviour):
    noun = "machine"
    initial: str = ""
    states: dict[str, State] = field(default_factory=dict)
    signals: dict[Signal, int] = field(default_factory=dict)  # numbered from 1


@dataclass
class TreeNode:
    kind: str
    parent: int
    end: int = 0  # the index after its last descendant
    function: Function | None = None
    abort: Function | None = None
    reactive: bool = False
    any: bool = False
    times: int = 0
    seconds: Seconds | None = None


@dataclass(eq=False)
class Tree(Behaviour):
    noun = "tree"
    nodes: list[TreeNode] = field(default_factory=list)  # each before its descendants
    shape: str = ""  # ends the names of the fields that hold its progress

    @property
    def actions(self) -> list[str]:
        return [each.name for each in self.functions.values() if each.role == "action"]

    def indices(self, kinds: tuple[str, ...]) -> dict[int, int]:
        """Numbers the nodes of these kinds."""
        chosen = [index for index, node in enumerate(self.nodes) if node.kind in kinds]
        return {index: number for number, index in enumerate(chosen)}


MARKED = ("sequence", "selector", "parallel", "repeat", "wait", "action")
CLOCKED = ("cooldown", "wait", "action")
