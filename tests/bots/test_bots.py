"""The bots, `sample_state` and `playout`."""

import random

import pytest
from support import EDITIONS, cards_of, hand, mix, play, wander

import uno_rules as uno
from uno_rules.bots import heuristic_bot, playout, random_bot, sample_state
from uno_rules.simulation import interval, simulate
from uno_rules.testing import position


def choice(bot, state, seed=0):
    return str(bot(uno.observe(state, state.to_act), random.Random(seed)))


def test_random_bot_plays_whenever_it_can_says_uno_and_never_challenges():
    state = position(["red 1, wild_draw_two", "blue 1"], "red 6")
    made = {choice(random_bot, state, seed) for seed in range(60)}
    assert made == {"play red 1 uno", *(f"play wild_draw_two {color} uno" for color in state.colors)}
    assert {choice(random_bot, play(state, "0 +2 red"), seed) for seed in range(20)} == {"accept"}


@pytest.mark.parametrize(
    ("hands", "moves", "best"),
    [
        (["red 1, red 2", "blue 1"], ["0 r1"], "catch 0"),
        (["red 1, blue 2", "blue 1"], [], "play red 1 uno"),
        (["wild, blue 2, green 2, yellow 3", "blue 1, blue 3, blue 4"], [], "draw"),
        (["wild, blue 2, blue 5, green 2, yellow 3", "blue 1"], [], "play wild blue"),
        (["red draw_one, red 2, blue 3, green 4", "blue 1"], [], "play red draw_one"),
        (["wild_draw_two, blue 2, blue 3, blue 4, blue 5, blue 7", "blue 1"], ["0 +2 blue"], "challenge"),
        (["wild_draw_two, blue 2", "blue 1"], ["0 +2 blue uno"], "accept"),
    ],
)
def test_heuristic_bot(hands, moves, best):
    assert choice(heuristic_bot, play(position(hands, "red 6"), *moves)) == best


@pytest.mark.parametrize(("variant", "least"), [("classic", 0.72), ("pocket_pizza", 0.64)])
def test_heuristic_bot_beats_random_bot(variant, least):
    """A guard against regressions. The published figures take more rounds: see benchmarks/strength.py."""
    result = simulate([heuristic_bot, random_bot], 1200, variant=variant, single_round=True, seed="guard")
    assert interval(result.wins[0], result.finished)[0] > least


@pytest.mark.parametrize("variant", EDITIONS)
def test_bots_finish_games_under_a_mix_of_house_rules(variant):
    bots = [heuristic_bot, heuristic_bot, random_bot]
    assert simulate(bots, 3, variant=variant, house_rules=mix(variant), target_score=100, seed=1).unfinished == 0


@pytest.mark.parametrize("variant", EDITIONS)
def test_a_sampled_state_gives_the_same_view_and_is_a_possible_game(variant):
    rng = random.Random(1)
    for state in wander(uno.new_game(3, variant, house_rules=mix(variant), seed=3, hand_size=3), 3, 150):
        for seat in (state.to_act, rng.choice([0, 1, 2, None])):
            view = uno.observe(state, seat)
            guess = sample_state(view, rng)
            assert uno.observe(guess, seat) == view
            assert cards_of(guess) == cards_of(state)
            assert uno.loads(uno.dumps(guess)) == guess


def test_samples_vary_but_keep_what_the_seat_was_shown():
    state = position(["wild_draw_two, green 9, blue 2", "blue 1", "yellow 1"], "red 6")
    view = uno.observe(play(state, "0 +2 red", "1 challenge"), 1)
    guesses = [sample_state(view, random.Random(seed)) for seed in range(20)]
    assert {hand(guess, 0) for guess in guesses} == {"blue 2, green 9"}
    assert len({hand(guess, 2) for guess in guesses}) > 10


def test_a_sample_does_not_know_whether_it_was_a_bluff():
    view = uno.observe(play(position(["wild_draw_two, green 9, blue 2", "blue 1"], "red 6"), "0 +2 red"), 1)
    assert {play(sample_state(view, random.Random(seed)), "1 challenge").to_act for seed in range(30)} == {0, 1}


@pytest.mark.parametrize("variant", EDITIONS)
def test_a_playout_is_random_bot_without_the_views(variant):
    state = start = uno.new_game(3, variant, seed=1)
    rng = random.Random(2)
    while state.round_winner is None:
        state = uno.step(state, random_bot(uno.observe(state, state.to_act), rng))
    assert playout(start, random.Random(2)) == state == playout(state, rng)
    assert start == uno.new_game(3, variant, seed=1)


@pytest.mark.parametrize("tool", [random_bot, heuristic_bot, sample_state])
def test_wrong_arguments(tool):
    state = uno.new_game(2, seed=1)
    for arguments in (state, random.Random()), (uno.observe(state, state.to_act), 1):
        with pytest.raises(uno.SetupError):
            tool(*arguments)
