"""Real processes on loopback, and the flags that look for desyncs offline."""

import base64
import os
import re
import socket
import subprocess
from pathlib import Path

import pytest

BUILD = Path(os.environ["WEFT_BUILD_DIR"])
SERVER, OFFLINE = BUILD / "tests/net/tag-server", BUILD / "tests/net/tag-offline"


@pytest.fixture
def start(tmp_path):
    started = []

    def launch(words, program=SERVER):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [program, "--headless", "--threads", "1", *words.split()]
        home = {"XDG_DATA_HOME": str(tmp_path)}
        started.append(subprocess.Popen(command, cwd=tmp_path, env=os.environ | home, **pipes))
        return started[-1]

    yield launch
    for process in started:
        process.kill()
        process.communicate()


def wait_for(process, text):
    for line in process.stderr:
        if text in line:
            return line
    pytest.fail(f"it ended without saying '{text}'")


def host(start, words, program=SERVER):
    process = start(f"--host 0 {words}", program)
    return process, wait_for(process, "Hosting on port").split()[-1]


def finish(process, status=0):
    output, log = process.communicate(timeout=60)
    assert process.returncode == status, log
    return output.strip(), log


def test_four_players_and_a_watcher_print_one_line_and_a_guests_recording_replays(start):
    first, port = host(start, "--net-players 3 --steps 200 --monkey 1 --net-lag 30")
    join = f"--join 127.0.0.1:{port} --steps 200"
    guests = [
        start(f"{join} --monkey 2 --net-lag 60 --net-loss 20 --record match.replay"),
        start(f"{join} --monkey 3 --threads 2"),
        start(f"{join} --net-watch"),
    ]
    wait_for(first, "Player 3 has joined")
    guests.append(start(f"{join} --monkey 4"))
    lines = {finish(process)[0] for process in [*guests, first]}
    assert len(lines) == 1 and lines.pop().startswith("step=200 ")
    assert finish(start("--replay match.replay"))[0] == finish(first)[0]


def test_a_dedicated_server_needs_no_sdl_and_a_game_without_the_library_no_network(start):
    assert "SDL" not in subprocess.check_output(["ldd", SERVER], text=True)
    assert not re.search("enet|websockets", subprocess.check_output(["ldd", OFFLINE], text=True))
    assert "links weft::net" in finish(start("--host 0", OFFLINE), 2)[1]
    server, port = host(start, "--net-watch --net-players 1 --steps 60")
    line, log = finish(start(f"--join localhost:{port} --steps 60 --monkey 5"))
    assert "Joined as player 1" in log and line == finish(server)[0]


def test_a_refusal_fails_the_guest_and_both_say_why(start):
    server, port = host(start, "--net-code sesame")
    log = finish(start(f"--join 127.0.0.1:{port} --net-code barley"), 1)[1]
    assert log.count("the code is wrong") == 1
    wait_for(server, "Refused a guest: the code is wrong")
    assert "the port is taken" in finish(start(f"--host {port}"), 1)[1]


def test_a_guest_keeps_its_world_when_the_host_quits(start):
    server, port = host(start, "--net-players 2")
    guest = start(f"--join 127.0.0.1:{port} --steps 90")
    wait_for(server, "Player 2 has joined")
    server.terminate()
    line, log = finish(guest)
    assert "the host has left" in log and line.startswith("step=90 entities=2 ")


FIELD = r"step \d+.*: entity #\d+: Health\.hp: -?\d+ against -?\d+"


def test_a_planted_bug_is_named_online_and_offline(start):
    first, port = host(start, "--net-players 2 --steps 240 --monkey 1 --bug")
    line, log = finish(start(f"--join 127.0.0.1:{port} --steps 240 --monkey 2 --bug --net-lag 50"))
    assert re.search(f"desync at {FIELD} on the host", log) and line == finish(first)[0]
    check = "--runner --steps 3000 --monkey 1 --check-rollback 8"
    assert re.search(FIELD, finish(start(f"{check} --bug", OFFLINE), 1)[1])


def test_the_check_changes_nothing_in_a_sound_game_and_names_a_hooks_write(start):
    play = "--runner --steps 600 --monkey 9"
    plain = finish(start(play, OFFLINE))
    assert finish(start(f"{play} --check-rollback 8 --record checked.replay", OFFLINE)) == plain
    assert finish(start("--replay checked.replay", OFFLINE)) == plain
    assert finish(start("--runner --steps 600 --monkey 10", OFFLINE)) != plain
    log = finish(start(f"{play} --check-rollback 8 --meddle", OFFLINE))[1]
    assert log.count("Tally.joins") == 1


@pytest.mark.parametrize(
    "words, status, message",
    [
        ("--host 70000", 1, "'70000' is not [ADDRESS:]PORT"),
        ("--join 7777", 1, "'7777' is not ADDRESS:PORT"),
        ("--host 0 --join 127.0.0.1:1", 2, "--host cannot go with --join"),
        ("--host 0 --net-players 5", 2, "--net-players must be from 1 to 4"),
        ("--host 0 --net-code " + "x" * 64, 1, "at most 63 bytes"),
        ("--net-watch", 2, "need --host or --join"),
    ],
)
def test_a_bad_flag_says_what_is_wrong(start, words, status, message):
    assert message in finish(start(words), status)[1]


def test_the_door_for_web_pages_refuses_what_is_no_game(start):
    if "websockets" not in subprocess.check_output(["ldd", SERVER], text=True):
        pytest.skip("this build has no libwebsockets")
    server, port = host(start, "")
    with socket.create_connection(("127.0.0.1", int(port)), timeout=20) as page:
        key = base64.b64encode(bytes(16)).decode()
        page.sendall(
            "GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {key}\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
        )
        assert b" 101 " in page.recv(4096)
        page.sendall(b"\x82\x82\0\0\0\0hi")
        assert b"it is not a Weft game" in page.recv(4096)
    wait_for(server, "Refused a guest")


@pytest.mark.parametrize("scene", ["arena", "colony"])
def test_the_demos_pass_the_check_and_play_online(start, scene):
    demo = BUILD / "weft-demo"
    if not demo.exists():
        pytest.skip("this build has no demo")
    assert (
        finish(start(f"--scene {scene} --monkey 1 --check-rollback 4 --steps 200", demo))[1] == ""
    )
    first, port = host(start, f"--scene {scene} --net-players 2 --steps 150 --monkey 1", demo)
    guest = start(f"--scene {scene} --join 127.0.0.1:{port} --steps 150 --monkey 2", demo)
    line, log = finish(guest)
    assert line == finish(first)[0] and "desync" not in log
