"""What the build says about tweens in prefabs and maps."""

import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parents[1] / "codegen"))
from weftgen.assets import shipment  # noqa: E402
from weftgen.check.loader import load_schema  # noqa: E402
from weftgen.syntax.diagnostics import SchemaError  # noqa: E402

HEAD = (HERE / "fair.yaml").read_text().split("prefabs:\n")[0]


def load(folder, prefabs):
    (folder / "fair.yaml").write_text(f"{HEAD}prefabs:\n{prefabs}\n")
    return load_schema(str(folder / "fair.yaml"))


@pytest.mark.parametrize(
    "field, said",
    [
        ("Postion.x", "did you mean 'Position'?"),
        ("Sprite.tnit.a", "did you mean 'tint'?"),
        ("Sprite.tint.q", "color has no field 'q'"),
        ("Health.hp.x", "i32 has no field 'x'"),
        ("Health.name", "string(7) is not a number, a vector or a color"),
        ("Health", "name one of its fields: hp, armour"),
        ("Position", "write to: {vector: [1, 2]}"),
        ("Worker.stops.4.x", "'stops' needs an index from 0 to 3"),
        ("Menu.slide", "singleton 'Menu' is local"),
        ("Screen.size.x", "singleton 'Screen' is input"),
        ("Glow.amount", "component 'Glow' is not saved"),
        ("Numbers.note", "'note' is not saved"),
        ("TweenEnd.tag", "which is not a component or singleton"),
    ],
)
def test_a_faulty_field_is_an_error_at_its_place(tmp_path, field, said):
    with pytest.raises(SchemaError) as raised:
        load(tmp_path, f"  Thing: {{Tween: {{field: {field}, to: {{number: 1}}}}}}")
    assert f"fair.yaml:{HEAD.count(chr(10)) + 2}:26: error" in str(raised.value)
    assert said in str(raised.value)


@pytest.mark.parametrize(
    "field, kept",
    [
        ("Rotation", "weft.Rotation"),
        ("Worker.job.walk.x", "fair.Worker.job.walk.x"),
        ("fair.Worker.stops.3.y", "fair.Worker.stops.3.y"),
        ("Weather.rain", "fair.Weather.rain"),
    ],
)
def test_a_sound_field_is_kept_with_its_file(tmp_path, field, kept):
    schema = load(tmp_path, f"  Thing: {{Tween: {{field: {field}, to: {{number: 1}}}}}}")
    assert [part["field"] for part in schema.root.prefabs[0].nodes[0].parts.values()] == [kept]


def test_an_heir_is_checked_against_the_field_that_it_inherits(tmp_path):
    with pytest.raises(SchemaError, match="it is a vector, and the tween's 'from' is a number"):
        load(tmp_path, "  A: {Tween: {field: Cell}}\n  B: {extends: A, Tween: {from: {number: 1}}}")


def test_a_tween_without_a_field_gets_a_warning(tmp_path):
    assert "has no 'field'" in load(tmp_path, "  A: {Tween: {to: {number: 1}}}").warnings[0]


@pytest.mark.parametrize(
    "field, said",
    [
        ("Postion", "did you mean 'Position'?"),
        ("Position.x", "it is a number, and the tween's 'to' is a vector"),
        ("", "add the property 'Tween.field'"),
    ],
)
def test_a_maps_tween_is_checked_too(tmp_path, field, said):
    drawn = (HERE / "rails.tmx").read_text().replace('value="Position"', f'value="{field}"')
    (tmp_path / "rails.tmx").write_text(drawn)
    (tmp_path / "rails.yaml").write_text((HERE / "rails.yaml").read_text())
    with pytest.raises(SchemaError) as raised:
        shipment.prepare(load_schema(str(tmp_path / "rails.yaml")))
    assert "rails.tmx" in str(raised.value) and said in str(raised.value)


def test_a_games_own_flash_wins_in_prefabs_and_maps_whatever_the_order_of_imports(tmp_path):
    (tmp_path / "own.yaml").write_text("name: own\ncomponents: {Flash: {fields: {watts: i32}}}")
    drawn = (HERE / "rails.tmx").read_text()
    drawn = drawn.replace('name="mode" value="around"', 'name="Flash.watts" value="3"')
    (tmp_path / "rails.tmx").write_text(drawn)
    schema = (HERE / "rails.yaml").read_text().replace("import: [", "import: [./own.yaml, ")
    (tmp_path / "rails.yaml").write_text(schema.replace("LastPose: {}", "Flash: {watts: 1}"))
    shipped = shipment.prepare(load_schema(str(tmp_path / "rails.yaml")))
    assert b"watts" in shipped.compiled["rails/rails.tmx"]
