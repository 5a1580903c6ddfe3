"""What the build makes of untidy and faulty maps."""

import base64
import json
import math
import random
import re
import shutil
import struct
import sys
import zlib
from pathlib import Path

import pytest

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parents[1] / "codegen"))
from weftgen.assets import shipment  # noqa: E402
from weftgen.assets.tiled.geometry import convex_parts  # noqa: E402
from weftgen.assets.tiled.image_size import image_size  # noqa: E402
from weftgen.assets.tiled.lenience import near_miss  # noqa: E402
from weftgen.check.loader import load_schema  # noqa: E402
from weftgen.syntax.diagnostics import SchemaError  # noqa: E402


def compiler(folder, entry):
    shutil.copytree(HERE / "maps", folder, dirs_exist_ok=True)
    head = (HERE / "atlas.yaml").read_text().split("maps:\n")[0]
    (folder / "atlas.yaml").write_text(head + f"maps: {{things: {entry}}}\n")
    schema = load_schema(str(folder / "atlas.yaml"))

    def compiled(data):
        (folder / "things.tmx").write_bytes(data)
        shipped = shipment.prepare(schema)
        compiled.warnings = [str(warning) for warning in shipped.faults.warnings]
        return shipped.compiled["atlas/things.tmx"]

    return compiled


@pytest.fixture(scope="module")
def compile_map(tmp_path_factory):
    return compiler(tmp_path_factory.mktemp("a game"), "things.tmx")


@pytest.fixture(scope="module")
def compile_strictly(tmp_path_factory):
    return compiler(tmp_path_factory.mktemp("a game"), "{file: things.tmx, strict: true}")


def sample(name):
    return (HERE / "maps" / name).read_bytes()


@pytest.mark.parametrize("name", ["things.tmx", "objects.tmj", "zlib.tmx"])
def test_a_bom_crlf_or_utf16_changes_nothing(compile_map, name):
    clean = compile_map(sample(name))
    assert compile_map(b"\xef\xbb\xbf" + sample(name).replace(b"\n", b"\r\n")) == clean
    assert compile_map(sample(name).decode().replace("UTF-8", "UTF-16").encode("utf-16")) == clean


BOMB = base64.b64encode(zlib.compress(bytes(10**7))).decode()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"orthogonal"', '"staggered"', "'staggered' maps are not supported"),
        ('"orthogonal"', '"hexagonal"', "'hexagonal' maps are not supported"),
        ('"blue"', '"green"', "'green' is not a value of Team"),
        ('"-5"', '"40000"', "the property 'hp': '40000'"),
        ('"object" value="2"', '"object" value="77"', "refers to object 77"),
        ('"walls"', '"wals"', "did you mean 'walls'?"),
        ('"0.25"', '"-1"', "below the min"),
        ("sheet.png", "gone.png", "there is no file 'gone.png'"),
        ('source="sheet.png"', "", "embedded images are not supported"),
        (">4<", ">4,4<", "calls for 1 cells"),
        ('"csv">4', '"base64" compression="lzma">AAAA', "compression 'lzma' is not supported"),
        ('"csv">4', '"base64" compression="zstd">AAAA', "its tile data is damaged"),
        pytest.param('"csv">4', f'"base64" compression="zlib">{BOMB}', "has more", id="bomb"),
        ('width="1" height="1"', 'width="999999" height="999999"', "at most 67,108,864 cells"),
        ("</tileset>", "", "things.tmx:45:3: invalid XML"),
    ],
)
def test_a_fault_names_its_place_and_cause(compile_map, old, new, message):
    with pytest.raises(SchemaError) as fault:
        compile_map(sample("things.tmx").decode().replace(old, new).encode())
    assert message in str(fault.value)
    assert "atlas.yaml:" in str(fault.value) and "things.tmx" in str(fault.value)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('class="Grunt" x', 'class="Grnt" x', "object 1 'Zoë': 'Grnt' names no prefab"),
        ('"team"', '"taem"', "did you mean 'team'?"),
        ('"team"', '"Stast.team"', "did you mean 'Stats'?"),
        ('"team"', '"Name"', "name one of the fields of component 'Name'"),
        ("0,30 30,30 30,0", "30,30 0,30 30,0", "crosses itself"),
        ('"water"', '"water" mode="overlay"', "blend mode 'overlay' is not supported"),
        (">4<", ">99<", "layer 'water': tileset 'sheet' has no tile 98"),
        ('"Zoë"', f'"{"ë" * 40}"', "its name is longer than 63 bytes"),
        ("0,0 5,6", " ".join(f"{i},0" for i in range(200)), "it has 200 corners"),
        ("</tileset>", '</tileset><tileset firstgid="99" source="x.tsx"/>', "no file 'x.tsx'"),
    ],
)
def test_what_cannot_be_used_is_a_located_warning_or_in_a_strict_map_an_error(
    compile_map, compile_strictly, old, new, message
):
    data = sample("things.tmx").decode().replace(old, new).encode()
    compile_map(data)
    [warning] = compile_map.warnings
    assert message in warning and "atlas.yaml:" in warning and "things.tmx, " in warning
    with pytest.raises(SchemaError) as fault:
        compile_strictly(data)
    assert message in str(fault.value)


@pytest.mark.parametrize(
    ("old", "new"), [('class="Grunt" x', 'class="door" x'), ('"team"', '"x y"')]
)
def test_another_engines_class_or_property_passes_in_silence_unless_the_map_is_strict(
    compile_map, compile_strictly, old, new
):
    data = sample("things.tmx").decode().replace(old, new).encode()
    compile_map(data)
    assert compile_map.warnings == []
    with pytest.raises(SchemaError, match="names no "):
        compile_strictly(data)


@pytest.mark.parametrize(
    ("word", "found"),
    [("Helth", "Health"), ("HEALTH", "Health"), ("haelth", "Health"), ("door", ""), ("hat", "")],
)
def test_a_near_miss_is_a_slip_for_each_four_letters(word, found):
    assert near_miss(word, ["Floor", "Health", "Bat"]) == found


def test_a_small_map_with_huge_tile_ids_is_refused(compile_map):
    tile = '<tile id="1000000"><image source="tall.png"/></tile>'
    tilesets = "".join(f'<tileset firstgid="{i + 1}">{tile}</tileset>' for i in range(4000))
    with pytest.raises(SchemaError, match="may describe ids up to 4,194,304"):
        compile_map(f'<map tilewidth="8" tileheight="8">{tilesets}</map>'.encode())


def test_a_project_of_ldtk_says_what_to_export(compile_map):
    with pytest.raises(SchemaError, match="(?s)file of LDtk.*export to Tiled"):
        compile_map(b'{"__header__": {"app": "LDtk"}, "jsonVersion": "1.5.3", "levels": []}')


def test_the_json_of_an_old_tiled_means_what_todays_does(compile_map):
    def document(properties, tiles):
        sheet = {"firstgid": 1, "image": "sheet.png", "tilewidth": 8, "tileheight": 8} | tiles
        layer = {"type": "tilelayer", "width": 1, "height": 1, "data": [2]}
        values = {"tilewidth": 8, "tileheight": 8, "tilesets": [sheet], "layers": [layer]}
        return compile_map(json.dumps(values | {"properties": properties}).encode())

    listed = [{"name": "solid", "value": True}]
    now = document(listed, {"tiles": [{"id": 1, "type": "wall", "properties": listed}]})
    old_tiles = {"tiles": {"1": {"type": "wall"}}, "tileproperties": {"1": {"solid": True}}}
    assert document({"solid": True}, old_tiles) == now != document({}, old_tiles)


@pytest.mark.parametrize(
    "head",
    [
        b"\x89PNG\r\n\x1a\n" + struct.pack(">I4sII", 13, b"IHDR", 300, 20),
        b"\xff\xd8\xff\xe0\0\4ab\xff\xc4\0\2\xff\xc2" + struct.pack(">HBHH", 17, 8, 20, 300),
        b"GIF89a" + struct.pack("<HH", 300, 20),
        b"BM" + bytes(16) + struct.pack("<ii", 300, -20),
        b"qoif" + struct.pack(">II", 300, 20),
    ],
)
def test_an_images_size_is_read_from_its_header_and_a_cut_one_has_none(tmp_path, head):
    for length in range(len(head) + 1):
        (tmp_path / "image").write_bytes(head[:length])
        assert image_size(str(tmp_path / "image")) == ((300, 20) if length == len(head) else None)


def test_a_tileset_goes_by_its_images_real_size(compile_map):
    def with_size(size):
        return compile_map(re.sub(rb'(sheet.png")[^/]*', rb"\1" + size, sample("things.tmx")))

    assert (
        with_size(b"") == with_size(b' width="10" height="99"') == compile_map(sample("things.tmx"))
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"chief"', '"chef"', "object 1: the property 'rank': 'chef' is not a value of Rank"),
        ("cooking,healing", "cooking,heeling", "did you mean 'healing'?"),
        ("cooking,healing", "6", "in Tiled, save the enum as a string"),
        ("skills.healing", "skills.flying", "set of flags 'Skills' has no flag 'flying'"),
        ('"bool" value="true"', '"int" value="7"', "'7' is not a value of bool"),
        ('value="sleep"', 'value="nap"', "object 2: the property 'job': union 'Job' has no case"),
        ("job.haul.item", "job.hual.item", "did you mean 'haul'?"),
        ("job.haul.item", "job.idle", "the case 'idle' holds nothing"),
        ("job.haul.item", "job.haul", "name one of the fields of struct 'Haul'"),
        ('"pay" value="WAGE"', '"job.haul.load" value="1"', "cannot be both 'sleep' and 'haul'"),
        ('"WAGE"', '"SIDE"', "'SIDE', which is 300,"),
        ('whole" type="object" value="3"', 'whole" value="9"', "'whole' refers to object 9"),
    ],
)
def test_a_faulty_enum_flag_case_or_key_names_its_object_and_cause(compile_map, old, new, message):
    with pytest.raises(SchemaError) as fault:
        compile_map(sample("crew.tmx").decode().replace(old, new).encode())
    assert message in str(fault.value)
    assert "layer 'crew', object " in str(fault.value)


@pytest.mark.parametrize(
    "name", ["things.tmx", "crew.tmx", "objects.tmj", "infinite.tmj", "furnished.tmj"]
)
def test_a_mangled_map_is_a_schema_error_or_a_map(compile_map, name):
    rng, words = random.Random(1), sample(name).replace(b'"', b'\0"\0').split(b"\0")
    scraps = [b"", b"-1", b"1e11", b"nan", b":[],", b":null,", b":{},", b":[3],", b":true,", *words]
    refused = 0
    for _ in range(300):
        mangled = list(words)
        mangled[rng.randrange(0, len(words), 2)] = rng.choice(scraps)
        try:
            assert compile_map(b"".join(mangled)).startswith(b"WEFTMAP")
        except SchemaError:
            refused += 1
    assert 0 < refused < 300


def signed_area(points):
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(points, points[1:] + points[:1])) / 2


def test_the_convex_pieces_of_a_polygon_cover_its_area():
    rng = random.Random(2)
    for _ in range(100):
        count = rng.randrange(3, 40)
        rays = [(rng.uniform(5, 50), math.tau * i / count) for i in range(count)]
        star = [(r * math.cos(a), r * math.sin(a)) for r, a in rays][:: rng.choice([1, -1])]
        parts = convex_parts(list(star), None)
        assert sum(map(signed_area, parts)) == pytest.approx(abs(signed_area(star)))
        for part in parts:
            assert len(part) <= 16
            assert all(
                signed_area([part[i - 2], part[i - 1], p]) > -1e-9 for i, p in enumerate(part)
            )
