"""Checks constants, and reads a number that may be given by one."""

import contextlib
import re

from ..model.numbers import DIGIT_SEPARATOR, INTEGER, SPECIAL, NumberError, parse_number
from ..model.schema import BUILT_IN, Constant, Primitive, is_number, primitive
from ..syntax import grammar
from ..syntax.diagnostics import Place, quote
from ..syntax.nodes import Mapping, Node, Scalar
from .ordering import dependencies_first
from .reader import CONSTANTS, Reader

USE = re.compile(r"(-?)((?:[a-z][a-z0-9_]*\.)?[A-Z][A-Z0-9_]*)")
ARITHMETIC = re.compile(r"[A-Z].*[-+*/]|[-+*/].*[A-Z]")


def _is_use(reader: Reader, text: str) -> re.Match[str] | None:
    use = USE.fullmatch(text)
    special = use and SPECIAL.fullmatch(text) and not reader.candidates(CONSTANTS, use[2])
    return None if special else use


def _used(reader: Reader, scalar: Scalar, use: re.Match[str]) -> Constant | None:
    """None too for one that is faulty itself, of which enough has been said."""
    found = reader.find(Scalar(scalar.place, use[2]), CONSTANTS, (Constant,), "this number is an")
    return found if found and found.text else None


def _signed(sign: str, text: str) -> str:
    return text if not sign else text[1:] if text[0] == "-" else "-" + text.removeprefix("+")


def read_number(
    reader: Reader, scalar: Scalar, of: Primitive, fault: str = ""
) -> int | float | None:
    """None after a fault, which is reported: in the words given, if there are any."""
    text, shown = scalar.text, quote(scalar.text)
    if use := _is_use(reader, text):
        if not (constant := _used(reader, scalar, use)):
            return None
        text = _signed(use[1], constant.text)
        shown += f", which is {text[:60]},"
    try:
        return parse_number(text, of)
    except NumberError as error:
        hint = "a schema does no arithmetic: give the result" * bool(ARITHMETIC.search(text))
        reader.error(scalar.place, f"{shown} {fault or error}", hint)
        return None


def read_whole(reader: Reader, node: Node | None, least: int, most: int) -> int | None:
    """None when it is absent or faulty."""
    scalar = reader.scalar(node, "a number")
    fault = f"is not a whole number from {least} to {most:,}"
    value = (
        read_number(reader, scalar, Primitive("", "", 4, 0, least, most), fault) if scalar else None
    )
    return None if value is None else int(value)


def _natural_type(text: str) -> Primitive | None:
    """None for what fits C's int."""
    plain = DIGIT_SEPARATOR.sub("", text)
    names = ("i32", "i64", "u64") if INTEGER.fullmatch(plain) else ("f32", "f64")
    for name in names:
        with contextlib.suppress(NumberError):
            parse_number(text, primitive(name))
            return None if name == "i32" else primitive(name)
    return primitive(names[-1])


def _settle(reader: Reader, constant: Constant, scalar: Scalar, type_name: Scalar | None) -> None:
    use = _is_use(reader, scalar.text)
    other = _used(reader, scalar, use) if use else None
    if use and not other:
        return
    text = _signed(use[1], other.text) if use and other else scalar.text
    of = (other and other.type) or _natural_type(text)
    if type_name:
        named = BUILT_IN.get(type_name.text)
        if not isinstance(named, Primitive) or not is_number(named):
            reader.error(type_name.place, "a constant's type is a number's, such as i64 or f64")
            return
        of = named
    if (value := read_number(reader, scalar, of or primitive("i32"))) is not None:
        constant.text, constant.value, constant.type = text, value, of


def check_constants(reader: Reader, root: Mapping) -> None:
    given: dict[Constant, tuple[Scalar, Scalar | None]] = {}
    for constant, node in reader.section(root, "constants", Constant, CONSTANTS):
        name = constant.name
        if not grammar.CONSTANT_NAME.fullmatch(name) or len(name) > grammar.MAX_NAME_LENGTH:
            cause = f"the constant name {quote(name)} must be UPPER_SNAKE_CASE, in ASCII"
            usable = grammar.CONSTANT_NAME.fullmatch(name.upper()) and name.upper() != name
            reader.error(constant.place, cause, f"did you mean '{name.upper()}'?" if usable else "")
        body = Mapping(node.place, {"value": (Scalar(node.place, "value"), node)})
        if isinstance(node, Mapping):
            body = reader.keys(node, grammar.CONSTANT, str(constant))
        constant.doc = reader.text(body.get("doc"), "'doc'")
        if value := reader.scalar(body.get("value"), f"the value of {constant}"):
            given[constant] = value, reader.scalar(body.get("type"), "a type")
        elif not body.get("value"):
            reader.error(constant.place, f"{constant} has no value", f"as in: {name}: 8")
        reader.module.constants.append(constant)

    def uses(constant: Constant) -> dict[Constant, Place]:
        scalar = given[constant][0]
        found = reader.candidates(CONSTANTS, scalar.text.removeprefix("-"))
        return {each: scalar.place for each in found if isinstance(each, Constant)}

    for constant in dependencies_first(given, uses, "is given by", reader.diagnostics):
        _settle(reader, constant, *given[constant])
