"""Seeded random schemas."""

import copy
import json
import math
import struct
import tempfile
from fractions import Fraction

import yaml
from helpers import C_COMPILERS, CXX_COMPILERS, ROOT, compile_everywhere, evaluate, write
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from weftgen.c import emit
from weftgen.check.loader import load_schema
from weftgen.model import reserved
from weftgen.model.numbers import parse_number, shortest
from weftgen.model.schema import BUILT_IN
from weftgen.syntax.diagnostics import SchemaError


def seeded(examples):
    quiet = list(HealthCheck)
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=quiet,
    )


LOCALS = "world entity it i row page call share ids bits value count items cursor on null".split()
LOWER = st.sampled_from(sorted(reserved.UNUSABLE_MEMBERS) + LOCALS * 8)
TYPES = st.sampled_from("World Entity Event Switch Row Iter Call Int Type Schema Default".split())
TEXT = st.text(st.sampled_from("a ?/*\\\"'%{}\n\t中é\u2028#:"), max_size=12)


@st.composite
def fields(draw):
    """Its long form, and a C condition on the value `$`."""
    kind = draw(st.sampled_from("i8 i64 u32 u64 f32 f64 bool string(60) vec2".split()))
    if kind[0] in "iu":
        value = draw(st.integers(BUILT_IN[kind].low, BUILT_IN[kind].high))
        check = f"(uint64_t)$ == {value % 2**64}u"
    elif kind[0] == "f":
        value = draw(st.floats(width=int(kind[1:]), allow_nan=False, allow_infinity=False))
        check = f"$ == {value.hex()} && {'!' * (math.copysign(1, value) > 0)}signbit($)"
    elif kind == "bool":
        value = draw(st.booleans())
        check = f"$ == {int(value)}"
    elif kind == "vec2":
        value, check = [1, 2], "$.y == 2"
    else:
        value = draw(TEXT)
        check = '!strcmp($, "' + "".join(f"\\{byte:03o}" for byte in value.encode()) + '")'
    body = {"type": kind, "default": value, "doc": draw(TEXT)}
    shape = draw(st.sampled_from(["", "count", "capacity"]))
    if shape:
        body |= {shape: 2, "default": [value, value]}
        check = check.replace("$", "$[1]" if shape == "count" else "$.items[1]")
    return body, check


@seeded(25)
@given(
    st.dictionaries(
        TYPES, st.dictionaries(LOWER, fields(), min_size=1, max_size=6), min_size=1, max_size=4
    ),
    st.lists(LOWER, min_size=3, max_size=3, unique=True),
    st.sampled_from(["", "p_", "Q"]),
)
def test_awkward_schemas_compile_and_keep_their_defaults(components, loops, prefix):
    names = list(components)
    schema = {
        "name": "game",
        "prefix": prefix,
        "enums": {"Kind": loops},
        "components": {
            n: {"fields": {k: f[0] for k, f in fs.items()}} for n, fs in components.items()
        },
        "prefabs": {"Whole": {name: {} for name in names}},
        "queries": {loops[0]: {"writes": names, "optional": names[1:]}},
        "systems": {
            loops[1]: {"writes": names, "optional": names[1:], "changed": names[:1]},
            loops[2]: {"reads": names, "exclusive": True},
        },
    }
    checks = [
        check.replace(
            "$", f"{prefix}{name}_Defaults.{key}{'_' * (key in reserved.UNUSABLE_MEMBERS)}"
        )
        for name, members in components.items()
        for key, (_, check) in members.items()
    ]
    with tempfile.TemporaryDirectory() as folder:
        compile_everywhere(folder, json.dumps(schema), compilers=[C_COMPILERS[1], CXX_COMPILERS[1]])
        evaluate(folder, json.dumps(schema), *checks)


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


SAMPLES = [
    yaml.safe_load((ROOT / path).read_text().replace(" on:", ' "on":'))
    for path in (
        "tests/support/busy.yaml",
        "tests/save/after.yaml",
        "tests/core/schedule.yaml",
        "tests/generator/colony.yaml",
    )
]
JUNK = [
    None,
    "",
    "x",
    "Bee",
    "Slot",
    "Trace",
    "Job",
    "SIDE",
    "root",
    3,
    -1,
    True,
    [],
    {},
    [[]],
    ["Bee"],
    {"x": {}},
    "f32 = [",
]


@seeded(400)
@given(st.data())
def test_a_mangled_schema_is_generated_or_refused_but_never_crashes(data):
    schema = copy.deepcopy(data.draw(st.sampled_from(SAMPLES)))
    for _ in range(data.draw(st.integers(1, 2))):
        *outer, last = data.draw(st.sampled_from(list(places(schema))[1:]))
        owner = schema
        for key in outer:
            owner = owner[key]
        owner[last] = copy.deepcopy(data.draw(st.sampled_from(JUNK)))
    with tempfile.TemporaryDirectory() as folder:
        try:
            assert len(emit.render(load_schema(str(write(folder, json.dumps(schema)))))) >= 2
        except SchemaError as error:
            assert "game.yaml:1:" in str(error)


@seeded(500)
@given(st.integers(0, 0x7F7FFFFE), st.sampled_from([-1, 1]))
def test_f32_text_rounds_once_and_round_trips(bits, side):
    low, high = struct.unpack("<2f", struct.pack("<2I", bits, bits + 1))
    assert parse_number(shortest(high, True), BUILT_IN["f32"]) == high
    near_halfway = (Fraction(low) + Fraction(high)) / 2 * 10**200 + side
    if low or side > 0:
        expected = high if side > 0 else low
        assert parse_number(f"{int(near_halfway)}e-200", BUILT_IN["f32"]) == expected
