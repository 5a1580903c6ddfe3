"""Draws a machine or a tree as a part of a Mermaid flowchart."""

from collections.abc import Iterator

from ..model.behaviour import Behaviour, Function, Machine, Seconds, Transition, Tree, TreeNode


def _time(seconds: Seconds) -> str:
    return " to ".join(f"{value:g}" for value in dict.fromkeys(seconds)) + " s"


def _named(**functions: Function | None) -> list[str]:
    return [f"{word.strip('_')} {each.name}" for word, each in functions.items() if each]


def _trigger(way: Transition) -> str:
    words = []
    if way.signal:
        words.append(f"on {way.signal.event.name}.{way.signal.field}".rstrip("."))
    if way.after:
        words.append(f"after {_time(way.after)}")
    words += _named(if_=way.condition, unless=way.unless)
    return ", ".join((words or ["always"]) + _named(do=way.action))


def _machine_lines(machine: Machine, key: str) -> Iterator[str]:
    ids = {name: f"{key}_{index}" for index, name in enumerate(machine.states)}
    for state in machine.states.values():
        lines = [state.name, *_named(enter=state.enter, update=state.update, exit=state.exit)]
        yield f'{ids[state.name]}(["{"<br>".join(lines)}"])'
    yield f'{key}_start(("start")) --> {ids[machine.initial]}'
    for state in machine.states.values():
        if state.external:
            yield f'{key}_start -.->|"external"| {ids[state.name]}'
        for way in state.transitions:
            yield f'{ids[state.name]} -->|"{_trigger(way)}"| {ids[way.to]}'


def _label(node: TreeNode) -> str:
    words = ["reactive"] * node.reactive + [node.kind] + ["(any)"] * node.any
    words += [node.function.name] if node.function else []
    words += [_time(node.seconds)] if node.seconds else []
    words += [f"{node.times} times"] if node.times else []
    return "<br>".join([" ".join(words), *_named(abort=node.abort)])


def _tree_lines(tree: Tree, key: str) -> Iterator[str]:
    for index, node in enumerate(tree.nodes):
        box = f'(["{_label(node)}"])' if node.end == index + 1 else f'["{_label(node)}"]'
        yield f"{key}_{node.parent} --> " * (node.parent >= 0) + f"{key}_{index}{box}"


def subgraphs(behaviours: list[Behaviour]) -> Iterator[str]:
    for number, owner in enumerate(behaviours, 1):
        key = f"{owner.noun}{number}"
        yield f'    subgraph {key}["{owner.noun.title()} {owner.name}"]'
        yield "        direction TB"
        if isinstance(owner, Machine):
            yield from (f"        {line}" for line in _machine_lines(owner, key))
        elif isinstance(owner, Tree):
            yield from (f"        {line}" for line in _tree_lines(owner, key))
        yield "    end"
