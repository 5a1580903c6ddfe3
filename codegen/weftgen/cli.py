"""The command line. Each command imports what it alone needs, since a build waits for that."""

import argparse
import gc
import os
import shlex
import sys
from collections.abc import Callable
from pathlib import Path

from . import VERSION
from .assets import shipment
from .check.loader import load_schema
from .model.schema import Schema
from .syntax.diagnostics import SchemaError


def _prepare_and_warn(schema: Schema) -> shipment.Shipment:
    shipped = shipment.prepare(schema)
    for warning in shipped.faults.warnings:
        print(warning, file=sys.stderr)
    return shipped


def _load_and_warn(path: str) -> Schema:
    schema = load_schema(path)
    for warning in schema.warnings:
        print(warning, file=sys.stderr)
    return schema


def _check(arguments: argparse.Namespace) -> None:
    _prepare_and_warn(_load_and_warn(arguments.schema))


def _name(arguments: argparse.Namespace) -> None:
    print(load_schema(arguments.schema).root.name)


def _generate(arguments: argparse.Namespace) -> None:
    from .c import emit, output
    from .tools import tuning

    schema = _load_and_warn(arguments.schema)
    name, files = schema.root.name, emit.render(schema, arguments.cache)
    shipped = _prepare_and_warn(schema)
    programs = [Path(os.fsdecode(file.read_bytes())) for file in arguments.program_folder_in]
    inputs = [*(module.path for module in schema.modules), *shipped.inputs]
    inputs += map(str, arguments.program_folder_in)
    for folder in [arguments.assets, *(each / "assets" for each in programs)]:
        if folder:
            inputs += shipment.stage(shipped, folder)
    for folder in arguments.out:
        output.write_files(folder, name, files)
    for folder in [arguments.tuning, *([] if arguments.no_tuning else programs)]:
        if folder:
            tuning.write_manifest(folder, schema, shipped, arguments.cache)
    if arguments.depfile:
        target = arguments.stamp or arguments.out[0] / f"{name}.h"
        output.write_depfile(arguments.depfile, target, inputs)
    if arguments.stamp:
        arguments.stamp.touch()


def _graph(arguments: argparse.Namespace) -> None:
    from .tools import graph

    schema = load_schema(arguments.schema)
    if arguments.why:
        print(graph.explain_pair(schema, *arguments.why))
    elif arguments.only:
        print(graph.behaviour_chart(schema, arguments.only))
    else:
        print(graph.schedule_chart(schema))


def _dump(arguments: argparse.Namespace) -> None:
    from .tools import dump

    dump.dump(arguments.file)


def _doc(arguments: argparse.Namespace) -> None:
    from .tools.reference import reference

    sys.stdout.buffer.write(f"{reference(load_schema(arguments.schema))}\n".encode())


def _new(arguments: argparse.Namespace) -> None:
    import shutil

    from .tools.scaffold import create_project

    name, folder = create_project(Path(arguments.name)), shlex.quote(arguments.name)
    weft = "weft" if shutil.which("weft") else shlex.quote(sys.argv[0])
    print(f"Created a game. To play it, and see each edit at once:\n\n    {weft} run {folder}\n")
    print(f"Or to build it yourself:\n\n    cd {folder}")
    print(f"    cmake -B build && cmake --build build --parallel && build/{name}")


def _run(arguments: argparse.Namespace) -> None:
    from .run import session

    gc.enable()
    sys.exit(session.run(arguments.folder, arguments.target, arguments.flags))


def _pack(arguments: argparse.Namespace) -> None:
    if sys.platform == "win32":
        raise SchemaError("weft: error: `weft pack` runs on Linux; on Windows, run it in WSL")
    from .pack import command

    gc.enable()
    command.pack(arguments)


def _json_schema(_: argparse.Namespace) -> None:
    from .tools.editor_schema import editor_schema

    print(editor_schema())


def _tune(arguments: argparse.Namespace) -> None:
    from .tools import tuning

    print(tuning.new_values(arguments.file))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="weft", description="Weft's schema compiler.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        name: str, run: Callable[[argparse.Namespace], None], summary: str, subject: str = "schema"
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.add_argument(subject, metavar=subject.upper())
        added.set_defaults(run=run)
        return added

    generate = command("generate", _generate, "write the C files of a schema")
    generate.add_argument("--out", required=True, type=Path, action="append", metavar="DIR")
    generate.add_argument("--assets", type=Path, metavar="DIR", help="copy the game's files there")
    generate.add_argument("--tuning", type=Path, metavar="DIR", help="write NAME.tuning there")
    generate.add_argument("--depfile", type=Path, metavar="FILE", help="list the inputs for Make")
    generate.add_argument(
        "--stamp", type=Path, metavar="FILE", help="touch it; the depfile's target"
    )
    generate.add_argument("--cache", metavar="DIR", help="keep there what speeds up the next run")
    # CMake's own: a file that names a program's folder, for both its assets and its tuning file.
    generate.add_argument(
        "--program-folder-in", type=Path, action="append", default=[], help=argparse.SUPPRESS
    )
    generate.add_argument("--no-tuning", action="store_true", help=argparse.SUPPRESS)
    command("check", _check, "report every fault in a schema")
    command("name", _name, "print a schema's name")
    drawing = command("graph", _graph, "draw the schedule, machines and trees, as Mermaid")
    drawing.add_argument("--only", metavar="NAME", help="draw one machine or tree")
    drawing.add_argument("--why", nargs=2, metavar="SYSTEM", help="say if two systems may overlap")
    command("dump", _dump, "print a binary save as JSON", subject="file")
    command("doc", _doc, "print a Markdown reference of a game's data")
    command("new", _new, "create a small game in a new folder", subject="name")
    summary = "build a game, play it, and follow every edit"
    usage = "weft run [-h] [--target NAME] [FOLDER] [-- FLAG...]"
    running = commands.add_parser("run", help=summary, description=summary, usage=usage)
    running.add_argument("folder", metavar="FOLDER", nargs="?", type=Path, default=Path())
    running.add_argument("--target", metavar="NAME", help="the program, if it builds several")
    running.set_defaults(run=_run)
    summary = "make a game into something to upload"
    packing = commands.add_parser(
        "pack", help=summary, description=summary, epilog="Options after -- go to CMake."
    )
    packing.add_argument("folder", metavar="FOLDER", nargs="?", type=Path, default=Path())
    packing.add_argument("--for", dest="system", required=True, choices=("linux", "windows", "web"))
    packing.add_argument("--out", required=True, type=Path, metavar="DIR")
    packing.add_argument("--target", metavar="NAME", help="the program, if it builds several")
    packing.add_argument("--zip", action="store_true", help="also put the package into a zip file")
    packing.add_argument(
        "--sources", type=Path, metavar="DIR", help="the libraries' releases, in place of Debian's"
    )
    packing.add_argument("--build", type=Path, metavar="DIR", help="default: FOLDER/build/pack-FOR")
    packing.set_defaults(run=_pack)
    editors = commands.add_parser("json-schema", help="print the JSON Schema for editors")
    editors.set_defaults(run=_json_schema)
    parser.add_argument("--version", action="version", version=f"weft {VERSION}")
    tune = command("tune", _tune, "print new values for the game of a .tuning file", subject="file")
    tune.add_argument("--cache", metavar="DIR", help="keep there what speeds up the next run")
    return parser


def main(argv: list[str]) -> int:
    end = argv.index("--") if argv[:1] in (["run"], ["pack"]) and "--" in argv else len(argv)
    arguments = _parser().parse_args(argv[:end])
    arguments.flags = argv[end + 1 :]  # the game's, or CMake's
    gc.disable()  # the model lives to the end, and collecting it over and over is not linear
    try:
        arguments.run(arguments)
    except SchemaError as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:
        os._exit(0)  # the reader has seen enough, as head does
    except OSError as error:
        print(f"{error.filename or 'weft'}: error: {error.strerror}", file=sys.stderr)
        return 1
    return 0
