"""An installed copy, moved to a path with spaces: `weft new`, the README and the tutorial."""

import os
import re
import subprocess
import tarfile
from pathlib import Path

import pytest
from building import ROOT, attempt, configure, edit, make, run, write

BUILD = Path(os.environ["WEFT_BUILD_DIR"])
FILE_BLOCK = re.compile(r"^`([\w.]+)`:\n\n```\w*\n(.*?)^```$", re.MULTILINE | re.DOTALL)
STRICT = "-DCMAKE_C_FLAGS=-Wall -Wextra -Wpedantic -Werror"

needs_window = pytest.mark.skipif(not list(BUILD.rglob("libweft_app.a")), reason="WEFT_APP is off")


def test_the_package_holds_what_an_install_does(prefix, tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    with tarfile.open(next(tmp_path.glob("weft-*.tar.gz"))) as package:
        packed = {member.name.partition("/")[2] for member in package if member.isfile()}
    installed = {str(path.relative_to(prefix)) for path in prefix.rglob("*") if path.is_file()}
    assert packed == installed >= {"bin/weft", "include/weft/weft.h", "share/doc/weft/LICENSE"}
    assert not [path for path in prefix.rglob("*.cmake") if str(ROOT) in path.read_text()]


@needs_window
def test_a_new_project_runs_and_checks_its_lookups_until_it_is_shipped(prefix, tmp_path):
    run(prefix / "bin/weft", "new", "Coin Hunt", cwd=tmp_path)
    game = tmp_path / "Coin Hunt"
    configure(game, game / "build", STRICT)
    make(game / "build")
    flags = "--headless", "--steps", 10, "--screenshot", tmp_path / "shot.png"
    assert run(game / "build/coin_hunt", *flags).startswith("step=10 entities=13 ")
    assert (tmp_path / "shot.png").stat().st_size > 1000

    lookup = "if (weft_Rotation_get(it.world, it.entity)) it.velocity->x = 0;\n    "
    edit(game / "main.c", "weft_Vec2 direction", f"{lookup}weft_Vec2 direction")
    assert "-O2" in make(game / "build", "--verbose")
    status, output = attempt(game / "build/coin_hunt", *flags)
    assert status != 0 and "system 'steer' looks up 'Rotation' without declaring it" in output
    configure(game, game / "build", "-DCMAKE_BUILD_TYPE=Release")
    make(game / "build")
    assert run(game / "build/coin_hunt", *flags).startswith("step=10 ")


def test_the_core_has_no_writable_globals(prefix):
    symbols = run("objdump", "-t", next(prefix.rglob("libweft_core.a"))).splitlines()
    objects = [line for line in symbols if " O " in line]
    assert (
        objects
        and [line for line in objects if ".rodata" not in line and ".rel.ro" not in line] == []
    )


def test_the_readmes_example_prints_what_it_says(prefix, tmp_path):
    readme = (ROOT / "README.md").read_text()
    files = dict(FILE_BLOCK.findall(readme))
    files["CMakeLists.txt"] = files["CMakeLists.txt"].replace(
        "add_subdirectory(weft)", "find_package(weft REQUIRED)"
    )
    write(tmp_path, files)
    configure(
        tmp_path, tmp_path / "build", STRICT, f"-DCMAKE_PREFIX_PATH={prefix}", "-DWEFT_APP=OFF"
    )
    make(tmp_path / "build")
    assert f"prints `{run(tmp_path / 'build/pond').strip()}`" in readme


@needs_window
def test_each_chapter_of_the_tutorial_builds_and_the_game_can_be_played(prefix, tmp_path):
    built = 0
    for chapter in (ROOT / "docs/tutorial.md").read_text().split("\n## "):
        if files := dict(FILE_BLOCK.findall(chapter)):
            write(tmp_path, files)
            configure(tmp_path, tmp_path / "build", STRICT, f"-DCMAKE_PREFIX_PATH={prefix}")
            make(tmp_path / "build")
            result = run(
                tmp_path / "build/breakout",
                "--headless",
                "--steps",
                600,
                "--save",
                tmp_path / "a.json",
            )
            built += 1
    assert built == 4 and result.startswith("step=600 ")
    score = re.search(r'"Match": \{"score": (\d+)', (tmp_path / "a.json").read_text())
    assert int(score[1]) > 0
    if list(prefix.rglob("libweft_net.a")):
        take_the_tutorial_online(tmp_path)


def take_the_tutorial_online(folder):
    write(folder, dict(FILE_BLOCK.findall((ROOT / "docs/online.md").read_text())))
    make(folder / "build")
    game = [folder / "build/breakout", "--headless", "--steps", "90", "--monkey"]
    command = [*game, "1", "--host", "0", "--net-players", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as host:
        try:
            port = host.stderr.readline().split()[-1]
            joined = run(*game, 2, "--join", f"127.0.0.1:{port}", "--save", folder / "b.json")
            assert host.communicate(timeout=60)[0] in joined and "desync" not in joined
        finally:
            host.kill()
    assert '"Steered": {"player": 1' in (folder / "b.json").read_text()
