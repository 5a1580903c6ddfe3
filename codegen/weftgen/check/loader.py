"""Loads a schema file and its imports, and runs every check on them."""

import os
import re

from ..model import reserved
from ..model.schema import Module, Prefab, Schema
from ..syntax import grammar
from ..syntax.diagnostics import Diagnostics, SchemaError, quote
from ..syntax.nodes import Mapping, Scalar, parse_file
from . import catalogs, clashes, limits, records, schedule, singletons
from .buffers import check_buffers
from .constants import check_constants, read_whole
from .elsewhere import Elsewhere
from .enums import check_enums
from .lowering import Lowering
from .package import check_package
from .prefabs import check_prefabs
from .reader import TYPES, Reader
from .sheets import Sheets
from .systems import check_queries_and_systems

PACKAGE = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
STANDARD_FOLDER = os.path.realpath(os.path.join(PACKAGE, "..", "..", "schema", "weft"))
MAX_IMPORT_DEPTH = 200
HEADER_PATH = re.compile(r"[A-Za-z0-9_.-]+(/[A-Za-z0-9_.-]+)*")
PREFIX = re.compile(r"[A-Za-z][A-Za-z0-9_]*")


def standard_modules() -> list[str]:
    files = sorted(os.listdir(STANDARD_FOLDER))
    return ["weft/" + name.removesuffix(".yaml") for name in files if name.endswith(".yaml")]


def _standard_path(name: str) -> str:
    return os.path.join(STANDARD_FOLDER, name.removeprefix("weft/") + ".yaml")


def _check_heading(reader: Reader, root: Mapping) -> None:
    module = reader.module
    module.doc = reader.text(root.get("doc"), "'doc'")
    if name := reader.scalar(root.get("name"), "'name'"):
        module.name, module.place = name.text, name.place
        if reader.check_name(name, "schema") and name.text in reserved.HEADERS:
            cause = f"the name '{name.text}' would hide a system header"
            reader.error(name.place, cause, f"try 'my_{name.text}'")
    elif "name" not in root.entries:
        reader.error(
            root.place, "the schema has no name", "start it with a line such as: name: arena"
        )
    if (prefix := reader.scalar(root.get("prefix"), "'prefix'")) and prefix.text:
        if PREFIX.fullmatch(prefix.text) and len(prefix.text) <= grammar.MAX_NAME_LENGTH:
            module.prefix = prefix.text
        else:
            reader.error(prefix.place, "a prefix is the start of a C name", "as in: prefix: ar_")
    for header in reader.names(root.get("include"), "'include'"):
        if not HEADER_PATH.fullmatch(header.text):
            reader.error(header.place, f"{quote(header.text)} is not a plain header path")
        module.includes.append(header.text)


def _check_sections(reader: Reader, file: Mapping) -> None:
    known = [*grammar.FILE, *catalogs.visible_catalogs(reader)]
    for key, _ in file.entries.values():
        if key.text not in known:
            hint = reader.suggest(key.text, known) or "use: " + ", ".join(known)
            reader.error(key.place, f"unknown key {quote(key.text)} in the schema", hint)


def _check_module(reader: Reader, file: Mapping) -> None:
    """Declares every name first, so that a file may use one before it defines it."""
    root = catalogs.without_catalog_sections(reader, file)
    check_constants(reader, root)
    reader.module.version = read_whole(reader, root.get("version"), 0, 2**32 - 1)
    check_package(reader, root)
    behaviours = Lowering(reader, root)
    root = behaviours.root
    check_enums(reader, root)
    record_bodies = records.declare_records(reader, root)
    prefab_bodies = dict(reader.section(root, "prefabs", Prefab, TYPES))
    catalog_bodies = catalogs.declare_catalogs(reader, root)
    entry_bodies = catalogs.declare_entries(reader, file)
    if not reader.has_broken_import:
        _check_sections(reader, file)
    sheets = Sheets(reader, entry_bodies)
    sheets.declare()

    records.check_records(reader, record_bodies)
    check_buffers(reader, root)
    singletons.check_initial(reader, root)
    singletons.warn_of_hidden_singletons(reader)
    catalogs.check_catalogs(reader, catalog_bodies, entry_bodies)
    sheets.finish()
    check_prefabs(reader, prefab_bodies)
    check_queries_and_systems(reader, root)
    behaviours.finish()
    for declared in reader.declared.values():
        reader.check_earlier_names([(d.name, d.was, d.place) for d in declared.values()])


class _Loader:
    def __init__(self) -> None:
        self.diagnostics = Diagnostics()
        self.loaded: dict[str, Reader | None] = {}  # by real path, each after its imports
        self.elsewhere = Elsewhere({name: _standard_path(name) for name in standard_modules()})
        self.open = self.elsewhere.open

    def load(self, path: str) -> Reader | None:
        real = os.path.realpath(path)
        if real not in self.loaded:
            root = parse_file(path, self.diagnostics)
            reader = None
            if isinstance(root, Mapping):
                standard = os.path.dirname(real) == STANDARD_FOLDER
                reader = Reader(
                    Module("", path, root.place, standard), self.diagnostics, self.elsewhere
                )
                self.elsewhere.seen.append(real)
                _check_heading(reader, root)
                self.open.append(real)
                self.add_imports(reader, root)
                self.open.pop()
                _check_module(reader, root)
            elif root:
                empty = isinstance(root, Scalar) and root.is_null
                cause = "the file is empty" if empty else "a schema must be a mapping of keys"
                self.diagnostics.error(
                    root.place, cause, "start it with a line such as: name: arena"
                )
            self.loaded[real] = reader
        return self.loaded[real]

    def add_imports(self, reader: Reader, root: Mapping) -> None:
        imports: dict[Reader, None] = {}
        for item in reader.items(root.get("import")):
            name = reader.scalar(item, "an import")
            imported = self.load_import(reader, name) if name else None
            reader.has_broken_import |= not imported or imported.has_broken_import
            imports |= dict.fromkeys([*imported.imports, imported] if imported else [])
        reader.imports = list(imports)
        reader.module.imports = [each.module for each in imports]

    def load_import(self, reader: Reader, name: Scalar) -> Reader | None:
        text, folder = name.text.replace("\\", "/"), os.path.dirname(reader.module.path)
        path = os.path.join(folder, text.removeprefix("./"))
        if text in standard_modules():
            path = _standard_path(text)
        if not os.path.isfile(path):
            nearby = [f"./{file}" for file in sorted(os.listdir(folder or ".")) if ".y" in file]
            hint = self.diagnostics.suggest(text, standard_modules() + nearby)
            reader.error(name.place, f"cannot import {quote(text)}: no such module or file", hint)
        elif (real := os.path.realpath(path)) in self.open:
            cycle = [os.path.basename(p) for p in [*self.open[self.open.index(real) :], real]]
            reader.error(name.place, f"import cycle: {' -> '.join(cycle)}")
        elif len(self.open) >= MAX_IMPORT_DEPTH:
            reader.error(name.place, f"imports may be nested at most {MAX_IMPORT_DEPTH} deep")
        else:
            try:
                return self.load(path)
            except OSError as error:
                reader.error(name.place, f"cannot import {quote(text)}: {error.strerror}")
        return None


def load_schema(path: str) -> Schema:
    """Raises SchemaError, with every fault found, unless the schema is sound."""
    loader = _Loader()
    diagnostics = loader.diagnostics
    try:
        loader.load(path)
    except OSError as error:
        raise SchemaError(f"{path}:1:1: error: cannot read the file: {error.strerror}") from None
    readers = [reader for reader in loader.loaded.values() if reader]
    modules = [reader.module for reader in readers]
    clashes.check_c_names(modules, diagnostics)
    clashes.number_names(modules, diagnostics)
    limits.check_limits(modules, diagnostics)
    stages = schedule.plan([system for m in modules for system in m.systems], diagnostics)
    if diagnostics.faults:
        raise SchemaError(diagnostics.report())
    files = [file for reader in readers for file in reader.files]
    return Schema(modules, stages, files, list(map(str, diagnostics.warnings)))
