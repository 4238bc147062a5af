"""Tables that each release's web table stored. These tests use only its documented flags and routes."""

import contextlib
import json
import sqlite3

import pytest
from release_examples import table, web_server
from support import FIXTURES, ROOT, keeps_all_of

pytestmark = pytest.mark.extras

STORED = FIXTURES / "stored_by_examples"
RELEASES = {"0.2.0": STORED} | {folder.name: folder for folder in sorted(STORED.glob("[0-9]*"))}


@pytest.fixture(scope="module", params=RELEASES)
def folder(request):
    return RELEASES[request.param]


@pytest.fixture(scope="module")
def seen(folder):
    """Each table's id and tokens, and what the release showed to its two people."""
    return json.loads((folder / "web_tables_seen.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def port(folder, tmp_path_factory):
    """Of a server on the stored database. Each test has a table to itself."""
    database = tmp_path_factory.mktemp("stored") / "tables.sqlite3"
    restore(folder, database)
    with web_server(ROOT / "examples", database) as port:
        yield port


def restore(folder, database):
    with contextlib.closing(sqlite3.connect(database)) as db:
        db.executescript((folder / "web_tables.sql").read_text("utf-8"))


def check_as_it_was(port, stored):
    for seat in (0, 1):
        message = table(port, stored, seat)
        assert set(stored["keys"]) <= set(message)
        assert message["seat"] == seat
        assert message["rules"] == stored["rules"]
        assert [[other["name"], other["bot"]] for other in message["seats"]] == stored["seats"]
        if stored["views"]:
            assert keeps_all_of(message["view"], stored["views"][seat])


def test_a_running_game_opens_and_takes_a_move(port, seen):
    stored = seen["running"]
    check_as_it_was(port, stored)
    seat = stored["views"][0]["to_act"]
    view = stored["views"][seat]
    token = table(port, stored, seat)["moves"][-1]["token"]
    after = table(port, stored, seat, {"type": "press", "game": 1, "token": token})
    assert after["view"]["tick"] == view["tick"] + 1


def test_a_lobby_opens_and_starts(port, seen):
    stored = seen["lobby"]
    check_as_it_was(port, stored)
    view = table(port, stored, 1, {"type": "start", "game": 1})["view"]
    assert view["players"] == [name for name, _ in stored["seats"]]
    assert view["rules"]["variant"] == "flip"
    assert view["rules"]["house_rules"] == ["seven_zero"]


def test_a_finished_game_opens_and_is_played_again(port, seen):
    stored = seen["finished"]
    check_as_it_was(port, stored)
    assert stored["views"][0]["is_over"]
    again = table(port, stored, 0, {"type": "again", "game": 1})
    assert again["game"] == 2
    assert not again["view"]["is_over"]
    assert again["view"]["scores"] == [0, 0]


def test_a_stored_games_buttons_are_the_same_after_a_restart(folder, seen, tmp_path):
    stored, database, offered = seen["running"], tmp_path / "tables.sqlite3", []
    restore(folder, database)
    for _ in range(2):
        with web_server(ROOT / "examples", database) as port:
            offered.append([move["token"] for move in table(port, stored, stored["views"][0]["to_act"])["moves"]])
    assert offered[0] == offered[1] != []
