"""Checks buffers."""

from ..model.schema import BareItem, Buffer, Struct, holds_entities, type_size
from ..syntax import grammar
from ..syntax.nodes import Mapping, Scalar
from .fields import check_field, read_type
from .reader import Reader
from .records import read_locality

BUFFERS = "buffer"
ITEM_KEYS = ("default", "min", "max")


def _item(reader: Reader, buffer: Buffer, body: Mapping) -> Struct | None:
    name = Scalar(buffer.place, buffer.name)
    of = read_type(reader, name, body, "buffer")
    own = Mapping(body.place, {k: pair for k, pair in body.entries.items() if k in ITEM_KEYS})
    if of is None:
        return None
    if isinstance(of, Struct):
        for key, _ in own.entries.values():
            reader.error(key.place, f"'{key.text}' goes in {of}, not in its buffer")
        return of
    item = BareItem(f"{buffer.name}_Item", buffer.place, buffer.module, size=type_size(of))
    item.doc = f"One item of {buffer.name}, as the tables describe it."
    item.fields["value"] = check_field(reader, name, own, of)
    item.only.name, item.holds_entities = "value", holds_entities(of)
    return item


def check_buffers(reader: Reader, root: Mapping) -> None:
    for buffer, node in reader.section(root, "buffers", Buffer, BUFFERS):
        if isinstance(node, Scalar) and not node.is_null:
            hint = f"as in: {buffer.name}: {{type: {node.text[:60]}}}"
            reader.error(node.place, f"{buffer} must be a mapping", hint)
            continue
        body = reader.keys(node, grammar.BUFFER, str(buffer))
        reader.describe(buffer, body)
        buffer.saved = reader.flag(body.get("saved"), True)
        read_locality(reader, buffer, body)
        buffer.item = _item(reader, buffer, body)
        reader.module.buffers.append(buffer)
