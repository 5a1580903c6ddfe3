"""Reads Tiled's XML and JSON files into one form: that of the JSON, with checked access."""

import json
import math
import os
from dataclasses import dataclass
from typing import Any
from xml.etree import ElementTree

from ...syntax.diagnostics import quote

MAX_FILE_BYTES = 512 << 20
LARGEST_NUMBER = 1e12
XML_LAYERS = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
XML_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}


class MapError(Exception):
    def __init__(self, where: str, cause: str, hint: str = "") -> None:
        super().__init__(f"{where}: {cause}")
        self.cause, self.hint = cause, hint


@dataclass(frozen=True)
class Item:
    """A map, layer, tileset, tile or object. XML gives every value as text."""

    values: dict[str, Any]
    path: str  # of its file
    where: str

    def fault(self, cause: str, hint: str = "") -> MapError:
        return MapError(self.where, cause, hint)

    def has(self, key: str) -> bool:
        return key in self.values

    def text(self, key: str, default: str = "") -> str:
        value = self.values.get(key, default)
        if not isinstance(value, str):
            raise self.fault(f"'{key}' must be text")
        return value

    def number(self, key: str, default: float | None = 0) -> float:
        value = self.values.get(key, default)
        if value is None:
            raise self.fault(f"'{key}' is missing")
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not abs(number) < LARGEST_NUMBER:
            raise self.fault(f"'{key}' must be a number, not {quote(str(value))}")
        return number

    def whole(
        self, key: str, default: int | None = 0, low: int = 0, high: int = 2**32 - 1
    ) -> int:
        number = self.number(key, default)
        if not number.is_integer() or not low <= number <= high:
            raise self.fault(f"'{key}' must be a whole number from {low} to {high}, not {number:g}")
        return int(number)

    def flag(self, key: str, default: bool = False) -> bool:
        return self.values.get(key, default) not in (False, "0", "false", None)

    def file(self, key: str) -> str:
        """The path that a value names, from the folder of the file that holds it."""
        name = self.text(key).replace("\\", "/")
        path = os.path.normpath(os.path.join(os.path.dirname(self.path), name))
        if not os.path.isfile(path):
            raise self.fault(f"there is no file {quote(name)}", f"looked for {path}")
        return path

    def _wrap(self, values: Any, noun: str) -> "Item":
        if not isinstance(values, dict):
            raise self.fault(f"a {noun} must be a JSON object")
        label = [str(values["id"])[:20]] if "id" in values and noun != "layer" else []
        label += [quote(str(values["name"]))] if values.get("name") else []
        return Item(values, self.path, f"{self.where}, {' '.join([noun, *label])}")

    def child(self, key: str) -> "Item":
        return self._wrap(self.values.get(key, {}), key)

    def children(self, key: str, noun: str) -> list["Item"]:
        items = self.values.get(key, [])
        if not isinstance(items, list):
            raise self.fault(f"'{key}' must be a list")
        return [self._wrap(each, noun) for each in items]


def _xml_properties(element: ElementTree.Element) -> list[dict[str, Any]]:
    found = []
    for each in element.findall("property"):
        members = each.find("properties")
        value: Any = each.get("value", each.text or "")
        if each.get("type") == "class":
            listed = _xml_properties(members) if members is not None else []
            value = {member["name"]: member["value"] for member in listed}
        found.append({"name": each.get("name", ""), "value": value})
    return found


def _xml_cells(element: ElementTree.Element, encoding: str | None) -> str | list[str]:
    if encoding is None:
        return [tile.get("gid", "0") for tile in element.findall("tile")]
    text = (element.text or "").strip()
    return text if encoding != "csv" else text.split(",") if text else []


def _from_xml(element: ElementTree.Element) -> dict[str, Any]:
    values: dict[str, Any] = dict(element.attrib)
    for child in element:
        tag = child.tag
        if tag in XML_LAYERS and element.tag != "tile":
            values.setdefault("layers", []).append(_from_xml(child) | {"type": XML_LAYERS[tag]})
        elif tag in XML_LISTS and element.tag != "template":
            values.setdefault(XML_LISTS[tag], []).append(_from_xml(child))
        elif tag == "properties":
            values[tag] = _xml_properties(child)
        elif tag == "image":
            values["image" if "source" in child.attrib else "embedded"] = child.get("source")
            names = {"width": "imagewidth", "height": "imageheight", "trans": "transparentcolor"}
            values |= {names[key]: value for key, value in child.items() if key in names}
        elif tag == "data":
            encoding = child.get("encoding")
            values |= child.attrib | {"data": _xml_cells(child, encoding)}
            chunks = child.findall("chunk")
            if chunks:
                values["chunks"] = [c.attrib | {"data": _xml_cells(c, encoding)} for c in chunks]
        elif tag in ("polygon", "polyline"):
            pairs = [point.partition(",") for point in child.get("points", "").split()]
            values[tag] = [{"x": x, "y": y} for x, _, y in pairs]
        elif tag == "animation":
            values[tag] = [frame.attrib for frame in child]
        elif tag == "text":
            values[tag] = child.attrib | {"text": child.text or ""}
        elif tag in ("ellipse", "point", "capsule"):
            values[tag] = True
        else:
            values[tag] = _from_xml(child)
    return values


def _json_text(data: bytes, where: str) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise MapError(f"{where}:{line}", "this is not valid UTF-8") from None


def _refuse_other_editors(values: object, where: str) -> None:
    keys = values.keys() if isinstance(values, dict) else set()
    if "__header__" in keys or {"jsonVersion", "defs"} <= keys:
        hint = "in LDtk's project settings, turn on the export to Tiled, and name a .tmx from that"
        raise MapError(where, "this is a file of LDtk, not of Tiled", hint)
    if "ogmoVersion" in keys:
        raise MapError(where, "this is a file of Ogmo, not of Tiled", "Weft reads .tmx and .tmj")


def read_document(path: str, kind: str) -> Item:
    """kind is map, tileset or template. The contents decide the format, not the name."""
    where = os.path.basename(path)
    with open(path, "rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise MapError(where, f"a file may be at most {MAX_FILE_BYTES >> 20} MiB")
    try:
        if data.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"<"):
            root = ElementTree.fromstring(data.lstrip())
            values, found = _from_xml(root), root.tag
        else:
            values = json.loads(_json_text(data, where))
            _refuse_other_editors(values, where)
            found = values.get("type", kind) if isinstance(values, dict) else ""
    except ElementTree.ParseError as error:
        line, column = error.position
        cause = str(error).partition(":")[0]
        raise MapError(f"{where}:{line}:{column + 1}", f"invalid XML: {cause}") from None
    except json.JSONDecodeError as error:
        place = f"{where}:{error.lineno}:{error.colno}"
        raise MapError(place, f"neither XML nor valid JSON: {error.msg}") from None
    except (ValueError, LookupError) as error:
        raise MapError(where, f"it cannot be read: {error}") from None
    if found != kind:
        hint = f"it is a {found}" if found in ("map", "tileset", "template", "world") else ""
        raise MapError(where, f"this is not a Tiled {kind}", hint)
    return Item(values, path, where)
