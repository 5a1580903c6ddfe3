"""Builds projects outside the checkout, as a user would."""

import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def attempt(*command, **options):
    """Gives the exit status and all that was printed."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    result = subprocess.run(
        list(map(str, command)), text=True, errors="replace", **streams, **options
    )
    return result.returncode, result.stdout


def run(*command, **options):
    status, output = attempt(*command, **options)
    assert status == 0, output[-6000:]
    return output


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def configure(source, build, *options, generator="Ninja"):
    return run("cmake", "-S", source, "-B", build, "-G", generator, *options)


def make(build, *options):
    return run("cmake", "--build", build, "--parallel", os.cpu_count(), *options)


def is_idle(output):
    return not any(word in output for word in ("Generating", "Finding", "Building", "Linking"))


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def copy_checkout(folder):
    """What a user of Weft as a dependency needs."""
    for part in ("codegen", "runtime", "schema"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "CMakeLists.txt", folder)
    return folder


def build_portable(build, *options):
    """The scenes whose hashes must be the same everywhere."""
    configure(ROOT / "tests/projects/portable", build, *options)
    make(build)
    return build
