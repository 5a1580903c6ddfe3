#!/usr/bin/env python3
"""Films the attract mode: make_gif.py build/weft-demo docs/images/arena.gif

Needs the Debian packages imagemagick and gifsicle.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

SEED, FIRST_STEP, FRAMES, STEPS_A_FRAME = 2, 340, 76, 3


def hold_the_camera(save: Path) -> None:
    """A background that stands still makes a far smaller file."""
    world = json.loads(save.read_text())
    world["singletons"]["Game"]["mode"] = "attract"
    for entity in world["entities"]:
        if camera := entity.get("Camera"):
            camera.update(lag=1e9, shake_fade=1e9)
    save.write_text(json.dumps(world))


def film(demo: Path, gif: Path, folder: Path) -> None:
    def run(program: object, words: str, *paths: Path) -> None:
        command = [str(program), *words.split(), *map(str, paths)]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)

    run(demo, f"--headless --seed {SEED} --steps 1 --save world.json")
    hold_the_camera(folder / "world.json")
    run(demo, f"--headless --load world.json --steps {FIRST_STEP} --save world.sav")
    for frame in range(FRAMES):
        step = f"--headless --load world.sav --steps {STEPS_A_FRAME} --save world.sav"
        run(demo, f"{step} --screenshot {frame:03}.png")
    run("mogrify", "-resize 800x *.png")
    run(
        "convert",
        "*[05]0.png *25.png *75.png -append +dither -colors 192 -unique-colors palette.gif",
    )
    delay = round(STEPS_A_FRAME * 100 / 60)
    run("convert", f"-delay {delay} -loop 0 *.png +dither -remap palette.gif film.gif")
    run("gifsicle", "-O3 --lossy=30 film.gif -o", gif)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        film(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), Path(scratch))
