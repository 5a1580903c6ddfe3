"""What the templates need to know about the row and the loop of a query or a system."""

from dataclasses import dataclass

from ..model.names import member_name, run_function
from ..model.schema import Component, Declaration, Query, System
from .layout import Fired, Layout


@dataclass(frozen=True)
class RowMember:
    name: str
    type: str
    pointer: str  # its C type, up to the name
    term: int  # where its id is in `ids`
    singleton: bool
    optional: bool
    writes: bool


class Row:
    """`ids` holds the required components, then the excluded, then the other members."""

    def __init__(self, query: Query, layout: Layout) -> None:
        self.name = query.c_name
        self.doc = query.doc
        is_watcher = isinstance(query, System) and bool(query.watches)
        self.ids = [layout.lookup(Fired(query))] if isinstance(query, System) and is_watcher else []
        self.ids += [] if is_watcher or query.required else ["WEFT_ALIVE"]
        self.required = len(self.ids) + len(query.required)
        self.excluded = len(query.excluded)

        terms: dict[Declaration, int] = {}
        for record in [*query.required, *query.excluded, *(m.record for m in query.members)]:
            if record not in terms:
                terms[record] = len(self.ids)
                self.ids.append(f"{record.c_name}_id(world)")
        self.members = [
            RowMember(
                name=member_name(query, member),
                type=member.record.c_name,
                pointer="const " * (not member.writes) + member.record.c_name + " *",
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
        self.world = "const " * (not query.writes) + "weft_World *"

    def member_of(self, record: Declaration) -> RowMember:
        return next(member for member in self.members if member.type == record.c_name)


class SystemRow(Row):
    def __init__(self, system: System, layout: Layout) -> None:
        super().__init__(system, layout)
        self.run = run_function(system)
        self.world = "const " * (not system.exclusive) + "weft_World *"
        self.event = system.handles.c_name if system.handles else ""
        self.emits = bool(system.emits)
        self.draws = system.draws
        self.restrict = "WEFT_RESTRICT " * (not system.looks_up_its_writes)
        self.vectorised = not self.draws and not system.serial and not system.part_of
        self.queue_may_move = system.exclusive or system.handles in system.emits
        if system.per_entity:
            self.loop = "cursor" if system.exclusive else "pages"
        else:
            self.loop = "events" if system.handles else "once"
