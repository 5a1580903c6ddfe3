"""The runtime's shape: who may use whom, what a game links, and how much a student must read."""

import os
import re
import subprocess
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
RUNTIME = ROOT / "runtime"
BUILD = Path(os.environ["WEFT_BUILD_DIR"])
MODULES = {path.name for path in (RUNTIME / "modules").iterdir() if path.is_dir()}


def symbols(*files):
    """The global names that the files define, and those that they need."""
    listing = subprocess.check_output(["nm", "-g", "-P", *files], text=True)
    rows = [line.split()[:2] for line in listing.splitlines() if not line.endswith(":")]
    needed = {name for name, kind in rows if kind == "U"}
    return {name for name, kind in rows if kind in "TDRB"}, needed


class Layer:
    def __init__(self, path):
        objects, folders = (line.split(";") for line in path.read_text().splitlines())
        self.folders = folders
        self.sees = {Path(each).name for each in folders if Path(each).parent == BUILD / "layers"}
        self.defines, self.needs = symbols(*objects)


@cache
def layers():
    return {path.stem: Layer(path) for path in Path(os.environ["WEFT_LAYERS"]).glob("*.txt")}


def code_of(path):
    return re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.DOTALL)


def sources(*folders):
    return sorted(path for folder in folders for path in folder.rglob("*.[ch]"))


def files_with(pattern, paths):
    return [str(path.relative_to(ROOT)) for path in paths if re.search(pattern, code_of(path))]


def test_a_layer_calls_only_the_layers_that_it_sees():
    owners = {name: owner for owner, layer in layers().items() for name in layer.defines}
    for name, layer in layers().items():
        used = {owners[symbol] for symbol in layer.needs if symbol in owners}
        assert used <= layer.sees, name
        assert [other for other in layer.sees if name in layers()[other].sees] == [name]


@pytest.mark.parametrize(
    "layer, header, is_seen",
    [
        ("base", "weft/base.h", True),
        ("base", "weft/world.h", False),
        ("core", "base/array.h", True),
        ("core", "weft/save.h", False),
        ("input", "save/saving.h", False),
        ("input", "weft_physics.h", False),
        ("render", "weft/assets.h", True),
        ("render", "weft/app.h", False),
        ("render", "app/tools.h", False),
        ("app", "inspect/inspector.h", False),
        ("app", "input/controls.h", False),
    ],
)
def test_a_layer_finds_only_the_headers_offered_below_it(layer, header, is_seen):
    folders = [f"-I{folder}" for folder in layers()[layer].folders]
    command = [os.environ["CC"], "-DWEFTP_LAYER", *folders, "-E", "-xc", "-"]
    source = f"#include <{header}>".encode()
    assert (subprocess.run(command, input=source, capture_output=True).returncode == 0) == is_seen


def test_no_include_climbs_out_of_its_layer():
    assert files_with(r'#include "\.\.', sources(RUNTIME)) == []


def test_only_base_talks_to_the_operating_system():
    headers = "windows|unistd|pthread|fcntl|signal|spawn|io|process|time"
    users = files_with(rf"#include <(sys/|mach|({headers})\.h)", sources(RUNTIME))
    assert users and all(path.startswith("runtime/base/") for path in users)


def test_only_one_folder_knows_sdl():
    users = files_with(r"#include <SDL", sources(RUNTIME))
    assert users and all(path.startswith("runtime/sdl/") for path in users)


def test_nothing_above_the_modules_reaches_into_a_world():
    folders = [RUNTIME / "app", RUNTIME / "inspect", RUNTIME / "sdl", ROOT / "game"]
    assert files_with(r"\bworld->", sources(*folders)) == []
    assert files_with(r"weftp_|WEFTP_|weft/internal", sources(ROOT / "game")) == []


def test_a_symbol_is_in_a_public_header_or_has_the_private_prefix():
    public = "".join(map(code_of, (RUNTIME / "include/weft").glob("*.h")))
    declared = set(re.findall(r"\bweft_\w+", public))
    for name, layer in layers().items():
        others = {each for each in layer.defines - declared if not each.startswith(("weftp_", "_"))}
        # The generator names a system's loop after its module.
        assert {each for each in others if not each.startswith(f"weft_{name}_System_")} == set()


@pytest.mark.parametrize(
    "program, modules",
    [
        ("tests/support/busy", {"space"}),
        ("tests/core/test-model", set()),
        ("tests/app/bare-server", {"assets", "canvas"}),
        ("tests/app/bare-desktop", {"assets", "canvas", "ui"}),
        ("tests/input/test-input", {"input"}),
        ("tests/app/test-driving", {"assets", "audio", "input", "space"}),
    ],
)
def test_a_game_links_only_the_modules_that_it_imports(program, modules):
    """The canvas needs no import, and comes with a window or a call that draws.

    The widgets come with the inspector.
    """
    if not (BUILD / program).exists():
        pytest.skip("this build has no window")
    linked, _ = symbols(BUILD / program)
    assert {name for name in MODULES if layers()[name].defines & linked} == modules


def lines_of_code(paths):
    text = "".join(re.sub(r"\bassert\([^;]*;", "", code_of(path)) for path in paths)
    return sum(1 for line in text.splitlines() if line.strip())


def test_the_core_stays_short_enough_to_read():
    """The tour's files are those that docs/architecture.md links in its stops on the runtime."""
    page = (ROOT / "docs/architecture.md").read_text()
    stops = page[page.index("## 2. Storage") : page.index("## 6. The generator")]
    tour = {ROOT / path for path in re.findall(r"\(\.\./(runtime/[\w/]+\.[ch])\)", stops)}
    assert len(tour) > 10 and lines_of_code(tour) < 2000
    assert lines_of_code(sources(RUNTIME / "core", RUNTIME / "include/weft/internal")) < 3500


def test_the_tour_names_every_layer():
    page = (ROOT / "docs/architecture.md").read_text()
    folders = {path.name for path in RUNTIME.iterdir() if path.is_dir()} | MODULES
    assert [name for name in folders if not re.search(f"`(modules/)?{name}/", page)] == []
