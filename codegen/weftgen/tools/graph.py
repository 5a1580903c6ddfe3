"""Draws the schedule as a Mermaid flowchart, and says why two systems cannot overlap."""

from ..check.schedule import StageUse
from ..model.schema import Schema, System
from ..syntax.diagnostics import Diagnostics, SchemaError
from .charts import subgraphs
from .traits import running_traits


def _label(system: System) -> str:
    traits = running_traits(system, str)
    if system.subjects and system.handles:
        traits.insert(0, f"handles {system.handles.name}")
    if system.splits:
        traits.append("splits")
    return f"{system.name} ({'; '.join(traits)})" if traits else system.name


def schedule_chart(schema: Schema) -> str:
    """Each box is a stage, and each arrow says why the next could not be part of it."""
    lines = ["flowchart TD"]
    for number, stage in enumerate(schema.stages, 1):
        lines.append(f'    subgraph stage{number}["Stage {number}: {stage.phase}"]')
        for index, system in enumerate(stage.systems):
            lines.append(f'        stage{number}_{index}["{_label(system)}"]')
        lines.append("    end")
        if stage.reason:
            lines.append(f'    stage{number - 1} -->|"{stage.reason}"| stage{number}')
    lines += subgraphs([each for module in schema.modules for each in module.behaviours])
    return "\n".join(lines)


def behaviour_chart(schema: Schema, name: str) -> str:
    """One machine or tree."""
    known = {each.name: each for module in schema.modules for each in module.behaviours}
    if name not in known:
        cause = f"there is no machine or tree '{name}' {Diagnostics().suggest(name, known)}"
        raise SchemaError(f"{schema.root.path}: error: {cause}".strip())
    return "\n".join(["flowchart TD", *subgraphs([known[name]])])


def _find(schema: Schema, name: str) -> System:
    systems = [system for module in schema.modules for system in module.systems]
    for system in reversed(systems):
        if name in (system.name, f"{system.module.qualifier}.{system.name}"):
            return system
    hint = Diagnostics().suggest(name, (system.name for system in systems))
    raise SchemaError(f"{schema.root.path}: error: there is no system '{name}' {hint}".strip())


def explain_pair(schema: Schema, one: str, other: str) -> str:
    first, second = sorted((_find(schema, one), _find(schema, other)), key=schema.systems.index)
    pair = f"{first.name} and {second.name}"
    stages = [n for n, s in enumerate(schema.stages) for x in (first, second) if x in s.systems]
    if stages[0] == stages[1]:
        if not (first.serial and second.serial):
            return f"{pair} may overlap"
        because = ", as every local system is" if first.local or second.local else ""
        return f"{pair} cannot overlap: both are serial{because}"
    use = StageUse()
    use.add(first)
    if reason := use.conflict(second):
        return f"{pair} cannot overlap: {reason}"
    between = schema.stages[stages[0] + 1].reason
    return f"{pair} do not conflict, but a stage ends between them: {between}"
