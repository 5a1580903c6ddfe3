"""Numbers the stores of a schema: everything that a world keeps values of."""

from dataclasses import dataclass

from ..model.names import digest, key_constant
from ..model.schema import (
    Buffer,
    Catalog,
    Component,
    Field,
    Module,
    Record,
    Struct,
    System,
    type_name,
)

SMALL_RELATION = 32  # bytes; every page may get a column of it


@dataclass(frozen=True)
class Shadow:
    """What a system last saw of a component that it watches."""

    system: System
    component: Component


@dataclass(frozen=True)
class Fired:
    """The tag on the entities that pass a system's `added` or `changed`."""

    system: System


@dataclass(frozen=True)
class Index:
    """Groups a component's entities by its key, or by one entity among several fields of it."""

    component: Component
    target: Field | None = None

    @property
    def fields(self) -> list[Field]:
        return [self.target] if self.target else self.component.key


def indexes_of(component: Component) -> list[Index]:
    targets = component.targets if len(component.key) > 1 else []
    return (
        [Index(component), *(Index(component, each) for each in targets)] if component.key else []
    )


Store = Record | Buffer | Catalog | Shadow | Fired | Index


def _stores(module: Module) -> list[Store]:
    stores: list[Store] = [record for record in module.records if not isinstance(record, Struct)]
    stores += [*module.buffers, *module.catalogs]
    stores += [index for r in module.records if isinstance(r, Component) for index in indexes_of(r)]
    for system in module.systems:
        if system.watches:
            stores += [Fired(system), *(Shadow(system, each) for each in system.watches)]
    return stores


def _fingerprint(module: Module) -> str:
    """What the module's key stands for. Every accessor holds the key, so that of a game's own file
    leaves out the fields: adding one must not change the code of other types. The standard modules
    are compiled ahead of any game, and theirs covers the fields too."""
    words = [module.name, module.prefix]
    for record in module.records:
        if module.standard or not isinstance(record, Struct):
            words += [record.noun, record.name]
        if isinstance(record, Component):
            words += [f"key {each.name}" for each in record.key]
        for f in record.fields.values() if module.standard else []:
            words.append(f"{f.name} {type_name(f.type)} {f.count} {f.capacity}")
    words += [f"{each.noun} {each.name}" for each in [*module.buffers, *module.catalogs]]
    return "\n".join(words)


def id_constant(store: Store) -> str:
    """What the tables call its id, which holds in one schema only."""
    if isinstance(store, Fired):
        return f"{store.system.c_name}_Fired_StoreId"
    if isinstance(store, Shadow):
        return f"{store.system.c_name}_Saw_{store.component.c_name}_StoreId"
    if isinstance(store, Index):
        return f"{store.component.c_name}_By_{store.target.name if store.target else 'Key'}_StoreId"
    return f"{store.c_name}_StoreId"


class Layout:
    def __init__(self, modules: list[Module]) -> None:
        self.keys = {module: digest(_fingerprint(module), 31) for module in modules}
        self.stores = {module: _stores(module) for module in modules}
        self.places = {
            store: place for stores in self.stores.values() for place, store in enumerate(stores)
        }

    def address(self, store: Store) -> str:
        """Its module's key and its place there, which hold in every schema that imports it."""
        owner = store.system if isinstance(store, Shadow | Fired) else store
        module = (owner.component if isinstance(owner, Index) else owner).module
        return f"{key_constant(module)}, {self.places[store]}"

    def lookup(self, store: Store) -> str:
        """C that finds a store's id in `world`, whichever schema that was made from."""
        return f"weftp_id(world, {self.address(store)})"


def signature_key(component: Component) -> int:
    """Relations come and go, so a small one keeps out of the signature and never moves a row."""
    if not component.saved or (component.targets and component.size <= SMALL_RELATION):
        return 0
    return digest(f"{component.module.name}.{component.name}", 64)
