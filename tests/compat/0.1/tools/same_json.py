"""Says whether standard input holds the same JSON as a file, whatever its layout."""

import json
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    print("same" if json.load(sys.stdin) == json.load(file) else "different")
