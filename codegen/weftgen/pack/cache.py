"""The user's cache. An entry is whole or absent, however a pack ends and however many run."""

import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from .commands import locked


def folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "weft"


def provide(entry: Path, make: Callable[[Path], Path]) -> Path:
    """If there is no entry, `make` gets an empty folder, and says what in it becomes one."""
    if entry.exists():
        return entry
    with locked(entry):
        if entry.exists():
            return entry
        # The compilers of a pack that was killed may still be writing, so no folder is used twice.
        unfinished = entry.with_name(f"{entry.name}.unfinished")
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir(exist_ok=True)
        try:
            make(Path(tempfile.mkdtemp(dir=unfinished))).rename(entry)
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)
    return entry
