"""What every part of the checker needs: the shapes of nodes, and the names that a file can see."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeVar, cast

from ..model.schema import AssetFile, Declaration, Entry, Link, Module
from ..syntax import grammar
from ..syntax.diagnostics import MOST_SUGGESTIONS, Diagnostics, Place, quote
from ..syntax.nodes import Mapping, Node, Scalar, Sequence
from .elsewhere import Elsewhere
from .sheet_export import Export

D = TypeVar("D", bound=Declaration)

TRUE, FALSE = ("true", "yes", "on"), ("false", "no", "off")
TYPES = "type"  # the set of names that enums, records and prefabs share
CONSTANTS = "constant"


def article(noun: str) -> str:
    return ("an " if noun[0] in "aeiou" else "a ") + noun


class Reader:
    """Reads one file. A faulty node is reported, and reads as empty, so checking goes on."""

    def __init__(self, module: Module, diagnostics: Diagnostics, elsewhere: Elsewhere) -> None:
        self.module = module
        self.elsewhere = elsewhere
        self.diagnostics = diagnostics
        self.error = diagnostics.error
        self.imports: list[Reader] = []
        self.has_broken_import = False  # then an unknown name is no news
        self.declared: dict[str, dict[str, Declaration]] = {}  # by set of names
        self.files: list[AssetFile] = []
        self.exports: dict[Entry, Export] = {}  # of its sheets
        self.links: list[Link] | None = None  # those read so far, while in a prefab

    def mapping(self, node: Node | None, what: str) -> Mapping:
        if isinstance(node, Mapping):
            return node
        if node and not (isinstance(node, Scalar) and node.is_null):
            self.error(node.place, f"{what} must be a mapping, as in {{key: value}}")
        return Mapping(node.place if node else self.module.place)

    def keys(self, node: Node | None, allowed: Iterable[str], what: str) -> Mapping:
        mapping = self.mapping(node, what)
        for key, _ in mapping.entries.values():
            if key.text not in allowed:
                hint = self.diagnostics.suggest(key.text, allowed, "use: " + ", ".join(allowed))
                self.error(key.place, f"unknown key {quote(key.text)} in {what}", hint)
        return mapping

    def scalar(self, node: Node | None, what: str) -> Scalar | None:
        if node is None or isinstance(node, Scalar):
            return node
        self.error(node.place, f"{what} must be a single value, not a list or a mapping")
        return None

    def text(self, node: Node | None, what: str) -> str:
        scalar = self.scalar(node, what)
        return scalar.text if scalar else ""

    def flag(self, node: Node | None, default: bool = False) -> bool:
        if isinstance(node, Scalar) and node.text.lower() in TRUE + FALSE:
            return node.text.lower() in TRUE
        if node:
            self.error(node.place, "expected true or false")
        return default

    def items(self, node: Node | None) -> list[Node]:
        """The items of a list. A lone item needs no brackets."""
        if isinstance(node, Sequence):
            return node.items
        return [] if node is None or (isinstance(node, Scalar) and node.is_null) else [node]

    def names(self, node: Node | None, what: str) -> list[Scalar]:
        found: dict[str, Scalar] = {}
        for item in self.items(node):
            if not isinstance(item, Scalar):
                self.error(item.place, f"{what} must be a list of names")
            elif item.text in found:
                cause = f"{quote(item.text)} is listed twice in {what}"
                self.error(item.place, cause, other=found[item.text].place)
            else:
                found[item.text] = item
        return list(found.values())

    def key_place(self, body: Mapping, key: str) -> Place:
        return body.entries[key][0].place

    def check_name(self, name: Scalar, noun: str, capitalised: bool = False) -> bool:
        pattern = grammar.TYPE_NAME if capitalised else grammar.LOWER_NAME
        if len(name.text) > grammar.MAX_NAME_LENGTH:
            self.error(name.place, f"a name may have at most {grammar.MAX_NAME_LENGTH} characters")
        elif pattern.fullmatch(name.text):
            return True
        else:
            words = re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z0-9]+", name.text)
            mended = "".join(map(str.title, words)) if capitalised else "_".join(words).lower()
            style = "Capitalised" if capitalised else "lower_snake_case"
            cause = f"the {noun} name {quote(name.text)} must be {style}, in ASCII"
            usable = pattern.fullmatch(mended) and name.text.isascii()
            self.error(name.place, cause, f"did you mean '{mended}'?" if usable else "")
        return False

    def earlier_names(self, body: Mapping, noun: str, capitalised: bool = False) -> list[str]:
        names = self.names(body.get("was"), "'was'")
        return [name.text for name in names if self.check_name(name, noun, capitalised)]

    def check_earlier_names(self, owners: list[tuple[str, list[str], Place]]) -> None:
        """A name in a save must lead to one thing."""
        claimed = {name: place for name, _, place in owners}
        for name, was, place in owners:
            for old in was:
                if old in claimed:
                    cause = f"'{name}' was '{old}', but that name is in use, so a save is ambiguous"
                    self.error(place, cause, other=claimed[old])
                claimed[old] = place

    def declare(self, space: str, declaration: Declaration) -> bool:
        first = self.declared.setdefault(space, {}).setdefault(declaration.name, declaration)
        if first is not declaration:
            cause = f"{declaration} has the same name as {first}"
            self.error(declaration.place, cause, "rename one of them", first.place)
        return first is declaration

    def section(
        self, root: Mapping, key: str, kind: type[D], space: str
    ) -> Iterator[tuple[D, Node]]:
        """Declares each name of a top-level section, and yields it with its body."""
        for name, body in self.mapping(root.get(key), f"'{key}'").entries.values():
            if space != CONSTANTS:
                self.check_name(name, kind.noun, capitalised=space == TYPES)
            declaration = kind(name.text, name.place, self.module)
            if self.declare(space, declaration):
                yield declaration, body

    def describe(self, declaration: Declaration, body: Mapping) -> None:
        declaration.doc = self.text(body.get("doc"), "'doc'")
        capitalised = declaration.name[:1].isupper()
        declaration.was = self.earlier_names(body, declaration.noun, capitalised)

    def candidates(self, space: str, text: str) -> list[Declaration]:
        """What a name, plain or qualified, may mean. A file's own wins over those it imports."""
        qualifier, _, name = text.rpartition(".")
        found: list[Declaration] = []
        for reader in [self, *reversed(self.imports)]:
            declaration = reader.declared.get(space, {}).get(name)
            if declaration and qualifier in ("", reader.module.qualifier):
                if not any(reader.module in other.module.imports for other in found):
                    found.append(declaration)
        if len(found) > 1 and name in grammar.YIELDING_STANDARD_NAMES:
            return [each for each in found if not each.module.standard]
        return found

    def suggest(self, text: str, names: Iterable[str]) -> str:
        """For a name that this file cannot see."""
        imported = [module.path for module in self.module.imports]
        flood = len(self.diagnostics.faults) >= MOST_SUGGESTIONS
        hint = "" if flood else self.elsewhere.hint(text, self.module.path, imported)
        return hint or self.diagnostics.suggest(text, names)

    def visible(self, space: str, kinds: tuple[type[Declaration], ...]) -> Iterator[str]:
        for reader in [self, *self.imports]:
            for name, declaration in reader.declared.get(space, {}).items():
                if isinstance(declaration, kinds):
                    yield name

    def find(self, name: Scalar, space: str, kinds: tuple[type[D], ...], use: str) -> D | None:
        """Resolves a name. use starts the message, as in "system 'chase' reads"."""
        found = self.candidates(space, name.text)
        if len(found) == 1 and isinstance(found[0], kinds):
            return cast(D, found[0])
        if len(found) > 1:
            choices = " or ".join(f"'{each.module.qualifier}.{each.name}'" for each in found)
            cause = f"{use} '{name.text}', which several imports define"
            self.error(name.place, cause, f"write {choices}")
        elif found:
            wanted = " or ".join(kind.noun for kind in kinds)
            self.error(name.place, f"{use} {found[0]}, which is not {article(wanted)}")
        elif not self.has_broken_import:
            hint = self.suggest(name.text, self.visible(space, kinds))
            self.error(name.place, f"{use} unknown {kinds[0].noun} {quote(name.text)}", hint)
        return None

    def find_all(
        self, node: Node | None, space: str, kinds: tuple[type[D], ...], use: str
    ) -> dict[D, Place]:
        found = [(self.find(name, space, kinds, use), name) for name in self.names(node, "a list")]
        return {declaration: name.place for declaration, name in found if declaration}
