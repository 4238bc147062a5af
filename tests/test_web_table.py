"""The web table, as a real server on localhost: over its sockets, and in Chromium."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request

import pytest
from support import ROOT
from websockets.sync.client import connect

from uno_rules.testing import position


class Server:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.database, self.url, self.process = folder / "tables.sqlite3", f"http://127.0.0.1:{self.port}", None
        self.sockets = contextlib.ExitStack()

    def start(self, idle_seconds=600):
        flags = [
            "--port",
            self.port,
            "--database",
            self.database,
            "--idle-seconds",
            idle_seconds,
            "--bot-seconds",
            0.02,
        ]
        self.process = subprocess.Popen([sys.executable, ROOT / "examples/web_table/server.py", *map(str, flags)])
        for _ in range(600):
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 1):
                return
            time.sleep(0.05)
        pytest.fail("The server did not start.")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def post(self, path, **body):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            return json.load(direct.open(f"{self.url}/api/tables{path}", json.dumps(body).encode()))
        except urllib.error.HTTPError as error:
            return json.load(error)

    def watch(self, table, token):
        address = f"ws://127.0.0.1:{self.port}/api/tables/{table}/socket"
        client = self.sockets.enter_context(connect(address, proxy=None, close_timeout=0.1))
        client.send(json.dumps({"token": token}))
        return client


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    with server.sockets:
        yield server
    server.kill()


def hear(client):
    return json.loads(client.recv(timeout=20))


def ask(client, **message):
    client.send(json.dumps(message))
    return hear(client)


def move(client, decision, **action):
    return ask(client, type="move", decision=decision, action={"format": 1, "kind": "action", "data": action})


def seat_two(server):
    """A dealt table of All Wild, where seat 0 always starts: its id, the tokens, the sockets and their views."""
    opened = server.post("", name="Ann", variant="all_wild")
    table = opened["table"]
    tokens = [opened["token"], server.post(f"/{table}/seats", name="Bob")["token"], "a guess"]
    clients = [server.watch(table, token) for token in tokens]
    assert [hear(client)["seat"] for client in clients] == [0, 1, None]
    clients[0].send(json.dumps({"type": "start"}))
    return table, tokens, clients, [hear(client)["view"] for client in clients]


def test_each_socket_gets_its_own_view_and_makes_only_its_own_fresh_moves(server):
    server.start()
    _, tokens, (ann, bob, eve), views = seat_two(server)
    assert [(view["type"], len(view["hand"])) for view in views] == [("View", 7), ("View", 7), ("View", 0)]
    now = views[0]["decision"]
    assert "only for itself" in move(bob, now, type="Draw", seat=0)["error"]
    assert "watching" in move(eve, now, type="Draw", seat=0)["error"]
    assert "Only the host" in move(ann, now, type="Leave", seat=1)["error"]
    assert "Too late" in move(ann, now - 1, type="Draw", seat=0)["error"]
    ann.send("not JSON")
    assert "JSON" in hear(ann)["error"]
    assert move(ann, now, type="Draw", seat=0)["view"]["drawn"]
    assert hear(bob)["lines"] == ["Ann draws 1 card."]
    assert tokens[0].encode() not in server.database.read_bytes()


def test_a_killed_server_loses_no_acknowledged_move_and_an_idle_player_times_out(server):
    server.start()
    table, tokens, (ann, _, _), views = seat_two(server)
    acknowledged = move(ann, views[0]["decision"], type="Draw", seat=0)["view"]
    server.kill()
    server.start(idle_seconds=0.2)
    ann = server.watch(table, tokens[0])
    assert hear(ann)["view"] == acknowledged
    assert hear(ann)["lines"] == ["Ann runs out of time.", "Ann passes."]


def test_bots_fill_seats_and_play(server):
    server.start(idle_seconds=0.02)
    opened = server.post("", name="Bot 1", variant="flip", house_rules=["stacking"])
    ann = server.watch(opened["table"], opened["token"])
    hear(ann)
    assert ask(ann, type="start")["view"]["players"] == ["Bot 1", "Bot 2"]
    assert any(line.startswith("Bot 2 plays") for _ in range(200) for line in hear(ann)["lines"])


def test_what_is_refused_and_that_a_latecomer_gets_a_hand(server):
    server.start()
    assert "stacking" in server.post("", name="Ann", variant="attack", house_rules=["stacking"])["error"]
    assert "blank" in server.post("", name=" ")["error"]
    assert "at most" in server.post("", name="x" * 5000)["error"]
    assert "no such table" in server.post("/nothing/seats", name="Ann")["error"]
    table, *_ = seat_two(server)
    assert "in use" in server.post(f"/{table}/seats", name="ann")["error"]
    cy = server.watch(table, server.post(f"/{table}/seats", name="Cy")["token"])
    assert len(hear(cy)["view"]["hand"]) == 7


def test_a_leavers_seat_needs_its_token(server, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples/web_table")
    from store import Seat, Store, Table, lock_for

    names = ["Ann", "Bob", "Cy"]
    seats = tuple(Seat(name, lock_for(f"{name}'s token")) for name in names)
    state = position(["red 1", "blue 2", "green 3"], "red 5", players=names)
    Store(server.database).save(Table("t", "pocket_pizza", (), seats, state))
    server.start()
    bob = server.watch("t", "Bob's token")
    hear(bob)
    assert ask(bob, type="leave")["view"]["left"] == [1]
    ann = server.watch("t", "Ann's token")
    view = hear(ann)["view"]
    assert move(ann, view["decision"], **view["legal_actions"][0])["view"]["phase"] == "round_over"
    for token in (None, "Cy's token"):
        assert "belongs to a player who left" in server.post("/t/seats", name="Bob", token=token)["error"]
    assert server.post("/t/seats", name="Bob", token="Bob's token") == {"token": "Bob's token"}
    assert hear(ann)["view"]["left"] == []


@pytest.mark.browser
def test_two_people_play_a_round_in_chromium_across_a_restart(server):
    from playwright.sync_api import expect, sync_playwright

    server.start()
    name, errors = "<script>window.hit=1</script><img src=x>", []
    with sync_playwright() as playwright:
        program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=program)
        pages = [browser.new_page(viewport={"width": w, "height": h}) for w, h in ((1100, 800), (375, 700))]
        for page in pages:
            page.on("pageerror", errors.append)
        ann, bob = pages
        ann.goto(server.url)
        ann.fill("#create [name=player]", "Ann")
        ann.click("#create button")
        expect(ann.locator("#waiting li")).to_have_count(1)
        bob.goto(ann.input_value("#link"))
        bob.fill("#join [name=player]", name)
        bob.click("#join button")
        expect(bob.locator("#waiting li")).to_have_text(["Ann", f"{name} (you)"])
        ann.click("#start")

        def hands():
            return [
                page.locator("#hand .card").evaluate_all("all => all.map(card => card.dataset.card)") for page in pages
            ]

        for tick in range(1000):
            for page in pages:
                expect(page.locator("#game")).to_have_attribute("data-tick", str(tick))
            if ann.get_attribute("#game", "data-phase") in ("round_over", "game_over"):
                break
            if tick == 3:
                before = hands()
                server.kill()
                expect(ann.locator("#notice")).to_contain_text("Reconnecting")
                server.start()
                bob.reload()
                expect(ann.locator("#notice")).to_be_hidden(timeout=20_000)
                expect(bob.locator("#game")).to_have_attribute("data-tick", "3")
                assert hands() == before
            page = next(page for page in pages if "Waiting for" not in page.inner_text("#question"))
            if page.locator("#hand button:enabled").count():
                if page.locator("#uno[aria-pressed=false]").count():
                    page.click("#uno")
                card = page.locator("#hand button:enabled").first
                names_a_colour = "wild" in card.get_attribute("class") and page.locator("#uno").count()
                card.click()
                if names_a_colour:
                    page.locator("#moves .chip").first.click()
            else:
                page.locator("#moves button").first.click()

        assert tick > 3 and "won the" in ann.inner_text("#question") and name in ann.inner_text("#log")
        assert (ann.evaluate("window.hit"), ann.locator("main img, main script").count(), errors) == (None, 0, [])
        assert bob.evaluate("document.documentElement.scrollWidth") <= 375
        browser.close()
