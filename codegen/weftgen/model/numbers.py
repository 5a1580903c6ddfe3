"""Exact numbers from text."""

import math
import re
import struct
from fractions import Fraction

from .schema import Primitive

INTEGER = re.compile(r"[-+]?(0x[0-9a-f]+|0o[0-7]+|0b[01]+|[0-9]+)", re.IGNORECASE | re.ASCII)
DECIMAL = re.compile(r"[-+]?([0-9]+(?:\.[0-9]*)?|\.[0-9]+)(e[-+]?[0-9]+)?", re.IGNORECASE)
SPECIAL = re.compile(r"[-+]?\.?(inf|nan)", re.IGNORECASE | re.ASCII)
DIGIT_SEPARATOR = re.compile(r"(?<=[0-9a-fA-F])_(?=[0-9a-fA-F])")
MAX_DIGITS = 1100  # enough to write out any double


class NumberError(Exception):
    """Says what is wrong, in words that follow the number's text."""


def to_f32(number: float) -> float:
    """Raises OverflowError beyond the largest f32."""
    rounded: float = struct.unpack("<f", struct.pack("<f", number))[0]
    return rounded


def _integer(text: str) -> int:
    return int(text, 10 if text.lstrip("+-").isdigit() else 0)  # 010 is ten


def _float(text: str, single: bool) -> float:
    number = float(text)
    if math.isinf(number):
        raise OverflowError
    if not single or number == 0:
        return number
    # Rounding twice errs when the double lies halfway between two floats and the text does not.
    error = Fraction(text) - Fraction(number)
    nudged = math.nextafter(number, math.copysign(math.inf, error))
    halfway = math.frexp(number)[0] * 2**25 % 1 == 0
    return to_f32(nudged if error and halfway else number)


def parse_number(text: str, of: Primitive) -> int | float:
    if len(text) > MAX_DIGITS:
        raise NumberError(f"has more than {MAX_DIGITS} digits")
    text = DIGIT_SEPARATOR.sub("", text)
    if of.low < of.high:
        if not INTEGER.fullmatch(text):
            raise NumberError(f"is not a whole number, which {of.name} needs")
        if not of.low <= _integer(text) <= of.high:
            raise NumberError(f"does not fit in {of.name}, which holds {of.low} to {of.high}")
        return _integer(text)
    if SPECIAL.fullmatch(text):
        return float(text.replace(".", ""))
    if not DECIMAL.fullmatch(text) and INTEGER.fullmatch(text):
        text = str(_integer(text))
    decimal = DECIMAL.fullmatch(text)
    if not decimal:
        raise NumberError("is not a number")
    try:
        number = _float(text, of.name == "f32")
    except OverflowError:
        raise NumberError(f"is too large for {of.name}") from None
    if number == 0 and decimal[1].strip("0."):
        raise NumberError(f"is too small for {of.name}, and would become zero")
    return number


def shortest(number: float, single: bool) -> str:
    """The shortest decimal text that reads back as this finite number."""
    if single:
        for digits in range(1, 10):
            text = repr(float(f"{number:.{digits}g}"))
            try:
                if _float(text, True) == number:
                    return text
            except OverflowError:
                continue
    return repr(number)
