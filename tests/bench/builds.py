"""builds.py [BUILD [BUILD...]]: the CPU time of building a game's own code, and of following edits.

Each BUILD is a built tree of Weft, of any release; it is installed, and the game finds it with
find_package. With several, they take turns and get a column each.
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from sample_game import sample_game

ROUNDS = 3  # of which a figure is the median
LISTS = """\
cmake_minimum_required(VERSION 3.21)
project(wilds C)
set(WEFT_APP OFF)
find_package(weft REQUIRED)
add_executable(wilds {sources})
weft_add_schema(wilds wilds.yaml)
"""
EDITS = {
    "A changed `doc`": ("Hit points.", "Hit points. A creature dies when it has none left."),
    "A changed prefab value": ("Ant: {speed: 70}", "Ant: {speed: 75}"),
    "A changed system": ("with: [Ant]}", "with: [Ant, Health]}"),
    "A new field, in a type of one file": ("AntSting: {fields: {", "AntSting: {fields: {z: u8, "),
    "A new field, in a type of most files": ("most: f32 = 100}", "most: f32 = 100, z: u8}"),
}


def run(*command):
    """Gives the CPU seconds of all its processes, and what it printed."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def build(game):
    seconds, output = run("cmake", "--build", game / "build", "--parallel", "1")
    return seconds, output.count("Building C object")


def measure(prefix, game, systems):
    """The seconds and the files compiled, by what was done."""
    files = sample_game(systems)
    sources = " ".join(name for name in files if name.endswith(".c"))
    game.mkdir()
    for name, text in (files | {"CMakeLists.txt": LISTS.format(sources=sources)}).items():
        (game / name).write_text(text)
    options = "-GNinja", "-DCMAKE_BUILD_TYPE=Release", f"-DCMAKE_PREFIX_PATH={prefix}"
    run("cmake", "-S", game, "-B", game / "build", *options)
    results = {"The first build": build(game)}
    schema = files["wilds.yaml"]
    for title, (old, new) in EDITS.items():
        schema = schema.replace(old, new, 1)
        (game / "wilds.yaml").write_text(schema)
        results[title] = build(game)
    run("cmake", "--build", game / "build", "--target", "clean")
    return results | {"A build after `clean`": build(game)}


def main(trees, top):
    prefixes = [top / f"weft{number}" for number in range(len(trees))]
    for tree, prefix in zip(trees, prefixes):
        run("cmake", "--install", tree, "--prefix", prefix)
    print(f"| Systems | Build |{' CPU seconds | Files compiled |' * len(trees)}")
    print(f"|---:|---|{'---:|---:|' * len(trees)}")
    for systems in (35, 79):
        rounds = [
            [measure(each, top / f"{each.name}-{systems}-{turn}", systems) for each in prefixes]
            for turn in range(ROUNDS)
        ]
        for title in rounds[0][0]:
            cells = [
                f"{median(each[title][0] for each in runs):.2f} | {runs[0][title][1]}"
                for runs in zip(*rounds)
            ]
            print(f"| {systems} | {title} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1:] or [Path(__file__).resolve().parents[2] / "build"], Path(folder))
