"""The web table, as a real server on localhost. test_web_table_browser.py drives its page."""

import asyncio
import contextlib
import json
import random
import re
import socket
import sqlite3
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request

import attrs
import pytest
import uvicorn
from support import ROOT
from websockets.sync.client import connect

import uno_rules as uno
from uno_rules import effects
from uno_rules.hosting import Room, Settings
from uno_rules.testing import position

FOLDER = ROOT / "examples/web_table"
NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]

with pytest.MonkeyPatch.context() as patch:
    patch.syspath_prepend(FOLDER)
    import room
    import scene
    import seating
    import server as web
    import words
    from picture import picture
    from store import Store, Table, user_of


def table_at(state, bots=()):
    """The table "t" in this position. Each person's token is their name."""
    users = [None if name in bots else user_of(name) for name in state.players]
    settings = Settings(state.rules.variant, house_rules=state.rules.house_rules)
    return Table("t", Room(settings).adopt(state, users, now=0))


class Server:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.database, self.url = folder / "tables.sqlite3", f"http://127.0.0.1:{self.port}"
        self.sockets, self.running = contextlib.ExitStack(), contextlib.ExitStack()

    def lay(self, hands, top, bots=(), **setup):
        state = position(hands, top, players=NAMES[: len(hands)], **setup)
        store = Store(self.database)
        store.save(table_at(state, bots))
        store.db.close()

    def start(self, idle_seconds=600, bot_seconds=0.02, **pace):
        """In a thread, which is quick."""
        pace = room.Pace(idle_seconds, bot_seconds, **pace)
        config = uvicorn.Config(None, "127.0.0.1", self.port, log_config=None, timeout_graceful_shutdown=1)
        server = uvicorn.Server(config)

        def run():
            store = Store(self.database)
            config.app = web.make_app(store, pace)
            with contextlib.closing(store.db):
                server.run()

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        self.running.callback(setattr, server, "should_exit", True)
        self.wait()

    def spawn(self, *flags):
        """As a process, which can be killed."""
        flags = ["--port", self.port, "--database", self.database, *flags]
        process = subprocess.Popen([sys.executable, FOLDER / "server.py", *map(str, flags)])
        self.running.callback(process.wait)
        self.running.callback(process.kill)
        self.wait()

    def wait(self):
        for _ in range(6000):
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 1):
                return
            time.sleep(0.01)
        pytest.fail("The server did not start.")

    def kill(self):
        self.running.close()

    def request(self, path, body=None, **headers):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        data = None if body is None else json.dumps(body).encode()
        try:
            response = direct.open(urllib.request.Request(self.url + path, data, headers))
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, json.load(response)

    def post(self, path, **body):
        return self.request(f"/api/tables{path}", body)[1]

    def watch(self, table, token, language="en"):
        address = f"ws://127.0.0.1:{self.port}/api/tables/{table}/socket?language={language}"
        client = self.sockets.enter_context(connect(address, proxy=None, close_timeout=0.05, max_queue=None))
        client.send(json.dumps({"token": token}))
        return client


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    with server.running, server.sockets:
        yield server


@attrs.frozen
class Knock(uno.Move):
    pass


@attrs.frozen
class ScoreKnock(effects.Effect):
    seat: int

    def apply(self, table):
        table.score(self.seat, 5)


@pytest.fixture
def knocking(installed):
    """The name of an installed house rule that has a move of its own."""
    text = f"""
from {__name__} import Knock, ScoreKnock, uno
from uno_rules.effects import Offer

@uno.hookimpl
def uno_extra_moves(state, seat):
    return [] if state.scores[seat] else [Offer(Knock(seat), [ScoreKnock(seat)])]
"""
    installed("web_knocking", "knocking", text)
    return "knocking"


def hear(client):
    return json.loads(client.recv(timeout=20))


def ask(client, **message):
    client.send(json.dumps({"game": 1} | message))
    return hear(client)


def press_of(seen, **action):
    """The message for the first move in this `table` message whose action has these fields."""
    offers = sum(seen["plays"].values(), seen["moves"])
    offers.sort(key=lambda offer: offer["action"].get("uno", False))  # A silent play comes first.
    token = next(offer["token"] for offer in offers if action.items() <= offer["action"].items())
    return {"type": "press", "game": seen["game"], "token": token}


def move(client, seen, **action):
    return ask(client, **press_of(seen, **action))


def hear_until(client, test):
    return next(message for _ in range(500) if test(message := hear(client)))


def seat_two(server):
    """Deal All Wild, where seat 0 always starts. Return the id, the tokens, the sockets and their last messages."""
    opened = server.post("", name="Ann", variant="all_wild")
    table = opened["table"]
    tokens = [opened["token"], server.post(f"/{table}/seats", name="Bob")["token"], "a guess"]
    clients = [server.watch(table, token) for token in tokens]
    assert [hear(client)["seat"] for client in clients] == [0, 1, None]
    clients[0].send(json.dumps({"type": "start", "game": 1}))
    return table, tokens, clients, [hear(client) for client in clients]


def test_each_socket_gets_its_own_view_and_makes_only_its_own_fresh_moves(server):
    server.start()
    _, tokens, (ann, bob, eve), shown = seat_two(server)
    views = [seen["view"] for seen in shown]
    assert [(view["type"], len(view["hand"])) for view in views] == [("View", 7), ("View", 7), ("View", 0)]
    draw = press_of(shown[0], type="Draw")
    assert ask(bob, **draw)["type"] == "refused"
    assert "watching" in ask(eve, **draw)["error"]
    assert "not possible" in ask(ann, type="move", action={"type": "Draw", "seat": 0})["error"]
    ann.send(json.dumps({"type": "press", "token": draw["token"]}))
    assert "which game" in hear(ann)["error"]
    ann.send("not JSON")
    assert "JSON" in hear(ann)["error"]
    assert ask(ann, **draw)["view"]["drawn"]
    assert "Too late" in ask(ann, **draw)["error"]
    assert hear(bob)["lines"] == ["Ann draws 1 card."]
    assert not any(tokens[0].encode() in file.read_bytes() for file in server.database.parent.iterdir())


def test_a_killed_server_loses_no_acknowledged_move_and_an_idle_player_times_out(server):
    server.spawn("--idle-seconds", 600, "--bot-seconds", 1, "--host", "127.0.0.1")
    table, tokens, (ann, _, _), shown = seat_two(server)
    acknowledged = move(ann, shown[0], type="Draw")["view"]
    server.kill()
    server.start(idle_seconds=0.2)
    ann = server.watch(table, tokens[0])
    assert hear(ann)["view"] == acknowledged
    assert hear(ann)["lines"] == ["You run out of time.", "You pass."]


def test_bots_fill_seats_and_play(server):
    server.start(idle_seconds=0.02, max_timeouts=0)
    opened = server.post("", name="Vega", variant="flip", house_rules=["stacking"])
    ann = server.watch(opened["table"], opened["token"])
    hear(ann)
    assert ask(ann, type="start")["view"]["players"] == ["Vega", "Rigel"]
    assert any(line.startswith("Rigel plays") for _ in range(200) for line in hear(ann)["lines"])


def test_what_is_refused_and_that_a_latecomer_gets_a_hand_and_a_free_name(server):
    server.start()
    assert "Stacking doesn't go" in server.post("", name="Ann", variant="attack", house_rules=["stacking"])["error"]
    assert "A name needs" in server.post("")["error"]
    assert "at most" in server.post("", name="x" * 5000)["error"]
    assert "no such table" in server.post("/nothing/seats", name="Ann")["error"]
    table, *_ = seat_two(server)
    view = hear(server.watch(table, server.post(f"/{table}/seats", name=" ann\n")["token"]))["view"]
    assert (view["players"], view["seat"], len(view["hand"])) == (["Ann", "Bob", "ann (2)"], 2, 7)


def test_a_leavers_seat_needs_its_token_and_a_new_name_gets_no_new_hand(server):
    server.lay(["red 1", "blue 2", "green 3"], "red 5")
    server.start()
    bob = server.watch("t", "Bob")
    hear(bob)
    assert ask(bob, type="leave")["view"]["left"] == [1]
    assert server.post("/t/seats", name="Rob", token="Bob") == {"token": "Bob"}
    ann = server.watch("t", "Ann")
    seen = hear(ann)
    assert (seen["view"]["players"], seen["view"]["left"]) == (["Ann", "Rob", "Cy"], [1])
    assert "next round" in hear(server.watch("t", "Bob"))["warning"]
    assert move(ann, seen, type="Play")["view"]["phase"] == "round_over"
    assert hear(ann)["view"]["left"] == []
    ask(ann, type="leave")
    for token, seat in ((None, 3), ("a guess", 4)):
        assert hear(server.watch("t", server.post("/t/seats", name="Ann", token=token)["token"]))["seat"] == seat


def test_the_lobby_has_one_seat_for_a_browser_and_lets_bots_and_people_go(server):
    server.start()
    opened = server.post("", name="Ann")
    table, ann = opened["table"], server.watch(opened["table"], opened["token"])
    hear(ann)
    assert server.post(f"/{table}/seats", name="Ann again", token=opened["token"]) == {"token": opened["token"]}
    answers = [ask(ann, type="bot") for _ in range(uno.make_rules().players[1])]
    assert "full" in answers[-1]["error"]
    assert "Vega" not in [seat["name"] for seat in ask(ann, type="remove", name="Vega")["seats"]]
    bob = server.watch(table, server.post(f"/{table}/seats", name="Bob")["token"])
    seat, _ = hear(bob)["seat"], hear(ann)
    assert ask(ann, type="remove", name="Bob")["seats"][seat]["name"] == "Bob"
    assert ask(ann, type="leave")["seat"] is None
    assert [hear(bob)["seat"], hear(bob)["seat"]] == [seat, seat - 1]


def test_a_bad_request_gets_400_and_a_bad_message_a_refusal(server):
    server.lay(["red 1", "blue 2"], "red 5")
    server.start()
    lobby, ann = server.post("", name="Ann")["table"], server.watch("t", "Ann")
    hear(ann)
    for bad in (None, 5, True, [5], {"a": []}, "\ud800", "a\nb"):
        bodies = [{"name": "Ann", key: bad} for key in ("name", "variant", "house_rules")]
        status = 200 if isinstance(bad, str) else 400  # The room makes a name of any text.
        assert [server.request("/api/tables", body)[0] for body in bodies] == [status, 400, 400]
        assert ask(ann, type="press", token=bad)["type"] == "refused"
        assert ask(ann, type="leave", game=[bad])["type"] == "refused"
        assert ask(ann, type=bad)["type"] == "refused"
    for bad in (None, 5, True, [5], {"a": []}):
        for table in (lobby, "t"):
            assert server.request(f"/api/tables/{table}/seats", {"name": bad, "token": bad})[0] == 400
    for odd in ("\ud800", "a\nb", " "):
        for table in (lobby, "t"):
            assert server.request(f"/api/tables/{table}/seats", {"name": odd, "token": odd})[0] == 200
    assert hear(server.watch("t", "Ann"))["view"]["players"] == ["Ann", "Bob", "?", "a b", "? (2)"]


@pytest.mark.parametrize("messages", [0, room.MAX_BACKLOG + 2], ids=["quiet table", "busy table"])
def test_a_client_that_never_reads_is_dropped(monkeypatch, messages):
    class Deaf:
        async def receive(self):
            await asyncio.Event().wait()

        async def send_text(self, text):
            await asyncio.Event().wait()

    async def play():
        table = room.Room(seating.opened("classic", [], "en"), Store(":memory:"), room.Pace(60, 1))
        watcher = room.Watcher(None, "en")
        attending = asyncio.create_task(web.attend(Deaf(), table, watcher))
        await asyncio.sleep(0.01)
        for _ in range(messages):
            watcher.tell({})
        await asyncio.wait([attending], timeout=20)
        assert attending.done() and not table.watchers
        assert isinstance(attending.exception(), TimeoutError | None)

    monkeypatch.setattr(web, "PATIENCE", 600 if messages else 0.05)
    asyncio.run(play())


def test_play_goes_on_while_a_backup_reads_the_database(server):
    server.lay(["red 1, red 2", "red 3, red 4"], "red 5", bots=["Bob"])
    server.start(bot_alertness=0)  # Ann is left with one card, and Bob must not catch her
    ann = server.watch("t", "Ann")
    seen = hear(ann)
    with contextlib.closing(sqlite3.connect(server.database)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM tables").fetchall()
        assert "error" not in move(ann, seen, card={"card": "red 1"})
        assert hear(ann)["lines"][0].startswith("Bob plays")


def test_while_nothing_can_be_saved_moves_are_refused_and_the_clocks_survive(server, monkeypatch):
    monkeypatch.setattr(room, "RETRY_SECONDS", 0.05)
    server.lay(["red 1, red 2", "red 3, red 4"], "red 5", bots=["Bob"], to_act=1)
    server.start()
    with contextlib.closing(sqlite3.connect(server.database)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        ann = server.watch("t", "Ann")
        hear(ann)
        assert server.request("/api/tables", {"name": "Cy"})[0] == 503
        assert "Try again" in ask(ann, type="leave")["error"]
    assert hear(ann)["lines"][0].startswith("Bob plays")


def test_a_database_in_the_older_layout_still_opens(server):
    state = position(["red 1, red 2", "red 3"], "red 5", players=["Ann", "Bot 1"])
    setup = json.dumps(["pocket_pizza", [], [["Ann", user_of("Ann")], ["Bot 1", None]]])
    with contextlib.closing(sqlite3.connect(server.database)) as old, old:
        old.execute("CREATE TABLE tables (id TEXT PRIMARY KEY, setup TEXT, state TEXT)")
        old.executemany("INSERT INTO tables VALUES (?, ?, ?)", [("t", setup, uno.dumps(state)), ("u", setup, None)])
    server.start()
    assert [seat["bot"] for seat in hear(server.watch("u", "Ann"))["seats"]] == [False, True]
    ann = server.watch("t", "Ann")
    assert move(ann, hear(ann), type="Draw")["view"]["drawn"]


def test_play_again_refuses_a_click_from_the_game_before(server):
    server.lay(["red 1", "blue 9"], "red 5", scores=[499, 0], target_score=500)
    server.start()
    ann = server.watch("t", "Ann")
    seen = hear(ann)
    assert "500" in seen["goal"] and "not possible" in ask(ann, type="again")["error"]
    assert move(ann, seen, card={"card": "red 1"})["view"]["is_over"]
    seen = ask(ann, type="again", game=1)
    view = seen["view"]
    assert (seen["game"], view["scores"], view["players"]) == (2, [0, 0], ["Ann", "Bob"])
    actor = server.watch("t", view["players"][view["to_act"]])
    seen = hear(actor)
    assert "Too late" in move(actor, seen | {"game": 1})["error"]
    assert "Too late" in ask(actor, type="leave", game=1)["error"]
    assert "error" not in move(actor, seen)


def test_a_catch_that_crosses_a_call_is_not_punished(server):
    server.lay(["red 1, red 2", "blue 9, blue 8"], "red 5", house_rules=["strict_uno"])
    server.start()
    ann = server.watch("t", "Ann")
    seen = move(ann, hear(ann), card={"card": "red 1"})
    bob = server.watch("t", "Bob")
    before_the_call = hear(bob)
    move(ann, seen, type="CallUno")
    hear(bob)
    assert "Too late" in move(bob, before_the_call, type="Catch", target=0)["error"]


@pytest.mark.parametrize("way", ["message", "route", "new page"])
def test_a_bot_stands_in_for_an_idler_until_they_come_back(server, way):
    server.lay(["blue 1, blue 2", "blue 3, blue 4"], "red 5", bots=["Bob"])
    server.start(idle_seconds=0.2, max_timeouts=1)
    ann = server.watch("t", "Ann")
    seen = hear_until(ann, lambda seen: seen["has_stand_in"])
    assert seen["view"]["left"] == [] and "playing for you" in seen["warning"] and seen["seats"][0]["stand_in"]
    if way == "message":
        ann.send(json.dumps({"type": "back", "game": 1}))
    elif way == "route":
        server.post("/t/seats", name="Ann", token="Ann")
    else:
        server.watch("t", "Ann")
    back = hear_until(ann, lambda seen: not seen["has_stand_in"])
    assert back["view"]["hand"] == seen["view"]["hand"] and "warning" not in back


def test_a_bot_thinks_off_the_loop_for_someone_whose_page_has_gone(server, monkeypatch):
    thinking, may_answer = threading.Event(), threading.Event()

    def slow_bot(view, rng):
        thinking.set()
        may_answer.wait(20)
        return uno.Draw(view.seat)

    monkeypatch.setattr(Room, "bot", property(lambda room: slow_bot))
    server.lay(["red 1, red 2", "red 3, red 4"], "red 5", to_act=1)
    server.start(away_seconds=0.05)
    ann = server.watch("t", "Ann")
    assert [hear(ann)["seats"][1]["stand_in"] for _ in range(2)] == [False, True]
    assert thinking.wait(20) and ask(ann, type="ping") == {"type": "pong", "away": ["Bob"]}
    may_answer.set()
    assert hear(ann)["lines"] == ["Bob draws 1 card."]
    assert not hear(server.watch("t", "Bob"))["has_stand_in"]


def test_most_people_stop_a_game_and_only_then_can_its_players_replay_it(server):
    server.start()
    table, tokens, (ann, bob, eve), shown = seat_two(server)
    games = f"/{table}/games/1"
    last = move(ann, shown[0], type="Draw")["view"]
    assert ask(ann, type="stop")["stop"] == {"votes": ["Ann"], "needed": 2, "has_voted": True}
    assert ask(ann, type="play_on")["stop"]["votes"] == []
    ask(ann, type="stop")
    for route in ("record", "steps/0"):
        assert "once it is over" in server.post(f"{games}/{route}", token=tokens[0])["error"]
    bob.send(json.dumps({"type": "stop", "game": 1}))
    seen, outside = (hear_until(client, lambda seen: "view" not in seen) for client in (ann, eve))
    assert (seen["game"], seen["records"], outside["records"]) == (2, [1], [])
    assert seen["result"][0] == "The game was stopped." and len(seen["lobby"]["result"]) == 2
    latecomer = server.post(f"/{table}/seats", name="Cy")["token"]
    for token in (latecomer, None, "a guess"):
        for route in ("record", "steps/0"):
            assert "Only its players" in server.post(f"{games}/{route}", token=token)["error"]
    *_, state = uno.loads(json.dumps(server.post(f"{games}/record", token=tokens[1])), uno.Record).replay()
    assert uno.to_data(uno.observe(state, 0)) == last
    step = server.post(f"{games}/steps/1", token=tokens[1])
    assert (step["last_step"], step["lines"], [*map(len, step["hands"])]) == (1, ["Ann draws 1 card."], [8, 7])
    assert "no such step" in server.post(f"{games}/steps/2", token=tokens[1])["error"]


def test_a_whole_games_record_survives_restarts_and_its_bots_stay_for_the_next():
    store, pace = Store(":memory:"), room.Pace(0, 0, max_timeouts=0)
    table = room.Room(Table("t", Room(Settings(rounds=1), pace=pace.of_a_room(), seed=1)), store, pace)
    token = table.sit_down("Ann")
    table.handle(token, {"type": "start", "game": 1}, "fr")
    while not (now := table.table.room).result:
        table.change(now.tick(time.time()))
        table = room.Room(store.load("t"), store, pace)
    for kind in ("lobby", "again"):
        table.handle(token, {"type": kind, "game": 1}, "zh_Hans")
    assert store.load("t").state is None
    for _ in range(2):
        table.handle(token, {"type": "start", "game": 2}, "zh_Hans")
    assert table.table.state.players == now.state.players == ("Ann", "Vega")
    assert web.replay.states_of(store.history("t", 1, user_of(token)))[-1] == now.state
    assert store.history("t", 2, user_of(token)) is None


def test_friends_choose_seats_and_so_a_team_and_a_lost_answer_costs_no_seat(server):
    server.start()
    opened = server.post("", name="Ann", variant="classic", house_rules=["teams"])
    table, token = opened["table"], "0123456789abcdef" * 2
    assert [server.post(f"/{table}/seats", name="Bob", token=token) for _ in range(2)] == [{"token": token}] * 2
    bob = server.watch(table, token)
    hear(bob)
    for bad in (99, -1, "2", [2], True):
        assert ask(bob, type="sit", seat=bad)["type"] == "refused"
    lobby = ask(bob, type="sit", seat=2)["lobby"]
    assert (lobby["next_seats"], lobby["next_teams"]) == (["Ann", None, "Bob", None], [[0, 2], [1, 3]])
    assert ask(bob, type="start")["view"]["players"] == ["Ann", "Vega", "Bob", "Rigel"]


def test_the_server_prints_its_true_address_or_one_clear_line(tmp_path):
    def command(port, database):
        return [sys.executable, FOLDER / "server.py", "--port", port, "--database", tmp_path / database]

    with subprocess.Popen(command("0", "a"), stdout=subprocess.PIPE, text=True) as first:
        try:
            port = re.fullmatch(r"Open http://127.0.0.1:(\d+)/\n", first.stdout.readline())[1]
            socket.create_connection(("127.0.0.1", int(port)), 5).close()
            for flags, cause in (((port, "b"), "Can't listen"), (("0", "missing/c"), "Can't open the database")):
                done = subprocess.run(command(*flags), capture_output=True, text=True, timeout=60, check=False)
                assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1) and cause in done.stderr
        finally:
            first.kill()


def test_leaving_after_the_game_frees_the_seat():
    state = position(["red 1", "blue 9"], "red 5", players=["Ann", "Bob"], single_round=True)
    table = room.Room(table_at(state), Store(":memory:"), room.Pace(60, 1))
    table.handle("Ann", press_of(picture(table.table, state, user_of("Ann"), "en", now=0), type="Play"))
    table.handle("Bob", {"type": "leave", "game": 1})
    table.handle("Ann", {"type": "again", "game": 1})
    assert [member.name for member in table.table.room.members] == ["Ann"]
    assert table.table.state is None


def test_the_lobby_sets_options_and_levels_and_explains_a_clash_beside_its_box(server):
    server.start()
    opened = server.post("", name="Ann", variant="classic")
    ann = server.watch(opened["table"], opened["token"], "fr")
    assert "2\N{EN DASH}10" in hear(ann)["size"]
    assert "4, 6, 8" in ask(ann, type="set", box="house_rule teams", value=True)["size"]
    clash = ask(ann, type="set", box="house_rule play_on", value=True)
    assert (clash["type"], clash["box"]) == ("refused", "house_rule play_on")
    assert uno.Narrator([], "fr")("Teams") in clash["error"]
    assert ask(ann, type="bot", level="hard")["seats"][1]["name"] == "Vega"
    seen = ask(ann, type="set", box="option extra_wilds", value="swap")
    assert seen["type"] == "table"
    assert len(ask(ann, type="start")["view"]["players"]) == 4


def test_the_lobby_says_what_a_new_edition_turned_off_and_puts_an_option_under_its_rule(server):
    server.start()
    opened = server.post("", name="Ann", variant="classic", house_rules=["stacking"])
    ann = server.watch(opened["table"], opened["token"])
    assert {entry["under"] for entry in hear(ann)["menu"]} == {None, "house_rule stacking"}

    def besides(box, value):
        return " ".join(ask(ann, type="set", box=box, value=value)["side_effects"]["lines"])

    assert besides("setting hand_size", 5) == ""
    assert "Stacking is now: off. Stacking doesn't go with" in besides("variant variant", "attack")
    assert "Cards in a hand" not in besides("variant variant", "pocket_pizza")
    assert "Cards in a hand is now: 7." in besides("variant variant", "classic")


@pytest.mark.parametrize(
    "names",
    [["Christopher B", "Christopher M"], [f"{'a' * 20}{letter}{'z' * 19}" for letter in "xy"], ["王" * 40, "王" * 39]],
)
def test_names_that_are_cut_for_a_seat_never_read_alike(names):
    first, second = scene.short_names(names)
    assert first != second and max(len(first), len(second)) <= scene.NAME_WIDTH + 2


def test_somebody_who_closed_their_page_can_be_removed_from_the_lobby(server):
    server.start()
    opened = server.post("", name="Ann")
    server.post(f"/{opened['table']}/seats", name="Bob")
    ann = server.watch(opened["table"], opened["token"])
    hear(ann)
    assert ask(ann, type="ping") == {"type": "pong", "away": ["Bob"]}
    assert [seat["name"] for seat in ask(ann, type="remove", name="Bob")["seats"]] == ["Ann"]


@pytest.mark.parametrize(("score", "said"), [(0, "joins the next round"), (499, "You have a seat for the next game.")])
def test_a_seat_can_be_taken_after_a_round_or_a_game(server, score, said):
    server.lay(["red 1", "blue 9"], "red 5", scores=[score, 0], variant="classic")
    server.start()
    ann = server.watch("t", "Ann")
    ask(ann, type="press", token=hear(ann)["plays"]["red 1"][0]["token"])
    seen = hear(server.watch("t", server.post("/t/seats", name="Cy")["token"]))
    assert said in (seen.get("warning"), *seen["seats"][-1]["notes"])


@pytest.mark.parametrize(("hand", "line"), [("red 1, red 2", "Cy catches you"), ("red 1, red 2, red 3", "Cy jumps in")])
def test_a_bot_catches_and_jumps_in_out_of_turn(server, hand, line):
    hands = [hand, "blue 9, blue 8", "red 1, green 3, green 4"]
    server.lay(hands, "red 5", bots=["Cy"], variant="classic", house_rules=["jump_in"])
    server.start(bot_alertness=1)
    ann = server.watch("t", "Ann")
    move(ann, hear(ann), card={"card": "red 1"})
    assert hear(ann)["lines"][0].startswith(line)


@pytest.mark.parametrize("info", uno.available(), ids=lambda info: info.name)
def test_every_plugin_is_pictured_with_all_its_moves_and_no_code_names(info):
    rules = uno.make_rules(info.name) if info.kind == "variant" else uno.make_rules("classic", house_rules=[info.name])
    state, rng = uno.new_game(NAMES[: rules.player_counts[0]], rules, seed=1), random.Random(1)
    for step in range(60):
        if state.is_over:
            break
        moves = uno.legal_actions(state)
        if step % 15 == 0 or state.phase not in ("play", "drawn"):
            seen = picture(table_at(state), state, user_of(NAMES[state.to_act]), "en", now=0)
            offers = sum(seen["plays"].values(), seen["moves"])
            assert {uno.from_data(offer["action"], uno.Action) for offer in offers} == set(moves)
            assert {face["card"] for face in seen["view"]["hand"]} <= {*seen["plays"], *seen["why_not"]}
            texts = [seen["title"], seen["question"], *seen["lines"], *seen["why_not"].values()]
            texts += [card[key] for card in seen["cards"].values() for key in ("name", "sign", "help")]
            assert all(texts) and "_" not in "".join(texts)
        state = uno.step(state, rng.choice(moves))


def test_a_picture_names_no_card_that_its_seat_may_not_see():
    hands = ["green 1, green 2", "blue 7, yellow 8"]
    states = [position(["red 1", hand], "red 5", variant="classic", players=["Ann", "Bob"]) for hand in hands]
    table = table_at(states[0])
    first, second = (picture(table, state, user_of("Ann"), "en", now=0) for state in states)
    assert first == second


def test_each_browser_reads_its_own_language(server):
    server.lay(["red 1, blue 2", "blue 9"], "red 5")
    server.start()
    ann, bob = server.watch("t", "Ann", "fr-CA"), server.watch("t", "Bob")
    french, say = hear(ann), uno.Narrator(["Ann", "Bob"], "fr", uno.make_rules())
    assert french["cards"]["red 5"]["name"] == say.card(uno.Card("red", "5")) != hear(bob)["cards"]["red 5"]["name"]
    assert french["seats"][0]["label"] == "Ann (vous)"
    assert ask(ann, type="press", token="old")["error"].startswith("Trop tard")
    _, page = server.request("/api/words", **{"Accept-Language": "xx, pt;q=0.8, en;q=0.5"})
    assert (page["language"], tuple(page["languages"])) == ("pt_BR", uno.languages())
    assert len(set(page["languages"].values())) == len(uno.languages())
    assert server.request("/api/words?language=../%00")[1]["language"] == "en"
    assert server.request("/api/words", **{"Accept-Language": "fr;q=0,en"})[1]["language"] == "en"


def test_a_dropped_request_leaves_no_traceback(server, caplog):
    server.start()
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        line.sendall(b"POST /api/tables HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{")
    assert "token" in server.post("", name="Ann")
    assert not any(record.exc_info for record in caplog.records)


def test_the_page_uses_exactly_the_sentences_that_it_is_sent():
    text = "".join(file.read_text(encoding="utf-8") for file in (FOLDER / "static").iterdir())
    used = set(re.findall(r'(?:data-say="|data-label="|\bwords\.)(\w+)', text))
    assert used - {"js", "py"} == set(words.PAGE)
    assert "innerHTML" not in text
