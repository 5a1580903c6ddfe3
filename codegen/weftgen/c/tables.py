"""Static tables, as rows of designated initializers.

The tables' own names have a second capital after an underscore, which no schema name can give.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..model.schema import Catalog, Component, Declaration, Enum, Flags, Record, String, Type
from . import literals

Members = dict[str, str | int | bool]


@dataclass(frozen=True)
class Table:
    declaration: str
    rows: list[str] = field(default_factory=list)  # of an array
    value: str = ""  # of a single object


class Tables:
    """In order: each comes after those that it points to."""

    def __init__(self) -> None:
        self.tables: list[Table] = []
        self.statements: list[str] = []  # they finish the tables, before the first world is made

    def _declare(self, declaration: str, statements: Iterable[str], tunable: bool) -> str:
        earlier = len(self.statements)
        self.statements += statements
        is_written = tunable or len(self.statements) > earlier
        return declaration if is_written else f"const {declaration}"

    def add_object(
        self, c_type: str, name: str, value: str, finish: Iterable[str] = (), tunable: bool = False
    ) -> str:
        """Gives its address. Live tuning may write to one that is tunable."""
        self.tables.append(Table(self._declare(f"{c_type} {name}", finish, tunable), value=value))
        return f"&{name}"

    def add_array(
        self,
        c_type: str,
        name: str,
        rows: list[str],
        finish: Iterable[str] = (),
        tunable: bool = False,
    ) -> str:
        """Gives its name, or "" for no rows, since C has no empty array."""
        if not rows:
            return ""
        self.tables.append(Table(self._declare(f"{c_type} {name}[]", finish, tunable), rows))
        return name

    def add_names(self, name: str, rows: list[Members], lookup: Members) -> None:
        items = self.add_array("weft_Named", f"{name}_Items", list(map(designated, rows)))
        members: Members = {"count": str(len(rows)), "items": items}
        self.add_object("weft_Names", name, designated(members | lookup))


def designated(members: Members) -> str:
    """Leaves out what is zero or empty, as C does."""
    texts = {name: "true" if value is True else value for name, value in members.items() if value}
    return literals.braces(f".{name} = {text}" for name, text in texts.items())


def unnamed_array(c_type: str, items: list[str]) -> str:
    return f"(const {c_type}[]){literals.braces(items)}" if items else ""


def earlier_names(names: list[str]) -> str:
    return literals.string(" ".join(names)) if names else ""


def identity(declaration: Declaration) -> Members:
    return {
        "name": literals.string(declaration.name),
        "module": literals.string(declaration.module.qualifier),
        "was": earlier_names(declaration.was),
    }


def type_table(record: Record) -> str:
    is_tag = isinstance(record, Component) and record.is_tag
    return "&weft_tag_type" if is_tag else f"&{record.c_name}_Type"


def names_table(of: Enum | Catalog) -> str:
    return f"{of.c_type if isinstance(of, Catalog) else of.c_name}_Names"


def field_kind(of: Type) -> str:
    """A weft_FieldKind."""
    if isinstance(of, String):
        return "WEFT_STRING"
    if isinstance(of, Record) or of.name in ("vec2", "color"):
        return "WEFT_STRUCT"
    if isinstance(of, Flags):
        return "WEFT_FLAGS"
    is_named = isinstance(of, Enum | Catalog) or of.name == "prefab"
    return "WEFT_NAMED" if is_named else f"WEFT_{of.name.upper()}"


def counted(constants: Iterable[str]) -> str:
    """A weft_IdList, without repeats."""
    items = list(dict.fromkeys(constants))
    return f"{{{len(items)}, {unnamed_array('uint32_t', items)}}}" if items else ""
