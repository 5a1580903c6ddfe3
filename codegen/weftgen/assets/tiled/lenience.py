"""What becomes of a part of a map that Weft cannot use."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from .document import MapError

MOST_WARNINGS = 20
MOST_SEARCHES = 1000  # for a near miss, each of which is a pass over the names


@dataclass
class Lenience:
    """In a strict map it is an error. Otherwise each cause is a warning, at its first place."""

    strict: bool = False
    warnings: dict[str, tuple[str, str]] = field(default_factory=dict)  # text and hint, by cause
    searches: int = 0

    def near_miss(self, word: str, names: Iterable[str]) -> str:
        self.searches += 1
        return near_miss(word, names) if self.searches <= MOST_SEARCHES and not self.strict else ""

    def excuse(self, error: MapError, outcome: str) -> None:
        if self.strict:
            raise error
        if len(self.warnings) < MOST_WARNINGS:
            self.warnings.setdefault(error.cause, (f"{error}; {outcome}", error.hint))

    @contextmanager
    def excusing(self, outcome: str) -> Iterator[None]:
        try:
            yield
        except MapError as error:
            self.excuse(error, outcome)


def folded(name: str) -> str:
    """Without its case, spaces, dashes and underscores."""
    return "".join(c for c in name.casefold() if c not in " -_")


def _within(a: str, b: str, slips: int) -> bool:
    """A slip adds, drops or changes a letter, or swaps two neighbours."""
    if abs(len(a) - len(b)) > slips:
        return False
    same = next((i for i, (x, y) in enumerate(zip(a, b)) if x != y), min(len(a), len(b)))
    a, b = a[same:], b[same:]
    if not a or not b:
        return True
    rests = [(a[1:], b), (a, b[1:]), (a[1:], b[1:])]
    rests += [(a[2:], b[2:])] if a[:2] == b[1::-1] else []
    return slips > 0 and any(_within(x, y, slips - 1) for x, y in rests)


def near_miss(word: str, names: Iterable[str]) -> str:
    """The name that the word was probably meant to be, or ''. Most unknown words in a map are
    another engine's, so this is stricter than the hint of an error."""
    wanted = folded(word)
    for slips in range(min(len(wanted) // 4, 2) + 1):
        for name in names:
            if _within(wanted, folded(name), slips):
                return name
    return ""
