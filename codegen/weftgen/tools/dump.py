"""Lays a binary save out as the JSON save of the same world."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from .savefile import (
    BUFFER,
    COMPONENT,
    EVENT,
    SHADOW,
    SINGLETON,
    VERSION,
    Save,
    SavedStore,
    json_number,
    rows_of,
)

KIND_KEYS = {
    COMPONENT: "components",
    SHADOW: "watches",
    SINGLETON: "singletons",
    BUFFER: "buffers",
    EVENT: "events",
}
Keyed = dict[int, dict[str, SavedStore]]  # by kind, then by the key that the file uses


def _keyed_stores(save: Save) -> Keyed:
    """A name that a later module hides gets its module's in front."""
    stores = [store for store in save.stores if store.module != "weft.core"]
    last = {(store.kind, store.name): store for store in stores}
    keyed: Keyed = {kind: {} for kind in KIND_KEYS}
    for store in stores:
        bare = last[store.kind, store.name] is store
        keyed[store.kind][store.name if bare else f"{store.module}.{store.name}"] = store
    return keyed


def _add_children(save: Save, entities: dict[int, dict[str, Any]]) -> None:
    for family in (store for store in save.stores if store.module == "weft.core"):
        unvisited = {save.handles[slot]: links for slot, links in family.by_slot.items()}
        for slot, links in family.by_slot.items():
            child = links.get("first_child") if isinstance(links, dict) else None
            while isinstance(child, str) and child in unvisited:
                entities[slot].setdefault("children", []).append(child)
                child = unvisited.pop(child).get("next")


def _entities(save: Save, keyed: Keyed) -> list[dict[str, Any]]:
    entities: dict[int, dict[str, Any]] = {
        slot: {"id": save.handles[slot]} for slot in sorted(save.handles)
    }
    _add_children(save, entities)
    for key, store in keyed[COMPONENT].items():
        for slot, value in store.by_slot.items():
            entities[slot][key] = value
    for key, shadow in keyed[SHADOW].items():
        watched = keyed[COMPONENT].get(shadow.name.partition("/")[2])
        for slot, value in watched.by_slot.items() if watched else ():
            seen = shadow.by_slot.get(slot)
            if seen is None or (seen and repr(seen) != repr(value)):
                entities[slot].setdefault("unseen", {})[key] = seen
    return list(entities.values())


def _page(signature: int, alive: int) -> dict[str, Any]:
    runs = [list(run) for _, run in groupby(enumerate(rows_of(alive)), lambda at: at[1] - at[0])]
    return {"signature": str(signature), "rows": [[run[0][1], len(run)] for run in runs]}


def _document(save: Save) -> dict[str, Any]:
    keyed = _keyed_stores(save)
    document: dict[str, Any] = {"weft": VERSION, "schema": save.schema}
    document |= {"seed": json_number(save.seed), "step": json_number(save.step)}
    document["singletons"] = {key: store.items[0] for key, store in keyed[SINGLETON].items()}
    document["entities"] = _entities(save, keyed)
    for kind in (BUFFER, EVENT):
        document[KIND_KEYS[kind]] = {key: s.items for key, s in keyed[kind].items() if s.items}
    document["storage"] = {
        **{KIND_KEYS[kind]: {key: s.module for key, s in keyed[kind].items()} for kind in keyed},
        "pages": [_page(*page) if page else None for page in save.pages],
        "open": save.open_pages,
        "free": save.free,
        "indices": save.indices,
        "seen": {name: n for store in save.stores for name, n in store.seen.items() if n},
        "review": save.review,
    }
    return {key: value for key, value in document.items() if value != {}}


def _lines(value: Any, levels: int, start: str, end: str) -> Iterator[str]:
    """Spreads the outer levels over lines; start is the first line's indent and key."""
    if not levels or not value or not isinstance(value, dict | list):
        yield start + json.dumps(value, ensure_ascii=False) + end
        return
    indent = " " * (len(start) - len(start.lstrip()))
    is_object = isinstance(value, dict)
    yield start + ("{" if is_object else "[")
    for number, item in enumerate(value, 1):
        key = f"{json.dumps(item)}: " if is_object else ""
        inner = 1 if not indent and item in ("singletons", "storage") else levels - 1
        comma = "," * (number < len(value))
        yield from _lines(value[item] if is_object else item, inner, f"{indent}  {key}", comma)
    yield indent + ("}" if is_object else "]") + end


def json_lines(save: Save) -> Iterator[str]:
    return _lines(_document(save), 3, "", "")
