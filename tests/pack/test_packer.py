"""The parts of `weft pack` that need no compiler. played.py has the whole of it."""

import html.parser
import json
import multiprocessing
import os
import re
import shutil
import signal
import sys
import time

import pytest
import yaml
from building import ROOT, attempt, run, write
from weftgen.check.loader import load_schema
from weftgen.pack import cache, delivery, sources, web
from weftgen.pack.delivery import deliver
from weftgen.pack.game import Game
from weftgen.pack.libraries import LIBRARIES, with_their_needs
from weftgen.pack.recipe import RECIPES
from weftgen.syntax.diagnostics import SchemaError

WEFT = [sys.executable, ROOT / "codegen/weft"]
ICON = ROOT / "game/arena/assets/icon.png"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    listing = {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
    return {name: data for name, data in listing.items() if not name.startswith(".weft-pack-")}


def test_a_second_pack_removes_its_own_stale_files_and_nothing_else(tmp_path):
    write(tmp_path, {"notes.txt": "mine", "assets/mine.txt": "mine", "same": "1"})
    first = dict.fromkeys(["game", "assets/old/a", "assets/edited", "same"], b"1")
    deliver(first, tmp_path, "linux")
    (tmp_path / "assets/edited").write_text("mine")
    deliver({"game": b"2"}, tmp_path, "linux")
    mine = dict.fromkeys(["notes.txt", "assets/mine.txt", "assets/edited"], b"mine")
    assert contents(tmp_path) == mine | {"game": b"2", "same": b"1"}
    assert not (tmp_path / "assets/old").exists()


@pytest.mark.parametrize("kind", ["file", "edited", "folder", "file for a folder", "link"])
def test_what_is_the_users_stops_a_pack_before_it_writes_anything(tmp_path, kind):
    out = tmp_path / "out"
    deliver({"first": b"1"} | ({"art/a": b"1"} if kind == "edited" else {}), out, "web")
    if kind == "link":
        write(tmp_path, {"elsewhere/b": "mine"})
        (out / "art").symlink_to(tmp_path / "elsewhere")
    else:
        write(out, {{"folder": "art/a/b", "file for a folder": "art"}.get(kind, "art/a"): "mine"})
    before = contents(tmp_path)
    with pytest.raises(SchemaError, match="out/art.*did not write this"):
        deliver({"first": b"2", "art/a": b"2"}, out, "web")
    assert contents(tmp_path) == before


def test_two_targets_can_share_a_folder(tmp_path):
    deliver({"game": b"1", "assets/a": b"1", "assets/b": b"1"}, tmp_path, "linux")
    deliver({"game.exe": b"1", "assets/a": b"2", "assets/b": b"1"}, tmp_path, "windows")
    deliver({"game": b"3", "assets/a": b"3"}, tmp_path, "linux")
    assert contents(tmp_path) == {
        "game": b"3",
        "game.exe": b"1",
        "assets/a": b"3",
        "assets/b": b"1",
    }


def test_a_pack_that_was_stopped_halfway_is_no_obstacle_to_the_next(tmp_path, monkeypatch):
    deliver({"a": b"1", "b": b"1"}, tmp_path, "web")
    replace = delivery._replace

    def stop_at_b(out, name, data):
        if name == "b":
            raise KeyboardInterrupt
        replace(out, name, data)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(delivery, "_replace", stop_at_b)
        deliver({"a": b"2", "b": b"2"}, tmp_path, "web")
    deliver({"a": b"3", "b": b"3"}, tmp_path, "web")
    assert contents(tmp_path) == {"a": b"3", "b": b"3"}


def test_a_ledger_never_leads_out_of_its_folder(tmp_path):
    ledger = json.dumps({"../mine": [delivery._digest(b"mine")]})
    write(tmp_path, {"mine": "mine", "out/.weft-pack-web.json": ledger})
    deliver({"a": b"1"}, tmp_path / "out", "web")
    assert (tmp_path / "mine").exists()


def make_entry(entry, log, dies):
    def make(work):
        with log.open("a") as file:
            file.write("x")
        (work / "first").touch()
        if dies:
            os.kill(os.getpid(), signal.SIGKILL)
        time.sleep(0.2)
        (work / "last").touch()
        return work

    sys.exit(sorted(os.listdir(cache.provide(entry, make))) != ["first", "last"])


def test_an_entry_of_the_cache_is_made_once_and_whole_after_a_kill_and_by_four_at_once(tmp_path):
    entry, log = tmp_path / "cache/entry", tmp_path / "log"

    def exit_codes(count, dies):
        packs = [
            multiprocessing.Process(target=make_entry, args=(entry, log, dies))
            for _ in range(count)
        ]
        for pack in packs:
            pack.start()
        for pack in packs:
            pack.join()
        return [pack.exitcode for pack in packs]

    assert exit_codes(1, dies=True) == [-signal.SIGKILL] and not entry.exists()
    assert exit_codes(4, dies=False) == [0] * 4
    assert log.read_text() == "xx"
    assert sorted(os.listdir(entry.parent)) == ["entry", "entry.lock"]


def test_each_library_has_a_recipe_and_is_linked_before_those_that_it_uses():
    assert {path.stem for path in RECIPES.glob("*.cmake")} == set(LIBRARIES)
    order = with_their_needs("SDL2", "freetype", "SDL2_ttf", "SDL2_image")
    assert len(order) == len(set(order)) == 5
    assert all(order.index(a) < order.index(b) for a in order for b in LIBRARIES[a].uses)


def test_a_folder_of_sources_needs_exactly_one_release_of_a_library(tmp_path):
    with pytest.raises(SchemaError, match="no release of jansson\n.*src/jansson.h"):
        sources.source_of("jansson", tmp_path)
    write(tmp_path, {"any name/src/jansson.h": ""})
    assert sources.source_of("jansson", tmp_path) == tmp_path / "any name"
    write(tmp_path, {"newer/src/jansson.h": ""})
    with pytest.raises(SchemaError, match="several releases of jansson: any name, newer"):
        sources.source_of("jansson", tmp_path)


@pytest.mark.parametrize(
    "system, packages",
    [
        ("web", "emscripten"),
        ("windows", "gcc-mingw-w64-x86-64-win32"),
        ("linux", "build-essential"),
    ],
)
def test_a_missing_tool_gets_the_command_that_installs_it(tmp_path, system, packages):
    command = [*WEFT, "pack", ROOT / "game/platformer", "--for", system, "--out", tmp_path / "out"]
    status, output = attempt(*command, env={"PATH": str(tmp_path)})
    assert status == 1 and output.endswith(f"sudo apt-get install {packages} cmake ninja-build\n")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "lists, options, cause",
    [
        (None, [], "is not a game's folder"),
        ("project(plain NONE)", [], "uses no Weft that can be packed"),
        ("project(plain NONE)", ["--out", "CMakeLists.txt"], "needs a folder"),
        ("project(plain NONE)", ["--sources", "absent"], "absent: error: No such file"),
        ('message(FATAL_ERROR "my own words")', [], "my own words"),
    ],
)
def test_a_folder_that_cannot_be_packed_is_refused_with_the_cause(tmp_path, lists, options, cause):
    write(tmp_path, {"CMakeLists.txt": lists} if lists else {})
    status, output = attempt(*WEFT, "pack", "--for", "linux", "--out", "o", *options, cwd=tmp_path)
    assert status == 1 and cause in output and "Traceback" not in output


def schema_with(folder, text):
    write(folder, {"game.yaml": f"name: game\n{text}\n"})
    return load_schema(str(folder / "game.yaml"))


@pytest.mark.parametrize(
    "package, fault",
    [
        ("{titel: A}", "2:11: error: unknown key 'titel'"),
        ('{title: "a\\nb"}', "2:18: error: a title is one line"),
        ("{version: ../1}", "2:20: error: '../1' is not a version"),
        ("{icon: absent.png}", "2:17: error: there is no file 'absent.png'"),
        ("{icon: game.yaml}", "2:17: error: 'game.yaml' is not a PNG"),
        ("{icon: queen.png}", "2:17: error: 'queen.png' is 1024 by 256 pixels"),
    ],
)
def test_a_faulty_label_is_reported_at_its_place(tmp_path, package, fault):
    shutil.copy(ICON.with_name("queen.png"), tmp_path)
    with pytest.raises(SchemaError, match=re.escape(f"game.yaml:{fault}")):
        schema_with(tmp_path, f"package: {package}")


def test_a_games_own_catalog_called_package_wins(tmp_path):
    text = "structs: {Parcel: {fields: {kilos: f32}}}\n"
    text += "catalogs: {package: {type: post, entry: Parcel}}\npackage: {title: {kilos: 2}}"
    root = schema_with(tmp_path, text).root
    assert root.package is None and [entry.name for entry in root.entries] == ["title"]


class Page(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.texts = {}
        self.feed(text)

    def handle_data(self, data):
        self.texts[self.lasttag] = self.texts.get(self.lasttag, "") + data.strip()


def test_a_title_and_the_names_of_files_stay_text_in_the_page(tmp_path):
    title, asset = "</title><b>\"Tom\" & 'Zoé'", "assets/<!--<script>é.txt"
    write(tmp_path, {"game.js": "", "game.wasm": "", asset: "four"})
    schema = schema_with(tmp_path, f"package: {{title: {json.dumps(title)}}}")
    page = web.files(Game(tmp_path / "game.js", [schema], frozenset()))["index.html"].decode()
    texts = Page(page).texts
    assert texts["title"] == texts["h1"] == title and "<!--" not in page
    assert json.loads(re.search("const game = (.*);", texts["script"])[1])["assets"] == [[asset, 4]]


def test_a_package_has_the_assets_of_its_own_schemas_as_they_are_now(tmp_path):
    built = ["game/removed.png", "other/theirs.png", "levels/by_cmake.txt"]
    write(tmp_path, {f"assets/{name}": "" for name in built} | {"sky.webp": "new"})
    schema = schema_with(tmp_path, "import: weft/render\ntextures: {sky: sky.webp}")
    game = Game(tmp_path / "game", [schema], frozenset(["other"]))
    assert game.assets() == {"assets/game/sky.webp": b"new", "assets/levels/by_cmake.txt": b""}
    assert "game.yaml:3:17: warning: a packed game cannot read .webp" in game.warnings()[0]


def test_a_new_projects_workflow_installs_groups_that_exist_and_packs_each_system(tmp_path):
    run(*WEFT, "new", tmp_path / "game")
    job = yaml.safe_load((tmp_path / "game/.github/workflows/pack.yml").read_text())["jobs"]["pack"]
    systems = job["strategy"]["matrix"]["system"]
    groups = {line.split()[0] for line in (ROOT / "packages.txt").read_text().splitlines()}
    assert systems == ["linux", "windows", "web"]
    assert {f"pack-{system}" for system in systems} <= groups
    programs = [step["run"].split()[0] for step in job["steps"] if "weft/" in step.get("run", "")]
    assert len(programs) == 2
    assert all(os.access(ROOT / path.removeprefix("weft/"), os.X_OK) for path in programs)
