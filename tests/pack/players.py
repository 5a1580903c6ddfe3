"""Runs a package as its player would: in a browser, or in a window on a display of its own."""

import contextlib
import functools
import http.server
import io
import os
import shutil
import subprocess
import threading
import time

from building import run
from PIL import Image, ImageGrab
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

PATIENCE = 120  # seconds; only a failure waits so long
QUIET = (
    "--headless --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --mute-audio"
).split()


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class PlainHost(http.server.SimpleHTTPRequestHandler):
    """It does not even know WebAssembly's type."""

    extensions_map = {".wasm": "application/octet-stream"}

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving(folder):
    handler = functools.partial(PlainHost, directory=str(folder))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class Browser(webdriver.Chrome):
    def __init__(self, downloads, *flags):
        options = webdriver.ChromeOptions()
        options.binary_location = next(filter(None, map(shutil.which, ["chromium", "chrome"])))
        own = ["--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required"]
        for flag in [*QUIET, *own, *flags, *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
            options.add_argument(flag)
        options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
        super().__init__(service=Service(shutil.which("chromedriver")), options=options)
        self.resize(640, 360)

    def resize(self, width, height, density=1):
        size = {"width": width, "height": height, "deviceScaleFactor": density, "mobile": False}
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    def value(self, expression):
        return self.execute_script(f"return {expression}")

    def text(self, element):
        return self.value(f"document.getElementById('{element}').textContent")

    def frames(self, count=3):
        self.execute_async_script(
            "let [left, done] = arguments;"
            "(function next() { left-- ? requestAnimationFrame(next) : done(); })();",
            count,
        )

    def has_started(self):
        assert self.text("error") == "", self.text("error")
        return self.value("document.getElementById('cover').hidden")

    def play(self, address):
        self.get(address)
        wait_for(self.has_started)
        self.frames()

    def hold(self, key, frames=3):
        webdriver.ActionChains(self).key_down(key).perform()
        self.frames(frames)
        webdriver.ActionChains(self).key_up(key).perform()
        self.frames()

    def lines(self):
        return self.value("printed.output")

    def ending(self):
        """Its status, and its last line."""
        wait_for(lambda: self.value("document.body.dataset.status") or self.text("error"))
        last = self.text("error") or self.text("output").splitlines()[-1]
        return self.value("document.body.dataset.status"), last

    def picture(self):
        return Image.open(io.BytesIO(self.get_screenshot_as_png())).convert("RGB")


@contextlib.contextmanager
def display():
    command = "Xvfb -displayfd 1 -screen 0 1400x900x24 -nolisten tcp -noreset".split()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Window:
    """A game that is recording, since the file's growth shows that it steps."""

    def __init__(self, command, title, folder, env):
        self.env, self.tape = env, folder / "the tape é"
        self.tape.unlink(missing_ok=True)
        command = [*map(str, command), "--record", self.tape.name, "--steps", "1000000"]
        self.process = subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE)
        self.title = title

    def __enter__(self):
        try:
            self.steps(1)
            self.id = self.xdotool(
                "search", "--sync", "--onlyvisible", "--name", self.title
            ).strip()
            self.xdotool("windowfocus", "--sync", self.id)
            self.steps(20)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def xdotool(self, *words):
        return run("xdotool", *words, env=self.env, timeout=PATIENCE)

    def steps(self, count):
        def size():
            assert self.process.poll() is None
            return self.tape.stat().st_size if self.tape.exists() else 0

        for _ in range(count):
            before = size()
            wait_for(lambda: size() != before)

    def hold(self, key, steps=3):
        self.xdotool("keydown", key)
        self.steps(steps)
        self.xdotool("keyup", key)
        self.steps(3)

    def picture(self):
        words = self.xdotool("getwindowgeometry", "--shell", self.id).split()
        at = {name: int(value) for name, value in (word.split("=") for word in words)}
        box = at["X"], at["Y"], at["X"] + at["WIDTH"], at["Y"] + at["HEIGHT"]
        return ImageGrab.grab(box, xdisplay=self.env["DISPLAY"])

    def close(self):
        """As its player would. Gives the lines that it has printed."""
        if "wine" in self.process.args:
            self.xdotool("key", "alt+F4")
        else:
            self.process.terminate()
        assert self.process.wait(PATIENCE) == 0
        return self.process.stdout.read().decode().splitlines()
