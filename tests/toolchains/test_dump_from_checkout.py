"""`weft dump` with no build at hand."""

import json
import os
import subprocess
import sys

from building import ROOT

FIXTURES = ROOT / "tests/save/fixtures"


def test_a_checkout_builds_the_reader_once_into_the_cache(tmp_path):
    settings = {name: value for name, value in os.environ.items() if name != "WEFT_DUMP"}
    settings["XDG_CACHE_HOME"] = str(tmp_path / "José's cache")
    command = [sys.executable, ROOT / "codegen/weft", "dump", FIXTURES / "format-1.save"]
    first, second = (subprocess.run(command, env=settings, capture_output=True) for _ in range(2))
    assert b"building" in first.stderr and second.stderr == b""
    assert first.stdout == second.stdout
    assert json.loads(first.stdout) == json.loads((FIXTURES / "format-1.json").read_text())
