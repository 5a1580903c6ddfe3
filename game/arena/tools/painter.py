"""A small painter of smooth shapes, each given by its signed distance, and a PNG writer."""

import math
import struct
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

Color = tuple[float, float, float]
Pixel = tuple[float, float, float, float]  # not premultiplied
Point = tuple[float, float]


def rgb(code: str) -> Color:
    red, green, blue = (byte / 255 for byte in bytes.fromhex(code))
    return red, green, blue


def mix(a: Color, b: Color, share: float) -> Color:
    red, green, blue = (x + (y - x) * share for x, y in zip(a, b, strict=True))
    return red, green, blue


def clamp(value: float) -> float:
    return min(max(value, 0.0), 1.0)


INK, WHITE = rgb("120c1c"), rgb("ffffff")


@dataclass(frozen=True)
class Shape:
    distance: Callable[[float, float], float]  # negative inside
    center: Point
    reach: float  # nothing of it is further from the centre
    depth: float  # of its thickest part

    def within(self, other: "Shape") -> "Shape":
        def distance(x: float, y: float) -> float:
            return max(self.distance(x, y), other.distance(x, y))

        return Shape(distance, self.center, self.reach, self.depth)


def oval(x: float, y: float, long: float, short: float = 0, angle: float = 0) -> Shape:
    short = short or long
    cos, sin = math.cos(angle), math.sin(angle)

    def distance(px: float, py: float) -> float:
        u = ((px - x) * cos + (py - y) * sin) / long
        v = ((py - y) * cos - (px - x) * sin) / short
        size, slope = math.hypot(u, v), math.hypot(u / long, v / short)
        return size * (size - 1) / slope if slope else -min(long, short)

    return Shape(distance, (x, y), max(long, short), min(long, short))


def limb(start: Point, end: Point, radius: float, end_radius: float | None = None) -> Shape:
    last = radius if end_radius is None else end_radius
    dx, dy = end[0] - start[0], end[1] - start[1]

    def distance(x: float, y: float) -> float:
        x, y = x - start[0], y - start[1]
        along = clamp((x * dx + y * dy) / (dx * dx + dy * dy))
        return math.hypot(x - dx * along, y - dy * along) - radius - (last - radius) * along

    thickest = max(radius, last)
    middle = start[0] + dx / 2, start[1] + dy / 2
    return Shape(distance, middle, math.hypot(dx, dy) / 2 + thickest, thickest)


def slab(x: float, y: float, half_width: float, half_height: float, corner: float) -> Shape:
    def distance(px: float, py: float) -> float:
        u, v = abs(px - x) - half_width + corner, abs(py - y) - half_height + corner
        return math.hypot(max(u, 0), max(v, 0)) + min(max(u, v), 0) - corner

    return Shape(distance, (x, y), max(half_width, half_height), min(half_width, half_height))


def diamond(x: float, y: float, half_width: float, half_height: float) -> Shape:
    depth = half_width * half_height / math.hypot(half_width, half_height)

    def distance(px: float, py: float) -> float:
        return (abs(px - x) / half_width + abs(py - y) / half_height - 1) * depth

    return Shape(distance, (x, y), max(half_width, half_height), depth)


def ring(x: float, y: float, radius: float, half_width: float) -> Shape:
    def distance(px: float, py: float) -> float:
        return abs(math.hypot(px - x, py - y) - radius) - half_width

    return Shape(distance, (x, y), radius + half_width, half_width)


class Picture:
    """A square, from -1 to 1 each way."""

    def __init__(self, size: int, outline: float = 0.06) -> None:
        self.size, self.outline = size, outline
        self.pixels: list[Pixel] = [(0.0, 0.0, 0.0, 0.0)] * (size * size)

    def _span(self, middle: float, reach: float) -> range:
        first, last = ((middle + side * reach + 1) * self.size / 2 for side in (-1, 1))
        return range(max(int(first) - 1, 0), min(int(last) + 2, self.size))

    def shade(
        self, paint: Callable[[float, float], Pixel], center: Point = (0, 0), reach: float = 1
    ) -> None:
        """Lays paint over what is there."""
        for row in self._span(center[1], reach):
            for column in self._span(center[0], reach):
                *color, alpha = paint(
                    (2 * column + 1) / self.size - 1, (2 * row + 1) / self.size - 1
                )
                if alpha > 0:
                    *under, covered = self.pixels[row * self.size + column]
                    total = alpha + covered * (1 - alpha)
                    r, g, b = (
                        u + (c - u) * alpha / total for u, c in zip(under, color, strict=True)
                    )
                    self.pixels[row * self.size + column] = r, g, b, total

    def flat(self, shape: Shape, color: Color, alpha: float = 1, blur: float = 0) -> None:
        edge = blur or 2 / self.size

        def paint(x: float, y: float) -> Pixel:
            return *color, alpha * clamp(0.5 - shape.distance(x, y) / edge)

        self.shade(paint, shape.center, shape.reach + edge)

    def solid(self, shape: Shape, color: Color) -> None:
        """Outlined, and lit from straight above, so that it looks right at any angle."""
        edge, dark, light = 2 / self.size, mix(color, INK, 0.45), mix(color, WHITE, 0.25)

        def paint(x: float, y: float) -> Pixel:
            distance = shape.distance(x, y)
            height = math.sqrt(clamp(-distance / shape.depth))
            lit = (
                mix(dark, color, height / 0.6)
                if height < 0.6
                else mix(color, light, height * 2.5 - 1.5)
            )
            alpha = clamp(0.5 - (distance - self.outline) / edge)
            return *mix(INK, lit, clamp(0.5 - distance / edge)), alpha

        self.shade(paint, shape.center, shape.reach + 2 * self.outline)

    def glow(self, x: float, y: float, radius: float, color: Color, alpha: float = 1) -> None:
        def paint(px: float, py: float) -> Pixel:
            return *color, alpha * clamp(1 - math.hypot(px - x, py - y) / radius) ** 2

        self.shade(paint, (x, y), radius)


def write_sheet(path: Path, pictures: Iterable[Picture], columns: int) -> None:
    frames = list(pictures)
    size = frames[0].size
    frames += [Picture(size)] * (-len(frames) % columns)
    data = bytearray()
    for first in range(0, len(frames), columns):
        for row in range(size):
            data.append(0)
            for frame in frames[first : first + columns]:
                pixels = frame.pixels[row * size : (row + 1) * size]
                data += bytes(round(255 * clamp(part)) for pixel in pixels for part in pixel)

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBBBB", size * columns, size * len(frames) // columns, 8, 6, 0, 0, 0)
    chunks = b"IHDR" + header, b"IDAT" + zlib.compress(data, 9), b"IEND"
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks)))
