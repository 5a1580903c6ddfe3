"""Runs the tools, shows how far they are, and keeps two packs out of one folder."""

import contextlib
import fcntl
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..run.terminal import CLEAR_LINE, PROGRESS, say
from ..syntax.diagnostics import SchemaError

SHOWN_LINES = 60  # of a tool that has failed
DEBIAN_NODE_MODULES = "/usr/share/nodejs"


def _environment() -> dict[str, str]:
    # A Node that is not Debian's does not look there for the modules that Emscripten needs.
    modules = filter(None, [os.environ.get("NODE_PATH"), DEBIAN_NODE_MODULES])
    # It starts Python for each file, and a version manager's shim would double the wait.
    python = os.environ.get("EMSDK_PYTHON", sys.executable)
    return os.environ | {"NODE_PATH": os.pathsep.join(modules), "EMSDK_PYTHON": python}


def require(tools: dict[str, str], purpose: str) -> None:
    """`tools` gives the Debian package of each program."""
    missing = {tool: package for tool, package in tools.items() if not shutil.which(tool)}
    if missing:
        packages = " ".join(dict.fromkeys(missing.values()))
        raise SchemaError(
            f"weft: error: {purpose} needs {', '.join(missing)}, which PATH does not have\n"
            f"  Debian, Ubuntu: sudo apt-get install {packages}"
        )


def run(job: str, command: Sequence[str | Path], folder: Path | None = None) -> str:
    """Gives what it printed. `job` completes "weft: ...", as in "building SDL2"."""
    lines = []
    with subprocess.Popen(
        command,
        cwd=folder,
        env=_environment(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        assert process.stdout
        for line in process.stdout:
            if not (count := PROGRESS.match(line)):
                lines.append(line)
            elif sys.stderr.isatty():
                print(f"{CLEAR_LINE}weft: {job}, {count[1]}", end="\r", file=sys.stderr, flush=True)
    if process.returncode:
        say("".join(lines[-SHOWN_LINES:]).rstrip())
        raise SchemaError(f"weft: error: {job} has failed")
    return "".join(lines)


def build(job: str, folder: Path, *targets: str) -> None:
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
    run(job, ["cmake", "--build", folder, "--parallel", jobs, "--target", *targets])


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Waits for any other pack that is at work on the folder. A pack that dies lets go."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_name(f"{folder.name}.lock").open("wb") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say(f"weft: waiting for another pack, which is using {folder}")
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield
