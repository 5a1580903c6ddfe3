"""What the templates need to know about the row and the loops of a query or a system."""

from collections.abc import Callable
from dataclasses import dataclass

from ..model.names import field_name, member_name, run_function
from ..model.schema import Component, Declaration, Query, Singleton, System, is_local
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
    source: str  # where a walk's loop finds it

    def at_slot(self, slot: str) -> str:
        if self.singleton:
            return f"({self.pointer})world->arrays[ids[{self.term}]].items"
        if self.writes:
            find = "weftp_lend_optional_at" if self.optional else "weftp_lend_at"
        else:
            find = "weftp_optional_at" if self.optional else "weftp_value_at"
        return f"({self.pointer}){find}(world, {slot}, ids[{self.term}], sizeof({self.type}))"

    def in_full_row(self) -> str:
        return f"{self.name}_values" if self.singleton else f"&{self.name}_values[row]"

    def in_bare_row(self) -> str:
        return "NULL" if self.optional else self.in_full_row()

    def in_any_row(self) -> str:
        if self.optional:
            return f"{self.name}_bits[word] >> (row % 64) & 1 ? {self.in_full_row()} : NULL"
        return self.in_full_row()


class Row:
    """`ids` holds the required components, then the excluded, the alternatives, the optional and
    the singletons."""

    def __init__(self, query: Query, layout: Layout) -> None:
        self.name = query.c_name
        self.doc = query.doc.strip() or f"The {query}."
        optional = [member.record for member in query.members if member.optional]
        records = [member.record for member in query.members]
        terms: dict[Declaration, int] = {}
        self.ids: list[str] = []
        self.terms: list[tuple[str, str]] = []  # the same as constants, each with its meaning

        def add_terms(
            *added: Component | Singleton, places: dict[Declaration, int] = terms
        ) -> None:
            for record in added:
                if record not in places:
                    places[record] = len(self.ids)
                    self.ids.append(f"{record.c_name}_id(world)")
                    self.terms.append((layout.address(record), record.c_name))

        add_terms(*query.required)
        if isinstance(query, System) and query.watches:
            self.ids.append(layout.lookup(Fired(query)))
            self.terms.append((layout.address(Fired(query)), "added or changed"))
        elif not query.required:
            self.ids.append("WEFT_ALIVE")
            self.terms.append(("0, WEFT_ALIVE", "any entity"))
        filters = [len(self.ids), len(query.excluded), len(query.alternatives)]
        alternatives: dict[Declaration, int] = {}
        add_terms(*query.excluded)
        add_terms(*query.alternatives, places=alternatives)
        # An optional member has a term of its own, even where `with` or `without` names it too.
        optionals: dict[Declaration, int] = {}
        add_terms(*optional, places=optionals)
        terms |= optionals
        add_terms(*records)
        singletons = sum(isinstance(each, Singleton) for each in records)
        self.filter_counts = ", ".join(map(str, filters))
        self.term_counts = [*filters, len(optional), singletons]
        partials = [member.record for member in query.members if member.partial]

        self.members = [
            RowMember(
                name=member_name(query, member),
                type=member.record.c_name,
                pointer=f"{'' if member.writes else 'const '}{member.record.c_name} *",
                term=terms[member.record],
                singleton=not isinstance(member.record, Component),
                optional=member.optional,
                writes=member.writes,
                source=f"share->partials[{partials.index(member.record)}]"
                if member.partial
                else f"values[{terms[member.record]}]",
            )
            for member in query.members
        ]
        self.optional = [member for member in self.members if member.optional]
        self.written_terms = [
            member.term for member in self.members if member.writes and not member.singleton
        ]

        uses = dict.fromkeys(terms, "WEFTP_USE_TEST")
        uses |= dict.fromkeys(query.reads, "WEFTP_USE_READ")
        uses |= dict.fromkeys(query.writes, "WEFTP_USE_WRITE")
        self.uses = [(terms[record], use) for record, use in uses.items()]
        self.uses += [(term, "WEFTP_USE_TEST") for term in alternatives.values()]
        # Local data is no part of the world's state, so a ui system's const world may lend it.
        self.writes = any(not is_local(record) for record in query.writes)
        self.writes_saved = any(record.saved for record in query.writes)
        names = [member.name for member in self.members]
        self.is_range = "begin" not in names and "end" not in names
        self.next = f"{self.name}_next"  # as C++ must write it inside the iterator
        if self.next in names:
            self.next = f"::{self.next}"
        self.world = "weft_World *" if self.writes else "const weft_World *"

    def member_of(self, record: Declaration) -> RowMember:
        return next(member for member in self.members if member.type == record.c_name)


def _gains_from_dense_loop(system: System) -> bool:
    """Drawing, thinking and I/O cost far more for a row than finding it does. Such a system gets
    one loop, and so its function is compiled once."""
    return not (system.draws or system.serial or system.part_of or system.grain or system.scratch)


def _loop_template(system: System) -> str:
    if system.subjects:
        return "loop_for.j2"
    if system.order_by:
        return "loop_ordered.j2"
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
        self.subjects = [f"events[i].{field_name(each.name)}" for each in system.subjects]
        self.has_outbox = bool(system.emits) or system.edits_later
        self.may_edit = system.edits_later or system.exclusive
        self.spawns = system.may_spawn
        self.ends_watched_rows = system.exclusive and bool(system.watches)
        self.restrict = "" if system.looks_up_its_writes else "WEFT_RESTRICT "
        self.dense = _gains_from_dense_loop(system)
        self.is_full = " && ".join(
            ["walk->kind == WEFTP_SPAN_FULL", *(f"{each.name}_values" for each in self.optional)]
        )
        # Each member that is not data of the schema: its C type, its name and its value.
        self.extras: list[tuple[str, str, str]] = []
        if self.has_outbox:
            self.extras.append(("weft_Outbox *", "outbox", "call.outbox"))
        if system.handles:
            self.extras.append((f"const {self.event} *", "event", "&events[i]"))
        if system.handles and system.handles.input:
            self.extras.append(("int ", "sender", "call.senders[i]"))
        if len(system.subjects) == 2:
            self.extras.append(("weft_Entity ", "other", "entities[1 - side]"))
        if system.scratch:
            name = system.scratch.c_name
            lent = f"({name} *)weftp_lend_scratch(call.scratch, sizeof({name}))"
            self.extras.append((f"{name} *", "scratch", lent))
        if system.draws:
            self.extras.append(("weft_Canvas *", "canvas", "call.canvas"))

        in_page = "weftp_row_entity(records, walk->indices, row)"
        self.full_row = self._assignments(in_page, RowMember.in_full_row)
        self.bare_row = self._assignments(in_page, RowMember.in_bare_row)
        self.any_row = self._assignments(in_page, RowMember.in_any_row)
        self.cursor_row = self._assignments(
            "weftp_entity_at(world, cursor.slot)", lambda member: member.at_slot("cursor.slot")
        )
        self.subject_row = self._assignments("entities[side]", lambda each: each.at_slot("slot"))
        self.ordered_row = self._assignments("call.entities[i]", lambda each: each.at_slot("slot"))
        self.lone_row = self._assignments("weft_null_entity()", lambda each: f"{each.name}_value")

    def _assignments(self, entity: str, value_of: Callable[[RowMember], str]) -> Assignments:
        return [
            ("world", "world"),
            ("entity", entity),
            ("dt", "call.dt"),
            *((member.name, value_of(member)) for member in self.members),
            *((name, value) for _, name, value in self.extras),
        ]
