"""A web page: index.html, and the few files that it fetches."""

import hashlib
from pathlib import Path

import jinja2

from .game import Files, Game

PAGE = Path(__file__).with_name("page")


def files(game: Game) -> Files:
    assets = game.assets()
    fetched = {
        "game.js": game.program.read_bytes(),
        "game.wasm": game.program.with_suffix(".wasm").read_bytes(),
        "game.data": b"".join(assets.values()),
    }
    facts = {
        "name": game.name,
        "schemas": [schema.root.name for schema in game.schemas],
        "assets": [[name, len(data)] for name, data in assets.items()],
        "sizes": {name: len(data) for name, data in fetched.items()},
        # In each address, so that no cache pairs this page with the files of another release.
        "release": hashlib.sha256(b"".join(fetched.values())).hexdigest()[:12],
    }
    jinja = jinja2.Environment(
        loader=jinja2.FileSystemLoader(PAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
    )
    page = jinja.get_template("index.html").render(label=game.label, facts=facts)
    icon = {"icon.png": game.icon()} if game.label.icon else {}
    return {"index.html": page.encode()} | fetched | icon
