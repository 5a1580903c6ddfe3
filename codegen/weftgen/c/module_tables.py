"""The tables that follow from one schema file alone: those of its enums, types and prefabs."""

from ..model.names import field_name, run_function
from ..model.schema import (
    BUILT_IN,
    Catalog,
    Component,
    Enum,
    Field,
    Module,
    Prefab,
    Record,
    String,
    Type,
    Value,
)
from . import literals
from .initializers import Initializers, initialize
from .layout import id_constant
from .tables import (
    Members,
    Tables,
    designated,
    earlier_names,
    identity,
    names_table,
    type_table,
    unnamed_array,
)


def _kind(of: Type) -> Members:
    if isinstance(of, Record):
        return {"kind": "WEFT_STRUCT", "type": type_table(of)}
    if isinstance(of, Enum | Catalog):
        return {"kind": "WEFT_NAMED", "names": f"&{names_table(of)}"}
    if isinstance(of, String):
        return {"kind": "WEFT_STRING"}
    if of.name == "prefab":
        return {"kind": "WEFT_NAMED", "names": "&Schema_Prefabs_Names"}
    if of.name in ("vec2", "color"):
        return {"kind": "WEFT_STRUCT", "type": f"&weft_{of.name}_type"}
    return {"kind": f"WEFT_{of.name.upper()}"}


def _field_row(record: Record, field: Field, writer: Initializers, target: str) -> str:
    of, member = field.type, field_name(field.name)
    row: Members = {"name": literals.string(field.name), "was": earlier_names(field.was)}
    row |= _kind(of)
    if field.capacity:
        row |= {"shape": "WEFT_LIST", "count_offset": f"offsetof({record.c_name}, {member}.count)"}
        member += ".items"
    elif field.count:
        row["shape"] = "WEFT_ARRAY"
    row |= {
        "offset": f"offsetof({record.c_name}, {member})",
        "size": of.capacity + 1 if isinstance(of, String) else f"sizeof({literals.c_type(of)})",
        "capacity": field.length,
        "unsaved": not field.saved,
    }
    for key, bound in (("min", field.min), ("max", field.max)):
        if bound is not None:
            row[f"has_{key}"] = True
            row[key] = writer.value(float(bound), BUILT_IN["f64"], f"{target}.{key}")
    return designated(row)


class ModuleTables(Tables):
    def __init__(self, module: Module) -> None:
        super().__init__()
        self.module = module
        self.runs = [run_function(system) for system in module.systems]
        self.addresses: dict[tuple[Component, str], str] = {}  # of prefabs' values, by their C
        for enum in module.enums:
            values = enum.values.values()
            rows = [identity(value) | {"module": "", "id": value.c_name} for value in values]
            self.add_names(names_table(enum), rows, {})
        for record in module.records:
            if not (isinstance(record, Component) and record.is_tag):
                self._add_type(record)
        for prefab in module.prefabs:
            self._add_prefab(prefab)

    def _add_type(self, record: Record) -> None:
        defaults, fields = f"{record.c_name}_Defaults", f"{record.c_name}_Fields"
        text, statements = initialize(record.default, record, defaults)
        if statements:  # otherwise the header has them
            self.add_object(record.c_name, defaults, text, statements)
        bounds = Initializers()
        rows = [
            _field_row(record, field, bounds, f"{fields}[{index}]")
            for index, field in enumerate(record.fields.values())
        ]
        members: Members = {
            "name": literals.string(record.name),
            "size": f"sizeof({record.c_name})",
            "field_count": len(rows),
            "fields": self.add_array("weft_Field", fields, rows, bounds.statements),
            "defaults": f"&{defaults}",
        }
        self.add_object("weft_Type", f"{record.c_name}_Type", designated(members))

    def _address_of(self, prefab: Prefab, component: Component, value: Value) -> str:
        """Equal values share one object."""
        if component.is_tag:
            return "NULL"
        key = component, repr(initialize(value, component, ""))
        if key not in self.addresses:
            if key[1] == repr(initialize(component.default, component, "")):
                self.addresses[key] = f"&{component.c_name}_Defaults"
            else:
                name = f"{prefab.c_name}_Value{len(self.addresses)}"
                text, statements = initialize(value, component, name)
                self.addresses[key] = self.add_object(component.c_name, name, text, statements)
        return self.addresses[key]

    def _add_prefab(self, prefab: Prefab) -> None:
        rows = []
        for node in prefab.nodes:
            parts = [
                literals.braces([id_constant(part), self._address_of(prefab, part, value)])
                for part, value in node.parts.items()
            ]
            members: Members = {"parent": node.parent, "part_count": str(len(parts))}
            rows.append(designated(members | {"parts": unnamed_array("weft_PrefabPart", parts)}))
        self.add_array("weft_PrefabNode", f"{prefab.c_name}_Nodes", rows)
