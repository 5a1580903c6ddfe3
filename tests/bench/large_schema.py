"""large_schema.py COMPONENTS SYSTEMS FILE: writes a schema of that size, and its systems."""

import random
import sys
from pathlib import Path


def large_schema(name, components, systems):
    dice = random.Random(1)
    lines = [f"name: {name}", f"prefix: {name}_", "components:"]
    for number in range(components):
        fields = ", ".join(f"f{i}: f32 = {i}.5" for i in range(number % 4 + 1))
        lines.append(f"  Part{number}: {{fields: {{{fields}}}}}")
    lines.append("systems:")
    for number in range(systems):
        a, b, c, d = (f"Part{n}" for n in dice.sample(range(components), 4))
        lines.append(f"  job{number}: {{writes: [{a}], reads: [{b}, {c}], without: [{d}]}}")
    return "\n".join(lines) + "\n"


def idle_systems(name, systems):
    return "".join(
        f'#include "{name}/job{n}.h"\n'
        f"static void {name}_job{n}_system({name}_job{n}_Row it) {{ (void)it; }}\n"
        for n in range(systems)
    )


if __name__ == "__main__":
    path = Path(sys.argv[3])
    count = int(sys.argv[2])
    path.write_text(large_schema(path.stem, int(sys.argv[1]), count))
    path.with_name(f"{path.stem}_systems.c").write_text(idle_systems(path.stem, count))
