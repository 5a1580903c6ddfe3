"""A JSON Schema for completion in editors, made from the checker's own tables.

An editor guesses the types of YAML scalars, so this is loose about values: `weft check` decides.
"""

import json
import os
from typing import Any

from ..check.loader import STANDARD_FOLDER, load_schema
from ..check.running import REDUCERS
from ..model.schema import BUILT_IN, Component, Enum, Flags, Module, Record, Singleton, type_name
from ..syntax import grammar

Json = dict[str, Any]

SCALAR: Json = {"type": ["string", "number", "boolean", "null"]}
# Keys whose values the grammar calls text, and the checker takes from a few words.
CHOICES: dict[str, Json] = {
    "when_gone": {"enum": ["remove", "destroy"]},
    "reduces": {"additionalProperties": {"enum": list(REDUCERS)}},
}


def _shape(name: str) -> Json:
    if name.startswith("{"):
        return {"type": ["object", "null"], "additionalProperties": _shape(name[1:-1])}
    return {"$ref": f"#/definitions/{name}"}


def _keys(table: dict[str, grammar.Key], others: Json | bool = False) -> Json:
    keys = {
        name: {"description": key.doc, "allOf": [_shape(key.shape)]} for name, key in table.items()
    }
    for name in CHOICES.keys() & keys.keys():
        keys[name] |= CHOICES[name]
    return {
        "type": ["object", "null"],
        "properties": keys | {"<<": {}},
        "additionalProperties": others,
    }


def _one_or_many(item: Json) -> Json:
    return {"anyOf": [item, {"type": "array", "items": item}]}


def _record(record: Record) -> Json:
    """Offers a standard type's fields, but refuses none: a schema may hide it with its own."""
    fields: Json = {}
    for field in record.fields.values():
        fields[field.name] = {"description": f"{type_name(field.type)}. {field.doc}".strip()}
        if isinstance(field.type, Enum):
            names = {"examples": list(field.type.values)}
            is_list = field.length > 1 or isinstance(field.type, Flags)
            fields[field.name] |= {"items": names} if is_list else names
    return {"description": record.doc or record.name, "properties": fields}


def _standard_modules() -> dict[str, Module]:
    files = sorted(name for name in os.listdir(STANDARD_FOLDER) if name.endswith(".yaml"))
    return {
        f"weft/{name[:-5]}": load_schema(os.path.join(STANDARD_FOLDER, name)).root for name in files
    }


def _definitions(modules: list[Module]) -> Json:
    types = {"type": "string", "examples": [*BUILT_IN, "string(31)"]}
    prefab = _keys(grammar.PREFAB, others={"type": ["object", "null"]})
    for module in modules:
        components = [record for record in module.records if isinstance(record, Component)]
        prefab["properties"] |= {component.name: _record(component) for component in components}
    nodes = [_keys(table) | {"required": [name]} for name, table in grammar.NODES.items()]
    enum_value = {
        "anyOf": [SCALAR, {"type": "object", "additionalProperties": _keys(grammar.ENUM_VALUE)}]
    }
    tables = {
        "package": grammar.PACKAGE,
        "struct": grammar.STRUCT,
        "union": grammar.UNION,
        "event": grammar.EVENT,
        "component": grammar.COMPONENT,
        "singleton": grammar.SINGLETON,
        "buffer": grammar.BUFFER,
        "catalog": grammar.CATALOG,
        "query": grammar.QUERY,
        "system": grammar.SYSTEM,
        "machine": grammar.MACHINE,
        "state": grammar.STATE,
        "tree": grammar.TREE,
    }
    return {
        **{name: _keys(table) for name, table in tables.items()},
        "text": SCALAR,
        "names": _one_or_many(SCALAR),
        "flag": {"type": ["boolean", "string"]},
        "size": {"type": ["integer", "string"], "minimum": 1},
        "number": {"type": ["number", "string"]},
        "value": {},
        "type": types,
        "phase": {"enum": list(grammar.PHASES)},
        "field": {"anyOf": [types, _keys(grammar.FIELD)]},
        "case": {"anyOf": [types, _keys(grammar.CASE)]},
        "constant": {"anyOf": [_shape("number"), _keys(grammar.CONSTANT)]},
        "enum_values": _one_or_many(enum_value),
        "enum": {"anyOf": [{"type": "array", "items": enum_value}, _keys(grammar.ENUM)]},
        "prefab": prefab,
        "children": _one_or_many({"anyOf": [{"type": "string"}, _shape("prefab")]}),
        "transitions": _one_or_many(_keys(grammar.TRANSITION)),
        "machine_transitions": _one_or_many(_keys(grammar.MACHINE_TRANSITION)),
        "nodes": {
            "anyOf": [{"type": "string"}, {"type": "array", "items": _shape("nodes")}, *nodes]
        },
    }


def _yield_to_catalogs(root: Json, standard_imports: list[str]) -> None:
    """A section that a catalog may have taken is checked only where none can have: in a file that
    declares no such catalog, and imports no file of its game."""
    root["allOf"] = []
    for name in grammar.YIELDING_SECTIONS:
        (shape,) = root["properties"][name].pop("allOf")
        root["properties"][name]["anyOf"] = [shape, {}]  # editors still complete from the first
        no_catalog = {
            "import": _one_or_many({"enum": standard_imports}),
            "catalogs": {"not": {"type": "object", "required": [name]}},
        }
        root["allOf"].append(
            {"if": {"properties": no_catalog}, "then": {"properties": {name: shape}}}
        )


def editor_schema() -> str:
    modules = _standard_modules()
    root = _keys(grammar.FILE, others=True)  # an import may declare more catalogs
    root["properties"]["import"]["items"] = {"examples": list(modules)}
    records = [record for module in modules.values() for record in module.records]
    singletons = {each.name: _record(each) for each in records if isinstance(each, Singleton)}
    root["properties"]["initial"]["properties"] = singletons
    _yield_to_catalogs(root, list(modules))
    for path, module in modules.items():
        for catalog in module.catalogs:
            assert catalog.entry
            root["properties"][catalog.section] = {
                "description": f"Needs {path}. {catalog.doc or catalog.entry.doc}".strip(),
                "additionalProperties": _record(catalog.entry),
            }
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "A Weft schema"}
    definitions = {"definitions": _definitions(list(modules.values()))}
    return json.dumps(
        heading | root | {"type": "object", "required": ["name"]} | definitions, indent=1
    )
