"""Other people's compilers, flags and libraries."""

import json
import os
import platform
import shutil
import sys
from pathlib import Path

import pytest
from building import ROOT, attempt, configure, make, run, write

on_x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="the flags are x86's")

GAME = {
    "CMakeLists.txt": f"""
        cmake_minimum_required(VERSION 3.21)
        project(game C)
        set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
        add_subdirectory("{ROOT}" weft)
        add_executable(game main.c)
        target_link_libraries(game PRIVATE weft::core)
        """,
    "main.c": "float blend(float a, float b, float c) { return a * b + c; }\n",
}
PYTHON = f"-DWEFT_PYTHON={sys.executable}"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run("cmake", "--install", os.environ["WEFT_BUILD_DIR"], "--prefix", folder)
    return folder


def test_an_installed_weft_dumps_with_its_own_reader(prefix, tmp_path):
    fixtures = ROOT / "tests/save/fixtures"
    settings = {"PATH": str(tmp_path), "HOME": str(tmp_path)}
    command = [sys.executable, prefix / "bin/weft", "dump", fixtures / "format-1.save"]
    text = run(*command, env=settings)
    assert json.loads(text) == json.loads((fixtures / "format-1.json").read_text())


@on_x86
def test_a_target_that_allows_fma_gets_its_instructions_and_no_other_does(prefix, tmp_path):
    lists = """
        cmake_minimum_required(VERSION 3.21)
        project(game C)
        find_package(weft REQUIRED)
        foreach(name fused denied)
            add_library(${name} OBJECT wide.c)
            target_compile_options(${name} PRIVATE -O2 -mfma)
            target_link_libraries(${name} PRIVATE weft::core)
        endforeach()
        set_target_properties(fused PROPERTIES WEFT_ALLOW_FMA ON)
        """
    source = """#include <immintrin.h>
        __m128 asked(__m128 a, __m128 b, __m128 c) { return _mm_fmadd_ps(a, b, c); }
        float unasked(float a, float b, float c) { return a * b + c; }
        """
    write(tmp_path, {"CMakeLists.txt": lists, "wide.c": source})
    build = tmp_path / "build"
    configure(tmp_path, build, f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_C_COMPILER=gcc", PYTHON)
    make(build, "--target", "fused")
    code = run("objdump", "-d", next(build.rglob("fused.dir/wide.c.o")))
    assert "vfmadd" in code and "vfmadd" not in code.split("<unasked>:")[1]
    status, output = attempt("cmake", "--build", build, "--target", "denied")
    assert status != 0 and "_mm_fmadd_ps" in output


@on_x86
def test_clang_cl_is_told_not_to_fuse_and_links_no_libm(tmp_path):
    tools = Path(run("clang", "-print-prog-name=clang-cl").strip())
    if not all(shutil.which(tools.with_name(n)) for n in ("clang-cl", "lld-link", "llvm-lib")):
        pytest.skip("there is no clang-cl")
    write(tmp_path, GAME | {"include/xxhash.h": "", "include/jansson.h": ""})
    options = {
        "CMAKE_SYSTEM_NAME": "Windows",
        "CMAKE_C_COMPILER": tools,
        "CMAKE_C_COMPILER_WORKS": "ON",  # there is no Windows SDK to link with
        "CMAKE_TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
        "CMAKE_BUILD_TYPE": "Release",
        "CMAKE_C_FLAGS": "/arch:AVX2 /clang:-mfma",
        "WEFT_APP": "OFF",
        "WEFT_XXHASH_INCLUDE_DIR": tmp_path / "include",
        "WEFT_JANSSON_INCLUDE_DIR": tmp_path / "include",
        "WEFT_JANSSON_LIBRARY": "jansson.lib",
    }
    build = tmp_path / "build"
    configure(tmp_path, build, PYTHON, *(f"-D{name}={value}" for name, value in options.items()))
    commands = json.loads((build / "compile_commands.json").read_text())
    assert len(commands) > 50 and all("/clang:-ffp-contract=off" in c["command"] for c in commands)
    command = next(c["command"] for c in commands if c["file"] == f"{tmp_path}/main.c")
    run("sh", "-c", command, cwd=build)
    code = run("objdump", "-d", next(build.rglob("game.dir/main.c.obj")))
    assert "vmulss" in code and "vfmadd" not in code
    rules = (build / "build.ninja").read_text()
    assert "jansson.lib" in rules and " m.lib" not in rules


@pytest.mark.parametrize("has_libm", [True, False])
def test_libm_is_linked_only_where_it_exists(tmp_path, has_libm):
    refusal = "" if has_libm else 'case " $* " in *" -lm "*) exit 1 ;; esac'
    write(tmp_path, GAME | {"cc": f'#!/bin/sh\n{refusal}\nexec cc "$@"\n'})
    (tmp_path / "cc").chmod(0o755)
    build = tmp_path / "build"
    configure(tmp_path, build, f"-DCMAKE_C_COMPILER={tmp_path}/cc", "-DWEFT_APP=OFF", PYTHON)
    link = run("ninja", "-C", build, "-t", "commands", "game").splitlines()[-1]
    assert ("-lm" in link.split()) == has_libm


def refusal_of(folder, *options):
    status, output = attempt("cmake", "-S", folder, "-B", folder / "build", PYTHON, *options)
    assert status != 0
    return " ".join(output.split())


def test_an_old_xxhash_is_refused_by_its_version(tmp_path):
    parts = {"MAJOR": 0, "MINOR": 7, "RELEASE": 3}
    header = "".join(f"#define XXH_VERSION_{part}    {n}\n" for part, n in parts.items())
    write(tmp_path, GAME | {"old/xxhash.h": header})
    output = refusal_of(tmp_path, f"-DWEFT_XXHASH_INCLUDE_DIR={tmp_path}/old")
    assert "Weft needs xxHash 0.8 or later, and found 0.7.3" in output


@pytest.mark.parametrize(
    "library, old, least", [("SDL2", "2.0.18", "2.0.20"), ("SDL2_ttf", "2.0.15", "2.0.18")]
)
@pytest.mark.parametrize("finder", ["cmake", "pkg-config"])
def test_an_old_sdl_is_refused_by_its_version(tmp_path, finder, library, old, least):
    files = {
        f"old/{library}Config.cmake": f"add_library({library}::{library} INTERFACE IMPORTED)",
        f"old/{library}ConfigVersion.cmake": f"set(PACKAGE_VERSION {old})",
        f"old/lib/pkgconfig/{library}.pc": f"Name: old\nDescription: old\nVersion: {old}\n",
    }
    write(tmp_path, GAME | files)
    options = [f"-D{library}_DIR={tmp_path}/old"]
    if finder == "pkg-config":
        options = [f"-DCMAKE_PREFIX_PATH={tmp_path}/old"]
        options += [f"-DCMAKE_DISABLE_FIND_PACKAGE_{library}=ON"]
    output = refusal_of(tmp_path, *options)
    assert f"Weft needs {library} {least} or later, and found {old}" in output
    assert "-DWEFT_APP=OFF" in output
