"""Checks a component's `key` and `when_gone`."""

from ..model.schema import (
    BUILT_IN,
    Component,
    Field,
    Primitive,
    Record,
    is_integer,
    type_name,
    type_size,
)
from ..syntax.diagnostics import Place, quote
from ..syntax.nodes import Mapping, Scalar
from .clashes import OWN_PREFIXES
from .reader import Reader

MAX_KEY_BYTES = 1024  # WEFTP_LONGEST_KEY
KEY_TYPES = "a key has integers, bools, enums, strings, catalog entries, prefabs or entities"
EXACT_TYPES = [BUILT_IN[name] for name in ("bool", "entity", "prefab")]


def _unfit(field: Field) -> tuple[str, str] | None:
    """Why it cannot be part of a key, and what to do."""
    of = field.type
    if not field.is_single:
        return "it is an array or a list", KEY_TYPES
    if isinstance(of, Record | Primitive) and not is_integer(of) and of not in EXACT_TYPES:
        return f"its type is {type_name(of)}", KEY_TYPES
    return None if field.saved else ("it is not saved", "take out its 'saved: false'")


def _hides_a_name(field: Field, key: list[Scalar]) -> bool:
    """Each field is a parameter of the lookups, where `world` and `it` get an underscore."""
    escaped = [f"{each.text}_" for each in key if each.text in ("world", "it")]
    return field.name in ("memcpy", *escaped) or field.name.startswith(OWN_PREFIXES)


def check_key(reader: Reader, component: Component, body: Mapping) -> None:
    faults = len(reader.diagnostics.faults)
    names = reader.names(body.get("key"), "'key'")
    for name in names:
        field = component.fields.get(name.text)
        if field and (unfit := _unfit(field)):
            reason, hint = unfit
            reader.error(name.place, f"'{name.text}' cannot be in a key: {reason}", hint)
        elif field and _hides_a_name(field, names):
            cause = f"'{name.text}' cannot be in a key: the lookups need that name themselves"
            reader.error(name.place, cause, "rename the field")
        elif field:
            component.key.append(field)
        elif name.text not in component.faulty_fields:
            hint = reader.diagnostics.suggest(name.text, component.fields)
            reader.error(name.place, f"{component} has no field {quote(name.text)}", hint)
    if body.get("key"):
        place = reader.key_place(body, "key")
        if not reader.items(body.get("key")):
            reader.error(place, "'key' lists no field")
        if not component.saved:
            reader.error(place, f"{component} is not saved, so it cannot have a key")
        if sum(type_size(field.type) for field in component.key) > MAX_KEY_BYTES:
            reader.error(place, f"a key may take at most {MAX_KEY_BYTES:,} bytes")
    if choice := reader.scalar(body.get("when_gone"), "'when_gone'"):
        component.dies_with_target = choice.text == "destroy"
        sound = len(reader.diagnostics.faults) == faults and not component.faulty_fields
        if choice.text not in ("remove", "destroy"):
            reader.error(choice.place, "'when_gone' is remove or destroy")
        elif sound and not component.targets:
            cause = f"'when_gone' needs an entity field in the key of {component}"
            reader.error(reader.key_place(body, "when_gone"), cause)


def check_required_keys(
    reader: Reader, component: Component, required: dict[Component, Place]
) -> None:
    for need, place in required.items():
        if need.targets and not need.dies_with_target:
            cause = f"{component} requires {need}, which is removed when the entity in its key dies"
            reader.error(
                place, cause, f"give '{need.name}' when_gone: destroy, or do not require it"
            )
