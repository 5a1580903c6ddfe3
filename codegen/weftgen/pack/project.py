"""Builds a game's CMake project for a target, against the libraries of the cache."""

import sys
from collections.abc import Sequence
from pathlib import Path

from .. import VERSION
from ..check.loader import load_schema
from ..run import project
from ..run.builder import WEFT, cached
from ..run.terminal import say
from ..syntax.diagnostics import SchemaError
from . import commands, windows
from .game import Game
from .libraries import LIBRARIES, ONLINE_LIBRARIES, with_their_needs
from .recipe import Libraries

ENGINE = WEFT if (WEFT / "CMakeLists.txt").exists() else WEFT / "source"
FOUND = Path(__file__).with_name("found")
SWITCHED_OFF = ("WEFT_INSPECTOR", "WEFT_NARROW_REBUILDS", "WEFT_TESTS")


def _cmake_list(items: list[str]) -> str:
    return " ".join(f"[==[{item}]==]" for item in items)


class Project:
    """It talks to codegen/cmake/WeftPack.cmake through the build's folder weft_pack."""

    def __init__(self, folder: Path, build: Path, libraries: Libraries, options: Sequence[str]):
        self.folder, self.build, self.libraries, self.options = folder, build, libraries, options
        self.target, self.exchange = libraries.target, build / "weft_pack"
        self.facts: list[list[str]] = []

    def _prepare(self) -> None:
        made_for = cached(self.build, "WEFT_PACK")
        if (self.build / "CMakeCache.txt").exists() and made_for != self.target.name:
            raise SchemaError(
                f"{self.build}: error: this holds another build\n  choose a new folder with --build"
            )
        places = {"CMAKE_CACHEFILE_DIR": self.build, "CMAKE_HOME_DIRECTORY": self.folder}
        if any(cached(self.build, name) not in (None, str(path)) for name, path in places.items()):
            (self.build / "CMakeCache.txt").unlink()  # the game has moved, and CMake would refuse
        project.ask(self.build)
        self.exchange.mkdir(exist_ok=True)
        text = "".join(
            f"set({name}_HEADERS {_cmake_list(self.libraries.headers(name))})\n"
            f"set({name}_LINK {_cmake_list(self.libraries.link_items(name))})\n"
            for name in LIBRARIES
        )
        (self.exchange / "libraries.cmake").write_text(text, "utf-8", "surrogateescape")

    def configure(self, *more: str) -> None:
        self._prepare()
        options = [f"-DWEFT_PACK={self.target.name}", f"-DWEFT_PACK_VERSION={VERSION}"]
        options += [f"-DWEFT_DIR={ENGINE}", f"-Dweft_DIR={FOUND}"]
        options += [f"-DWEFT_PYTHON={sys.executable}", *(f"-D{o}=OFF" for o in SWITCHED_OFF)]
        facts = self.exchange / "facts.txt"
        facts.unlink(missing_ok=True)
        command = [*self.target.configure(self.folder, self.build), *options, *self.options, *more]
        commands.run(f"configuring {self.folder}", command)
        if not facts.exists():
            raise SchemaError(
                f"{self.folder / 'CMakeLists.txt'}: error: this uses no Weft that can be packed\n"
                f"  get version {VERSION} or later, as in: add_subdirectory(${{WEFT_DIR}} weft)"
            )
        lines = facts.read_text("utf-8", "surrogateescape").split("\n")
        self.facts = [line.split("\t") for line in lines if line]

    def _describe(self, wanted: str | None) -> project.Project:
        reply = project.latest_reply(self.build)
        assert reply
        return project.describe(self.folder, reply, wanted, None)

    def _facts_of(self, kind: str, program: project.Project) -> list[list[str]]:
        """Those of the program's own target come first."""
        rows = [row[1:] for row in self.facts if row[0] == kind and row[1] in program.parts]
        return [row[1:] for row in sorted(rows, key=lambda row: row[0] != program.target)]

    def _game(self, program: project.Project) -> Game:
        paths = dict.fromkeys(path for _, path in self._facts_of("schema", program))
        names = frozenset(row[2] for row in self.facts if row[0] == "schema")
        return Game(program.program, list(map(load_schema, paths)), names)

    def libraries_of(self, wanted: str | None) -> list[str]:
        command = self._describe(wanted).link_command
        linked = [name for name in LIBRARIES if self.libraries.prefix(name).name in command]
        return with_their_needs("xxhash", *linked)

    def _go_offline_unless_able(self, *wanted: str | None) -> None:
        linked = {name for each in wanted for name in self.libraries_of(each)}
        needed = (name for name in ONLINE_LIBRARIES if name in linked)
        if absent := next((name for name in needed if not self.libraries.is_in_reach(name)), None):
            say(
                f"weft: note: this package cannot play online: {absent}'s source is out of reach\n"
                f"  unpack {' and '.join(ONLINE_LIBRARIES)} beside the other libraries' releases, "
                "and pass --sources FOLDER"
            )
            self.configure("-DWEFT_PACK_ONLINE=OFF")

    def make(self, *wanted: str | None) -> list[Game]:
        """None stands for the project's only program."""
        say(f"weft: configuring {self.folder.name} for {self.target.name}")
        self.configure("-DWEFT_PACK_ONLINE=ON")
        self._go_offline_unless_able(*wanted)
        programs = list(map(self._describe, wanted))
        games = list(map(self._game, programs))
        fonts = "ON" if any(game.needs_font_libraries() for game in games) else "OFF"
        if fonts != (cached(self.build, "WEFT_PACK_FONTS") or "OFF"):
            self.configure(f"-DWEFT_PACK_FONTS={fonts}")
        self.libraries.provide(*(name for each in wanted for name in self.libraries_of(each)))
        if self.target.name == "windows":
            windows.compile_resources(games[0], self.exchange)
        job = f"building {', '.join(game.name for game in games)} for {self.target.name}"
        say(f"weft: {job}")
        commands.build(job, self.build, *(program.target for program in programs))
        for note in dict.fromkeys(row[0] for p in programs for row in self._facts_of("note", p)):
            say(f"weft: note: {note}")
        return games
