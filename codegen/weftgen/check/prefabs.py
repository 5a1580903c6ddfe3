"""Checks prefabs, and flattens each into the list of entities that it spawns."""

from dataclasses import dataclass, field

from ..model.schema import Component, Prefab, PrefabNode, Value
from ..syntax import grammar
from ..syntax.diagnostics import Place, quote
from ..syntax.nodes import Mapping, Node, Scalar
from .ordering import dependencies_first
from .reader import TYPES, Reader
from .values import read_record

MAX_NODES = 1024  # WEFT_MAX_PREFAB_NODES


@dataclass
class _Body:
    """A prefab, or a child written in place, with its names resolved."""

    bases: dict[Prefab, Place]
    parts: list[tuple[Component, Node]] = field(default_factory=list)
    children: list["_Body"] = field(default_factory=list)

    def uses(self) -> dict[Prefab, Place]:
        used = dict(self.bases)
        for child in self.children:
            used |= child.uses()
        return used


def _read_body(reader: Reader, prefab: Prefab, node: Node) -> _Body:
    mapping = reader.mapping(node, str(prefab))
    body = _Body(reader.find_all(mapping.get("extends"), TYPES, (Prefab,), f"{prefab} extends"))
    for key, value in mapping.entries.values():
        if key.text in grammar.PREFAB:
            continue
        if key.text.islower() and not reader.candidates(TYPES, key.text):
            known = [*grammar.PREFAB, *reader.visible(TYPES, (Component,))]
            hint = reader.diagnostics.suggest(key.text, known)
            reader.error(key.place, f"unknown key {quote(key.text)} in {prefab}", hint)
        elif component := reader.find(key, TYPES, (Component,), f"{prefab} has"):
            body.parts.append((component, value))
    for child in reader.items(mapping.get("children")):
        if isinstance(child, Scalar):
            use = f"{prefab} has as a child"
            body.children.append(_Body(reader.find_all(child, TYPES, (Prefab,), use)))
        else:
            body.children.append(_read_body(reader, prefab, child))
    return body


def _attach(nodes: list[PrefabNode], subtree: list[PrefabNode], merge_root: bool) -> None:
    """Hangs a tree below nodes[0], or with merge_root only its descendants."""
    if len(nodes) > MAX_NODES:
        return
    shift = len(nodes) - merge_root
    nodes += [] if merge_root else [PrefabNode(0, subtree[0].parts)]
    for node in subtree[1:]:
        nodes.append(
            PrefabNode(node.parent + shift if node.parent or not merge_root else 0, node.parts)
        )


def _flatten(reader: Reader, body: _Body) -> list[PrefabNode]:
    parts: dict[Component, Value] = {}
    nodes = [PrefabNode(0, parts)]
    for base in body.bases:
        if base.nodes:  # empty only in a cycle
            parts |= base.nodes[0].parts
            _attach(nodes, base.nodes, merge_root=True)
    for component, node in body.parts:
        inherited = parts.get(component, component.default)
        parts[component] = read_record(reader, node, component, inherited)
    for component, _ in body.parts:
        parts |= {need: need.default for need in component.needs if need not in parts}
    for child in body.children:
        _attach(nodes, _flatten(reader, child), merge_root=False)
    return nodes


def check_prefabs(reader: Reader, declared: dict[Prefab, Node]) -> None:
    bodies = {prefab: _read_body(reader, prefab, node) for prefab, node in declared.items()}
    for prefab in dependencies_first(
        bodies, lambda each: bodies[each].uses(), "is built from", reader.diagnostics
    ):
        if isinstance(node := declared[prefab], Mapping):
            reader.describe(prefab, node)
        prefab.nodes = _flatten(reader, bodies[prefab])
        if len(prefab.nodes) > MAX_NODES:
            reader.error(prefab.place, f"{prefab} spawns more than {MAX_NODES:,} entities")
            del prefab.nodes[1:]
    reader.module.prefabs = list(declared)
