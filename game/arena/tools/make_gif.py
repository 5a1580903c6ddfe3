#!/usr/bin/env python3
"""Films the attract mode: make_gif.py build/weft-demo docs/images/arena.gif

Needs the Debian packages imagemagick and gifsicle.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

SEED, FIRST_STEP, FRAMES, STEPS_A_FRAME = 2, 350, 61, 3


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
    run("mogrify", "-scale 50% -format ppm *.png")
    run("convert", "*[05].ppm -append +dither -colors 128 -unique-colors palette.gif")
    frames = f"-delay {round(STEPS_A_FRAME * 100 / 60)} -loop 0 *.ppm +dither -remap palette.gif"
    run("convert", f"{frames} -fuzz 4% -layers OptimizeTransparency film.gif")
    run("gifsicle", "-O2 --lossy=40 film.gif -o", gif)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        film(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), Path(scratch))
