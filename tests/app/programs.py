"""Runs what the build made, with no display unless a test gives one."""

import os
import subprocess
from pathlib import Path

import pytest

BUILD = Path(os.environ.get("WEFT_BUILD_DIR", "build")).absolute()
PLAIN = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and not k.startswith("SDL_")}


def built(name):
    if not (BUILD / name).exists():
        pytest.skip(f"this build has no {name}")
    return BUILD / name


def run(program, *flags, env=PLAIN, **more):
    command = [str(each) for each in (program, *flags)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, env=env, **more)


def last_line(program, *flags, **more):
    result = run(program, "--headless", *flags, **more)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.splitlines()[-1]
