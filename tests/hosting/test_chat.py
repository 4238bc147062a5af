"""A chat, as its users meet it. Every message is checked against the services' limits."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import plugin

import uno_rules as uno
from uno_rules import bots
from uno_rules.hosting import Chat, Pace, Room, Settings

STALE = "Too late: the game has moved on."


class Group:
    """A user's id is their first nickname."""

    def __init__(self, chat=None):
        self.chat = chat or Chat(Room(Settings("classic"), pace=Pace(turn=90, bot=3), seed=1))
        self.now, self.log = 0, []

    def take(self, chat):
        self.chat = chat
        self.log += chat.messages
        for index, message in enumerate(chat.messages):
            assert 0 < len(message.text) <= 2000
            assert len({button.token for button in message.buttons}) == len(message.buttons) <= 25
            for button in message.buttons:
                assert 0 < len(button.label) <= 80
                assert re.fullmatch(r"[A-Za-z0-9_-]{1,40}", button.token)
            for later in chat.messages[index + 1 : index + 2]:
                if later.to == message.to:
                    assert not message.buttons
                    assert len(message.text) + len(later.text) >= 2000
        return self

    def type(self, user, text, name=None):
        return self.take(self.chat.hear(user, name or user, text, now=self.now))

    def send(self, user, token):
        return self.take(self.chat.press(user, user, token, now=self.now))

    def token(self, user, label):
        seen = (message for message in reversed(self.log) if message.to in (None, user))
        return next(button.token for message in seen for button in message.buttons if button.label == label)

    def press(self, user, label):
        return self.send(user, self.token(user, label))

    def wait(self, seconds):
        self.now += seconds
        return self.take(self.chat.tick(self.now))

    def text(self, to=None):
        return "\n".join(message.text for message in self.chat.messages if message.to == to)

    def menu(self, user, command):
        """The labels on every page."""
        labels, page = [], self.type(user, command).log[-1].buttons
        while page[0].label not in labels:
            labels += [button.label for button in page if not button.label.startswith("▶")]
            if page[-1].label.startswith("▶"):
                page = self.send(user, page[-1].token).log[-1].buttons
        return labels

    @property
    def state(self):
        return self.chat.room.state


def arranged(hands, top="red 3", **setup):
    users = ["Ann", "Bob", "Cy"][: len(hands)]
    state = uno.scenario(hands, top, players=users, seed=1, **{"variant": "classic"} | setup)
    group = Group(Chat(Room(pace=Pace(turn=90), seed=1).adopt(state, users, now=0)))
    for user in users:
        group.type(user, "/hand")
    return group


# The lobby


def test_the_menus_offer_every_edition_and_house_rule():
    group = Group().type("Ann", "/join")
    for command, kind in [("/edition", "variant"), ("/rules", "house_rule")]:
        titles = {info.title for info in uno.available() if info.kind == kind}
        assert {label.removeprefix("✓ ") for label in group.menu("Ann", command)} == titles


def test_a_menus_button_sets_and_never_toggles():
    group = Group().type("Ann", "/join")
    group.menu("Ann", "/rules")
    group.press("Ann", "Stacking").press("Ann", "Stacking").press("Ann", "Start")
    assert group.state.rules == uno.make_rules("classic", house_rules=["stacking"])


def test_a_clash_is_explained_in_private():
    group = Group(Chat(Room(Settings("no_mercy")))).type("Ann", "/join")
    group.menu("Ann", "/rules")
    group.press("Ann", "Stacking")
    assert "No Mercy" in group.text("Ann")
    assert group.text() == ""


def test_only_members_choose_and_start():
    group = Group().type("Ann", "/join")
    for label in ("Start", "Language", "Leave"):
        assert group.press("Eve", label).text("Eve") == "Type /join first."


@pytest.mark.parametrize("label", ["Leave", "Start", "Edition"])
def test_a_lobbys_buttons_are_stale_in_the_game_and_in_the_next_lobby(label):
    group = Group().type("Ann", "/join").type("Bob", "/join")
    token = group.token("Ann", label)
    assert group.press("Ann", "Start").send("Ann", token).text("Ann") == STALE
    assert group.type("Bob", "/leave").send("Ann", token).text("Ann") == STALE


# Moves


def test_chatter_is_ignored_and_refusals_are_private():
    group = arranged(["red 5, blue 1, blue 2", "green 1, green 2"])
    for user, said in [("Ann", "nice weather today"), ("Bob", ""), ("Bob", "x" * 5000), ("Eve", "draw")]:
        assert group.type(user, said).chat.messages == ()
    for user, said, answer in [("Ann", "b1", "You can't play blue 1 on red 3."), ("Bob", "/draw", "waiting for Ann")]:
        assert answer in group.type(user, said).text(user)
        assert group.text() == ""
    assert "Ann plays red 5." in group.type("Ann", "R5").text()


@pytest.mark.parametrize("labels", [["red 5, UNO!"], ["Wild", "Wild (blue), UNO!"], ["red 5", "UNO!"]])
def test_uno_by_button(labels):
    group = arranged(["red 5, wild", "green 1, green 2"])
    for label in labels:
        group.press("Ann", label)
    assert len(group.state.hands[0]) == 1
    assert group.state.catchable == ()


def test_the_groups_catch_works_once():
    group = arranged(["red 5, wild", "green 1, green 2", "blue 1, blue 2"], house_rules=["strict_uno"])
    token = group.type("Ann", "red 5").token(None, "Catch Ann")
    caught = uno.step(group.state, uno.Catch(2, 0))
    group.send("Cy", token)
    assert group.send("Bob", token).text("Bob") == STALE
    assert group.state == caught


def test_nobody_presses_for_another_seat():
    group = arranged(["red 5, wild", "red 5, green 2"])
    state = group.state
    for label in ("Draw", "red 5", "Wild"):
        for user in ("Bob", "Eve"):
            assert group.send(user, group.token("Ann", label)).text(user) == STALE
    assert group.state is state


def test_a_huge_hand_is_paged_and_its_help_is_split():
    faces = [face for face in uno.make_rules("classic").faces if face != uno.Card.parse("red 3")][-45:]
    group = arranged([", ".join(map(str, faces)), 2], house_rules=[plugin("anything", uno_matches=lambda: True)])
    say = uno.Narrator((), "en", group.state.rules)
    assert set(group.menu("Ann", "/hand")) == {"Draw", *map(say.card, faces), "Explain my cards"}
    group.press("Ann", "Explain my cards")
    assert len(group.chat.messages) > 1
    assert all(say.explain(face) in group.text("Ann") for face in faces)


def test_an_idle_player_loses_the_seat_at_the_third_timeout():
    group = arranged([7, 7, 7])
    assert group.wait(89).chat.messages == ()
    assert "Ann runs out of time." in group.wait(1).text()
    while not group.state.left:
        group.wait(90)
    assert "Ann has been away for too long." in group.text()


def test_a_new_nickname_is_told_and_keeps_its_joiner():
    group = arranged([7, 7])
    assert "Ann is now called 👩\u200d💻." in group.type("Ann", "hello", name="👩\u200d💻").text()


# Secrets


def test_the_group_reads_the_same_whatever_the_hands_hold():
    def told(hand, drawn):
        group = arranged([hand, "green 1, green 2"], draw=drawn)
        for said in ("/hand", "/cards", "draw", "/score", "/help"):
            group.type("Ann", said)
        return [(m.text, m.card, [b.label for b in m.buttons]) for m in group.log if m.to is None]

    assert told("blue 1, blue 2", "red 9") == told("yellow 7, wild", "red skip")


def test_the_top_cards_back_is_not_told_in_flip():
    group = Group(Chat(Room(Settings("flip"), seed=1))).type("Ann", "/join").type("Bob", "/join")
    group.type("Ann", "/start")
    (message,) = [message for message in group.chat.messages if message.to is None]
    assert group.state.top != group.state.top.face
    assert message.card == group.state.top.face


# Anything, in any language


@pytest.mark.parametrize("language", uno.languages())
def test_buttons_alone_play_a_game_and_start_the_next(language):
    room = Room(Settings("classic", rounds=1, hand_size=2), seed=2)
    group, rng = Group(Chat(room, language=language)), random.Random(1)
    say = uno.Narrator((), language, room.settings.rules())
    group.type("Ann", "/help").press("Ann", say("Join")).press("Ann", say("Start"))
    while not (state := group.state).is_over:
        if state.to_act == 0:
            move = bots.heuristic_bot(uno.observe(state, 0), rng)
            if isinstance(move, uno.Play) and move.color:
                group.press("Ann", say.card(move.card))
            group.press("Ann", uno.Narrator(state.players, language, state.rules).move(move))
        else:
            group.wait(10)
        assert group.state is not state
    assert group.press("Ann", say("Start")).chat.room.game == 2
    assert uno.loads(uno.dumps(group.chat), Chat) == group.chat
    assert any("Your hand" in message.text for message in group.log) == (language == "en")


COMMANDS = "join leave start edition rules options bots language hand cards score help draw pass uno"
WORDS = st.sampled_from([f"/{word}" for word in COMMANDS.split()])
TEXTS = WORDS | st.text() | st.builds("{} {}".format, WORDS, st.text())
DEEDS = st.tuples(st.sampled_from(["Ann", "Bob", "Eve"]), st.text(), TEXTS | st.integers(0, 60) | st.none())


@pytest.mark.slow
@settings(max_examples=30)
@given(st.booleans(), st.lists(DEEDS, min_size=5, max_size=20))
def test_nothing_that_a_user_sends_raises(is_started, deeds):
    group = Group().type("Ann", "/join").type("Bob", "/join")
    if is_started:
        group.type("Ann", "/start")
    for user, name, deed in deeds:
        tokens = [button.token for message in reversed(group.log) for button in message.buttons]
        if deed is None:
            group.wait(90)
        elif isinstance(deed, int):
            token = tokens[deed % len(tokens)]
            group.send(user, f"{token}-{name}").send(user, token)
        else:
            group.type(user, deed, name).send(user, deed)
    assert uno.loads(uno.dumps(group.chat), Chat) == group.chat


def test_a_round_ends_with_its_standings():
    group = arranged(["red 1", "green 7, green 8"]).type("Ann", "red 1")
    assert "Ann: no cards left. In all: 15 points\nBob: 2 cards left, worth 15 points." in group.text()


def test_a_hand_tells_once_what_a_play_costs_and_what_a_choice_means():
    group = arranged(["red 1, red 2, red 4", "blue flex_red_2, red flex_draw_two, red 5"], variant="flex")
    assert len(re.findall("turn.* red", group.type("Ann", "red 1").text("Bob"))) == 1
    assert re.search("flex: .*Your power card turns red", group.type("Bob", "red flex draw two").text("Bob"))
