#!/usr/bin/env python3
"""Writes the pictures and sounds of the examples, beside this file."""

import json
import math
import struct
import wave
import zlib
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).parent
RATE = 11025
Color = tuple[int, int, int, int]
CLEAR: Color = (0, 0, 0, 0)


def write_png(path: Path, width: int, height: int, paint: Callable[[int, int], Color]) -> None:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    rows = (b"\0" + b"".join(bytes(paint(x, y)) for x in range(width)) for y in range(height))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    body = chunk(b"IDAT", zlib.compress(b"".join(rows), 9))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + header + body + chunk(b"IEND", b""))


def slime(x: int, y: int) -> Color:
    """Four frames of a hop, then four in which it melts."""
    frame, x = divmod(x, 16)
    wide, tall = [(6, 11), (7, 9), (6, 11), (5, 14), (7, 8), (7.5, 6), (8, 4), (8, 2)][frame]
    across, up = (x - 7.5) / wide, (16 - y - 0.5) / tall
    reach = abs(across) ** 2.4 + up**2.4
    if reach > 1:
        return CLEAR
    if frame < 5 and x in (8, 11) and 0 <= y - (16 - int(tall * 0.65)) < 2:
        return (20, 30, 40, 255)
    if reach > 0.72 or y == 15:
        return (40, 110, 70, 255)
    return (190, 250, 190, 255) if across < -0.2 and up > 0.55 else (100, 205, 120, 255)


def tiles(x: int, y: int) -> Color:
    """Grass, earth, brick, a ramp, a coin and a cloud."""
    tile, x = divmod(x, 16)
    speck = (x * 7 + y * 13 + x * y) % 11 == 0
    earth: Color = (100, 68, 48, 255) if speck else (128, 88, 60, 255)
    depth = y - (15 - x if tile == 3 else 0)
    if tile in (0, 3):
        return CLEAR if depth < 0 else (92, 180, 80, 255) if depth < 3 + x % 3 // 2 else earth
    if tile == 2:
        mortar = y % 8 == 7 or (x + y // 8 * 8) % 16 == 15
        return (70, 60, 70, 255) if mortar else (150, 140, 155, 255)
    if tile == 4:
        reach = math.hypot((x - 7.5) / 4.5, (y - 7.5) / 6)
        return CLEAR if reach > 1 else (200, 140, 30, 255) if reach > 0.7 else (255, 215, 70, 255)
    if tile == 5:
        puffs = ((4, 10, 3.6), (8, 7, 4.6), (12, 10, 3.6))
        inside = y < 13 and any(math.hypot(x - a, y - b) < r for a, b, r in puffs)
        return (255, 255, 255, 220) if inside else CLEAR
    return earth


def robot(x: int, y: int) -> Color:
    """Three frames of a stride, each 12 by 20."""
    frame, x = divmod(x, 12)
    if y < 7:
        visor = y in (2, 3) and x > 5
        return CLEAR if not 2 <= x < 10 else (90, 230, 255, 255) if visor else (200, 205, 220, 255)
    if y < 14:
        return CLEAR if not 1 <= x < 11 else (225, 120, 60, 255) if y > 7 else (70, 70, 90, 255)
    swing = (frame - 1) * (y - 13) * 2 // 3
    near, far = 0 <= x - 5 - swing < 3, 0 <= x - 4 + swing < 3
    return (200, 205, 220, 255) if near else (120, 125, 145, 255) if far else CLEAR


def write_robot_sheet(path: Path) -> None:
    """In the form that Aseprite exports, with the frames trimmed from 24 by 24."""
    frames = [
        {
            "filename": f"robot {frame}.aseprite",
            "frame": {"x": 12 * frame, "y": 0, "w": 12, "h": 20},
            "spriteSourceSize": {"x": 6, "y": 4, "w": 12, "h": 20},
            "sourceSize": {"w": 24, "h": 24},
            "duration": duration,
        }
        for frame, duration in enumerate([220, 110, 220])
    ]
    feet = {"frame": 0, "bounds": {"x": 6, "y": 20, "w": 12, "h": 4}, "pivot": {"x": 6, "y": 4}}
    meta = {
        "image": "robot.png",
        "frameTags": [{"name": "Walk", "from": 0, "to": 2, "direction": "pingpong"}],
        "slices": [{"name": "feet", "keys": [feet]}],
    }
    path.write_text(json.dumps({"frames": frames, "meta": meta}, indent=1) + "\n")


def write_notes(path: Path, semitones: list[int], seconds: float) -> None:
    """Plucked notes, counted from the A at 440 Hz."""
    length = int(RATE * seconds)
    samples = [
        round(9000 * math.sin(math.tau * 440 * 2 ** (note / 12) * i / RATE) * (1 - i / length) ** 2)
        for note in semitones
        for i in range(length)
    ]
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))


if __name__ == "__main__":
    write_png(HERE / "slime.png", 128, 16, slime)
    write_png(HERE / "tiles.png", 96, 16, tiles)
    write_png(HERE / "robot.png", 36, 20, robot)
    write_robot_sheet(HERE / "robot.json")
    write_notes(HERE / "ping.wav", [12], 0.2)
    write_notes(HERE / "tune.wav", [-12, -5, 0, -5, -9, -2, 3, -2], 0.22)
