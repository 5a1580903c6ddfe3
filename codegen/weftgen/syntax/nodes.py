"""Reads YAML into nodes that keep their text and place. Nothing here guesses a scalar's type."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from .diagnostics import Diagnostics, Place, Source, quote
from .familiar import container_hint, read_container

MAX_FILE_BYTES = 16 << 20
MAX_DEPTH = 64
MAX_ALIASED_NODES = 1_000_000

LOADER: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
BARE_COLOR = re.compile(r"\s#[0-9a-fA-F]{6}")
WORD_BEFORE_BRACKET = re.compile(r"(?<![\w.])[\w.]+\[$")
COLOR_HINT = 'YAML takes # for the start of a comment: quote the colour, as in "#ff0000"'


@dataclass(slots=True, eq=False)
class Scalar:
    place: Place
    text: str
    quoted: bool = False

    @property
    def is_null(self) -> bool:
        return not self.quoted and self.text in ("", "~", "null")


@dataclass(slots=True, eq=False)
class Sequence:
    place: Place
    items: list["Node"] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Mapping:
    place: Place
    entries: dict[str, tuple[Scalar, "Node"]] = field(default_factory=dict)

    def get(self, key: str) -> "Node | None":
        return self.entries[key][1] if key in self.entries else None


Node = Scalar | Sequence | Mapping


class _Stop(Exception):
    """The rest of the text cannot be read. The fault is already reported."""


class _Composer:
    def __init__(self, text: str, origin: Place, diagnostics: Diagnostics) -> None:
        self.events: Iterator[Any] = iter(LOADER(text).get_event, None)
        self.origin = origin
        self.diagnostics = diagnostics
        self.anchors: dict[str, tuple[Node, int, int]] = {}  # with its size and height
        self.size = self.aliased = self.deepest = 0

    def place(self, mark: Any, end: Any = None) -> Place:
        width = end.column - mark.column if end and end.line == mark.line else 1
        column = mark.column + (self.origin.column if mark.line == 0 else 0)
        return Place(self.origin.source, self.origin.line + mark.line, column, width)

    def stop(self, place: Place, cause: str, hint: str = "") -> _Stop:
        self.diagnostics.error(place, cause, hint)
        return _Stop()

    def document(self) -> Node | None:
        next(self.events)
        if isinstance(next(self.events), yaml.StreamEndEvent):
            return Scalar(self.origin, "")
        root = self.node(next(self.events), 0)
        next(self.events)
        after = next(self.events)
        if not isinstance(after, yaml.StreamEndEvent):
            raise self.stop(self.place(after.start_mark), "a schema file holds one YAML document")
        return root

    def reach(self, place: Place, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise self.stop(place, f"this is nested more than {MAX_DEPTH} levels deep")
        self.deepest = max(self.deepest, depth)

    def node(self, event: Any, depth: int) -> Node:
        place = self.place(event.start_mark, event.end_mark)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), place, depth)
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            self.diagnostics.error(place, "a schema takes no YAML tags", "remove the tag")
        size_before, deepest_outside = self.size, self.deepest
        self.size += 1
        self.deepest = 0
        self.reach(place, depth)
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = Scalar(place, event.value, bool(event.style or event.tag))
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Sequence(place, list(self.children(depth)))
        else:
            node = self.mapping(place, depth)
        if event.anchor:
            self.anchors[event.anchor] = node, self.size - size_before, self.deepest - depth
        self.deepest = max(self.deepest, deepest_outside)
        return node

    def alias(self, name: str, place: Place, depth: int) -> Node:
        if name not in self.anchors:
            hint = self.diagnostics.suggest(name, self.anchors)
            raise self.stop(place, f"no finished anchor is called {quote(name)}", hint)
        node, size, height = self.anchors[name]
        self.size += size
        self.aliased += size
        if self.aliased > MAX_ALIASED_NODES:
            raise self.stop(place, f"aliases expand to more than {MAX_ALIASED_NODES:,} values")
        self.reach(place, depth + height)
        return node

    def children(self, depth: int) -> Iterator[Node]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield self.node(event, depth + 1)

    def mapping(self, place: Place, depth: int) -> Mapping:
        entries: dict[str, tuple[Scalar, Node]] = {}
        merged: dict[str, tuple[Scalar, Node]] = {}
        children = self.children(depth)
        for key, value in zip(children, children, strict=True):
            if not isinstance(key, Scalar):
                self.diagnostics.error(key.place, "a key must be a name, not a list or a mapping")
            elif key.text == "<<" and not key.quoted:
                self.merge(value, merged)
            elif key.text in entries:
                first = entries[key.text][0].place
                self.diagnostics.error(key.place, f"repeated key {quote(key.text)}", other=first)
            else:
                entries[key.text] = key, value
        return Mapping(place, merged | entries)

    def merge(self, value: Node, merged: dict[str, tuple[Scalar, Node]]) -> None:
        for part in value.items if isinstance(value, Sequence) else [value]:
            if isinstance(part, Mapping):
                for key, entry in part.entries.items():
                    merged.setdefault(key, entry)
            else:
                self.diagnostics.error(part.place, "'<<' merges only mappings")


def _explain(error: Any, composer: _Composer) -> None:
    place = composer.place(error.problem_mark)
    start = composer.place(error.context_mark) if error.context_mark else place
    lines = place.source.lines
    line = lines[place.line] if place.line < len(lines) else ""
    cause, hint = f"invalid YAML: {error.problem}", ""
    if "\t" in line[: place.column + 1]:
        place = Place(place.source, place.line, line.index("\t"))
        cause, hint = "YAML does not allow a tab here", "indent with spaces"
    elif re.search(r"=\s*[\[{]", line):
        hint = 'quote a short form that has brackets, as in "vec2 = [1, 2]"'
    elif (word := WORD_BEFORE_BRACKET.search(line[: place.column + 1])) and (
        container := read_container(line[word.start() :])
    ):
        hint = container_hint(*container)
    elif "flow" in (error.context or ""):
        hint = f"look for a bracket left open at line {start.line + 1}"
        for number in range(start.line, min(place.line + 1, len(lines))):
            if color := BARE_COLOR.search(lines[number]):
                place, hint = Place(place.source, number, color.start() + 1, 7), COLOR_HINT
                break
    composer.diagnostics.error(place, cause, hint)


def parse(text: str, origin: Place, diagnostics: Diagnostics) -> Node | None:
    """Parses text that starts at origin. None after a fault that ends the reading."""
    composer = _Composer(text, origin, diagnostics)
    try:
        return composer.document()
    except yaml.MarkedYAMLError as error:
        _explain(error, composer)
    except yaml.YAMLError:
        diagnostics.error(origin, "this text holds a character that YAML does not allow")
    except _Stop:
        pass
    return None


def parse_file(path: str, diagnostics: Diagnostics) -> Node | None:
    """Raises OSError when the file cannot be read."""
    with open(path, "rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        cause = f"a schema file may be at most {MAX_FILE_BYTES >> 20} MiB"
        diagnostics.error(Place(Source(path, ""), 0, 0), cause, "split it, and import the parts")
        return None
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if wide else "utf-8"
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        source = Source(path, data.decode(encoding))
    except UnicodeDecodeError as error:
        source = Source(path, data.decode(encoding, "replace"))
        place = source.place_of(len(data[: error.start].decode(encoding, "replace")))
        diagnostics.error(place, f"this is not valid {encoding.upper()}", "save the file as UTF-8")
        return None
    if control := UNPRINTABLE.search(source.text):
        cause = f"YAML does not allow the control character U+{ord(control[0]):04X}"
        diagnostics.error(source.place_of(control.start()), cause)
        return None
    return parse(source.text, Place(source, 0, 0), diagnostics)
