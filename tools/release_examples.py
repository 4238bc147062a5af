"""Driving the example hosts as their manuals say, to record what a release of them stores.

tests/releases drives today's examples with the same functions.
"""

import contextlib
import json
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import uno_rules as uno

Data = dict[str, Any]
#: Nobody times out and no bot moves while a table is being looked at.
WEB_FLAGS = "--idle-seconds 600 --max-timeouts 3 --bot-seconds 600 --bot-alertness 0"
VIEW_KEYS = "seat hand top hand_sizes scores to_act decision tick is_over winners legal_actions"


class Transcript:
    """A transport that keeps what is sent, with a chat bot on this folder."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self.folder, self.clock, self.sent = folder, clock, []
        self.restart()

    def restart(self) -> None:
        from chat_bot.bot import Bot
        from chat_bot.store import Store

        self.bot = Bot(self, Store(self.folder), self.clock)

    def send_room(self, room: str, text: str, buttons: Any = ()) -> None:
        self.sent.append((None, text, buttons))

    def send_private(self, room: str, user: str, text: str, buttons: Any = ()) -> None:
        self.sent.append((user, text, buttons))

    def type(self, room: str, user: Any, text: str) -> str:
        """Return what this user then reads."""
        self.sent.clear()
        self.bot.on_message(room, user, text)
        return "\n".join(text for reader, text, _ in self.sent if reader in (None, user.id))

    def button(self, word: str) -> str:
        """The data of the first button just sent whose token begins with this word."""
        return next(b.data for *_, buttons in self.sent for b in buttons if f":{word}" in b.data)

    def room(self, name: str) -> Any:
        return next(group.chat.room for group in self.bot.rooms.values() if group.id == name)

    def facts(self, name: str) -> Data:
        room = self.room(name)
        return {
            "members": [[member.user, member.name, member.wins] for member in room.members],
            "hands": room.state and [[*map(str, hand)] for hand in room.state.hands],
            "tick": room.state and room.state.tick,
        }


def chat_rooms(folder: Path) -> Data:
    """Store three rooms. Return for each a button that is on show, and what pressing it does."""
    from chat_bot.transport import User

    chat, users = Transcript(folder), [User("id-ann", "Ann"), User("id-zoe", "Zoë")]
    for name in ("lobby", "running", "finished"):
        for user in users:
            chat.type(name, user, "/join")
    seen = {}
    chat.type("lobby", users[1], "/join")
    seen["lobby"] = {"hands": [], "press": [users[1], chat.button("leave")]}

    chat.type("finished", users[0], "/start")
    while not (state := chat.room("finished").state).is_over:
        moves = uno.legal_actions(state)
        move = next((move for move in moves if isinstance(move, uno.Play)), moves[0])
        key = chat.button("").partition(":")[0]
        chat.bot.on_press(users[move.seat], f"{key}:move-{chat.room('finished').token(move)}")
    chat.type("finished", users[0], "/help")
    seen["finished"] = {"hands": [], "press": [User("id-cy", "Cy"), chat.button("join")]}

    chat.type("running", users[0], "/start")
    state = chat.room("running").state
    chat.type("running", users[state.to_act], "/hand")
    say = uno.Narrator(state.players, "en", state.rules)
    hands = [[*map(say.card, hand)] for hand in state.hands]
    seen["running"] = {"hands": hands, "press": [users[state.to_act], chat.button("move")]}

    stored = {path: path.read_bytes() for path in folder.iterdir()}
    for name, room in seen.items():
        room["before"] = chat.facts(name)
        chat.bot.on_press(*room["press"])
        room["after"] = chat.facts(name)
    for path, content in stored.items():  # as they were before the presses
        path.write_bytes(content)
    return seen


@contextlib.contextmanager
def web_server(examples: Path, database: Path) -> Iterator[int]:
    """Run the web table on 127.0.0.1, and give its port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    flags = f"--host 127.0.0.1 --port {port} {WEB_FLAGS}".split()
    command = [sys.executable, examples / "web_table/server.py", "--database", database, *flags]
    with subprocess.Popen(command) as server:
        try:
            wait_for(server, port)
            yield port
        finally:
            server.kill()


def wait_for(server: subprocess.Popen[bytes], port: int) -> None:
    deadline = time.monotonic() + 60
    while server.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
            return
        time.sleep(0.02)
    raise RuntimeError("The server did not start.")


def post(port: int, route: str, **body: Any) -> Data:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://127.0.0.1:{port}/api/{route}", json.dumps(body).encode()) as answer:
        return json.load(answer)


def table(port: int, stored: Data, seat: int, *messages: Data) -> Data:
    """The `table` message that this seat gets after it has sent these messages."""
    from websockets.sync.client import connect  # the chat bot's tests run without it

    with connect(f"ws://127.0.0.1:{port}/api/tables/{stored['table']}/socket", proxy=None) as line:
        for message in ({"token": stored["tokens"][seat]}, *({"game": 1} | m for m in messages)):
            line.send(json.dumps(message))
            answer = json.loads(line.recv(30))
            assert answer["type"] == "table", answer
        return answer


def web_table(port: int, variant: str, house_rules: list[str], *messages: Data, moves: int) -> Data:
    """Open a table for two, play up to so many moves, and return what the two are shown."""
    first = post(port, "tables", name="Ann", variant=variant, house_rules=house_rules)
    second = post(port, f"tables/{first['table']}/seats", name="Zoë")
    stored = {"table": first["table"], "tokens": [first["token"], second["token"]]}
    view = table(port, stored, 0, *messages).get("view")
    while view and view["tick"] < moves and not view["is_over"]:
        seen = table(port, stored, view["to_act"])
        offer = next(iter(seen["plays"].values()), seen["moves"][-1:])[0]
        press = {"type": "press", "game": seen["game"], "token": offer["token"]}
        view = table(port, stored, view["to_act"], press)["view"]
    shown = [table(port, stored, seat) for seat in (0, 1)]
    return stored | {
        "rules": shown[0]["rules"],
        "keys": sorted(shown[0].keys() & shown[1].keys()),
        "seats": [[seat["name"], seat["bot"]] for seat in shown[0]["seats"]],
        "views": view and [{key: s["view"][key] for key in VIEW_KEYS.split()} for s in shown],
    }


def web_tables(examples: Path, dump: Path) -> Data:
    start, one_round = {"type": "start"}, {"type": "set", "box": "setting rounds", "value": 1}
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "tables.sqlite3")
        with web_server(examples, database) as port:
            seen = {
                "running": web_table(port, "classic", ["stacking"], start, moves=6),
                "lobby": web_table(port, "flip", ["seven_zero"], {"type": "bot"}, moves=0),
                "finished": web_table(port, "pocket_pizza", [], one_round, start, moves=10_000),
            }
        with contextlib.closing(sqlite3.connect(database)) as db:
            dump.write_text("\n".join([*db.iterdump(), ""]), "utf-8")
    return seen


def record(examples: Path, folder: Path) -> None:
    if folder.exists():
        return
    folder.mkdir()
    seen = {
        "chat_rooms": chat_rooms(folder / "chat_rooms"),
        "web_tables": web_tables(examples, folder / "web_tables.sql"),
    }
    for name, data in seen.items():
        (folder / f"{name}_seen.json").write_text(f"{json.dumps(data)}\n", "utf-8")
    print(f"Wrote the examples' stores of {folder.name}")
