"""The generator's folders are stages, and each uses only those listed here."""

import ast
from importlib.util import resolve_name

from helpers import ROOT

PACKAGE = ROOT / "codegen/weftgen"
USES = {
    "syntax": set(),
    "model": {"syntax"},
    "check": {"syntax", "model"},
    "c": {"model"},
    "assets": {"syntax", "model", "check"},
    "tools": {"syntax", "model", "check", "c", "assets"},
    "run": {"syntax"},
    "pack": {"syntax", "model", "check", "assets", "run"},
}


def imported_stages(path):
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text())):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{module}.{alias.name}" for alias in node.names]
        yield from (name.split(".")[1] for name in names if name.startswith("weftgen."))


def test_imports_between_the_stages_go_one_way():
    found = {}
    for path in PACKAGE.glob("*/**/*.py"):
        stage = path.relative_to(PACKAGE).parts[0]
        found.setdefault(stage, set()).update(set(imported_stages(path)) - {stage, "VERSION"})
    assert found == USES
