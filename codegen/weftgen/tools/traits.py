"""How a system runs, in the words that the reference and the graph share."""

from collections.abc import Callable, Iterator

from ..model.schema import System

Markup = Callable[[str], str]  # of a name


def _threading(system: System) -> Iterator[str]:
    if system.exclusive:
        yield "exclusive"
    if system.local and not system.draws:  # which makes it serial too
        yield "local, confirmed" if system.confirmed else "local"
    elif system.serial:
        yield "serial"


def _rows(system: System, markup: Markup) -> Iterator[str]:
    if system.subjects:
        yield "for " + ", ".join(markup(field.name) for field in system.subjects)
    if system.every:
        yield f"every {system.every} steps" if system.every > 1 else "every step"
    if system.order_by:
        direction = "descending" if system.descending else "ascending"
        yield f"by {markup(str(system.order_by))}, {direction}"
    for numbers, how in system.reductions.items():
        yield f"reduces {markup(str(numbers))} by {how}"
    if system.grain:
        yield f"grain {system.grain}"
    if system.scratch:
        yield f"scratch {markup(system.scratch.name)}"


def _later_edits(system: System, markup: Markup) -> Iterator[str]:
    if system.edits:
        yield "edits " + ", ".join(markup(component.name) for component in system.edits)
    if system.may_spawn:
        yield f"spawns {', '.join(markup(prefab.name) for prefab in system.spawns)}".rstrip()
    if system.may_destroy:
        yield "destroys"


def running_traits(system: System, markup: Markup) -> list[str]:
    return [*_rows(system, markup), *_later_edits(system, markup), *_threading(system)]
