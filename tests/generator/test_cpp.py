"""What the generated header offers to C++."""

import pytest
from helpers import CXX_COMPILERS, ROOT, build_program, compile_everywhere, run

FOLDER = ROOT / "tests/generator"


@pytest.mark.parametrize(
    "compiler", [CXX_COMPILERS[0], ["clang++", "-std=c++20", "-xc++"]], ids=["g++17", "clang++20"]
)
def test_entities_compare_and_iterators_are_ranges(tmp_path, compiler):
    schema, code = ((FOLDER / f"ranges.{suffix}").read_text() for suffix in ("yaml", "cpp"))
    run([build_program(tmp_path, schema, code, compiler)])


def test_a_games_own_operators_win(tmp_path):
    code = """
constexpr int operator==(const weft_Entity &, const weft_Entity &) { return 7; }
constexpr int operator<(weft_Entity, weft_Entity) { return 8; }
static_assert((weft_Entity{} == weft_Entity{}) == 7 && (weft_Entity{} < weft_Entity{}) == 8, "");
"""
    compile_everywhere(tmp_path, "name: game\n", code, CXX_COMPILERS)
