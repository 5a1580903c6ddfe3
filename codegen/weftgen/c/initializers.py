"""A value as a C initializer, and the statements that finish what an initializer cannot say.

Standard C has no short way to repeat an element, and MSVC takes neither NAN nor INFINITY as a
constant. So a long array of one value has only its first element written, and a loop copies that;
and a number that is not finite is assigned. C++17 can initialize only a union's first member, so
any other is assigned too.
"""

import math
from dataclasses import dataclass, field

from ..model.names import field_name
from ..model.schema import (
    BUILT_IN,
    Catalog,
    Enum,
    EnumValue,
    Field,
    Flags,
    Link,
    Prefab,
    Primitive,
    Record,
    String,
    Type,
    Union,
    Value,
    type_default,
)
from .literals import braces, fits_enum, number, string

LONGEST_STRING_LITERAL = 4000  # C promises 4,095 characters
LONGEST_REPETITION = 1000  # in characters; a shorter one is written out


def _is_uniform(values: list[Value]) -> bool:
    """Whether they came from a single default, which an array shares among its elements."""
    return all(each is values[0] for each in values)


def _is_zero(value: Value, of: Type) -> bool:
    if isinstance(of, Record):
        return all(_field_is_zero(item, of.fields[name]) for name, item in value.items())
    if isinstance(value, dict):
        return all(_is_zero(part, of) for part in value.values())
    if isinstance(value, float):
        return value == 0 and math.copysign(1, value) > 0
    return value.number == 0 if isinstance(value, EnumValue) else not value


def _field_is_zero(value: Value, member: Field) -> bool:
    if member.capacity:
        return not value
    if member.count:
        distinct = value[:1] if _is_uniform(value) else value
        return all(_is_zero(each, member.type) for each in distinct)
    return _is_zero(value, member.type)


def _part_type(of: Type) -> Type:
    return BUILT_IN["f32" if of is BUILT_IN["vec2"] else "u8"]


def _repeat(count: int, of: Type, target: str) -> str:
    copy = f"{target}[i] = {target}[0];"
    if isinstance(of, String):
        copy = f"memcpy({target}[i], {target}[0], sizeof {target}[0]);"
    return f"for (size_t i = 1; i < {count}; i++) {copy}"


def _zeros(member: Field) -> str:
    """With every brace, which is what compilers want who warn of missing ones."""
    of = member.type
    if isinstance(of, Union):
        cases = [_zeros(each) for each in list(of.fields.values())[1:2]]
        text = braces([_zeros(of.fields["kind"]), *(braces([each]) for each in cases)])
    elif isinstance(of, Record):
        text = braces([_zeros(each) for each in of.fields.values()] or ["0"])
    else:
        text = Initializers().value(type_default(of), of, "")
    return (
        text if member.is_single else braces(["0", braces([text])] if member.capacity else [text])
    )


@dataclass
class Initializers:
    """Each `target` is the C that names the object, for the statements that finish it."""

    statements: list[str] = field(default_factory=list)

    def value(self, value: Value, of: Type, target: str) -> str:
        if isinstance(of, Union):
            return self._union(value, of, target)
        if isinstance(of, Flags):
            if all(map(fits_enum, value)):
                return " | ".join(flag.c_name for flag in value) or "0"
            return f"{sum(1 << flag.number for flag in value):#x}u"
        if isinstance(value, Link):
            assert value.node is not None
            return braces([str(value.node + 1), "0"])
        if isinstance(of, Record):
            fields = [
                self._field(value[name], member, f"{target}.{field_name(name)}")
                for name, member in of.fields.items()
            ]
            return braces(fields or ["0"])
        if isinstance(of, String):
            if len(value.encode()) <= LONGEST_STRING_LITERAL:
                return string(value)
            return braces(f"'\\{byte:03o}'" for byte in value.encode())
        if isinstance(of, Enum | Catalog):
            return str(value.c_name) if value else "0"
        if isinstance(value, Prefab):
            return f"{value.c_name}_prefab"
        if isinstance(value, dict):
            part = _part_type(of)
            return braces(self.value(item, part, f"{target}.{key}") for key, item in value.items())
        if value is None:
            return "{0, 0}" if of.name == "entity" else "0"
        if isinstance(value, bool):
            return str(value).lower()
        if not math.isfinite(value):
            self.statements.append(f"{target} = {number(value, of)};")
            return "0"
        return number(value, of)

    def _union(self, value: Value, of: Union, target: str) -> str:
        kind, cases = value["kind"], [member for member in of.fields.values() if member.case]
        live = next((member for member in cases if member.case is kind), None)
        if not cases:
            return braces([kind.c_name])
        first, place = cases[0], f"{target}.{field_name(cases[0].name)}"
        if live is first:
            return braces([kind.c_name, braces([self._field(value[first.name], first, place)])])
        if live:
            place = f"{target}.{field_name(live.name)}"
            self.statements.append(f"memset(&{place}, 0, sizeof {place});")
            self._assign_field(value[live.name], live, place)
        return braces([kind.c_name, braces([_zeros(first)])])

    def _assign(self, value: Value, of: Type, target: str) -> None:
        """To an object that is all zero."""
        if _is_zero(value, of):
            return
        if isinstance(of, Record):
            for name, item in value.items():
                self._assign_field(item, of.fields[name], f"{target}.{field_name(name)}")
        elif isinstance(value, dict):
            for name, item in value.items():
                self._assign(item, _part_type(of), f"{target}.{name}")
        elif isinstance(of, String):
            text = f"static const char text[] = {self.value(value, of, target)};"
            self.statements.append(f"{{ {text} memcpy({target}, text, sizeof text); }}")
        elif isinstance(value, Link):
            assert value.node is not None
            self.statements.append(f"{target}.index = {value.node + 1};")
        elif isinstance(value, float) and isinstance(of, Primitive):
            self.statements.append(f"{target} = {number(value, of)};")
        else:
            self.statements.append(f"{target} = {self.value(value, of, target)};")

    def _assign_field(self, value: Value, member: Field, target: str) -> None:
        if member.is_single:
            self._assign(value, member.type, target)
            return
        if member.capacity:
            self._assign(len(value), BUILT_IN["u32"], f"{target}.count")
            target += ".items"
        repeats = len(value) > 1 and _is_uniform(value)
        for index, item in enumerate(value[:1] if repeats else value):
            self._assign(item, member.type, f"{target}[{index}]")
        if repeats and not _is_zero(value[0], member.type):
            self.statements.append(_repeat(len(value), member.type, target))

    def _field(self, value: Value, member: Field, target: str) -> str:
        if member.capacity:
            items = self._elements(value or [type_default(member.type)], member, f"{target}.items")
            return braces([str(len(value)), items])
        if member.count:
            return self._elements(value, member, target)
        return self.value(value, member.type, target)

    def _elements(self, values: list[Value], member: Field, target: str) -> str:
        """C fills the rest with zeros, but wants one element."""
        if len(values) > 1 and _is_uniform(values):
            return self._repetition(values[0], len(values), member.type, target)
        end = len(values)
        while end > 1 and _is_zero(values[end - 1], member.type):
            end -= 1
        return braces(self.value(values[i], member.type, f"{target}[{i}]") for i in range(end))

    def _repetition(self, value: Value, count: int, of: Type, target: str) -> str:
        earlier = len(self.statements)
        first = self.value(value, of, f"{target}[0]")
        if _is_zero(value, of):
            return braces([first])
        if len(self.statements) == earlier and len(f"{first}, ") * count <= LONGEST_REPETITION:
            return braces([first] * count)
        self.statements.append(_repeat(count, of, target))
        return braces([first])


def initialize(value: Value, of: Type, target: str) -> tuple[str, list[str]]:
    """The initializer, and the statements that must follow it."""
    writer = Initializers()
    return writer.value(value, of, target), writer.statements
