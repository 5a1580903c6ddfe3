import os
import subprocess
import sys
from pathlib import Path

import pytest
from weftgen.c import emit, output, paths
from weftgen.check.loader import load_schema
from weftgen.syntax.diagnostics import SchemaError

ROOT = Path(__file__).resolve().parents[2]
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{ROOT / 'runtime/include'}"]
C_COMPILERS = [["gcc", "-std=c11"], ["gcc", "-std=gnu11"], ["clang", "-std=c11"]]
CXX_COMPILERS = [["g++", "-std=gnu++17", "-xc++"], ["clang++", "-std=c++17", "-xc++"]]
BUILD = Path(os.environ.get("WEFT_BUILD_DIR", ROOT / "build"))
RUNTIME = [BUILD / "runtime/libweft_core.a", "-ljansson", "-lm", "-pthread"]
HEADERS = "assert ctype errno inttypes limits math signal stdio stdlib string time".split()


def write(folder, text, name="game.yaml"):
    path = Path(folder, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def weft(*arguments, **options):
    command = [sys.executable, ROOT / "codegen/weft", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **options)


def faults(folder, text):
    with pytest.raises(SchemaError) as raised:
        load_schema(str(write(folder, text)))
    return str(raised.value).replace(f"{folder}/", "")


def generate(folder, text, to_disk=True):
    schema = load_schema(str(write(folder, text)))
    files = emit.render(schema)
    if to_disk:
        output.write_files(Path(folder, "out"), schema.root.name, files)
    return schema, files


def run(command):
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def compile_everywhere(folder, text, code="", compilers=C_COMPILERS + CXX_COMPILERS):
    """Compiles the schema's headers after the standard ones, with every system and the code."""
    schema, _ = generate(folder, text)
    name, out = schema.root.name, Path(folder, "out")
    lines = [f"#include <{header}.h>" for header in HEADERS] + [f'#include "{name}.h"']
    for system, path in paths.system_headers(schema).items():
        owner, c_name = system.part_of, system.c_name
        if not owner or owner.system is system:
            lines.append(f'#include "{path}"')
        if not owner:
            lines.append(f"static void {c_name}_system({c_name}_Row it) {{ (void)it; }}")
    source = write(folder, "\n".join([*lines, code, ""]), "use.c")
    for compiler in compilers:
        tables = [] if "-xc++" in compiler else [out / f"{name}.c"]
        run([*compiler, *STRICT, "-fsyntax-only", f"-I{out}", source, *tables])


def evaluate(folder, text, *conditions):
    """Asserts C conditions about the schema's constants, in a program that needs no runtime."""
    generate(folder, text)
    checks = "".join(f"    assert({condition});\n" for condition in conditions)
    code = f'#include <assert.h>\n#include "game.h"\nint main(void) {{\n{checks}}}\n'
    source, program = write(folder, code, "main.c"), Path(folder, "main")
    run(["gcc", "-std=c11", *STRICT, f"-I{folder}/out", source, "-o", program])
    run([program])


def build_program(folder, text, code, compiler=C_COMPILERS[0], flags=()):
    """Links the code with the schema and the runtime of the build."""
    schema, _ = generate(folder, text)
    out, program, tables = Path(folder, "out"), Path(folder, "main"), Path(folder, "tables.o")
    source, options = write(folder, code, "main.c"), [*STRICT, *flags]
    run([*C_COMPILERS[0], *options, "-c", out / f"{schema.root.name}.c", "-o", tables])
    run([*compiler, *options, f"-I{out}", source, "-xnone", tables, *RUNTIME, "-o", program])
    return program
