"""The three forms of a BMFont file compile to the same bytes, and a faulty one says where."""

import json
import shutil
import struct
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "codegen"))

from weftgen.assets.bitmap_font.document import FontError, read_tags  # noqa: E402
from weftgen.assets.bitmap_font.pack import Font  # noqa: E402

PAGES = ["é 0.png", "é 1.png"]
CHAR = "id x y width height xoffset yoffset xadvance page chnl".split()
CHARS = [(65, 0, 0, 4, 4, -1, 2, 5, 0, 15), (0x4E2D, 4, 4, 3, 2, 0, 0, 4, 1, 15)]
TAGS = [
    ("info", {"face": "A b=c", "size": -8, "unicode": 1}),
    ("common", {"lineHeight": 9, "base": 7, "pages": 2, "packed": 0}),
    *(("page", {"id": number, "file": name}) for number, name in enumerate(PAGES)),
    *(("char", dict(zip(CHAR, row))) for row in CHARS),
    ("kerning", {"first": 65, "second": 0x4E2D, "amount": -2}),
]


def attributes(values, quoted):
    return " ".join(
        f'{k}="{v}"' if isinstance(v, quoted) else f"{k}={v}" for k, v in values.items()
    )


def block(kind, data):
    return struct.pack("<BI", kind, len(data)) + data


TEXT = "".join(f"{name} {attributes(values, str)}\n" for name, values in TAGS)
XML = "".join(f"  <{name} {attributes(values, object)}/>\n" for name, values in TAGS)
XML = f'<?xml version="1.0"?>\n<font>\n{XML}</font>\n'
BINARY = b"BMF\3" + b"".join(
    [
        block(1, struct.pack("<hBB10x", -8, 0x40, 0) + b"A\0"),
        block(2, struct.pack("<5H5B", 9, 7, 8, 8, 2, 0, 0, 4, 4, 4)),
        block(3, "".join(f"{name}\0" for name in PAGES).encode()),
        block(4, b"".join(struct.pack("<IHHHHhhhBB", *row) for row in CHARS)),
        block(5, struct.pack("<IIh", 65, 0x4E2D, -2)),
    ]
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my fonts")
    for name in PAGES:
        shutil.copy(ROOT / "tests/render/art/quarters.png", folder / name)
    (folder / "game.yaml").write_text("name: game\nimport: [weft/render]\nfonts: {a: a.fnt}\n")
    return folder


def weft(*arguments):
    command = [sys.executable, ROOT / "codegen/weft", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def write(folder, data):
    (folder / "a.fnt").write_bytes(data.encode() if isinstance(data, str) else data)
    return str(folder / "a.fnt")


def compiled(folder, data):
    path = write(folder, data)
    return Font(path, read_tags(path)).pack()


def test_the_text_form_gives_its_numbers_and_its_pages(folder):
    data = compiled(folder, TEXT)
    assert struct.unpack_from("<8s8i", data) == (b"WEFTFONT", 1, 8, 9, 7, 0, 0, 2, 2)
    assert struct.unpack_from("<10i", data, 40) == (65, 0, 0, 4, 4, -1, 2, 5, 0, 4)
    assert struct.unpack_from("<4i", data, 120) == (1, 65, 0x4E2D, -2)
    assert data.count((folder / PAGES[0]).read_bytes()) == 2


@pytest.mark.parametrize(
    "data",
    [
        XML,
        BINARY,
        "\ufeff" + TEXT.replace("\n", "\r\n\r\n"),
        "\ufeff" + XML.replace("\n", "\r\n"),
        TEXT.replace(" x", " \t x").replace("xadvance=5", 'xadvance=5.0 letter="""'),
        TEXT.replace('file="', 'file="C:\\art\\'),
        TEXT.encode().replace(b"A b", b"\xcb\xce"),
        TEXT + "char id=-1 x=0 y=0 width=1 height=1 xadvance=1\nkerning first=1 second=2 amount=3",
    ],
)
def test_every_form_gives_the_same_font(folder, data):
    assert compiled(folder, data) == compiled(folder, TEXT)


def test_the_ids_of_a_windows_character_set_become_unicode(folder):
    russian = TEXT.replace("unicode=1", 'unicode=0 charset="RUSSIAN"').replace("=65", "=198")
    assert compiled(folder, russian) == compiled(folder, TEXT.replace("=65", f"={ord('Ж')}"))


@pytest.mark.parametrize(
    "data, message",
    [
        (TEXT.replace("width=3", "width=wide"), "a.fnt:6: 'width' must be a number, not 'wide'"),
        (TEXT.replace("width=3", "width=-3"), "a.fnt:6: 'width' must be from 0 to 8192"),
        (TEXT.replace(" xadvance=5", ""), "a.fnt:5: 'char' has no 'xadvance'"),
        (TEXT.replace("page=1", "page=2"), "a.fnt:6: there is no page 2"),
        (TEXT.replace("x=4", "x=40"), "a.fnt:6: character 20013 lies outside 'é 1.png'"),
        (XML.replace("é 1", "é 2"), "a.fnt:6: there is no file 'é 2.png'"),
        (XML.replace("</font>", "</fnt>"), "a.fnt:10: mismatched tag"),
        (BINARY[:-3], f"a.fnt, at byte {len(BINARY) - 15}: this block is cut short"),
        (b"BMF\2" + BINARY[4:], "only version 3"),
        (TEXT.encode("utf-16"), "it has no 'common'"),
        ("", "it has no 'common'"),
    ],
)
def test_a_faulty_font_names_its_place_and_the_cause(folder, data, message):
    write(folder, data)
    result = weft("check", folder / "game.yaml")
    assert result.returncode == 1 and "game.yaml:3:12: error: in the font " in result.stderr
    assert message in result.stderr


@settings(max_examples=400, deadline=None, database=None, derandomize=True)
@given(st.sampled_from([TEXT.encode(), XML.encode(), BINARY]), st.data())
def test_damage_gives_a_font_or_a_fault(folder, original, data):
    at = data.draw(st.integers(0, len(original)))
    damaged = original[:at] + data.draw(st.binary(max_size=4)) + original[at + 2 :]
    try:
        assert compiled(folder, damaged).startswith(b"WEFTFONT")
    except FontError as error:
        assert "a.fnt" in str(error)


def test_the_build_ships_it_and_tuning_notices_a_saved_page(folder, tmp_path):
    expected = compiled(folder, TEXT)
    options = ["--out", tmp_path, "--assets", tmp_path / "assets", "--tuning", tmp_path]
    assert weft("generate", folder / "game.yaml", *options).stderr == ""
    assert (tmp_path / "assets/game/a.fnt").read_bytes() == expected
    manifest = json.loads((tmp_path / "game.tuning").read_text())
    assert {"path": str(folder / PAGES[1]), "schema": True} in manifest["files"]

    with (folder / PAGES[1]).open("ab") as page:
        page.write(b"more")
    answer = json.loads(weft("tune", tmp_path / "game.tuning").stdout)
    assert answer["compiled"]["game/a.fnt"] != manifest["compiled"]["game/a.fnt"]
    assert (tmp_path / "assets/game/a.fnt").read_bytes().endswith(b"more")
