"""Reads the JSON that Aseprite and TexturePacker export, as a hash or as an array."""

import json
import math
import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

from ..syntax.diagnostics import Diagnostics, Place, Source, quote

MAX_BYTES = 16 << 20
MAX_FRAMES = 16384  # and as many tags, and slices
MAX_SIDE = 32767
MAX_MILLISECONDS = 10**9
DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")
EXPORT_HINT = "export it from Aseprite or TexturePacker as JSON (Hash) or JSON (Array)"
NUMBERED = re.compile(r"(?<![0-9])[0-9]{1,9}\Z")
SUFFIX = re.compile(r"\.[A-Za-z]{2,8}\Z")

Pivot = tuple[float, float]


@dataclass
class Frame:
    name: str
    x: int
    y: int
    size: tuple[int, int]  # of what is left after trimming, upright
    trimmed: tuple[int, int]  # off the left and the top
    full_size: tuple[int, int]
    rotated: bool
    seconds: float | None
    pivot: Pivot | None  # from 0 to 1

    @property
    def stem(self) -> str:
        return SUFFIX.sub("", self.name)


@dataclass
class Tag:
    name: str
    frames: range | list[int]
    direction: str = "forward"
    repeat: int = 0
    fault: str = ""  # why it cannot be played
    implied: bool = False  # by the names of its frames


@dataclass
class Export:
    source: Source
    image: str = ""
    frames: list[Frame] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)
    # By slice: its pivot in pixels, from each key frame on.
    pivots: dict[str, dict[int, Pivot | None]] = field(default_factory=dict)

    @cached_property
    def _changes_of_duration(self) -> list[int]:
        pairs = pairwise(frame.seconds for frame in self.frames)
        return list(accumulate((first != second for first, second in pairs), initial=0))

    def lasts_alike(self, first: int, last: int) -> bool:
        """Whether the frames from one to the other have the same duration."""
        return self._changes_of_duration[first] == self._changes_of_duration[last]

    def place_of(self, text: str) -> Place:
        """Of the first string with that text, since json keeps no places."""
        spellings = (json.dumps(text, ensure_ascii=plain) for plain in (False, True))
        return self.source.place_of(max(0, *map(self.source.text.find, spellings)))


class _Object(dict[str, Any]):
    """Aseprite may give several frames one name, and tags still count each."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


class _Fault(Exception):
    def __init__(self, near: str, cause: str, hint: str = "") -> None:
        self.near, self.cause, self.hint = near, cause, hint


@dataclass
class _Part:
    """An object of the file, with what to call it in a fault."""

    value: Any
    what: str
    near: str

    def __post_init__(self) -> None:
        if not isinstance(self.value, _Object):
            raise _Fault(self.near, f"{self.what} must be an object")

    def has(self, key: str) -> bool:
        return self.value.get(key) is not None

    def fault(self, key: str, cause: str) -> _Fault:
        return _Fault(self.near or key, f"'{key}' of {self.what} {cause}")

    def part(self, key: str) -> "_Part":
        return _Part(self.value.get(key), f"'{key}' of {self.what}", self.near or key)

    def number(self, key: str, least: int, most: int) -> float:
        value = self.value.get(key)
        if isinstance(value, str) and re.fullmatch("[0-9]{1,9}", value):
            value = int(value)  # as Aseprite writes `repeat`
        if type(value) not in (int, float) or not least <= value <= most:
            raise self.fault(key, f"must be a number from {least:,} to {most:,}")
        return float(value)

    def pair(self, keys: str, least: int) -> tuple[int, int]:
        first, second = (math.floor(self.number(key, least, MAX_SIDE) + 0.5) for key in keys)
        return first, second

    def point(self) -> Pivot:
        return self.number("x", -MAX_SIDE, MAX_SIDE), self.number("y", -MAX_SIDE, MAX_SIDE)

    def text(self, key: str, default: str = "") -> str:
        value = self.value[key] if self.has(key) else default
        if type(value) not in (str, int):
            raise self.fault(key, "must be text")
        return str(value).encode(errors="replace").decode()

    def items(self, key: str) -> list[Any]:
        value = self.value[key] if self.has(key) else []
        if not isinstance(value, list) or len(value) > MAX_FRAMES:
            raise self.fault(key, f"must be an array of at most {MAX_FRAMES:,}")
        return value

    def named_parts(self, key: str, noun: str, name_key: str = "name") -> list[tuple[str, "_Part"]]:
        listed = enumerate(self.items(key))
        named = [(_Part(v, f"{noun} {i}", key).text(name_key), v, i) for i, v in listed]
        return [(n, _Part(v, f"{noun} {quote(n) if n else i}", n or key)) for n, v, i in named]


def _read_frame(name: str, frame: _Part) -> Frame:
    x, y = frame.part("frame").pair("xy", 0)
    size = full_size = frame.part("frame").pair("wh", 0)
    left = top = 0
    if frame.has("spriteSourceSize") and frame.has("sourceSize"):
        kept, full_size = frame.part("spriteSourceSize"), frame.part("sourceSize").pair("wh", 0)
        left, top = kept.pair("xy", -MAX_SIDE // 2)
        if kept.has("w") and kept.has("h") and frame.has("duration"):
            # Aseprite counts its inner padding as part of the frame.
            width, height = kept.pair("wh", 0)
            left -= max(0, size[0] - width) // 2
            top -= max(0, size[1] - height) // 2
    seconds = None
    if frame.has("duration"):
        seconds = max(1, frame.number("duration", 0, MAX_MILLISECONDS)) / 1000
    pivot = next((frame.part(key).point() for key in ("pivot", "anchor") if frame.has(key)), None)
    rotated = bool(frame.value.get("rotated"))
    return Frame(name, x, y, size, (left, top), full_size, rotated, seconds, pivot)


def _read_frames(owner: _Part) -> list[Frame]:
    listed = owner.value.get("frames")
    if not isinstance(listed, _Object | list) or not listed:
        raise _Fault("frames", "this is no sprite sheet: it has no 'frames'", EXPORT_HINT)
    count = len(listed.pairs if isinstance(listed, _Object) else listed)
    if count > MAX_FRAMES:
        cause = f"the sheet has {count:,} frames, and may have {MAX_FRAMES:,}"
        raise _Fault("frames", cause, "split it into several")
    if isinstance(listed, list):
        parts = owner.named_parts("frames", "frame", "filename")
    else:
        parts = [(name, _Part(v, f"frame {quote(name)}", name)) for name, v in listed.pairs]
    return [_read_frame(name, part) for name, part in parts]


def _read_tag(name: str, part: _Part, frame_count: int) -> Tag:
    first, last = (int(part.number(key, -(2**31), 2**31)) for key in ("from", "to"))
    tag = Tag(name, range(first, last + 1), part.text("direction", "forward"))
    if tag.direction not in DIRECTIONS:
        raise part.fault("direction", "must be one of: " + ", ".join(DIRECTIONS))
    tag.repeat = int(part.number("repeat", 0, 65535)) if part.has("repeat") else 0
    if not 0 <= first <= last < frame_count:
        tag.fault = f"runs from frame {first} to {last}, and the file has {frame_count} frames"
    return tag


def _read_listed_animations(listed: _Part, frames: list[Frame]) -> list[Tag]:
    """TexturePacker's own, which name their frames."""
    numbers = {frame.name: number for number, frame in enumerate(frames)}
    if len(listed.value) > MAX_FRAMES:
        raise _Fault("animations", f"a sheet may have {MAX_FRAMES:,} animations")
    tags = []
    for name in listed.value:
        found = [numbers.get(n, -1) if isinstance(n, str) else -1 for n in listed.items(name)]
        sound = found and -1 not in found
        tags.append(Tag(name, found, fault="" if sound else "must list frames that the file has"))
    return tags


def _implied_tags(frames: list[Frame]) -> list[Tag]:
    """walk_1.png, walk_2.png and walk_10.png are the animation `walk`."""
    runs: dict[str, list[tuple[int, int]]] = {}
    for index, frame in enumerate(frames):
        if number := NUMBERED.search(frame.stem):
            name = frame.stem[: number.start()].rstrip(" _-./")
            runs.setdefault(name, []).append((int(number[0]), index))
    return [
        Tag(name, [index for _, index in sorted(run)], implied=True)
        for name, run in runs.items()
        if len({number for number, _ in run}) == len(run) > 1
    ]


def _read_pivots(part: _Part) -> dict[int, Pivot | None]:
    pivots: dict[int, Pivot | None] = {}
    for value in part.items("keys"):
        key = _Part(value, f"a key of {part.what}", part.near)
        frame = int(key.number("frame", 0, 2**31))
        pivots[frame] = None
        if key.has("pivot"):
            (left, top), (x, y) = key.part("bounds").point(), key.part("pivot").point()
            pivots[frame] = left + x, top + y
    return pivots


def _read_root(export: Export, value: Any) -> None:
    if not isinstance(value, _Object):
        raise _Fault("", "this is no sprite sheet: it is not a JSON object", EXPORT_HINT)
    root = owner = _Part(value, "the file", "")
    meta = root.part("meta") if root.has("meta") else _Part(_Object([]), "", "")
    if not root.has("frames") and (textures := root.items("textures")):
        if len(textures) > 1:
            cause = f"the file describes {len(textures)} textures, and a sheet has one"
            raise _Fault("textures", cause, f"{EXPORT_HINT}, and name each file as a sheet")
        owner = _Part(textures[0], "the texture", "textures")
    export.frames = frames = _read_frames(owner)
    export.image = owner.text("image") or meta.text("image")
    export.tags = [_read_tag(*each, len(frames)) for each in meta.named_parts("frameTags", "tag")]
    if isinstance(value.get("animations"), _Object):
        export.tags += _read_listed_animations(root.part("animations"), frames)
    export.tags = export.tags or _implied_tags(frames)
    for name, part in meta.named_parts("slices", "slice"):
        if any((pivots := _read_pivots(part)).values()):
            export.pivots.setdefault(name, pivots)


def read_export(path: str, diagnostics: Diagnostics) -> Export | None:
    """None after a fault, which is reported."""
    export = Export(Source(path, ""))
    start = Place(export.source, 0, 0)
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise _Fault("", f"a sheet's file may have at most {MAX_BYTES >> 20} MB")
        export.source.text = data.decode(json.detect_encoding(data), errors="replace")
        # Aseprite does not escape the line breaks in user data.
        _read_root(export, json.loads(export.source.text, object_pairs_hook=_Object, strict=False))
        return export
    except OSError as error:
        diagnostics.error(start, f"cannot read the file: {error.strerror}")
    except json.JSONDecodeError as error:
        place = export.source.place_of(error.pos)
        diagnostics.error(place, f"this is not JSON: {error.msg.removesuffix(' at')}", EXPORT_HINT)
    except (RecursionError, ValueError):
        diagnostics.error(start, "the JSON is nested too deeply, or has a number that is too long")
    except _Fault as fault:
        diagnostics.error(export.place_of(fault.near), fault.cause, fault.hint)
    return None
