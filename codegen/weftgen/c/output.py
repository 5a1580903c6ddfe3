"""Writes generated files, touching only those that change."""

import os
import re
from pathlib import Path

from .emit import MARK


def write_if_changed(path: Path, text: str) -> None:
    data = text.encode("utf-8", "surrogateescape")
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        temporary.write_bytes(data)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def _is_generated(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(MARK)) == MARK.encode()


def write_files(folder: Path, name: str, files: dict[str, str]) -> None:
    """Also removes the headers that it wrote earlier for systems and imports that are gone."""
    for path in files:
        target = folder / path
        if target.is_file() and target.stat().st_size and not _is_generated(target):
            raise FileExistsError(0, "it holds a file that Weft did not write", str(target))
    for path, text in files.items():
        write_if_changed(folder / path, text)
    for header in [*folder.glob(f"{name}/*.h"), *folder.glob(f"{name}/modules/*.h")]:
        gone = header.relative_to(folder).as_posix() not in files
        if gone and header.is_file() and _is_generated(header):
            header.unlink()


def write_depfile(path: Path, target: Path, inputs: list[str]) -> None:
    """A rule in Make's syntax. The generator's own files count as inputs."""
    package = Path(__file__).resolve().parents[1]
    own = sorted([*package.rglob("*.py"), *package.glob("c/templates/*.j2")])

    def escaped(file: Path) -> str:
        return re.sub(r"([ #])", r"\\\1", file.absolute().as_posix()).replace("$", "$$")

    needs = " \\\n  ".join(dict.fromkeys(map(escaped, [*map(Path, inputs), *own])))
    write_if_changed(path, f"{escaped(target)}: {needs}\n")
