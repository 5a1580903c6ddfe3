"""launcher.py FOLDER COMPILER...: compiles, and narrows what the object depends on.

FOLDER holds a target's generated headers. In the compiler's depfile they give way to one file, the
source's signal, which signals.py touches when the source can see a change in them. Whenever this
does not understand something it leaves the depfile alone, and the object depends on them all.

It runs once for every object, so it imports next to nothing.
"""

import marshal
import os
import sys
import zlib

ESCAPES = (("$", "$$"), ("#", "\\#"), (" ", "\\ "))


def read_text(path: str) -> str:
    with open(path, "rb") as file:
        return os.fsdecode(file.read())


def replace_file(path: str, data: bytes) -> None:
    """Never in place: a compiler cache may have hard-linked the old one."""
    with open(f"{path}.new", "wb") as file:
        file.write(data)
    os.replace(f"{path}.new", path)


def words_of(rule: str) -> list[str]:
    """Still escaped."""
    words = rule.replace("\\\n", " ").replace("\\ ", "\0").replace("\n", " ").split(" ")
    return [word.replace("\0", "\\ ") for word in words if word]


def escaped(path: str) -> str:
    for plain, escape in ESCAPES:
        path = path.replace(plain, escape)
    return path


def path_of(word: str) -> str:
    for plain, escape in ESCAPES:
        word = word.replace(escape, plain)
    return os.path.abspath(word)


def signal_of(state: str, source: str) -> str:
    lines = read_text(f"{state}/sources").split("\n")
    signals = {path: name for name, _, path in (line.partition(" ") for line in lines)}
    return signals[os.path.abspath(source)]


def narrow(state: str, signal: str, record: str, command: list[str], depfile: str) -> None:
    watched = set(read_text(f"{state}/headers").split("\n"))
    target, *needs = words_of(read_text(depfile))
    if not target.endswith(":") or any(word.endswith(":") for word in needs):
        return
    paths = {word: path_of(word) for word in needs}
    headers = sorted(watched.intersection(paths.values()))
    last_look = os.stat(f"{state}/headers").st_mtime_ns
    if any(os.stat(header).st_mtime_ns > last_look for header in headers):
        return  # signals.py has not seen this version, and so cannot tell what differs from it
    if headers:
        kept = [word for word, path in paths.items() if path not in watched]
        rule = " \\\n ".join([target, *kept, escaped(f"{state}/{signal}")]) + "\n"
        replace_file(record, marshal.dumps((os.getcwd(), command, headers, None)))
        replace_file(depfile, os.fsencode(rule))


def main() -> int:
    state, command = f"{sys.argv[1]}.narrow", sys.argv[2:]
    try:
        source, output, depfile = (command[command.index(f) + 1] for f in ("-c", "-o", "-MF"))
        signal = signal_of(state, source)
    except (OSError, ValueError, LookupError):
        os.execvp(command[0], command)
    # Each configuration has an object of its own for a source.
    record = f"{state}/{signal}.{zlib.crc32(os.fsencode(output)):08x}.record"
    if os.path.exists(record):
        os.remove(record)
    _, status = os.waitpid(os.posix_spawnp(command[0], command, os.environ), 0)
    if status:
        code = os.waitstatus_to_exitcode(status)
        return code if code > 0 else 128 - code
    try:
        narrow(state, signal, record, command, depfile)
    except (OSError, ValueError):
        pass
    return 0


if __name__ == "__main__":
    sys.exit(main())
