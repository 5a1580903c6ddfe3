"""The tables that depend on the whole schema: its names, stores and systems."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from ..model.names import field_name, key_constant, run_function
from ..model.schema import (
    Buffer,
    Catalog,
    Component,
    Condition,
    Entry,
    Module,
    Prefab,
    Schema,
    Singleton,
    System,
)
from . import literals
from .initializers import Initializers, initialize
from .layout import Fired, Layout, Shadow, Store, id_constant, signature_key
from .module_tables import ModuleTables
from .services import SERVICES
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

FAMILY_KEY = 0x9E3779B97F4A7C15
BUILT_IN_STORES: dict[str, Members] = {
    "WEFT_NOTHING": {
        "name": '"nothing"',
        "module": '"weft"',
        "type": "&weft_tag_type",
        "unsaved": True,
    },
    "WEFT_ALIVE": {"name": '"alive"', "module": '"weft"', "type": "&weft_index_type"},
    "WEFT_FAMILY": {
        "name": '"Family"',
        "module": '"weft.core"',
        "kind": "WEFT_COMPONENT",
        "type": "&weft_family_type",
        "key": f"{FAMILY_KEY:#018x}u",
    },
}
STORE_COUNT, SYSTEM_COUNT = "Schema_Stores_Count", "Schema_Systems_Count"


def _system_constant(system: System) -> str:
    return f"{system.c_name}_SystemId"


def _counted(constants: Iterable[str]) -> str:
    """A weft_IdList."""
    items = list(dict.fromkeys(constants))
    return f"{{{len(items)}, {unnamed_array('uint32_t', items)}}}" if items else ""


def _id_list(stores: Iterable[Store]) -> str:
    return _counted(map(id_constant, stores))


def _add_hashed_names(tables: Tables, name: str, named: Sequence[Prefab | Entry]) -> None:
    rows, buckets = [], [0] * (1 << (2 * len(named)).bit_length())
    for index, each in enumerate(named):
        constant = f"{each.c_name}_prefab" if isinstance(each, Prefab) else each.c_name
        rows.append(identity(each) | {"id": constant})
        probe = each.id
        while buckets[probe % len(buckets)]:
            probe += 1
        buckets[probe % len(buckets)] = index + 1
    lookup: Members = {
        "buckets": unnamed_array("uint32_t", list(map(str, buckets))),
        "bucket_mask": len(buckets) - 1,
    }
    tables.add_names(name, rows, lookup)


def _prefab_row(prefab: Prefab) -> str:
    signature = sum(map(signature_key, prefab.nodes[0].parts))
    if len(prefab.nodes) > 1:
        signature += FAMILY_KEY
    members: Members = {
        "signature": f"{signature % 2**64:#018x}u",
        "node_count": len(prefab.nodes),
        "nodes": f"{prefab.c_name}_Nodes",
    }
    return designated(members)


def _shadow_members(shadow: Shadow) -> Members:
    system, component = shadow.system, shadow.component
    pairs = [
        f"{system_name}/{component_name}"
        for system_name in [system.name, *system.was]
        for component_name in [component.name, *component.was]
    ]
    return identity(system) | {
        "name": literals.string(pairs[0]),
        "was": earlier_names(pairs[1:]),
        "kind": "WEFT_SHADOW",
        "type": type_table(component) if system.watches[component] else "&weft_tag_type",
        "unsaved": not component.saved,
        "needs": _id_list([component]),
    }


def _condition_row(condition: Condition) -> str:
    owner, field = condition.singleton, condition.field
    members: Members = {
        "singleton": id_constant(owner),
        "offset": f"offsetof({owner.c_name}, {field_name(field.name)})",
        "size": f"sizeof({literals.c_type(field.type)})",
        "values": _counted(initialize(value, field.type, "")[0] for value in condition.values),
    }
    return designated(members)


def _watch_row(system: System, component: Component) -> str:
    members: Members = {
        "component": id_constant(component),
        "shadow": id_constant(Shadow(system, component)),
        "rewritten": system.exclusive or component in system.writes,
    }
    return designated(members)


def _system_row(system: System, stage_end: str) -> str:
    conditions = [_condition_row(condition) for condition in system.conditions]
    watches = [_watch_row(system, component) for component in system.watches]
    switches = [condition.singleton for condition in system.conditions]
    unwritten = [each for each in [*system.watches, *switches] if each not in system.writes]
    readable: list[Store] = [*system.reads, *system.lookups, *unwritten]
    filters = [*system.required, *system.excluded]
    row: Members = {
        **identity(system),
        "run": run_function(system),
        "stage_end": stage_end,
        "exclusive": system.exclusive,
        "serial": system.serial,
        "splits": system.splits,
        "emits": bool(system.emits),
        "handles": id_constant(system.handles) if system.handles else "",
        "condition_count": len(conditions),
        "conditions": unnamed_array("weft_Condition", conditions),
        "watch_count": len(watches),
        "watches": unnamed_array("weft_Watch", watches),
        "fired": id_constant(Fired(system)) if watches else "",
        "readable": _id_list(readable),
        "named": _id_list([*readable, *system.writes, *filters, *system.emits]),
    }
    return f"[{_system_constant(system)}] = {designated(row)}"


class SchemaTables(Tables):
    """`names` come before the modules' tables, which point to them, and `tables` after."""

    def __init__(self, schema: Schema, layout: Layout, parts: list[ModuleTables]) -> None:
        super().__init__()
        self.statements += [statement for part in parts for statement in part.statements]
        self.store_ids = [*map(id_constant, layout.places), STORE_COUNT]
        self.system_ids = [*map(_system_constant, schema.systems), SYSTEM_COUNT]
        self.externs: list[str] = []
        self.needed_by: dict[Store, list[Store]] = {}
        self.shadows: dict[Store, list[Store]] = {}
        self.handlers: dict[Store, list[System]] = {}
        self.entries: dict[Catalog, list[Entry]] = {}
        self._index(schema, layout)

        prefabs = [prefab for module in schema.modules for prefab in module.prefabs]
        self.names = Tables()
        _add_hashed_names(self.names, "Schema_Prefabs_Names", prefabs)
        for catalog, entries in self.entries.items():
            _add_hashed_names(self.names, names_table(catalog), entries)

        firsts = accumulate(map(len, layout.stores.values()), initial=0)
        modules = [self._module_row(m, self.store_ids[i]) for m, i in zip(schema.modules, firsts)]
        stores = BUILT_IN_STORES | {id_constant(s): self._store_members(s) for s in layout.places}
        store_rows = [f"[{constant}] = {designated(row)}" for constant, row in stores.items()]
        systems: list[str] = []
        for stage in schema.stages:
            end = self.system_ids[len(systems) + len(stage.systems)]
            systems += [_system_row(system, end) for system in stage.systems]
        starts = accumulate(map(len, schema.phases.values()), initial=0)
        trees = [_prefab_row(prefab) for prefab in prefabs]
        members: Members = {
            "name": literals.string(schema.root.name),
            "module_count": len(modules),
            "store_count": STORE_COUNT,
            "system_count": SYSTEM_COUNT,
            "modules": self.add_array("weft_Module", "Schema_Modules", modules),
            "stores": self.add_array("weft_Store", "Schema_Stores", store_rows),
            "systems": self.add_array("weft_System", "Schema_Systems", systems),
            "phase_starts": literals.braces(self.system_ids[start] for start in starts),
            "handled_events": _id_list(self.handlers),
            "prefab_names": "&Schema_Prefabs_Names",
            "prefabs": self.add_array("weft_PrefabTree", "Schema_Prefabs", trees),
        }
        self.add_object("weft_Schema", "Schema_Root", designated(members))

    def _index(self, schema: Schema, layout: Layout) -> None:
        for store in layout.places:
            if isinstance(store, Shadow):
                self.shadows.setdefault(store.component, []).append(store)
            elif isinstance(store, Catalog):
                self.entries[store] = []
            elif isinstance(store, Component):
                for need in store.requires:
                    self.needed_by.setdefault(need, []).append(store)
        for system in schema.systems:
            if system.handles:
                self.handlers.setdefault(system.handles, []).append(system)
        for module in schema.modules:
            for entry in module.entries:
                assert entry.catalog
                self.entries[entry.catalog].append(entry)

    def _module_row(self, module: Module, first_id: str) -> str:
        members: Members = {"key": key_constant(module), "first_id": first_id}
        if module.standard and module.name in SERVICES:
            struct, table = SERVICES[module.name]
            self.externs.append(f"const struct {struct} {table}")
            members["services"] = f"&{table}"
        return designated(members)

    def _catalog_members(self, catalog: Catalog) -> Members:
        assert catalog.entry
        name, writer = f"{catalog.c_type}_Entries", Initializers()
        rows = [
            f"/* {entry.name} */ {writer.value(entry.value, catalog.entry, f'{name}[{index}]')}"
            for index, entry in enumerate(self.entries[catalog])
        ]
        return {
            "type": type_table(catalog.entry),
            "names": f"&{names_table(catalog)}",
            "entries": self.add_array(catalog.entry.c_name, name, rows, writer.statements),
        }

    def _component_members(self, component: Component) -> Members:
        removed = component.removed_event
        return {
            "key": f"{signature_key(component):#018x}u" if component.saved else "",
            "needs": _id_list(component.needs),
            "needed_by": _id_list(self.needed_by.get(component, [])),
            "shadows": _id_list(self.shadows.get(component, [])),
            "removed_event": id_constant(removed) if removed else "",
        }

    def _store_members(self, store: Store) -> Members:
        if isinstance(store, Fired):
            return identity(store.system) | {"type": "&weft_tag_type", "unsaved": True}
        if isinstance(store, Shadow):
            return _shadow_members(store)
        row = identity(store) | {"kind": f"WEFT_{store.noun.upper()}"}
        if isinstance(store, Catalog):
            return row | self._catalog_members(store)
        record = store.item if isinstance(store, Buffer) else store
        assert record
        row |= {"type": type_table(record), "unsaved": not store.saved}
        if isinstance(store, Component):
            return row | self._component_members(store)
        if isinstance(store, Singleton):
            return row | {"input": store.input}
        return row | {"handlers": _counted(map(_system_constant, self.handlers.get(store, [])))}
