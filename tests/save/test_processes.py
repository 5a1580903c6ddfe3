"""Saves that cross from one process to another, and `weft dump`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

BUILD = Path(os.environ["WEFT_BUILD_DIR"])
ROOT = Path(__file__).resolve().parents[2]
FIXTURES = Path(__file__).parent / "fixtures"


def busy(*arguments):
    command = [BUILD / "tests/support/busy", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()[0]


def dump(path):
    command = [sys.executable, ROOT / "codegen/weft", "dump", path]
    return subprocess.run(command, capture_output=True, text=True)


def test_300_steps_a_new_process_and_300_more_equal_600(tmp_path):
    straight = busy(1, 600)
    for name in ("half.save", "half.json"):
        assert busy(2, 300, "-", tmp_path / name) != straight
        assert busy(1, 300, tmp_path / name) == straight


def test_a_dump_is_the_json_save_of_the_same_world(tmp_path):
    busy(1, 45, "-", tmp_path / "a.save")
    busy(1, 0, tmp_path / "a.save", tmp_path / "a.json")
    (tmp_path / "dumped.json").write_text(dump(tmp_path / "a.save").stdout)
    dumped, saved = (json.loads((tmp_path / n).read_text()) for n in ("dumped.json", "a.json"))
    assert dumped == saved
    assert busy(1, 20, tmp_path / "dumped.json") == busy(1, 65)


def test_the_frozen_binary_save_dumps_as_the_frozen_json():
    frozen = json.loads((FIXTURES / "format-1.json").read_text())
    assert json.loads(dump(FIXTURES / "format-1.save").stdout) == frozen


@pytest.mark.parametrize(
    "spoil, cause",
    [
        (lambda data: data[:-20], "checksum"),
        (lambda data: data[:600] + b"!" + data[601:], "checksum"),
        (lambda data: data[:8] + b"\x03" + data[9:], "needs a newer Weft"),
        (lambda data: b"{}", "not a binary Weft save"),
        (lambda data: b"", "not a binary Weft save"),
    ],
)
def test_dump_refuses_a_spoilt_file_in_one_line(tmp_path, spoil, cause):
    path = tmp_path / "spoilt save"
    path.write_bytes(spoil((FIXTURES / "format-1.save").read_bytes()))
    result = dump(path)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith(f"{path}: error: ") and cause in result.stderr
    assert result.stderr.count("\n") == 1


def test_values_survive_a_locale_with_a_decimal_comma(tmp_path):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "comma"], check=True)
    # glibc never frees its list of locale folders.
    settings = {"LOCPATH": str(tmp_path), "COMMA_LOCALE": "comma", "ASAN_OPTIONS": "detect_leaks=0"}
    result = subprocess.run(
        [BUILD / "tests/save/test-values"],
        env=os.environ | settings,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0 and "SKIPPED" not in result.stdout + result.stderr


@pytest.mark.skipif(not (BUILD / "weft-demo").exists(), reason="WEFT_DEMO is off")
def test_frozen_files_of_the_standard_modules_open_whole():
    def demo(*flags):
        command = [BUILD / "weft-demo", "--headless", *flags]
        result = subprocess.run(command, capture_output=True, text=True)
        assert result.returncode == 0 and "skipped" not in result.stderr, result.stderr
        return result.stdout

    continued = demo("--load", FIXTURES / "balls-1.save", "--steps", "120")
    assert continued.startswith("step=220 entities=14 ")
    assert demo("--replay", FIXTURES / "balls-1.replay") == continued
