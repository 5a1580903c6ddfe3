"""A Linux folder: one program, which needs only the C library."""

import re

from ..run.terminal import say
from . import commands
from .game import Files, Game

C_LIBRARY = re.compile(r"(libc|libm|libdl|libpthread|librt|ld-linux[\w-]*)\.so\.\d+")


def files(game: Game) -> Files:
    headers = commands.run("reading the program", ["objdump", "-p", game.program])
    for name in re.findall(r"NEEDED +(\S+)", headers):
        if not C_LIBRARY.fullmatch(name):
            say(f"weft: warning: {game.name} needs {name}, which the package does not hold")
    if versions := re.findall(r"GLIBC_2\.(\d+)", headers):
        say(f"weft: note: it runs where glibc is 2.{max(map(int, versions))} or later")
    icon = {"icon.png": game.icon()} if game.label.icon else {}
    return {game.program.name: game.program.read_bytes()} | icon | game.assets()
