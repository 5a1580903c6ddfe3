"""Reads a binary save, by the description that it carries. docs/save-formats.md has the layout."""

import ctypes
import ctypes.util
import math
import struct
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..model.numbers import shortest

MAGIC, VERSION = b"WEFTSAVE", 1
MAX_FILE_BYTES = 4 << 30
MAX_DEPTH = 40
PAGE_ROWS, NONE = 1024, 0xFFFFFFFF
CHECKSUM_BLOCK = 65536

NUMBER_FORMATS = "?bhiqBHIQfd"  # by field kind
ENTITY, STRING, NAMED, STRUCT = range(11, 15)
SINGLE, ARRAY, LIST = range(3)
COMPONENT, SHADOW, SINGLETON, BUFFER, EVENT = range(1, 6)


class SaveError(Exception):
    pass


@dataclass
class SavedField:
    name: str
    kind: int
    shape: int
    capacity: int
    detail: Any  # a struct's type, or the names by id


@dataclass
class SavedType:
    name: str
    fields: list[SavedField]
    depth: int


@dataclass
class SavedStore:
    kind: int
    module: str
    name: str
    type: SavedType
    by_slot: dict[int, Any] = field(default_factory=dict)
    items: list[Any] = field(default_factory=list)
    seen: dict[str, int] = field(default_factory=dict)


@dataclass
class Save:
    """Values are as a JSON save has them."""

    schema: str
    stores: list[SavedStore]
    seed: int
    step: int
    review: int
    pages: list[tuple[int, int] | None]  # signature and the bits of live rows
    open_pages: list[int]
    handles: dict[int, str]  # by slot
    free: list[str]
    indices: int


def handle(index: int, generation: int) -> str:
    return f"#{index}" if generation == 1 else f"#{index}:{generation}"


def json_number(number: Any, single: bool = False) -> Any:
    if isinstance(number, int):
        return str(number) if abs(number) > 2**53 else number
    if not math.isfinite(number):
        return str(number)
    whole = abs(number) < 1e7 and number == int(number) and str(number) != "-0.0"
    return int(number) if whole else float(shortest(number, single))


def rows_of(bits: int) -> Iterator[int]:
    return (row for row in range(bits.bit_length()) if bits >> row & 1)


class _Input:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def require(self, condition: object) -> None:
        if not condition:
            raise SaveError(f"it is malformed near byte {len(MAGIC) + 4 + self.at}")

    def take(self, size: int) -> bytes:
        self.require(0 <= size <= len(self.data) - self.at)
        self.at += size
        return self.data[self.at - size : self.at]

    def number(self, size: int = 4) -> int:
        return int.from_bytes(self.take(size), "little")

    def each(self) -> range:
        count = self.number()
        self.require(count <= len(self.data) - self.at)
        return range(count)

    def string(self) -> bytes:
        return self.take(self.data.find(0, self.at) + 1 - self.at or -1)[:-1]

    def name(self) -> str:
        return self.string().decode("ascii", "replace")

    def pick(self, options: Any) -> Any:
        number = self.number()
        self.require(number in options if isinstance(options, dict) else number < len(options))
        return options[number]

    def names(self) -> dict[int, str | None]:
        found: dict[int, str | None] = {0: None} if self.number(1) else {}
        for _ in self.each():
            number, module, name = self.number(), self.name(), self.name()
            found[number] = f"{module}.{name}" if module else name
        return found

    def type(self, names: list[dict[int, str | None]], types: list[SavedType]) -> SavedType:
        saved = SavedType(self.name(), [], 0)
        for _ in self.each():
            member = SavedField(self.name(), self.number(1), self.number(1), self.number(), None)
            self.require(member.kind <= STRUCT and member.shape <= LIST and member.capacity)
            if member.kind == STRING:
                self.number()
            elif member.kind > STRING:
                member.detail = self.pick(types if member.kind == STRUCT else names)
            if member.kind == STRUCT:
                saved.depth = max(saved.depth, member.detail.depth + 1)
            saved.fields.append(member)
        self.require(saved.depth <= MAX_DEPTH)
        return saved

    def element(self, member: SavedField) -> Any:
        if member.kind == STRUCT:
            return self.value(member.detail)
        if member.kind == NAMED:
            return self.pick(member.detail)
        if member.kind == ENTITY:
            index, generation = self.number(), self.number()
            return handle(index, generation) if index or generation else None
        if member.kind == STRING:
            raw = self.string()
            text = raw.decode("utf-8", "replace")
            return text if text.encode() == raw else {"hex": raw.hex()}
        code = NUMBER_FORMATS[member.kind]
        (number,) = struct.unpack("<" + code, self.take(struct.calcsize("<" + code)))
        return json_number(number, code == "f")

    def value(self, saved: SavedType) -> Any:
        self.take(not saved.fields)
        value = {}
        for member in saved.fields:
            length = len(self.each()) if member.shape == LIST else member.capacity
            elements = [self.element(member) for _ in range(length)]
            value[member.name] = elements if member.shape != SINGLE else elements[0]
        return list(value.values()) if saved.name in ("vec2", "color") else value

    def fill(self, store: SavedStore) -> None:
        if store.kind > SHADOW:
            store.items = [self.value(store.type) for _ in self.each()]
            if store.kind == EVENT:
                store.seen = {self.name(): self.number() for _ in self.each()}
            return
        while (page := self.number()) != NONE:
            for row in rows_of(self.number(PAGE_ROWS // 8)):
                value = self.value(store.type) if store.type.fields else {}
                store.by_slot[page * PAGE_ROWS + row] = value


def read_body(body: bytes) -> Save:
    """What lies between the version and the checksum."""
    data = _Input(body)
    schema = data.name()
    names = [data.names() for _ in data.each()]
    types: list[SavedType] = []
    for _ in data.each():
        types.append(data.type(names, types))
    stores = [
        SavedStore(data.number(1), data.name(), data.name(), data.pick(types)) for _ in data.each()
    ]
    seed, step, review = data.number(8), data.number(8), data.number(8)
    entries = [(data.number(1), data.number(8), data.number(PAGE_ROWS // 8)) for _ in data.each()]
    pages = [(signature, alive) if used else None for used, signature, alive in entries]
    open_pages = [data.number() for _ in data.each()]
    index = data.number()
    records = list(struct.iter_unpack("<II", data.take(8 * len(data.each()))))
    handles = {
        slot: handle(i, generation)
        for i, (generation, slot) in enumerate(records)
        if generation % 2
    }
    free: list[str] = []
    while index != NONE:
        data.require(max(index, len(free)) < len(records))
        free.append(handle(index, records[index][0]))
        index = records[index][1]
    for store in stores:
        data.require(COMPONENT <= store.kind <= EVENT)
        data.fill(store)
        data.require(store.by_slot.keys() <= handles.keys())
        data.require(store.kind != SINGLETON or len(store.items) == 1)
    return Save(schema, stores, seed, step, review, pages, open_pages, handles, free, len(records))


def _checksum(data: bytes) -> int | None:
    """None without the xxHash library."""
    library = ctypes.util.find_library("xxhash")
    if not library:
        return None
    hash_block = ctypes.CDLL(library).XXH3_64bits_withSeed
    hash_block.argtypes = ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint64
    hash_block.restype = ctypes.c_uint64
    checksum = 0
    for at in range(0, len(data), CHECKSUM_BLOCK):
        block = data[at : at + CHECKSUM_BLOCK]
        checksum = hash_block(block, len(block), checksum)
    return checksum


def read_save(path: Path) -> Save:
    with path.open("rb") as file:
        data = file.read(len(MAGIC))
        if data != MAGIC:
            raise SaveError("this is not a binary Weft save")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise SaveError("it is larger than the limit of 4 GiB")
        data += file.read()
    if (version := int.from_bytes(data[8:12], "little")) > VERSION:
        raise SaveError(f"its format, {version}, needs a newer Weft")
    checksum = _checksum(data[:-8])
    if checksum is None:
        print(f"{path}: warning: without libxxhash the checksum goes unchecked", file=sys.stderr)
    elif checksum != int.from_bytes(data[-8:], "little"):
        raise SaveError("it is damaged or cut short: the checksum is wrong")
    return read_body(data[12:-8])
