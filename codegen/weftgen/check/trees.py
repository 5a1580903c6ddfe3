"""Checks a behaviour tree, and flattens it."""

from ..model.behaviour import Role, Tree, TreeNode
from ..model.names import digest
from ..model.schema import Primitive
from ..syntax import grammar
from ..syntax.diagnostics import quote
from ..syntax.nodes import Mapping, Node, Scalar, Sequence
from .leaves import read_function, read_seconds
from .reader import Reader
from .values import read_value

MAX_NODES = 10_000
MAX_PARALLEL = 32  # the bits of a mark
TIMES = Primitive("a number of times", "", 4, 0, 1, 2**32 - 1)
LEAVES: dict[str, Role] = {"condition": "condition", "do": "effect", "action": "action"}
KINDS = "a node is one of: " + ", ".join(grammar.NODES)


def _kind(reader: Reader, node: Node) -> str:
    """Reports a node that has no kind, or several, and gives ""."""
    if not isinstance(node, Mapping) or not node.entries:
        name = node.text if isinstance(node, Scalar) and not node.is_null else ""
        hint = f"as in: {{action: {name}}}" if grammar.LOWER_NAME.fullmatch(name) else KINDS
        reader.error(node.place, f"unknown node {quote(name)}" if name else "expected a node", hint)
        return ""
    keys = [key for key, _ in node.entries.values()]
    kinds = [key for key in keys if key.text in grammar.NODES]
    if len(kinds) > 1:
        cause = f"this node is both '{kinds[0].text}' and '{kinds[1].text}'"
        reader.error(kinds[1].place, cause, "start each node of a list with its own '-'")
    elif not kinds:
        options = {option for each in grammar.NODES.values() for option in each}
        key = next((key for key in keys if key.text not in options), keys[0])
        hint = reader.diagnostics.suggest(key.text, grammar.NODES, KINDS)
        reader.error(key.place, f"unknown node {quote(key.text)}", hint)
    return kinds[0].text if len(kinds) == 1 else ""


def _read_options(reader: Reader, tree: Tree, added: TreeNode, body: Mapping) -> None:
    added.reactive = reader.flag(body.get("reactive"))
    added.abort = read_function(reader, tree, body.get("abort"), "effect")
    added.seconds = read_seconds(reader, body.get("wait") or body.get("seconds"))
    if added.kind == "cooldown" and not added.seconds:
        reader.error(body.place, "this cooldown has no length", "add a key such as: seconds: 2")
    if times := body.get("times"):
        added.times = read_value(reader, times, TIMES, 1)
    if succeed := reader.scalar(body.get("succeed"), "'succeed'"):
        added.any = succeed.text == "any"
        if succeed.text not in ("all", "any"):
            reader.error(succeed.place, "'succeed' is all or any")


def _add_children(reader: Reader, tree: Tree, index: int, value: Node) -> None:
    kind, children = tree.nodes[index].kind, reader.items(value)
    if not children:
        reader.error(value.place, f"this {kind} has no children")
    elif kind == "parallel" and len(children) > MAX_PARALLEL:
        reader.error(value.place, f"a parallel has at most {MAX_PARALLEL} children", "nest them")
    one_child = kind in ("inverter", "repeat", "cooldown") and len(children) > 1
    for child in [value] if one_child else children:
        _add_node(reader, tree, index, child)


def _add_node(reader: Reader, tree: Tree, parent: int, node: Node) -> None:
    """A list in the place of one node is a sequence."""
    index = len(tree.nodes)
    if index > MAX_NODES:
        return
    if isinstance(node, Sequence):
        node = Mapping(node.place, {"sequence": (Scalar(node.place, "sequence"), node)})
    kind = _kind(reader, node)
    if not kind:
        return
    body = reader.keys(node, grammar.NODES[kind], f"this {kind}")
    added, value = TreeNode(kind, parent), body.entries[kind][1]
    tree.nodes.append(added)
    if kind in LEAVES:
        added.function = read_function(reader, tree, value, LEAVES[kind])
    _read_options(reader, tree, added, body)
    if kind not in LEAVES and kind != "wait":
        _add_children(reader, tree, index, value)
    added.end = len(tree.nodes)


def read_tree(reader: Reader, tree: Tree, body: Mapping) -> None:
    if root := body.get("root"):
        _add_node(reader, tree, -1, root)
    else:
        reader.error(tree.place, f"{tree} has no root", "as in: root: {action: wander}")
    if len(tree.nodes) > MAX_NODES:
        reader.error(tree.place, f"{tree} has more than {MAX_NODES:,} nodes")
    if "none" in tree.actions:
        reader.error(tree.functions["none"].place, "an action cannot be called 'none'")
    words = [f"{n.kind} {n.end} {n.function.name if n.function else ''}" for n in tree.nodes]
    tree.shape = f"{digest(','.join(words), 32):08x}"
