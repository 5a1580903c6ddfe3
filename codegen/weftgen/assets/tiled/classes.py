"""Which prefab a class stands for."""

from collections import defaultdict

from ...model.schema import Entry, Prefab
from ...syntax.diagnostics import quote
from .document import Item
from .lenience import Lenience, folded
from .parse import Layer
from .settings import Names


class Classes:
    def __init__(self, names: Names, rules: list[Entry], lenience: Lenience) -> None:
        """rules are the entries of `map_classes`."""
        self.names, self.lenience = names, lenience
        self.by_folded_name: dict[str, list[Prefab]] = defaultdict(list)
        for name, prefab in names.prefabs.items():
            self.by_folded_name[folded(name)].append(prefab)
        # By class and layer, either of which may be empty. A prefab of None spawns plain.
        self.rules: dict[tuple[str, str], Prefab | None] = {}
        for rule in rules:
            kind, layer = rule.value["class"], rule.value["layer"]
            key = folded(kind or ("" if layer else rule.name)), folded(layer)
            self.rules[key] = rule.value["prefab"] or None
        self.reported: set[str] = set()

    def find(self, kind: str, layer: Layer | None = None) -> tuple[bool, Prefab | None]:
        """Whether anything matched, and its prefab. The innermost layer's rule comes first."""
        places = [folded(name) for name in reversed(layer.look.names) if name] if layer else []
        for place in [*places, ""] if folded(kind) else []:
            if (folded(kind), place) in self.rules:
                return True, self.rules[folded(kind), place]
        alike = self.by_folded_name.get(folded(kind), [])
        if kind in self.names.prefabs or len(alike) == 1:
            return True, self.names.prefabs.get(kind) or alike[0]
        for place in places:
            if ("", place) in self.rules:
                return True, self.rules["", place]
        return False, None

    def report(self, kind: str, item: Item, required: bool) -> None:
        """For a class that matched nothing."""
        if required and self.lenience.strict:
            self.names.prefab(kind, item)
        if kind in self.reported:
            return
        self.reported.add(kind)
        if near := self.lenience.near_miss(kind, self.names.prefabs):
            hint = f"did you mean '{near}'? If not, list the class under `map_classes` as none"
            fault = item.fault(f"{quote(kind)} names no prefab", hint)
            self.lenience.excuse(fault, "it spawns plain")
