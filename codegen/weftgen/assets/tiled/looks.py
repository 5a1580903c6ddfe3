"""What tile objects and text objects show."""

from ...model.schema import String
from .lenience import Lenience, folded
from .parse import Layer, MapObject
from .settings import Names, Spawn
from .tilesets import Point, parse_color

TEXT_COLUMNS = {"left": 0, "justify": 0, "center": 1, "right": 2}
TEXT_ROWS = {"top": 0, "center": 1, "bottom": 2}


def size_of(thing: MapObject) -> Point:
    width, height = thing.tile.source[2:] if thing.tile else (0, 0)
    return thing.item.number("width") or width, thing.item.number("height") or height


def tile_offset(thing: MapObject) -> Point:
    assert thing.tile
    (width, height), (x, y) = size_of(thing), thing.tile.tileset.offset
    return x * width / thing.tile.source[2], y * height / thing.tile.source[3]


def text_alignment(thing: MapObject) -> tuple[int, int]:
    """Across and down, in halves of its box."""
    text = thing.item.child("text")
    return TEXT_COLUMNS.get(text.text("halign"), 0), TEXT_ROWS.get(text.text("valign"), 0)


def put_text(names: Names, spawn: Spawn, name: str, text: str, lenience: Lenience) -> None:
    """Sets the field `text` of a standard component, to as much as fits."""
    kind = names.standard(name).fields["text"].type
    assert isinstance(kind, String)
    data = text.replace("\0", "").encode(errors="replace")
    if len(data) > kind.capacity:
        fault = spawn.item.fault(f"its {name.lower()} is longer than {kind.capacity} bytes")
        lenience.excuse(fault, f"the component {name} gets its beginning")
    spawn.put(names.standard(name), text=("string", data[: kind.capacity].decode(errors="ignore")))


def _put_common(names: Names, spawn: Spawn, name: str, layer: Layer) -> None:
    sorts = layer.item.text("draworder", "topdown") == "topdown"
    spawn.put(names.standard(name), layer=("i16", layer.draw_layer), y_sort=("bool", sorts))
    if layer.look.parallax != (1, 1):
        across, down = layer.look.parallax
        spawn.put_numbers(names.standard("Parallax"), factor__x=across, factor__y=down)


def show_tile(names: Names, spawn: Spawn, layer: Layer, thing: MapObject, foot: float) -> None:
    """foot is the y that Tiled sorts it by."""
    (width, height), (x, y) = size_of(thing), tile_offset(thing)
    component, tint = names.standard("MapTile"), layer.look.color(thing.opacity)
    spawn.put_numbers(component, size__x=width, size__y=height, offset__x=x, offset__y=y)
    spawn.put_numbers(component, sort_offset=foot - spawn.position[1] - height / 2)
    channels = {f"tint.{key}": ("u8", part) for key, part in zip("rgba", tint, strict=True)}
    spawn.put(component, tile=("u32", thing.cell), **channels)
    _put_common(names, spawn, "MapTile", layer)


def show_text(
    names: Names, spawn: Spawn, layer: Layer, thing: MapObject, lenience: Lenience
) -> None:
    """A prefab's own Text keeps its style."""
    text, component = thing.item.child("text"), names.standard("Text")
    put_text(names, spawn, "Text", text.text("text"), lenience)
    column, row = text_alignment(thing)
    spawn.put(component, align=("named", 3 * row + column))
    spawn.put_numbers(component, wrap=max(size_of(thing)[0], 0) if text.flag("wrap") else 0)
    if spawn.has(component):
        return
    spawn.put_numbers(component, size=max(text.number("pixelsize", 16), 0))
    color, tint = parse_color(text.text("color", "#000000"), text), layer.look.color(thing.opacity)
    for key, own, share in zip("rgba", color, tint, strict=True):
        spawn.put(component, **{f"color.{key}": ("u8", own * share // 255)})
    fonts = next(found for catalog, found in names.entries.items() if catalog.c_type == "weft_Font")
    for name, font in fonts.items():
        if folded(name) == folded(text.text("fontfamily")):
            spawn.put(component, font=("named", font.id))
    _put_common(names, spawn, "Text", layer)
