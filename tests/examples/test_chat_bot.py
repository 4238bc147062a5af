"""The chat bot in examples/, driven through a fake transport and a fake clock."""

import ast
import gettext
import json
import os
import random
import re
import sys
from typing import NamedTuple

import pytest
from babel.messages import pofile
from support import ROOT, plugin, python

import uno_rules as uno
from uno_rules import bots
from uno_rules.testing import position

sys.path.append(str(ROOT / "examples"))

from chat_bot import buttons, timers
from chat_bot.bot import DAMAGED, Bot
from chat_bot.room import LOCALE, tag
from chat_bot.store import Store
from chat_bot.transport import User

FOLDER = ROOT / "examples/chat_bot"
TREES = [ast.parse(path.read_text("utf-8")) for path in FOLDER.glob("*.py")]
ANN, BOB, CY, EVE = (User(f"id-{name}", name) for name in ("Ann", "Bob", "Cy", "Eve"))
STALE = "That button is out of date."


class Sent(NamedTuple):
    room: str
    user: str | None
    text: str
    buttons: dict[str, str]


class Chat:
    """The transport and the clock. Every message is checked against the services' limits."""

    def __init__(self, folder):
        self.folder, self.now, self.log = folder, 0, []
        self.restart()

    def restart(self):
        self.bot = Bot(self, Store(self.folder), lambda: self.now, random.Random(1))

    def send_room(self, room, text, buttons=()):
        self.send_private(room, None, text, buttons)

    def send_private(self, room, user, text, buttons=()):
        self.log.append(Sent(room, user, text, dict(buttons)))
        assert text and len(dict(buttons)) == len(buttons) <= 25
        assert all(0 < len(label) <= 80 and len(data.encode()) <= 64 for label, data in buttons)
        assert not re.search(r"[a-z]_[a-z]|``", " ".join([text, *dict(buttons)]))

    def heard(self, call, *arguments):
        start = len(self.log)
        call(*arguments)
        return self.log[start:]

    def type(self, user, text, room="main"):
        return self.heard(self.bot.on_message, room, user, text)

    def press(self, user, label):
        offered = (sent for sent in reversed(self.log) if sent.user in (None, user.id) and label in sent.buttons)
        return self.send_data(user, next(offered).buttons[label])

    def send_data(self, user, data):
        return self.heard(self.bot.on_press, user, data)

    def wait(self, seconds):
        self.now += seconds
        return self.heard(self.bot.tick)

    def room(self, name="main"):
        return self.bot.rooms[tag(name)]

    @property
    def state(self):
        return self.room().state

    def start(self, *users, room="main"):
        for user in users:
            self.type(user, "/join", room)
        return self.type(users[0], "/start", room)

    def arrange(self, users, hands, top, **setup):
        """Start a game, put the cards where the test wants them, and show everyone their hand."""
        self.start(*users)
        self.room().state = position(hands, top, variant="classic", players=self.state.players, **setup)
        for user in users:
            self.type(user, "/hand")


@pytest.fixture
def chat(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    yield Chat(tmp_path)
    failures = [record.exc_info[1] for record in caplog.get_records("call") if record.exc_info]
    assert not [error for error in failures if isinstance(error, AssertionError)]  # the bot logs the transport's


def text(sent, user=None):
    return "\n".join(message.text for message in sent if message.user == (user and user.id))


def menu(chat, user, command):
    """The labels on every page."""
    labels = {}
    page = chat.type(user, command)[-1].buttons
    while not labels.keys() >= page.keys():
        labels |= page
        if following := [data for label, data in page.items() if label.startswith("▶")]:
            page = chat.send_data(user, following[0])[-1].buttons
    return [label for label in labels if not label.startswith("▶")]


# The lobby


def test_the_lobby_offers_titles(chat):
    chat.type(ANN, "/join")
    for command, kind in [("/edition", "variant"), ("/rules", "house_rule")]:
        titles = [info.title for info in uno.available() if info.kind == kind]
        assert [label.removeprefix("✓ ") for label in menu(chat, ANN, command)] == titles
    chat.press(ANN, "UNO Flip")
    chat.press(ANN, "Stacking")
    chat.press(ANN, "Jump in")
    assert "Stacking" not in text(chat.press(ANN, "Stacking"))  # a second press turns it off
    chat.press(ANN, "Start")
    assert chat.state.rules == uno.make_rules("flip", house_rules=["jump_in"])


def test_rules_that_dont_combine_are_dropped_and_not_offered(chat):
    chat.type(ANN, "/join")
    menu(chat, ANN, "/rules")
    chat.press(ANN, "Stacking")
    chat.press(ANN, "Low score")
    menu(chat, ANN, "/edition")
    chat.press(ANN, "UNO Show 'Em No Mercy")
    chat.press(ANN, "Stacking")  # in the old menu
    assert chat.room().settings.house_rules == ("low_score",)
    assert {"Stacking", "✓ Low score"} & set(menu(chat, ANN, "/rules")) == {"✓ Low score"}


def test_only_members_choose_and_start_and_not_during_a_game(chat):
    chat.type(ANN, "/join")
    for label in ("Start", "Language", "Leave"):
        assert text(chat.press(EVE, label), EVE) == "Type /join first."
    chat.press(ANN, "Start")
    assert text(chat.type(ANN, "/edition"), ANN) == "That is not possible now."


def test_a_lobby_has_only_so_many_seats(chat):
    users = [User(str(number), f"P{number}") for number in range(11)]
    assert text([chat.type(user, "/join") for user in users][-1], users[-1]) == "The table is full."
    menu(chat, users[0], "/edition")
    chat.press(users[0], "UNO Pocket Pizza Pizza")
    assert "at most" in text(chat.type(users[0], "/start"))
    assert chat.state is None


def test_a_room_speaks_and_reads_its_own_language(chat):
    chat.type(ANN, "/join")
    assert len(menu(chat, ANN, "/language")) == len(uno.languages())
    assert "Joueurs" in text(chat.press(ANN, "Français"))
    say = uno.Narrator(["Ann", "Bob"], "fr", uno.make_rules("classic"))
    assert say("Classic UNO") in {label.removeprefix("✓ ") for label in menu(chat, ANN, "/edition")}
    chat.arrange([ANN, BOB], ["red 5, blue 1, blue 2", "green 1, green 2"], "red 3")
    assert say.explain(uno.Card.parse("red 5")) in text(chat.type(EVE, "/cards 5 rouge"), EVE)
    assert say.event(uno.step(chat.state, uno.Play(0, uno.Card.parse("red 5"))).events[0]) in text(
        chat.type(ANN, "5 rouge")
    )
    assert "Players" in text(chat.type(ANN, "/join", "other"))


# Typed moves, and what is private


def test_chatter_is_ignored_and_errors_are_told(chat):
    assert chat.type(ANN, "hello") == [] and not list(chat.folder.iterdir())
    chat.arrange([ANN, BOB], ["red 5, blue 1, blue 2", "green 1, green 2"], "red 3")
    for user, said in [(ANN, "nice weather today"), (BOB, ""), (BOB, "x" * 5000), (EVE, "hello"), (EVE, "draw")]:
        assert chat.type(user, said) == []
    for user, said, answer in [
        (ANN, "b1", "You can't play blue 1 on red 3."),
        (ANN, "drwa", "That looks like a misspelt move. Try again."),
        (BOB, "/draw", "The game is waiting for Ann."),
    ]:
        assert chat.type(user, said) == [Sent("main", user.id, answer, {})]
    assert "Ann plays red 5." in text(chat.type(ANN, "R5"))


def test_hands_and_questions_are_private(chat):
    chat.arrange([ANN, BOB], ["blue 1, blue 2", "green 1, green 2"], "red 3", draw="red 9")
    sent = chat.type(ANN, "draw")
    assert text(sent) == "Ann draws 1 card." and text(sent, BOB) == ""
    assert "You hold: red 9, blue 1 and blue 2\nYou drew red 9. Play it, or pass." in text(sent, ANN)
    assert "You hold" not in text(chat.log) + text(chat.type(EVE, "/hand"), EVE)


def test_help_for_cards_and_rules(chat):
    chat.arrange([ANN, BOB], ["red skip, wild", "green 1"], "red 3")
    say = chat.room().narrator()
    explained = text(chat.press(ANN, "Explain my cards"), ANN)
    assert all(say.explain(card) in explained for card in chat.state.hands[0])
    assert say.explain(chat.state.rules.card("+4")) in text(chat.type(EVE, "/cards +4"), EVE)
    assert "Name a card" in text(chat.type(EVE, "/cards banana"), EVE)
    assert text(chat.type(EVE, "/HELP@the_bot")).startswith("\n".join(say.summary()))


# Buttons


def test_every_move_of_a_huge_hand_has_a_button(chat):
    rules = uno.make_rules("classic")
    faces = [face for face in rules.faces if face.color != "blue"][-30:]
    chat.start(ANN, BOB)
    anything = plugin("anything", uno_matches=lambda: True)
    setup = {"players": ["Ann", "Bob"], "variant": "classic", "house_rules": [anything]}
    chat.room().state = state = position([faces, "blue 1"], "blue 3", **setup)
    say = chat.room().narrator()
    assert len(uno.observe(state, 0).plays) == 30
    assert menu(chat, ANN, "/hand") == ["Draw", *map(say.card, faces), "Explain my cards"]
    assert list(chat.press(ANN, "Wild")[0].buttons) == [f"Wild ({color})" for color in state.colors]
    chat.press(ANN, "Wild (green)")
    assert (chat.state.top.kind, chat.state.color) == ("wild", "green")


def test_long_labels_and_room_ids_fit(chat):
    chat.start(ANN, BOB, room=(name := "../é:" * 100))
    assert len(buttons.button(chat.room(name), "x" * 200, "hand").label) == 80
    assert "Ann draws" in text(chat.press(ANN, "Draw"))


@pytest.mark.parametrize("labels", [["red 5, UNO!"], ["Wild", "Wild (blue), UNO!"], ["red 5", "UNO!"]])
def test_uno_by_button(chat, labels):
    chat.arrange([ANN, BOB], ["red 5, wild", "green 1, green 2"], "red 3")
    for label in labels:
        chat.press(ANN, label)
    assert len(chat.state.hands[0]) == 1 and chat.state.catchable == ()


def test_a_bystander_gets_a_button_to_catch(chat):
    chat.arrange([ANN, BOB, CY], ["red 5, wild", "green 1, green 2", "blue 1, blue 2"], "red 3")
    chat.press(ANN, "red 5")
    chat.press(CY, "Catch Ann")
    assert len(chat.state.hands[0]) == 3
    assert text(chat.press(BOB, "Catch Ann"), BOB) == STALE  # though the decision is the same


def test_stale_buttons_are_refused_in_this_game_and_the_next(chat):
    chat.start(ANN, BOB)
    draw, decision = next(sent for sent in chat.log if "Draw" in sent.buttons).buttons["Draw"], chat.state.decision
    chat.send_data(ANN, draw)
    assert text(chat.send_data(ANN, draw), ANN) == STALE
    chat.type(BOB, "/leave")
    chat.start(ANN, BOB)
    chat.room().state = state = position(["red 1", "red 2"], "red 3", players=["Ann", "Bob"])
    assert state.decision == decision
    assert text(chat.send_data(ANN, draw), ANN) == STALE and chat.state is state


def test_nobody_presses_for_another_seat(chat):
    chat.arrange([ANN, BOB], ["red 5, wild", "red 5, green 2"], "red 3")
    state, offered = chat.state, chat.type(ANN, "/hand")[0].buttons
    for user in (BOB, EVE, User("other", "Ann")):
        for data in offered.values():
            assert text(chat.send_data(user, data), user).startswith("You can move only for yourself")
            chat.send_data(user, ":".join(buttons.read(data)._replace(seat="")))
    for data in ("", "::::", "a:b:c:d:e", offered["Draw"] + "x", offered["Draw"].replace("move", "what")):
        chat.send_data(ANN, data)
    assert chat.state is state


# Time, and bots


def test_an_idle_player_times_out_and_is_removed_after_three_in_a_row(chat):
    chat.arrange([ANN, BOB, CY], ["blue 1, blue 2"] * 2 + ["green 1, green 2"], "red 3")

    def go_round():
        sent = chat.wait(timers.TURN_SECONDS)
        for user in (BOB, CY):
            chat.type(user, "draw")
            chat.type(user, "pass")
        return text(sent)

    assert chat.wait(timers.TURN_SECONDS - 1) == []
    chat.type(User(ANN.id, "Annie"), "a new name doesn't restart the timer")
    assert "Annie runs out of time." in text(chat.wait(1))
    assert chat.wait(timers.TURN_SECONDS - 1) == []
    for user in (BOB, CY, ANN, BOB, CY):
        chat.type(user, "draw")
        chat.type(user, "pass")
    assert ["away" in go_round() for _ in range(3)] == [False, False, True]
    assert chat.state.left == (0,)


def test_bots_fill_the_seats_that_the_rules_need(chat):
    for user in (ANN, BOB, CY):
        chat.type(user, "/join")
    menu(chat, ANN, "/rules")
    chat.press(ANN, "Teams")
    chat.press(ANN, "Start")
    assert chat.state.players == ("Ann", "Bob", "Cy", "Bot 1")


def test_bots_catch_and_jump_in_after_a_pause(chat, monkeypatch):
    monkeypatch.setattr(timers, "ALERTNESS", 1)
    chat.type(ANN, "/join")
    menu(chat, ANN, "/bots")
    chat.press(ANN, "1")
    hands = ["red 5, blue 1", "green 1, green 2", "red 5, blue 7, blue 8"]
    chat.arrange([ANN, BOB], hands, "red 3", house_rules=["jump_in"])
    chat.type(ANN, "red 5")
    assert chat.wait(timers.BOT_SECONDS - 1) == []
    assert "Bot 1 catches Ann" in text(chat.wait(1))
    assert "Bot 1 jumps in" in text(chat.wait(1))


def test_bots_dont_play_on_alone(chat):
    chat.type(ANN, "/join")
    menu(chat, ANN, "/bots")
    chat.press(ANN, "3")
    chat.press(ANN, "Start")
    assert len(chat.state.players) == 4
    chat.type(ANN, "/leave")
    assert chat.state is None and chat.wait(1000) == []


@pytest.mark.parametrize(
    ("edition", "language"), [("classic", "en"), ("flip", "fr"), ("no_mercy", "zh_Hans"), ("pocket_pizza", "eo")]
)
def test_a_round_by_buttons_alone(chat, edition, language):
    chat.type(ANN, "/join")
    chat.room().settings = chat.room().settings._replace(edition=edition, language=language)
    chat.type(ANN, "/start")
    rng = random.Random(1)
    while (state := chat.state) and state.round == 1 and state.tick < 80:
        if state.to_act == 0:
            move, say = bots.heuristic_bot(uno.observe(state, 0), rng), chat.room().narrator()
            if isinstance(move, uno.Play) and move.color:
                chat.press(ANN, say.card(move.card))
            chat.press(ANN, say.move(move))
        else:
            chat.wait(timers.BOT_SECONDS)
        assert chat.state is not state


# People


def test_joining_late_leaving_and_coming_back(chat):
    chat.start(ANN, BOB)
    sent = chat.type(CY, "/join")
    assert "Cy joins the table." in text(sent) and "You hold" in text(sent, CY)
    assert "Cy leaves the table." in text(chat.type(CY, "/leave"))
    assert text(chat.type(CY, "/join"), CY) == "You can come back when this round is over."
    chat.room().state = uno.step(
        position(["red 1", "red 2", "red 4"], "red 3", players=["Ann", "Bob", "Cy"]), uno.Leave(2)
    )
    chat.type(ANN, "red 1")
    chat.type(User("other", "CY"), "/join")  # a namesake doesn't get the seat and its score
    chat.type(User(CY.id, "Cyril"), "/join")
    assert (chat.state.players, chat.state.left) == (("Ann", "Bob", "Cyril", "CY (2)"), ())
    assert chat.room().seats == [ANN.id, BOB.id, CY.id, "other"]


def test_players_are_their_ids_whatever_their_nicknames(chat):
    chat.start(ANN, User(BOB.id, "ann"))
    assert chat.state.players == ("Ann", "ann (2)")
    assert text(chat.type(BOB, "")) == "ann (2) is now called Bob."
    assert chat.type(User(EVE.id, "Ann"), "draw") == []
    assert "Bob (2) draws" in text(chat.type(User(ANN.id, "Bob"), "draw"))


@pytest.mark.parametrize(
    ("nickname", "name"),
    [
        ("{player} <b>*@all", "{player} <b>*@all"),
        ("a\nb\x1b\u202e\ud800", "a b"),
        ("\u200b", "?"),
        ("x" * 500, "x" * 32),
    ],
    ids=range(4),
)
def test_names_stay_text(chat, nickname, name):
    assert f"{name} is dealt" in text(chat.start(User("id", nickname), BOB))
    chat.restart()
    assert chat.state.players[0] == name


# Rooms and restarts


def test_rooms_are_separate_and_survive_a_restart(chat):
    chat.start(BOB, ANN, room="other")
    chat.type(CY, "/join", "lobby")
    chat.start(ANN, BOB)
    rooms = dict(chat.bot.rooms)
    chat.now += 1000
    chat.restart()
    assert chat.bot.rooms == rooms and chat.wait(10) == []
    assert {sent.room for sent in chat.press(ANN, "Draw")} == {"main"}
    assert chat.room("other") == rooms[tag("other")] and chat.room() != rooms[tag("main")]


def test_nobody_is_told_what_wasnt_saved(chat, monkeypatch):
    chat.start(ANN, BOB)
    chat.start(ANN, BOB, room="other")
    state, told, save = chat.state, len(chat.log), chat.bot.store.save

    def fail_in_main(room):
        if room.id == "main":
            raise OSError("The disk is full.")
        save(room)

    monkeypatch.setattr(chat.bot.store, "save", fail_in_main)
    with pytest.raises(OSError, match="disk"):
        chat.type(ANN, "draw")
    assert len(chat.log) == told
    assert {sent.room for sent in chat.wait(timers.TURN_SECONDS)} == {"other"}
    assert chat.state is state and chat.room().misses == {}


def test_an_undelivered_message_doesnt_stop_the_rest(chat, monkeypatch):
    def send(room, user, *rest):
        if user == ANN.id:
            raise ConnectionError
        Chat.send_private(chat, room, user, *rest)

    monkeypatch.setattr(chat, "send_private", send)
    assert "You hold" in text(chat.start(ANN, BOB), BOB)


@pytest.mark.parametrize(
    "damage", [None, {"state": "{}"}, {"seats": []}, {"members": {"who": "X"}}, {"settings": ["en", "gone", [], 0]}]
)
def test_a_damaged_room_is_left_alone(chat, damage):
    chat.start(ANN, BOB)
    chat.start(ANN, BOB, room="other")
    path = chat.folder / f"{tag('main')}.json"
    path.write_text(damaged := json.dumps(json.loads(path.read_text()) | damage) if damage else '{"id": "ma')
    chat.restart()
    assert text(chat.type(ANN, "/join")) == DAMAGED and chat.type(ANN, "hello") == []
    assert {sent.room for sent in chat.wait(timers.TURN_SECONDS)} == {"other"}
    assert path.read_text() == damaged


def test_the_console_plays_and_remembers(tmp_path):
    printed = python(FOLDER, tmp_path, input="Ann: /join\nBob: #1\nwhat\nAnn: /start\nden/Cy: /help\n")
    assert "[main] Players: Ann, Bob" in printed and "[den] Commands" in printed
    assert "[main, to Bob] You hold" in python(FOLDER, tmp_path, input="Bob: /hand\n")


# The source, and its catalogues


def test_only_the_public_interface_is_used():
    for node in (node for tree in TREES for node in ast.walk(tree)):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("uno_rules"):
            assert (node.module, [alias.name for alias in node.names]) == ("uno_rules", ["bots"])
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            assert node.attr in {"uno": uno.__all__, "bots": bots.__all__}.get(node.value.id, [node.attr])


@pytest.mark.parametrize("language", uno.languages()[1:])
def test_a_catalogue_is_complete_and_compiled(language):
    calls = [node for tree in TREES for node in ast.walk(tree) if isinstance(node, ast.Call)]
    said = [call.args[0] for call in calls if ast.unparse(call.func) in ("say", "uno.translatable")]
    sentences = {"English", *(node.value for node in said if isinstance(node, ast.Constant))}
    with (LOCALE / language / "LC_MESSAGES/uno_rules.po").open("rb") as file:
        catalog = pofile.read_po(file)
    compiled = gettext.translation("uno_rules", LOCALE, [language])
    assert "model-written" in catalog.header_comment
    assert {message.id for message in catalog if message.id} == sentences
    for sentence in sentences:
        assert compiled.gettext(sentence) == catalog[sentence].string != ""
        assert set(re.findall("{.*?}", sentence)) == set(re.findall("{.*?}", catalog[sentence].string))
