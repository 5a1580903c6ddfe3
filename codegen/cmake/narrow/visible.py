"""What a C file can see of the generated headers: the code that could reach its object.

It sees the whole of a system's header. Of a schema file's headers it sees the declarations that it
names, those that they name in turn, and any line that this does not recognise as a declaration.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

LITERAL_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')| ?/\*.*?\*/""")
MODULE_HEADER = re.compile(r"(/weft_modules|/\w+/modules)/\w+(\.types)?\.h$")
GUARD = re.compile(r"#(ifndef|define) WEFT_(MODULE|LATER)_\w+|#endif")
IDENTIFIER = re.compile(r"[A-Za-z_]\w*", re.ASCII)
# A line that starts in the first column, with those that are indented, empty or close it.
STATEMENT = re.compile(r"^.+(?:\n+[ }].*)*", re.MULTILINE)

FUNCTION = re.compile(r"static (?:inline|WEFT_INLINE) [\w *]*?(\w+)\(")
DATA = re.compile(
    r"(?:typedef )?struct (\w+) (?:\{|\w+;)|typedef \w+ (\w+)[;\[]|static const \w+ (\w+) = "
)
ENUM = re.compile(r"typedef enum \w+ \{")
CONSTANTS = re.compile(r"enum \{((?:\s*\w+ = -?\w+,?)+)\s*\};")


@dataclass
class Header:
    always: str = ""
    declarations: dict[str, str] = field(default_factory=dict)  # the code, by each name it defines

    def declare(self, name: str, code: str) -> None:
        self.declarations[name] = self.declarations.get(name, "") + code


@cache
def parse(path: str, text: str) -> Header:
    code = LITERAL_OR_COMMENT.sub(lambda found: found[1] or "", text)
    if not MODULE_HEADER.search(path):
        return Header(code)
    header, line, counted = Header(), 1, 0
    for found in STATEMENT.finditer(code):
        statement = found[0]
        if function := FUNCTION.match(statement):
            # A debugger steps through it, so its place in the file is part of the object.
            line, counted = line + code.count("\n", counted, found.start()), found.start()
            header.declare(function[1], f"{line} {statement}")
        elif data := DATA.match(statement):
            header.declare(data[1] or data[2] or data[3], statement)
        elif ENUM.match(statement):
            for name in set(IDENTIFIER.findall(statement)[2:]):
                header.declare(name, statement)
        elif constants := CONSTANTS.fullmatch(statement):
            for name, value in re.findall(r"(\w+) = (-?\w+)", constants[1]):
                header.declare(name, value)
        elif not GUARD.fullmatch(statement):
            header.always += statement + "\n"
    return header


def visible(headers: list[Header], names: Iterable[str]) -> dict[str, list[str]]:
    """The declarations that a file with these names sees, beyond what every file does."""
    pending = {*names, *(name for each in headers for name in IDENTIFIER.findall(each.always))}
    seen: dict[str, list[str]] = {}
    while pending:
        name = pending.pop()
        seen[name] = [each.declarations[name] for each in headers if name in each.declarations]
        for code in seen[name]:
            pending.update(used for used in IDENTIFIER.findall(code) if used not in seen)
    return seen
