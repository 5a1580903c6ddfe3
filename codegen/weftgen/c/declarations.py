"""What the templates need to know about the types and accessors of one schema file."""

import math
from dataclasses import dataclass

from ..model.names import field_name, qualified
from ..model.schema import (
    BareItem,
    Buffer,
    Component,
    Constant,
    Declaration,
    Enum,
    EnumValue,
    Event,
    Field,
    Flags,
    Module,
    Prefab,
    Record,
    Singleton,
    String,
    Struct,
    Union,
    type_size,
)
from . import literals
from .initializers import initialize
from .keys import KeyView
from .layout import Layout
from .rows import Row
from .tunables import is_tunable

NURSERY_PARTS = 16  # WEFTP_NURSERY_PARTS
LARGEST_ARGUMENT = 256 << 10  # in bytes; a thread's stack may have only twice that


def _doc(declaration: Declaration) -> str:
    """Never empty, so that adding a `doc` moves no line."""
    return declaration.doc.strip() or f"The {declaration}."


@dataclass(frozen=True)
class FieldView:
    doc: str
    declaration: str
    list_name: str = ""


def _field_view(field: Field) -> FieldView:
    name = "items" if field.capacity else field_name(field.name)
    if field.count or field.capacity:
        name += f"[{field.length}]"
    if isinstance(field.type, String):
        name += f"[{field.type.capacity + 1}]"
    list_name = field_name(field.name) if field.capacity else ""
    return FieldView(field.doc, f"{literals.c_type(field.type)} {name}", list_name)


@dataclass(frozen=True)
class NumberView:
    name: str
    value: str
    doc: str
    type: str = ""  # "" for a constant of an enum
    is_macro: bool = False  # MSVC takes neither NAN nor INFINITY in a static initializer


def _constant_view(constant: Constant) -> NumberView:
    of = constant.type
    text = literals.number(constant.value, of) if of else str(constant.value)
    is_macro = not math.isfinite(constant.value)
    return NumberView(constant.c_name, text, constant.doc, of.c_name if of else "", is_macro)


class EnumView:
    def __init__(self, enum: Enum) -> None:
        self.name, self.doc = enum.c_name, _doc(enum)
        self.base = enum.base.c_name if enum.base else ""
        self.values = [self._value(enum, each) for each in enum.values.values()]

    def _value(self, enum: Enum, value: EnumValue) -> NumberView:
        if not isinstance(enum, Flags):
            return NumberView(value.c_name, str(value.number), value.doc)
        if literals.fits_enum(value):
            return NumberView(value.c_name, f"{1 << value.number:#x}", value.doc)
        return NumberView(value.c_name, f"{1 << value.number:#x}u", value.doc, self.name)


class RecordView:
    def __init__(self, record: Record, layout: Layout) -> None:
        self.name, self.doc = record.c_name, _doc(record)
        self.kind = "tag" if isinstance(record, Component) and record.is_tag else record.noun
        self.heading = self.doc if self.kind == "tag" else f"The {record}."
        self.fields = [_field_view(field) for field in record.fields.values() if not field.case]
        self.fields = self.fields or [FieldView("", literals.PLACEHOLDER_FIELD)]
        self.cases = [_field_view(field) for field in record.fields.values() if field.case]
        self.kinds = EnumView(record.kinds) if isinstance(record, Union) and record.kinds else None
        self.initializer, self.statements = initialize(record.default, record, "value")
        # Defaults that statements finish are kept once, in the tables.
        self.defaults = f"&{self.name}_Defaults"
        if self.statements:
            self.defaults = "world->schema->stores[id].type->defaults"
        self.tuned_name = literals.string(qualified(record)) if is_tunable(record) else ""
        if self.tuned_name and not self.statements:
            self.defaults = (
                f"weftp_defaults({self.tuned_name}, {self.defaults}, sizeof({self.name}))"
            )
        if not isinstance(record, Struct):
            self.lookup, self.address = layout.lookup(record), layout.address(record)
        self.saved = record.saved
        self.local = isinstance(record, Singleton) and record.local
        self.is_large = record.size > LARGEST_ARGUMENT
        if isinstance(record, Component) and record.key:
            self.kind, self.key = "keyed", KeyView(record, layout)
        if isinstance(record, Event) and record.input:
            self.kind = "command"


class BufferView:
    def __init__(self, buffer: Buffer, layout: Layout) -> None:
        assert buffer.item
        self.name, self.doc, self.lookup = buffer.c_name, _doc(buffer), layout.lookup(buffer)
        self.saved, self.local = buffer.saved, buffer.local
        self.type, self.text_size = buffer.item.c_name, 0
        if isinstance(buffer.item, BareItem):
            of = buffer.item.only.type
            self.text_size = type_size(of) if isinstance(of, String) else 0
            self.type = f"{self.name}_Text" if self.text_size else literals.c_type(of)


class PrefabView:
    def __init__(self, prefab: Prefab) -> None:
        parts = prefab.nodes[0].parts
        self.name, self.doc = prefab.c_name, _doc(prefab)
        is_plain = not prefab.nodes[0].linked and not any(part.key for part in parts)
        self.inlined = len(prefab.nodes) == 1 and len(parts) <= NURSERY_PARTS and is_plain
        self.numbered = any(part.module.standard and part.name == "DrawOrder" for part in parts)
        self.sizes = ["0" if part.is_tag else f"sizeof({part.c_name})" for part in parts]


class ModuleView:
    def __init__(self, module: Module, layout: Layout) -> None:
        self.module, self.key = module, layout.keys[module]
        self.numbers = [_constant_view(constant) for constant in module.constants]
        self.enums = [EnumView(enum) for enum in module.enums]
        self.records = [RecordView(record, layout) for record in module.records]
        self.structs = [record for record in self.records if record.kind != "tag"]
        items = [each.item for each in module.buffers if isinstance(each.item, BareItem)]
        self.structs += [RecordView(item, layout) for item in items]
        self.constants = [(entry.c_name, entry.id, entry.doc) for entry in module.entries]
        self.constants += [(f"{each.c_name}_prefab", each.id, "") for each in module.prefabs]
        self.buffers = [BufferView(each, layout) for each in module.buffers]
        self.catalogs = [(each, layout.lookup(each)) for each in module.catalogs]
        self.prefabs = [PrefabView(prefab) for prefab in module.prefabs]
        self.edited = list(dict.fromkeys(each for s in module.systems for each in s.edits))
        self.spawned = list(dict.fromkeys(each for s in module.systems for each in s.spawns))
        self.queries = [Row(query, layout) for query in module.queries]
