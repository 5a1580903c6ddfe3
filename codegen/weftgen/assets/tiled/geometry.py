"""The outlines of Tiled's objects, as the convex pieces that physics takes."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from .document import Item
from .lenience import Lenience
from .tilesets import Point

MAX_CORNERS = 16  # of a PolygonCollider
MAX_OUTLINE = 512
LINE_THICKNESS = 2


@dataclass(frozen=True)
class Piece:
    """A convex polygon, or with a radius, a circle about its one point."""

    points: tuple[Point, ...]
    radius: float = 0

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom of the points."""
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def is_upright_box(self) -> bool:
        left, top, right, bottom = self.bounds
        corners = {(left, top), (right, top), (right, bottom), (left, bottom)}
        return len(corners) == 4 and set(self.points) == corners

    def moved(self, move: Callable[[Point], Point], scale: float = 1) -> "Piece":
        return Piece(tuple(map(move, self.points)), self.radius * scale)


def box(left: float, top: float, right: float, bottom: float) -> Piece:
    return Piece(((left, top), (right, top), (right, bottom), (left, bottom)))


@dataclass(frozen=True)
class Projection:
    """An isometric map measures its objects along the edges of its cells, in cell heights."""

    isometric: bool = False
    aspect: float = 1  # of a cell: its width over its height

    def __call__(self, point: Point) -> Point:
        x, y = point
        return ((x - y) * self.aspect / 2, (x + y) / 2) if self.isometric else point


def place(item: Item, point: Point, project: Projection) -> Point:
    """From an object's own frame, as it is seen, to its layer's. Rounding makes right angles
    exact."""
    angle = math.radians(item.number("rotation"))
    sine, cosine = round(math.sin(angle), 12), round(math.cos(angle), 12)
    (x, y), (left, top) = point, project((item.number("x"), item.number("y")))
    return left + x * cosine - y * sine, top + x * sine + y * cosine


def path_of(item: Item) -> list[Point]:
    corners = item.children("polygon" if item.has("polygon") else "polyline", "point")
    return [(corner.number("x", None), corner.number("y", None)) for corner in corners]


def _turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _is_convex(points: list[Point]) -> bool:
    return all(_turn(points[i - 2], points[i - 1], p) >= 0 for i, p in enumerate(points))


def _sides(points: list[Point]) -> list[tuple[Point, Point]]:
    return list(zip(points, points[1:] + points[:1], strict=True))


def _crosses_itself(points: list[Point]) -> bool:
    sides = _sides(points)
    return any(
        _turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0
        for index, (a, b) in enumerate(sides)
        for c, d in sides[:index]
    )


def _triangles(points: list[Point], item: Item) -> list[list[Point]]:
    """Clips ears."""
    found, index, misses = [], 0, 0
    while len(points) > 2:
        index %= len(points)
        a, b, c = points[index - 2], points[index - 1], points[index]
        inside = (
            p not in (a, b, c) and min(_turn(a, b, p), _turn(b, c, p), _turn(c, a, p)) >= 0
            for p in points
        )
        if _turn(a, b, c) == 0 or (_turn(a, b, c) > 0 and not any(inside)):
            found += [[a, b, c]] if _turn(a, b, c) else []
            del points[index - 1]
            misses = 0
        elif misses > len(points):
            raise item.fault("this polygon overlaps itself")
        index, misses = index + 1, misses + 1
    return found


def _joined(first: list[Point], second: list[Point]) -> list[Point] | None:
    """Their union, if they share a side and it is convex."""
    theirs = _sides(second)
    for index, (a, b) in enumerate(_sides(first)):
        if (b, a) in theirs:
            start = theirs.index((b, a))
            rest = (second[start:] + second[:start])[2:]
            union = first[: index + 1] + rest + first[index + 1 :]
            return union if len(union) <= MAX_CORNERS and _is_convex(union) else None
    return None


def convex_parts(points: list[Point], item: Item) -> list[list[Point]]:
    if len(points) > MAX_OUTLINE:
        raise item.fault(f"a solid polygon may have at most {MAX_OUTLINE} corners")
    if _crosses_itself(points):
        raise item.fault("this polygon crosses itself")
    area = sum(_turn((0, 0), a, b) for a, b in _sides(points))
    parts: list[list[Point]] = []
    for part in _triangles(points[:: 1 if area > 0 else -1], item):
        for other in parts[::-1]:
            if union := _joined(other, part):
                parts.remove(other)
                part = union
        parts.append(part)
    return parts


def _thickened(a: Point, b: Point) -> list[Point]:
    scale = LINE_THICKNESS / 2 / math.dist(a, b)
    x, y = (a[1] - b[1]) * scale, (b[0] - a[0]) * scale
    return [(a[0] - x, a[1] - y), (b[0] - x, b[1] - y), (b[0] + x, b[1] + y), (a[0] + x, a[1] + y)]


def _walls(path: list[Point]) -> list[list[Point]]:
    return [_thickened(a, b) for a, b in _sides(path)[:-1] if a != b]


def outline_of(item: Item) -> list[Point]:
    """Of a rectangle, an ellipse or a capsule, in its own frame."""
    width, height = item.number("width"), item.number("height")
    if width <= 0 or height <= 0:
        return []
    if not item.flag("ellipse") and not item.flag("capsule"):
        return list(box(0, 0, width, height).points)
    across, down = (min(width, height),) * 2 if item.flag("capsule") else (width, height)
    shift = 0.5 if item.flag("capsule") else 0  # so that each corner is on one half
    turns = [math.tau * (i + shift) / MAX_CORNERS for i in range(MAX_CORNERS)]
    return [
        (
            across * (1 + math.cos(a)) / 2 + (width - across if math.cos(a) > 0 else 0),
            down * (1 + math.sin(a)) / 2 + (height - down if math.sin(a) > 0 else 0),
        )
        for a in turns
    ]


def own_pieces(item: Item, project: Projection, lenience: Lenience) -> list[Piece]:
    """In the object's own frame, as it is seen."""
    width, height = item.number("width"), item.number("height")
    path = list(map(project, path_of(item)))
    if item.has("polygon"):
        outlines = _walls(path + path[:1])
        with lenience.excusing("only its outline collides"):
            outlines = convex_parts(path, item)
    elif item.has("polyline"):
        outlines = _walls(path)
    elif item.flag("ellipse") and width == height > 0 and not project.isometric:
        return [Piece(((width / 2, height / 2),), width / 2)]
    else:
        outlines = [list(map(project, outline_of(item)))]
    return [Piece(tuple(outline)) for outline in outlines if outline]


def pieces_of(item: Item, project: Projection, lenience: Lenience) -> list[Piece]:
    """In the frame of the object's layer or tile."""
    return [
        piece.moved(lambda point: place(item, point, project))
        for piece in own_pieces(item, project, lenience)
    ]
