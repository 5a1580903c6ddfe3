"""Places in schema files, and the faults found at them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")
FALSE_SPACE = re.compile("[\u00a0\u2000-\u200b\u202f\u205f\u2060\u3000\ufeff]")
PROSE = re.compile(r""""[^"]*"|'[^']*'|(?:^| )#.*|(?<=doc: )[^,}]*""")
SHOWN_WIDTH = 160
# Looking for a near name costs a pass over all names, so a flood of faults goes without.
MOST_SUGGESTIONS = 100


@dataclass(eq=False)
class Source:
    path: str
    text: str

    @cached_property
    def lines(self) -> list[str]:
        return LINE_BREAK.split(self.text)

    def place_of(self, offset: int) -> "Place":
        lines = LINE_BREAK.split(self.text[:offset])
        return Place(self, len(lines) - 1, len(lines[-1]))


@dataclass(frozen=True, slots=True)
class Place:
    source: Source
    line: int  # from 0
    column: int  # from 0, in characters
    width: int = 1

    def __str__(self) -> str:
        return f"{self.source.path}:{self.line + 1}:{self.column + 1}"

    def excerpt(self) -> str:
        lines = self.source.lines
        line = lines[self.line] if self.line < len(lines) else ""
        start = max(0, self.column - SHOWN_WIDTH // 2) if len(line) > SHOWN_WIDTH else 0
        shown = "".join(c if c.isprintable() else " " for c in line[start : start + SHOWN_WIDTH])
        column = self.column - start
        return f"{shown}\n{' ' * column}{'^' * max(1, min(self.width, len(shown) - column))}"


@dataclass(frozen=True)
class Fault:
    place: Place
    cause: str
    hint: str = ""
    other: Place | None = None
    severity: str = "error"

    def __str__(self) -> str:
        text = f"{self.place}: {self.severity}: {self.cause}\n{self.place.excerpt()}"
        if self.other:
            text += f"\n{self.other}: note: the other one is here\n{self.other.excerpt()}"
        return text + (f"\n  {self.hint}" if self.hint else "")


def quote(text: str) -> str:
    """The user's text, fit for one line of a message."""
    short = text if len(text) <= 60 else text[:57] + "..."
    return "'" + "".join(c if c.isprintable() else repr(c)[1:-1] for c in short) + "'"


def _false_spaces(source: Source, faulty_lines: set[int]) -> Iterator[Fault]:
    """The first of each line, outside quotes, comments and docs. Pasted text brings them. One that
    follows a word on a sound line is part of a text."""
    for number, line in enumerate(source.lines if FALSE_SPACE.search(source.text) else []):
        found = FALSE_SPACE.search(PROSE.sub(lambda text: "x" * len(text[0]), line))
        if found and (number in faulty_lines or not line[: found.start()][-1:].isalnum()):
            name = unicodedata.name(found[0]).lower()
            cause = (
                f"this is a {name} (U+{ord(found[0]):04X}), which YAML does not take for a space"
            )
            yield Fault(Place(source, number, found.start()), cause, "type an ordinary space")


@dataclass
class Diagnostics:
    # A dict keeps order, and reports once a fault that YAML aliases reach many times.
    faults: dict[Fault, None] = field(default_factory=dict)
    warnings: list[Fault] = field(default_factory=list)

    def error(self, place: Place, cause: str, hint: str = "", other: Place | None = None) -> None:
        self.faults[Fault(place, cause, hint, other)] = None

    def warn(self, place: Place, cause: str, hint: str = "") -> None:
        self.warnings.append(Fault(place, cause, hint, severity="warning"))

    def suggest(self, word: str, names: Iterable[str], otherwise: str = "") -> str:
        if len(self.faults) >= MOST_SUGGESTIONS:
            return otherwise
        by_lower = {name.lower(): name for name in names}
        near = difflib.get_close_matches(word[:100].lower(), by_lower, n=1, cutoff=0.65)
        return f"did you mean '{by_lower[near[0]]}'?" if near else otherwise

    def report(self) -> str:
        def position(fault: Fault) -> tuple[str, int, int]:
            return fault.place.source.path, fault.place.line, fault.place.column

        # A space that is none makes other faults, which say nothing to whoever cannot see it.
        lines: dict[Source, set[int]] = {}
        for fault in self.faults:
            lines.setdefault(fault.place.source, set()).add(fault.place.line)
        first = [fault for source in lines for fault in _false_spaces(source, lines[source])]
        rest = sorted([*self.faults, *self.warnings], key=position)
        return "\n".join(map(str, first[:MOST_SUGGESTIONS] + rest))


class SchemaError(Exception):
    """Carries the finished report of every fault."""
