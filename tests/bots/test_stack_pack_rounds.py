"""Under stack_pack the loser of a sum draws the cards that made it, so bots must know when to stop."""

import random

import pytest

import uno_rules as uno
from uno_rules.bots import heuristic_bot
from uno_rules.testing import position

HANDS = ["red stack_one, red 1, red 2", "blue stack_two, wild_stack_three, red 3, blue 1"]


def choice(state):
    return heuristic_bot(uno.observe(state, state.to_act), random.Random(0))


@pytest.mark.parametrize("seed", [42, 50, 83, 140, 168])
def test_a_round_in_which_the_hands_swallow_the_deck_ends(seed):
    state, rng = uno.new_game(2, house_rules=["stack_pack"], single_round=True, seed=seed), random.Random(seed)
    while not state.is_over and state.tick < 1500:
        state = uno.step(state, heuristic_bot(uno.observe(state, state.to_act), rng))
    assert state.is_over


@pytest.mark.parametrize(("rest", "expected"), [("draw", uno.Play), (1, uno.Accept)])
def test_it_answers_a_penalty_unless_the_piles_have_run_low(rest, expected):
    state = position(HANDS, top="red 5", house_rules=["stack_pack"], rest=rest)
    state = uno.step(state, uno.parse_action(state, 0, "red stack one"))
    assert type(choice(state)) is expected


def test_with_low_piles_it_plays_another_card_on_its_turn():
    state = position(HANDS, top="red 5", house_rules=["stack_pack"], rest=0)
    assert "stack" not in choice(state).card.kind


def test_with_low_piles_it_still_blocks_a_penalty():
    state = position(["red draw_one, red 1, red 2", "blue 1"], top="red 5", house_rules=["defense_pack"], rest=1)
    state = uno.step(state, uno.parse_action(state, 0, "red draw one"))
    assert type(choice(state)) is uno.Play
