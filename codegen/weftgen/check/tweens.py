"""Checks what a Tween names, by the rules of runtime/modules/tween/place.c."""

from collections.abc import Callable, Iterable

from ..model.schema import (
    BUILT_IN,
    Component,
    Field,
    Primitive,
    Record,
    Singleton,
    Type,
    Value,
    is_number,
    type_name,
    type_size,
)
from ..syntax.diagnostics import Diagnostics, quote
from ..syntax.nodes import Mapping, Node, Scalar
from .reader import TYPES, Reader

Data = Component | Singleton

LANES = {"vec2": ("xy", "f32"), "color": ("rgba", "u8")}
EXAMPLES = {"number": "1", "vector": "[1, 2]", "color": '"#ff0000"'}


class TweenFault(Exception):
    def __init__(self, cause: str, hint: str = "") -> None:
        super().__init__(cause)
        self.hint = hint


def is_tween(component: Component) -> bool:
    return component.module.standard and component.name == "Tween"


def split_field(text: str) -> tuple[str, list[str]]:
    """The component or singleton, with its file if that is given, and the steps inside it."""
    steps = text.split(".")
    length = 2 if text[:1].islower() else 1
    return ".".join(steps[:length]), steps[length:]


def _is_lane(field: Field | None) -> bool:
    return bool(
        field and is_number(field.type) and field.is_single and field.saved and not field.case
    )


def _kind_of(of: Type) -> str:
    if is_number(of):
        return "number"
    if isinstance(of, Primitive):
        return {"vec2": "vector", "color": "color"}.get(of.name, "")
    if not isinstance(of, Record):
        return ""
    if _is_lane(of.fields.get("x")) and _is_lane(of.fields.get("y")):
        return "vector"
    return "number" if len(of.fields) == 1 and _is_lane(*of.fields.values()) else ""


def _unknown_field(of: Type, step: str, known: Iterable[str]) -> TweenFault:
    listed = "it has: " + ", ".join(known) if known else ""
    return TweenFault(
        f"{type_name(of)} has no field {quote(step)}", Diagnostics().suggest(step, known, listed)
    )


def _follow(of: Type, steps: list[str]) -> Type:
    while steps:
        step, *steps = steps
        letters, lane = LANES.get(of.name, ("", "")) if isinstance(of, Primitive) else ("", "")
        fields = of.fields if isinstance(of, Record) else {}
        if step in list(letters):
            of = BUILT_IN[lane]
            continue
        if step not in fields:
            raise _unknown_field(of, step, [*fields, *letters])
        field, of = fields[step], fields[step].type
        if not field.saved:
            raise TweenFault(f"'{step}' is not saved, and a tween is")
        if not field.is_single:
            index, *steps = steps or [""]
            if not (index.isascii() and index.isdigit() and int(index) < field.length):
                raise TweenFault(f"'{step}' needs an index from 0 to {field.length - 1} after it")
    return of


def check_tween(data: Data, steps: list[str], kind_given: Callable[[str], str]) -> None:
    """kind_given tells the case of `from` and of `to`. Raises TweenFault."""
    if isinstance(data, Singleton) and data.local:
        raise TweenFault(f"{data} is local, and a tween is part of the simulation")
    if isinstance(data, Singleton) and data.input:
        raise TweenFault(f"{data} is input, which each step replaces")
    if not data.saved:
        raise TweenFault(f"{data} is not saved, and a tween is")
    of = _follow(data, steps)
    kind = _kind_of(of)
    if not kind:
        fields = of.fields.values() if isinstance(of, Record) else []
        usable = ", ".join(field.name for field in fields if _kind_of(field.type))
        hint = f"name one of its fields: {usable}" if usable else ""
        raise TweenFault(f"{type_name(of)} is not a number, a vector or a color", hint)
    for end in ("from", "to"):
        if kind_given(end) not in ("current", kind):
            cause = f"it is a {kind}, and the tween's '{end}' is a {kind_given(end)}"
            raise TweenFault(cause, f"write {end}: {{{kind}: {EXAMPLES[kind]}}}")


def check_prefab_tween(reader: Reader, tween: Component, node: Node, value: Value) -> Value:
    """Gives the value with its file's name in `field`, so that no importer's name can hide it."""
    place = ((node.get("field") if isinstance(node, Mapping) else None) or node).place
    text = value["field"]
    if not text:
        if value["to"]["kind"].name != "current":
            hint = "as in: field: Sprite.tint.a"
            reader.diagnostics.warn(place, "this Tween has no 'field', so it does nothing", hint)
        return value
    name, steps = split_field(text)
    kinds: tuple[type[Record], ...] = Component, Singleton
    data = reader.find(Scalar(place, name), TYPES, kinds, "this Tween changes")
    if not isinstance(data, Component | Singleton) or data.faulty_fields:
        return value
    try:
        check_tween(data, steps, lambda end: str(value[end]["kind"].name))
    except TweenFault as fault:
        reader.error(place, f"cannot tween {quote(text)}: {fault}", fault.hint)
    qualified = ".".join([data.module.qualifier, data.name, *steps])
    fits = len(qualified) < type_size(tween.fields["field"].type)
    return value | {"field": qualified} if fits else value
