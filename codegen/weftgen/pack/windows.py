"""A Windows folder: one program, with its icon and version inside."""

import re
import struct
from pathlib import Path

from ..check.art_files import png_size
from ..run.terminal import say
from . import commands
from .game import Files, Game
from .targets import MINGW

MANIFEST = Path(__file__).resolve().parents[2] / "cmake/windows"
SYSTEM_LIBRARIES = (
    "advapi32 bcrypt comctl32 comdlg32 crypt32 dbghelp gdi32 imm32 iphlpapi kernel32 msvcrt ntdll "
    "ole32 oleaut32 opengl32 psapi setupapi shell32 shlwapi ucrtbase user32 userenv version "
    "winhttp winmm ws2_32"
).split()


def _text(text: str) -> str:
    """As numbers, so that no character means anything to windres or its preprocessor."""
    units = struct.iter_unpack("<H", text.encode("utf-16-le"))
    return 'L"' + "".join(f"\\x{unit:04x}" for (unit,) in units) + '"'


def _version_numbers(version: str) -> str:
    """1.2-beta3 gives 1,2,0,0."""
    lead = re.search(r"\d+(\.\d+){0,3}", version)
    numbers = [min(int(part), 0xFFFF) for part in lead[0].split(".")] if lead else []
    return ",".join(map(str, [*numbers, 0, 0, 0, 0][:4]))


def _icon_file(png: bytes, side: int) -> bytes:
    header = struct.pack("<3H", 0, 1, 1)
    entry = struct.Struct("<4B2H2I")
    start = len(header) + entry.size
    return header + entry.pack(side % 256, side % 256, 0, 0, 1, 32, len(png), start) + png


def _script(game: Game) -> str:
    label, numbers = game.label, _version_numbers(game.label.version)
    values = {
        "ProductName": label.title,
        "FileDescription": label.title,
        "ProductVersion": label.version,
        "FileVersion": label.version,
        "OriginalFilename": game.program.name,
    }
    lines = [
        (MANIFEST / "utf8.rc").read_text(encoding="utf-8"),
        '1 ICON "icon.ico"' if label.icon else "",
        f"1 VERSIONINFO FILEVERSION {numbers} PRODUCTVERSION {numbers}",
        "FILEOS 0x40004 FILETYPE 1 {",
        'BLOCK "StringFileInfo" { BLOCK "040904b0" {',
        *(f'VALUE "{name}", {_text(value)}' for name, value in values.items() if value),
        "} }",
        'BLOCK "VarFileInfo" { VALUE "Translation", 0x409, 1200 }',
        "}\n",
    ]
    return "\n".join(lines)


def compile_resources(game: Game, folder: Path) -> None:
    (folder / "utf8.manifest").write_bytes((MANIFEST / "utf8.manifest").read_bytes())
    if size := png_size(game.label.icon):
        (folder / "icon.ico").write_bytes(_icon_file(game.icon(), size[0]))
    (folder / "resources.rc").write_text(_script(game), encoding="utf-8")
    command = [f"{MINGW}-windres", "-O", "coff", "resources.rc", "resources.o"]
    commands.run("compiling the icon and the version", command, folder)


def files(game: Game) -> Files:
    headers = commands.run("reading the program", [f"{MINGW}-objdump", "-p", game.program])
    for name in re.findall(r"DLL Name: (.+)\.dll", headers, re.IGNORECASE):
        if name.lower() not in SYSTEM_LIBRARIES and not name.startswith("api-ms-"):
            say(f"weft: warning: {game.name} needs {name}.dll, which the package does not hold")
    return {game.program.name: game.program.read_bytes()} | game.assets()
