"""A value as a C initializer, and the statements that finish what an initializer cannot say.

Standard C has no short way to repeat an element, and MSVC takes neither NAN nor INFINITY as a
constant. So a long array of one value has only its first element written, and a loop copies that;
and a number that is not finite is assigned.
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
    Prefab,
    Record,
    String,
    Type,
    Value,
    type_default,
)
from .literals import braces, number, string

LONGEST_STRING_LITERAL = 4000  # C promises 4,095 characters
LONGEST_REPETITION = 1000  # in characters; a shorter one is written out


def _is_uniform(values: list[Value]) -> bool:
    """Whether they came from a single default, which an array shares among its elements."""
    return all(each is values[0] for each in values)


def _is_zero(value: Value, of: Type) -> bool:
    if isinstance(of, Record):
        return all(_field_is_zero(value[name], member) for name, member in of.fields.items())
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


@dataclass
class Initializers:
    """Each `target` is the C that names the object, for the statements that finish it."""

    statements: list[str] = field(default_factory=list)

    def value(self, value: Value, of: Type, target: str) -> str:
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
            part = BUILT_IN["f32" if of.name == "vec2" else "u8"]
            return braces(self.value(item, part, f"{target}.{key}") for key, item in value.items())
        if value is None:
            return "{0, 0}" if of.name == "entity" else "0"
        if isinstance(value, bool):
            return str(value).lower()
        if not math.isfinite(value):
            self.statements.append(f"{target} = {number(value, of)};")
            return "0"
        return number(value, of)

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
        copy = f"{target}[i] = {target}[0];"
        if isinstance(of, String):
            copy = f"memcpy({target}[i], {target}[0], sizeof {target}[0]);"
        self.statements.append(f"for (size_t i = 1; i < {count}; i++) {copy}")
        return braces([first])


def initialize(value: Value, of: Type, target: str) -> tuple[str, list[str]]:
    """The initializer, and the statements that must follow it."""
    writer = Initializers()
    return writer.value(value, of, target), writer.statements
