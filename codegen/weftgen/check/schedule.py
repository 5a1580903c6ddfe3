"""Puts the systems in order, and groups neighbours that may overlap into stages."""

import heapq

from ..model.schema import Declaration, Stage, System
from ..syntax.diagnostics import Diagnostics, Place
from ..syntax.grammar import FRAME_PHASES, PHASES
from .ordering import dependencies_first

Predecessors = dict[System, dict[System, Place]]


def _predecessors(systems: list[System], diagnostics: Diagnostics) -> Predecessors:
    earlier: Predecessors = {system: {} for system in systems}
    for system in systems:
        pairs = [(other, system, place) for other, place in system.after.items()]
        pairs += [(system, other, place) for other, place in system.before.items()]
        for first, second, place in pairs:
            if first.phase == second.phase:
                earlier[second][first] = place
            elif PHASES.index(first.phase) > PHASES.index(second.phase):
                cause = (
                    f"{first} cannot run before '{second.name}': "
                    f"its phase '{first.phase}' comes after '{second.phase}'"
                )
                diagnostics.error(place, cause)
    return earlier


def _order(systems: list[System], earlier: Predecessors, diagnostics: Diagnostics) -> list[System]:
    """The order of declaration, where only a system that asks for another place moves."""
    acyclic = dependencies_first(systems, earlier.__getitem__, "runs after", diagnostics)
    declared = {system: index for index, system in enumerate(systems)}
    wish = dict(declared)
    for system in reversed(acyclic):
        ahead_of = [wish[other] for other in system.before if other.phase == system.phase]
        wish[system] = min([wish[system], *ahead_of])

    later: dict[System, list[System]] = {system: [] for system in systems}
    for system in systems:
        for other in earlier[system]:
            later[other].append(system)
    waiting = {system: len(earlier[system]) for system in systems}

    def rank(system: System) -> tuple[int, int, int]:
        return PHASES.index(system.phase), wish[system], declared[system]

    ready = sorted(rank(system) for system in systems if not waiting[system])
    ordered: list[System] = []
    while ready:
        ordered.append(systems[heapq.heappop(ready)[2]])
        for system in later[ordered[-1]]:
            waiting[system] -= 1
            if not waiting[system]:
                heapq.heappush(ready, rank(system))
    return ordered


def _read_by(system: System) -> list[Declaration]:
    switches = [condition.singleton for condition in system.conditions]
    ordering = [system.order_by.record] if system.order_by else []
    return [*system.reads, *system.lookups, *system.watches, *switches, *ordering]


def _written_by(system: System) -> list[Declaration]:
    return [*system.writes, *system.written_buffers]


class StageUse:
    """What the systems of a stage touch, each thing with one system that does."""

    def __init__(self) -> None:
        self.systems: dict[System, None] = {}
        self.readers: dict[Declaration, System] = {}
        self.writers: dict[Declaration, System] = {}
        self.senders: dict[Declaration, System] = {}
        self.followers: dict[System, System] = {}

    def add(self, system: System) -> None:
        self.systems[system] = None
        self.readers.update(dict.fromkeys(_read_by(system), system))
        self.writers.update(dict.fromkeys(_written_by(system), system))
        self.senders.update(dict.fromkeys(system.emits, system))
        self.followers.update(dict.fromkeys(system.before, system))

    def conflict(self, system: System) -> str:
        """Why a later system cannot overlap with these, or "" when it can."""
        first, name = next(iter(self.systems)), system.name
        if first.phase != system.phase:
            return f"{first.name} is in the phase {first.phase}, and {name} in {system.phase}"
        if system.phase in FRAME_PHASES:
            return f"{system.phase} systems run in order, on the calling thread"
        for each in (first, system):
            if each.exclusive:
                return f"{each.name} is exclusive"
        if (last := next(reversed(self.systems))).edits_later:
            return f"the later edits of {last.name} take effect when it ends"
        if system.edits_later and system.subjects:
            return f"the later edits of {name} take effect after each event"
        for other in [*system.after, self.followers.get(system)]:
            if other and other in self.systems:
                return f"{name} is declared to run after {other.name}"
        for data in _written_by(system):
            if data in self.writers:
                return f"{self.writers[data].name} and {name} both write {data.name}"
            if data in self.readers:
                return f"{name} writes {data.name}, which {self.readers[data].name} reads"
        for read in _read_by(system):
            if read in self.writers:
                return f"{name} reads {read.name}, which {self.writers[read].name} writes"
        if (event := system.handles) and event in self.senders:
            return f"{name} handles {event.name}, which {self.senders[event].name} emits"
        return ""


def plan(systems: list[System], diagnostics: Diagnostics) -> list[Stage]:
    stages: list[Stage] = []
    use = StageUse()
    for system in _order(systems, _predecessors(systems, diagnostics), diagnostics):
        reason = use.conflict(system) if stages else ""
        if reason or not stages:
            stages.append(Stage(system.phase, [], reason))
            use = StageUse()
        stages[-1].systems.append(system)
        use.add(system)
    return stages
