"""Checks `initial`, and looks for the singleton that was meant to be one."""

from ..model.schema import Singleton
from ..syntax import grammar
from ..syntax.nodes import Mapping
from .reader import TYPES, Reader
from .values import read_record


def check_initial(reader: Reader, root: Mapping) -> None:
    """Each file has its say after those that it imports."""
    for name, node in reader.mapping(root.get("initial"), "'initial'").entries.values():
        if singleton := reader.find(name, TYPES, (Singleton,), "'initial' sets"):
            before = singleton.initial or singleton.default
            singleton.initial = read_record(reader, node, singleton, before)


def warn_of_hidden_singletons(reader: Reader) -> None:
    for record in reader.module.records:
        if not isinstance(record, Singleton) or record.name in grammar.YIELDING_STANDARD_NAMES:
            continue
        for hidden in reader.candidates(TYPES, f"weft.{record.name}"):
            if isinstance(hidden, Singleton) and hidden is not record:
                module = hidden.module.name.replace("_", "/")
                cause = f"{record} hides the one in {module}, which goes on using its own"
                hint = (
                    f"to set that one's values, remove this and write "
                    f"initial: {{{record.name}: {{...}}}}; otherwise rename this, with 'was'"
                )
                reader.diagnostics.warn(record.place, cause, hint)
