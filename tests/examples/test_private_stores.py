"""What the example hosts store: only its owner can read it, and its times outlive the machine's run."""

import contextlib
import os
import shutil
import sqlite3
import sys
import time

import pytest
from release_examples import Transcript, post, table, web_server, web_table
from support import FIXTURES, ROOT

import uno_rules as uno
from uno_rules.hosting import Room

sys.path.append(str(ROOT / "examples"))

from chat_bot.transport import User

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes.")

ANN, ZOE = User("id-ann", "Ann"), User("id-zoe", "Zoë")
DATABASE_FILES = dict.fromkeys(["tables.sqlite3", "tables.sqlite3-wal", "tables.sqlite3-shm"], 0o600)


@pytest.fixture(autouse=True)
def widest_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def mode(path):
    return path.stat().st_mode & 0o777


def modes_in(folder):
    return {path.name: mode(path) for path in folder.iterdir()}


def stored_room(database):
    with contextlib.closing(sqlite3.connect(database)) as db:
        ((text,),) = db.execute("SELECT state FROM tables")
    return uno.loads(text, Room)


def test_a_new_chat_store_is_private_from_its_first_draft(tmp_path, monkeypatch):
    folder, drafts = tmp_path / "rooms", []
    monkeypatch.setattr(os, "fsync", lambda file: drafts.append(os.fstat(file).st_mode & 0o777))
    Transcript(folder).type("main", ANN, "/join")
    assert drafts == [*modes_in(folder).values()] == [0o600]
    assert mode(folder) == 0o700


def test_a_chat_store_that_was_left_open_is_closed(tmp_path):
    folder = shutil.copytree(FIXTURES / "stored_by_examples/chat_rooms", tmp_path / "rooms")
    shutil.copy(room := next(folder.iterdir()), room.with_suffix(".tmp"))
    for path in (folder, *folder.iterdir()):
        path.chmod(0o755 if path.is_dir() else 0o644)
    chat = Transcript(folder)
    assert [*modes_in(folder).values()] == [0o600] * 3
    assert mode(folder) == 0o700
    assert "blue 3" in chat.type("running", ANN, "/hand")


def test_a_folder_with_other_things_in_it_keeps_its_mode_and_theirs(tmp_path):
    tmp_path.chmod(0o755)
    (tmp_path / "notes.txt").touch(0o644)
    Transcript(tmp_path).type("main", ANN, "/join")
    assert sorted(modes_in(tmp_path).values()) == [0o600, 0o644]
    assert mode(tmp_path) == 0o755


def test_a_stored_chat_has_its_deadline_on_the_calendars_clock(tmp_path):
    chat, before = Transcript(tmp_path), time.time()
    for user, text in ((ANN, "/join"), (ZOE, "/join"), (ANN, "/start")):
        chat.type("main", user, text)
    assert before + 90 <= chat.room("main").deadline <= time.time() + 90


@pytest.mark.extras
def test_a_new_database_is_private_and_whole_and_on_the_calendars_clock(tmp_path):
    database, before = tmp_path / "tables.sqlite3", time.time()
    with web_server(ROOT / "examples", database) as port:
        web_table(port, "classic", [], {"type": "start"}, moves=2)
    assert modes_in(tmp_path) == DATABASE_FILES
    room = stored_room(shutil.copy(database, tmp_path / "copy.sqlite3"))
    assert room.state.tick == 2
    assert before + 600 <= room.deadline <= time.time() + 600


@pytest.mark.extras
def test_a_database_that_was_left_open_is_closed_with_its_journals(tmp_path):
    folder, link = tmp_path / "data", tmp_path / "link.sqlite3"
    folder.mkdir()
    link.symlink_to(folder / "tables.sqlite3")
    with web_server(ROOT / "examples", link) as port:
        opened = post(port, "tables", name="Ann")
    assert modes_in(folder) == DATABASE_FILES
    for path in folder.iterdir():
        path.chmod(0o644)
    with web_server(ROOT / "examples", link) as port:
        assert modes_in(folder) == DATABASE_FILES
        assert table(port, opened | {"tokens": [opened["token"]]}, 0)["seat"] == 0


def test_no_example_tells_a_room_the_time_by_a_clock_that_starts_again():
    hosts = [path for name in ("chat_bot", "web_table", "desktop") for path in (ROOT / "examples" / name).glob("*.py")]
    assert hosts
    assert [path.name for path in hosts if "monotonic" in path.read_text("utf-8")] == []
