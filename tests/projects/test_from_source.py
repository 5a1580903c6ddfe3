"""Weft built inside a game's build, as a subdirectory and through FetchContent."""

import pytest
from building import configure, copy_checkout, edit, is_idle, make, run, write
from orchard import GAME, PROGRAM, heading


def listing(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_as_a_subdirectory_it_builds_only_the_engine_and_leaves_its_sources_alone(
    tmp_path, generator
):
    checkout = copy_checkout(tmp_path / "the engine")
    game, build, untouched = tmp_path / "my game", tmp_path / "b é", listing(checkout)
    lists = heading(f'add_subdirectory("{checkout}" weft)', "3.16") + PROGRAM
    write(game, GAME | {"CMakeLists.txt": lists})
    configure(game, build, generator=generator)
    make(build)
    assert run(build / "orchard") == "300 200"
    edit(game / "parts/fruit.yaml", "= 3", "= 2")
    make(build)
    assert run(build / "orchard") == "400 100" and is_idle(make(build))
    assert listing(checkout) == untouched
    assert not list(build.rglob("test-*")) and not list(build.rglob("weft-demo"))


def test_fetch_content_gets_it_from_a_git_url(tmp_path):
    checkout, game = copy_checkout(tmp_path / "weft repo"), tmp_path / "a game"
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in (["init", "-b", "main"], ["add", "."], [*identity, "commit", "-m", "Weft"]):
        run("git", *command, cwd=checkout)
    fetch = f"""
include(FetchContent)
FetchContent_Declare(weft GIT_REPOSITORY "file://{checkout}" GIT_TAG main)
FetchContent_MakeAvailable(weft)
"""
    write(game, GAME | {"CMakeLists.txt": heading(fetch) + PROGRAM})
    configure(game, game / "build")
    make(game / "build")
    assert run(game / "build/orchard") == "300 200"
