"""The descriptor tables of NAME.c, as rows of designated initializers.

The tables' own names have a second capital after an underscore, which no schema name can give.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from ..model.names import field_name, key_constant, run_function
from ..model.schema import (
    Buffer,
    Catalog,
    Component,
    Declaration,
    Entry,
    Enum,
    EnumValue,
    Event,
    Field,
    Module,
    Prefab,
    PrefabNode,
    Primitive,
    Record,
    Schema,
    Singleton,
    String,
    System,
)
from . import literals
from .layout import FIRST_ID, Fired, Layout, Shadow, Store, signature_key
from .services import SERVICES

Members = dict[str, str | int | bool]

FAMILY_KEY = 0x9E3779B97F4A7C15
BUILT_IN_STORES: list[Members] = [
    {"name": '"nothing"', "module": '"weft"', "type": "&weft_tag_type", "unsaved": True},
    {"name": '"alive"', "module": '"weft"', "type": "&weft_index_type"},
    {
        "name": '"Family"',
        "module": '"weft.core"',
        "kind": "WEFT_COMPONENT",
        "type": "&weft_family_type",
        "key": f"{FAMILY_KEY:#018x}u",
    },
]


@dataclass(frozen=True)
class Table:
    declaration: str
    rows: list[str]  # of an array
    value: str = ""  # of a single object


def designated(members: Members) -> str:
    """Leaves out what is zero or empty, as C does."""
    texts = {name: "true" if value is True else value for name, value in members.items() if value}
    return literals.braces(f".{name} = {text}" for name, text in texts.items())


def _identity(declaration: Declaration) -> Members:
    return {
        "name": literals.string(declaration.name),
        "module": literals.string(declaration.module.qualifier),
        "was": _was(declaration.was),
    }


def _was(names: list[str]) -> str:
    return literals.string(" ".join(names)) if names else ""


def _u32_list(numbers: Iterable[int]) -> str:
    texts = [str(number) for number in numbers]
    return f"{{{len(texts)}, (const uint32_t[]){literals.braces(texts)}}}" if texts else ""


def _type_table(record: Record) -> str:
    is_tag = isinstance(record, Component) and record.is_tag
    return "&weft_tag_type" if is_tag else f"&{record.c_name}_Type"


def _names_table(of: Enum | Catalog) -> str:
    return f"{of.c_type if isinstance(of, Catalog) else of.c_name}_Names"


def _field_row(record: Record, field: Field) -> str:
    of, member = field.type, field_name(field.name)
    row: Members = {"name": literals.string(field.name), "was": _was(field.was)}
    if isinstance(of, Record):
        row |= {"kind": "WEFT_STRUCT", "type": _type_table(of)}
    elif isinstance(of, Enum | Catalog):
        row |= {"kind": "WEFT_NAMED", "names": "&" + _names_table(of)}
    elif isinstance(of, String):
        row |= {"kind": "WEFT_STRING"}
    elif of.name == "prefab":
        row |= {"kind": "WEFT_NAMED", "names": "&Schema_Prefabs_Names"}
    elif of.name in ("vec2", "color"):
        row |= {"kind": "WEFT_STRUCT", "type": f"&weft_{of.name}_type"}
    else:
        row |= {"kind": f"WEFT_{of.name.upper()}"}
    row |= {
        "shape": "WEFT_LIST" if field.capacity else "WEFT_ARRAY" if field.count else "",
        "offset": f"offsetof({record.c_name}, {member}{'.items' * bool(field.capacity)})",
        "size": of.capacity + 1 if isinstance(of, String) else f"sizeof({literals.c_type(of)})",
        "capacity": field.length,
        "count_offset": f"offsetof({record.c_name}, {member}.count)" * bool(field.capacity),
        "unsaved": not field.saved,
    }
    as_double = Primitive("f64", "double", 8, 0.0)
    for key, bound in (("min", field.min), ("max", field.max)):
        if bound is not None:
            row |= {f"has_{key}": True, key: literals.number(float(bound), as_double)}
    return designated(row)


class Tables:
    """Each table comes after those that it points to, and only if something does."""

    def __init__(self, schema: Schema, layout: Layout) -> None:
        self.schema, self.ids, self.systems = schema, layout.ids, schema.systems
        self.tables: list[Table] = []
        self.externs: list[str] = []
        self.emitted: set[Declaration] = set()
        self.prefab_values: dict[tuple[Component, str], str] = {}
        self.needed_by: dict[Store, list[Store]] = {}
        self.shadows: dict[Store, list[Store]] = {}
        self.handlers: dict[Store, list[int]] = {}
        self.entries: dict[Catalog | None, list[Entry]] = {}
        self._index()

        prefabs = [prefab for module in schema.modules for prefab in module.prefabs]
        self._add_names("Schema_Prefabs_Names", prefabs)
        trees = [self._prefab_row(prefab) for prefab in prefabs]
        stores = [*map(designated, BUILT_IN_STORES), *map(self._store_row, self.ids)]
        modules = [self._module_row(module, first) for module, first in layout.first_ids.items()]
        rows: list[str] = []
        for stage in schema.stages:
            end = len(rows) + len(stage.systems)
            rows += [self._system_row(system, end) for system in stage.systems]
        starts = map(str, accumulate(map(len, schema.phases.values()), initial=0))
        members: Members = {
            "name": literals.string(schema.root.name),
            "module_count": len(modules),
            "store_count": FIRST_ID + len(self.ids),
            "system_count": len(rows),
            "modules": self._add_array("weft_Module", "Schema_Modules", modules),
            "stores": self._add_array("weft_Store", "Schema_Stores", stores),
            "systems": self._add_array("weft_System", "Schema_Systems", rows),
            "phase_starts": literals.braces(starts),
            "handled_events": self._id_list(self.handlers),
            "prefab_names": "&Schema_Prefabs_Names",
            "prefabs": self._add_array("weft_PrefabTree", "Schema_Prefabs", trees),
        }
        self.tables.append(Table("weft_Schema Schema_Root", [], designated(members)))

    def _module_row(self, module: Module, first_id: int) -> str:
        services = SERVICES.get(module.name) if module.standard else None
        if services:
            self.externs.append(f"const struct {services[0]} {services[1]}")
        return literals.braces(
            [key_constant(module), str(first_id), f"&{services[1]}" if services else "NULL"]
        )

    def _index(self) -> None:
        for store in self.ids:
            if isinstance(store, Shadow):
                self.shadows.setdefault(store.component, []).append(store)
            for need in store.requires if isinstance(store, Component) else []:
                self.needed_by.setdefault(need, []).append(store)
        for index, system in enumerate(self.systems):
            if system.handles:
                self.handlers.setdefault(system.handles, []).append(index)
        for module in self.schema.modules:
            for entry in module.entries:
                self.entries.setdefault(entry.catalog, []).append(entry)

    def _id_list(self, stores: Iterable[Store]) -> str:
        return _u32_list(self.ids[store] for store in dict.fromkeys(stores))

    def _add_array(self, c_type: str, name: str, rows: list[str]) -> str:
        """Its name, or "" for no rows, since C has no empty array."""
        if rows:
            self.tables.append(Table(f"{c_type} {name}[]", rows))
        return name if rows else ""

    def _add_names(self, name: str, named: Sequence[EnumValue | Prefab | Entry]) -> None:
        rows, buckets = [], [0] * (1 << (2 * len(named)).bit_length())
        for index, each in enumerate(named):
            if isinstance(each, EnumValue):
                rows.append(designated(_identity(each) | {"module": "", "id": each.c_name}))
                continue
            constant = each.c_name + "_prefab" * isinstance(each, Prefab)
            rows.append(designated(_identity(each) | {"id": constant}))
            probe = each.id
            while buckets[probe % len(buckets)]:
                probe += 1
            buckets[probe % len(buckets)] = index + 1
        members: Members = {"count": str(len(rows))}
        members["items"] = self._add_array("weft_Named", f"{name}_Items", rows)
        if not named or not isinstance(named[0], EnumValue):
            members["buckets"] = "(const uint32_t[])" + literals.braces(map(str, buckets))
            members["bucket_mask"] = len(buckets) - 1
        self.tables.append(Table(f"weft_Names {name}", [], designated(members)))

    def _need(self, of: object) -> None:
        """Emits the tables of a type, once."""
        if not isinstance(of, Record | Enum | Catalog) or of in self.emitted:
            return
        self.emitted.add(of)
        if isinstance(of, Enum):
            self._add_names(_names_table(of), list(of.values.values()))
        elif isinstance(of, Catalog):
            self._add_names(_names_table(of), self.entries.get(of, []))
        elif not (isinstance(of, Component) and of.is_tag):
            for field in of.fields.values():
                self._need(field.type)
            rows = [_field_row(of, field) for field in of.fields.values()]
            members: Members = {
                "name": literals.string(of.name),
                "size": f"sizeof({of.c_name})",
                "field_count": len(rows),
                "fields": self._add_array("weft_Field", f"{of.c_name}_Fields", rows),
                "defaults": f"&{of.c_name}_Defaults",
            }
            self.tables.append(Table(f"weft_Type {of.c_name}_Type", [], designated(members)))

    def _typed(self, record: Record | None) -> Members:
        assert record
        self._need(record)
        return {"type": _type_table(record)}

    def _store_row(self, store: Store) -> str:
        if isinstance(store, Fired):
            return designated(_identity(store.system) | {"type": "&weft_tag_type", "unsaved": True})
        if isinstance(store, Shadow):
            return designated(self._shadow_members(store))
        row = _identity(store) | {"kind": f"WEFT_{store.noun.upper()}"}
        if isinstance(store, Catalog):
            assert store.entry
            self._need(store)
            values = [
                literals.initializer(e.value, store.entry) for e in self.entries.get(store, [])
            ]
            row |= self._typed(store.entry) | {"names": "&" + _names_table(store)}
            row["entries"] = self._add_array(store.entry.c_name, f"{store.c_type}_Entries", values)
            return designated(row)
        row |= self._typed(store.item if isinstance(store, Buffer) else store)
        row["unsaved"] = not store.saved
        if isinstance(store, Component):
            row["key"] = f"{signature_key(store):#018x}u" * store.saved
            row["needs"] = self._id_list(store.needs)
            row["needed_by"] = self._id_list(self.needed_by.get(store, []))
            row["shadows"] = self._id_list(self.shadows.get(store, []))
            row["removed_event"] = self.ids[store.removed_event] if store.removed_event else 0
        row["input"] = isinstance(store, Singleton) and store.input
        row["handlers"] = _u32_list(self.handlers.get(store, [])) * isinstance(store, Event)
        return designated(row)

    def _shadow_members(self, shadow: Shadow) -> Members:
        system, component = shadow.system, shadow.component
        pairs = [
            f"{system_name}/{component_name}"
            for system_name in [system.name, *system.was]
            for component_name in [component.name, *component.was]
        ]
        row = _identity(system) | {"name": literals.string(pairs[0]), "was": _was(pairs[1:])}
        row |= self._typed(component) if system.watches[component] else {"type": "&weft_tag_type"}
        watched = self._id_list([component])
        return row | {"kind": "WEFT_SHADOW", "unsaved": not component.saved, "needs": watched}

    def _part_row(self, prefab: Prefab, component: Component, node: PrefabNode) -> str:
        if component.is_tag:
            return f"{{{self.ids[component]}, NULL}}"
        text = literals.initializer(node.parts[component], component)
        if (component, text) not in self.prefab_values:
            name = f"{component.c_name}_Defaults"
            if text != literals.initializer(component.default, component):
                name = f"{prefab.c_name}_Value{len(self.prefab_values)}"
                self.tables.append(Table(f"{component.c_name} {name}", [], text))
            self.prefab_values[component, text] = name
        return f"{{{self.ids[component]}, &{self.prefab_values[component, text]}}}"

    def _prefab_row(self, prefab: Prefab) -> str:
        rows = []
        for node in prefab.nodes:
            parts = [self._part_row(prefab, component, node) for component in node.parts]
            listed = f"(const weft_PrefabPart[]){literals.braces(parts)}" if parts else "NULL"
            rows.append(f"{{{node.parent}, {len(parts)}, {listed}}}")
        signature = sum(map(signature_key, prefab.nodes[0].parts)) + FAMILY_KEY * (len(rows) > 1)
        nodes = self._add_array("weft_PrefabNode", f"{prefab.c_name}_Nodes", rows)
        return f"{{{signature % 2**64:#018x}u, {len(rows)}, {nodes}}}"

    def _system_row(self, system: System, stage_end: int) -> str:
        conditions = []
        for condition in system.conditions:
            owner, field = condition.singleton, condition.field
            values = (v.number if isinstance(v, EnumValue) else int(v) for v in condition.values)
            conditions.append(
                f"{{{self.ids[owner]}, offsetof({owner.c_name}, {field_name(field.name)}), "
                f"sizeof({literals.c_type(field.type)}), {_u32_list(values)}}}"
            )
        watches = [
            f"{{{self.ids[component]}, {self.ids[Shadow(system, component)]}, "
            f"{str(system.exclusive or component in system.writes).lower()}}}"
            for component in system.watches
        ]
        switches = [condition.singleton for condition in system.conditions]
        unwritten = [each for each in [*system.watches, *switches] if each not in system.writes]
        readable: list[Store] = [*system.reads, *system.lookups, *unwritten]
        filters = [*system.required, *system.excluded]
        row: Members = {
            **_identity(system),
            "run": run_function(system),
            "stage_end": stage_end,
            "exclusive": system.exclusive,
            "serial": system.serial,
            "splits": system.splits,
            "emits": bool(system.emits),
            "handles": self.ids[system.handles] if system.handles else 0,
            "condition_count": len(conditions),
            "conditions": f"(const weft_Condition[]){literals.braces(conditions)}"
            * bool(conditions),
            "watch_count": len(watches),
            "watches": f"(const weft_Watch[]){literals.braces(watches)}" * bool(watches),
            "fired": self.ids[Fired(system)] if watches else 0,
            "readable": self._id_list(readable),
            "named": self._id_list([*readable, *system.writes, *filters, *system.emits]),
        }
        return designated(row)
