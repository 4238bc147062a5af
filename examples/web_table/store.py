"""Tables in SQLite. A table is one row, so a move is saved whole or not at all."""

import contextlib
import hashlib
import json
import secrets
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import attrs

import uno_rules as uno
from uno_rules.hosting import Room, Settings


@attrs.frozen
class Table:
    id: str
    #: Its users are the hashes of the browsers' tokens, so a leaked database opens no seat.
    room: Room
    #: Which game this is, or which one the lobby is for. A state's `decision` restarts with each.
    game: int = 1
    #: The users who were removed because they ran out of time too often.
    timed_out: tuple[str, ...] = ()


def new_token() -> str:
    return secrets.token_urlsafe(16)


def user_of(token: object) -> str | None:
    if not isinstance(token, str):
        return None
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def lobby_of(settings: Settings, members: Iterable[tuple[Any, str]], language: str) -> Room:
    """A new room. Each member is a user and a name, or else ``None`` and a bot's level."""
    room = Room(settings)
    for user, name in members:
        room = room.join(user, name, now=0) if user else room.add_bot(name, language=language)
    return room


def close_to_others(database: Path) -> None:
    """The database shows every hand, so only its owner may read it, or any journal of it.

    SQLite gives each new journal the mode of its database.
    """
    with contextlib.suppress(FileExistsError):
        database.touch(mode=0o600, exist_ok=False)
    for ending in ("", "-wal", "-shm", "-journal"):
        if (path := Path(f"{database}{ending}")).is_file():
            path.chmod(path.stat().st_mode & 0o700)


class Store:
    def __init__(self, path: str) -> None:
        if path not in ("", ":memory:"):  # to SQLite, these name no file
            close_to_others(Path(path).resolve())
        self.db = sqlite3.connect(path, timeout=60)
        # With a write-ahead log, a reader such as a backup never holds up a move.
        self.db.execute("PRAGMA journal_mode = WAL")
        # Each move goes on from the log to the database, so a copy of that one file has it too.
        self.db.execute("PRAGMA wal_autocheckpoint = 1")
        columns = "id TEXT PRIMARY KEY, setup TEXT, state TEXT"
        self.db.execute(f"CREATE TABLE IF NOT EXISTS tables ({columns})")
        # Another writer still can. Every table waits while one does, so give up soon.
        self.db.execute("PRAGMA busy_timeout = 100")

    def save(self, table: Table) -> None:
        """When this returns, the table is on disk."""
        setup = json.dumps({"game": table.game, "timed_out": table.timed_out})
        row = (table.id, setup, uno.dumps(table.room))
        with self.db:
            self.db.execute("INSERT OR REPLACE INTO tables VALUES (?, ?, ?)", row)

    def load(self, table_id: str) -> Table | None:
        query = "SELECT setup, state FROM tables WHERE id = ?"
        row = self.db.execute(query, (table_id,)).fetchone()
        if row is None:
            return None
        setup = json.loads(row[0])
        if isinstance(setup, list):
            return older_table(table_id, row[1], *setup)
        return Table(table_id, uno.loads(row[1], Room), setup["game"], tuple(setup["timed_out"]))


def older_table(
    table_id: str, saved: str | None, variant: str, rules: list[str], seats: Any, game: int = 1
) -> Table:
    """A row of 0.2.0 or before. Each seat is a name, a user, and perhaps a count of timeouts.

    A bot's user is ``None``, and that of a seat given up after the game is empty.
    """
    settings = Settings(variant, house_rules=rules)
    if saved is None:
        members = [(user, name if user else "normal") for name, user, *_ in seats]
        return Table(table_id, lobby_of(settings, members, "en"), game)
    state = uno.loads(saved)
    users = [seat if user == "" else user for seat, (_, user, *_) in enumerate(seats)]
    # The row may be loaded again before its next move, and its buttons must keep their tokens.
    seed = hashlib.sha256(saved.encode()).hexdigest()  # as secret as the game's own shuffles
    room = Room(settings, seed=seed).adopt(state, users, now=0)
    for seat in range(len(seats)):
        room = room.leave(seat, now=0)
    timed_out = [seats[seat][1] for seat in state.left if any(seats[seat][2:])]
    return Table(table_id, room, game, tuple(timed_out))
