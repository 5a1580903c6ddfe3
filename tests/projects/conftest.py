import os
import sys

import pytest
from building import ROOT, run

sys.path.insert(0, str(ROOT / "codegen"))


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """The main build, installed and then moved, so that no test need compile the engine."""
    top = tmp_path_factory.mktemp("install")
    run("cmake", "--install", os.environ["WEFT_BUILD_DIR"], "--prefix", top / "first")
    return (top / "first").rename(top / "moved here é")


@pytest.fixture(scope="session")
def find_weft(prefix):
    return f'find_package(weft REQUIRED PATHS "{prefix}" NO_DEFAULT_PATH)'
