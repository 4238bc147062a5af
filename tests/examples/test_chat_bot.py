"""What the example adds to `Chat`: rooms, saves and delivery."""

import json
import os
import random
import sys
import threading
import time
from typing import NamedTuple

import pytest
from support import ROOT, python

import uno_rules as uno
from uno_rules.hosting import Chat, Room

sys.path.append(str(ROOT / "examples"))

from chat_bot.bot import DAMAGED, Bot
from chat_bot.store import Group, Store, tag
from chat_bot.thinking import Thinker
from chat_bot.transport import User

FOLDER = ROOT / "examples/chat_bot"
ANN, BOB, CY = User(111, "Ann"), User("id-bob", "Bob"), User(2**63 + 1, "Cy")


class Sent(NamedTuple):
    room: str
    user: object
    text: str
    buttons: dict


class Service:
    """The transport and the clock."""

    def __init__(self, folder):
        self.folder, self.now, self.log = folder, 0, []
        self.restart()

    def restart(self, **how):
        self.bot = Bot(self, Store(self.folder), lambda: self.now, random.Random(1), **how)

    def send_room(self, room, text, buttons=()):
        self.log.append(Sent(room, None, text, dict(buttons)))

    def send_private(self, room, user, text, buttons=()):
        self.log.append(Sent(room, user, text, dict(buttons)))

    def heard(self, call, *arguments):
        start = len(self.log)
        call(*arguments)
        return self.log[start:]

    def type(self, user, text, room="main"):
        return self.heard(self.bot.on_message, room, user, text)

    def button(self, user, label):
        return next(s.buttons[label] for s in reversed(self.log) if s.user in (None, user.id) and label in s.buttons)

    def wait(self, seconds):
        self.now += seconds
        return self.heard(self.bot.tick)

    def room(self, name="main"):
        return self.bot.rooms[tag(name)].chat.room

    def arrange(self, room="main", **setup):
        hands = ["red 5, blue 1", "green 1, green 2", "blue 7, blue 8"]
        state = uno.scenario(hands, "red 3", variant="classic", players=["Ann", "Bob", "Cy"], seed=1, **setup)
        self.bot.store.save(Group(room, Chat(Room().adopt(state, [ANN.id, BOB.id, CY.id], now=0))))
        self.restart()

    def store_as_released(self, **data):
        usual = {"id": "main", "game_id": "0", "state": None, "seats": [], "misses": {}}
        (self.folder / f"{tag('main')}.json").write_text(json.dumps(usual | data))
        self.restart()


@pytest.fixture
def service(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    return Service(tmp_path)


def text(sent, user=None):
    return "\n".join(message.text for message in sent if message.user == (user and user.id))


def test_chatter_opens_no_room(service):
    assert service.type(ANN, "hello") == []
    assert not list(service.folder.iterdir())


def test_rooms_have_their_own_deals_and_survive_a_restart_with_their_buttons(service):
    other = "../é:" * 100
    for room in (other, "main"):
        for user, said in [(ANN, "/join"), (CY, "/join"), (ANN, "/start")]:
            service.type(user, said, room)
    states = service.room().state, service.room(other).state
    assert states[0].hands != states[1].hands
    assert all(len(data.encode()) <= 64 for sent in service.log for data in sent.buttons.values())
    service.now += 1000
    service.restart()
    assert service.wait(10) == []
    assert (service.room().state, service.room(other).state) == states
    sent = service.heard(service.bot.on_press, CY, service.button(CY, "My hand"))
    assert [(message.room, message.user) for message in sent] == [("main", CY.id)]


def test_a_catch_that_crosses_the_call_costs_nothing(service):
    service.arrange(house_rules=["strict_uno"])
    service.type(ANN, "red 5")
    catch = service.button(CY, "Catch Ann")
    service.type(ANN, "uno")
    assert [sent.user for sent in service.heard(service.bot.on_press, CY, catch)] == [CY.id]
    assert [len(hand) for hand in service.room().state.hands] == [1, 2, 2]


@pytest.mark.parametrize(
    ("name", "said", "left"),
    [
        (None, "/leave", (0,)),
        (None, " /LEAVE@another_bot now", ()),
        ("uno_bot", "/leave@another_bot", ()),
        ("uno_bot", "/leave@UNO_bot", (0,)),
    ],
)
def test_only_a_leave_for_this_bot_costs_a_seat(service, name, said, left):
    service.arrange()
    service.restart(name=name)
    service.type(ANN, said)
    assert service.room().state.left == left


def test_an_addressed_move_is_made(service):
    service.arrange()
    assert "Ann plays red 5" in text(service.type(ANN, "/red@uno_bot 5"))


@pytest.mark.parametrize("data", ["", "::::", f"{tag('main')}:", f"{tag('main')}:0.1:0:move:abc"])
def test_strange_data_changes_nothing(service, data):
    service.arrange()
    room = service.room()
    service.bot.on_press(ANN, data)
    assert service.room() == room


def test_nobody_is_told_what_wasnt_saved(service, monkeypatch):
    service.arrange()
    service.arrange("other")
    room, save = service.room(), service.bot.store.save

    def fail_in_main(group):
        if group.id == "main":
            raise OSError("The disk is full.")
        save(group)

    monkeypatch.setattr(service.bot.store, "save", fail_in_main)
    with pytest.raises(OSError, match="disk"):
        service.type(ANN, "draw")
    assert service.log == []
    assert {sent.room for sent in service.wait(90)} == {"other"}
    assert service.room() is room


def test_an_undelivered_message_doesnt_stop_the_rest(service, monkeypatch):
    def send(room, user, *rest):
        if user == ANN.id:
            raise ConnectionError
        Service.send_private(service, room, user, *rest)

    monkeypatch.setattr(service, "send_private", send)
    service.type(ANN, "/join")
    service.type(BOB, "/join")
    assert "Your hand" in text(service.type(ANN, "/start"), BOB)


@pytest.mark.parametrize("damage", [None, {"chat": "{}"}, {"id": "other"}])
def test_a_damaged_room_is_left_alone(service, damage):
    service.arrange()
    service.arrange("other")
    path = service.folder / f"{tag('main')}.json"
    path.write_text(damaged := json.dumps(json.loads(path.read_text()) | damage) if damage else '{"id": "ma')
    service.restart()
    assert text(service.type(ANN, "/join")) == DAMAGED
    assert service.type(ANN, "hello") == []
    assert {sent.room for sent in service.wait(90)} == {"other"}
    assert path.read_text() == damaged


def test_a_released_game_keeps_integer_ids_bots_and_leavers(service):
    state = uno.step(uno.new_game(["Ann", "Bob", "Cy", "Robot 1"], variant="classic", seed=1), uno.Leave(1))
    seats, members = [ANN.id, BOB.id, CY.id, None], {ANN.id: "Ann", CY.id: "Cy"}
    service.store_as_released(settings=["fr", "classic", [], 1], members=members, seats=seats, state=uno.dumps(state))
    room = service.room()
    assert room.state == state
    assert [member.user for member in room.members] == [ANN.id, CY.id, None]
    assert room.seat_of(BOB.id) == 1


def test_a_released_lobby_that_is_too_full_still_opens(service, caplog):
    members = {f"u{number}": f"P{number}" for number in range(10)}
    service.store_as_released(settings=["en", "pocket_pizza", [], 3], members=members)
    assert len(service.room().members) == max(uno.make_rules("pocket_pizza").player_counts)
    assert "no seat for 'P9'" in caplog.text


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_bot_stands_in_for_whoever_idles_out(service, is_stored):
    if is_stored:
        service.arrange()
    else:
        for user, said in [(ANN, "/join"), (BOB, "/join"), (ANN, "/start")]:
            service.type(user, said)
    for _ in range(30):
        service.wait(90)
    assert {member.stand_in for member in service.room().members} == {"normal"}
    assert service.room().state.left == ()
    service.type(ANN, "/join")
    assert service.room().members[0].stand_in is None


def test_a_room_that_is_cut_off_keeps_the_time_that_was_left(service):
    service.arrange()
    service.arrange("other")
    cut_off = set()
    service.restart(is_cut_off=cut_off.__contains__)
    service.wait(50)
    cut_off.add("main")
    assert {sent.room for sent in service.wait(1000)} == {"other"}
    cut_off.clear()
    assert service.wait(9) == []
    assert {sent.room for sent in service.wait(1)} == {"main"}


def test_a_moved_room_keeps_its_buttons_even_after_a_crash_in_the_move(service, monkeypatch):
    service.arrange()
    service.type(ANN, "/hand")
    monkeypatch.setattr(service.bot.store, "remove", lambda room: None)
    service.bot.move("main", "new")
    service.restart()
    assert [group.id for group in service.bot.rooms.values()] == ["new"]
    assert {sent.room for sent in service.heard(service.bot.on_press, ANN, service.button(ANN, "Draw"))} == {"new"}


def test_a_bot_that_thinks_holds_up_nobody(service, monkeypatch):
    may_answer, threads = threading.Event(), []

    def slow_bot(view, rng):
        threads.append(threading.current_thread())
        assert may_answer.wait(20)
        return uno.Draw(view.seat)

    monkeypatch.setattr(Room, "bot", staticmethod(slow_bot))
    state = uno.scenario(["red 5, blue 1", "green 1, green 2"], "red 3", variant="classic", seed=1)
    service.bot.store.save(Group("main", Chat(Room().adopt(state, [None, ANN.id], now=0))))
    service.restart(thinker=Thinker())
    assert service.wait(10) == []
    assert "Commands" in text(service.type(BOB, "/help", "other"))
    may_answer.set()
    deadline = time.monotonic() + 20
    while not service.wait(0) and time.monotonic() < deadline:
        time.sleep(0.005)
    assert service.room().actions == (uno.Draw(0),)
    assert threads
    assert threading.current_thread() not in threads


def test_the_console_plays_and_remembers(tmp_path):
    coder = "👩\u200d💻"
    how = {"encoding": "utf-8", "env": os.environ | {"PYTHONUTF8": "1"}}
    printed = python(FOLDER, tmp_path, input=f"{coder}: /join\nBob: #1\nwhat\nBob: /start\nden/Cy: /help\n", **how)
    assert f"[main] Players: {coder}, Bob" in printed
    assert "[den] Commands" in printed
    assert "[main, to Bob] Your hand" in python(FOLDER, tmp_path, input="Bob: /hand\n", **how)
