"""The licences of everything in a package."""

from pathlib import Path

from ..run.terminal import say
from .game import Files
from .project import ENGINE, Project
from .recipe import LICENCE

# Part of each toolchain ends up in the program. This is where Debian keeps its terms.
TOOLCHAINS = {
    "windows": {"mingw-w64": "/usr/share/doc/mingw-w64-common/copyright"},
    "web": {
        "emscripten": "/usr/share/doc/emscripten/copyright",
        "musl": "/usr/share/emscripten/system/lib/libc/musl/COPYRIGHT",
    },
}
OWN_NAMES = ("license", "licence", "copying", "credits", "notice")


def files(project: Project, program: str | None) -> Files:
    paths = {"weft.txt": ENGINE / "LICENSE"}
    for name in project.libraries_of(program):
        paths[f"{name}.txt"] = project.libraries.prefix(name) / LICENCE
    for name, path in TOOLCHAINS.get(project.target.name, {}).items():
        if Path(path).is_file():
            paths[f"{name}.txt"] = Path(path)
        else:
            say(f"weft: note: add the licence of {name} to the package yourself: no {path}")
    for own in sorted(project.folder.iterdir()):
        is_text = own.suffix.lower() in ("", ".txt", ".md") and own.is_file()
        if is_text and own.name.lower().startswith(OWN_NAMES):
            paths[f"game/{own.name}"] = own
    return {f"licences/{name}": path.read_bytes() for name, path in paths.items()}
