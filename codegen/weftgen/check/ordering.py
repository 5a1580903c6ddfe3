"""Ordering things after what they depend on."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ..model.schema import Declaration
from ..syntax.diagnostics import Diagnostics, Place

D = TypeVar("D", bound=Declaration)

MOST_NAMES_SHOWN = 12


def dependencies_first(
    items: Iterable[D], needs: Callable[[D], dict[D, Place]], verb: str, diagnostics: Diagnostics
) -> list[D]:
    """Sorts items, reporting each cycle. Uses no recursion, since chains may be long."""
    pending = dict.fromkeys(items)
    ordered: list[D] = []
    for start in list(pending):
        if start not in pending:
            continue
        path = [start]
        depths = {start: 0}
        edges: list[Iterator[tuple[D, Place]]] = [iter(needs(start).items())]
        while path:
            edge = next(edges[-1], None)
            if edge is None:
                edges.pop()
                ordered.append(path.pop())
                del depths[ordered[-1]], pending[ordered[-1]]
            elif edge[0] in depths:
                first = depths[edge[0]]
                names = [item.name for item in path[first : first + MOST_NAMES_SHOWN]]
                names += ["..."] * (len(path) - first > MOST_NAMES_SHOWN) + [edge[0].name]
                cause = f"{edge[0]} {verb} itself, through the cycle {' -> '.join(names)}"
                diagnostics.error(edge[1], cause)
            elif edge[0] in pending:
                depths[edge[0]] = len(path)
                path.append(edge[0])
                edges.append(iter(needs(edge[0]).items()))
    return ordered
