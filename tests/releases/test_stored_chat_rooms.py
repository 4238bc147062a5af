"""Rooms that the chat bot of 0.2.0 stored. These tests use only what its manual promised."""

import shutil
import sys

import pytest
from support import FIXTURES, ROOT

sys.path.append(str(ROOT / "examples"))

from chat_bot.bot import Bot
from chat_bot.store import Store
from chat_bot.transport import User

ANN, ZOE = User("id-ann", "Ann"), User("id-zoe", "Zoë")


class Chat:
    """The transport, with a bot on a copy of the stored rooms."""

    def __init__(self, folder):
        self.folder, self.sent = folder, []
        self.restart()

    def restart(self):
        self.bot = Bot(self, Store(self.folder))

    def send_room(self, room, text, buttons=()):
        self.sent.append((None, text, buttons))

    def send_private(self, room, user, text, buttons=()):
        self.sent.append((user, text, buttons))

    def type(self, room, user, text):
        """Return what this user then reads."""
        self.sent.clear()
        self.bot.on_message(room, user, text)
        return "\n".join(text for reader, text, _ in self.sent if reader in (None, user.id))


@pytest.fixture
def chat(tmp_path):
    return Chat(shutil.copytree(FIXTURES / "stored_by_examples/chat_rooms", tmp_path / "rooms"))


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
    assert "5" in next(line for line in chat.type("running", ZOE, "/hand").splitlines() if "Ann" in line)
    assert "4" in next(line for line in before.splitlines() if "Ann" in line)


def test_a_lobby_keeps_its_language_its_rules_and_its_players(chat):
    told = chat.type("lobby", ANN, "/help")
    assert "UNO Flip" in told
    assert "Cumul" in told  # stacking, in French
    chat.type("lobby", ZOE, "/start")
    shown = chat.type("lobby", ANN, "/hand")
    assert "Zoë" in shown
    assert "Robot 1" in shown
