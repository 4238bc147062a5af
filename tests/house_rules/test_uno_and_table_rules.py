"""The house rules about saying UNO, and those about the table."""

import pickle
import random
from collections import Counter

import pytest
from support import EDITIONS, cards_of, hand, listed, play, refusal, sizes, waiting, wander

import uno_rules as uno
from uno_rules.bots import heuristic_bot, random_bot, sample_state
from uno_rules.events import UnoCalled
from uno_rules.testing import position

TWO = "red 1, red 2"
OTHERS = ("yellow 1, yellow 2, yellow 5", "yellow 3, yellow 4, yellow 5")


def game(rules, *hands, top="red 6", variant="classic", **more):
    return position(hands, top, variant=variant, house_rules=rules.split(), **more)


def callers(state):
    return [event.seat for event in state.events if isinstance(event, UnoCalled)]


def test_auto_uno_lists_each_play_once_and_makes_the_call():
    state = game("auto_uno", TWO, *OTHERS)
    assert listed(state) == ["play red 1", "play red 2", "draw"]
    state = play(state, "0 r1")
    assert callers(state) == [0]
    assert state.catchable == ()
    assert listed(state, 2) == []


def test_auto_uno_calls_after_an_exchange_of_hands():
    state = play(game("auto_uno seven_zero", "red 0, red 1, red 2", "blue 1", OTHERS[0]), "0 r0")
    assert callers(state) == [2]
    assert state.catchable == ()


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("other", ["early_uno", "strict_uno"])
def test_auto_uno_refuses_the_other_rules_about_uno(other, order):
    with pytest.raises(uno.SetupError, match="nobody has to say UNO"):
        uno.new_game(2, house_rules=["auto_uno", other][::order])


def test_early_uno_is_said_once_and_leaves_the_decision():
    state = game("early_uno", TWO, *OTHERS)
    called = play(state, "0 uno")
    assert callers(called) == [0]
    assert called.decision == state.decision
    assert waiting(called) == (0, "play")
    assert uno.CallUno(0) not in uno.legal_actions(called)


def test_early_uno_counts_for_the_card_of_this_turn():
    state = game("early_uno", TWO, *OTHERS)
    assert play(state, "0 uno", "0 r1").catchable == ()
    assert play(state, "0 r1").catchable == (0,)


def test_early_uno_is_only_for_the_player_to_act_with_two_cards():
    state = game("early_uno", OTHERS[0], TWO)
    assert uno.CallUno(0) not in uno.legal_actions(state, 0)
    assert listed(state, 1) == []


def test_early_uno_may_be_said_after_drawing_a_second_card():
    state = play(game("early_uno", "blue 1", *OTHERS, draw="red 1"), "0 draw", "0 uno")
    assert waiting(state) == (0, "drawn")
    assert play(state, "0 r1").catchable == ()


def test_early_uno_is_not_for_an_answer_to_a_penalty():
    state = play(game("early_uno stacking", f"red draw_two, {TWO}", "blue draw_two, blue 1"), "0 red +2")
    assert uno.CallUno(1) not in uno.legal_actions(state)


def test_early_uno_lapses_with_the_turn():
    state = game("early_uno", "blue 1", "red 3, red 4, red 5", draw="red 1")
    assert play(state, "0 draw", "0 uno", "0 pass", "1 r3", "0 r1").catchable == (0,)


def test_early_uno_protects_a_seven_as_a_call_with_the_card_would():
    state = game("early_uno seven_zero", "red 7, red 1", "blue 1", OTHERS[0])
    assert play(state, "0 uno", "0 r7", "0 1").catchable == (1,)


@pytest.mark.parametrize(("options", "cards"), [({}, 4), ({"catch_penalty": 1}, 1)])
def test_strict_uno_sets_the_price_of_silence(options, cards):
    state = play(game("strict_uno", TWO, *OTHERS, options=options), "0 r1", "2 catch 0")
    assert sizes(state) == (1 + cards, 3, 3)


@pytest.mark.parametrize(("options", "cards"), [({}, 2), ({"false_catch_penalty": 5}, 5)])
def test_strict_uno_a_false_catch_costs_the_catcher(options, cards):
    state = play(game("strict_uno", TWO, *OTHERS, options=options), "0 r1 uno", "2 catch 0")
    assert sizes(state) == (1, 3, 3 + cards)
    assert waiting(state) == (1, "play")


def test_strict_uno_each_seat_has_one_false_catch_for_each_decision():
    state = play(game("strict_uno", TWO, *OTHERS), "0 r1 uno", "2 catch 0")
    assert listed(state, 2) == []
    state = play(state, "1 catch 0")
    assert listed(state, 2) == []
    assert uno.Catch(2, 0) in uno.legal_actions(play(state, "1 y1"))


def test_strict_uno_a_false_catch_needs_a_target_with_one_card():
    assert listed(game("strict_uno", TWO, *OTHERS), 2) == []


@pytest.mark.parametrize(
    ("move", "phase", "is_possible"),
    [
        ("0 r1", "play", True),
        ("0 red +2", "stack", True),
        ("0 +4 red", "challenge", True),
        ("0 draw", "drawn", False),
        ("0 r5", "more", False),
    ],
)
def test_strict_uno_a_false_catch_is_possible_in_three_phases(move, phase, is_possible):
    hands = ("red 1, red draw_two, wild_draw_four, red 5, blue 5", *OTHERS, "blue 1")
    state = play(game("strict_uno stacking same_number", *hands), move)
    assert state.phase == phase
    assert (uno.Catch(2, 3) in uno.legal_actions(state, 2)) == is_possible


def test_strict_uno_a_false_catch_by_a_victim_leaves_the_penalty_waiting():
    state = play(game("strict_uno stacking", "red draw_two, red 1", *OTHERS), "0 red +2 uno", "1 catch 0")
    assert waiting(state) == (1, "stack")
    assert sizes(play(state, "1 accept")) == (1, 7, 3)


def test_strict_uno_a_partner_cannot_be_accused():
    state = play(game("strict_uno teams", TWO, *OTHERS, "blue 1, blue 2"), "0 r1 uno")
    assert listed(state, 2) == []
    assert refusal(state, uno.Catch(2, 0)) == "forbidden"
    assert sizes(play(state, "3 catch 0")) == (1, 3, 3, 4)


@pytest.mark.parametrize("bot", [heuristic_bot, random_bot])
def test_strict_uno_the_bots_make_no_false_catch(bot):
    view = uno.observe(play(game("strict_uno", TWO, "blue 3, blue 4"), "0 r1 uno"), 1)
    assert uno.Catch(1, 0) in view.legal_actions
    assert {bot(view, random.Random(seed)) for seed in range(20)} == {uno.Draw(1)}


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_open_hands_shows_everyone_every_hand_sorted(viewer):
    view = uno.observe(game("open_hands", "red 2, red 1", "blue 9, blue 3"), viewer)
    assert [list(map(str, cards)) for cards in view.hands] == [["red 1", "red 2"], ["blue 3", "blue 9"]]


def test_open_hands_shows_faces_in_flip():
    state = uno.new_game(2, "flip", house_rules=["open_hands"], seed=1)
    assert Counter(uno.observe(state, None).hands[0]) == Counter(card.face for card in state.hands[0])


def test_without_open_hands_the_others_are_hidden_until_the_round_is_over():
    state = game("", "red 1", "blue 3")
    assert uno.observe(state, 0).hands == (state.hands[0], None)
    assert uno.observe(state, None).hands == (None, None)
    assert uno.observe(play(state, "0 r1"), None).hands == ((), state.hands[1])


def test_open_hands_are_kept_in_a_sampled_state():
    state = uno.new_game(3, "classic", house_rules=["open_hands"], seed=1)
    guess = sample_state(uno.observe(state, 0), random.Random(0))
    assert [hand(guess, seat) for seat in range(3)] == [hand(state, seat) for seat in range(3)]


def test_open_hands_shows_a_drawn_card_in_faces_and_leaves_cards_masked():
    shown, hidden = (play(game(rules, TWO, *OTHERS), "0 draw") for rules in ("open_hands", ""))
    assert uno.observe(shown, 1).events[0].faces == shown.hands[0][-1:]
    assert uno.observe(hidden, 1).events[0].faces is None
    assert uno.observe(shown, 1).events[0].cards is None


@pytest.mark.parametrize("variant", EDITIONS)
@pytest.mark.parametrize(("options", "decks"), [({}, 2), ({"decks": 4}, 4)])
def test_extra_decks_multiplies_the_cards_and_the_seats(variant, options, decks):
    one = uno.make_rules(variant)
    fewest, most = one.players
    state = uno.new_game(most * decks, variant, house_rules=["extra_decks"], options=options, seed=0)
    assert cards_of(state) == sorted(map(str, one.deck * decks))
    assert state.rules.players == (fewest, most * decks)


def test_extra_decks_a_full_table_is_still_full():
    assert refusal(uno.new_game(20, "classic", house_rules=["extra_decks"]), "join Ann") == "table_full"
    with pytest.raises(uno.SetupError, match="20"):
        uno.new_game(21, "classic", house_rules=["extra_decks"])


@pytest.mark.parametrize(("decks", "bound"), [(1, "2"), (9, "8")])
def test_extra_decks_takes_two_to_eight(decks, bound):
    with pytest.raises(uno.SetupError, match=f"decks.*{bound}"):
        uno.new_game(2, house_rules=["extra_decks"], options={"decks": decks})


@pytest.mark.parametrize("variant", ["classic", "flip"])
def test_extra_decks_games_survive_saves_and_pickle(variant):
    start = uno.new_game(15, variant, house_rules=["extra_decks"], options={"decks": 3}, seed=1)
    *_, state = wander(start, seed=1, steps=40)
    move = uno.legal_actions(state)[0]
    for copy in (uno.loads(uno.dumps(state)), pickle.loads(pickle.dumps(state))):
        assert copy == state
        assert uno.step(copy, move) == uno.step(state, move)
