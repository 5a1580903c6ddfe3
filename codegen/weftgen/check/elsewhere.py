"""Finds an unknown name in a file that is not imported, for the sake of a message."""

import contextlib
import glob
import os
from collections.abc import Iterator

from ..syntax import grammar
from ..syntax.diagnostics import Diagnostics
from ..syntax.nodes import Mapping, Scalar, Sequence, parse_file

MOST_NEIGHBOURS = 50
LARGEST_NEIGHBOUR = 256 << 10


def _imports_in(root: Mapping, path: str) -> list[str]:
    listed = root.get("import")
    items = listed.items if isinstance(listed, Sequence) else [listed] if listed else []
    return [
        os.path.realpath(os.path.join(os.path.dirname(path), item.text))
        for item in items
        if isinstance(item, Scalar) and "\0" not in item.text
    ]


def _names_in(root: Mapping) -> Iterator[str]:
    for key, (_, section) in root.entries.items():
        if isinstance(section, Sequence) and key not in grammar.FILE:
            yield from (item.text for item in section.items if isinstance(item, Scalar))
        if not isinstance(section, Mapping) or key == "initial":
            continue
        yield from section.entries
        for _, body in section.entries.values() if key == "catalogs" else []:
            if isinstance(body, Mapping) and isinstance(of := body.get("type"), Scalar):
                yield of.text


class Elsewhere:
    def __init__(self, standard: dict[str, str]) -> None:
        """standard gives each module's path, by what an import calls it."""
        self.standard = standard
        self.seen: list[str] = []  # the real path of each file of the schema
        self.open: list[str] = []  # those that are being read, each importing the next
        self.names: dict[str, set[str]] = {}
        self.imports: dict[str, list[str]] = {}

    def _read(self, path: str) -> None:
        if path in self.names:
            return
        self.names[path], self.imports[path] = set(), []
        with contextlib.suppress(OSError):
            fits = os.path.isfile(path) and os.path.getsize(path) <= LARGEST_NEIGHBOUR
            if fits and isinstance(root := parse_file(path, Diagnostics()), Mapping):
                self.names[path], self.imports[path] = set(_names_in(root)), _imports_in(root, path)

    def _has(self, path: str, name: str) -> bool:
        self._read(path)
        return name in self.names[path]

    def _reached_from(self, path: str) -> set[str]:
        reached, pending = set(), [path]
        while pending:
            if (file := pending.pop()) not in reached:
                reached.add(file)
                self._read(file)
                pending += self.imports[file]
        return reached

    def hint(self, text: str, path: str, imported: list[str]) -> str:
        """For a name in the file at path; "" when no other file declares it."""
        name, folder = text.rpartition(".")[2], os.path.dirname(os.path.realpath(path))
        visible = {os.path.realpath(each) for each in [path, *imported]}
        for module, file in self.standard.items():
            if file not in visible and self._has(file, name):
                return f"'{name}' is in {module}: add that to 'import'"
        files = sorted(glob.glob("*.y*ml", root_dir=folder))
        for file in [*self.seen, *(os.path.join(folder, f) for f in files[:MOST_NEIGHBOURS])]:
            if file in visible or not self._has(file, name):
                continue
            relative = os.path.relpath(file, folder).replace(os.sep, "/")
            if file in self.open or os.path.realpath(path) in self._reached_from(file):
                return f"'{name}' is in {relative}, which imports this file: move it here"
            relative = relative if relative.startswith("../") else f"./{relative}"
            return f"'{name}' is in {relative}, which this file does not import: add it to 'import'"
        return ""
