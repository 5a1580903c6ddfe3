"""The systems that a game can be packed for, and the toolchain of each."""

import platform
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from ..syntax.diagnostics import SchemaError
from . import commands

MINGW = "x86_64-w64-mingw32"
SMALL = "-ffunction-sections -fdata-sections"  # so that the linker can drop what is unused


@dataclass(frozen=True)
class Target:
    name: str
    compiler: str
    compiler_package: str
    cpp_compiler: str
    cpp_package: str
    flags: str  # for all C and C++
    settings: tuple[str, ...] = ()  # CMake's
    launcher: tuple[str, ...] = ()  # of CMake

    def configure(self, source: Path, build: Path) -> list[str | Path]:
        flags = [f"-DCMAKE_{language}_FLAGS={self.flags}" for language in ("C", "CXX")]
        options = ["-DCMAKE_BUILD_TYPE=Release", "--no-warn-unused-cli", *self.settings, *flags]
        return [*self.launcher, "cmake", "-G", "Ninja", "-S", source, "-B", build, *options]

    def require_tools(self) -> None:
        if self.name == "linux" and sys.platform != "linux":
            raise SchemaError("weft: error: a game is packed for Linux on Linux")
        tools = dict.fromkeys([self.compiler, *self.launcher], self.compiler_package)
        tools |= {"cmake": "cmake", "ninja": "ninja-build"}
        commands.require(tools, f"packing for {self.name}")

    def identity(self) -> str:
        """Changes when libraries must be built again."""
        version = commands.run(f"asking {self.compiler}", [self.compiler, "-dumpversion"])
        libc = platform.libc_ver() if self.name == "linux" else ""
        return f"{self} {shutil.which(self.compiler)} {version} {platform.machine()} {libc}"


TARGETS = {
    "linux": Target(
        "linux",
        "cc",
        "build-essential",
        "c++",
        "build-essential",
        SMALL,
        ("-DCMAKE_C_COMPILER=cc",),
    ),
    "windows": Target(
        "windows",
        f"{MINGW}-gcc",
        "gcc-mingw-w64-x86-64-win32",
        f"{MINGW}-g++",
        "g++-mingw-w64-x86-64-win32",
        "",
        (
            "-DCMAKE_SYSTEM_NAME=Windows",
            "-DCMAKE_SYSTEM_PROCESSOR=AMD64",
            f"-DCMAKE_C_COMPILER={MINGW}-gcc",
            f"-DCMAKE_CXX_COMPILER={MINGW}-g++",
        ),
    ),
    "web": Target("web", "emcc", "emscripten", "em++", "emscripten", "-msimd128", (), ("emcmake",)),
}
