"""Each release's folder is as it was frozen, and uses every name that the release offered."""

import hashlib
import re

import pytest
import yaml
from transcripts import COMPAT, HASH, RELEASES, parse, todays_hashes

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def test_no_release_has_lost_its_folder_or_its_checksums():
    listed = sorted(COMPAT / path.stem for path in COMPAT.glob("*.sha256"))
    assert RELEASES and listed == RELEASES


@each_release
def test_the_frozen_files_are_unedited(release):
    lines = (COMPAT / f"{release.name}.sha256").read_text().splitlines()
    frozen = {name: digest for digest, name in (line.split("  ", 1) for line in lines)}
    found = {
        path.relative_to(COMPAT).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in release.rglob("*")
        if path.is_file()
    }
    assert sorted({name for name, _ in frozen.items() ^ found.items()}) == []


def commands_of(release):
    paths = [*release.glob("commands/*.txt"), *release.glob("slow/*.txt")]
    return [command for path in paths for command in parse(path)[1]]


def test_the_list_of_hashes_is_that_of_the_transcripts():
    outputs = [command.output for release in RELEASES for command in commands_of(release)]
    assert set(HASH.findall("".join(outputs))) == set(todays_hashes())


def text_of(release, ignored, *patterns):
    paths = [path for pattern in patterns for path in release.rglob(pattern)]
    return re.sub(ignored, " ", "\n".join(path.read_text(encoding="utf-8") for path in paths))


def walk(node, keys=""):
    """Each path of keys in a YAML document, and the scalar there or else ""."""
    if isinstance(node, dict):
        for key, value in node.items():
            yield keys + key, ""
            yield from walk(value, f"{keys}{key}.")
    elif isinstance(node, list):
        for item in node:
            yield from walk(item, keys)
    else:
        yield keys[:-1], node


class Uses:
    """What a release's files mention, outside their comments and C strings."""

    def __init__(self, release):
        code = text_of(release, r'(?s)/\*.*?\*/|//[^\n]*|"(\\.|[^"\\\n])*"', "*.[ch]", "*.cpp")
        self.words = set(re.findall(r"\w+", code))
        self.members = set(re.findall(r"(?:\.|->)(\w+)", code))
        self.commands = "\n".join(each.text.replace("\\\n", "") for each in commands_of(release))
        self.cmake = text_of(release, "#.*", "CMakeLists.txt") + self.commands
        schemas = [yaml.load(p.read_bytes(), yaml.BaseLoader) for p in release.rglob("*.yaml")]
        entries = list(walk(schemas))
        self.keys = "\n".join(keys for keys, _ in entries)
        scalars = " ".join(value for keys, value in entries if not keys.endswith(".doc"))
        self.values = set(re.findall(r"[\w/]+", scalars))

    def include(self, kind, name):
        if kind in ("function", "type", "constant", "macro"):
            return name in self.words
        if kind == "generated":
            return any(f"{word}_".startswith(f"{name}_") for word in self.words)
        if kind == "member":
            return name.partition(".")[2] in self.members
        if kind == "key":
            pattern = re.escape(name).replace(r"\*\*", r"(.*\.)?").replace(r"\*", "[^.\n]+")
            start = r"(^|\.)" if "." in name else "^"
            return re.search(f"{start}{pattern}$", self.keys, re.MULTILINE)
        if kind == "value":
            return name in self.values
        if kind in ("command", "flag"):
            words = "( .*)? ".join(map(re.escape, name.split()))
            return re.search(rf"(?<![\w-]){words}(?![\w-])", self.commands)
        assert kind == "cmake"
        return re.search(rf"{name}\b", self.cmake)


@each_release
def test_every_name_of_the_release_is_used(release):
    uses, unused = Uses(release), []
    lines = (release / "names.txt").read_text().splitlines()
    for kind, name in (re.sub(r" weft/\w+\.h$", "", line).partition(" ")[::2] for line in lines):
        # The release's CMakeLists.txt compiles each header that the list has.
        if kind != "header" and not uses.include(kind, name):
            unused.append(f"{kind} {name}")
    assert lines and not unused, "\n".join(unused)
