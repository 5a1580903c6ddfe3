"""Writes the entities that a map spawns, and the values that they get."""

import struct
from collections import defaultdict

from ...model.schema import Component
from .parse import MapObject
from .settings import Setting, Spawn
from .tables import Numbering, Tables
from .tilesets import class_of, properties_of

FIELD_KINDS = "bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 entity string named struct flags".split()


def _by_component(spawn: Spawn) -> list[Setting]:
    """Neighbouring settings of a component are set as one value, so no key is ever half set."""
    groups: dict[Component, list[Setting]] = defaultdict(list)
    for setting in spawn.settings:
        groups[setting.component].append(setting)
    return [setting for group in groups.values() for setting in group]


class SpawnPacker:
    def __init__(self, tables: Tables, listed: list[tuple[Spawn, MapObject | None, int]]) -> None:
        """Each spawn comes with its object and its layer's number."""
        self.tables = tables
        self.settings: list[bytes] = []
        self._targets: Numbering[tuple[Component, str, str]] = Numbering()
        self._numbers = {spawn: index + 1 for index, (spawn, _, _) in enumerate(listed)}
        self._by_object = {s.object_id: number for s, number in self._numbers.items()} | {0: 0}
        self.spawns = [self._spawn(*each) for each in listed]
        self.objects = tables.add_words(self._by_object[i] - 1 for i in sorted(self._by_object)[1:])

    def _setting(self, spawn: Spawn, setting: Setting) -> bytes:
        target = self._targets.number((setting.component, setting.path, setting.kind))
        value = setting.value
        if isinstance(value, str):
            value = self.tables.text(value)
        elif setting.kind == "entity":
            if value not in self._by_object:
                raise spawn.item.fault(
                    f"'{setting.path}' refers to object {value}, which is no entity"
                )
            value = self._by_object[int(value)]
        if setting.kind in ("f32", "f64"):
            return struct.pack("<If4x" if setting.kind == "f32" else "<Id", target, value)
        return struct.pack("<IQ", target, int(value) % 2**64)

    def add_settings(self, spawn: Spawn) -> tuple[int, int]:
        """Gives where they start, and how many they are."""
        self.settings += [self._setting(spawn, each) for each in _by_component(spawn)]
        return len(self.settings) - len(spawn.settings), len(spawn.settings)

    def _about(self, thing: MapObject | None) -> bytes:
        if not thing:
            return self.tables.about("", "", {})
        kind = thing.kind or (class_of(thing.tile.item) if thing.tile else "")
        properties = properties_of(thing.tile.item) if thing.tile else {}
        properties |= thing.template_properties | thing.properties
        return self.tables.about(thing.item.text("name"), kind, properties)

    def _spawn(self, spawn: Spawn, thing: MapObject | None, layer: int) -> bytes:
        prefab, span = spawn.prefab.id if spawn.prefab else 0, self.add_settings(spawn)
        parent, cell = (
            self._numbers[spawn.parent] if spawn.parent else 0,
            thing.cell if thing else 0,
        )
        rest = spawn.object_id, parent, layer, cell
        return struct.pack("<I2f6I", prefab, *spawn.position, *span, *rest) + self._about(thing)

    def targets(self) -> list[bytes]:
        return [
            struct.pack(
                "<4I",
                *map(self.tables.text, (component.module.qualifier, component.name, path)),
                FIELD_KINDS.index(kind),
            )
            for component, path, kind in self._targets.items
        ]
