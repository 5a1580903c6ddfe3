"""Times the generator, as a whole process, on a large schema and on one ten times its size."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from large_schema import large_schema

GENERATOR = Path(__file__).resolve().parents[2] / "codegen" / "weft"


def median_seconds(components, systems):
    times = []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as folder:
            schema = Path(folder, "large.yaml")
            schema.write_text(large_schema("large", components, systems))
            start = time.perf_counter()
            command = [sys.executable, GENERATOR, "generate", schema, "--out", folder]
            subprocess.run(command, check=True)
            times.append(time.perf_counter() - start)
    return sorted(times)[1]


if __name__ == "__main__":
    print("| Generator | Seconds |\n|---|---:|")
    for scale in (1, 10):
        seconds = median_seconds(500 * scale, 300 * scale)
        print(f"| {500 * scale:,} components, {300 * scale:,} systems | {seconds:.2f} |")
