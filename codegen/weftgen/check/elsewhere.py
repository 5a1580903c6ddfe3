"""Finds an unknown name in a file that is not imported, for the sake of a message."""

import contextlib
import os
from collections.abc import Iterator

from ..syntax import grammar
from ..syntax.diagnostics import Diagnostics
from ..syntax.nodes import Mapping, Scalar, Sequence, parse_file

MOST_NEIGHBOURS = 50
LARGEST_NEIGHBOUR = 256 << 10


def _names_in(path: str) -> Iterator[str]:
    root = parse_file(path, Diagnostics())
    for key, (_, section) in root.entries.items() if isinstance(root, Mapping) else []:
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

    def _has(self, path: str, name: str) -> bool:
        if path not in self.names:
            self.names[path] = set()
            with contextlib.suppress(OSError):
                if os.path.isfile(path) and os.path.getsize(path) <= LARGEST_NEIGHBOUR:
                    self.names[path] = set(_names_in(path))
        return name in self.names[path]

    def hint(self, text: str, path: str, imported: list[str]) -> str:
        """For a name in the file at path; "" when no other file declares it."""
        name, folder = text.rpartition(".")[2], os.path.dirname(os.path.realpath(path))
        visible = {os.path.realpath(each) for each in [path, *imported]}
        for module, file in self.standard.items():
            if file not in visible and self._has(file, name):
                return f"'{name}' is in {module}: add that to 'import'"
        files = sorted(file for file in os.listdir(folder) if file.endswith((".yaml", ".yml")))
        for file in [*self.seen, *(os.path.join(folder, f) for f in files[:MOST_NEIGHBOURS])]:
            if file in visible or not self._has(file, name):
                continue
            relative = os.path.relpath(file, folder).replace(os.sep, "/")
            if file in self.open:
                return f"'{name}' is in {relative}, which imports this file: move it here"
            relative = relative if relative.startswith("../") else f"./{relative}"
            return f"'{name}' is in {relative}, which this file does not import: add it to 'import'"
        return ""
