"""What CMake says of a game's folder: its program, and the files that go into it."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..syntax.diagnostics import SchemaError

CLIENT = "client-weft"
QUERIES = ("codemodel-v2", "cmakeFiles-v1")


@dataclass(frozen=True)
class Project:
    target: str
    program: Path
    files: frozenset[str]  # its sources, those of its libraries, and CMake's own
    folders: frozenset[str]  # where their headers may be
    parts: tuple[str, ...]  # its target, and all that it depends on
    link_command: str


def ask(build: Path) -> None:
    """Makes each configure step describe the project, through CMake's file API."""
    queries = build / ".cmake/api/v1/query" / CLIENT
    queries.mkdir(parents=True, exist_ok=True)
    for name in QUERIES:
        (queries / name).touch()


def _load(path: Path) -> Any:
    return json.loads(os.fsdecode(path.read_bytes()))


def _choose(folder: Path, programs: dict[str, Any], wanted: str | None, usual: str) -> Any:
    """Weft's own programs are no candidates, unless they are asked for."""
    own = [name for name in programs if not name.startswith(("weft-", "weft_"))]
    name = wanted or (own[0] if len(own) == 1 else usual)
    if name in programs:
        return programs[name]
    if not own:
        raise SchemaError(f"{folder / 'CMakeLists.txt'}: error: this builds no program")
    cause = f"this builds no program '{wanted}'" if wanted else "this builds several programs"
    raise SchemaError(
        f"{folder / 'CMakeLists.txt'}: error: {cause}\n"
        f"  choose one with --target: {', '.join(sorted(own))}"
    )


def latest_reply(build: Path) -> Path | None:
    return max((build / ".cmake/api/v1/reply").glob("index-*.json"), default=None)


def describe(folder: Path, reply: Path, wanted: str | None, last: str | None) -> Project:
    """Among several programs it takes the one wanted, the last one, or the project's namesake."""
    replies, build = reply.parent, reply.parents[4]
    answers = _load(reply)["reply"][CLIENT]
    model, scripts = (_load(replies / answers[name]["jsonFile"]) for name in QUERIES)
    configuration = model["configurations"][0]
    targets = {each["id"]: _load(replies / each["jsonFile"]) for each in configuration["targets"]}
    programs = {each["name"]: each for each in targets.values() if each["type"] == "EXECUTABLE"}
    program = _choose(folder, programs, wanted, last or configuration["projects"][0]["name"])

    files = [each["path"] for each in scripts["inputs"] if not each.get("isCMake")]
    folders: list[str] = []
    parts = [program, *(targets[each["id"]] for each in program.get("dependencies", []))]
    for target in parts:
        sources = [each["path"] for each in target.get("sources", [])]
        files += sources
        folders += map(os.path.dirname, sources)
        for group in target.get("compileGroups", []):
            folders += [e["path"] for e in group.get("includes", []) if not e.get("isSystem")]

    def outside_the_build(paths: list[str]) -> frozenset[str]:
        whole = {os.path.normpath(os.path.join(folder, path)) for path in paths}
        return frozenset(path for path in whole if not f"{path}{os.sep}".startswith(inside))

    inside = f"{build}{os.sep}"
    path = build / program["artifacts"][0]["path"]
    return Project(
        program["name"],
        path,
        outside_the_build(files),
        outside_the_build(folders),
        tuple(target["name"] for target in parts),
        " ".join(each["fragment"] for each in program["link"].get("commandFragments", [])),
    )


def manifests(project: Project) -> list[Any]:
    """The tuning files beside the program, one for each of its schemas."""
    return [_load(path) for path in sorted(project.program.parent.glob("*.tuning"))]
