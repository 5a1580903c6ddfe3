"""The C names of things, and the numbers that stand for names."""

import hashlib
import re

from . import reserved
from .schema import Component, Declaration, Member, Module, Query, System

ROW_MEMBERS = ("world", "entity", "dt", "outbox", "event", "weft_state")
WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def digest(text: str, bits: int) -> int:
    """A hash that is never 0, since 0 means none."""
    hashed = hashlib.blake2b(text.encode(), digest_size=8).digest()
    return int.from_bytes(hashed, "little") >> (64 - bits) or 1


def snake_case(name: str) -> str:
    return WORD_START.sub("_", name).lower()


def field_name(name: str) -> str:
    return name + "_" * (name in reserved.UNUSABLE_MEMBERS)


def _asked_for(system: System) -> list[str]:
    """The members that only some rows have."""
    members = {
        "canvas": system.draws,
        "other": len(system.subjects) == 2,
        "scratch": system.scratch,
        "sender": system.handles and system.handles.input,
    }
    return [name for name, has in members.items() if has]


def member_name(query: Query, member: Member) -> str:
    name = snake_case(member.record.name)
    taken = name in ROW_MEMBERS or (isinstance(query, System) and name in _asked_for(query))
    return name + "_" if taken else field_name(name)


def keyed_member_name(component: Component) -> str:
    """In its own iterator."""
    name = snake_case(component.name)
    return name + "_" if name in ROW_MEMBERS else field_name(name)


def qualified(declaration: Declaration) -> str:
    return f"{declaration.module.qualifier}.{declaration.name}"


def times_pointer(system: System) -> str:
    """By which live tuning finds the table of a machine or a tree."""
    return f"{system.module.name}_Times_{system.name}"


def run_function(system: System) -> str:
    """The one name of a system that the linker sees. The capital keeps modules apart."""
    return f"{system.module.name}_System_{system.name}"


def key_constant(module: Module) -> str:
    return f"{module.name}_Module"
