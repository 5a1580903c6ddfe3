"""Checks the limits of the standard modules that their own schemas cannot state."""

from ..model.schema import Module
from ..syntax.diagnostics import Diagnostics

MAX_LAYERS = 64  # the bits of a mask of layers


def check_limits(modules: list[Module], diagnostics: Diagnostics) -> None:
    layers = [
        entry
        for module in modules
        for entry in module.entries
        if entry.catalog and entry.catalog.module.standard and entry.catalog.name == "layer"
    ]
    if len(layers) > MAX_LAYERS:
        cause = (
            f"this schema and its imports have {len(layers)} layers, "
            f"and physics allows {MAX_LAYERS}, 'default' included"
        )
        hint = "let the things that collide alike share a layer"
        diagnostics.error(layers[MAX_LAYERS].place, cause, hint)
