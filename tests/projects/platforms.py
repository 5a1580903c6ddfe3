"""The core on other platforms, against this one. `./dev platforms` installs what it needs.

Debian has Jansson's binaries for none of them, so its source package is built for each.
"""

import os
import shutil
from itertools import product

import pytest
from building import ROOT, build_portable, configure, make, run
from weftgen.pack.sources import source_of

WORK = ROOT / "build-platforms"
STATIC = "-DCMAKE_EXE_LINKER_FLAGS=-static"
# A Node that is not Debian's does not look there for the modules that Emscripten needs.
os.environ["NODE_PATH"] = "/usr/share/nodejs"
SETTINGS = os.environ | {
    "WINEPREFIX": str(WORK / "wine"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml=",
}

# CMake's options, the program's suffix, and what runs it.
PLATFORMS = {
    "native": ([], "", []),
    "windows": (
        [
            "-DCMAKE_SYSTEM_NAME=Windows",
            "-DCMAKE_SYSTEM_PROCESSOR=AMD64",
            "-DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc",
            STATIC,
        ],
        ".exe",
        ["wine"],
    ),
    "arm64": (
        [
            "-DCMAKE_SYSTEM_NAME=Linux",
            "-DCMAKE_SYSTEM_PROCESSOR=aarch64",
            "-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc",
            STATIC,
        ],
        "",
        ["qemu-aarch64"],
    ),
    "wasm": (
        [
            "-DCMAKE_TOOLCHAIN_FILE=/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake",
            "-DCMAKE_EXE_LINKER_FLAGS=-sNODERAWFS -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME",
        ],
        ".js",
        # This Emscripten would try to fetch() a file's path.
        ["node", "-e", "delete globalThis.fetch; require(process.argv[1])"],
    ),
}


def libraries_for(name, options):
    build = WORK / f"jansson-{name}"
    lean = ["-DJANSSON_BUILD_DOCS=OFF", "-DJANSSON_WITHOUT_TESTS=ON", "-DJANSSON_EXAMPLES=OFF"]
    configure(source_of("jansson", None), build, "-DCMAKE_BUILD_TYPE=Release", *lean, *options)
    make(build)
    shutil.copy2("/usr/include/xxhash.h", build / "include")
    return [
        f"-DWEFT_JANSSON_INCLUDE_DIR={build}/include",
        f"-DWEFT_JANSSON_LIBRARY={build}/lib/libjansson.a",
        f"-DWEFT_XXHASH_INCLUDE_DIR={build}/include",
    ]


@pytest.fixture(scope="module")
def launch():
    for name, (options, _, _) in PLATFORMS.items():
        libraries = libraries_for(name, options) if options else []
        build_portable(WORK / name, "-DCMAKE_BUILD_TYPE=Release", *options, *libraries)

    def last_line(name, program, *arguments):
        _, suffix, runner = PLATFORMS[name]
        command = [*runner, WORK / name / (program + suffix), *arguments]
        return run(*command, cwd=WORK, env=SETTINGS).splitlines()[-1]

    return last_line


def test_the_busy_scene_gives_one_hash_on_two_threads(launch):
    assert len({launch(name, "busy", 2, 70).split()[0] for name in PLATFORMS}) == 1


def test_a_physics_scene_gives_one_hash_and_a_save_from_each_goes_on_on_every_other(launch):
    straight = {name: launch(name, "tumble", "--steps", 400) for name in PLATFORMS}
    assert straight == dict.fromkeys(PLATFORMS, straight["native"])
    assert straight["native"].startswith("step=400 ")
    for writer, suffix in product(PLATFORMS, ("save", "json")):
        launch(writer, "tumble", "--steps", 250, "--save", f"{writer}.{suffix}")
        assert (WORK / f"{writer}.{suffix}").read_bytes() == (
            WORK / f"native.{suffix}"
        ).read_bytes()
        for reader in PLATFORMS:
            resumed = launch(reader, "tumble", "--load", f"{writer}.{suffix}", "--steps", 150)
            assert resumed == straight["native"], (writer, reader)
