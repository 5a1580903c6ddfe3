"""Live tuning: what a running game needs to know of its sources, and their new values.

A build leaves NAME.tuning beside the game. It lists the files to watch, and holds an outline: a
digest of each declaration, less what can change without a rebuild.
"""

import dataclasses
import json
import math
import os
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..assets import shipment
from ..c.output import write_if_changed
from ..c.tunables import is_tunable, timed_behaviours, times_of, tunable_records
from ..check.loader import load_schema
from ..model.behaviour import Behaviour, Transition, TreeNode
from ..model.names import digest, qualified
from ..model.schema import (
    Buffer,
    Constant,
    Declaration,
    Entry,
    EnumValue,
    Field,
    Link,
    Module,
    Prefab,
    PrefabNode,
    Record,
    Schema,
    Singleton,
    Type,
    Union,
    Value,
)
from ..syntax.diagnostics import Place, SchemaError

NO_EFFECT = ("doc", "module", "place")
TUNED_MEMBERS: dict[type, str] = {
    Field: "default",
    Singleton: "initial",
    Entry: "value",
    Transition: "after",
    TreeNode: "seconds",
}
# Their modules turn these catalogs into tables of their own, once.
FIXED_CATALOGS = ("weft_Action", "weft_Layer")


def _declarations(schema: Schema) -> Iterator[Declaration | Behaviour]:
    """Causes first: a constant may be anywhere, and a machine declares records and systems."""
    yield from (constant for m in schema.modules for constant in m.constants)
    for m in schema.modules:
        yield from m.behaviours
        yield from [*m.enums, *m.records, *m.buffers, *m.catalogs, *m.entries]
        yield from [*m.prefabs, *m.queries, *m.systems]


def _key(each: Declaration | Behaviour) -> str:
    """Declarations of one name in several modules share it."""
    noun = each.catalog.name if isinstance(each, Entry) and each.catalog else each.noun
    return f"{noun} '{each.name}'"


def _essence(of: Any, named: set[int], open_objects: tuple[int, ...] = ()) -> Any:
    """Plain data, in which the other declarations appear by name."""
    if isinstance(of, Place | Module):
        return None
    if isinstance(of, dict):
        return _essence(list(of.items()), named, open_objects)
    if isinstance(of, list | tuple | set | frozenset):
        items = [_essence(item, named, open_objects) for item in of]
        return items if isinstance(of, list | tuple) else sorted(map(repr, items))
    if not dataclasses.is_dataclass(of):
        return of
    if open_objects and (id(of) in named or id(of) in open_objects):
        return qualified(of) if isinstance(of, Declaration) else getattr(of, "name", None)
    left_out = (*NO_EFFECT, TUNED_MEMBERS.get(type(of)))
    members = [getattr(of, f.name) for f in dataclasses.fields(of) if f.name not in left_out]
    return _essence(members, named, (*open_objects, id(of)))


def _shape(node: PrefabNode) -> Any:
    """Saves know a child by its id, so that is fixed too."""
    return node.parent, node.id, sorted(map(qualified, node.parts))


def _singletons(schema: Schema) -> list[Singleton]:
    records = (record for module in schema.modules for record in module.records)
    return [record for record in records if isinstance(record, Singleton)]


def _fixed_values(each: Declaration | Behaviour) -> Any:
    """Those that _essence leaves out, and that tuning cannot change after all."""
    if isinstance(each, Entry) and each.catalog and each.catalog.c_type in FIXED_CATALOGS:
        return _entry_value(each)
    record = each.item if isinstance(each, Buffer) else each
    if isinstance(record, Record) and not is_tunable(record):
        return _plain(record.default, record)
    return None


def _outline(schema: Schema) -> dict[str, str]:
    declarations = list(_declarations(schema))
    named = set(map(id, declarations))
    parts: dict[str, Any] = {}
    for each in declarations:
        alike = parts.setdefault(_key(each), [])
        if isinstance(each, Prefab):
            alike.append(list(map(_shape, each.nodes)))
        elif isinstance(each, Constant):
            alike.append((each.value, each.type))
        else:
            alike.append((_essence(each, named), _fixed_values(each)))
    # Tuning these would write to the player's own file.
    settings = [each for each in _singletons(schema) if each.settings]
    parts["the 'initial' of the settings"] = [(s.name, _first_value(s)) for s in settings]
    parts["the version"] = schema.root.version
    parts["the set of modules"] = sorted((m.name, m.prefix, m.includes) for m in schema.modules)
    parts["the order of the systems"] = [system.c_name for system in schema.systems]
    parts["the set of asset files"] = sorted({file.name for file in schema.files})
    return {key: f"{digest(repr(part), 64):016x}" for key, part in parts.items()}


def _build_id(outline: dict[str, str]) -> str:
    return f"{digest(repr(sorted(outline.items())), 64):016x}"


def _files(schema: Schema, shipped: shipment.Shipment) -> dict[str, Any]:
    """What to watch. A change to a file marked `schema` goes through the generator."""
    modules = [m for m in reversed(schema.modules) if m is schema.root or not m.standard]
    copied = {name: path for name, path in shipped.sources.items() if name not in shipped.compiled}
    read = dict.fromkeys([*(os.path.abspath(m.path) for m in modules), *shipped.inputs])
    as_they_are = set(copied.values())
    return {
        "files": [{"path": path, "schema": True} for path in read if path not in as_they_are]
        + [{"path": path, "asset": name} for name, path in copied.items()],
        "compiled": {name: zlib.crc32(data) for name, data in shipped.compiled.items()},
    }


def write_manifest(
    folder: Path, schema: Schema, shipped: shipment.Shipment, cache: str | None
) -> None:
    path = os.path.abspath(folder / f"{schema.root.name}.tuning")
    outline = _outline(schema)
    options = ["--cache", os.path.abspath(cache)] if cache else []
    manifest = {
        "command": [sys.executable, os.path.abspath(sys.argv[0]), "tune", path, *options],
        "build": _build_id(outline),
        **_files(schema, shipped),
        "outline": outline,
    }
    write_if_changed(Path(path), json.dumps(manifest, indent=1) + "\n")


def _plain(value: Value, of: Type) -> Any:
    """As a JSON save writes it, and a link as the number of its node."""
    if isinstance(value, list | tuple):
        return [_plain(item, of) for item in value]
    if isinstance(of, Record):
        fields = {name: _plain(item, of.fields[name].type) for name, item in value.items()}
        if isinstance(of, Union):
            case = fields.pop("kind")
            return fields or case
        return fields
    if isinstance(value, dict):
        return {name: _plain(item, of) for name, item in value.items()}
    if isinstance(value, Link):
        return value.node
    if isinstance(value, Declaration):
        return value.name if isinstance(value, EnumValue) else qualified(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    return str(value) if isinstance(value, int) and abs(value) > 2**53 else value


def _first_value(singleton: Singleton) -> Any:
    return _plain(singleton.initial or singleton.default, singleton)


def _entry_value(entry: Entry) -> Any:
    assert entry.catalog and entry.catalog.entry
    return _plain(entry.value, entry.catalog.entry)


def _defaults(record: Record) -> list[Any]:
    """Its own, and for a union then those of each case that holds something."""
    values = [record.default]
    if isinstance(record, Union):
        values += [record.in_case(field.case) for field in record.fields.values() if field.case]
    return [_plain(value, record) for value in values]


def _catalogs(schema: Schema) -> dict[str, dict[str, Any]]:
    catalogs: dict[str, dict[str, Any]] = {}
    for entry in (entry for module in schema.modules for entry in module.entries):
        assert entry.catalog
        catalogs.setdefault(qualified(entry.catalog), {})[qualified(entry)] = _entry_value(entry)
    return catalogs


def _node_values(node: PrefabNode) -> dict[str, Any]:
    values = {qualified(part): _plain(value, part) for part, value in node.parts.items()}
    return values | {"prefab": qualified(node.base)} if node.base else values


def _refuse_rebuild(schema: Schema, old: dict[str, str], new: dict[str, str]) -> None:
    changed = [key for key in {**new, **old} if old.get(key) != new.get(key)]
    if not changed:
        return
    # What came or went is the cause of what refers to it.
    key = min(changed, key=lambda each: each in old and each in new)
    place = {_key(each): each.place for each in _declarations(schema)}.get(key, schema.root.place)
    news = "is new" if key not in old else "is gone" if key not in new else "has changed"
    if news == "has changed" and key.startswith(Prefab.noun):
        news = "has other components or children"
    raise SchemaError(
        f"{place}: error: {key} {news}, which needs a rebuild\n"
        "  `weft run` rebuilds a game as you edit it, and carries its world over"
    )


def new_values(manifest_path: str) -> str:
    """One line of JSON; the game's assets are brought up to date too. Raises SchemaError for a
    faulty schema, or one that needs a rebuild."""
    try:
        manifest = json.loads(Path(manifest_path).read_bytes())
        source, built = str(manifest["files"][0]["path"]), dict(manifest["outline"])
    except (ValueError, LookupError, TypeError, RecursionError):
        raise SchemaError(f"{manifest_path}: error: this is not a build's .tuning file") from None
    schema = load_schema(source)
    outline = _outline(schema)
    _refuse_rebuild(schema, built, outline)
    prefabs = {
        qualified(prefab): list(map(_node_values, prefab.nodes))
        for module in schema.modules
        for prefab in module.prefabs
    }
    shipped, assets = shipment.prepare(schema), Path(manifest_path).with_name("assets")
    if assets.is_dir():
        shipment.stage(shipped, assets)
    answer = {
        "build": _build_id(outline),
        "prefabs": prefabs,
        "initial": {qualified(each): _first_value(each) for each in _singletons(schema)},
        "defaults": {qualified(each): _defaults(each) for each in tunable_records(schema)},
        "catalogs": _catalogs(schema),
        "times": {qualified(each.system): times_of(each) for each in timed_behaviours(schema)},
        **_files(schema, shipped),
    }
    return json.dumps(answer)
