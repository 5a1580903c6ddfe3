"""Where each generated file goes, from the output folder.

A standard module's files are the same for every schema, so schemas that share a folder share them.
Those of any other file go under the schema's name: two schemas may import different files that
have one name, and no header of a game is hidden by one of ours.
"""

import posixpath
from collections import Counter

from ..model.schema import Module, Schema, System

STANDARD_FOLDER = "weft_modules"


def module_file(schema: Schema, module: Module, suffix: str = ".h") -> str:
    folder = STANDARD_FOLDER if module.standard else f"{schema.root.name}/modules"
    return f"{folder}/{module.name}{suffix}"


def included_from(includer: str, path: str) -> str:
    return posixpath.relpath(f"/{path}", f"/{posixpath.dirname(includer)}")


def system_headers(schema: Schema) -> dict[System, str]:
    """The paths of the systems that the schema's user writes: all but the standard imports'."""
    own = [m for m in schema.modules if m is schema.root or not m.standard]
    systems = [system for module in own for system in module.systems]
    uses = Counter(system.name for system in systems)
    paths = {}
    for system in systems:
        hidden = uses[system.name] > 1 and system.module is not schema.root
        stem = f"{system.module.name}.{system.name}" if hidden else system.name
        paths[system] = f"{schema.root.name}/{stem}.h"
    return paths
