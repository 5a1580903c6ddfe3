"""Builds the libraries for a target, statically and once, into the user's cache."""

import hashlib
from pathlib import Path

from ..run.terminal import say
from ..syntax.diagnostics import SchemaError
from . import cache, commands
from .libraries import LIBRARIES, with_their_needs
from .sources import source_of
from .targets import Target

RECIPES = Path(__file__).with_name("recipes")
LICENCE = "licence.txt"


class Libraries:
    def __init__(self, target: Target, own_sources: Path | None) -> None:
        self.target, self.own_sources = target, own_sources
        releases = sorted(own_sources.iterdir()) if own_sources else []
        self.origin = f"{target.identity()} {releases}"

    def prefix(self, name: str) -> Path:
        """Where the library is, or will be. All that it was built from is in the folder's name."""
        facts = [self.origin, LIBRARIES[name], *map(self.prefix, LIBRARIES[name].uses)]
        key = hashlib.sha256(ascii(facts).encode())
        for recipe in ("CMakeLists.txt", f"{name}.cmake"):
            key.update((RECIPES / recipe).read_bytes())
        return cache.folder() / self.target.name / f"{name}-{key.hexdigest()[:12]}"

    def headers(self, *names: str) -> list[str]:
        return [str(self.prefix(each) / "include") for each in with_their_needs(*names)]

    def archive(self, name: str) -> Path:
        return self.prefix(name) / "lib" / f"lib{name}.a"

    def link_items(self, name: str) -> list[str]:
        names = [each for each in with_their_needs(name) if not LIBRARIES[each].header_only]
        system = " ".join(LIBRARIES[each].system.get(self.target.name, "") for each in names)
        return [*(str(self.archive(each)) for each in names), *system.split()]

    def is_in_reach(self, name: str) -> bool:
        try:
            return self.prefix(name).exists() or bool(source_of(name, self.own_sources))
        except SchemaError:
            return False

    def provide(self, *names: str) -> None:
        wanted = [name for name in with_their_needs(*names) if not self.prefix(name).exists()]
        if any(LIBRARIES[name].is_cpp for name in wanted):
            tools = {self.target.cpp_compiler: self.target.cpp_package}
            commands.require(tools, f"packing this game for {self.target.name}")
        sources = {name: source_of(name, self.own_sources) for name in wanted}
        for name in reversed(wanted):
            cache.provide(self.prefix(name), lambda work: self._build(name, sources[name], work))

    def _build(self, name: str, source: Path, work: Path) -> Path:
        job = f"building {name} for {self.target.name}"
        say(f"weft: {job}, which is needed only once")
        library, build, prefix = LIBRARIES[name], work / "build", work / "prefix"
        options = [f"-DLIBRARY={name}", f"-DSOURCE={source}", f"-DCMAKE_INSTALL_PREFIX={prefix}"]
        options.append(f"-DHEADERS={';'.join(self.headers(*library.uses))}")
        commands.run(job, [*self.target.configure(RECIPES, build), *options])
        commands.build(job, build, "install")
        texts = [library.credit.encode(), *((source / at).read_bytes() for at in library.licences)]
        (prefix / LICENCE).write_bytes(b"\n\n".join(filter(None, texts)))
        return prefix
