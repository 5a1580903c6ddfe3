"""Where a library's source comes from: the user's own folder, or Debian's source package."""

import shutil
from pathlib import Path

from ..run.terminal import say
from ..syntax.diagnostics import SchemaError
from . import cache, commands
from .libraries import LIBRARIES

ORIGINS = ("Debian", "Ubuntu")
WITHOUT_APT = "unpack the libraries' releases into one folder, and pass --sources FOLDER"


def _release_in(folder: Path, name: str) -> Path:
    marks = LIBRARIES[name].marks
    found = [each for each in folder.iterdir() if any((each / mark).is_file() for mark in marks)]
    if len(found) > 1:
        names = ", ".join(sorted(each.name for each in found))
        raise SchemaError(f"{folder}: error: this has several releases of {name}: {names}")
    if not found:
        raise SchemaError(
            f"{folder}: error: this has no release of {name}\n"
            f"  unpack one there, as a folder that holds {marks[0]}"
        )
    return found[0]


def _source_lines() -> str:
    """The system's own archives, as deb-src lines, which most systems leave out."""
    form = "$(ORIGIN)\t$(REPO_URI) $(RELEASE) $(COMPONENT)"
    listing = commands.run("asking apt", ["apt-get", "indextargets", "--format", form])
    rows = [line.partition("\t") for line in listing.splitlines()]
    places = sorted({place for origin, _, place in rows if origin in ORIGINS})
    if not places:
        raise SchemaError(
            "weft: error: apt knows no archive of Debian or Ubuntu\n"
            f"  run: sudo apt-get update\n  or {WITHOUT_APT}"
        )
    return "".join(f"deb-src {place}\n" for place in places)


def _download(name: str, work: Path) -> Path:
    """With lists of its own, so that it needs no root and changes nothing of the system's."""
    if not shutil.which("apt-get"):
        raise SchemaError(f"weft: error: there is no apt-get to fetch {name} with\n  {WITHOUT_APT}")
    commands.require({"dpkg-source": "dpkg-dev"}, "unpacking Debian's sources")
    job = f"fetching the source of {name}"
    say(f"weft: {job}")
    (work / "lists/partial").mkdir(parents=True)
    (work / "sources.list").write_text(_source_lines(), encoding="utf-8")
    apt = ["apt-get", "-qq", "-o", f"Dir::Etc::SourceList={work}/sources.list"]
    apt += ["-o", "Dir::Etc::SourceParts=-", "-o", f"Dir::State::Lists={work}/lists"]
    apt += ["-o", "Dir::Cache::pkgcache=", "-o", "Dir::Cache::srcpkgcache="]
    commands.run(job, [*apt, "-o", "APT::Update::Error-Mode=any", "update"])
    commands.run(job, [*apt, "source", "--only-source", LIBRARIES[name].debian], work)
    return _release_in(work, name)


def source_of(name: str, own_folder: Path | None) -> Path:
    if own_folder:
        return _release_in(own_folder, name)
    return cache.provide(cache.folder() / "sources" / name, lambda work: _download(name, work))
