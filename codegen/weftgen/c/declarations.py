"""What the templates need to know about the types and accessors of one schema file."""

from dataclasses import dataclass

from ..model.names import field_name
from ..model.schema import Component, Declaration, Field, Module, Prefab, Record, String, Struct
from . import literals
from .initializers import initialize
from .layout import Layout
from .rows import Row

NURSERY_PARTS = 16  # WEFTP_NURSERY_PARTS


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


class RecordView:
    def __init__(self, record: Record, layout: Layout) -> None:
        self.name, self.doc = record.c_name, _doc(record)
        self.kind = "tag" if isinstance(record, Component) and record.is_tag else record.noun
        self.heading = self.doc if self.kind == "tag" else f"The {record}."
        self.fields = [_field_view(field) for field in record.fields.values()]
        self.fields = self.fields or [FieldView("", literals.PLACEHOLDER_FIELD)]
        self.initializer, self.statements = initialize(record.default, record, "value")
        # Defaults that statements finish are kept once, in the tables.
        self.defaults = f"&{self.name}_Defaults"
        if self.statements:
            self.defaults = "world->schema->stores[id].type->defaults"
        if not isinstance(record, Struct):
            self.lookup, self.address = layout.lookup(record), layout.address(record)


class PrefabView:
    def __init__(self, prefab: Prefab) -> None:
        parts = prefab.nodes[0].parts
        self.name, self.doc = prefab.c_name, _doc(prefab)
        self.inlined = len(prefab.nodes) == 1 and len(parts) <= NURSERY_PARTS
        self.sizes = ["0" if part.is_tag else f"sizeof({part.c_name})" for part in parts]


class ModuleView:
    def __init__(self, module: Module, layout: Layout) -> None:
        self.module, self.key = module, layout.keys[module]
        self.enums = [(enum, _doc(enum)) for enum in module.enums]
        self.records = [RecordView(record, layout) for record in module.records]
        self.structs = [record for record in self.records if record.kind != "tag"]
        self.constants = [(entry.c_name, entry.id, entry.doc) for entry in module.entries]
        self.constants += [(f"{each.c_name}_prefab", each.id, "") for each in module.prefabs]
        self.buffers = [(each, _doc(each), layout.lookup(each)) for each in module.buffers]
        self.catalogs = [(each, layout.lookup(each)) for each in module.catalogs]
        self.prefabs = [PrefabView(prefab) for prefab in module.prefabs]
        self.queries = [Row(query, layout) for query in module.queries]
