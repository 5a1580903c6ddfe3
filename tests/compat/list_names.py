"""Prints what a checkout offers to games and tools: `list_names.py CHECKOUT > RELEASE/names.txt`.

Each line is a kind, a name and, for what a header declares, that header. It needs clang.
"""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path

import yaml

# Headers that serve generated code, and the little of each that games may use.
ONLY = {
    "ai.h": {"weft_Status", "WEFT_RUNNING", "WEFT_SUCCESS", "WEFT_FAILURE"},
    "events.h": {"weft_outbox"},
    "query.h": set(),
    "spawn.h": set(),
    "storage.h": {"weft_add", "weft_remove", "weft_has"},
}
# What passes only between generated code and the runtime, or within a module.
PRIVATE = re.compile(
    r"WEFT_\w+_H|WEFT_(TABLE_VERSION|RESTRICT|INLINE|NOINLINE|PREFETCH|PURE|COLD|RARELY|PRINTF)"
    r"|weft_(Call|Module|Contact|LiveBurst)(\.\w+)?|weft_Names\.bucket\w+|weft_Store\.key"
    r"|weft_PrefabTree\.signature|weft_System\.(run|fired)|weft_Schema\.modules"
)
# Where each table of the grammar applies, as the end of a path of keys.
KEY_PLACES = {
    "FILE": "",
    "FIELD": "fields.*.",
    "ENUM": "enums.*.",
    "ENUM_VALUE": "values.*.",
    "STRUCT": "structs.*. events.*.",
    "COMPONENT": "components.*.",
    "SINGLETON": "singletons.*.",
    "BUFFER": "buffers.*.",
    "CATALOG": "catalogs.*.",
    "PREFAB": "prefabs.*.",
    "QUERY": "queries.*.",
    "SYSTEM": "systems.*.",
    "MACHINE": "machines.*.",
    "MACHINE_TRANSITION": "machines.*.transitions.",
    "STATE": "states.*.",
    "TRANSITION": "transitions.",
    "TREE": "trees.*.",
}
FIELD_TYPES = "bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 vec2 color string entity prefab file"


def declarations(header):
    """The kind and name of everything that the header itself declares."""
    command = ["clang", "-fsyntax-only", "-Xclang", "-ast-dump=json", "-I", header.parents[1]]
    tree = json.loads(subprocess.check_output([*command, "-x", "c", header]))
    text = header.read_bytes()

    def is_here(node):
        name = node.get("name", "")
        return name and text.startswith(name.encode(), node["loc"].get("offset", len(text)))

    kinds = {"FunctionDecl": "function", "TypedefDecl": "type", "VarDecl": "constant"}
    for node in tree["inner"]:
        if node["kind"] in kinds and is_here(node):
            yield kinds[node["kind"]], node["name"]
        for part in node.get("inner", []):
            if part["kind"] == "EnumConstantDecl" and is_here(part):
                yield "constant", part["name"]
            if part["kind"] == "FieldDecl" and is_here(part):
                yield "member", f"{node['name']}.{part['name']}"
    for name in re.findall(r"^#define (\w+)", text.decode(), re.MULTILINE):
        yield "macro", name


def header_names(root):
    for header in sorted(root.glob("runtime/include/weft/*.h")):
        yield "header", f"weft/{header.name}"
        for kind, name in declarations(header):
            if name in ONLY.get(header.name, {name}):
                yield kind, name, f"weft/{header.name}"


def module_names(root):
    for path in sorted(root.glob("schema/weft/*.yaml")):
        module = yaml.load(path.read_text(), yaml.BaseLoader)
        for section in ("structs", "components", "singletons", "events"):
            for name, record in module.get(section, {}).items():
                yield "generated", f"weft_{name}"
                yield from (("member", f"weft_{name}.{f}") for f in record.get("fields", {}))
        for name, values in module.get("enums", {}).items():
            yield "generated", f"weft_{name}"
            yield from (("constant", f"weft_{name}_{value}") for value in values)
        for section, catalog in module.get("catalogs", {}).items():
            yield "key", section
            yield "generated", f"weft_{catalog['type'].capitalize()}"
            yield "function", f"weft_{catalog['type']}_entry"
        yield from (("generated", f"weft_{name}") for name in module.get("queries", {}))
        yield from (("value", name) for name in [f"weft/{path.stem}", *module.get("systems", {})])


def generator_names(root):
    sys.path.insert(0, str(root / "codegen"))
    from weftgen import cli, grammar

    for table, places in KEY_PLACES.items():
        for place in places.split(" "):
            yield from (("key", place + key) for key in getattr(grammar, table))
    for keys in grammar.NODES.values():
        yield from (("key", f"root.**{key}") for key in keys)
    yield from (("value", name) for name in [*grammar.PHASES, *FIELD_TYPES.split()])

    def commands(words, parser):
        for action in parser._actions:
            if isinstance(action, argparse._SubParsersAction):
                for name, inner in action.choices.items():
                    yield "command", f"{words} {name}"
                    yield from commands(f"{words} {name}", inner)
            elif action.option_strings and action.dest != "help":
                yield "command", f"{words} {action.option_strings[-1]}"

    yield from commands("weft", cli._parser())


def documented_names(root):
    flags = re.findall(r"^\| (`--.*?) \|", (root / "docs/app.md").read_text(), re.MULTILINE)
    yield from (("flag", flag) for flag in re.findall(r"--[a-z]+", " ".join(flags)))
    pattern = r"\b(?:WEFT_[A-Z]+|weft_add_\w+|weft::\w+|add_subdirectory|Fetch\w+|find_package)"
    yield from (("cmake", n) for n in re.findall(pattern, (root / "docs/building.md").read_text()))


def main():
    root = Path(sys.argv[1]).resolve()
    sources = (header_names, module_names, generator_names, documented_names)
    entries = [entry for source in sources for entry in source(root)]
    print("\n".join(dict.fromkeys(" ".join(e) for e in entries if not PRIVATE.fullmatch(e[1]))))


if __name__ == "__main__":
    main()
