"""Rooms that each release's chat bot stored. These tests use only what its manual promised."""

import json
import shutil
import sys

import pytest
from release_examples import Transcript
from support import FIXTURES, ROOT

sys.path.append(str(ROOT / "examples"))

import re
import time

from chat_bot.transport import User

STORED = FIXTURES / "stored_by_examples"
ANN, ZOE = User("id-ann", "Ann"), User("id-zoe", "Zoë")


@pytest.fixture
def chat(tmp_path):
    """A bot on a copy of the rooms of 0.2.0."""
    return Transcript(shutil.copytree(STORED / "chat_rooms", tmp_path / "rooms"))


def time_of_storing(folder):
    stored = "".join(path.read_text("utf-8") for path in folder.iterdir())
    return max(map(float, re.findall(r"active_at\W+([\d.]+)", stored)), default=time.time())


@pytest.mark.parametrize("folder", sorted(STORED.glob("[0-9]*")), ids=lambda folder: folder.name)
def test_stored_rooms_show_the_same_hands_and_take_their_old_buttons(folder, tmp_path):
    now = time_of_storing(folder / "chat_rooms")  # a lobby that is left alone empties after a while
    chat = Transcript(shutil.copytree(folder / "chat_rooms", tmp_path / "rooms"), lambda: now)
    for room, seen in json.loads((folder / "chat_rooms_seen.json").read_text("utf-8")).items():
        assert chat.facts(room) == seen["before"]
        for user, cards in zip((ANN, ZOE), seen["hands"], strict=False):
            shown = chat.type(room, user, "/hand")
            assert [card for card in cards if card not in shown] == []
        user, data = seen["press"]
        chat.bot.on_press(User(*user), data)
        chat.restart()
        assert chat.facts(room) == seen["after"] != seen["before"]


def test_a_running_game_shows_each_player_their_own_hand(chat):
    shown = chat.type("running", ANN, "/hand")
    for words in ("blue 3", "red 5", "red Skip", "green 2", "Wild", "Zoë", "Bot 1"):
        assert words in shown
    assert "green 6" not in shown
    assert "green 6" in chat.type("running", ZOE, "/hand")


def test_a_running_game_takes_a_typed_move_and_keeps_it(chat):
    chat.type("running", ANN, "wild green")
    chat.restart()
    assert "Wild" in chat.type("running", ZOE, "/hand")
    assert "green 6" in chat.type("running", ZOE, "green 6")
    assert "green 6" in chat.type("running", ANN, "/hand")  # it is on the pile now


def test_a_running_game_takes_a_press(chat):
    chat.type("running", ANN, "/hand")
    (draw,) = [button for _, _, buttons in chat.sent for button in buttons if button.label == "Draw"]
    before = chat.type("running", ZOE, "/hand")
    chat.bot.on_press(ANN, draw.data)
    assert "5" in next(line for line in chat.type("running", ZOE, "/hand").splitlines() if "Ann:" in line)
    assert "4" in next(line for line in before.splitlines() if "Ann:" in line)


def test_a_lobby_keeps_its_language_its_rules_and_its_players(chat):
    told = chat.type("lobby", ANN, "/help")
    assert "UNO Flip" in told
    assert "Cumul" in told  # stacking, in French
    chat.type("lobby", ZOE, "/start")
    shown = chat.type("lobby", ANN, "/hand")
    assert "Zoë" in shown
    assert "Robot 1" in shown
