#!/usr/bin/env python3
"""Builds the demos and the examples into one static site, each beside its schema and its C."""

import argparse
import functools
import http.server
import sys
import tempfile
from pathlib import Path

import jinja2
import pygments
from exhibits import ROOT, Exhibit, all_exhibits
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_for_filename

sys.path.insert(0, str(ROOT / "codegen"))

from weftgen.pack import commands, licences, web  # noqa: E402
from weftgen.pack.delivery import deliver  # noqa: E402
from weftgen.pack.game import Files  # noqa: E402
from weftgen.pack.project import Project  # noqa: E402
from weftgen.pack.recipe import Libraries  # noqa: E402
from weftgen.pack.targets import TARGETS  # noqa: E402
from weftgen.syntax.diagnostics import SchemaError  # noqa: E402

HERE = Path(__file__).resolve().parent


def _games(targets: list[str], build: Path) -> Files:
    TARGETS["web"].require_tools()
    site: Files = {}
    with commands.locked(build):
        project = Project(HERE, build, Libraries(TARGETS["web"], None), [])
        for target, game in zip(targets, project.make(*targets), strict=True):
            site |= {f"play/{target}/{name}": data for name, data in web.files(game).items()}
            site |= licences.files(project, target)
    return site


def _picture(exhibit: Exhibit, native: Path) -> bytes:
    flags = ["--headless", "--steps", str(exhibit.picture_step), "--screenshot", "picture.png"]
    flags += ["--scene", exhibit.scene] if exhibit.scene else []
    with tempfile.TemporaryDirectory() as folder:
        job = f"taking a picture of {exhibit.title}"
        commands.run(job, [native / exhibit.native, *flags], Path(folder))
        return Path(folder, "picture.png").read_bytes()


def _listing(path: Path) -> tuple[str, str]:
    text, lexer = path.read_text(encoding="utf-8"), get_lexer_for_filename(path.name)
    return path.relative_to(ROOT).as_posix(), pygments.highlight(text, lexer, HtmlFormatter())


def _pages(exhibits: list[Exhibit], licence_names: list[str]) -> Files:
    jinja = jinja2.Environment(
        loader=jinja2.FileSystemLoader(HERE), autoescape=True, undefined=jinja2.StrictUndefined
    )
    index = jinja.get_template("index.html").render(exhibits=exhibits, licences=licence_names)
    colours = HtmlFormatter(style="github-dark").get_style_defs(".highlight")
    pages = {"index.html": index, "style.css": f"{colours}\n{(HERE / 'style.css').read_text()}"}
    for exhibit in exhibits:
        page = jinja.get_template("exhibit.html")
        listings = list(map(_listing, exhibit.files()))
        pages[f"{exhibit.name}.html"] = page.render(exhibit=exhibit, listings=listings)
    return {name: text.encode() for name, text in pages.items()}


def _serve(folder: Path, port: int) -> None:
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=str(folder))
    with http.server.ThreadingHTTPServer(("127.0.0.1", port), handler) as server:
        print(f"The gallery is at http://127.0.0.1:{server.server_port}/", flush=True)
        server.serve_forever()


def main() -> None:
    exhibits = all_exhibits()
    parser = argparse.ArgumentParser(prog="./dev web", description=__doc__)
    parser.add_argument("names", metavar="NAME", nargs="*", help="only these pages")
    parser.add_argument("--out", type=Path, default=ROOT / "build/web", metavar="DIR")
    parser.add_argument("--build", type=Path, default=ROOT / "build/pack-web", metavar="DIR")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any that is free")
    parser.add_argument("--no-serve", action="store_true", help="only build it")
    arguments = parser.parse_args()
    known = [exhibit.name for exhibit in exhibits]
    if unknown := [name for name in arguments.names if name not in known]:
        parser.error(f"there is no page '{unknown[0]}'; choose from {', '.join(known)}")
    if not 0 <= arguments.port <= 65535:
        parser.error("--port is from 0 to 65535")
    exhibits = [each for each in exhibits if each.name in (arguments.names or known)]

    site = _games(list(dict.fromkeys(each.target for each in exhibits)), arguments.build.resolve())
    site |= _pages(exhibits, [name for name in site if name.startswith("licences/")])
    native = ROOT / "build"
    programs = ("weft-demo" if each.native == "weft-demo" else each.target for each in exhibits)
    print("weft: taking the pictures, with a native build", file=sys.stderr)
    commands.build("building for this machine", native, *dict.fromkeys(programs))
    site |= {f"pictures/{each.name}.png": _picture(each, native) for each in exhibits}
    deliver(site, arguments.out, "gallery")
    print(f"Built the gallery in {arguments.out}", flush=True)
    if not arguments.no_serve:
        _serve(arguments.out, arguments.port)


if __name__ == "__main__":
    try:
        main()
    except SchemaError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename or 'dev'}: error: {error.strerror}")
    except KeyboardInterrupt:
        sys.exit(130)
