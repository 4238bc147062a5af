"""Wrong actions and wrong set-ups get their own error, which says what would be right."""

import copy
import enum
import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import play, refusal

import uno_rules as uno
from uno_rules import Card
from uno_rules.bots import random_bot
from uno_rules.simulation import interval, simulate
from uno_rules.testing import opening, position

STATE = position(["red 1, blue 2, wild", "blue 1"], "red 6")
RED_1, WILD = Card("red", "1"), Card(None, "wild")
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.binary(max_size=3)
    | st.sampled_from([0, 1, 2, "red", "classic", "stacking", RED_1, WILD, 10**400, object]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)  # fmt: skip


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (None, "malformed_action"),
        (uno.Draw, "malformed_action"),
        (uno.Draw(False), "malformed_action"),
        (uno.Draw(0.0), "malformed_action"),
        (uno.Play(0, "red 1"), "malformed_action"),
        (uno.Play(0, RED_1, uno=1), "malformed_action"),
        (uno.Choose(0, True), "malformed_action"),
        (uno.Draw(-1), "unknown_seat"),
        (uno.Leave(2), "unknown_seat"),
        (uno.Catch(0, 5), "unknown_seat"),
        (uno.Draw(1), "not_your_turn"),
        (uno.Pass(0), "wrong_phase"),
        (uno.Play(0, Card("red", "9")), "card_not_in_hand"),
        (uno.Play(0, Card("blue", "2")), "card_does_not_match"),
        (uno.Play(0, WILD), "color_required"),
        (uno.Play(0, WILD, "pink"), "unknown_color"),
        (uno.Play(0, RED_1, "red"), "color_not_allowed"),
        (uno.CallUno(0), "nothing_to_call"),
        (uno.Catch(0, 1), "nothing_to_catch"),
    ],
)
def test_each_refusal_has_its_code(action, code):
    before = copy.deepcopy(STATE)
    assert (refusal(STATE, action), before) == (code, STATE)


def test_a_hosts_own_subclasses_are_taken_as_the_plain_values():
    class Fancy(uno.Play):
        pass

    tint = enum.StrEnum("Tint", ["blue", "mauve"])
    after = uno.step(STATE, Fancy(0, WILD, tint.blue, uno=True))
    assert (after, type(after.color), type(Card(tint.mauve, "1").color)) == (play(STATE, "0 wild blue"), str, str)


def test_a_wrong_choice_lists_the_right_ones():
    with pytest.raises(uno.IllegalActionError, match="choose red, choose blue") as caught:
        uno.step(opening(2, "wild"), uno.Choose(0, "pink"))
    assert caught.value.code == "invalid_choice"


def test_a_sender_moves_only_for_their_own_seat():
    assert uno.step(STATE, uno.Draw(0), by=0) == play(STATE, "0 draw")
    assert {refusal(STATE, uno.Draw(0), by=sender) for sender in (1, None, False, "0")} == {"not_your_seat"}
    assert {refusal(STATE, a, by=0) for a in (uno.Leave(0), uno.Timeout(0), uno.Join("X"))} == {"host_only"}


@pytest.mark.parametrize(
    ("players", "setup", "says"),
    [
        (["Ann", " ann"], {}, "twice"),
        (["Zoë", "Zoe\u0308"], {}, "twice"),
        ("AB", {}, "list of names"),
        (["Ann", ""], {}, "blank"),
        (["Ann", "B\x1b[0m"], {}, "control"),
        pytest.param(10**5000, {}, "2 to 5", id="huge"),
        (["a", "a\u200b"], {}, "twice"),
        (["a", "\u200b"], {}, "blank"),
        (5, {"hand_size": 11}, "at most 10"),
        (2, {"dealer": 2}, "0 to 1"),
        (2, {"target_score": 0}, "target_score"),
        (2, {"seed": 1.5}, "seed"),
        (2, {"variant": "flipp"}, "'flip'"),
        (2, {"variant": "stacking"}, "house_rules="),
        (2, {"house_rules": ["classic"]}, "variant="),
        (2, {"house_rules": "stacking"}, "list"),
        (2, {"house_rules": ["stacking", "stacking"]}, "twice"),
        (2, {"options": {"plain_wild": 1}}, "'plain_wilds'"),
        (2, {"options": {"plain_wilds": True}}, "one of 1, 2"),
        (2, {"variant": "attack", "options": {"fire_chance": 1.5}}, "at most 1"),
        (2, {"variant": "attack", "options": {"fire_chance": float("nan")}}, "a number"),
        (2, {"variant": "attack", "options": {"burst": (8, 3)}}, r"\(3, 8\)"),
    ],
)
def test_a_wrong_setup_says_what_would_be_right(players, setup, says):
    with pytest.raises(uno.SetupError, match=says):
        uno.new_game(players, **setup)


def test_plugin_names_and_cards_are_read_in_any_case_and_spacing():
    assert uno.make_rules("No Mercy ", house_rules=["Jump-In"]) == uno.make_rules("no_mercy", house_rules=["jump_in"])
    assert Card.parse("  Red  5 / PINK 3") == Card("red", "5", Card("pink", "3"))


@pytest.mark.parametrize("text", ["", "red 5 6", "a/b/c", "red 5/", None])
def test_text_that_is_no_card(text):
    with pytest.raises(uno.ParseError):
        Card.parse(text)


@pytest.mark.parametrize(
    ("hands", "top", "more", "says"),
    [
        (["red 1, red 1", "red 2"], "red 6", {}, "no red 1 left"),
        (["red 1", ""], "red 6", {}, "needs a card"),
        (["red 1", "red 2"], "wild", {}, "color"),
        (["red 1", "red 2"], "red 6", {"rest": "hand"}, "rest"),
    ],
)
def test_an_impossible_position(hands, top, more, says):
    with pytest.raises(uno.SetupError, match=says):
        position(hands, top, **more)


@given(st.data())
def test_any_action_made_of_junk_is_played_or_refused(data):
    kind = data.draw(st.sampled_from([uno.Play, uno.Draw, uno.Choose, uno.Catch, uno.Timeout, uno.Leave, uno.Join]))
    try:
        after = uno.step(STATE, kind(*(data.draw(JUNK) for field in attrs.fields(kind) if not field.kw_only)))
    except uno.IllegalActionError as error:
        assert 0 < len(str(error)) < 1000
    else:
        assert uno.loads(uno.dumps(after)) == after


@pytest.mark.parametrize(
    "name",
    ["players", "variant", "house_rules", "seed", "options", "hand_size", "target_score", "dealer", "single_round"],
)
@given(value=JUNK)
def test_any_setup_made_of_junk_is_dealt_or_refused(name, value):
    try:
        state = uno.new_game(**{"players": 2, name: value})
    except uno.SetupError as error:
        assert 0 < len(str(error)) < 1000
    else:
        assert uno.loads(uno.dumps(state)) == state


@pytest.mark.parametrize(
    "call",
    [uno.legal_actions, uno.dumps, uno.Record.of, lambda v: uno.observe(v, 0), lambda v: uno.step(v, uno.Draw(0))],
)
def test_something_else_in_place_of_a_state(call):
    with pytest.raises(uno.SetupError, match="State"):
        call("a state")


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: simulate([random_bot] * 2, 1, progress=True), "must be a function"),
        (lambda: interval(11, 10), "11 of 10"),
        (lambda: interval("x", 10), "'x' of 10"),
        (lambda: STATE.hand_points(-1), "no seat -1"),
        (lambda: uno.Narrator(STATE.players).card("red 5"), "rules.card"),
        (lambda: uno.Narrator(STATE.players).memory(STATE), "View"),
        (lambda: uno.describe(uno.Event(), ["Ann", "Bob"], viewer="Ann"), "seat from 0 to 1"),
        (lambda: uno.describe(uno.Event(), ["Ann", "Bob"], viewer=2), "seat from 0 to 1"),
    ],
)
def test_other_wrong_arguments(call, says):
    with pytest.raises(uno.SetupError, match=says):
        call()


def test_a_refused_choice_lists_the_choices():
    with pytest.raises(uno.IllegalActionError, match=r"^That is not one of the choices. You can: choose red"):
        uno.step(opening(2, "wild"), uno.Choose(0, RED_1))


def test_errors_survive_pickling():
    errors = [
        uno.IllegalActionError("game_over", "Over."),
        uno.ParseError("P"),
        uno.LoadError("L"),
        uno.PluginError("X"),
    ]
    for error in errors:
        again = pickle.loads(pickle.dumps(error))
        assert (type(again), str(again), vars(again)) == (type(error), str(error), vars(error))
