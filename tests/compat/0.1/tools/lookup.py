"""Reads JSON from standard input, and prints the value at each path, such as entities.0.id."""

import json
import sys

document = json.load(sys.stdin)
for path in sys.argv[1:]:
    value = document
    for key in path.split("."):
        value = value[int(key)] if isinstance(value, list) else value[key]
    print(json.dumps(value, sort_keys=True))
