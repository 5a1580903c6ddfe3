"""The table through which live tuning reaches a game's defaults, times and maps."""

from ..model.behaviour import Behaviour, Machine, Seconds, Tree
from ..model.names import qualified, times_pointer
from ..model.schema import BareItem, Component, Record, Schema
from . import literals
from .tables import Members, Tables, designated, type_table


def is_tunable(record: Record) -> bool:
    is_tag = isinstance(record, Component) and record.is_tag
    return not (record.module.standard or is_tag or isinstance(record, BareItem))


def tunable_records(schema: Schema) -> list[Record]:
    return [record for module in schema.modules for record in module.records if is_tunable(record)]


def times_of(behaviour: Behaviour) -> list[Seconds]:
    """For each row of its table."""
    if isinstance(behaviour, Tree):
        return [node.seconds or (0, 0) for node in behaviour.nodes]
    assert isinstance(behaviour, Machine)
    return [way.after or (0, 0) for state in behaviour.states.values() for way in state.transitions]


def timed_behaviours(schema: Schema) -> list[Behaviour]:
    return [each for module in schema.modules for each in module.behaviours if times_of(each)]


def add_tunables(tables: Tables, externs: list[str], schema: Schema) -> str:
    """Gives the table's address."""
    types = [
        literals.braces([literals.string(qualified(record)), type_table(record)])
        for record in tunable_records(schema)
    ]
    times = []
    for behaviour in timed_behaviours(schema):
        pointer = times_pointer(behaviour.system)
        externs.append(f"void *{pointer}")
        row: Members = {
            "name": literals.string(qualified(behaviour.system)),
            "rows": f"&{pointer}",
            "count": len(times_of(behaviour)),
            "is_tree": isinstance(behaviour, Tree),
        }
        times.append(designated(row))
    members: Members = {
        "type_count": len(types),
        "times_count": len(times),
        "types": tables.add_array("weftp_TunableType", "Schema_Root_Types", types),
        "times": tables.add_array("weftp_TunableTimes", "Schema_Root_Times", times),
        "publish_defaults": "WEFTP_PUBLISH_DEFAULTS",
    }
    if any(module.standard and module.name == "weft_tiled" for module in schema.modules):
        members["reload_maps"] = "weftp_reload_maps"
        externs.append("void weftp_reload_maps(weft_World *world)")
    return tables.add_object("weftp_Tunables", "Schema_Root_Tunables", designated(members))
