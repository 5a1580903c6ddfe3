import sys
from pathlib import Path

from programs import run

WEFT = Path(__file__).parents[2] / "codegen/weft"


def test_files_are_copied_inside_the_folder_and_become_inputs_of_the_build(tmp_path):
    (tmp_path / "my game").mkdir()
    (tmp_path / "zoë 1.png").write_bytes(b"first")
    schema = tmp_path / "my game/game.yaml"
    schema.write_text("name: game\nimport: [weft/render]\ntextures: {a: ../zoë 1.png}\n", "utf-8")
    flags = ["--out", "out", "--assets", "bin/assets", "--depfile", "game.d"]
    copy = tmp_path / "bin/assets/game/__/zoë 1.png"

    def build():
        assert run(sys.executable, WEFT, "generate", schema, *flags, cwd=tmp_path).returncode == 0
        return copy.read_bytes(), copy.stat().st_ino

    first = build()
    assert first[0] == b"first" and build() == first
    assert (tmp_path / "game.d").read_text("utf-8").count("zoë\\ 1.png") == 2
    (tmp_path / "zoë 1.png").write_bytes(b"other")
    assert build()[0] == b"other"


def test_a_missing_file_is_an_error_at_its_line(tmp_path):
    (tmp_path / "game.yaml").write_text("name: game\nimport: [weft/audio]\nsounds: {a: a.wav}\n")
    result = run(sys.executable, WEFT, "check", "game.yaml", cwd=tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith("game.yaml:3:13: error: there is no file 'a.wav'")
