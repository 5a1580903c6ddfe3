"""Renders a checked schema as C files."""

import functools
import os
from collections.abc import Iterable

from ..model.names import digest, key_constant
from ..model.schema import Module, Schema
from .behaviours import template_and_values
from .declarations import ModuleView
from .layout import Layout
from .module_tables import ModuleTables
from .output import MARK
from .paths import included_from, module_file, system_headers
from .rows import SystemRow
from .schema_tables import SchemaTables
from .templating import Templates

TABLE_VERSION = 3  # WEFT_TABLE_VERSION
TEMPLATES = os.path.join(os.path.dirname(__file__), "templates")

Files = dict[str, str]  # the text of each, by its path in the output folder


def _banner(module: Module) -> str:
    return f"{MARK} from the schema '{module.name}'. Do not edit. */"


def _hash(texts: Iterable[str]) -> str:
    return f"{digest(''.join(texts), 64):016x}"


def _direct_imports(module: Module) -> list[Module]:
    indirect = {each for imported in module.imports for each in imported.imports}
    return [each for each in module.imports if each not in indirect]


def _module_headers(templates: Templates, schema: Schema, module: Module, layout: Layout) -> Files:
    """The types have a file of their own, so that a new field moves no function's lines."""
    view, path = ModuleView(module, layout), module_file(schema, module)
    types = templates.render(
        "module.types.h.j2", banner=_banner(module), view=view, key_name=key_constant(module)
    )
    functions = templates.render("functions.j2", view=view)
    header = templates.render(
        "module.h.j2",
        banner=_banner(module),
        module=module,
        # One C file may meet several copies of a module, or two modules of one name.
        guard=f"WEFT_MODULE_{module.name}_{_hash([types, functions, *module.includes])}",
        imports=[included_from(path, module_file(schema, m)) for m in _direct_imports(module)],
        functions=functions,
    )
    return {path: header, module_file(schema, module, ".types.h"): types}


def _headers(templates: Templates, schema: Schema, layout: Layout) -> Files:
    name, banner = schema.root.name, _banner(schema.root)
    files: Files = {}
    for module in schema.modules:
        files |= _module_headers(templates, schema, module, layout)
    paths = system_headers(schema)
    for system, path in paths.items():
        template, values = template_and_values(system, paths)
        row = SystemRow(system, layout)
        files[path] = templates.render(template, banner=banner, name=name, row=row, **values)
    files[f"{name}.h"] = templates.render(
        "schema.h.j2",
        banner=banner,
        name=name,
        table_version=TABLE_VERSION,
        hash=_hash([*files, *files.values()]),
        modules=[module_file(schema, module) for module in schema.modules],
    )
    return files


def _tables(templates: Templates, schema: Schema, layout: Layout) -> Files:
    parts = [ModuleTables(module) for module in schema.modules]
    files = {
        module_file(schema, part.module, ".tables.h"): templates.render(
            "module.tables.h.j2", banner=_banner(part.module), part=part
        )
        for part in parts
    }
    files[f"{schema.root.name}.c"] = templates.render(
        "schema.c.j2",
        banner=_banner(schema.root),
        name=schema.root.name,
        hash=_hash(files.values()),
        parts=list(files),
        whole=SchemaTables(schema, layout, parts),
    )
    return files


@functools.cache
def _templates(cache: str | None) -> Templates:
    return Templates(TEMPLATES, cache)


def render(schema: Schema, cache: str | None = None) -> Files:
    """A build tool may know only NAME.h and NAME.c as outputs. So each holds a hash of the other
    files of its kind, and changes whenever one of them does."""
    templates, layout = _templates(cache), Layout(schema.modules)
    return _headers(templates, schema, layout) | _tables(templates, schema, layout)
