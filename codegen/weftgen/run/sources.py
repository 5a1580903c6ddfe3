"""Notices edits, by looking at the files again and again."""

import os
from collections.abc import Iterable, Iterator

CODE = (".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".def")
SUFFIXES = (*CODE, ".yaml", ".yml", ".cmake", "CMakeLists.txt")

Stamp = tuple[int, int, int]  # when it was written, in nanoseconds; its size; its inode
Stamps = dict[str, Stamp]  # by path


def _entries(folder: str) -> list[os.DirEntry[str]]:
    """Less what is hidden, as editors' locks and swap files are."""
    try:
        with os.scandir(folder) as entries:
            return [entry for entry in entries if not entry.name.startswith((".", "#"))]
    except OSError:
        return []


def files_below(folder: str) -> Iterator[str]:
    """Less those of any build."""
    for entry in _entries(folder):
        if not entry.is_dir(follow_symlinks=False):
            yield entry.path
        elif not os.path.exists(os.path.join(entry.path, "CMakeCache.txt")):
            yield from files_below(entry.path)


def stamps_of(paths: Iterable[str]) -> Stamps:
    stamps = {}
    for path in paths:
        try:
            status = os.stat(path)
        except OSError:
            continue
        stamps[path] = status.st_mtime_ns, status.st_size, status.st_ino
    return stamps


def look(top: str, files: Iterable[str], folders: Iterable[str]) -> Stamps:
    """The files named, and what may be a source below `top` or directly in the folders."""
    found = [*files_below(top), *(entry.path for folder in folders for entry in _entries(folder))]
    return stamps_of({*files, *(path for path in found if path.endswith(SUFFIXES))})


def differences(old: Stamps, new: Stamps) -> set[str]:
    return {path for path in old.keys() | new.keys() if old.get(path) != new.get(path)}
