"""A checked schema. Later stages read this, and never the YAML."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from ..syntax.diagnostics import Place
from ..syntax.grammar import FRAME_PHASES, PHASES

if TYPE_CHECKING:
    from .behaviour import Behaviour

# A bool, int, float or str; a Declaration or None for a name; a list for an array or a list; a
# dict by field name for a struct, and for a union's kind and live case; a tuple of names for
# flags; a Link for an entity of a prefab. Values are shared, so never change one in place.
Value = Any

KIND_SUFFIX = "_Kind"  # ends the name of the enum of a union's cases


@dataclass(frozen=True)
class Package:
    """How `weft pack` labels a game. Whatever is not given is empty."""

    title: str = ""
    version: str = ""
    icon: str = ""  # its path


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
    version: int | None = None
    package: Package | None = None
    constants: list["Constant"] = field(default_factory=list)
    enums: list["Enum"] = field(default_factory=list)  # flags too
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
class Constant(Declaration):
    noun = "constant"
    text: str = ""  # each use reads it as the type that is wanted there; "" after a fault
    value: int | float = 0
    type: Primitive | None = None  # None for C's int


@dataclass(eq=False)
class EnumValue(Declaration):
    noun = "enum value"
    enum: "Enum | None" = None
    number: int = 0

    @property
    def c_name(self) -> str:
        assert self.enum
        return f"{self.module.prefix}{self.enum.name.removesuffix(KIND_SUFFIX)}_{self.name}"


@dataclass(eq=False)
class Enum(Declaration):
    noun = "enum"
    values: dict[str, EnumValue] = field(default_factory=dict)
    base: Primitive | None = None  # None for a C enum


@dataclass(eq=False)
class Flags(Enum):
    """Each value's number is that of its bit."""

    noun = "set of flags"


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
    case: EnumValue | None = None  # in a union

    @property
    def length(self) -> int:
        return self.count or self.capacity or 1

    @property
    def is_single(self) -> bool:
        return not self.count and not self.capacity


@dataclass(eq=False)
class Record(Declaration):
    """Anything that becomes a C struct."""

    fields: dict[str, Field] = field(default_factory=dict)
    faulty_fields: set[str] = field(default_factory=set)  # already reported
    saved: bool = True
    size: int = 1  # in bytes, about: it serves only the limits
    depth: int = 1
    holds_entities: bool = False

    @property
    def default(self) -> Value:
        return {name: member.default for name, member in self.fields.items()}


@dataclass(eq=False)
class Struct(Record):
    noun = "struct"


@dataclass(eq=False)
class Union(Struct):
    """Its fields are `kind`, and then one for each case that holds something."""

    noun = "union"
    kinds: Enum | None = None

    def in_case(self, case: EnumValue | None) -> Value:
        held = self.fields.get(case.name) if case else None
        return {"kind": case} | ({held.name: held.default} if held and held.case else {})

    @property
    def default(self) -> Value:
        return self.in_case(type_default(self.kinds) if self.kinds else None)


@dataclass(eq=False)
class BareItem(Struct):
    """Wraps the item of a buffer that is no struct, as its one field."""

    @property
    def only(self) -> Field:
        return next(iter(self.fields.values()))


@dataclass(eq=False)
class Component(Record):
    noun = "component"
    requires: list["Component"] = field(default_factory=list)
    needs: list["Component"] = field(default_factory=list)  # requires, transitively
    removed_event: "Event | None" = None
    key: list[Field] = field(default_factory=list)
    dies_with_target: bool = False  # when_gone: destroy

    @property
    def targets(self) -> list[Field]:
        return [each for each in self.key if each.type is BUILT_IN["entity"]]

    @property
    def is_tag(self) -> bool:
        return not self.fields and not self.faulty_fields


@dataclass(eq=False)
class Singleton(Record):
    noun = "singleton"
    input: bool = False
    local: bool = False
    settings: bool = False
    initial: Value = None


@dataclass(eq=False)
class Event(Record):
    noun = "event"
    input: bool = False


@dataclass(eq=False)
class Buffer(Declaration):
    noun = "buffer"
    item: Struct | None = None
    saved: bool = True
    local: bool = False
    settings: bool = False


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
class Link:
    """An entity field's value in a prefab: another of its entities."""

    name: str
    place: Place
    node: int | None = None  # None until the whole prefab is known


@dataclass(frozen=True)
class PrefabNode:
    parent: int
    parts: dict[Component, Value]
    linked: frozenset[Component] = frozenset()  # the parts that may hold a Link
    base: "Prefab | None" = None  # of a child: what it names, or first extends
    id: str = ""
    id_place: Place | None = None  # None where only an inner prefab can name it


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
    partial: bool = False  # of a singleton that the system reduces


@dataclass(eq=False)
class Query(Declaration):
    noun = "query"
    members: list[Member] = field(default_factory=list)
    required: list[Component] = field(default_factory=list)
    excluded: list[Component] = field(default_factory=list)
    alternatives: list[Component] = field(default_factory=list)  # `any`

    @property
    def writes(self) -> list[Component | Singleton]:
        return [member.record for member in self.members if member.writes]

    @property
    def reads(self) -> list[Component | Singleton]:
        return [member.record for member in self.members if not member.writes]

    def excludes(self, component: Component) -> bool:
        """Whether no row can have it, for itself or for one that it requires."""
        return any(each in self.excluded for each in [component, *component.needs])


@dataclass(frozen=True)
class Condition:
    singleton: Singleton
    field: Field
    values: list[Value]


@dataclass(frozen=True)
class NumberPlace:
    """Numbers of one type, side by side in a component or a singleton."""

    record: Component | Singleton
    path: tuple[str, ...]
    type: Primitive
    count: int
    saved: bool

    def __str__(self) -> str:
        return ".".join([self.record.name, *self.path])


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
    subjects: list[Field] = field(default_factory=list)  # `for`
    edits: list[Component] = field(default_factory=list)
    spawns: list[Prefab] = field(default_factory=list)
    may_spawn: bool = False
    may_destroy: bool = False
    every: int = 0
    order_by: NumberPlace | None = None
    descending: bool = False
    reductions: dict[NumberPlace, str] = field(default_factory=dict)
    grain: int = 0
    scratch: Struct | None = None
    local: bool = False  # those that draw are too
    confirmed: bool = False
    written_buffers: list[Buffer] = field(default_factory=list)  # local ones

    @property
    def edits_later(self) -> bool:
        return bool(self.edits) or self.may_spawn or self.may_destroy

    @property
    def reduced(self) -> list[Component | Singleton]:
        return [member.record for member in self.members if member.partial]

    @property
    def draws(self) -> bool:
        """Whether it runs for each frame, and not for each step."""
        return self.phase in FRAME_PHASES

    @property
    def per_entity(self) -> bool:
        named = any(isinstance(member.record, Component) for member in self.members)
        return named or bool(self.required or self.excluded or self.alternatives or self.watches)

    @property
    def looks_up_its_writes(self) -> bool:
        return not set(self.lookups).isdisjoint(set(self.writes) - set(self.reduced))

    @property
    def one_thread_because(self) -> str:
        """Why its rows cannot be shared among threads, or "" when they can."""
        written = [m.record for m in self.members if m.writes and not m.partial]
        reasons = {
            "it handles an event": self.handles,
            "it names no component": not self.per_entity,
            "it is exclusive": self.exclusive,
            "it is no part of the simulation": self.local,
            "it is serial": self.serial,
            "it has 'order_by'": self.order_by,
            "it looks up what it writes": self.looks_up_its_writes,
            "it writes a singleton": any(isinstance(each, Singleton) for each in written),
        }
        return next((reason for reason, holds in reasons.items() if holds), "")

    @property
    def splits(self) -> bool:
        """Whether its pages may run on different threads."""
        return not self.one_thread_because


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
    warnings: list[str] = field(default_factory=list)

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


def primitive(name: str) -> Primitive:
    found = BUILT_IN[name]
    assert isinstance(found, Primitive)
    return found


def type_name(of: Type) -> str:
    """As a schema writes it."""
    if isinstance(of, String):
        return "file" if of.is_file else f"string({of.capacity})"
    return of.name


def type_default(of: Type) -> Value:
    if isinstance(of, Primitive):
        return of.zero
    if isinstance(of, Flags):
        return ()
    if isinstance(of, Enum):
        return next(iter(of.values.values()), None)
    if isinstance(of, Record):
        return of.default
    return "" if isinstance(of, String) else None


def type_size(of: Type) -> int:
    if isinstance(of, Primitive | Record):
        return of.size
    if isinstance(of, Enum) and of.base:
        return of.base.size
    return of.capacity + 1 if isinstance(of, String) else 4


def holds_entities(of: Type) -> bool:
    return of.holds_entities if isinstance(of, Record) else of is BUILT_IN["entity"]


def is_local(data: Component | Singleton | Buffer) -> bool:
    return not isinstance(data, Component) and data.local


def is_integer(of: Type) -> bool:
    return isinstance(of, Primitive) and of.low < of.high


def is_number(of: Type) -> bool:
    return is_integer(of) or (isinstance(of, Primitive) and of.name in ("f32", "f64"))
