"""The tables that depend on the whole schema: its names, stores and prefabs."""

from collections.abc import Sequence
from itertools import accumulate

from ..model.names import key_constant
from ..model.schema import (
    Buffer,
    Catalog,
    Component,
    Entry,
    Event,
    Module,
    Prefab,
    Schema,
    Singleton,
    System,
)
from . import literals
from .initializers import Initializers, initialize
from .keys import key_table
from .layout import Fired, Index, Layout, Shadow, Store, id_constant, indexes_of, signature_key
from .module_tables import ModuleTables
from .services import PREPARATIONS, SERVICES, SETTLEMENTS
from .system_tables import id_list, system_constant, system_row
from .tables import (
    Members,
    Tables,
    counted,
    designated,
    earlier_names,
    identity,
    names_table,
    type_table,
    unnamed_array,
)
from .tunables import add_tunables

FAMILY_KEY = 0x9E3779B97F4A7C15
EMPTY_SLOT = "{.entry = NULL}"
BUILT_IN_STORES: dict[str, Members] = {
    "WEFT_NOTHING": {
        "name": '"nothing"',
        "module": '"weft"',
        "type": "&weft_tag_type",
        "unsaved": True,
        "slots": unnamed_array("weft_EntrySlot", [EMPTY_SLOT]),
    },
    "WEFT_ALIVE": {"name": '"alive"', "module": '"weft"', "type": "&weft_index_type"},
    "WEFT_FAMILY": {
        "name": '"Family"',
        "module": '"weft.core"',
        "kind": "WEFT_COMPONENT",
        "type": "&weft_family_type",
        "key": f"{FAMILY_KEY:#018x}u",
    },
    "WEFT_TARGET": {
        "name": '"target"',
        "module": '"weft"',
        "type": "&weft_tag_type",
        "unsaved": True,
    },
}
MAX_ORIGINS = 65_535  # an entity has two bytes for its own
ENTRY_ID_BITS = 31
LARGEST_SPARSE_CATALOG = 1024  # slots
STORE_COUNT, SYSTEM_COUNT = "Schema_Stores_Count", "Schema_Systems_Count"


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


def _numbering(schema: Schema) -> Members:
    """The runtime numbers each DrawOrder as it appears, which no system could do in time."""
    roles = {"DrawOrder": "numbered", "DrawCounter": "counter"}
    return {
        roles[record.name]: id_constant(record)
        for module in schema.modules
        if module.standard
        for record in module.records
        if record.name in roles and isinstance(record, Component | Singleton)
    }


def _slot_layout(ids: list[int]) -> tuple[int, int]:
    """The shift and the number of slots that give the fewest collisions, in the smallest table."""
    size = 1 << (2 * len(ids)).bit_length()
    while True:
        shifts = range(max(1, ENTRY_ID_BITS - size.bit_length() + 2))
        spread, shift = max((len({each >> s & (size - 1) for each in ids}), s) for s in shifts)
        if spread == len(ids) or size >= max(LARGEST_SPARSE_CATALOG, 4 * len(ids)):
            return shift, size
        size *= 2


def _prefab_row(prefab: Prefab, first_origin: int) -> str:
    signature = sum(map(signature_key, prefab.nodes[0].parts))
    if len(prefab.nodes) > 1:
        signature += FAMILY_KEY
    members: Members = {
        "signature": f"{signature % 2**64:#018x}u",
        "node_count": len(prefab.nodes),
        "nodes": f"{prefab.c_name}_Nodes",
        "first_origin": first_origin,
        "has_links_or_keys": any(
            node.linked or any(part.key for part in node.parts) for node in prefab.nodes
        ),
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
        "needs": id_list([component]),
    }


def _index_members(index: Index) -> Members:
    name = index.component.name + (f"/{index.target.name}" if index.target else "")
    return {
        "name": literals.string(name),
        "module": literals.string(index.component.module.qualifier),
        "type": "&weft_index_type",
        "unsaved": True,
        "needs": id_list([index.component]),
        "indexed": key_table(index),
    }


class SchemaTables(Tables):
    """`names` come before the modules' tables, which point to them, and `tables` after."""

    def __init__(self, schema: Schema, layout: Layout, parts: list[ModuleTables]) -> None:
        super().__init__()
        self.statements += [statement for part in parts for statement in part.statements]
        self.store_ids = [*map(id_constant, layout.places), STORE_COUNT]
        self.system_ids = [*map(system_constant, schema.systems), SYSTEM_COUNT]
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
            systems += [system_row(system, end) for system in stage.systems]
        starts = accumulate(map(len, schema.phases.values()), initial=0)
        meets_local = any(
            system.handles and (system.local or system.handles.input)
            for stage in schema.stages
            for system in stage.systems
        )
        package = schema.root.package
        members: Members = {
            "name": literals.string(schema.root.name),
            "module_count": len(modules),
            "store_count": STORE_COUNT,
            "system_count": SYSTEM_COUNT,
            "modules": self.add_array("weft_Module", "Schema_Modules", modules),
            "stores": self.add_array("weft_Store", "Schema_Stores", store_rows, tunable=True),
            "systems": self.add_array("weft_System", "Schema_Systems", systems),
            "phase_starts": literals.braces(self.system_ids[start] for start in starts),
            "handled_events": id_list(self.handlers),
            "prefab_names": "&Schema_Prefabs_Names",
            **self._prefab_members(prefabs),
            "indexes": id_list(store for store in layout.places if isinstance(store, Index)),
            "has_version": schema.root.version is not None,
            "version": f"{schema.root.version}u" if schema.root.version else "",
            "release": literals.string(package.version) if package and package.version else "",
            "local": "&weftp_local" if meets_local else "",
            **_numbering(schema),
            "tunables": add_tunables(self, self.externs, schema),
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

    def _prefab_members(self, prefabs: list[Prefab]) -> Members:
        """Each node of a prefab is an origin, whose row is the index of that prefab."""
        trees: list[str] = []
        origins: list[str] = []
        count = 0
        for index, prefab in enumerate(prefabs):
            fits = count + len(prefab.nodes) <= MAX_ORIGINS
            trees.append(_prefab_row(prefab, count + 1 if fits else 0))
            if fits:
                origins.append(f"/* {prefab.name} */ {', '.join([str(index)] * len(prefab.nodes))}")
                count += len(prefab.nodes)
        table = self.add_array("uint32_t", "Schema_Prefabs_Origins", origins)
        return {
            "prefabs": self.add_array("weft_PrefabTree", "Schema_Prefabs", trees),
            "origins": literals.braces([str(count), table]) if table else "",
        }

    def _module_row(self, module: Module, first_id: str) -> str:
        members: Members = {"key": key_constant(module), "first_id": first_id}
        if module.standard and module.name in SERVICES:
            struct, table = SERVICES[module.name]
            self.externs.append(f"const struct {struct} {table}")
            members["services"] = f"&{table}"
        if module.standard and module.name in PREPARATIONS:
            members["prepare"] = PREPARATIONS[module.name]
            self.externs.append(f"void {members['prepare']}(weft_World *world)")
        if module.standard and module.name in SETTLEMENTS:
            members["settle"] = SETTLEMENTS[module.name]
            self.externs.append(f"void {members['settle']}(weft_World *world, uint32_t format)")
        return designated(members)

    def _catalog_members(self, catalog: Catalog) -> Members:
        assert catalog.entry
        name, writer = f"{catalog.c_type}_Entries", Initializers()
        rows = [
            f"/* {entry.name} */ {writer.value(entry.value, catalog.entry, f'{name}[{index}]')}"
            for index, entry in enumerate(self.entries[catalog])
        ]
        entries = self.add_array(catalog.entry.c_name, name, rows, writer.statements, tunable=True)
        return {
            "type": type_table(catalog.entry),
            "names": f"&{names_table(catalog)}",
            "entries": entries,
        } | self._catalog_slots(catalog, name)

    def _catalog_slots(self, catalog: Catalog, values: str) -> Members:
        entries = self.entries[catalog]
        shift, size = _slot_layout([entry.id for entry in entries])
        slots: dict[int, str] = {}
        for index, entry in enumerate(entries):
            place = entry.id >> shift & (size - 1)
            while place in slots:
                place = (place + 1) % size
            slots[place] = literals.braces([entry.c_name, f"&{values}[{index}]"])
        slots.setdefault(size - 1, EMPTY_SLOT)  # gives the array its length
        rows = [f"[{place}] = {slots[place]}" for place in sorted(slots)]
        table = self.add_array("weft_EntrySlot", f"{catalog.c_type}_Slots_Items", rows)
        return {"slots": table, "slot_shift": shift, "slot_mask": size - 1}

    def _singleton_members(self, singleton: Singleton) -> Members:
        members: Members = {"input": singleton.input}
        if singleton.initial:
            name = f"{singleton.c_name}_Initial"
            text, statements = initialize(singleton.initial, singleton, name)
            members["initial"] = self.add_object(singleton.c_name, name, text, statements)
        return members

    def _event_members(self, event: Event) -> Members:
        handlers = self.handlers.get(event, [])
        return {
            "input": event.input,
            "handlers": counted(system_constant(each) for each in handlers if not each.local),
            "local_handlers": counted(system_constant(each) for each in handlers if each.local),
        }

    def _component_members(self, component: Component) -> Members:
        removed = component.removed_event
        return {
            "key": f"{signature_key(component):#018x}u" if component.saved else "",
            "needs": id_list(component.needs),
            "needed_by": id_list(self.needed_by.get(component, [])),
            "shadows": id_list(self.shadows.get(component, [])),
            "removed_event": id_constant(removed) if removed else "",
            "indexes": id_list(indexes_of(component)),
        }

    def _store_members(self, store: Store) -> Members:
        if isinstance(store, Fired):
            return identity(store.system) | {"type": "&weft_tag_type", "unsaved": True}
        if isinstance(store, Shadow):
            return _shadow_members(store)
        if isinstance(store, Index):
            return _index_members(store)
        row = identity(store) | {"kind": f"WEFT_{store.noun.upper()}"}
        if isinstance(store, Catalog):
            return row | self._catalog_members(store)
        record = store.item if isinstance(store, Buffer) else store
        assert record
        row |= {"type": type_table(record), "unsaved": not store.saved}
        if isinstance(store, Component):
            return row | self._component_members(store)
        if isinstance(store, Singleton | Buffer):
            row |= {"local": store.local, "settings": store.settings}
        if isinstance(store, Singleton):
            return row | self._singleton_members(store)
        return row | self._event_members(store) if isinstance(store, Event) else row
