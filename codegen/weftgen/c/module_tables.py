"""The tables that follow from one schema file alone: those of its enums, types and prefabs."""

from collections import Counter

from ..model.names import digest, field_name, run_function
from ..model.schema import (
    BUILT_IN,
    BareItem,
    Catalog,
    Component,
    Enum,
    Field,
    Flags,
    Module,
    Prefab,
    Record,
    String,
    Type,
    Union,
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
    field_kind,
    identity,
    names_table,
    type_table,
    unnamed_array,
)
from .tunables import is_tunable

LONGEST_PATH = 200
FORMS: dict[type[Record], str] = {Union: "WEFT_UNION", BareItem: "WEFT_BARE"}


def _kind(of: Type) -> Members:
    kind: Members = {"kind": field_kind(of)}
    if isinstance(of, Record):
        return kind | {"type": type_table(of)}
    if isinstance(of, Enum | Catalog):
        return kind | {"names": f"&{names_table(of)}"}
    if isinstance(of, String):
        return kind
    if of.name == "prefab":
        return kind | {"names": "&Schema_Prefabs_Names"}
    return kind | {"type": f"&weft_{of.name}_type" if of.name in ("vec2", "color") else ""}


def _case_defaults(union: Record, field: Field) -> str:
    return f"{union.c_name}_Case_{field.name}_Defaults"


def _paths(prefab: Prefab) -> list[str]:
    """What a save calls each node. It must not come to mean another when the prefab is edited, so a
    child with no name of its own is known by its place among those like it, and by their number."""
    labels = [node.id or (node.base.name if node.base else "") for node in prefab.nodes]
    totals = Counter((node.parent, label) for node, label in zip(prefab.nodes[1:], labels[1:]))
    seen: Counter[tuple[int, str]] = Counter()
    paths = [""]
    for node, label in zip(prefab.nodes[1:], labels[1:]):
        alike = node.parent, label
        seen[alike] += 1
        if totals[alike] > 1 or not label:
            label += f"#{seen[alike]}of{totals[alike]}"
        above = paths[node.parent]
        paths.append(
            f"{above if len(above) < LONGEST_PATH else f'/#{digest(above, 64):x}'}/{label}"
        )
    return paths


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
    if field.case:
        row["of_case"] = f"{field.case.c_name} + 1"
        row["case_defaults"] = f"&{_case_defaults(record, field)}"
    return designated(row)


class ModuleTables(Tables):
    def __init__(self, module: Module) -> None:
        super().__init__()
        self.module = module
        self.runs = [run_function(system) for system in module.systems]
        self.addresses: dict[tuple[Component, str], str] = {}  # of prefabs' values, by their C
        for enum in module.enums:
            self._add_enum(enum)
        for record in module.records:
            if isinstance(record, Union):
                self._add_cases(record)
            if not (isinstance(record, Component) and record.is_tag):
                self._add_type(record)
        for buffer in module.buffers:
            if isinstance(buffer.item, BareItem):
                self._add_type(buffer.item)
        for prefab in module.prefabs:
            self._add_prefab(prefab)

    def _add_enum(self, enum: Enum) -> None:
        rows = [
            identity(value)
            | {"module": "", "id": str(value.number) if isinstance(enum, Flags) else value.c_name}
            for value in enum.values.values()
        ]
        self.add_names(names_table(enum), rows, {})

    def _add_cases(self, union: Union) -> None:
        assert union.kinds
        self._add_enum(union.kinds)
        for field in union.fields.values():
            if field.case:
                name = _case_defaults(union, field)
                text, statements = initialize(union.in_case(field.case), union, name)
                self.add_object(union.c_name, name, text, statements, is_tunable(union))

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
            "form": FORMS.get(type(record), ""),
            "holds_entities": record.holds_entities,
        }
        table = designated(members)
        self.add_object("weft_Type", f"{record.c_name}_Type", table, tunable=is_tunable(record))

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
        for node, path in zip(prefab.nodes, _paths(prefab)):
            own = node.base if path else prefab
            parts = [
                literals.braces(
                    [
                        id_constant(part),
                        self._address_of(prefab, part, value),
                        str(part in node.linked).lower(),
                    ]
                )
                for part, value in node.parts.items()
            ]
            members: Members = {
                "parent": node.parent,
                "part_count": str(len(parts)),
                "parts": unnamed_array("weft_PrefabPart", parts),
                "prefab": f"{own.c_name}_prefab" if own else "",
                "path": path and literals.string(path),
            }
            rows.append(designated(members))
        self.add_array("weft_PrefabNode", f"{prefab.c_name}_Nodes", rows)
