"""Checks the Tween that an object's properties make."""

from ...check.tweens import TweenFault, check_tween, split_field
from ...model.schema import Union
from ...syntax.diagnostics import quote
from .settings import Names, Spawn, suggestion


def check_object_tween(names: Names, spawn: Spawn) -> None:
    tween = names.components.get("weft.Tween")
    given = {each.path: each.value for each in spawn.settings if each.component is tween}
    if not tween or not given:
        return
    fields = tween.fields
    inherited = (spawn.prefab.nodes[0].parts if spawn.prefab else {}).get(tween, tween.default)
    text = str(given.get("field", inherited["field"]))

    def kind_given(end: str) -> str:
        value = fields[end].type
        assert isinstance(value, Union) and value.kinds
        return list(value.kinds.values)[
            int(given.get(f"{end}.kind", inherited[end]["kind"].number))
        ]

    if not text:
        raise spawn.item.fault("its Tween has no field", "add the property 'Tween.field'")
    name, steps = split_field(text)
    try:
        if name not in names.data:
            cause = f"no component or singleton is called {quote(name)}"
            raise TweenFault(cause, suggestion(name, names.data))
        check_tween(names.data[name], steps, kind_given)
    except TweenFault as fault:
        raise spawn.item.fault(f"cannot tween {quote(text)}: {fault}", fault.hint) from None
