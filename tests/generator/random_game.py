"""A seeded schema with every kind of data, and the C that says what its values must be."""

import json
import math
import random

from random_types import PLAIN, VEC2, Dice, Field, Flags, Named, Struct, Union
from weftgen.model.names import field_name

WORDS = "a b idle class new errno value items count type doc world it id root on".split()
MEMBERS = ["root", "arm", "hand", "gun"]  # of a prefab, each a variable in C


class RandomGame:
    def __init__(self, seed):
        self.dice = dice = Dice(random.Random(seed))
        self.prefix = dice.choice(["", "p_", "Q"])
        self.schema = {"name": "game", "prefix": self.prefix}
        self.types = [*PLAIN, VEC2]
        self.types.append(Named("prefab", [None, "Base", "Whole"], self.prefix + "{}_prefab"))
        self.types.append(Named("thing", [None, "one", "two"], self.prefix + "thing_{}"))
        self.checks, self.rewrites, self.changes = [], [], []
        self.default_checks, self.setup, self.member_checks = [], [], []
        for number in range(2):
            self._add_enum(f"Team{number}")
            self._add_flags(f"Skills{number}")
        for number in range(3):
            self._add_union(f"Job{number}")
            self.types.append(self._add_record("structs", f"Pack{number}"))
        self._add_catalog()
        self._add_singleton()
        for number in range(3):
            self._add_buffer(f"heap{number}")
        self._add_prefabs([self._add_component(f"Part{n}", keyed=n > 1) for n in range(4)])
        self._add_constants()

    def _declare(self, section, name, body):
        self.schema.setdefault(section, {})[name] = body

    def _pick(self):
        return self.dice.choice(self.dice.choice([self.types, self.types[-5:]]))

    def _words(self):
        return self.dice.sample(WORDS, self.dice.randint(1, 4))

    def _add_enum(self, name):
        values = self._words()
        size = self.dice.choice([{}, *({"type": each} for each in ("u8", "i8", "u16", "i32"))])
        self._declare("enums", name, {"values": values} | size)
        self.types.append(Named(name, values, f"{self.prefix}{name}_{{}}"))

    def _add_flags(self, name):
        count, size = self.dice.choice([(3, {}), (8, {"type": "u8"}), (32, {}), (64, {})])
        values = [f"f{bit}" for bit in range(count)]
        self._declare("flags", name, {"values": values} | size)
        ends = list(dict.fromkeys([*values[:2], *values[30:33], values[-1]]))
        self.types.append(Flags(name, ends, f"{self.prefix}{name}_{{}}"))

    def _add_union(self, name):
        dice = self.dice
        cases = {w: Field(dice, self._pick()) if dice.randrange(4) else None for w in self._words()}
        self._declare("unions", name, {"cases": {w: c and c.declaration for w, c in cases.items()}})
        self.types.append(Union(name, cases, self.prefix + name))

    def _add_record(self, section, name, more=None):
        fields = {word: Field(self.dice, self._pick()) for word in self._words()} | (more or {})
        self._declare(section, name, {"fields": {w: f.declaration for w, f in fields.items()}})
        record, c_name = Struct(name, fields), self.prefix + name
        self.default_checks.append(
            _block(f"{c_name} v = {c_name}_default();", *_expect(record, "v", record.zero))
        )
        return record

    def _add_catalog(self):
        entry = self._add_record("structs", "Stats")
        self._declare("catalogs", "things", {"type": "thing", "entry": "Stats"})
        for name in ("one", "two"):
            written, value = entry.draw(self.dice, entry.zero)
            self._declare("things", name, written)
            place = f"(*{self.prefix}thing_entry(w, {self.prefix}thing_{name}))"
            self.default_checks += _expect(entry, place, value)

    def _keep(self, of, value, read, write):
        """The world holds this value from now on. write is C that stores `v`, a copy of it."""
        self.checks += _expect(of, f"(*{read})", value)
        start = f"__typeof__(*{write[0]}) v; memset(&v, 0xA5, sizeof v);"
        leaves = list(of.leaves("v", value))
        assignments = [
            f"ASSIGN_{leaf.form.upper()}({leaf.place}, {leaf.value});" for leaf in leaves
        ]
        self.rewrites.append(_block(start, *assignments, write[1]))
        plain = [leaf for leaf in leaves if leaf.other]
        for leaf in self.dice.sample(plain, min(3, len(plain))):
            start = f"__typeof__(*{write[0]}) v; memcpy(&v, {read}, sizeof v);"
            change = f"ASSIGN_{leaf.form.upper()}({leaf.place}, {leaf.other});"
            self.changes.append(_block(start, change, write[1], "notice_and_undo(w);"))

    def _keep_in_place(self, of, value, read, write):
        self._keep(of, value, read, (write, f"memcpy({write}, &v, sizeof v);"))

    def _add_singleton(self):
        state, name = self._add_record("singletons", "State"), f"{self.prefix}State"
        written, value = state.draw(self.dice, state.zero)
        self._declare("initial", "State", written)
        self._keep_in_place(state, value, f"{name}_get(w)", f"{name}_mut(w)")

    def _add_buffer(self, name):
        of, c_name = self._pick(), self.prefix + name
        body, fresh = {"type": of.name}, of.zero
        if of is VEC2 or not isinstance(of, Struct | Union):
            body["default"], fresh = of.draw(self.dice, of.zero)
        self._declare("buffers", name, body)
        self.dice.links = MEMBERS
        value = of.draw(self.dice, fresh)[1]
        self.dice.links = []
        self.setup.append(f"EXPECT({c_name}_resize(w, 2));")
        self.checks += [f"EXPECT({c_name}_count(w) == 2);"]
        self._keep_in_place(of, fresh, f"&{c_name}_get(w)[0]", f"&{c_name}_mut(w)[0]")
        self._keep_in_place(of, value, f"&{c_name}_get(w)[1]", f"&{c_name}_mut(w)[1]")
        self.setup.append(self.rewrites[-1])

    def _add_component(self, name, keyed):
        key = {}
        while keyed and (not key or (len(key) < 3 and self.dice.randrange(2))):
            member = Field(self.dice, self.dice.choice([of for of in self.types if of.is_key]))
            key |= {} if member.shape else {f"k{len(key)}": member}
        component = self._add_record("components", name, key)
        component.key = list(key)
        if key:
            self.schema["components"][name]["key"] = list(key)
        return component

    def _draw_parts(self, components, bases):
        """What a prefab writes, and all that its entity then has."""
        written, values = {}, dict(bases)
        for each in self.dice.sample(components, self.dice.randint(1, 3)):
            written[each.name], values[each] = each.draw(self.dice, bases.get(each, each.zero))
        return written, values

    def _add_prefabs(self, components):
        """Whole extends Base, and its `gun` a prefab whose `root` is then that child."""
        self.dice.links = ["root"]
        tool, tool_values = self._draw_parts(components, {})
        self.dice.links = ["root", "arm", "hand"]
        base, base_values = self._draw_parts(components, {})
        arm, arm_values = self._draw_parts(components, {})
        hand, hand_values = self._draw_parts(components, {})
        self.dice.links = MEMBERS
        whole, root_values = self._draw_parts(components, base_values)
        inner = {each: _renamed(value, "root", "gun", each) for each, value in tool_values.items()}
        gun, gun_values = self._draw_parts(components, inner)
        arm |= {"id": "arm", "children": [hand | {"id": "hand"}]}
        self.schema["prefabs"] = {
            "Whole": whole
            | {"extends": "Base", "children": [gun | {"id": "gun", "extends": "Tool"}]},
            "Base": base | {"children": [arm]},
            "Tool": tool,
        }
        members = dict(zip(MEMBERS, [root_values, arm_values, hand_values, gun_values]))
        self.scene = {
            "entities": [
                {"id": member} | {each.name: each.as_json(value) for each, value in parts.items()}
                for member, parts in members.items()
            ]
        }
        for member, parts in members.items():
            for component, value in parts.items():
                self._keep_component(member, component, value)
        for component in (each for each in components if each.key):
            holders = {m: parts[component] for m, parts in members.items() if component in parts}
            self._expect_keys(component, holders)

    def _keep_component(self, member, component, value):
        name = self.prefix + component.name
        read = f"{name}_get(w, {member})"
        self.member_checks += _expect(component, f"(*{read})", value)
        before = len(self.checks)
        self._keep(component, value, read, (f"({name} *)0", f"{name}_set(w, {member}, v);"))
        del self.checks[before:]

    def _expect_keys(self, component, holders):
        def key_of(value):
            return [
                next(component.fields[k].leaves(field_name(k), value[k])) for k in component.key
            ]

        def same(a, b):
            pairs = [(a[k], b[k]) for k in component.key]
            return all(set(x) == set(y) if isinstance(x, list) else x == y for x, y in pairs)

        name = self.prefix + component.name
        for value in holders.values():
            key = key_of(value)
            arguments = ", ".join(leaf.value for leaf in key)
            found = [member for member, other in holders.items() if same(value, other)]
            found = [] if "weft_null_entity()" in arguments else found
            self.checks.append(f"EXPECT({name}_count(w, {arguments}) == {len(found)});")
            first = found[0] if found else "weft_null_entity()"
            self.checks.append(f"EXPECT_ENTITY({name}_find(w, {arguments}), {first});")

    def _add_constants(self):
        for name, value in self.dice.constants.items():
            text = repr(value).replace("inf", ".inf")
            if isinstance(value, int):
                self._declare("constants", name, text)
                literal = f"({value + 1} - 1)" if value < 0 else f"{value}u"
                self.default_checks.append(
                    f"EXPECT((uint64_t){self.prefix}{name} == (uint64_t){literal});"
                )
            else:
                self._declare("constants", name, {"value": text, "type": "f64"})
                literal = value.hex() if math.isfinite(value) else text.replace(".inf", "INFINITY")
                self.default_checks.append(f"EXPECT_REAL({self.prefix}{name}, {literal});")

    def reordered(self):
        """A later schema, in which every name has another number and every field another place."""
        schema = json.loads(json.dumps(self.schema))
        for section, key in ("enums", "values"), ("flags", "values"):
            for body in schema[section].values():
                body[key].reverse()
        for section in ("unions", "structs", "components", "singletons"):
            for body in schema[section].values():
                key = "cases" if section == "unions" else "fields"
                body[key] = dict(reversed(body[key].items()))
        return schema

    def header(self):
        """What round_trip.c includes."""
        functions = {
            "expect_defaults": self.default_checks,
            "set_up": self.setup,
            "expect_members": self.member_checks,
            "expect_the_rest": self.checks,
            "rewrite_over_garbage": self.rewrites,
            "change_each": self.changes,
        }
        scene = json.dumps(json.dumps(self.scene))
        lines = [f"#define NAMED(name) {self.prefix}{'##' * bool(self.prefix)}name"]
        lines += [f"#define SCENE {scene}"]
        for name, body in functions.items():
            lines += [f"static void {name}(weft_World *w) {{", "(void)w;", *body, "}"]
        return "\n".join([*lines, ""])


def _block(*statements):
    return "\n".join(["{", *statements, "}"])


def _expect(of, place, value):
    return [
        f"EXPECT_{leaf.form.upper()}({leaf.place}, {leaf.value});"
        for leaf in of.leaves(place, value)
    ]


def _renamed(value, old, new, of):
    """The value, with its links to one entity leading to another."""
    if isinstance(of, Field):
        if of.shape:
            return [_renamed(item, old, new, of.of) for item in value]
        return _renamed(value, old, new, of.of)
    if isinstance(of, Struct):
        return {name: _renamed(item, old, new, of.fields[name]) for name, item in value.items()}
    if isinstance(of, Union):
        return value[0], _renamed(value[1], old, new, of.cases[value[0]])
    return new if of and of.name == "entity" and value == old else value
