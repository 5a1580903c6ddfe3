"""A system's row in the tables."""

from collections.abc import Iterable

from ..model.names import field_name, run_function
from ..model.schema import Component, Condition, NumberPlace, System
from . import literals
from .initializers import initialize
from .layout import Fired, Shadow, Store, id_constant
from .tables import Members, counted, designated, field_kind, identity, unnamed_array


def system_constant(system: System) -> str:
    return f"{system.c_name}_SystemId"


def id_list(stores: Iterable[Store]) -> str:
    return counted(map(id_constant, stores))


def _condition_row(condition: Condition) -> str:
    owner, field = condition.singleton, condition.field
    members: Members = {
        "singleton": id_constant(owner),
        "offset": f"offsetof({owner.c_name}, {field_name(field.name)})",
        "size": f"sizeof({literals.c_type(field.type)})",
        "values": counted(initialize(value, field.type, "")[0] for value in condition.values),
    }
    return designated(members)


def _watch_row(system: System, component: Component) -> str:
    members: Members = {
        "component": id_constant(component),
        "shadow": id_constant(Shadow(system, component)),
        "rewritten": system.exclusive or component in system.writes,
    }
    return designated(members)


def _offset(numbers: NumberPlace) -> str:
    return f"offsetof({numbers.record.c_name}, {'.'.join(map(field_name, numbers.path))})"


def _reduction_row(system: System, numbers: NumberPlace) -> str:
    members: Members = {
        "partial": system.reduced.index(numbers.record),
        "offset": _offset(numbers),
        "count": numbers.count,
        "kind": field_kind(numbers.type),
        "reducer": f"WEFT_REDUCE_{system.reductions[numbers].upper()}",
    }
    return designated(members)


def _plan_members(system: System) -> Members:
    """For the runtime, where it chooses the rows."""
    members: Members = {
        "scratch_size": f"sizeof({system.scratch.c_name})" if system.scratch else ""
    }
    if numbers := system.order_by:
        ordering: Members = {
            "component": id_constant(numbers.record),
            "offset": _offset(numbers),
            "kind": field_kind(numbers.type),
            "descending": system.descending,
        }
        members["order_by"] = designated(ordering)
    reductions = [_reduction_row(system, numbers) for numbers in system.reductions]
    if system.order_by or system.grain or reductions:
        fired: list[Store] = [Fired(system)] if system.watches else []
        members |= {
            "grain": system.grain,
            "reduced": id_list(system.reduced),
            "reduction_count": len(reductions),
            "reductions": unnamed_array("weft_Reduction", reductions),
            "required": id_list([*system.required, *fired]) or counted(["WEFT_ALIVE"]),
            "excluded": id_list(system.excluded),
            "any": id_list(system.alternatives),
        }
    return {"planner": "&weftp_planner" if any(members.values()) else ""} | members


def system_row(system: System, stage_end: str) -> str:
    conditions = [_condition_row(condition) for condition in system.conditions]
    watches = [_watch_row(system, component) for component in system.watches]
    switches = [condition.singleton for condition in system.conditions]
    unwritten = [each for each in [*system.watches, *switches] if each not in system.writes]
    readable: list[Store] = [*system.reads, *system.lookups, *unwritten]
    filters = [*system.required, *system.excluded, *system.alternatives]
    row: Members = {
        **identity(system),
        "run": run_function(system),
        "stage_end": stage_end,
        "exclusive": system.exclusive,
        "serial": system.serial,
        "splits": system.splits,
        "emits": bool(system.emits),
        "handles": id_constant(system.handles) if system.handles else "",
        "condition_count": len(conditions),
        "conditions": unnamed_array("weft_Condition", conditions),
        "watch_count": len(watches),
        "watches": unnamed_array("weft_Watch", watches),
        "fired": id_constant(Fired(system)) if watches else "",
        "readable": id_list(readable),
        "named": id_list([*readable, *system.writes, *filters, *system.emits]),
        "local": system.local,
        "confirmed": system.confirmed,
        "every": system.every,
        **_plan_members(system),
        "local_writes": id_list([*system.writes, *system.written_buffers] if system.local else []),
        "may_spawn": system.may_spawn,
        "may_destroy": system.may_destroy,
        "edits": id_list(system.edits),
        "spawns": counted(f"{prefab.c_name}_prefab" for prefab in system.spawns),
    }
    return f"[{system_constant(system)}] = {designated(row)}"
