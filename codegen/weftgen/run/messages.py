"""Picks what matters out of a build's output."""

import os
import re
from pathlib import Path

CHATTER = re.compile(
    r"\[ *\d+(/\d+|%)\] |-- |(ninja|g?make(\[\d+\])?): |FAILED: |collect2: |Consolidate compiler"
    r"|Not searching for unused"
)
# After FAILED, Ninja repeats the command.
FAILED_COMMAND = re.compile(r"^FAILED: .*\n.*\n", re.MULTILINE)
FAULT = re.compile(r"error:|CMake Error|undefined reference|undefined symbol|multiple definition")
QUOTED_CODE = re.compile(r" *\d+ \| (.*)")
MARKS = re.compile(r" +\| ( *)([~^]+).*")
SUGGESTION = re.compile(r" +\|(?! *[~^])")
FROM_THE_BUILD = re.compile(r"^\.\./\.\./(?!\.)", re.MULTILINE)  # as ccache may rewrite a path
MOST_LINES, LONGEST_LINE = 12, 500


def _remarks(output: str, folder: Path, prefix: str) -> str:
    lines = FAILED_COMMAND.sub("", output).splitlines()
    kept = [line for line in lines if not CHATTER.match(line) or line.startswith("ninja: error")]
    text = FROM_THE_BUILD.sub(lambda _: prefix, "\n".join(kept))
    return text.replace(f"{folder}{os.sep}", prefix).strip()


def remarks(output: str, folder: Path) -> str:
    """The errors and warnings, with the paths of the game's own files made short."""
    nearby = os.path.relpath(folder) if folder.is_relative_to(Path.cwd()) else str(folder)
    return _remarks(output, folder, "" if nearby == "." else nearby + os.sep)


def _as_the_generator_writes(line: str) -> str:
    """The window turns a line of carets into an underline."""
    if code := QUOTED_CODE.fullmatch(line):
        return f"    {code[1]}"
    if marks := MARKS.fullmatch(line):
        return f"    {marks[1]}{'^' * len(marks[2])}"
    return line.replace("\u2018", "'").replace("\u2019", "'")


def for_the_window(output: str, folder: Path) -> str:
    """From the first error on, or from the one that says what to write."""
    text = _remarks(output, folder, "") or "the build failed"
    lines = [line[:LONGEST_LINE] for line in text.splitlines() if line.strip()]
    lines = [line for line in lines if not SUGGESTION.match(line)]
    faults = [at for at, line in enumerate(lines) if line.startswith("weft: error")]
    faults += [at for at, line in enumerate(lines) if FAULT.search(line)]
    first = faults[0] if faults else 0
    return "\n".join(map(_as_the_generator_writes, lines[first : first + MOST_LINES]))
