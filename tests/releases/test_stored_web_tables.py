"""Tables that the web table of 0.2.0 stored. These tests use only its documented flags and routes."""

import contextlib
import json
import socket
import sqlite3
import subprocess
import sys
import time

import pytest
from support import FIXTURES, ROOT, keeps_all_of
from websockets.sync.client import connect

pytestmark = pytest.mark.extras

STORED = FIXTURES / "stored_by_examples"
#: Each table's id and tokens, and what the release showed to its two people.
SEEN = json.loads((STORED / "web_tables_seen.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    """Of a server on the stored database. Each test has a table to itself."""
    database = tmp_path_factory.mktemp("stored") / "tables.sqlite3"
    with contextlib.closing(sqlite3.connect(database)) as db:
        db.executescript((STORED / "web_tables.sql").read_text("utf-8"))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    flags = f"--host 127.0.0.1 --port {port} --idle-seconds 600 --max-timeouts 3 --bot-seconds 600 --bot-alertness 0"
    command = [sys.executable, ROOT / "examples/web_table/server.py", "--database", database, *flags.split()]
    with subprocess.Popen(command) as server:
        try:
            wait_for(server, port)
            yield port
        finally:
            server.kill()


def wait_for(server, port):
    deadline = time.monotonic() + 60
    while server.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
            return
        time.sleep(0.02)
    pytest.fail("The server did not start.")


def table(port, stored, seat, *messages):
    """The `table` message that this seat gets after it has sent these messages."""
    with connect(f"ws://127.0.0.1:{port}/api/tables/{stored['table']}/socket", proxy=None) as line:
        for message in ({"token": stored["tokens"][seat]}, *messages):
            line.send(json.dumps(message))
            answer = json.loads(line.recv(30))
            assert answer["type"] == "table", answer
        return answer


def check_as_it_was(port, stored):
    for seat in (0, 1):
        message = table(port, stored, seat)
        assert set(stored["keys"]) <= set(message)
        assert message["seat"] == seat
        assert message["rules"] == stored["rules"]
        assert [[other["name"], other["bot"]] for other in message["seats"]] == stored["seats"]
        if stored["views"]:
            assert keeps_all_of(message["view"], stored["views"][seat])


def test_a_running_game_opens_and_takes_a_move(port):
    stored = SEEN["running"]
    check_as_it_was(port, stored)
    seat = stored["views"][0]["to_act"]
    view = stored["views"][seat]
    move = {"type": "move", "game": 1, "decision": view["decision"], "tick": view["tick"]}
    after = table(port, stored, seat, move | {"action": view["legal_actions"][0]})
    assert after["view"]["tick"] == view["tick"] + 1


def test_a_lobby_opens_and_starts(port):
    stored = SEEN["lobby"]
    check_as_it_was(port, stored)
    view = table(port, stored, 1, {"type": "start", "game": 1})["view"]
    assert view["players"] == ["Ann", "Zoë", "Bot 1"]
    assert view["rules"]["variant"] == "flip"
    assert view["rules"]["house_rules"] == ["seven_zero"]


def test_a_finished_game_opens_and_is_played_again(port):
    stored = SEEN["finished"]
    check_as_it_was(port, stored)
    assert stored["views"][0]["is_over"]
    again = table(port, stored, 0, {"type": "again", "game": 1})
    assert again["game"] == 2
    assert not again["view"]["is_over"]
    assert again["view"]["scores"] == [0, 0]
