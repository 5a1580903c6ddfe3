"""Each system key, alone and in pairs, on each kind of system: its schema, its C, and a model of
what it must do in the world of system_keys.c."""

import itertools
from dataclasses import dataclass

KEYS = {
    "for": ["a", "b"],
    "edits": ["Mark"],
    "spawns": ["Spark"],
    "destroys": True,
    "any": ["Red", "Blue"],
    "every": 2,
    "order_by": "-Unit.rank",
    "reduces": {"Totals.ids": "sum"},
    "grain": 2,
    "scratch": "Pad",
    "local": True,
    "confirmed": True,
}
KINDS = {
    "rows": {"reads": ["Unit"]},
    "once": {},
    "exclusive": {"reads": ["Unit"], "exclusive": True},
    "watcher": {"changed": ["Unit"]},
    "ui": {"reads": ["Unit"], "phase": "ui"},
    "handler": {"handles": "Hit"},
    "subject": {"handles": "Hit", "for": ["a", "b"], "reads": ["Unit"]},
    "listener": {"handles": "Hit", "local": True},
    "machine": {"states": {"idle": {"update": "visit"}}},
    "hearer": {
        "states": {
            "idle": {"update": "visit", "transitions": {"on": "Hit.a", "do": "hear", "to": "idle"}}
        }
    },
    "tree": {"root": {"do": "visit"}},
}
SECTIONS = {"machine": "machines", "hearer": "machines", "tree": "trees"}
DATA = {
    "name": "game",
    "structs": {"Pad": {"fields": {"numbers": {"type": "i32", "count": 9}}}},
    "components": {
        "Unit": {"fields": {"id": "i32", "rank": "f32"}},
        "Mark": {"fields": {"step": "i32", "by": "entity"}},
        "Red": {},
        "Blue": {},
    },
    "singletons": {
        "Gate": {"fields": {"open": "Case"}},
        "Totals": {"fields": {"ids": "i32"}},
        "Shown": {"local": True, "fields": {"ids": "i32"}},
    },
    "events": {"Hit": {"fields": {"a": "entity", "b": "entity"}}},
    "prefabs": {"Spark": {}},
}

# As in system_keys.c. Units have the ids 1 to 5.
NOBODY, BARE, DEAD = 0, 6, 7
RANKS = {1: 3, 2: -1, 3: 2, 4: 5, 5: 3}
COLOURED = {1, 2, 3, 5}
HITS = [(1, 4), (3, BARE), (DEAD, 2), (3, 5)]
VICTIM, STEPS = 3, 3


@dataclass(frozen=True)
class Case:
    kind: str
    keys: tuple[str, ...]

    @property
    def name(self):
        return "_".join([self.kind, *self.keys])

    @property
    def title(self):
        return self.name.title().replace("_", "")

    def has(self, *keys):
        return any(key in self.keys or key in KINDS[self.kind] for key in keys)

    @property
    def is_local(self):
        return self.has("local", "phase") and self.kind not in SECTIONS

    @property
    def has_rows(self):
        return self.kind in SECTIONS or self.has("reads", "changed", "any", "order_by")

    @property
    def is_refused(self):
        handles = self.has("handles")
        is_split = self.has_rows and not self.has("handles", "exclusive", "order_by")
        rules = [
            self.kind in SECTIONS and self.has("for", "local", "confirmed"),
            self.has("for") and not handles,
            handles and self.has("any") and not self.has("for"),
            handles and self.has("every", "order_by"),
            self.is_local and self.has("edits", "spawns", "destroys", "exclusive", "changed"),
            self.has("every") and self.has("phase"),
            self.has("reduces") and (not is_split or self.kind == "hearer"),
            self.has("grain") and (not is_split or self.is_local),
            self.has("confirmed") and not (handles and self.is_local),
        ]
        return any(rules)

    def declaration(self):
        body = KINDS[self.kind] | {key: KEYS[key] for key in self.keys}
        if self.has("reduces") and self.is_local:
            body["reduces"] = {"Shown.ids": "sum"}
        return body | {"when": {"Gate.open": self.name}}

    def code(self, prefix):
        """In which $ stands for the prefix."""
        other = "it.other" if self.has("for") else "weft_null_entity()"
        effects = {
            "scratch": "it.scratch->numbers[8] = id; id = it.scratch->numbers[8];",
            "edits": "$Mark_set_later(it.outbox, it.entity, mark_by(it.world, it.entity));",
            "spawns": "weft_Entity spark = $Spark_spawn_later(it.outbox); (void)spark;",
            "destroys": f"if (id == {VICTIM}) weft_destroy_later(it.outbox, it.entity);",
            "reduces": f"it.{'shown' if self.is_local else 'totals'}->ids += id;",
        }
        lines = ["int id = id_of(it.entity);", *(c for key, c in effects.items() if self.has(key))]
        if self.has("edits") and self.has("spawns"):
            lines.append("$Mark_set_later(it.outbox, spark, mark_by(it.world, spark));")
        lines.append(f"note_visit(id, {other}, it.dt);")
        function = f"${self.name}_{'visit' if self.kind in SECTIONS else 'system'}"
        text = f'#include "game/{self.name}.h"\n'
        text += f"static void {function}(${self.name}_Row it) {{ {' '.join(lines)} }}\n"
        if self.kind == "hearer":
            text += f"static void ${self.name}_hear(${self.name}_Row it, const $Hit *hit) "
            text += f"{{ (void)hit; {function}(it); }}\n"
        return text.replace("$", prefix)

    def call(self, prefix):
        mind = f"{prefix}{self.title}_id" if self.kind in SECTIONS else "NULL"
        return f'play("{self.name}", {prefix}Case_{self.name}, {mind});'


def all_cases():
    choices = [keys for size in (1, 2) for keys in itertools.combinations(KEYS, size)]
    return [
        Case(kind, keys)
        for kind, base in KINDS.items()
        for keys in choices
        if not set(keys) & set(base)
    ]


def schema_of(cases, prefix=""):
    schema = DATA | {"prefix": prefix, "enums": {"Case": ["none", *(each.name for each in cases)]}}
    for case in cases:
        section = schema.setdefault(SECTIONS.get(case.kind, "systems"), {})
        section[case.title if case.kind in SECTIONS else case.name] = case.declaration()
    return schema


class Model:
    def __init__(self, case):
        self.case, self.alive = case, {*RANKS, BARE}
        self.visits, self.pending, self.marks = [], [], {}
        self.sparks = self.total = 0
        self.seen = False

    def _matches(self, entity):
        needs_unit = self.case.has_rows and entity not in RANKS
        uncoloured = self.case.has("any") and entity not in COLOURED
        return entity in self.alive and not needs_unit and not uncoloured

    def _visit(self, step, entity, other=NOBODY, dt=1):
        self.visits.append(f"{step}:{entity},{other},{dt}")
        self.pending.append(entity)

    def _settle(self, step):
        for entity in self.pending:
            self.sparks += self.case.has("spawns")
            if self.case.has("edits") and entity in self.alive:
                self.marks[entity] = step
            if self.case.has("destroys") and entity == VICTIM:
                self.alive.discard(entity)
        self.pending = []

    def _handle(self, step):
        for a, b in HITS:
            if self.case.has("for"):
                for entity, other in (a, b), (b, a):
                    if self._matches(entity):
                        self._visit(step, entity, other)
                self._settle(step)
            elif self.case.kind != "hearer":
                self._visit(step, NOBODY)
            elif self._matches(a):
                self._visit(step, a)
        self._settle(step)

    def _loop(self, step):
        case = self.case
        rows = list(filter(self._matches, RANKS)) if case.has_rows else [NOBODY]
        rows = [] if case.has("changed") and self.seen else rows
        self.seen = True
        for entity in sorted(rows, key=lambda each: -RANKS[each]) if case.has("order_by") else rows:
            self._visit(step, entity, dt=KEYS["every"] if case.has("every") else 1)
        self.total = sum(rows) if case.has("reduces") else 0
        self._settle(step)

    def trace(self):
        """The line that system_keys.c prints."""
        case = self.case
        for step in range(STEPS):
            if case.has("handles") or case.kind == "hearer":
                self._handle(step)
            if not case.has("handles") and not (case.has("every") and step % KEYS["every"]):
                self._loop(step)
        units = [f"{each}@{self.marks.get(each, -1)}" for each in sorted(self.alive)]
        marked = self.sparks if case.has("edits") else 0
        ending = f"sparks={self.sparks} marked={marked} total={self.total}"
        return " ".join([case.name, *self.visits, *units, ending])
