"""Numbers the stores of a schema: everything that a world keeps values of."""

from dataclasses import dataclass

from ..model.names import digest, key_constant
from ..model.schema import Buffer, Catalog, Component, Module, Record, Struct, System, type_name

FIRST_ID = 3  # WEFT_FIRST_SCHEMA_ID


@dataclass(frozen=True)
class Shadow:
    """What a system last saw of a component that it watches."""

    system: System
    component: Component


@dataclass(frozen=True)
class Fired:
    """The tag on the entities that pass a system's `added` or `changed`."""

    system: System


Store = Record | Buffer | Catalog | Shadow | Fired


def _stores(module: Module) -> list[Store]:
    stores: list[Store] = [record for record in module.records if not isinstance(record, Struct)]
    stores += [*module.buffers, *module.catalogs]
    for system in module.systems:
        if system.watches:
            stores += [Fired(system), *(Shadow(system, each) for each in system.watches)]
    return stores


def _fingerprint(module: Module) -> str:
    """Everything that code compiled against the module takes for granted."""
    words = [module.name, module.prefix]
    for record in module.records:
        words += [record.noun, record.name]
        words += [
            f"{f.name} {type_name(f.type)} {f.count} {f.capacity}" for f in record.fields.values()
        ]
    words += [f"{each.noun} {each.name}" for each in [*module.buffers, *module.catalogs]]
    words += [f"{s.name} {each.name}" for s in module.systems for each in s.watches]
    return "\n".join(words)


class Layout:
    def __init__(self, modules: list[Module]) -> None:
        self.keys = {module: digest(_fingerprint(module), 31) for module in modules}
        self.first_ids: dict[Module, int] = {}
        self.ids: dict[Store, int] = {}
        for module in modules:
            self.first_ids[module] = FIRST_ID + len(self.ids)
            for store in _stores(module):
                self.ids[store] = FIRST_ID + len(self.ids)

    def address(self, store: Store) -> str:
        """Its module's key and its place there, which hold in every schema that imports it."""
        module = store.system.module if isinstance(store, Shadow | Fired) else store.module
        return f"{key_constant(module)}, {self.ids[store] - self.first_ids[module]}"

    def lookup(self, store: Store) -> str:
        """C that finds a store's id in `world`, whichever schema that was made from."""
        return f"weftp_id(world, {self.address(store)})"


def signature_key(component: Component) -> int:
    return digest(f"{component.module.name}.{component.name}", 64) if component.saved else 0
