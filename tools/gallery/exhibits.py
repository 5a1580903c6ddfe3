"""What the gallery shows."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Exhibit:
    name: str  # of its page
    title: str
    group: str
    text: str
    target: str  # CMake's
    native: str  # the program that takes its picture, in a native build
    sources: tuple[str, ...]  # patterns, from the top of the checkout
    scene: str = ""
    picture_step: int = 120

    def files(self) -> list[Path]:
        return [path for pattern in self.sources for path in sorted(ROOT.glob(pattern))]


ARENA = ("schema/arena.yaml", "schema/arena/*.yaml", "game/mothfall/*.c", "game/arena/*.[ch]")
COLONY = ("schema/colony.yaml", "schema/colony/*.yaml", "game/colony/*.[ch]")
GAMES = [
    Exhibit(
        "mothfall",
        "Mothfall",
        "Games",
        "Hold a courtyard against waves of moths. W A S D move, and Space dashes.",
        "mothfall",
        "weft-demo",
        ARENA,
        picture_step=1800,
    ),
    Exhibit(
        "platformer",
        "Puddlejump",
        "Games",
        "A small platformer, made in Tiled. The arrows move, and Space jumps.",
        "platformer",
        "examples/platformer",
        ("game/platformer/*.yaml", "game/platformer/*.c"),
    ),
    Exhibit(
        "colony",
        "Hearthwood",
        "Games",
        "A colony that gathers, hauls and builds by itself.",
        "weft-demo",
        "weft-demo",
        COLONY,
        "colony",
        1800,
    ),
]

BODIES = ("schema/demo.yaml", "game/demo/physics_scenes.c")
JOINTS = ("schema/playground.yaml", "game/demo/drag.c")
SCENES = {
    "swarm": ("Twenty thousand of Mothfall's enemies on an open field.", ARENA),
    "car": ("Wheel joints. The arrows drive.", (*JOINTS, "game/demo/car.c")),
    "bridge": ("Hinged planks. The mouse drags any body.", (*JOINTS, "game/demo/bridge.c")),
    "ragdolls": ("Hinges with limits. The mouse drags them.", (*JOINTS, "game/demo/ragdolls.c")),
    "balls": ("Balls that bounce in a box.", BODIES),
    "gas": ("Thousands of bodies that never come to rest.", BODIES),
    "pile": ("Bodies that settle, and fall asleep.", BODIES),
    "pyramid": ("A stack of boxes that stands still.", BODIES),
}


def _scene(name: str) -> Exhibit:
    text, sources = SCENES[name]
    return Exhibit(name, name.title(), "Physics", text, "weft-demo", "weft-demo", sources, name)


def _example(source: Path) -> Exhibit:
    """Its text is the comment that it starts with."""
    name = source.stem
    comment = source.read_text(encoding="utf-8").partition("*/")[0].removeprefix("/*")
    text = re.sub(r"\n \*", "", comment).strip()
    files = (f"game/examples/{name}.yaml", f"game/examples/{name}.c")
    target = f"example-{name}"
    return Exhibit(target, name.title(), "Examples", text, target, f"examples/{name}", files)


def all_exhibits() -> list[Exhibit]:
    examples = sorted(ROOT.glob("game/examples/*.c"))
    return [*GAMES, *map(_scene, SCENES), *map(_example, examples)]
