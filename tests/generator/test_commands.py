"""The command line, and the files that it writes."""

import json
import os
import re
import subprocess
import sys

import jsonschema
import pytest
import yaml
from helpers import ROOT, generate, weft, write
from weftgen import VERSION
from weftgen.syntax import grammar
from weftgen.tools.editor_schema import editor_schema
from weftgen.tools.scaffold import schema_name

BUSY = ROOT / "tests/support/busy.yaml"
SMALL = (
    "name: game\ncomponents:\n  A:\n    doc: Größe\n    fields: {x: f32 = 1}\nsystems:\n  one: {}\n"
)


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_output_is_the_same_from_run_to_run_and_place_to_place(tmp_path):
    for seed in "12":
        copy = write(tmp_path / f"from {seed}", BUSY.read_text())
        settings = os.environ | {"PYTHONHASHSEED": seed}
        assert weft("generate", copy, "--out", tmp_path / seed, env=settings).returncode == 0
    assert contents(tmp_path / "1") == contents(tmp_path / "2")
    assert len(contents(tmp_path / "1")) == 18


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + SMALL.encode(),
        SMALL.replace("\n", "\r\n").encode(),
        SMALL.encode("utf-16"),
        f"---\n{SMALL}...\n".encode(),
        SMALL.replace("\n", "  \n").rstrip().encode(),
    ],
    ids=["bom", "crlf", "utf-16", "markers", "spaces"],
)
def test_an_ordinary_file_reads_like_a_clean_one(tmp_path, data):
    assert generate(tmp_path / "é a", data)[1] == generate(tmp_path / "b", SMALL)[1]


def test_only_changed_files_are_touched_and_only_its_own_removed(tmp_path):
    generate(tmp_path, SMALL + "  two: {}\n")
    mine = write(tmp_path, "/* mine */", "out/game/mine.h")
    for path in (tmp_path / "out").rglob("*.*"):
        os.utime(path, (1, 1))
    generate(tmp_path, SMALL)
    assert (tmp_path / "out/game/one.h").stat().st_mtime == 1
    assert (tmp_path / "out/game.h").stat().st_mtime > 1
    assert mine.exists() and not (tmp_path / "out/game/two.h").exists()


def test_the_main_header_changes_whenever_a_systems_does(tmp_path):
    before = generate(tmp_path, SMALL)[1]["game.h"]
    assert generate(tmp_path, SMALL.replace("one: {}", "one: {reads: [A]}"))[1]["game.h"] != before


def test_a_users_file_is_never_overwritten(tmp_path):
    source = write(tmp_path, "int main(void);", "game.c")
    result = weft("generate", write(tmp_path, SMALL), "--out", tmp_path)
    assert result.returncode == 1 and "did not write" in result.stderr
    assert source.read_text() == "int main(void);" and not (tmp_path / "game.h").exists()


def test_the_depfile_lists_imports_and_the_generator(tmp_path):
    write(tmp_path, "name: lib\nimport: [weft/space]\n", "my lib.yaml")
    schema = write(tmp_path, "name: game\nimport: [./my lib.yaml]\n")
    weft("generate", schema, "--out", tmp_path / "out", "--depfile", tmp_path / "deps")
    rule = (tmp_path / "deps").read_text()
    assert rule.startswith(f"{tmp_path}/out/game.h: ")
    assert all(part in rule for part in ("my\\ lib.yaml", "space.yaml", "emit.py", "system.h.j2"))


def test_the_graph_shows_stages_and_says_why_they_end():
    chart = weft("graph", BUSY).stdout
    stage = chart[chart.index('["steer (splits)"]') :].partition("    end")[0]
    assert chart.startswith("flowchart TD") and "gather" in stage and "fly" not in stage
    assert '|"fly writes Position, which steer reads"|' in chart
    answers = {
        ("gather", "steer"): "steer and gather may overlap",
        ("live", "fly"): "fly and live cannot overlap: live reads Position, which fly writes",
        ("sting", "fly"): "fly and sting cannot overlap: sting is exclusive",
    }
    for pair, answer in answers.items():
        assert weft("graph", BUSY, "--why", *pair).stdout == answer + "\n"
    assert "did you mean 'steer'?" in weft("graph", BUSY, "--why", "stear", "fly").stderr


def test_doc_describes_the_data_and_keeps_text_out_of_the_markup(tmp_path):
    field = "{type: string(9), default: 'a|`b', doc: '<b>*x* | y'}"
    text = f"name: game\ncomponents: {{A: {{fields: {{s: {field}}}}}}}\n"
    text += "prefabs: {P: {A: {s: z}}}\n"
    page = weft("doc", write(tmp_path, text)).stdout
    assert '| `s` | `string(9)` | `` "a\\|`b" `` | \\<b\\>\\*x\\* \\| y |' in page
    assert '| `P` | `A {s: "z"}` | 0 |' in page


class Yaml12(yaml.SafeLoader):
    """As in editors, `on` is a word."""

    yaml_implicit_resolvers = {
        first: [] if first in tuple("oOyY") else resolvers
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


def test_the_json_schema_is_current_and_agrees_with_the_checker():
    assert (ROOT / "schema/weft.schema.json").read_text() == editor_schema() + "\n"
    jsonschema.Draft7Validator.check_schema(json.loads(editor_schema()))
    validator = jsonschema.Draft7Validator(json.loads(editor_schema()))
    paths = [
        path for folder in ("schema", "game", "tests") for path in (ROOT / folder).rglob("*.yaml")
    ]
    assert len(paths) > 30
    for path in paths:
        document = json.loads(json.dumps(yaml.load(path.read_text(), Yaml12)))
        assert [error.message for error in validator.iter_errors(document)] == [], path
    for wrong in ({"raeds": []}, {"phase": "soon"}):
        assert not validator.is_valid({"name": "game", "systems": {"s": wrong}})


def test_the_reference_mentions_every_key():
    pages = ("schema.md", "systems.md", "ai.md")
    manual = "".join((ROOT / "docs" / page).read_text() for page in pages)
    tables = [grammar.FILE, grammar.FIELD, grammar.COMPONENT, grammar.SINGLETON, grammar.SYSTEM]
    assert [key for table in tables for key in table if not re.search(f"`{key}[`:]", manual)] == []


def test_links_in_the_docs_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target, anchor in re.findall(
            r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()
        ):
            path = page.parent / target if target else page
            assert path.exists(), f"{page.name}: {target}"
            titles = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE) if anchor else []
            anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
            assert not anchor or anchor in anchors, f"{page.name}: {target}#{anchor}"


def test_the_version_is_the_same_everywhere():
    assert f'WEFT_VERSION "{VERSION}"' in (ROOT / "runtime/include/weft/weft.h").read_text()
    assert f"VERSION {VERSION} " in (ROOT / "CMakeLists.txt").read_text()
    assert weft("--version").stdout == f"weft {VERSION}\n"


def test_new_finds_a_usable_name_and_spares_existing_files(tmp_path):
    folders = ["My Game", "SpaceRace", "2048", "time", "test", "Café", "中"]
    names = ["my_game", "space_race", "my_2048", "my_time", "my_test", "cafe", "game"]
    assert list(map(schema_name, folders)) == names
    keep = write(tmp_path, "mine", "main.c")
    assert weft("new", tmp_path).returncode == 1 and keep.read_text() == "mine"


def test_the_command_finds_a_python_that_has_its_modules():
    # -S hides the modules from the first Python only.
    command = [sys.executable, "-S", ROOT / "codegen/weft", "name", BUSY]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "busy\n"
