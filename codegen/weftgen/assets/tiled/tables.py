"""The tables of a compiled map that its other tables point into."""

import math
import struct
from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Generic, TypeVar

from .settings import as_text
from .tilesets import Image

K = TypeVar("K", bound=Hashable)


class Numbering(Generic[K]):
    """Numbers things as they are first met."""

    def __init__(self) -> None:
        self.items: list[K] = []
        self.numbers: dict[K, int] = {}

    def number(self, item: K) -> int:
        if item not in self.numbers:
            self.numbers[item] = len(self.items)
            self.items.append(item)
        return self.numbers[item]


def _flattened(properties: dict[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    """The members of a class, and the items of a list, are named with dots."""
    for name, value in properties.items():
        if isinstance(value, list):
            items = (each.get("value") if isinstance(each, dict) else each for each in value)
            value = {str(index): each for index, each in enumerate(items)}
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, as_text(value)


def _number(text: str) -> float:
    try:
        number = float({"true": 1, "false": 0}.get(text, text))
    except ValueError:
        return math.nan
    return number if math.isfinite(number) else math.nan


class Tables:
    def __init__(self, ship: Callable[[str], str]) -> None:
        """ship takes the path of an image, and gives the name that the game will find it under."""
        self.ship = ship
        self.words = array("I", [0])  # no chunk starts at 0, which marks an empty one
        self.texts = bytearray(1)
        self.images: list[bytes] = []
        self.properties: list[bytes] = []
        self._texts = {"": 0}
        self._images: Numbering[Image] = Numbering()
        self._lists: dict[tuple[tuple[str, str], ...], int] = {}

    def text(self, text: str) -> int:
        if text not in self._texts:
            self._texts[text] = len(self.texts)
            self.texts += text.encode(errors="replace") + b"\0"
        return self._texts[text]

    def add_words(self, words: Iterable[int]) -> tuple[int, int]:
        """Gives where they start, and how many they are."""
        start = len(self.words)
        self.words.extend(words)
        return start, len(self.words) - start

    def image(self, image: Image | None) -> int:
        """From 1."""
        if not image:
            return 0
        if self._images.number(image) == len(self.images):
            self.images.append(
                struct.pack("<II", self.text(self.ship(image.path)), image.color_key)
            )
        return self._images.number(image) + 1

    def about(self, name: str, kind: str, properties: dict[str, object]) -> bytes:
        listed = tuple(_flattened(properties))
        if listed not in self._lists:
            self._lists[listed] = len(self.properties)
            self.properties += [
                struct.pack("<IId", self.text(key), self.text(value), _number(value))
                for key, value in listed
            ]
        return struct.pack(
            "<4I", self.text(name), self.text(kind), self._lists[listed], len(listed)
        )
