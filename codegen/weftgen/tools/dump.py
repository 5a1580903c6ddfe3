"""`weft dump`. The binary format is read only by the runtime, so this runs a program made of it."""

import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from ..syntax.diagnostics import SchemaError

ROOT = Path(__file__).resolve().parents[3]  # a checkout, or PREFIX/share/weft
PROGRAM = "weft-dump.exe" if os.name == "nt" else "weft-dump"
SOURCE_FOLDERS = ("include", "base", "core", "save", "dump")


def _source_digest() -> str:
    digest = hashlib.sha256()
    for folder in SOURCE_FOLDERS:
        for path in sorted((ROOT / "runtime" / folder).rglob("*.[ch]")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _build(program: Path) -> None:
    print(f"weft: building {program}, once", file=sys.stderr)
    program.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=program.parent) as build:
        options = [f"-DWEFT_{name}=OFF" for name in ("APP", "DEMO", "TESTS")]
        jobs = str(os.cpu_count() or 1)
        for arguments in (
            ["-S", str(ROOT), "-B", build, f"-DWEFT_PYTHON={sys.executable}", *options],
            ["--build", build, "--config", "Release", "--target", "weft-dump", "--parallel", jobs],
        ):
            cmake = subprocess.run(["cmake", *arguments], capture_output=True)
            if cmake.returncode:
                log = (cmake.stdout + cmake.stderr).decode(errors="replace")
                raise SchemaError(f"{log}weft: error: cannot build weft-dump")
        os.replace(Path(build, PROGRAM), program)


def _program() -> Path:
    """An installed Weft has it. A checkout builds it when first needed, into the user's cache."""
    if named := os.environ.get("WEFT_DUMP"):
        return Path(named)
    if not (ROOT / "runtime").is_dir():
        return ROOT.parents[1] / "libexec" / "weft" / PROGRAM
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    program = cache / "weft" / f"dump-{_source_digest()}" / PROGRAM
    if not program.exists():
        _build(program)
    return program


def dump(file: str) -> None:
    open(file, "rb").close()  # a missing file is reported before anything is built
    run = subprocess.run([_program(), file], capture_output=True)
    if run.returncode:
        complaint = run.stderr.decode(errors="replace").rstrip()
        raise SchemaError(complaint or f"{file}: error: weft-dump ended with {run.returncode}")
    sys.stdout.buffer.write(run.stdout)
