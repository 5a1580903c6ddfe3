"""A component's key, for its lookups and the tables. internal/keys.h says how one is packed."""

from dataclasses import dataclass
from itertools import accumulate

from ..model.names import field_name, keyed_member_name
from ..model.schema import BUILT_IN, Component, Field, String, type_size
from . import literals
from .layout import Index, Layout, id_constant
from .tables import Members, designated, field_kind, unnamed_array


def _size(fields: list[Field]) -> int:
    return sum(type_size(field.type) for field in fields)


def _is_short(fields: list[Field]) -> bool:
    return _size(fields) <= 8 and not any(isinstance(field.type, String) for field in fields)


@dataclass(frozen=True)
class _Argument:
    name: str
    field: Field
    offset: int

    @property
    def declaration(self) -> str:
        of = self.field.type
        return (
            f"const char *{self.name}"
            if isinstance(of, String)
            else f"{literals.c_type(of)} {self.name}"
        )

    @property
    def bits(self) -> str:
        if self.field.type is BUILT_IN["entity"]:
            return f"weftp_entity_code({self.name})"
        size = type_size(self.field.type)
        widened = f"(uint64_t){f'(uint{8 * size}_t)' if size < 8 else ''}{self.name}"
        return f"{widened} << {8 * self.offset}" if self.offset else widened

    @property
    def copy(self) -> str:
        to, size = f"weft_bytes + {self.offset}", type_size(self.field.type)
        if isinstance(self.field.type, String):
            return f"weftp_put_key_text({to}, {self.name}, {size});"
        return f"memcpy({to}, &{self.name}, {size});"


class KeyView:
    def __init__(self, component: Component, layout: Layout) -> None:
        names = [field_name(field.name) for field in component.key]
        offsets = accumulate((type_size(field.type) for field in component.key), initial=0)
        arguments = [
            _Argument(f"{name}_" if name in ("world", "it") else name, field, offset)
            for name, field, offset in zip(names, component.key, offsets)
        ]
        self.parameters = ", ".join(each.declaration for each in arguments)
        self.arguments = ", ".join(each.name for each in arguments)
        self.is_short, self.size = _is_short(component.key), _size(component.key)
        self.code = " | ".join(each.bits for each in arguments)
        self.copies = [each.copy for each in arguments]
        self.index = layout.lookup(Index(component))
        self.sets_quickly = self.is_short and not component.requires
        self.of_value = ", ".join(f"value.{name}" for name in names)
        self.member = keyed_member_name(component)


def key_table(index: Index) -> str:
    """A weft_Key."""
    component, fields = index.component, index.fields
    parts = [
        literals.braces(
            [
                f"offsetof({component.c_name}, {field_name(field.name)})",
                str(type_size(field.type)),
                field_kind(field.type),
            ]
        )
        for field in fields
    ]
    members: Members = {
        "component": id_constant(component),
        "size": _size(fields),
        "part_count": len(parts),
        "parts": unnamed_array("weft_KeyPart", parts),
        "is_short": _is_short(fields),
        "is_relation": len(fields) == 1 and fields[0] in component.targets,
        "destroys": component.dies_with_target,
    }
    return f"&(const weft_Key){designated(members)}"
