"""The gdb command `weft-entity`. Load it with `source weft_gdb.py`.

It calls no function of the game, so it works on a core file. It follows weft/schema.h and
weft/internal/storage.h, whose types it takes from the game's debug information.
"""

import json
import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

import gdb

# Compilers leave unnamed enums out of the debug information.
PAGE_ROWS = 1024  # WEFTP_PAGE_ROWS
COLUMN_HEADER = 192  # WEFTP_COLUMN_HEADER
ALIVE, FAMILY, FIRST_SCHEMA_ID = 1, 2, 4  # WEFT_ALIVE and its neighbours

HANDLE = re.compile(r"#([0-9]+)(?::([0-9]+))?")
UNSIGNED_FORMATS = {1: "B", 2: "H", 4: "I", 8: "Q"}
SIGNED_KINDS = ("WEFT_I8", "WEFT_I16", "WEFT_I32", "WEFT_I64")
TUPLES = ("vec2", "color")


class Entity(NamedTuple):
    number: int  # its index
    generation: int

    def __str__(self) -> str:
        return f"#{self.number}" if self.generation == 1 else f"#{self.number}:{self.generation}"


def _text(pointer: gdb.Value) -> str:
    return pointer.string("utf-8", "replace")


def _items(array: gdb.Value, count: gdb.Value) -> list[gdb.Value]:
    return [array[index] for index in range(int(count))]


def _shortest(number: float, single: bool) -> str:
    for digits in range(6, 10) if single else ():
        shorter = float(f"{number:.{digits}g}")
        if struct.pack("f", shorter) == struct.pack("f", number):
            return repr(shorter).removesuffix(".0")
    return repr(number).removesuffix(".0")


def _name(names: gdb.Value, wanted: int) -> str:
    for named in _items(names["items"], names["count"]):
        if int(named["id"]) == wanted:
            return _text(named["name"])
    return "null" if wanted == 0 else f"<{wanted}>"


def _flags(names: gdb.Value, bits: int) -> str:
    known = _items(names["items"], names["count"])
    listed = [_text(flag["name"]) for flag in known if bits >> int(flag["id"]) & 1]
    if unknown := bits >> len(known) << len(known):
        listed.append(f"<{unknown:#x}>")
    return f"[{', '.join(listed)}]"


class World:
    """A world's storage, read from memory."""

    def __init__(self, world: gdb.Value) -> None:
        self.world = world
        self.schema = world["schema"]
        big = "big endian" in str(gdb.execute("show endian", to_string=True))
        self.byte_order = ">" if big else "<"

    def read(self, address: int, size: int) -> bytes:
        return bytes(gdb.selected_inferior().read_memory(address, size))

    def unpack(self, address: int, form: str) -> int | float:
        form = self.byte_order + form
        number: int | float = struct.unpack(form, self.read(address, struct.calcsize(form)))[0]
        return number

    def unsigned(self, address: int, size: int) -> int:
        return int(self.unpack(address, UNSIGNED_FORMATS[size]))

    def entity_at(self, address: int) -> Entity:
        return Entity(self.unsigned(address, 4), self.unsigned(address + 4, 4))

    def holder(self, index: int) -> Entity | None:
        """The living entity that has this index."""
        if not 0 <= index < int(self.world["record_count"]):
            return None
        generation = int(self.world["records"][index]["generation"])
        return Entity(index, generation) if generation % 2 else None

    def is_alive(self, entity: Entity) -> bool:
        return self.holder(entity.number) == entity

    def column_and_row(self, entity: Entity, store: int) -> tuple[gdb.Value, int]:
        page, row = divmod(int(self.world["records"][entity.number]["slot"]), PAGE_ROWS)
        return self.world["columns"][store][page], row

    def find(self, entity: Entity, store: int) -> int | None:
        """The address of a living entity's component."""
        column, row = self.column_and_row(entity, store)
        if not int(column["bits"][row // 64]) >> row % 64 & 1:
            return None
        return int(column) + COLUMN_HEADER + row * int(column["size"])

    def origin(self, entity: Entity) -> int:
        """The column of the living holds each row's index, and then each row's origin."""
        column, row = self.column_and_row(entity, ALIVE)
        return self.unsigned(int(column) + COLUMN_HEADER + 4 * PAGE_ROWS + 2 * row, 2)

    def relative(self, entity: Entity, link: str) -> Entity | None:
        family = self.find(entity, FAMILY)
        of = self.schema["stores"][FAMILY]["type"]
        for field in _items(of["fields"], of["field_count"]):
            if family and _text(field["name"]) == link:
                found = self.entity_at(family + int(field["offset"]))
                return found if self.is_alive(found) else None
        return None


class Printer:
    """Values as a schema writes them. What no value of the type can be is in angle brackets."""

    def __init__(self, world: World) -> None:
        self.world = world
        limit = gdb.parameter("print elements")
        self.most_elements = limit if isinstance(limit, int) and limit > 0 else 2**32

    def entity(self, entity: Entity) -> str:
        if not entity.generation:
            return "null"
        return str(entity) if self.world.is_alive(entity) else f"{entity} (dead)"

    def element(self, field: gdb.Value, address: int) -> str:
        kind, size = str(field["kind"]), int(field["size"])
        if kind == "WEFT_STRUCT":
            return self.value(field["type"], address)
        if kind == "WEFT_STRING":
            text = self.world.read(address, size - 1).partition(b"\0")[0]
            return json.dumps(text.decode(errors="replace"), ensure_ascii=False)
        if kind == "WEFT_ENTITY":
            return self.entity(self.world.entity_at(address))
        if kind in ("WEFT_F32", "WEFT_F64"):
            return _shortest(self.world.unpack(address, "f" if size == 4 else "d"), size == 4)
        if kind in SIGNED_KINDS:
            return str(self.world.unpack(address, UNSIGNED_FORMATS[size].lower()))
        bits = self.world.unsigned(address, size)
        if kind == "WEFT_NAMED":
            return _name(field["names"], bits)
        if kind == "WEFT_FLAGS":
            return _flags(field["names"], bits)
        if kind == "WEFT_BOOL":
            return {0: "false", 1: "true"}.get(bits, f"<{bits}>")
        return str(bits)

    def field(self, field: gdb.Value, owner: int) -> str:
        first, shape = owner + int(field["offset"]), str(field["shape"])
        if shape == "WEFT_SINGLE":
            return self.element(field, first)
        count = capacity = int(field["capacity"])
        if shape == "WEFT_LIST":
            count = self.world.unsigned(owner + int(field["count_offset"]), 4)
        shown = min(count, capacity, self.most_elements)
        elements = [self.element(field, first + i * int(field["size"])) for i in range(shown)]
        if shown < count:
            elements.append(f"<count {count}>" if count > capacity else "...")
        return f"[{', '.join(elements)}]"

    def value(self, of: gdb.Value, address: int) -> str:
        fields = _items(of["fields"], of["field_count"])
        if str(of["form"]) == "WEFT_UNION":
            kind = fields[0]
            case = self.world.unsigned(address + int(kind["offset"]), int(kind["size"]))
            fields = [field for field in fields[1:] if int(field["of_case"]) == case + 1]
            if not fields:
                return self.field(kind, address)
        if _text(of["name"]) in TUPLES:
            return f"[{', '.join(self.field(field, address) for field in fields)}]"
        pairs = (f"{_text(field['name'])}: {self.field(field, address)}" for field in fields)
        return "{" + ", ".join(pairs) + "}"

    def prefab(self, entity: Entity) -> str:
        """For a child, also its place in the prefab that spawned it."""
        schema, origin = self.world.schema, self.world.origin(entity)
        if not origin:
            return ""
        index = int(schema["origins"]["ids"][origin - 1])
        tree, names = schema["prefabs"][index], schema["prefab_names"]
        node = tree["nodes"][origin - int(tree["first_origin"])]
        root = _text(names["items"][index]["name"])
        if not int(node["path"]):
            return root
        place = root + _text(node["path"])
        return f"{_name(names, int(node['prefab']))}, as {place}" if int(node["prefab"]) else place

    def children(self, entity: Entity) -> Iterator[str]:
        seen: set[Entity] = set()  # a crashed game's links may form a cycle
        child = self.world.relative(entity, "first_child")
        while child and child not in seen and len(seen) < self.most_elements:
            yield str(child)
            seen.add(child)
            child = self.world.relative(child, "next")
        if child:
            yield "..."

    def lines(self, entity: Entity) -> Iterator[str]:
        yield f"{entity} {self.prefab(entity)}".rstrip()
        if parent := self.world.relative(entity, "parent"):
            yield f"  parent: {parent}"
        if children := ", ".join(self.children(entity)):
            yield f"  children: {children}"
        for number in range(FIRST_SCHEMA_ID, int(self.world.schema["store_count"])):
            store = self.world.schema["stores"][number]
            address = str(store["kind"]) == "WEFT_COMPONENT" and self.world.find(entity, number)
            if address and int(store["type"]["field_count"]):
                yield f"  {_text(store['name'])}: {self.value(store['type'], address)}"
            elif address:
                yield f"  {_text(store['name'])}"


def _evaluate(expression: str) -> gdb.Value:
    """Through any pointers and references."""
    value = gdb.parse_and_eval(expression)
    while (code := value.type.strip_typedefs().code) in (gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_REF):
        if code == gdb.TYPE_CODE_PTR and not value.is_optimized_out and not int(value):
            raise gdb.GdbError(f"{expression} is NULL")
        value = value.referenced_value()
    return value


def _parse_world(expression: str) -> World:
    value = _evaluate(expression)
    of = value.type.strip_typedefs()
    if of.tag != "weft_World":
        raise gdb.GdbError(f"{expression} is not a weft_World")
    if not of.fields():
        raise gdb.GdbError("weft_World has no debug information: compile the game with -g")
    return World(value)


def _parse_entity(world: World, expression: str) -> Entity:
    if handle := HANDLE.fullmatch(expression):
        return Entity(int(handle[1]), int(handle[2] or 1))
    value = _evaluate(expression)
    of = value.type.strip_typedefs()
    if of.tag == "weft_Entity":
        return Entity(int(value["index"]), int(value["generation"]))
    if of.code != gdb.TYPE_CODE_INT:
        raise gdb.GdbError(f"{expression} is not a weft_Entity, an index, or a handle such as #12")
    if not (holder := world.holder(int(value))):
        raise gdb.GdbError(f"no entity has the index {int(value)}")
    return holder


def _check_alive(world: World, entity: Entity) -> None:
    if not entity.generation:
        raise gdb.GdbError("that is the null entity")
    holder = world.holder(entity.number)
    if holder != entity:
        heir = f"; its index now belongs to {holder}" if holder else ""
        raise gdb.GdbError(f"{entity} is dead{heir}")


class EntityCommand(gdb.Command):
    """Print an entity of a Weft game: its prefab, relatives, components and fields.
    Usage: weft-entity WORLD ENTITY
    ENTITY is a weft_Entity, an index, or a handle such as #12 or #12:3."""

    def __init__(self) -> None:
        super().__init__("weft-entity", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, from_tty: bool) -> None:
        words = gdb.string_to_argv(argument)
        if len(words) != 2:
            usage = "usage: weft-entity WORLD ENTITY; quote an expression that has spaces"
            raise gdb.GdbError(usage)
        try:
            world = _parse_world(words[0])
            entity = _parse_entity(world, words[1])
            _check_alive(world, entity)
            for line in Printer(world).lines(entity):
                gdb.write(line + "\n")
        except gdb.error as error:
            raise gdb.GdbError(str(error)) from None


EntityCommand()
