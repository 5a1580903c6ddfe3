"""What `weft run` says, and what is typed to it."""

import os
import re
import select
import sys

PROGRESS = re.compile(r"^\[ *(\d+/\d+|\d+%)\]", re.MULTILINE)
CLEAR_LINE = "\r\033[K"


def say(text: str) -> None:
    start = CLEAR_LINE if sys.stderr.isatty() else ""
    print(f"{start}{text}", file=sys.stderr, flush=True)


def show_progress(output: str) -> None:
    if sys.stderr.isatty() and (counts := PROGRESS.findall(output)):
        print(f"{CLEAR_LINE}weft: building, {counts[-1]}", end="\r", file=sys.stderr, flush=True)


def has_keyboard() -> bool:
    """Reading from the background would stop the process."""
    if sys.platform == "win32" or not sys.stdin or not sys.stdin.isatty():
        return False
    try:
        return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    except OSError:
        return False


def typed_line() -> str:
    """Never waits."""
    if not has_keyboard() or not select.select([sys.stdin], [], [], 0)[0]:
        return ""
    return os.read(sys.stdin.fileno(), 4096).decode(errors="replace").strip()
