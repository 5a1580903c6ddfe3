"""The keys that a schema may use. The checker and the editors' JSON Schema both read these."""

import re
from typing import NamedTuple


class Key(NamedTuple):
    shape: str  # a definition in the JSON Schema; "{x}" is a mapping from names to x
    doc: str


TYPE_NAME = re.compile(r"[A-Z][A-Za-z0-9]*")
LOWER_NAME = re.compile(r"[a-z][a-z0-9_]*")
CONSTANT_NAME = re.compile(r"[A-Z][A-Z0-9_]*")
MAX_NAME_LENGTH = 100

PHASES = ("startup", "input", "update", "physics", "late", "draw", "ui")
FRAME_PHASES = ("draw", "ui")

_DOC = {"doc": Key("text", "What it is for; becomes a comment in the generated C.")}
_WAS = {"was": Key("names", "Earlier names, so that old saves still load.")}
_SAVED = {"saved": Key("flag", "false: the simulation never reads it, so saves skip it.")}

FIELD = {
    "type": Key("type", "The field's type."),
    "default": Key("value", "Its value in a new component; zero when omitted."),
    "count": Key("size", "Makes it an array of exactly this many."),
    "capacity": Key("size", "Makes it a list of at most this many."),
    "min": Key("number", "The lowest value for defaults, prefabs and the inspector."),
    "max": Key("number", "The highest value for defaults, prefabs and the inspector."),
    **_DOC,
    **_WAS,
    **_SAVED,
}
CONSTANT = {
    "value": Key("number", "A number, or another constant."),
    "type": Key("text", "Its type in C. Default: int, or f32 for a fraction."),
    **_DOC,
}
ENUM = {
    "values": Key("enum_values", "The values, in order."),
    "type": Key("text", "The integer type that holds it, such as u8."),
    **_DOC,
    **_WAS,
}
ENUM_VALUE = {**_DOC, **_WAS}
UNION = {
    "cases": Key("{case}", "Each is null, or written like a field. The first is the default."),
    **_DOC,
    **_WAS,
}
CASE = {key: each for key, each in FIELD.items() if key != "saved"}
STRUCT = {"fields": Key("{field}", "Its fields, by name."), **_DOC, **_WAS, **_SAVED}
COMPONENT = {
    **STRUCT,
    "requires": Key("names", "Components that are added with it, and outlast it."),
    "on_remove": Key("flag", "Losing it sends the event NAMERemoved{entity, value}."),
    "key": Key("names", "The fields that its entities can be found by."),
    "when_gone": Key("text", "When an entity in its key dies: remove (the default) or destroy."),
}
_LOCAL = {
    "local": Key("flag", "Belongs to this machine: never saved, hashed or rolled back."),
    "settings": Key("flag", "Local, and kept in the player's folder."),
}
SINGLETON = {
    **STRUCT,
    "input": Key("flag", "Written before each step, and kept by replays."),
    **_LOCAL,
}
EVENT = {**STRUCT, "input": Key("flag", "A command: from a menu, into a later step.")}
BUFFER = {
    "type": Key("type", "The type of its items."),
    **{key: FIELD[key] for key in ("default", "min", "max")},
    **_DOC,
    **_WAS,
    **_SAVED,
    **_LOCAL,
}
CATALOG = {
    "type": Key("text", "The name of the field type that refers to an entry."),
    "entry": Key("text", "The struct that each entry is a value of."),
    **_DOC,
}
PREFAB = {
    "extends": Key("names", "Prefabs whose components and children it starts from."),
    "children": Key("children", "Prefabs, by name or written in place, spawned as its children."),
    "id": Key("text", "Of a child: what the prefab's entity fields call it."),
    **_DOC,
    **_WAS,
}
QUERY = {
    "reads": Key("names", "Components that the entity must have, and singletons: const members."),
    "writes": Key("names", "Components that the entity must have, and singletons: mutable."),
    "optional": Key("names", "Which of reads and writes may be absent; the member is then NULL."),
    "with": Key("names", "Components that the entity must have; no member."),
    "without": Key("names", "Components that the entity must not have."),
    "any": Key("names", "Components of which the entity must have at least one."),
    **_DOC,
}
SYSTEM = {
    **QUERY,
    "added": Key("names", "Only entities that gained one of these since it last ran."),
    "changed": Key("names", "Only entities that gained or changed one of these since it last ran."),
    "lookups": Key("names", "What it reads through it.world."),
    "emits": Key("names", "Events that it may send."),
    "handles": Key("text", "The event type that it runs once for."),
    "for": Key("names", "The event's one or two entity fields whose entities are the rows."),
    "edits": Key("names", "Components that it may add, set and remove with the _later calls."),
    "spawns": Key("names", "Prefabs that it may spawn later; true for weft_spawn_later alone."),
    "destroys": Key("flag", "It may call weft_destroy_later."),
    "every": Key("size", "Runs at every Nth step, with N times the dt."),
    "order_by": Key("text", "Component.field, a number; descending after a minus."),
    "reduces": Key("{text}", "For each Singleton.field: sum, min or max."),
    "grain": Key("size", "It is heavy: threads share it out this many rows at a time."),
    "scratch": Key("text", "A struct for each thread, as it.scratch."),
    "local": Key("flag", "No part of the simulation: runs once for a step, and writes local data."),
    "confirmed": Key("flag", "A local handler that gets only the events that are final."),
    "when": Key("{value}", "Runs only while each Singleton.field has one of the listed values."),
    "exclusive": Key("flag", "it.world is mutable. Runs alone."),
    "serial": Key("flag", "Touches state outside the world, so it stays on the calling thread."),
    "phase": Key("phase", "When in the step, or the frame, it runs. Default: update."),
    "after": Key("names", "Systems that run before it."),
    "before": Key("names", "Systems that run after it."),
    **_WAS,
}
_NOT_FOR_BEHAVIOURS = ("added", "changed", "handles", "for", "local", "confirmed", "was")
BEHAVIOUR_SYSTEM = {k: v for k, v in SYSTEM.items() if k not in _NOT_FOR_BEHAVIOURS}
_BEHAVIOUR = {
    **BEHAVIOUR_SYSTEM,
    "fields": Key("{field}", "More fields for its component, as its memory."),
    "requires": COMPONENT["requires"],
    **_WAS,
}
TRANSITION = {
    "to": Key("text", "The state that it leads to."),
    "on": Key("names", "Events that trigger it: Event, Event.entity_field, or Event.* for all."),
    "after": Key("value", "Not before this many seconds in the state; [least, most] for a range."),
    "if": Key("text", "A C function that must return true."),
    "unless": Key("text", "A C function that must return false."),
    "do": Key("text", "A C function that runs between the exit and the enter."),
}
MACHINE_TRANSITION = {
    **TRANSITION,
    "from": Key("names", "The states that it leaves. Default: all but the one that it leads to."),
}
STATE = {
    "enter": Key("text", "A C function that runs on entering."),
    "update": Key("text", "A C function that runs at each step."),
    "exit": Key("text", "A C function that runs on leaving."),
    "transitions": Key("transitions", "Ways out; the first that is ready is taken."),
    "external": Key("flag", "A prefab or C code selects it, so it needs no transition to it."),
    **ENUM_VALUE,
}
MACHINE = {
    "states": Key("{state}", "Its states, by name."),
    "initial": Key("text", "The state that it starts in. Default: the first."),
    "transitions": Key("machine_transitions", "Ways out of many states, tried before their own."),
    **_BEHAVIOUR,
}
TREE = {"root": Key("nodes", "The node that each step runs."), **_BEHAVIOUR}
_REACTIVE = {"reactive": Key("flag", "Starts at its first child in every step.")}
NODES = {
    "sequence": {"sequence": Key("nodes", "Runs these in turn, until one fails."), **_REACTIVE},
    "selector": {"selector": Key("nodes", "Runs these in turn, until one succeeds."), **_REACTIVE},
    "parallel": {
        "parallel": Key("nodes", "Runs all of these in each step."),
        "succeed": Key("text", "all (the default) or any: how many must succeed."),
    },
    "inverter": {"inverter": Key("nodes", "Swaps the success and failure of this.")},
    "repeat": {
        "repeat": Key("nodes", "Runs this again and again, until it fails."),
        "times": Key("value", "Succeeds after this many rounds. Default: never."),
    },
    "cooldown": {
        "cooldown": Key("nodes", "Runs this, and after its success fails for a while."),
        "seconds": Key("value", "How long; [least, most] for a range."),
    },
    "wait": {"wait": Key("value", "Succeeds after this many seconds; [least, most] for a range.")},
    "condition": {"condition": Key("text", "A C function that returns a bool.")},
    "do": {"do": Key("text", "A C function that returns nothing, and so succeeds at once.")},
    "action": {
        "action": Key("text", "A C function that returns a weft_Status."),
        "abort": Key("text", "A C function that runs when the action is interrupted."),
    },
}
PACKAGE = {
    "title": Key("text", "The game's name for people. Default: the program's."),
    "version": Key("text", "Of this release, such as 1.2.0."),
    "icon": Key("text", "A square PNG of at most 256 pixels, relative to this file."),
}
FILE = {
    "name": Key("text", "Names the generated files; lower_snake_case."),
    "prefix": Key("text", "Precedes this file's C names."),
    "import": Key("names", "Standard modules (weft/physics), or paths relative to this file."),
    "include": Key("names", "C headers that the generated header includes after this file's part."),
    "version": Key("number", "Of the game's saves. Raise it to run the upgrader on older ones."),
    "package": Key("package", "How `weft pack` labels the game."),
    "constants": Key("{constant}", "Numbers, for C and for this schema."),
    "enums": Key("{enum}", "Named sets of values."),
    "flags": Key("{enum}", "Named sets of bits."),
    "unions": Key("{union}", "Types that hold one of several cases."),
    "structs": Key("{struct}", "Types for fields."),
    "components": Key("{component}", "The data of entities. One without fields is a tag."),
    "singletons": Key("{singleton}", "Data that a world has once."),
    "events": Key("{event}", "Messages between systems."),
    "buffers": Key("{buffer}", "Growable arrays that a world owns and saves."),
    "catalogs": Key("{catalog}", "New sections of named constant data."),
    "initial": Key("{value}", "The values of a new world's singletons."),
    "prefabs": Key("{prefab}", "Entities to spawn."),
    "queries": Key("{query}", "Loops over entities, for use anywhere."),
    "systems": Key("{system}", "C functions that each step runs."),
    "machines": Key("{machine}", "State machines: each is a component and a system."),
    "trees": Key("{tree}", "Behaviour trees: each is a component and a system."),
    **_DOC,
}
# Release 0.1 let a game give these names to catalogs, or use them as its own; its own still win.
YIELDING_SECTIONS = ("version", "constants", "flags", "unions", "initial", "package")
YIELDING_STANDARD_NAMES = (
    "Volume Mirrored InMirror DrawOrder DrawCounter FamilyLook stop_glides pose_paused_sprites "
    "PlayDirection SheetFrame FrameTableAsset AnimationFrame frame_table "
    "Flash ScreenFade FadeEnd age_flashes fade_screen show_flashes LoopingSound looping_sounds "
    "PlayerJoined PlayerLeft"
).split()
