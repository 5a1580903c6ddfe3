"""Writes a package into the user's folder, and touches nothing there that it did not write.

A ledger in the folder, one for each target, has the digest of each file that was written. A file
that matches none is the user's, even under a name of the package's.
"""

import fcntl
import hashlib
import json
import os
from pathlib import Path, PurePosixPath

from ..syntax.diagnostics import SchemaError
from .archives import mode_of
from .game import Files

Ledger = dict[str, list[str]]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _read_ledger(path: Path) -> Ledger:
    try:
        ledger = {name: list(digests) for name, digests in json.loads(path.read_bytes()).items()}
    except (ValueError, AttributeError, TypeError):
        raise SchemaError(f"{path}: error: this is damaged\n  pack into a new folder") from None
    return {name: digests for name, digests in ledger.items() if _stays_inside(name)}


def _stays_inside(name: str) -> bool:
    return bool(name) and not name.startswith("/") and ".." not in name.split("/")


def _obstacle(out: Path, name: str, digests: list[str]) -> Path | None:
    """What is not the packer's, at that name or on the way to it."""
    for folder in (out / parent for parent in PurePosixPath(name).parents[:-1]):
        if folder.is_symlink() or (folder.exists() and not folder.is_dir()):
            return folder
    path = out / name
    if not os.path.lexists(path):
        return None
    is_ours = not path.is_symlink() and path.is_file() and _digest(path.read_bytes()) in digests
    return None if is_ours else path


def _replace(out: Path, name: str, data: bytes) -> None:
    (out / name).parent.mkdir(parents=True, exist_ok=True)
    temporary = out / f".weft-pack.{os.getpid()}.tmp"
    try:
        temporary.write_bytes(data)
        temporary.chmod(mode_of(data))
        temporary.replace(out / name)
    finally:
        temporary.unlink(missing_ok=True)


def _remove(out: Path, name: str) -> None:
    (out / name).unlink(missing_ok=True)
    for folder in (out / parent for parent in PurePosixPath(name).parents[:-1]):
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()


def _deliver(files: Files, out: Path, ledger_name: str) -> None:
    ledgers = {path.name: _read_ledger(path) for path in out.glob(".weft-pack-*.json")}
    old, new = ledgers.pop(ledger_name, {}), {name: [_digest(files[name])] for name in files}
    ours: Ledger = {}
    for name in files:
        written = [each for ledger in (old, *ledgers.values()) for each in ledger.get(name, [])]
        if obstacle := _obstacle(out, name, written + new[name]):
            raise SchemaError(
                f"{obstacle}: error: `weft pack` did not write this, and will not replace it\n"
                "  move it away, or choose another folder with --out"
            )
        # The user's own copy of the very same file stays the user's.
        if written or not (out / name).exists():
            ours[name] = new[name]

    # While it writes, either version of a file is its own, so a pack after an interruption works.
    both = {name: old.get(name, []) + ours.get(name, []) for name in old | ours}
    _replace(out, ledger_name, json.dumps(both).encode())
    for name in ours:
        _replace(out, name, files[name])
    for name in old.keys() - ours.keys():
        is_shared = any(name in ledger for ledger in ledgers.values())
        if not is_shared and not _obstacle(out, name, old[name]):
            _remove(out, name)
    _replace(out, ledger_name, json.dumps(ours, indent=1).encode())


def deliver(files: Files, out: Path, target: str) -> None:
    out.mkdir(parents=True, exist_ok=True)
    folder = os.open(out, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        _deliver(files, out, f".weft-pack-{target}.json")
    finally:
        os.close(folder)
