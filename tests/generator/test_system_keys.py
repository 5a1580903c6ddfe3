"""Every system key, alone and in pairs, either compiles without a warning and works, or is refused.

Each build gets a share of the cases. With WEFT_EVERY_BUILD=1 it gets them all, and is optimised.
"""

import json
import os
import re

import pytest
from helpers import C_COMPILERS, CXX_COMPILERS, ROOT, build_program, faults, run, write
from system_cases import KINDS, Model, all_cases, schema_of

PROGRAM = (ROOT / "tests/generator/system_keys.c").read_text()
BUILDS = {
    "gcc": (C_COMPILERS[0], [], ""),
    "clang-NDEBUG-prefix": (C_COMPILERS[2], ["-DNDEBUG"], "Ar"),
    "g++-NDEBUG": (CXX_COMPILERS[0], ["-DNDEBUG"], ""),
    "clang++-prefix": (CXX_COMPILERS[1], [], "ar_"),
}


@pytest.mark.parametrize("build", BUILDS)
def test_what_is_accepted_does_what_the_model_does(tmp_path, build):
    compiler, flags, prefix = BUILDS[build]
    cases = [case for case in all_cases() if not case.is_refused]
    if os.environ.get("WEFT_EVERY_BUILD"):
        flags = [*flags, "-O2"]
    else:
        cases = cases[list(BUILDS).index(build) :: len(BUILDS)]
    calls = "\n".join(case.call(prefix) for case in cases)
    functions = "".join(case.code(prefix) for case in cases)
    write(tmp_path, f"{functions}int main(void) {{\n{calls}\n}}\n", "cases.h")
    flags = [*flags, f"-DNAMED(name)={prefix}##name" if prefix else "-DNAMED(name)=name"]
    schema = json.dumps(schema_of(cases, prefix))
    printed = run([build_program(tmp_path, schema, PROGRAM, compiler, flags)])
    assert printed.splitlines() == [Model(case).trace() for case in cases]


@pytest.mark.parametrize("kind", KINDS)
def test_what_makes_no_sense_is_refused_by_a_key_at_fault(tmp_path, kind):
    for case in (each for each in all_cases() if each.kind == kind and each.is_refused):
        report = faults(tmp_path, json.dumps(schema_of([case])))
        causes = re.findall(r"^game.yaml:1:\d+: error: (.*)", report, re.MULTILINE)
        named = case.declaration()
        assert causes, case
        for cause in causes:
            assert any(f"'{key}'" in cause for key in named) or "for each event" in cause, cause
