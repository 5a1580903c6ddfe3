"""Sound effects and music, from a few oscillators."""

import math
import random
import struct
import subprocess
import wave
from collections.abc import Callable
from functools import cache
from pathlib import Path

RATE = 22050
Samples = list[float]
WAVES: dict[str, Callable[[float], float]] = {
    "sine": lambda phase: math.sin(phase * math.tau),
    "triangle": lambda phase: abs(phase % 1 * 4 - 2) - 1,
    "square": lambda phase: 0.6 if phase % 1 < 0.5 else -0.6,
    "saw": lambda phase: phase % 1 * 1.4 - 0.7,
}


@cache
def tone(shape: str, start: float, end: float, seconds: float, cutoff: float = 6000) -> Samples:
    """Slides between two pitches and fades. Noise takes them as its cutoff."""
    dice, count = random.Random(1), int(seconds * RATE)
    samples, phase, smooth = [], 0.0, 0.0
    for index in range(count):
        share = index / count
        pitch = start * (end / start) ** share
        phase += pitch / RATE
        raw = dice.uniform(-1, 1) if shape == "noise" else WAVES[shape](phase)
        corner = pitch if shape == "noise" else cutoff
        smooth += (raw - smooth) * (1 - math.exp(-math.tau * corner / RATE))
        samples.append(smooth * min(index / 40, 1) * (1 - share) ** 2)
    return samples


def note(shape: str, midi: int, seconds: float, cutoff: float = 4000) -> Samples:
    pitch = 440 * 2 ** ((midi - 69) / 12)
    return tone(shape, pitch, pitch, seconds, cutoff)


def mixed(parts: list[tuple[float, float, Samples]], loop_seconds: float = 0) -> Samples:
    """Each part is its start, its volume and its sound. A loop's tail wraps to its start."""
    end = max(int(start * RATE) + len(sound) for start, _, sound in parts)
    samples = [0.0] * (int(loop_seconds * RATE) or end)
    for start, volume, sound in parts:
        for index, sample in enumerate(sound, int(start * RATE)):
            samples[index % len(samples)] += volume * sample
    return samples


def jingle(shape: str, notes: list[int], gap: float, seconds: float) -> Samples:
    return mixed([(i * gap, 1, note(shape, midi, seconds)) for i, midi in enumerate(notes)])


def together(*sounds: Samples) -> Samples:
    return mixed([(0, 1, sound) for sound in sounds])


def effects() -> dict[str, Samples]:
    return {
        "needle": tone("triangle", 1400, 500, 0.07),
        "scatter": together(tone("noise", 5000, 500, 0.16), tone("triangle", 300, 90, 0.1)),
        "lance": tone("saw", 2000, 200, 0.2, 3500),
        "hit": together(tone("noise", 4000, 1200, 0.04), tone("sine", 420, 240, 0.04)),
        "squish": together(tone("noise", 2200, 300, 0.12), tone("sine", 260, 70, 0.1)),
        "blast": together(tone("noise", 2500, 70, 0.8), tone("sine", 110, 30, 0.5)),
        "hurt": together(tone("square", 330, 70, 0.35, 1800), tone("noise", 3000, 200, 0.2)),
        "dash": tone("noise", 500, 5000, 0.2),
        "spit": tone("square", 300, 800, 0.11, 1600),
        "roar": together(tone("saw", 95, 45, 1.2, 700), tone("saw", 101, 50, 1.2, 900)),
        "spark": jingle("sine", [88, 93], 0.03, 0.08),
        "pickup": jingle("triangle", [69, 76, 81], 0.06, 0.2),
        "fanfare": jingle("square", [69, 72, 76, 81, 84], 0.07, 0.35),
        "horn": jingle("saw", [45, 52, 57], 0.16, 0.8),
        "dirge": jingle("triangle", [69, 65, 64, 57], 0.3, 0.9),
        "click": note("triangle", 81, 0.05),
    }


def music() -> Samples:
    """Four rounds of eight bars in A minor, which gain a part each."""
    tick = 60 / 126 / 4
    chords = [(57, 3), (57, 3), (53, 4), (55, 4), (57, 3), (48, 4), (50, 3), (52, 4)]
    rhythms = [(0, 6, 8, 12), (0, 3, 6, 10, 12, 14)]
    parts: list[tuple[float, float, Samples]] = []
    for bar in range(32):
        (root, third), verse = chords[bar % 8], bar // 8
        chord = [root, root + third, root + 7, root + 12, root + 12 + third]
        dice = random.Random(bar % 4 + 10 * verse)
        for step in range(16):
            now = (bar * 16 + step) * tick
            if step % 4 == 0:
                parts.append((now, 0.8, tone("sine", 140, 42, 0.18)))
            if step % 4 == 2 or step == 15:
                parts.append((now, 0.55, note("saw", root - 12, 0.24, 500)))
                parts.append((now, 0.07, tone("noise", 9000, 7000, 0.04)))
            if step % 8 == 4 and verse:
                parts.append((now, 0.35, tone("noise", 5000, 1200, 0.14)))
            if verse % 2 or step % 2 == 0:
                pluck = note("triangle", chord[(0, 2, 1, 3, 2, 4, 3, 1)[step % 8]], 0.25)
                parts += [(now, 0.22, pluck), (now + 3 * tick, 0.07, pluck)]
            if verse >= 2 and step in rhythms[bar % 2]:
                lead = note("square", dice.choice(chord) + 12, 0.55, 1500)
                parts += [(now, 0.25, lead), (now + 3 * tick, 0.08, lead)]
    return mixed(parts, 32 * 16 * tick)


def _pcm(samples: Samples) -> bytes:
    scale = 28000 / max(abs(sample) for sample in samples)
    return struct.pack(f"<{len(samples)}h", *(round(sample * scale) for sample in samples))


def write_sounds(folder: Path) -> None:
    for name, samples in effects().items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(_pcm(samples))
    encode = f"oggenc --quiet --raw --raw-chan=1 --raw-rate={RATE} --serial=1 --quality=1 - -o"
    subprocess.run([*encode.split(), str(folder / "night.ogg")], input=_pcm(music()), check=True)
