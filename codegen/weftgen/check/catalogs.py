"""Checks catalogs: sections of named constant data, such as textures or collision layers."""

from ..model.schema import BUILT_IN, Catalog, Entry, Struct, Union
from ..syntax import grammar
from ..syntax.nodes import Mapping, Node, Scalar, Sequence
from .fields import FIELD_TYPES
from .reader import TYPES, Reader
from .values import entry_space, read_record

FIXED_SECTIONS = set(grammar.FILE) - set(grammar.YIELDING_SECTIONS)


def without_catalog_sections(reader: Reader, root: Mapping) -> Mapping:
    """The file, less the sections that a catalog has taken from the schema's own."""
    own = root.get("catalogs")
    taken = {*visible_catalogs(reader), *(own.entries if isinstance(own, Mapping) else [])}
    taken -= FIXED_SECTIONS
    return Mapping(
        root.place, {key: pair for key, pair in root.entries.items() if key not in taken}
    )


def declare_catalogs(reader: Reader, root: Mapping) -> dict[Catalog, Mapping]:
    bodies: dict[Catalog, Mapping] = {}
    for section, node in reader.mapping(root.get("catalogs"), "'catalogs'").entries.values():
        body = reader.keys(node, grammar.CATALOG, f"catalog '{section.text}'")
        name = reader.scalar(body.get("type"), "a type")
        if not name or not body.get("entry"):
            cause = f"catalog '{section.text}' needs a type and an entry"
            reader.error(section.place, cause, "as in: weapons: {type: weapon, entry: WeaponStats}")
        elif section.text in FIXED_SECTIONS or name.text in BUILT_IN:
            reader.error(section.place, "a catalog cannot replace a built-in section or type")
        elif reader.check_name(section, "catalog") and reader.check_name(name, "catalog type"):
            catalog = Catalog(name.text, name.place, reader.module, section=section.text)
            reader.describe(catalog, body)
            if reader.declare(FIELD_TYPES, catalog):
                reader.module.catalogs.append(catalog)
                bodies[catalog] = body
    return bodies


def visible_catalogs(reader: Reader) -> dict[str, Catalog]:
    """By section."""
    modules = [*reader.module.imports, reader.module]
    return {catalog.section: catalog for module in modules for catalog in module.catalogs}


def declare_entries(reader: Reader, root: Mapping) -> dict[Entry, Node | None]:
    bodies: dict[Entry, Node | None] = {}
    for section, catalog in visible_catalogs(reader).items():
        node = root.get(section)
        listed: list[tuple[Scalar, Node | None]] = []
        if isinstance(node, Sequence):
            listed += [(name, None) for name in reader.names(node, f"'{section}'")]
        else:
            listed += reader.mapping(node, f"'{section}'").entries.values()
        for name, body in listed:
            reader.check_name(name, catalog.name)
            entry = Entry(name.text, name.place, reader.module, catalog=catalog)
            if reader.declare(entry_space(catalog), entry):
                reader.module.entries.append(entry)
                bodies[entry] = body
    return bodies


def _fields_of(reader: Reader, entry: Entry, struct: Struct, node: Node | None) -> Node | None:
    """The entry's mapping of fields. A bare value sets the first one."""
    if isinstance(node, Mapping):
        own = {key: pair for key, pair in node.entries.items() if key in grammar.ENUM_VALUE}
        own = {key: pair for key, pair in own.items() if key not in struct.fields}
        reader.describe(entry, Mapping(node.place, own))
        return Mapping(node.place, {k: pair for k, pair in node.entries.items() if k not in own})
    if node is None or (isinstance(node, Scalar) and node.is_null) or not struct.fields:
        return node
    first = next(iter(struct.fields))
    return Mapping(node.place, {first: (Scalar(node.place, first), node)})


def check_catalogs(
    reader: Reader, catalogs: dict[Catalog, Mapping], entries: dict[Entry, Node | None]
) -> None:
    for catalog, body in catalogs.items():
        if name := reader.scalar(body.get("entry"), "'entry'"):
            catalog.entry = reader.find(name, TYPES, (Struct,), f"{catalog} holds")
            if isinstance(catalog.entry, Union):
                hint = "give a struct one field of that type"
                reader.error(name.place, f"{catalog} holds {catalog.entry}, not a struct", hint)
                catalog.entry = None
    for entry, node in entries.items():
        if entry.catalog and (struct := entry.catalog.entry):
            fields = _fields_of(reader, entry, struct, node)
            entry.value = read_record(reader, fields, struct, struct.default)
