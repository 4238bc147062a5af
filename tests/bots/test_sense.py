"""The levels make no move that looks foolish, and a hint says why."""

import random

import attrs
import pytest
from support import play

import uno_rules as uno
from uno_rules.bots import LEVELS, heuristic_bot, hint, level, rank_moves
from uno_rules.bots._clues import clues_in
from uno_rules.bots._trying import best_move
from uno_rules.testing import position

RIVAL = "blue 2, blue 3, green 3, green 4, yellow 8"


def view_of(state):
    return uno.observe(state, state.to_act)


def made(name, state):
    """The moves of a level, without their calls of UNO. Normal is asked often enough to lapse."""
    view, times = view_of(state), {"easy": 40, "normal": 200, "hard": 3}[name]
    return {str(level(name)(view, random.Random(seed))).removesuffix(" uno") for seed in range(times)}


@pytest.mark.parametrize("name", LEVELS)
def test_it_plays_a_wild_sooner_than_draw_and_names_a_colour_that_it_holds(name):
    state = position(["wild, blue 1, blue 4, green 2, green 7, blue 9", RIVAL], top="red 5")
    assert heuristic_bot(view_of(state), random.Random(0)) == uno.Draw(0)
    assert made(name, state) <= {"play wild blue", "play wild green"}


@pytest.mark.parametrize("name", LEVELS)
def test_it_does_not_swap_for_a_larger_hand(name):
    state = position(["red 7, wild, red 1", RIVAL], "red 5", house_rules=["seven_zero"])
    assert made(name, state) <= {"play red 1", "play wild red"}


@pytest.mark.parametrize("name", LEVELS)
def test_it_swaps_with_the_smallest_hand(name):
    state = position(["red 7, red 1, red 2, red 3", RIVAL, "yellow 1, yellow 2"], "red 5", house_rules=["seven_zero"])
    assert made(name, play(state, "0 red 7")) == {"choose 2"}


@pytest.mark.parametrize("name", LEVELS)
def test_it_does_not_aim_at_its_partner(name):
    hands = ["wild_targeted_draw_two, wild, wild", *["wild, wild"] * 3]
    state = position(hands, top="wild", variant="all_wild", house_rules=["teams"])
    assert made(name, play(state, "0 wild_targeted_draw_two")) <= {"choose 1", "choose 3"}


@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.parametrize("rest", ["", ", green 1, green 2"])
def test_it_answers_a_stacked_penalty_and_goes_out_if_it_can(name, rest):
    hands = ["red draw_two, red 1, red 2", f"blue draw_two{rest}"]
    state = position(hands, top="red 5", variant="classic", house_rules=["stacking"])
    assert made(name, play(state, "0 red draw_two")) == {"play blue draw_two"}


@pytest.mark.parametrize("name", LEVELS)
def test_no_lapse_skips_a_card_that_sheds_the_whole_hand(name):
    state = position(["red 1, red 2, red discard_all", RIVAL], top="red 5", variant="no_mercy")
    assert made(name, state) == {"play red discard_all"}


@pytest.mark.parametrize("name", LEVELS)
def test_it_draws_sooner_than_give_its_empty_hand_away(name):
    assert made(name, position(["wild_forced_swap", "wild, wild, wild"], top="wild", variant="all_wild")) == {"draw"}


def test_hard_keeps_a_drawn_card_while_it_is_stuck_with_a_swap():
    state = position(["wild_forced_swap", "wild, wild, wild"], top="wild", draw="wild", variant="all_wild")
    assert made("hard", play(state, "0 draw")) == {"pass"}


@pytest.mark.parametrize(("rival", "move"), [("wild, wild, wild, wild", "play wild"), ("wild", "play wild_draw_two")])
def test_without_colours_hard_keeps_a_penalty_until_it_is_needed(rival, move):
    state = position(["wild, wild, wild, wild_draw_two", rival], top="wild", variant="all_wild")
    assert made("hard", state) == {move}


def test_hard_reads_the_rivals_cards_from_their_backs():
    state = uno.new_game(2, "flip", seed=1)
    assert [*clues_in(view_of(state)).known] == [0, 1]
    assert [*clues_in(view_of(uno.new_game(2, "classic", seed=1, dealer=0))).known] == [1]


def test_hard_tells_a_rivals_new_cards_from_those_that_it_kept():
    state = play(position(["red draw_two, red 1, red 2", RIVAL], top="red 5", variant="classic"), "0 red draw_two")
    view = view_of(state)
    assert (view.hand_sizes[1], clues_in(view).kept[1]) == (7, 5)


def test_hard_makes_an_odd_move_that_has_a_clear_lead():
    # Naming its own colour would let the rival go out, as the open hand shows.
    state = position(["wild, blue 1, blue 2", "blue 9"], top="red 5", house_rules=["open_hands"])
    assert made("normal", state) == {"play wild blue"}
    assert "play wild blue" not in made("hard", state)


@pytest.mark.parametrize(("tick", "round", "searches"), [(900, 1, True), (1100, 1, False), (1100, 2, True)])
def test_hard_does_not_search_once_a_game_drags(tick, round, searches):
    def judge(sort, numbers):
        judged.append(numbers)
        return 0.5

    judged, state = [], position(["red 1, red 2, blue 5", RIVAL], top="red 5")
    best_move(view_of(attrs.evolve(state, tick=tick, round=round)), random.Random(0), judge)
    assert bool(judged) is searches


def test_easy_does_not_lapse_once_the_piles_run_dry():
    hands = ["red stack_one, red 1, red 2", "blue stack_two, wild_stack_three, red 3, blue 1"]
    state = position(hands, top="red 5", house_rules=["stack_pack"], rest=1)
    assert made("easy", play(state, "0 red stack_one")) == {"accept"}


@pytest.mark.parametrize(
    ("hand", "move", "reason"),
    [
        ("red 1", "play red 1", "empties your hand"),
        ("blue 1, blue 4", "draw", "is your only move"),
        ("red 1, wild", "play red 1 uno", "keeps your wild for last"),
        ("red skip, red 1", "play red skip uno", "lets you move again"),
        ("wild, blue 1, blue 4, blue 6", "play wild blue", "leaves the colour that you hold most of"),
    ],
)
def test_a_hint_has_a_reason_in_every_language(hand, move, reason):
    best = hint(view_of(position([hand, RIVAL], top="red 5")))
    assert (str(best.move), best.reason) == (move, reason)
    assert len({uno.Narrator([], language=language)(reason) for language in uno.languages()}) == len(uno.languages())


def test_a_hint_catches_first():
    state = play(position(["red 1, red 2", "red 3, blue 2, blue 4"], top="red 5"), "0 red 1")
    best = hint(view_of(state))
    assert (best.move, best.reason) == (uno.Catch(1, 0), "catches a player who forgot UNO")


def test_one_position_always_gets_one_hint():
    state = uno.new_game(3, "no_mercy", seed=2)
    view = view_of(state)
    assert rank_moves(view, random.Random(1)) != rank_moves(view, random.Random(2))
    assert hint(view) == hint(view_of(uno.loads(uno.dumps(state))))
    assert hint(uno.observe(state, None)) is None
    with pytest.raises(uno.SetupError, match="A View from observe is needed"):
        hint(state)
