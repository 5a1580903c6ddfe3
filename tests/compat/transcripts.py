"""Runs a release's transcripts: shell commands, each followed by what that release printed.

    # A comment
    needs: app          skips the file in a build without that feature
    $ a command
    > its next line
    its standard output, where <...> stands for any text
    [2]                 its exit status, unless that is 0

The commands of one file run in turn in an empty folder.
"""

import json
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

COMPAT = Path(__file__).resolve().parent
RELEASES = sorted(path for path in COMPAT.iterdir() if re.fullmatch(r"\d+(\.\d+)+", path.name))
BUILD = Path(os.environ.get("WEFT_BUILD_DIR", "build")).resolve()
HASH = re.compile(r"(?<=hash=)[0-9a-f]{16}")


@dataclass
class Command:
    text: str
    output: str = ""
    status: int = 0


def parse(path):
    """Gives the features that it needs, and its commands."""
    needs, commands = set(), []
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line or line.startswith("# "):
            continue
        if line.startswith("needs: "):
            needs.update(line.split()[1:])
        elif line.startswith("$ "):
            commands.append(Command(line[2:]))
        elif line.startswith("> "):
            commands[-1].text += "\n" + line[2:]
        elif re.fullmatch(r"\[\d+\]", line):
            commands[-1].status = int(line[1:-1])
        else:
            commands[-1].output += line + "\n"
    return needs, commands


def todays_hashes():
    """What each hash of a transcript is expected to be now."""
    lines = (COMPAT / "hashes.txt").read_text().splitlines()
    return dict(line.split()[:2] for line in lines if line and not line.startswith("#"))


def each_transcript(folder):
    paths = [path for release in RELEASES for path in sorted((release / folder).glob("*.txt"))]
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parents[1].name}/{p.stem}")


def read_build():
    return json.loads((BUILD / "compat.json").read_text())


def install(prefix):
    command = ["cmake", "--install", BUILD, "--prefix", prefix]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    # The generator keeps no bytecode, so each of its many runs would compile it again.
    subprocess.run([read_build()["python"], "-m", "compileall", "-q", prefix], check=True)
    return prefix


def environment(release, prefix, folder, build):
    """No command can reach the display, the sound card or the home folder of whoever runs it."""
    kept = {k: v for k, v in os.environ.items() if not re.search("DISPLAY|^SDL_|^XDG_", k)}
    programs = Path(build["programs"]) / release.name / "bin"
    folders = [programs, prefix / "bin", Path(build["python"]).parent, kept["PATH"]]
    return kept | {
        "PATH": os.pathsep.join(map(str, folders)),
        "XDG_DATA_HOME": str(folder / "user"),
        "SDL_AUDIODRIVER": "dummy",
        "FROZEN": str(release),
        "PROGRAMS": str(programs),
        "PREFIX": str(prefix),
        "CHECKOUT": str(COMPAT.parents[1]),
        "PYTHON": build["python"],
        "CC": build["cc"],
        "CFLAGS": build["cflags"],
    }


def play(path, prefix, folder):
    build = read_build()
    needs, commands = parse(path)
    if missing := [feature for feature in needs if not build["features"][feature]]:
        pytest.skip(f"this build has no {missing[0]}")
    env, hashes = environment(path.parents[1], prefix, folder, build), todays_hashes()
    assert commands
    for command in commands:
        shell = ["bash", "-e", "-o", "pipefail", "-c", command.text]
        result = subprocess.run(
            shell, cwd=folder, env=env, capture_output=True, encoding="utf-8", timeout=900
        )
        expected = HASH.sub(lambda frozen: hashes[frozen[0]], command.output)
        pattern = ".*".join(map(re.escape, expected.split("<...>")))
        if result.returncode != command.status or not re.fullmatch(pattern, result.stdout, re.S):
            pytest.fail(
                f"$ {command.text}\nexpected:\n{expected}[{command.status}]\n"
                f"got:\n{result.stdout[-4000:]}[{result.returncode}]\n{result.stderr[-4000:]}",
                pytrace=False,
            )
