"""explain_link.py FOLDER LINKER...: links, and says what to write for each system that is missing.

FOLDER holds the generated headers. This reads them and the linker's messages, never a game's C.
"""

import re
import subprocess
import sys
from pathlib import Path


def explanations(folder: Path, messages: str) -> list[str]:
    lines = [line for line in messages.splitlines() if "multiple" not in line]
    missing = {word for line in lines for word in re.findall(r"[\w]+(?=['\"]|$)", line)}
    missing |= {word.removeprefix("_") for word in missing}
    found = []
    for header in sorted(folder.glob("*/*.h")):
        text = header.read_text(encoding="utf-8")
        run = re.search(r"^void (\w+_System_\w+)\(.*\{$", text, re.MULTILINE)
        functions = re.findall(r"/\* write: (static [^(]*?(\w+)\(.*\)) \{ \.\.\. \} \*/", text)
        include = f'#include "{header.parent.name}/{header.name}"'
        if run and re.search(rf"(multiple definition of|duplicate symbol)\W+{run[1]}\b", messages):
            found.append(f"weft: error: more than one C file has {include}; keep one")
            continue
        wanted = [
            code for code, name in functions if name in missing or (run and run[1] in missing)
        ]
        if wanted or (run and run[1] in missing):
            bodies = "".join(f"\n    {code} {{\n    }}\n" for code in wanted)
            found.append(
                f"weft: error: the system '{header.stem}' has no C code. In one C file, write:\n\n"
                f"    {include}\n{bodies}"
            )
    return found


def main() -> int:
    linker = subprocess.run(sys.argv[2:], stderr=subprocess.PIPE)
    sys.stderr.buffer.write(linker.stderr)
    sys.stderr.flush()
    if linker.returncode:
        for explanation in explanations(Path(sys.argv[1]), linker.stderr.decode(errors="replace")):
            print(explanation, file=sys.stderr)
    return linker.returncode


if __name__ == "__main__":
    sys.exit(main())
