"""Entities to spawn, and Tiled's properties as values of their fields."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from ...check.reader import FALSE, TRUE
from ...model.numbers import NumberError, parse_number
from ...model.schema import (
    BUILT_IN,
    Catalog,
    Component,
    Declaration,
    Enum,
    Field,
    Flags,
    Prefab,
    Primitive,
    Record,
    Schema,
    Singleton,
    String,
    Type,
    Union,
    type_name,
)
from ...syntax.diagnostics import Diagnostics, quote
from ...syntax.grammar import YIELDING_STANDARD_NAMES
from .document import Item
from .tilesets import Point, parse_color

D = TypeVar("D", bound=Declaration)

NO_NAME = {"": 0, "none": 0}
PARTS = {"vec2": ("xy", "f32"), "color": ("rgba", "u8")}


@dataclass(frozen=True)
class Setting:
    """With no path, it only adds the component. kind is a weft_FieldKind, in lower case."""

    component: Component
    path: str = ""
    kind: str = "bool"
    value: int | float | str = 0  # for an entity, the id of an object


@dataclass(eq=False)
class Spawn:
    item: Item
    prefab: Prefab | None
    position: Point
    object_id: int = 0
    parent: "Spawn | None" = None
    settings: list[Setting] = field(default_factory=list)
    # By component and path, the case that the properties at hand have given each union.
    cases: dict[tuple[Component, str], str] = field(default_factory=dict)

    def has(self, component: Component | None) -> bool:
        return bool(self.prefab and component in self.prefab.nodes[0].parts)

    def put(self, component: Component, **values: tuple[str, int | float | str]) -> None:
        """Each value comes with its kind. Two underscores stand for a dot."""
        for path, (kind, value) in values.items():
            self.settings.append(Setting(component, path.replace("__", "."), kind, value))

    def put_numbers(self, component: Component, **values: float) -> None:
        self.put(component, **{path: ("f32", value) for path, value in values.items()})

    def put_points(self, component: Component, points: list[Point]) -> None:
        limit = component.fields["points"].capacity
        if len(points) > limit:
            raise self.item.fault(f"it has {len(points)} corners, and {component} holds {limit}")
        self.put(component, points=("u32", len(points)))
        for index, (x, y) in enumerate(points):
            self.put_numbers(component, **{f"points.{index}.x": x, f"points.{index}.y": y})


def suggestion(word: str, names: Iterable[str], otherwise: str = "") -> str:
    return Diagnostics().suggest(word, names, otherwise)


def _by_name(declarations: Iterable[D]) -> dict[str, D]:
    """Plain and qualified. A later file's name wins, as in a schema."""
    ranked = sorted(
        declarations, key=lambda d: not (d.module.standard and d.name in YIELDING_STANDARD_NAMES)
    )
    return {key: d for d in ranked for key in (d.name, f"{d.module.qualifier}.{d.name}")}


def as_text(value: object) -> str:
    """JSON has numbers and booleans where XML has text."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)


class Names:
    """What a map may name in the schema."""

    def __init__(self, schema: Schema) -> None:
        modules = schema.modules
        self.prefabs = _by_name(prefab for module in modules for prefab in module.prefabs)
        records = [record for module in modules for record in module.records]
        self.components = _by_name(each for each in records if isinstance(each, Component))
        self.data = _by_name(each for each in records if isinstance(each, Component | Singleton))
        self.constants = _by_name(each for module in modules for each in module.constants)
        entries = [entry for module in modules for entry in module.entries]
        self.entries = {
            catalog: _by_name(entry for entry in entries if entry.catalog is catalog)
            for module in modules
            for catalog in module.catalogs
        }

    def standard(self, name: str) -> Component:
        return self.components[f"weft.{name}"]

    def prefab(self, name: str, item: Item) -> Prefab:
        if name not in self.prefabs:
            hint = suggestion(name, self.prefabs, "declare it under `prefabs` or `map_classes`")
            raise item.fault(f"{quote(name)} names no prefab", hint)
        return self.prefabs[name]

    def _owner(self, spawn: Spawn, steps: list[str]) -> tuple[Component, list[str]] | None:
        """A property is `Component.field`, or a field that one component of the prefab has."""
        for length in (2, 1):
            if component := self.components.get(".".join(steps[:length])):
                return component, steps[length:]
        parts = spawn.prefab.nodes[0].parts if spawn.prefab else {}
        owners = [part for part in parts if steps[0] in part.fields]
        if len(owners) > 1:
            choices = " or ".join(f"'{owner.name}.{steps[0]}'" for owner in owners)
            raise spawn.item.fault(f"the property '{steps[0]}' is ambiguous", f"write {choices}")
        return (owners[0], steps) if owners else None

    def settable(self, spawn: Spawn) -> list[str]:
        """The fields that a property may name without their component."""
        parts = spawn.prefab.nodes[0].parts if spawn.prefab else {}
        return [key for part in parts for key in part.fields]

    def apply(self, spawn: Spawn, name: str, value: object) -> bool:
        """False if the property names nothing. One that is faulty sets nothing."""
        found = self._owner(spawn, name.split("."))
        if found and not (found[0].is_tag and as_text(value) in FALSE):
            (component, steps), draft = found, replace(spawn, settings=[Setting(found[0])])
            if steps or isinstance(value, dict) or as_text(value) not in TRUE:
                _Assignment(self, draft, component, name).descend(component, None, "", steps, value)
            spawn.settings += draft.settings
        return bool(found)


@dataclass
class _Assignment:
    """Follows one property down to the values that it sets."""

    names: Names
    spawn: Spawn
    component: Component
    name: str

    def fault(self, cause: str, hint: str = "") -> Exception:
        return self.spawn.item.fault(f"the property {quote(self.name)}: {cause}", hint)

    def descend(
        self, of: Type, holder: Field | None, path: str, steps: list[str], value: object
    ) -> None:
        if isinstance(of, Union) and (steps or not isinstance(value, dict)):
            if self.select_case(of, path, steps, value):
                return
        if isinstance(of, Flags) and steps:
            self.set_flag(of, path, steps, value)
            return
        letters, part = PARTS.get(of.name, ("", "")) if isinstance(of, Primitive) else ("", "")
        members = of.fields if isinstance(of, Record) else {}
        if steps and steps[0] in members:
            member = members[steps[0]]
            if member.count or member.capacity:
                raise self.fault("a map cannot set an array or a list")
            self.descend(member.type, member, f"{path}.{member.name}", steps[1:], value)
        elif steps and steps[0] in list(letters):
            self.descend(BUILT_IN[part], None, f"{path}.{steps[0]}", steps[1:], value)
        elif steps:
            hint = suggestion(steps[0], [*members, *letters])
            raise self.fault(f"{type_name(of)} has no field {quote(steps[0])}", hint)
        elif isinstance(value, dict):
            for key, member_value in value.items():
                self.descend(of, holder, path, [str(key)], member_value)
        elif letters:
            for letter, each in zip(letters, self.split(letters, as_text(value)), strict=True):
                self.descend(of, holder, path, [letter], each)
        else:
            kind, parsed = self.parse(of, holder, as_text(value))
            self.spawn.settings.append(Setting(self.component, path[1:], kind, parsed))

    def select_case(self, of: Union, path: str, steps: list[str], value: object) -> bool:
        """Gives whether that is all that the property does."""
        assert of.kinds
        by_value = steps in ([], ["kind"])
        name = as_text(value) if by_value else steps[0]
        if name not in of.kinds.values:
            hint = suggestion(name, of.kinds.values, "it has: " + ", ".join(of.kinds.values))
            raise self.fault(f"{of} has no case {quote(name)}", hint)
        if not by_value and name not in of.fields:
            raise self.fault(f"the case '{name}' holds nothing", f"set '{path[1:]}' to {name}")
        other = self.spawn.cases.setdefault((self.component, path), name)
        if other != name:
            raise self.fault(f"{of} cannot be both '{other}' and '{name}'", "remove one of them")
        number = of.kinds.values[name].number
        self.spawn.settings.append(Setting(self.component, f"{path[1:]}.kind", "named", number))
        return by_value

    def flag_bit(self, of: Flags, name: str) -> int:
        if name not in of.values:
            advice = "in Tiled, save the enum as a string" if name.isdigit() else ""
            hint = advice or suggestion(name, of.values, "it has: " + ", ".join(of.values))
            raise self.fault(f"{of} has no flag {quote(name)}", hint)
        return 1 << of.values[name].number

    def set_flag(self, of: Flags, path: str, steps: list[str], value: object) -> None:
        """The other flags stay as they are."""
        name = ".".join(steps)
        self.flag_bit(of, name)
        self.descend(BUILT_IN["bool"], None, f"{path}.{name}", [], value)

    def split(self, letters: str, text: str) -> Iterable[object]:
        if len(letters) == 4:
            return parse_color(text or "#00000000", self.spawn.item)
        parts = [part.strip() for part in text.strip("[] ").split(",")]
        if len(parts) != 2:
            raise self.fault(f"a vec2 is written 'x, y', not {quote(text)}")
        return parts

    def parse(self, of: Type, holder: Field | None, text: str) -> tuple[str, int | float | str]:
        if isinstance(of, Record):
            raise self.fault(f"name one of the fields of {of}")
        if isinstance(of, String):
            if of.is_file:
                raise self.fault("a map cannot set a file; name an entry of a catalog")
            if len(text.encode(errors="replace")) > of.capacity or "\0" in text:
                raise self.fault(f"this text does not fit in {type_name(of)}")
            return "string", text
        if isinstance(of, Flags):
            listed = {name.strip() for name in text.strip("[] ").split(",")} - {""}
            return "flags", sum(self.flag_bit(of, name) for name in sorted(listed))
        if isinstance(of, Enum):
            return "named", self.choose(text, {k: v.number for k, v in of.values.items()}, of.name)
        if isinstance(of, Catalog):
            ids = {key: entry.id for key, entry in self.names.entries[of].items()}
            return "named", self.choose(text, NO_NAME | ids, of.name)
        if of.name == "prefab":
            ids = {key: prefab.id for key, prefab in self.names.prefabs.items()}
            return "named", self.choose(text, NO_NAME | ids, of.name)
        if of.name == "bool":
            truths = dict.fromkeys(TRUE, 1) | dict.fromkeys(FALSE, 0)
            return "bool", self.choose(text, truths, "bool")
        return of.name, self.number(of, holder, text)

    def choose(self, text: str, choices: dict[str, int], noun: str) -> int:
        if text not in choices:
            raise self.fault(f"{quote(text)} is not a value of {noun}", suggestion(text, choices))
        return choices[text]

    def number(self, of: Primitive, holder: Field | None, text: str) -> int | float:
        wanted = BUILT_IN["u32"] if of.name == "entity" else of
        assert isinstance(wanted, Primitive)
        shown = quote(text)
        if constant := self.names.constants.get(text):
            text, shown = constant.text, f"{shown}, which is {constant.text},"
        try:
            value = parse_number(text, wanted)
        except NumberError as error:
            raise self.fault(f"{shown} {error}") from None
        if holder and holder.min is not None and not value >= holder.min:
            raise self.fault(f"{value:g} is below the min, {holder.min:g}")
        if holder and holder.max is not None and not value <= holder.max:
            raise self.fault(f"{value:g} is above the max, {holder.max:g}")
        return value
