"""Checks enums and sets of flags."""

from ..model.schema import BUILT_IN, Enum, EnumValue, Flags, Primitive, is_integer
from ..syntax import grammar
from ..syntax.nodes import Mapping, Node, Scalar
from .reader import TYPES, Reader


def _listed(reader: Reader, enum: Enum, node: Node | None) -> list[tuple[Scalar, Node | None]]:
    """Each is a name, or {name: {was: ...}}."""
    values: list[tuple[Scalar, Node | None]] = []
    for item in reader.items(node):
        if isinstance(item, Mapping):
            values += item.entries.values()
        elif name := reader.scalar(item, f"a value of {enum}"):
            values.append((name, None))
    return values


def add_value(reader: Reader, enum: Enum, name: Scalar, body: Mapping) -> EnumValue:
    value = EnumValue(name.text, name.place, enum.module, enum=enum, number=len(enum.values))
    reader.describe(value, body)
    first = enum.values.setdefault(name.text, value)
    if first is not value:
        reader.error(name.place, f"{enum} has {value} twice", other=first.place)
    return first


def _check_base(reader: Reader, enum: Enum, name: Scalar | None) -> None:
    is_flags = isinstance(enum, Flags)
    if not name and not is_flags:
        return
    base = BUILT_IN.get(name.text if name else "u32" if len(enum.values) <= 32 else "u64")
    if not isinstance(base, Primitive) or not is_integer(base):
        base = None
    if base is None or (base.low < 0 if is_flags else base.size > 4):
        allowed = "u8, u16, u32 or u64" if is_flags else "an integer of at most 32 bits, such as u8"
        reader.error((name or enum).place, f"the type of {enum} must be {allowed}")
        return
    room = 8 * base.size if is_flags else base.high + 1
    if len(enum.values) > room:
        cause = f"{enum} has {len(enum.values):,} values, and {base.name} holds {room:,}"
        reader.error((name or enum).place, cause)
    enum.base = base


def _check_enum(reader: Reader, enum: Enum, node: Node) -> None:
    listed: Node | None = node
    base: Scalar | None = None
    if isinstance(node, Mapping):
        reader.describe(enum, reader.keys(node, grammar.ENUM, str(enum)))
        listed, base = node.get("values"), reader.scalar(node.get("type"), "a type")
    for name, body in _listed(reader, enum, listed):
        reader.check_name(name, "flag" if isinstance(enum, Flags) else "enum value")
        add_value(
            reader, enum, name, reader.keys(body, grammar.ENUM_VALUE, f"enum value '{name.text}'")
        )
    if not enum.values:
        reader.error(enum.place, f"{enum} has no values", f"as in: {enum.name}: [red, blue]")
    reader.check_earlier_names([(v.name, v.was, v.place) for v in enum.values.values()])
    _check_base(reader, enum, base)
    reader.module.enums.append(enum)


def check_enums(reader: Reader, root: Mapping) -> None:
    kinds: dict[str, type[Enum]] = {"enums": Enum, "flags": Flags}
    for section, kind in kinds.items():
        for enum, node in reader.section(root, section, kind, TYPES):
            _check_enum(reader, enum, node)
