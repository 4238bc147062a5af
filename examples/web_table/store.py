"""Tables in SQLite. A move is one transaction, so it is saved whole or not at all.

A game's history is its first deal and a row for each action, so a move costs the same however long
the game is.
"""

import contextlib
import hashlib
import json
import secrets
import sqlite3
from pathlib import Path
from typing import Any

import attrs

import uno_rules as uno
from uno_rules.hosting import Room, Settings

SCHEMA = """
    CREATE TABLE IF NOT EXISTS tables (id TEXT PRIMARY KEY, setup TEXT, state TEXT);
    CREATE TABLE IF NOT EXISTS history (
        id TEXT, game INTEGER, tick INTEGER, saved TEXT, PRIMARY KEY (id, game, tick)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS finishers (
        id TEXT, user TEXT, game INTEGER, PRIMARY KEY (id, user, game)
    ) WITHOUT ROWID;
"""

#: A game as it is saved: the record of its first deal, and then each action.
History = tuple[str, ...]


@attrs.frozen
class Table:
    id: str
    #: Its users are the hashes of the browsers' tokens, so a leaked database opens no seat.
    room: Room
    #: Whether the people have put the room's finished game aside, to set up the next.
    is_in_lobby: bool = False
    #: The users who want to stop the running game.
    stop_votes: tuple[str, ...] = ()

    @property
    def state(self) -> uno.State | None:
        """The game that the browsers are shown; ``None`` in the lobby."""
        return None if self.is_in_lobby else self.room.state

    @property
    def game(self) -> int:
        """Which game this is, or which one the lobby is for."""
        return self.room.game + (self.state is None)


def new_token() -> str:
    return secrets.token_urlsafe(16)


def user_of(token: object) -> str | None:
    if not isinstance(token, str):
        return None
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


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
        self.db.executescript(SCHEMA)
        # Another writer still can. Every table waits while one does, so give up soon.
        self.db.execute("PRAGMA busy_timeout = 100")

    def save(self, table: Table) -> None:
        """When this returns, the table is on disk."""
        setup = json.dumps({"is_in_lobby": table.is_in_lobby, "stop_votes": table.stop_votes})
        row = (table.id, setup, uno.dumps(table.room))
        with self.db:
            self.db.execute("INSERT OR REPLACE INTO tables VALUES (?, ?, ?)", row)
            self.keep_history(table.id, table.room)

    def keep_history(self, table_id: str, room: Room) -> None:
        """Add what the room's last call did. To save one room twice adds nothing."""
        made = zip(reversed(room.steps), reversed(room.actions), strict=False)
        rows = [(state.tick, uno.dumps(action)) for state, action in made]
        if len(room.steps) > len(room.actions):
            with contextlib.suppress(uno.SetupError):  # a game adopted midway has no record
                rows.append((0, uno.dumps(uno.Record.of(room.steps[0]))))
        query = "INSERT OR IGNORE INTO history VALUES (?, ?, ?, ?)"
        self.db.executemany(query, [(table_id, room.game, *row) for row in rows])
        query = """
            INSERT OR IGNORE INTO finishers
            SELECT id, ?, game FROM history WHERE id = ? AND game = ? AND tick = 0
        """
        users = [placing.user for placing in room.result or () if placing.user]
        self.db.executemany(query, [(user, table_id, room.game) for user in users])

    def games_of(self, table_id: str, user: str | None) -> list[int]:
        """The recorded games that are over, and into which this user was dealt."""
        query = "SELECT game FROM finishers WHERE id = ? AND user = ? ORDER BY game"
        return [game for (game,) in self.db.execute(query, (table_id, user))]

    def history(self, table_id: str, game: int, user: str | None) -> History | None:
        """A history shows every card, so it is ``None`` for all but the `games_of` this user."""
        if game not in self.games_of(table_id, user):
            return None
        query = "SELECT saved FROM history WHERE id = ? AND game = ? ORDER BY tick"
        return tuple(saved for (saved,) in self.db.execute(query, (table_id, game)))

    def load(self, table_id: str) -> Table | None:
        query = "SELECT setup, state FROM tables WHERE id = ?"
        row = self.db.execute(query, (table_id,)).fetchone()
        if row is None:
            return None
        setup = json.loads(row[0])
        if isinstance(setup, list):
            return older_table(table_id, row[1], *setup[:3])
        is_in_lobby, votes = setup.get("is_in_lobby", False), setup.get("stop_votes", ())
        return Table(table_id, uno.loads(row[1], Room), is_in_lobby, tuple(votes))


def older_table(
    table_id: str, saved: str | None, variant: str, rules: list[str], seats: Any
) -> Table:
    """A row of 0.2.0 or before. Each seat is a name, a user, and perhaps a count of timeouts.

    A bot's user is ``None``, and that of a seat given up after the game is empty.
    """
    settings = Settings(variant, house_rules=rules)
    if saved is None:
        room = Room(settings)
        for name, user, *_ in seats:
            room = room.join(user, name, now=0) if user else room.add_bot(name=name)
        return Table(table_id, room)
    state = uno.loads(saved)
    users = [seat if user == "" else user for seat, (_, user, *_) in enumerate(seats)]
    # The row may be loaded again before its next move, and its buttons must keep their tokens.
    seed = hashlib.sha256(saved.encode()).hexdigest()  # as secret as the game's own shuffles
    room = Room(settings, seed=seed).adopt(state, users, now=0)
    for seat in range(len(seats)):
        room = room.leave(seat, now=0)
    return Table(table_id, room)
