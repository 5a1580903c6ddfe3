"""Checks prefabs, and flattens each into the list of entities that it spawns."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ..model.schema import Component, Link, Prefab, PrefabNode, Value
from ..syntax import grammar
from ..syntax.diagnostics import Place, quote
from ..syntax.nodes import Mapping, Node, Scalar
from .ordering import dependencies_first
from .reader import TYPES, Reader
from .tweens import check_prefab_tween, is_tween
from .values import NO_NAME, read_record

MAX_NODES = 1024  # WEFT_MAX_PREFAB_NODES
ROOT = "root"


@dataclass
class _Body:
    """A prefab, or a child written in place, with its names resolved."""

    bases: dict[Prefab, Place]
    parts: list[tuple[Component, Node]] = field(default_factory=list)
    children: list["_Body"] = field(default_factory=list)
    id: Scalar | None = None

    def uses(self) -> dict[Prefab, Place]:
        used = dict(self.bases)
        for child in self.children:
            used |= child.uses()
        return used


def _read_body(reader: Reader, prefab: Prefab, node: Node) -> _Body:
    mapping = reader.mapping(node, str(prefab))
    body = _Body(reader.find_all(mapping.get("extends"), TYPES, (Prefab,), f"{prefab} extends"))
    body.id = reader.scalar(mapping.get("id"), "'id'")
    if body.id and body.id.text in NO_NAME:
        reader.error(body.id.place, f"a child's id cannot be {quote(body.id.text)}")
    elif body.id:
        reader.check_name(body.id, "id")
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


def _map_links(value: Value, change: Callable[[Link], Value]) -> Value:
    if isinstance(value, dict):
        return {name: _map_links(item, change) for name, item in value.items()}
    if isinstance(value, list):
        changed = {id(item): item for item in value}  # an array may share one value
        changed = {key: _map_links(item, change) for key, item in changed.items()}
        return [changed[id(item)] for item in value]
    return change(value) if isinstance(value, Link) else value


def _relinked(node: PrefabNode, change: Callable[[Link], Value]) -> PrefabNode:
    linked = {part: _map_links(node.parts[part], change) for part in node.linked}
    return replace(node, parts=node.parts | linked) if linked else node


def _moved(subtree: list[PrefabNode], root: int, first_descendant: int) -> list[PrefabNode]:
    """A tree's nodes, renumbered for their places in a larger one."""

    def place(index: int) -> int:
        return first_descendant + index - 1 if index else root

    def follow(link: Link) -> Link:
        return link if link.node is None else replace(link, node=place(link.node))

    return [replace(_relinked(node, follow), parent=place(node.parent)) for node in subtree]


def _flatten(reader: Reader, body: _Body, is_child: bool) -> list[PrefabNode]:
    parts: dict[Component, Value] = {}
    linked: set[Component] = set()
    below: list[PrefabNode] = []
    for base in body.bases:
        if base.nodes and len(below) < MAX_NODES:  # empty only in a cycle
            root, *others = _moved(base.nodes, 0, len(below) + 1)
            parts |= root.parts
            linked |= root.linked
            below += [replace(node, id_place=None) for node in others] if is_child else others
    for component, node in body.parts:
        reader.links = []
        parts[component] = read_record(
            reader, node, component, parts.get(component, component.default)
        )
        if is_tween(component):
            parts[component] = check_prefab_tween(reader, component, node, parts[component])
        linked |= {component} if reader.links else set()
        reader.links = None
    for component, _ in body.parts:
        parts |= {need: need.default for need in component.needs if need not in parts}
    for child in body.children:
        subtree = _flatten(reader, child, is_child=True)
        if len(below) < MAX_NODES:
            root, *others = _moved(subtree, len(below) + 1, len(below) + 2)
            below += [replace(root, parent=0), *others]
    root = PrefabNode(0, parts, frozenset(linked))
    if is_child:
        root = replace(root, base=next(iter(body.bases), None))
    if is_child and body.id:
        root = replace(root, id=body.id.text, id_place=body.id.place)
    return [root, *below]


def _resolve_links(reader: Reader, prefab: Prefab) -> None:
    ids: dict[str, int] = {}
    for index, node in enumerate(prefab.nodes):
        if node.id_place and ids.setdefault(node.id, index) != index:
            cause = f"two children of {prefab} have the id '{node.id}'"
            reader.error(node.id_place, cause, other=prefab.nodes[ids[node.id]].id_place)
    ids.setdefault(ROOT, 0)  # a child of that name wins

    def resolve(link: Link) -> Link | None:
        if link.node is not None:
            return link
        if link.name in ids:
            return replace(link, node=ids[link.name])
        hint = reader.diagnostics.suggest(
            link.name, ids, "write root, null, or the 'id' of a child"
        )
        reader.error(link.place, f"no child of {prefab} has the id {quote(link.name)}", hint)
        return None

    prefab.nodes = [_relinked(node, resolve) for node in prefab.nodes]


def check_prefabs(reader: Reader, declared: dict[Prefab, Node]) -> None:
    bodies = {prefab: _read_body(reader, prefab, node) for prefab, node in declared.items()}
    for prefab in dependencies_first(
        bodies, lambda each: bodies[each].uses(), "is built from", reader.diagnostics
    ):
        if isinstance(node := declared[prefab], Mapping):
            reader.describe(prefab, node)
        if own_id := bodies[prefab].id:
            reader.error(own_id.place, "only a child has an id", f"fields call this one {ROOT}")
        prefab.nodes = _flatten(reader, bodies[prefab], is_child=False)
        _resolve_links(reader, prefab)
        if len(prefab.nodes) > MAX_NODES:
            reader.error(prefab.place, f"{prefab} spawns more than {MAX_NODES:,} entities")
            del prefab.nodes[1:]
    reader.module.prefabs = list(declared)
