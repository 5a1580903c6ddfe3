"""Random schemas keep their values through defaults, prefabs, scenes, saves and the hash.

WEFT_SEEDS=FIRST:END tries other seeds.
"""

import json
import os

import pytest
from helpers import C_COMPILERS, CXX_COMPILERS, ROOT, build_program, run, write
from random_game import RandomGame

SEEDS = range(*map(int, os.environ.get("WEFT_SEEDS", "0:4").split(":")))
COMPILERS = [C_COMPILERS[0], CXX_COMPILERS[1], C_COMPILERS[2], CXX_COMPILERS[0]]
PROGRAM = (ROOT / "tests/generator/round_trip.c").read_text()


@pytest.mark.parametrize("seed", SEEDS)
def test_every_kind_of_data_keeps_its_values(tmp_path, seed):
    game = RandomGame(seed)
    write(tmp_path, game.header(), "expected.h")
    for schema, verb in (game.schema, "save"), (game.reordered(), "load"):
        compiler = COMPILERS[seed % len(COMPILERS)] if verb == "save" else C_COMPILERS[2]
        flags = ["-Wno-overlength-strings"]
        run([build_program(tmp_path, json.dumps(schema), PROGRAM, compiler, flags), verb, tmp_path])
