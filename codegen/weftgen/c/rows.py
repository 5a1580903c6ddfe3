"""What the templates need to know about the row and the loops of a query or a system."""

from collections.abc import Callable
from dataclasses import dataclass

from ..model.names import member_name, run_function
from ..model.schema import Component, Declaration, Query, Singleton, System
from .layout import Fired, Layout

Assignments = list[tuple[str, str]]  # members of a row, and the C that gives their values


@dataclass(frozen=True)
class RowMember:
    name: str
    type: str
    pointer: str  # its C type, up to the name
    term: int  # where its id is in `ids`
    singleton: bool
    optional: bool
    writes: bool

    def at_cursor(self, cursor: str) -> str:
        if self.singleton:
            return f"({self.pointer})world->arrays[ids[{self.term}]].items"
        find = "weftp_cursor_optional" if self.optional else "weftp_cursor_value"
        return f"({self.pointer}){find}({cursor}, ids[{self.term}], sizeof({self.type}))"

    def in_full_row(self) -> str:
        return f"{self.name}_values" if self.singleton else f"&{self.name}_values[row]"

    def in_bare_row(self) -> str:
        return "NULL" if self.optional else self.in_full_row()

    def in_any_row(self) -> str:
        if self.optional:
            return f"{self.name}_bits[word] >> (row % 64) & 1 ? {self.in_full_row()} : NULL"
        return self.in_full_row()


class Row:
    """`ids` holds the required components, then the excluded, the optional and the singletons."""

    def __init__(self, query: Query, layout: Layout) -> None:
        self.name = query.c_name
        self.doc = query.doc.strip() or f"The {query}."
        optional = [member.record for member in query.members if member.optional]
        records = [member.record for member in query.members]
        terms: dict[Declaration, int] = {}
        self.ids: list[str] = []
        self.terms: list[tuple[str, str]] = []  # the same as constants, each with its meaning

        def add_terms(*added: Component | Singleton) -> None:
            for record in added:
                if record not in terms:
                    terms[record] = len(self.ids)
                    self.ids.append(f"{record.c_name}_id(world)")
                    self.terms.append((layout.address(record), record.c_name))

        add_terms(*query.required)
        if isinstance(query, System) and query.watches:
            self.ids.append(layout.lookup(Fired(query)))
            self.terms.append((layout.address(Fired(query)), "added or changed"))
        elif not query.required:
            self.ids.append("WEFT_ALIVE")
            self.terms.append(("0, WEFT_ALIVE", "any entity"))
        self.required, self.excluded = len(self.ids), len(query.excluded)
        add_terms(*query.excluded, *optional, *records)
        singletons = sum(isinstance(each, Singleton) for each in records)
        self.term_counts = [self.required, self.excluded, len(optional), singletons]

        self.members = [
            RowMember(
                name=member_name(query, member),
                type=member.record.c_name,
                pointer=f"{'' if member.writes else 'const '}{member.record.c_name} *",
                term=terms[member.record],
                singleton=not isinstance(member.record, Component),
                optional=member.optional,
                writes=member.writes,
            )
            for member in query.members
        ]
        self.optional = [member for member in self.members if member.optional]

        uses = dict.fromkeys(terms, "WEFTP_USE_TEST")
        uses |= dict.fromkeys(query.reads, "WEFTP_USE_READ")
        uses |= dict.fromkeys(query.writes, "WEFTP_USE_WRITE")
        self.uses = [(terms[record], use) for record, use in uses.items()]
        self.writes = bool(query.writes)
        self.world = "weft_World *" if query.writes else "const weft_World *"

    def member_of(self, record: Declaration) -> RowMember:
        return next(member for member in self.members if member.type == record.c_name)


def _gains_from_dense_loop(system: System) -> bool:
    """Drawing, thinking and I/O cost far more for a row than finding it does. Such a system gets
    one loop, and so its function is compiled once."""
    return not (system.draws or system.serial or system.part_of)


def _loop_template(system: System) -> str:
    if system.per_entity:
        return "loop_cursor.j2" if system.exclusive else "loop_spans.j2"
    return "loop_events.j2" if system.handles else "loop_once.j2"


class SystemRow(Row):
    def __init__(self, system: System, layout: Layout) -> None:
        super().__init__(system, layout)
        self.run = run_function(system)
        self.loop = _loop_template(system)
        self.world = "weft_World *" if system.exclusive else "const weft_World *"
        self.event = system.handles.c_name if system.handles else ""
        self.queue_may_move = system.exclusive or system.handles in system.emits
        self.restrict = "" if system.looks_up_its_writes else "WEFT_RESTRICT "
        self.dense = _gains_from_dense_loop(system)
        self.is_full = " && ".join(
            ["walk->kind == WEFTP_SPAN_FULL", *(f"{each.name}_values" for each in self.optional)]
        )
        # Each member that is not data of the schema: its C type, its name and its value.
        self.extras: list[tuple[str, str, str]] = []
        if system.emits:
            self.extras.append(("weft_Outbox *", "outbox", "call.outbox"))
        if system.handles:
            event = "&event" if self.queue_may_move else "&events[i]"
            self.extras.append((f"const {self.event} *", "event", event))
        if system.draws:
            self.extras.append(("weft_Canvas *", "canvas", "call.canvas"))

        in_page = "weftp_row_entity(records, walk->indices, row)"
        self.full_row = self._assignments(in_page, RowMember.in_full_row)
        self.bare_row = self._assignments(in_page, RowMember.in_bare_row)
        self.any_row = self._assignments(in_page, RowMember.in_any_row)
        self.cursor_row = self._assignments(
            "weftp_entity_at(world, cursor.slot)", lambda member: member.at_cursor("&cursor")
        )
        self.lone_row = self._assignments("weft_null_entity()", lambda each: f"{each.name}_value")

    def _assignments(self, entity: str, value_of: Callable[[RowMember], str]) -> Assignments:
        return [
            ("world", "world"),
            ("entity", entity),
            ("dt", "call.dt"),
            *((member.name, value_of(member)) for member in self.members),
            *((name, value) for _, name, value in self.extras),
        ]
