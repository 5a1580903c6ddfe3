"""Checks that no two C names collide, nor two of the numbers that stand for names."""

from collections.abc import Iterable, Iterator

from ..model import reserved
from ..model.names import digest, field_name, key_constant, member_name, run_function, snake_case
from ..model.schema import (
    BareItem,
    Component,
    Declaration,
    Entry,
    Event,
    Module,
    Prefab,
    Record,
    Singleton,
    Union,
)
from ..syntax.diagnostics import Diagnostics, Place

OWN_PREFIXES = ("weft_", "weftp_")

Claim = tuple[str, str, Place]  # a C name, what it is for, and where that is declared


def _suffixes(record: Record) -> str:
    if isinstance(record, Component):
        own = " _find _count _Key _Iter _iter _next" if record.key else " _mut"
        return "_id _add _has _remove" + f" _set _get _default{own}" * (not record.is_tag)
    if isinstance(record, Singleton):
        return "_id _get _mut _default" + (" _Initial" if record.initial else "")
    return "_id _emit _default" if isinstance(record, Event) else "_default"


def _claims(module: Module) -> Iterator[Claim]:
    def claim(owner: Declaration, suffixes: str) -> Iterator[Claim]:
        for suffix in suffixes.split(" "):
            yield owner.c_name + suffix, str(owner), owner.place

    for name in (key_constant(module), f"{module.name}_world_create"):
        yield name, f"the schema '{module.name}'", module.place
    for constant in module.constants:
        yield from claim(constant, "")
    kinds = [
        record.kinds for record in module.records if isinstance(record, Union) and record.kinds
    ]
    for enum in [*module.enums, *kinds]:
        for each in [enum, *enum.values.values()]:
            yield from claim(each, "")
    for record in module.records:
        yield from claim(record, " " + _suffixes(record))
    for buffer in module.buffers:
        yield from claim(buffer, "_id _count _get _mut _resize")
        if isinstance(buffer.item, BareItem):
            yield from claim(buffer, "_Item _Text")
    for catalog in module.catalogs:
        yield catalog.c_type, str(catalog), catalog.place
        yield from claim(catalog, "_id _entry _names")
    for entry in module.entries:
        yield from claim(entry, "")
    for prefab in module.prefabs:
        yield from claim(prefab, "_prefab _spawn _spawn_many")
    for query in module.queries:
        yield from claim(query, "_Iter _iter _next _count")
    for system in module.systems:
        yield from claim(system, "_Row _system _system_page _system_portable _system_avx2")
        yield run_function(system), str(system), system.place
    for owner in module.behaviours:
        for function in owner.functions.values():
            what = f"function '{function.name}' of {owner}"
            yield f"{owner.system.c_name}_{function.name}", what, function.place


def _later_claims(modules: list[Module]) -> Iterator[Claim]:
    """Several systems may ask for the same functions."""
    systems = [system for module in modules for system in module.systems]
    for component in dict.fromkeys(each for system in systems for each in system.edits):
        for verb in ("add", "remove") if component.is_tag else ("add", "set", "remove"):
            yield f"{component.c_name}_{verb}_later", str(component), component.place
    for prefab in dict.fromkeys(each for system in systems for each in system.spawns):
        yield f"{prefab.c_name}_spawn_later", str(prefab), prefab.place


def _report_clashes(claims: Iterable[Claim], noun: str, diagnostics: Diagnostics) -> None:
    owners: dict[str, Claim] = {}
    reported: set[tuple[Place, Place]] = set()
    for claim in claims:
        name, what, place = claim
        _, first, other = owner = owners.setdefault(name, claim)
        if owner is not claim and (place, other) not in reported:
            reported.add((place, other))
            hint = "rename one" + ", or give one file a prefix" * (place.source is not other.source)
            diagnostics.error(
                place, f"{what} and {first} both need the {noun} '{name}'", hint, other
            )


def _check_members(module: Module, diagnostics: Diagnostics) -> None:
    data = [r for r in module.records if isinstance(r, Component | Singleton)]
    _report_clashes(
        ((snake_case(r.name), str(r), r.place) for r in data), "row member", diagnostics
    )
    for record in module.records:
        fields = record.fields.values()
        claims = ((field_name(f.name), f"field '{f.name}'", f.place) for f in fields)
        _report_clashes(claims, "C name", diagnostics)
    for query in [*module.queries, *module.systems]:
        if len({member.record.module for member in query.members}) > 1:
            claims = ((member_name(query, m), str(m.record), m.place) for m in query.members)
            _report_clashes(claims, "row member", diagnostics)


def check_c_names(modules: list[Module], diagnostics: Diagnostics) -> None:
    claims: list[Claim] = []
    for module in modules:
        _check_members(module, diagnostics)
        own = list(_claims(module))
        claims += own
        refused: set[Place] = set()
        constants = {constant.c_name for constant in module.constants}
        for name, what, place in [] if module.standard else own:
            taken = name.startswith(OWN_PREFIXES) or reserved.is_taken(name, name in constants)
            if taken and place not in refused:
                refused.add(place)
                cause = f"{what} needs the C name '{name}', which Weft or a system header has taken"
                diagnostics.error(place, cause, "rename it, or give this file a prefix")
    _report_clashes([*claims, *_later_claims(modules)], "C name", diagnostics)


def number_names(modules: list[Module], diagnostics: Diagnostics) -> None:
    """Gives prefabs and entries ids that depend only on their own module and its imports, so that
    a library's constants hold in every game."""
    owners: dict[int, Prefab | Entry] = {}
    for module in modules:
        named: list[Prefab | Entry] = [*module.prefabs, *module.entries]
        for each in named:
            text = f"{module.name}.{each.c_name}"
            while (other := owners.get(digest(text, 31))) and (
                other.module is module or other.module in module.imports
            ):
                text += "'"
            if other:
                cause = f"the names of {each} and {other} have the same hash"
                diagnostics.error(each.place, cause, "rename one", other.place)
            each.id = digest(text, 31)
            owners[each.id] = each
