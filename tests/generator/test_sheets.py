"""Sprite sheets that art tools export, and files that they do not."""

import copy
import json
import random
import struct
import time

import pytest
from helpers import ROOT, compile_everywhere, evaluate, faults, generate, weft, write
from weftgen.check import animations
from weftgen.check.loader import load_schema
from weftgen.syntax.diagnostics import SchemaError

HEAD = "name: game\nimport: [weft/render]\n"
GAME = HEAD + "sheets: {hero: hero.json}\n"
ART = ROOT / "tests/render/art"
PNG = (ART / "quarters.png").read_bytes()  # 8 by 8
TAGGED = json.loads((ART / "tagged.json").read_text())
PACKED = json.loads((ART / "packed.json").read_text())
CELL = {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}


def export(folder, data, name="hero.json"):
    write(folder, PNG, "quarters.png")
    return write(folder, data if isinstance(data, str | bytes) else json.dumps(data), name)


def sheet_of(frames, **meta):
    return {"frames": frames, "meta": {"image": "quarters.png", **meta}}


def entries(folder, text=GAME):
    schema = load_schema(str(write(folder, text)))
    return {entry.c_name: entry.value for entry in schema.root.entries}


def frames_of(sheet):
    table, frames = sheet["frames"], []
    while table:
        frames += table.value["frames"]
        table = table.value["next"]
    return frames


def test_a_hash_and_an_array_are_the_same_sheet(tmp_path):
    export(tmp_path, PACKED)
    as_hash = generate(tmp_path, GAME, to_disk=False)[1]
    listed = [{"filename": name, **frame} for name, frame in PACKED["frames"].items()]
    for data in (sheet_of(listed), {"textures": [{"image": "quarters.png", "frames": listed}]}):
        export(tmp_path, data)
        assert generate(tmp_path, GAME, to_disk=False)[1] == as_hash


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bom_crlf_other_scripts_and_spaces_read_like_a_clean_file(tmp_path, encoding):
    tags = [{"name": name, "from": 1, "to": 2} for name in ("Größer Épée", "走る")]
    data = sheet_of(TAGGED["frames"], frameTags=tags, image="ein Bär.png")
    text = json.dumps(data, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    write(tmp_path, text.encode(encoding), "my art/héros.json")
    write(tmp_path, PNG, "my art/ein Bär.png")
    found = entries(
        tmp_path, HEAD + "sheets: {h: my art/héros.json}\nanimations: {run: {sheet: h, tag: 走る}}"
    )
    assert found["texture_h"]["file"] == "game/my art/ein Bär.png"
    assert found["animation_run"]["durations"] == [0.25, 0.125]
    assert found["animation_h_grosser_epee"]["first"] == 1


def test_names_in_an_export_stay_text_in_c(tmp_path):
    name = 'a */ "b" \\ ??/\n#error %s'
    export(tmp_path, sheet_of({name: CELL}, frameTags=[{"name": name, "from": 0, "to": 0}]))
    text = GAME + f"animations: {{odd: {{sheet: hero, tag: {json.dumps(name)}}}}}"
    compile_everywhere(tmp_path, text)
    evaluate(tmp_path, text, "FRAME_HERO_A_B_ERROR_S == 0", "animation_hero_a_b_error_s")


def test_numbered_frames_are_an_animation_unless_the_export_lists_its_own(tmp_path):
    data = sheet_of(dict.fromkeys(["walk_10.png", "sword.png", "walk_2.png", "Jump1.png"], CELL))
    export(tmp_path, data)
    found = entries(tmp_path, GAME + "prefabs: {A: {Sprite: {frame: FRAME_HERO_SWORD}}}")
    assert [name for name in found if name.startswith("animation")] == ["animation_hero_walk"]
    assert found["animation_hero_walk"]["frames"] == [2, 0]
    export(tmp_path, data | {"animations": {"slash": ["sword.png", "walk_2.png"]}})
    found = entries(tmp_path)
    assert "animation_hero_walk" not in found and found["animation_hero_slash"]["count"] == 2


def test_an_untagged_aseprite_export_is_one_animation_of_any_length(tmp_path):
    frames = {f"Hero {n}.aseprite": CELL | {"duration": 500} for n in range(1000)}
    export(tmp_path, sheet_of(frames))
    found = entries(tmp_path)
    assert len(frames_of(found["sheet_hero"])) == found["animation_hero"]["count"] == 1000
    assert found["animation_hero"]["durations"] == [0.5]


def test_frames_with_one_name_all_count_and_inner_padding_does_not_shift_them(tmp_path):
    padded = CELL | {"duration": 1, "sourceSize": {"w": 9, "h": 9}}
    frame = json.dumps(padded | {"spriteSourceSize": {"x": 3, "y": 0, "w": 2, "h": 2}})
    export(tmp_path, f'{{"frames": {{"a": {frame}, "a": {frame}}}}}')
    write(tmp_path, PNG, "hero.png")
    frames = frames_of(entries(tmp_path)["sheet_hero"])
    assert [(each["left"], each["top"]) for each in frames] == [(2, -1)] * 2


def test_the_games_own_names_and_values_win(tmp_path):
    export(tmp_path, TAGGED)
    write(tmp_path, PNG, "other.png")
    write(tmp_path, GAME.replace("game", "art") + "textures: {hero: other.png}", "art.yaml")
    assert entries(tmp_path, (tmp_path / "art.yaml").read_text())["texture_hero_2"]
    found = entries(
        tmp_path,
        GAME + "textures: {soft: {file: quarters.png, smooth: true}}\nanimations:\n"
        "  hero_twice: {loop: true, fps: 3, direction: reverse}\n"
        "  hero_swing: {sheet: hero, first: 3}\n",
    )
    twice, swing = found["animation_hero_twice"], found["animation_hero_swing"]
    assert found["sheet_hero"]["texture"].name == "soft" and "texture_hero" not in found
    assert (twice["count"], twice["repeat"], twice["durations"]) == (2, 0, [])
    assert (twice["direction"].name, swing["direction"].name) == ("reverse", "forward")
    assert swing["durations"] == [0.375]
    importer = "name: game\nimport: [./art.yaml]\nanimations: {a: {sheet: hero, tag: Thrice}}"
    assert entries(tmp_path, importer)["animation_a"]["repeat"] == 3


@pytest.mark.parametrize("image", ["C:\\Users\\me\\quarters.png", "/home/me/quarters.png"])
def test_an_image_named_by_the_artists_own_path_is_found_beside_the_export(tmp_path, image):
    export(tmp_path, sheet_of([CELL], image=image))
    assert entries(tmp_path)["texture_hero"]["file"] == "game/quarters.png"


def test_the_build_depends_on_the_export_and_ships_its_image(tmp_path):
    path = export(tmp_path, TAGGED)
    options = ["--out", tmp_path / "out", "--depfile", tmp_path / "d", "--assets", tmp_path / "a"]
    assert weft("generate", write(tmp_path, GAME), *options).returncode == 0
    assert str(path) in (tmp_path / "d").read_text()
    assert (tmp_path / "a/game/quarters.png").read_bytes() == PNG


def test_a_tag_past_the_last_frame_is_a_warning_until_it_is_named(tmp_path):
    export(tmp_path, sheet_of([CELL], frameTags=[{"name": "Die", "from": 0, "to": 5}]))
    (warning,) = load_schema(str(write(tmp_path, GAME))).warnings
    assert "hero.json:1:" in warning and "tag 'Die' runs from frame 0 to 5" in warning
    report = faults(tmp_path, GAME + "animations: {a: {sheet: hero, tag: Die}}")
    assert "game.yaml:4:36: error: tag 'Die' runs from frame 0 to 5" in report


@pytest.mark.parametrize(
    "section", ["textures: {a: %s}", "sheets: {a: %s}", "sheets: {a: {file: %s}}"]
)
@pytest.mark.parametrize(
    "name, content, advice",
    [
        ("a.aseprite", b"x", "Export Sprite Sheet"),
        ("a.ASE", b"x", "Export Sprite Sheet"),
        ("a.png", struct.pack("<IH", 6, 0xA5E0), "Export Sprite Sheet"),
        ("a.psd", b"x", "export it as a PNG"),
        ("a.png", b"8BPS", "export it as a PNG"),
        ("a.tps", b"x", "JSON (Hash) or JSON (Array)"),
        ("a.kra", b"x", "export it as a PNG"),
    ],
)
def test_a_tools_own_file_is_refused_with_what_to_export(tmp_path, section, name, content, advice):
    write(tmp_path, content, name)
    report = faults(tmp_path, HEAD + section % name)
    assert report.startswith("game.yaml:3:") and report.count("error:") == 1
    assert f"'{name}' is a" in report and advice in report


@pytest.mark.parametrize(
    "text, message",
    [
        ("textures: {a: hero.json}", "JSON under 'sheets'"),
        ("sheets: {a: quarters.png}", "is an image, not a sheet"),
        ("sheets: {a: heroes.json}", "did you mean 'hero.json'?"),
        ("sheets: {a: {file: hero.json, width: 4}}", "takes no 'width'"),
        ("sheets: {a: {file: hero.json, pivot: foot}}", "no slice 'foot' with a pivot"),
        ("sheets: {a: {pivot: feet}}", "names a slice of a sheet's 'file'"),
        ("animations: {a: {tag: Swing}}", "only an exported sheet has tags"),
        ("animations: {a: {count: 3, durations: [1, 2]}}", "3 frames and 2 durations"),
        ("animations: {a: {durations: 0}}", "below the min"),
        ("animations: {a: {first: 5, count: 2, events: [5]}}", "has 2 frames, so no frame 5"),
        ("sheets: {s: hero.json}\nanimations: {a: {sheet: s, tag: swing}}", "mean 'Swing'?"),
        ("sheets: {s: hero.json}\nanimations: {s_swung: {events: 1}}", "mean 's_swing'?"),
        ("sheets: {s: hero.json}\nanimations: {a: {sheet: s, count: 5}}", "so no frame 4"),
        ("sheets: {s: hero.json}\nanimations: {a: {sheet: s, tag: Swing, first: 1}}", "gives the"),
    ],
)
def test_a_fault_in_the_schema_is_named(tmp_path, text, message):
    export(tmp_path, TAGGED)
    report = faults(tmp_path, HEAD + text)
    assert report.startswith("game.yaml:") and report.count("error:") == 1 and message in report


@pytest.mark.parametrize(
    "data, message",
    [
        ('{"frames": [\n  {]}', "hero.json:2:4: error: this is not JSON"),
        ('{"frames": {\n "a": {"frame": {"x": NaN}}}}', ":2:2: error: 'x' of 'frame' of frame 'a'"),
        ({"layers": [], "tilesets": []}, "no sprite sheet"),
        ("[" * 100_000, "nested too deeply"),
        ("9" * 100_000, "hero.json:1:1: error"),
        (b" " * (17 << 20), "at most 16 MB"),
        (sheet_of([CELL] * 16385), "may have 16,384"),
        ({"textures": [{}, {}]}, "describes 2 textures"),
        (sheet_of([CELL], image="gone.png"), "lacks its image 'gone.png'"),
        (sheet_of({"a": {"frame": {"x": 4, "y": 0, "w": 1, "h": 5}, "rotated": True}}), "8 by 8"),
        (sheet_of([CELL], frameTags=[{"from": 0, "to": 0, "direction": "up"}]), "one of: forward"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_fault_in_the_export_is_named_once_and_quickly(tmp_path, data, message):
    export(tmp_path, data)
    start = time.process_time()
    report = faults(tmp_path, GAME)
    assert report.startswith("hero.json:") and report.count("error:") == 1 and message in report
    assert time.process_time() - start < 3


def test_a_broken_export_does_not_also_fault_each_use_of_its_tags(tmp_path):
    export(tmp_path, "")
    report = faults(tmp_path, GAME + "prefabs: {A: {Animator: {animation: hero_run}}}")
    assert report.count("error:") == 1


def test_the_longest_lists_are_those_of_the_schema(tmp_path):
    render = load_schema(str(write(tmp_path, HEAD))).modules[-2]
    (asset,) = (record for record in render.records if record.name == "AnimationAsset")
    lengths = {asset.fields[name].capacity for name in ("frames", "durations")}
    assert lengths == {animations.MOST_LISTED}


def mangle(data, rng):
    junk = [None, True, -1, 0, 2.5, 70000, 1e308, 1e-320, 10**40, "", "3", "\0", "\ud800", [], {}]
    holder = data
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not isinstance(holder[key], dict | list) or not holder[key] or rng.random() < 0.15:
            break
        holder = holder[key]
    if rng.random() < 0.2 and len(holder) > 1:
        del holder[key]
    else:
        holder[key] = rng.choice(junk)


def test_a_mangled_export_gives_c_or_a_located_fault(tmp_path):
    rng, accepted = random.Random(1), 0
    listed = PACKED | {"animations": {"a": ["whole.png", "both.png"]}}
    for _ in range(300):
        data = copy.deepcopy(rng.choice([TAGGED, listed]))
        for _ in range(rng.randint(1, 2)):
            mangle(data, rng)
        text = bytearray(json.dumps(data).encode())
        if rng.random() < 0.1:
            text[rng.randrange(len(text))] = rng.randrange(256)
        export(tmp_path, bytes(text))
        try:
            files = generate(tmp_path, GAME, to_disk=False)[1]
            accepted += all(each.encode() for each in files.values())
        except SchemaError as error:
            assert str(error).startswith(f"{tmp_path}/hero.json:")
    assert 30 < accepted < 270
