"""Packs games for each system, moves them elsewhere, and plays them. Run by `./dev platforms`.

The screenshots stay in build-platforms/pictures.
"""

import functools
import gzip
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tarfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import players
import pytest
from building import ROOT, attempt, make, run, write
from PIL import Image, ImageChops
from players import Browser, Window, serving, wait_for
from selenium.webdriver import ActionChains, Keys

WORK = ROOT / "build-platforms"
GAMES = WORK / "the games é"
WEFT = [sys.executable, ROOT / "codegen/weft"]
SYSTEMS = ["linux", "windows", "web"]
TITLE = '"Tom" & <b>Zoé</b> \\n $HOME'
COURTYARD_MIDDLE = 1152
INSPECTOR_MARK = b"%s/%s.tuning"
# Its kerning is only in GPOS.
FONT = "/usr/share/fonts/truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf"
# ccache lets the games of one system share a build of the engine.
PACKING = os.environ | {
    "XDG_CACHE_HOME": str(WORK / "the cache é"),
    "CMAKE_C_COMPILER_LAUNCHER": "ccache",
    "CCACHE_BASEDIR": str(WORK),
    "CCACHE_NOHASHDIR": "1",
    "CCACHE_DEPEND": "1",
}


def source_of(game):
    if game == "mothfall":
        return ROOT / "game/mothfall"
    folder = GAMES / game
    shutil.rmtree(folder, ignore_errors=True)
    if game == "coin_hunt":
        run(*WEFT, "new", folder)
        write(folder, {"LICENSE": "Mine."})
    else:
        shutil.copytree(ROOT / "tests/pack/probe", folder)
        shutil.copy(FONT, folder / "the font é.ttf")
        shutil.copy(ROOT / "game/arena/assets/icon.png", folder)
    return folder


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    """Gives the folder that a package has been moved to. What the packer said is beside it."""
    base = tmp_path_factory.getbasetemp()

    def pack(game, source, system):
        top = base / f"{game}-{system}"
        places = ["--out", top / "out", "--build", GAMES / f"{game} for {system}"]
        said = run(*WEFT, "pack", source, "--for", system, "--zip", *places, env=PACKING)
        (top / "said.txt").write_text(said)
        moved = top / "moved ここ é"
        if system == "linux":
            with tarfile.open(next(top.glob("out/*.tar.gz"))) as archive:
                archive.extractall(top)
            return (top / game).rename(moved)
        with zipfile.ZipFile(next(top.glob("out/*.zip"))) as archive:
            archive.extractall(moved)
        return moved

    @functools.cache
    def pack_for_all(game):
        """At once, so that they share the cache, and a link leaves no core idle."""
        with ThreadPoolExecutor() as pool:
            return list(pool.map(functools.partial(pack, game, source_of(game)), SYSTEMS))

    return lambda game, system: pack_for_all(game)[SYSTEMS.index(system)]


@pytest.fixture(scope="module")
def desktop():
    with players.display() as name:
        own = {"DISPLAY": name, "SDL_AUDIODRIVER": "dummy", "LC_ALL": "C.UTF-8"}
        own |= {"WINEPREFIX": str(WORK / "wine"), "WINEDEBUG": "-all"}
        env = os.environ | own | {"WINEDLLOVERRIDES": "mscoree,mshtml="}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "env": env}
        # Wine's own processes must not be the children of a game, whose pipes they would hold.
        subprocess.run(["wineserver", "--wait"], **quiet)
        subprocess.run(["wineboot"], check=True, **quiet)
        with subprocess.Popen(["wine", "cmd"], stdin=subprocess.PIPE, **quiet):
            yield env
        subprocess.run(["wineserver", "--kill"], **quiet)


@pytest.fixture
def env(desktop, tmp_path):
    """Of a player who has no saves yet."""
    for game in ("probe", "arena"):
        for folder in WORK.glob(f"wine/drive_c/users/*/AppData/Roaming/{game}"):
            shutil.rmtree(folder)
    return desktop | {"XDG_DATA_HOME": str(tmp_path / "data")}


@pytest.fixture
def browser(tmp_path):
    with Browser(tmp_path) as opened:
        yield opened


@pytest.fixture(scope="module")
def site(packed, tmp_path_factory):
    """Gives the address of a game's page, which is deep in its host."""
    top = tmp_path_factory.getbasetemp()
    with serving(top) as host:
        yield lambda game: f"{host}/{packed(game, 'web').relative_to(top)}/"


@pytest.fixture
def command(packed):
    def of(game, system):
        program = packed(game, system) / game
        return [program] if system == "linux" else ["wine", f"{program}.exe"]

    return of


@pytest.fixture
def last_line(command, env, tmp_path):
    def of(game, system, *flags):
        printed = run(*command(game, system), "--headless", *flags, cwd=tmp_path, env=env)
        assert "unchecked" not in printed
        return printed.splitlines()[-1]

    return of


def keep(picture, name):
    (WORK / "pictures").mkdir(exist_ok=True)
    picture.save(WORK / "pictures" / f"{name}.png")
    return picture


def box_of(picture, colour):
    """Around the pixels that have it."""
    unlike = ImageChops.difference(picture.convert("RGB"), Image.new("RGB", picture.size, colour))
    return unlike.convert("L").point(lambda distance: 255 * (distance < 2)).getbbox()


def download(browser, name, folder):
    browser.find_element("link text", name).click()
    wait_for((folder / name).exists)
    return folder / name


def slot_of(system, env, schema, name):
    folder = Path(env["XDG_DATA_HOME"]) if system == "linux" else WORK / "wine"
    return next(folder.glob(f"**/{schema}/{name}"), None)


# What is in a package


def test_a_linux_program_needs_only_the_c_library(packed):
    for game in ("coin_hunt", "mothfall", "probe"):
        needed = re.findall(r"NEEDED +(\S+)", run("objdump", "-p", packed(game, "linux") / game))
        assert "libc.so.6" in needed
        assert all(re.match(r"libc\.|libm\.|ld-linux", name) for name in needed)


def test_a_windows_program_has_no_console_and_holds_its_title_version_and_icon(packed):
    folder = packed("probe", "windows")
    headers = run("x86_64-w64-mingw32-objdump", "-p", folder / "probe.exe")
    assert "(Windows GUI)" in headers and not re.search("DLL Name: (lib|SDL)", headers)
    program = (folder / "probe.exe").read_bytes()
    assert f"{TITLE}\0".encode("utf-16-le") in program
    assert "1.2.3-beta4\0".encode("utf-16-le") in program
    assert (GAMES / "probe/icon.png").read_bytes() in program


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_package_has_the_licences_of_just_what_it_holds_and_no_inspector(packed, system):
    plain, with_font = (
        {path.stem for path in packed(game, system).glob("licences/*.txt")}
        for game in ("coin_hunt", "probe")
    )
    assert plain >= {"weft", "SDL2", "SDL2_image", "SDL2_mixer", "jansson", "xxhash"}
    assert with_font - plain == {"SDL2_ttf", "freetype", "harfbuzz"}
    folder = packed("coin_hunt", system)
    assert (folder / "licences/game/LICENSE").read_text() == "Mine."
    assert not any(
        INSPECTOR_MARK in path.read_bytes() for path in folder.iterdir() if path.is_file()
    )
    said = (packed("probe", system).parent / "said.txt").read_text()
    assert "weft: note: the probe goes without nothing" in said and f"Packed {TITLE} for" in said
    assert "warning" not in said and "building SDL2 " not in said


def test_mothfalls_page_is_under_two_megabytes_without_its_music(packed):
    files = [path for path in packed("mothfall", "web").rglob("*") if path.is_file()]
    music = (ROOT / "game/arena/assets/night.ogg").read_bytes()
    sizes = [len(gzip.compress(path.read_bytes().replace(music, b""))) for path in files]
    assert sum(sizes) < 2_000_000


def test_an_installed_weft_packs_a_game_from_a_folder_of_sources(packed, tmp_path):
    packed("coin_hunt", "linux")
    make(ROOT / "build", "--target", "weft_core", "weft_app", "weft-dump")
    run("cmake", "--install", ROOT / "build", "--prefix", tmp_path / "first")
    weft = (tmp_path / "first").rename(tmp_path / "the prefix") / "bin/weft"
    lists = "cmake_minimum_required(VERSION 3.16)\nproject(server C)\nset(WEFT_APP OFF)\n"
    lists += "find_package(weft 0.1 REQUIRED)\nadd_executable(server main.c)\n"
    lists += "weft_add_schema(server server.yaml)\n"
    main = '#include "server.h"\nint main(int argc, char **argv) {\n'
    main += "return weft_app_run(&(weft_AppDesc){.create = server_world_create}, argc, argv); }\n"
    write(tmp_path, {"CMakeLists.txt": lists, "main.c": main, "server.yaml": "name: server\n"})
    sources = ["--sources", WORK / "the cache é/weft/sources"]
    flags = ["--for", "linux", "--out", "out", *sources, "--", "-DCMAKE_C_FLAGS_RELEASE=-O0"]
    env = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    said = run(weft, "pack", *flags, cwd=tmp_path, env=env)
    assert "building jansson" in said and "SDL" not in said and "fetching" not in said
    assert run(tmp_path / "out/server", "--steps", 3).startswith("step=3 ")


# On a desktop


@pytest.mark.parametrize("system", ["linux", "windows"])
def test_the_hero_of_a_new_game_follows_the_keys(command, env, tmp_path, system):
    with Window(command("coin_hunt", system), "^coin_hunt$", tmp_path, env) as window:
        before = wait_for(lambda: box_of(window.picture(), "#4cc9f0"))
        window.hold("Right", 15)
        after = box_of(keep(window.picture(), f"new-{system}"), "#4cc9f0")
        assert after[0] > before[0] + 40 and after[1] == before[1]
        assert window.close()[-1].startswith("step=")


def assert_paused_to_the_right(slot, last_line, tmp_path):
    last_line("mothfall", "linux", "--load", slot, "--steps", 0, "--save", "round.json")
    world = json.loads((tmp_path / "round.json").read_text())
    (hero,) = [entity for entity in world["entities"] if "Hero" in entity]
    assert world["singletons"]["Game"]["mode"] == "paused"
    assert hero["Position"]["x"] > COURTYARD_MIDDLE + 10


@pytest.mark.parametrize("system", ["linux", "windows"])
def test_mothfall_is_played_saved_and_then_replayed_on_every_system(
    command, last_line, env, packed, site, browser, tmp_path, system
):
    with Window(command("mothfall", system), "^Mothfall$", tmp_path, env) as window:
        keep(window.picture(), f"mothfall-title-{system}")
        window.hold("Return")
        window.hold("d", 30)
        keep(window.picture(), f"mothfall-{system}")
        for key in ("Escape", "Down", "Return"):
            window.hold(key)
        line = window.close()[-1]
    assert_paused_to_the_right(slot_of(system, env, "arena", "round.sav"), last_line, tmp_path)

    for other in ("linux", "windows"):
        assert last_line("mothfall", other, "--replay", window.tape.name) == line
    shutil.copy(window.tape, packed("mothfall", "web") / f"{system} é.replay")
    browser.get(f"{site('mothfall')}?headless&replay={system} é.replay")
    assert browser.ending() == ("0", line) and browser.value("printed.errors") == []


def test_a_save_goes_from_linux_to_windows_to_the_browser_and_back(
    last_line, packed, site, browser, tmp_path
):
    straight = last_line("mothfall", "linux", "--steps", 1200)
    last_line("mothfall", "linux", "--steps", 600, "--save", "José.save")
    last_line("mothfall", "windows", "--load", "José.save", "--steps", 200, "--save", "café 猫.save")
    shutil.copy(tmp_path / "café 猫.save", packed("mothfall", "web"))
    browser.get(f"{site('mothfall')}?headless&load=café 猫.save&steps=200&save=Zoë.save")
    assert browser.ending()[0] == "0"
    save = download(browser, "Zoë.save", tmp_path)
    assert last_line("mothfall", "linux", "--load", save, "--steps", 200) == straight


@pytest.mark.parametrize("system", ["linux", "windows"])
def test_flags_slots_and_settings_are_utf8_and_outlast_the_program(command, env, tmp_path, system):
    probe = [*command("probe", system), "--word", "Zoë 猫"]
    with Window(probe, "^Probe$", tmp_path, env) as window:
        for key in ("space", "s", "p"):
            window.hold(key)
        lines = window.close()
    assert lines[0] == "word=Zoë 猫 level=0 slot=0" and lines[-1] == "ended after 1 saves"
    assert slot_of(system, env, "probe", "José.save")
    assert "level=1 slot=1" in run(*probe, "--steps", 1, env=env)
    status, output = attempt(*probe, "--load", "nulle part é", env=env)
    assert status == 1 and "nulle part é: cannot open it" in output


def test_every_system_draws_a_font_as_a_build_with_the_systems_own_libraries_does(
    last_line, site, browser, tmp_path
):
    pictures = {}
    for system in ("linux", "windows"):
        last_line("probe", system, "--steps", 1, "--screenshot", f"{system}.png")
        pictures[system] = tmp_path / f"{system}.png"
    browser.get(f"{site('probe')}?headless&steps=1&screenshot=web.png")
    assert browser.ending()[0] == "0"
    pictures["web"] = download(browser, "web.png", tmp_path)

    make(ROOT / "build", "--target", "weft_core", "weft_app", "weft-dump")
    run("cmake", "--install", ROOT / "build", "--prefix", tmp_path / "prefix")
    run("cmake", "-S", GAMES / "probe", "-B", tmp_path / "b", f"-Dweft_ROOT={tmp_path}/prefix")
    make(tmp_path / "b")
    assert INSPECTOR_MARK in (tmp_path / "b/probe").read_bytes()
    run(tmp_path / "b/probe", "--headless", "--steps", 1, "--screenshot", tmp_path / "native.png")
    native = keep(Image.open(tmp_path / "native.png").convert("RGB"), "font-native")
    assert box_of(native, "#ffffff")[2] > 250
    for system, path in pictures.items():
        picture = keep(Image.open(path).convert("RGB"), f"font-{system}")
        # FreeType's edges differ by a shade or two from one CPU to another.
        assert max(most for _, most in ImageChops.difference(picture, native).getextrema()) <= 4


# In a browser


def test_a_new_game_is_played_in_a_frame_of_another_site_that_adds_to_its_address(
    site, browser, tmp_path
):
    address = site("coin_hunt").replace("127.0.0.1", "localhost")
    frame = f'<iframe src="{address}index.html?v=1732313612" width="400" height="300"></iframe>'
    write(
        tmp_path, {"index.html": f'<meta charset="utf-8"><input><br>{frame}<p style="height:9in">'}
    )
    with serving(tmp_path) as host:
        browser.get(host)
        frame = browser.find_element("tag name", "iframe")
        browser.switch_to.frame(frame)
        wait_for(browser.has_started)
        browser.switch_to.default_content()
        browser.find_element("tag name", "input").click()
        frame.click()
        before = wait_for(lambda: box_of(browser.picture(), "#4cc9f0"))
        ActionChains(browser).key_down(Keys.DOWN).perform()
        wait_for(lambda: box_of(browser.picture(), "#4cc9f0")[1] > before[1] + 20)
        ActionChains(browser).key_up(Keys.DOWN).perform()
        assert box_of(keep(browser.picture(), "new-web"), "#4cc9f0")[0] == before[0]
        assert browser.value("scrollY") == 0


def test_mothfall_has_sound_from_the_first_key_and_a_save_that_outlasts_a_reload(
    site, browser, last_line, tmp_path
):
    browser.play(site("mothfall"))
    keep(browser.picture(), "mothfall-title-web")
    assert browser.value("Module.SDL2.audioContext.state") == "suspended"
    browser.hold(Keys.ENTER)
    samples = "Module.SDL2.audio.currentOutputBuffer?.getChannelData(0)"
    wait_for(lambda: browser.value(f"{samples}.some((sample) => sample > 0.01)"))
    browser.hold("d", 12)
    keep(browser.picture(), "mothfall-web")
    for key in (Keys.ESCAPE, Keys.DOWN, Keys.ENTER):
        browser.hold(key)
    browser.play(site("mothfall"))
    keep(browser.picture(), "mothfall-continue-web")
    browser.get(f"{site('mothfall')}index.html#saves")
    wait_for(lambda: browser.text("files"))
    assert_paused_to_the_right(download(browser, "round.sav", tmp_path), last_line, tmp_path)


def test_a_page_joins_a_native_host_and_prints_its_last_line(site, browser, env):
    make(ROOT / "build", "--target", "weft-demo")
    page, match = site("mothfall"), "--net-players 2 --steps 600 --monkey 1 --net-lag 40"
    command = [ROOT / "build/weft-demo", "--headless", "--host", "0", *match.split()]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=env, **pipes) as host:
        try:
            port = host.stderr.readline().split()[-1]
            browser.play(f"{page}?join=127.0.0.1:{port}&steps=600&monkey=2")
            browser.frames(30)
            keep(browser.picture(), "mothfall-online-web")
            line, log = host.communicate(timeout=players.PATIENCE)
        finally:
            host.kill()
    assert browser.ending() == ("0", line.strip()) and line.startswith("step=600 ")
    assert "Player 2 has joined" in log and "out of sync" not in log


@pytest.mark.parametrize("system", ["linux", "windows"])
def test_a_package_hosts_unless_the_packer_said_that_it_cannot(packed, command, env, system):
    said = (packed("mothfall", system).parent / "said.txt").read_text()
    flags = "--headless --host 0 --steps 5".split()
    status, _ = attempt(*command("mothfall", system), *flags, env=env)
    assert status == (2 if "cannot play online" in said else 0)


def says(browser, line):
    wait_for(lambda: line in browser.lines())


def test_main_goes_on_after_the_game_and_slots_and_settings_outlast_a_reload(site, browser):
    browser.play(f"{site('probe')}?word=Zoë %26 猫")
    assert browser.lines() == ["word=Zoë & 猫 level=0 slot=0"]
    for key in (" ", " ", "s", "p", "q"):
        browser.hold(key)
    assert browser.ending() == ("0", "ended after 1 saves")
    assert browser.value("document.querySelector('h1').textContent") == TITLE
    browser.play(site("probe"))
    browser.hold("l")
    says(browser, "loaded 2")
    assert browser.lines()[0] == "word=none level=1 slot=1"


def test_a_save_from_a_desktop_is_added_to_the_browsers_slots(
    site, browser, command, env, tmp_path
):
    with Window(command("probe", "linux"), "^Probe$", tmp_path, env) as window:
        for key in ("space", "space", "space", "s"):
            window.hold(key)
    browser.get(f"{site('probe')}#saves")
    slot = slot_of("linux", env, "probe", "José.save")
    wait_for(browser.find_element("tag name", "input").is_displayed)
    browser.find_element("tag name", "input").send_keys(str(slot))
    wait_for(lambda: browser.text("files") == "José.save")
    browser.play(f"{site('probe')}?word=back")
    browser.hold("l")
    says(browser, "loaded 3")


PAD = """
window.pad = {id: "pad", index: 0, connected: true, mapping: "standard", timestamp: 1,
    axes: [0, 0, 0, 0], buttons: Array.from({length: 17}, () => ({pressed: false, value: 0}))};
navigator.getGamepads = () => [pad];
dispatchEvent(Object.assign(new Event("gamepadconnected"), {gamepad: pad}));
"""


@pytest.mark.parametrize("flags", [[], ["--disable-3d-apis"]], ids=["WebGL", "no WebGL"])
def test_the_canvas_follows_its_window_and_takes_the_mouse_a_finger_and_a_pad(
    site, tmp_path, flags
):
    with Browser(tmp_path, *flags) as browser:
        browser.play(site("probe"))
        assert box_of(browser.picture(), "#0050a0") == (80, 0, 560, 360)
        browser.resize(400, 500, density=2)
        wanted = pytest.approx((0, 200, 800, 800), abs=1)
        wait_for(lambda: box_of(browser.picture(), "#0050a0") == wanted)
        assert flags or browser.value("[canvas.width, canvas.height]") == [800, 1000]
        keep(browser.picture(), f"dense-web{''.join(flags)}")

        for kind in ("mousePressed", "mouseReleased"):
            click = {"type": kind, "x": 100, "y": 150, "button": "left", "clickCount": 1}
            browser.execute_cdp_cmd("Input.dispatchMouseEvent", click)
        says(browser, "press 1 at 100,50")
        for kind, points in (("touchStart", [{"x": 300, "y": 250}]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points}
            browser.execute_cdp_cmd("Input.dispatchTouchEvent", touch)
        says(browser, "press 2 at 300,150")
        browser.execute_script(PAD)
        browser.frames()
        browser.execute_script("pad.buttons[0] = {pressed: true, value: 1}; pad.timestamp++")
        says(browser, "press 3 at 300,150")


def test_no_time_passes_for_a_hidden_tab(site, browser):
    browser.play(site("probe"))
    browser.execute_script(
        "window.seen = []; onvisibilitychange = () => seen.push(document.hidden)"
    )
    browser.execute_script("document.addEventListener('visibilitychange', onvisibilitychange)")
    game = browser.current_window_handle
    browser.switch_to.new_window("tab")
    time.sleep(4)
    browser.switch_to.window(game)
    browser.hold(" ")
    wait_for(lambda: len(browser.lines()) > 1)
    assert browser.value("seen") == [True, False] and "time leapt" not in browser.lines()


@pytest.mark.parametrize(
    "query, key, shown",
    [
        ("", "f", "probe: out of <b>cheese</b>"),
        ("", "c", "abort"),
        ("?steps=many", None, "probe: --steps needs a whole number"),
        ("?load=absent.save", None, "Cannot load absent.save: status 404."),
        ("?load=game.js", None, "probe: /fetched/game.js"),
    ],
)
def test_a_failure_is_shown_on_the_page(site, browser, query, key, shown):
    if key:
        browser.play(site("probe"))
        browser.hold(key)
    else:
        browser.get(site("probe") + query)
    error = browser.find_element("id", "error")
    wait_for(error.is_displayed)
    assert shown.lower() in error.text.lower()
    keep(browser.picture(), f"error-web-{key or query[1:6]}")


def test_a_slow_download_fills_the_bar_and_a_cut_one_is_named(packed, browser, tmp_path):
    shutil.copytree(packed("probe", "web"), tmp_path / "site")
    (tmp_path / "site/game.data").write_bytes(b"cut")
    with serving(tmp_path / "site") as host:
        browser.get(host)
        assert browser.ending()[1].startswith("Cannot load game.data: it has 3 bytes of ")
    with serving(packed("probe", "web")) as host:
        browser.set_network_conditions(latency=0, throughput=200_000)
        browser.get(host)
        wait_for(lambda: 0.1 < browser.value("element('progress').position") < 0.9)
        assert browser.find_element("id", "progress").is_displayed()
        keep(browser.picture(), "loading-web")


def test_the_gallery_shows_an_example_running_beside_its_schema_and_its_c(browser, tmp_path):
    places = ["--out", tmp_path / "site", "--build", GAMES / "gallery for web", "--port", "0"]
    command = [ROOT / "dev", "web", "example-shapes", *places]
    options = {"env": PACKING, "stdout": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen(command, **options) as server:
        try:
            address = next(line for line in server.stdout if "http://127.0.0.1:" in line)
            browser.resize(1200, 700)
            browser.get(address.split()[-1])
            wait_for(lambda: browser.value("document.images[0].naturalWidth") == 800)
            browser.find_element("partial link text", "Shapes").click()
            shown = browser.find_element("tag name", "aside").text
            assert "name: shapes" in shown and '#include "shapes/turn.h"' in shown
            wait_for(lambda: box_of(browser.picture(), (20, 24, 34)))
            keep(browser.picture(), "gallery")
        finally:
            os.killpg(server.pid, signal.SIGTERM)
