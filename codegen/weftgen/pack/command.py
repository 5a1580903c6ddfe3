"""`weft pack`, from its arguments to its last line."""

import argparse
import shlex
import sys

from ..run.terminal import say
from ..syntax.diagnostics import SchemaError
from . import archives, commands, licences, linux, web, windows
from .delivery import deliver
from .game import Files, Game
from .project import Project
from .recipe import Libraries
from .targets import TARGETS

CONTENTS = {"linux": linux.files, "windows": windows.files, "web": web.files}
INTERRUPTED = 130


def _archives(game: Game, files: Files, system: str, wants_zip: bool) -> Files:
    stem = "-".join(filter(None, [game.name, game.label.version, system]))
    made = {f"{stem}.tar.gz": archives.tar_gz(files, game.name)} if system == "linux" else {}
    return made | ({f"{stem}.zip": archives.zip_file(files)} if wants_zip else {})


def _pack(arguments: argparse.Namespace) -> None:
    target, folder, out = TARGETS[arguments.system], arguments.folder.resolve(), arguments.out
    if not (folder / "CMakeLists.txt").is_file():
        raise SchemaError(
            f"{arguments.folder}: error: this is not a game's folder: it has no CMakeLists.txt"
        )
    if out.exists() and not out.is_dir():
        raise SchemaError(f"{out}: error: --out needs a folder, and this is a file")
    target.require_tools()
    build = (arguments.build or folder / "build" / f"pack-{target.name}").resolve()
    libraries = Libraries(target, arguments.sources and arguments.sources.resolve())
    with commands.locked(build):
        project = Project(folder, build, libraries, arguments.flags)
        (game,) = project.make(arguments.target)
        files = CONTENTS[target.name](game) | licences.files(project, arguments.target)
    for warning in game.warnings():
        say(warning)
    bundled = _archives(game, files, target.name, arguments.zip)
    deliver(files | bundled, out, target.name)

    size = sum(map(len, files.values())) / 1e6
    print(f"Packed {game.label.title} for {target.name} into {out} ({size:.1f} MB)")
    for name, data in bundled.items():
        print(f"As one file: {out / name} ({len(data) / 1e6:.1f} MB)")
    if target.name == "web":
        print(f"To try it: python3 -m http.server -b 127.0.0.1 -d {shlex.quote(str(out))}")


def pack(arguments: argparse.Namespace) -> None:
    try:
        _pack(arguments)
    except KeyboardInterrupt:
        say("weft: interrupted")
        sys.exit(INTERRUPTED)
