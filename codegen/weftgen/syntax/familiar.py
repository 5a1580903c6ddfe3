"""Types as other languages write them, and what a schema calls them."""

import re

FAMILIAR_TYPES = {
    "int": "i32",
    "uint": "u32",
    "float": "f32",
    "double": "f64",
    "boolean": "bool",
    "byte": "u8",
    "string": "string(31)",
    "str": "string(31)",
}
TEXT_TYPES = ("char", "string", "str")
# list<entity>, array<f32, 4>, list[entity], [entity] and [f32; 4]
WRAPPED = re.compile(
    r"(?:[\w:]+\s*[<(]|(?:[Ll]ist|[Aa]rray)\s*\[|\[)\s*([A-Za-z][\w.]*)(?:\s*[,;]\s*(\w+))?"
)
SUFFIXED = re.compile(r"([A-Za-z][\w.]*)\s*\[\s*([\w.]*)")  # f32[4], f32[SIDE] and entity[]


def read_container(text: str) -> tuple[str, str] | None:
    """The item's type and the length, which may be "", of what looks like a list or an array."""
    found = WRAPPED.match(text) or SUFFIXED.match(text)
    return (found[1], found[2] or "") if found else None


def container_hint(item: str, length: str) -> str:
    if item == "char" or (item in TEXT_TYPES and length):
        return f"text is string({length or 31})"
    item, length = FAMILIAR_TYPES.get(item, item), length or "8"
    return (
        f"a list is {{type: {item}, capacity: {length}}}, "
        f"and an array {{type: {item}, count: {length}}}"
    )
