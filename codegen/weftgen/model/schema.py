"""A checked schema. Later stages read this, and never the YAML."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from ..syntax.diagnostics import Place
from ..syntax.grammar import FRAME_PHASES, PHASES

if TYPE_CHECKING:
    from .behaviour import Behaviour

# A bool, int, float or str; a Declaration or None for a name; a list for an array or a list; a
# dict by field name for a struct. Values are shared, so never change one in place.
Value = Any


@dataclass(eq=False)
class Module:
    """One schema file."""

    name: str
    path: str
    place: Place
    standard: bool
    prefix: str = ""
    doc: str = ""
    imports: list["Module"] = field(default_factory=list)  # transitively, each before its users
    includes: list[str] = field(default_factory=list)
    enums: list["Enum"] = field(default_factory=list)
    records: list["Record"] = field(default_factory=list)  # each after those that it contains
    buffers: list["Buffer"] = field(default_factory=list)
    catalogs: list["Catalog"] = field(default_factory=list)
    entries: list["Entry"] = field(default_factory=list)
    prefabs: list["Prefab"] = field(default_factory=list)
    queries: list["Query"] = field(default_factory=list)
    systems: list["System"] = field(default_factory=list)
    behaviours: list["Behaviour"] = field(default_factory=list)  # machines and trees

    @property
    def qualifier(self) -> str:
        """What precedes the dot in `weft.Position`."""
        return "weft" if self.standard else self.name


@dataclass(eq=False)
class Declaration:
    name: str
    place: Place
    module: Module
    doc: str = ""
    was: list[str] = field(default_factory=list)

    noun: ClassVar[str]

    @property
    def c_name(self) -> str:
        return self.module.prefix + self.name

    def __str__(self) -> str:
        return f"{self.noun} '{self.name}'"


@dataclass(frozen=True)
class Primitive:
    name: str
    c_name: str
    size: int
    zero: Value
    low: int = 0  # low < high only for integers
    high: int = 0


@dataclass(frozen=True)
class String:
    capacity: int
    is_file: bool = False


@dataclass(eq=False)
class EnumValue(Declaration):
    noun = "enum value"
    enum: "Enum | None" = None
    number: int = 0

    @property
    def c_name(self) -> str:
        assert self.enum
        return f"{self.enum.c_name}_{self.name}"


@dataclass(eq=False)
class Enum(Declaration):
    noun = "enum"
    values: dict[str, EnumValue] = field(default_factory=dict)


@dataclass(eq=False)
class Field:
    name: str
    place: Place
    type: "Type"
    default: Value = None
    count: int = 0  # of an array
    capacity: int = 0  # of a list
    min: int | float | None = None
    max: int | float | None = None
    doc: str = ""
    was: list[str] = field(default_factory=list)
    saved: bool = True

    @property
    def length(self) -> int:
        return self.count or self.capacity or 1


@dataclass(eq=False)
class Record(Declaration):
    """Anything that becomes a C struct."""

    fields: dict[str, Field] = field(default_factory=dict)
    faulty_fields: set[str] = field(default_factory=set)  # already reported
    saved: bool = True
    size: int = 1  # in bytes, about: it serves only the limits
    depth: int = 1

    @property
    def default(self) -> Value:
        return {name: member.default for name, member in self.fields.items()}


@dataclass(eq=False)
class Struct(Record):
    noun = "struct"


@dataclass(eq=False)
class Component(Record):
    noun = "component"
    requires: list["Component"] = field(default_factory=list)
    needs: list["Component"] = field(default_factory=list)  # requires, transitively
    removed_event: "Event | None" = None

    @property
    def is_tag(self) -> bool:
        return not self.fields and not self.faulty_fields


@dataclass(eq=False)
class Singleton(Record):
    noun = "singleton"
    input: bool = False


@dataclass(eq=False)
class Event(Record):
    noun = "event"


@dataclass(eq=False)
class Buffer(Declaration):
    noun = "buffer"
    item: Struct | None = None
    saved: bool = True


@dataclass(eq=False)
class Catalog(Declaration):
    """Its name is that of its field type, such as `texture`."""

    noun = "catalog"
    section: str = ""
    entry: Struct | None = None

    @property
    def c_type(self) -> str:
        return self.module.prefix + self.name.title().replace("_", "")


@dataclass(eq=False)
class Entry(Declaration):
    noun = "entry"
    catalog: Catalog | None = None
    value: Value = None
    id: int = 0

    @property
    def c_name(self) -> str:
        assert self.catalog
        return f"{self.module.prefix}{self.catalog.name}_{self.name}"


@dataclass(frozen=True)
class PrefabNode:
    parent: int
    parts: dict[Component, Value]


@dataclass(eq=False)
class Prefab(Declaration):
    noun = "prefab"
    nodes: list[PrefabNode] = field(default_factory=list)  # the root, then its descendants
    id: int = 0


@dataclass(frozen=True)
class Member:
    """A pointer in a row."""

    record: Component | Singleton
    writes: bool
    optional: bool
    place: Place


@dataclass(eq=False)
class Query(Declaration):
    noun = "query"
    members: list[Member] = field(default_factory=list)
    required: list[Component] = field(default_factory=list)
    excluded: list[Component] = field(default_factory=list)

    @property
    def writes(self) -> list[Component | Singleton]:
        return [member.record for member in self.members if member.writes]

    @property
    def reads(self) -> list[Component | Singleton]:
        return [member.record for member in self.members if not member.writes]


@dataclass(frozen=True)
class Condition:
    singleton: Singleton
    field: Field
    values: list[Value]


@dataclass(eq=False)
class System(Query):
    noun = "system"
    phase: str = "update"
    exclusive: bool = False
    serial: bool = False
    watches: dict[Component, bool] = field(default_factory=dict)  # true: by value
    lookups: list[Component | Singleton | Buffer] = field(default_factory=list)
    emits: list[Event] = field(default_factory=list)
    handles: Event | None = None
    conditions: list[Condition] = field(default_factory=list)
    after: dict["System", Place] = field(default_factory=dict)
    before: dict["System", Place] = field(default_factory=dict)
    part_of: "Behaviour | None" = None

    @property
    def draws(self) -> bool:
        """Whether it runs for each frame, and not for each step."""
        return self.phase in FRAME_PHASES

    @property
    def per_entity(self) -> bool:
        named = any(isinstance(member.record, Component) for member in self.members)
        return named or bool(self.required or self.excluded or self.watches)

    @property
    def looks_up_its_writes(self) -> bool:
        return not set(self.lookups).isdisjoint(self.writes)

    @property
    def splits(self) -> bool:
        """Whether its pages may run on different threads."""
        writes_singleton = any(isinstance(record, Singleton) for record in self.writes)
        alone = self.exclusive or self.serial or self.looks_up_its_writes or writes_singleton
        return self.per_entity and not alone and not self.draws


@dataclass
class Stage:
    """Neighbouring systems that may run at the same time."""

    phase: str
    systems: list[System]
    reason: str  # why the first could not join the stage before


@dataclass(frozen=True)
class AssetFile:
    """A file that a `file` value names."""

    path: str  # absolute
    name: str  # what the game sees: the module's name, then the path from the module's folder
    place: Place


@dataclass
class Schema:
    modules: list[Module]  # imports first, the root last
    stages: list[Stage]
    files: list[AssetFile]

    @property
    def root(self) -> Module:
        return self.modules[-1]

    @property
    def systems(self) -> list[System]:
        return [system for stage in self.stages for system in stage.systems]

    @property
    def phases(self) -> dict[str, list[System]]:
        """Every phase, with its systems, in running order."""
        systems = self.systems
        return {phase: [each for each in systems if each.phase == phase] for phase in PHASES}


Type = Primitive | String | Enum | Record | Catalog


def _integer(name: str) -> Primitive:
    bits = int(name[1:])
    if name[0] == "u":
        return Primitive(name, f"uint{bits}_t", bits // 8, 0, 0, 2**bits - 1)
    return Primitive(name, f"int{bits}_t", bits // 8, 0, -(2 ** (bits - 1)), 2 ** (bits - 1) - 1)


BUILT_IN: dict[str, Primitive | String] = {
    "bool": Primitive("bool", "bool", 1, False),
    **{sign + bits: _integer(sign + bits) for sign in "iu" for bits in ("8", "16", "32", "64")},
    "f32": Primitive("f32", "float", 4, 0.0),
    "f64": Primitive("f64", "double", 8, 0.0),
    "vec2": Primitive("vec2", "weft_Vec2", 8, {"x": 0.0, "y": 0.0}),
    "color": Primitive("color", "weft_Color", 4, {"r": 0, "g": 0, "b": 0, "a": 0}),
    "entity": Primitive("entity", "weft_Entity", 8, None),
    "prefab": Primitive("prefab", "weft_Prefab", 4, None),
    "file": String(255, is_file=True),
}


def type_name(of: Type) -> str:
    """As a schema writes it."""
    if isinstance(of, String):
        return "file" if of.is_file else f"string({of.capacity})"
    return of.name


def type_default(of: Type) -> Value:
    if isinstance(of, Primitive):
        return of.zero
    if isinstance(of, Enum):
        return next(iter(of.values.values()), None)
    if isinstance(of, Record):
        return of.default
    return "" if isinstance(of, String) else None


def type_size(of: Type) -> int:
    if isinstance(of, Primitive | Record):
        return of.size
    return of.capacity + 1 if isinstance(of, String) else 4
