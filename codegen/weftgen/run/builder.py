"""Runs CMake and the build in the background, in the game's `build/run`."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path

from ..syntax.diagnostics import SchemaError
from . import project
from .sources import Stamps

WEFT = Path(__file__).resolve().parents[3]  # a checkout, or PREFIX/share/weft
OUTPUTS = (".o", ".obj", ".stamp")


def cached(build: Path, name: str) -> str | None:
    with contextlib.suppress(FileNotFoundError):
        for line in os.fsdecode((build / "CMakeCache.txt").read_bytes()).splitlines():
            if line.startswith(f"{name}:"):
                return line.partition("=")[2]
    return None


class Builder:
    def __init__(self, folder: Path, target: str | None) -> None:
        if not shutil.which("cmake"):
            raise SchemaError("weft: error: `weft run` needs cmake, which is not on PATH")
        self.folder, self.target = folder, target
        self.build = folder / "build" / "run"
        self.project: project.Project | None = None
        self.reply: Path | None = None  # which that is from
        self.must_configure, self.is_configuring = True, False
        self.process: subprocess.Popen[bytes] | None = None
        self.ended_at = 0  # in nanoseconds, as files have it
        made_in = cached(self.build, "CMAKE_CACHEFILE_DIR")
        if made_in and Path(made_in) != self.build:
            shutil.rmtree(self.build)  # the game was moved or copied, and CMake would refuse
        project.ask(self.build)
        self.log = self.build / "weft_run.log"

    def _spawn(self, *arguments: str) -> None:
        """In a group of its own, so that it can be stopped with all its compilers."""
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                ["cmake", *arguments],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def _configure(self) -> None:
        options = ["-DWEFT_FOR_RUN=ON", "--no-warn-unused-cli"]
        if not cached(self.build, "CMAKE_GENERATOR"):
            options += ["-DCMAKE_BUILD_TYPE=RelWithDebInfo", f"-DWEFT_PYTHON={sys.executable}"]
            options += ["-G", "Ninja"] if shutil.which("ninja") else []
            if not (WEFT / "CMakeLists.txt").exists():
                options.append(f"-Dweft_ROOT={WEFT.parents[1]}")
        self._spawn("-S", str(self.folder), "-B", str(self.build), *options)

    def _compile(self) -> None:
        assert self.project
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
        self._spawn("--build", str(self.build), "--target", self.project.target, "--parallel", jobs)

    def _forget_outputs(self, edited: Iterable[str], stamps: Stamps) -> None:
        """A build goes by dates. It would miss a file that was saved while the last build was
        reading it, or that an older copy has replaced."""
        dates = {path: stamps[path][0] for path in edited if path in stamps}
        dates = {path: date for path, date in dates.items() if date <= self.ended_at}
        if not dates:
            return
        self.must_configure = True
        spared = cached(self.build, "weft_BINARY_DIR")
        if any(Path(path).is_relative_to(WEFT / "runtime") for path in dates):
            spared = None
        for top, folders, names in os.walk(self.build):
            folders[:] = [name for name in folders if Path(top, name).as_posix() != spared]
            for path in (Path(top, name) for name in names if name.endswith(OUTPUTS)):
                if path.stat().st_mtime_ns >= min(dates.values()):
                    path.unlink()

    def start(self, edited: Iterable[str], stamps: Stamps) -> None:
        self._forget_outputs(edited, stamps)
        project.ask(self.build)  # the folder may have been deleted
        self.must_configure |= not (self.build / "CMakeCache.txt").exists()
        self.log.write_bytes(b"")
        self.is_configuring, self.must_configure = self.must_configure, False
        if self.is_configuring:
            self._configure()
        else:
            self._compile()

    def poll(self) -> bool | None:
        """None while it runs; then whether it has succeeded."""
        assert self.process
        status = self.process.poll()
        if status is None:
            return None
        if status == 0 and self.is_configuring:
            self.is_configuring = False
            self.describe()
            self._compile()
            return None
        self.process, self.ended_at = None, time.time_ns()
        self.must_configure |= self.is_configuring or "CMake Error" in self.output()
        return status == 0

    def describe(self) -> None:
        """A build configures again by itself, after an edit to one of CMake's files."""
        reply = project.latest_reply(self.build)
        if reply and reply != self.reply:
            last = self.project.target if self.project else None
            self.project = project.describe(self.folder, reply, self.target, last)
            self.reply = reply

    def output(self) -> str:
        with contextlib.suppress(FileNotFoundError):
            return self.log.read_text(encoding="utf-8", errors="replace")
        return ""

    def stop(self) -> None:
        if not self.process:
            return
        with contextlib.suppress(ProcessLookupError):
            if sys.platform == "win32":
                self.process.terminate()
            else:
                os.killpg(self.process.pid, signal.SIGTERM)
        self.process.wait()
