"""`weft new`: a small game that builds at once."""

import re
import unicodedata
from pathlib import Path

from ..c.templating import Templates
from ..model import reserved
from ..model.names import snake_case
from ..syntax.diagnostics import SchemaError
from .editor_schema import editor_schema

TEMPLATES = str(Path(__file__).with_name("templates"))
FILES = {"CMakeLists.txt": "CMakeLists.txt", "{name}.yaml": "game.yaml", "main.c": "main.c"}
# Names that CMake or the build folder has a use for.
CMAKE_TARGETS = (
    "all",
    "clean",
    "help",
    "install",
    "package",
    "package_source",
    "test",
    "depend",
    "assets",
)


def schema_name(folder_name: str) -> str:
    plain = unicodedata.normalize("NFKD", folder_name).encode("ascii", "ignore").decode()
    name = "_".join(re.findall("[a-z0-9]+", snake_case(plain)))[:60] or "game"
    taken = name in reserved.HEADERS or name in CMAKE_TARGETS or name.startswith("weft_")
    return f"my_{name}" if taken or name[0].isdigit() or reserved.is_taken(f"{name}_x") else name


def weft_folder() -> Path:
    """This checkout, or the prefix that this copy is installed in."""
    top = Path(__file__).resolve().parents[3]
    return top if (top / "CMakeLists.txt").exists() else top.parents[1]


def create_project(folder: Path) -> str:
    """Gives the name of its schema and program."""
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise SchemaError(f"{folder}: error: this exists already, and is not an empty folder")
    name, templates = schema_name(folder.resolve().name), Templates(TEMPLATES)
    weft = re.sub(r'(["$\\])', r"\\\1", weft_folder().as_posix())
    texts = {
        path.format(name=name): templates.render(f"{template}.j2", name=name, weft=weft)
        for path, template in FILES.items()
    }
    texts |= {"weft.schema.json": editor_schema() + "\n", ".gitignore": "/build/\n"}
    texts[".github/workflows/pack.yml"] = Path(TEMPLATES, "pack.yml").read_text(encoding="utf-8")
    for path, text in texts.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return name
