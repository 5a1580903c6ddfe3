"""A model of field types and their values, simple enough to judge the generator by.

`draw` gives what a schema writes, and the whole value that this means on top of a base value.
`leaves` gives each live scalar of a value, and `as_json` the value as a scene has it.
"""

import math
import struct
from dataclasses import dataclass, field
from typing import NamedTuple

from weftgen.model.names import field_name


class Leaf(NamedTuple):
    place: str  # in C
    value: str
    form: str  # bits, real, text, entity, or shape for a list's count and a union's kind
    other: str = ""  # a different value that it may hold


@dataclass
class Dice:
    random: object
    constants: dict = field(default_factory=dict)
    links: list = field(default_factory=list)  # what an entity field may name, in a prefab

    def __getattr__(self, name):
        return getattr(self.random, name)

    def written(self, number):
        """The number, or a new constant that stands for it."""
        text = repr(number).replace("inf", ".inf")
        if self.random.random() < 0.7:
            return text
        name = f"K{len(self.constants)}"
        if number and self.random.random() < 0.3 and abs(number) < 2**63:
            self.constants[name] = -number
            return f"-{name}"
        self.constants[name] = number
        return name


class Scalar:
    zero = 0
    form = "bits"
    is_key = True

    def leaves(self, place, value):
        others = [self.in_c(each) for each in self.others(value) if each != value]
        yield Leaf(place, self.in_c(value), self.form, *others[:1])

    def as_json(self, value):
        return value


class Bool(Scalar):
    name, zero = "bool", False

    def draw(self, dice, base):
        value = dice.choice([False, True])
        return value, value

    def in_c(self, value):
        return str(value).lower()

    def others(self, value):
        return [not value]


class Integer(Scalar):
    def __init__(self, name):
        self.name, bits = name, int(name[1:])
        self.low = -(2 ** (bits - 1)) if name[0] == "i" else 0
        self.high = self.low + 2**bits - 1

    def draw(self, dice, base):
        value = dice.choice([self.low, self.high, 0, 1, dice.randint(self.low, self.high)])
        return dice.written(value), value

    def in_c(self, value):
        return f"({value + 1} - 1)" if value < 0 else f"{value}{'u' if self.low == 0 else ''}"

    def others(self, value):
        return [self.high, self.high // 2]

    def as_json(self, value):
        return str(value) if abs(value) > 2**53 else value


class Real(Scalar):
    form, is_key, zero = "real", False, 0.0

    def __init__(self, name):
        self.name = name

    def draw(self, dice, base):
        value = dice.choice([0.0, -0.0, 1.5, math.inf, -math.inf, dice.uniform(-1e6, 1e6)])
        if self.name == "f32":
            value = struct.unpack("f", struct.pack("f", value))[0]
        return dice.written(value), value

    def in_c(self, value):
        return value.hex().replace("inf", "INFINITY")

    def others(self, value):
        return [77.0]

    def as_json(self, value):
        return value if math.isfinite(value) else str(value)


class Text(Scalar):
    form, zero = "text", ""

    def __init__(self, capacity):
        self.name, self.capacity = f"string({capacity})", capacity

    def draw(self, dice, base):
        value = dice.choice(["", "é", 'a"', "null"[: self.capacity], "x" * self.capacity])
        return value, value

    def in_c(self, value):
        return '"' + "".join(f"\\{byte:03o}" for byte in value.encode()) + '"'

    def others(self, value):
        return [value[:-1] + "?"]


class Entity(Scalar):
    name, form, zero = "entity", "entity", None

    def draw(self, dice, base):
        value = dice.choice([None, *dice.links])
        return value, value

    def in_c(self, value):
        return value or "weft_null_entity()"

    def others(self, value):
        return ["arm", "gun"]


class Named(Scalar):
    """An enum, or with None among its values a catalog's type or `prefab`."""

    def __init__(self, name, values, pattern):
        self.name, self.values, self.pattern, self.zero = name, values, pattern, values[0]

    def draw(self, dice, base):
        value = dice.choice(self.values)
        return value, value

    def in_c(self, value):
        return self.pattern.format(value) if value else "0"

    def others(self, value):
        return self.values


class Flags(Named):
    def __init__(self, name, values, pattern):
        super().__init__(name, values, pattern)
        self.zero = []

    def draw(self, dice, base):
        value = dice.sample(self.values, dice.randint(0, min(3, len(self.values))))
        return value, value

    def in_c(self, value):
        return f"({' | '.join(map(self.pattern.format, value)) or 0})"

    def others(self, value):
        return [sorted({*value} ^ {self.values[-1]})]


class Field:
    def __init__(self, dice, of):
        self.of, self.declaration = of, {"type": of.name}
        self.shape, self.length = dice.choice(["", "", "", "count", "capacity"]), dice.randint(1, 3)
        self.zero = {"": of.zero, "count": [of.zero] * self.length, "capacity": []}[self.shape]
        if self.shape:
            self.declaration[self.shape] = dice.written(self.length)
        if dice.choice([False, True]):
            self.declaration["default"], self.zero = self.draw(dice, self.zero)

    def draw(self, dice, base):
        if not self.shape:
            return self.of.draw(dice, base)
        count = self.length if self.shape == "count" else dice.randint(0, self.length)
        pairs = [self.of.draw(dice, self.of.zero) for _ in range(count)]
        if self.shape == "count" and not isinstance(pairs[0][0], list) and dice.choice([0, 1]):
            return pairs[0][0], [pairs[0][1]] * count
        return [written for written, _ in pairs], [value for _, value in pairs]

    def leaves(self, place, value):
        if not self.shape:
            yield from self.of.leaves(place, value)
            return
        if self.shape == "capacity":
            yield Leaf(f"{place}.count", str(len(value)), "shape")
            place += ".items"
        for index, item in enumerate(value):
            yield from self.of.leaves(f"{place}[{index}]", item)

    def as_json(self, value):
        return list(map(self.of.as_json, value)) if self.shape else self.of.as_json(value)


class Struct:
    is_key = False

    def __init__(self, name, fields):
        self.name, self.fields = name, fields
        self.zero = {name: each.zero for name, each in fields.items()}

    def draw(self, dice, base):
        named = [name for name in self.fields if dice.choice([False, True, True])]
        pairs = {name: self.fields[name].draw(dice, base[name]) for name in named}
        return {n: pair[0] for n, pair in pairs.items()}, base | {n: p[1] for n, p in pairs.items()}

    def leaves(self, place, value):
        for name, each in self.fields.items():
            yield from each.leaves(f"{place}.{field_name(name)}", value[name])

    def as_json(self, value):
        return {name: each.as_json(value[name]) for name, each in self.fields.items()}


class Union:
    """A value is a case's name and what it holds."""

    is_key = False

    def __init__(self, name, cases, c_name):
        self.name, self.cases, self.c_name = name, cases, c_name
        self.zero = self._fresh(next(iter(cases)))

    def _fresh(self, case):
        return case, self.cases[case] and self.cases[case].zero

    def draw(self, dice, base):
        case = dice.choice(list(self.cases))
        value = base if base[0] == case else self._fresh(case)
        if not self.cases[case] or dice.randrange(5) == 0:
            return case, value
        written, held = self.cases[case].draw(dice, value[1])
        return {case: written}, (case, held)

    def leaves(self, place, value):
        case, held = value
        yield Leaf(f"{place}.kind", f"{self.c_name}_{case}", "shape")
        if self.cases[case]:
            yield from self.cases[case].leaves(f"{place}.{field_name(case)}", held)

    def as_json(self, value):
        case, held = value
        return {case: self.cases[case].as_json(held)} if self.cases[case] else case


PLAIN = [Bool(), Entity(), Entity(), Text(2), Text(11), Real("f32"), Real("f64")]
PLAIN += [Integer(sign + bits) for sign in "iu" for bits in ("8", "16", "32", "64")]
VEC2 = Struct("vec2", {"x": Real("f32"), "y": Real("f32")})
