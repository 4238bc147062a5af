"""The three levels, and the hint."""

import json
import pickle
import random

import attrs
import pytest
from cookbook import RECIPES
from support import EDITIONS, ROOT, play, plugin, python, wander

import uno_rules as uno
from uno_rules.bots import LEVELS, heuristic_bot, level, rank_moves, react
from uno_rules.bots._probing import findings_of
from uno_rules.effects import Take
from uno_rules.simulation import simulate
from uno_rules.testing import position


def moves_made(bot, state, times):
    view = uno.observe(state, state.to_act)
    return [bot(view, random.Random(seed)) for seed in range(times)]


def hard_moves(state):
    return {str(move) for move in moves_made(level("hard"), state, 4)}


@pytest.mark.parametrize("variant", EDITIONS)
def test_each_level_is_a_pure_function_that_pickles_and_makes_legal_moves(variant):
    for state in wander(uno.new_game(3, variant, seed=4), seed=4, steps=12):
        view = uno.observe(state, state.to_act)
        for bot in map(level, LEVELS):
            move = bot(view, random.Random(1))
            assert move in view.legal_actions
            assert pickle.loads(pickle.dumps(bot))(view, random.Random(1)) == move


def test_a_name_in_any_case_will_do_and_a_wrong_one_is_refused():
    assert level(" Hard ") == level("hard")
    with pytest.raises(uno.SetupError, match="Did you mean 'easy'"):
        level("eazy")
    with pytest.raises(uno.SetupError, match="alertness"):
        level("easy", alertness=2)


@pytest.mark.parametrize(("name", "fewest", "most"), [("easy", 80, 120), ("normal", 15, 45), ("hard", 0, 0)])
def test_how_often_a_level_forgets_uno(name, fewest, most):
    state = position(["red 1, blue 2", "green 3, green 4"], top="red 5", house_rules=["must_play"])
    assert fewest <= sum(not move.uno for move in moves_made(level(name), state, 300)) <= most


def test_a_bot_catches_on_its_own_turn_only_as_often_as_it_notices():
    state = play(position(["red 1, red 2", "blue 1, blue 2", "green 1"], top="red 5"), "0 red 1")
    catch = uno.Catch(1, 0)
    assert catch not in moves_made(level("hard", alertness=0), state, 5)
    assert set(moves_made(level("hard"), state, 5)) == {catch}
    assert 0 < moves_made(level("easy"), state, 200).count(catch) < 50
    assert react(uno.observe(state, 2), random.Random(1), alertness=level("hard").alertness) == uno.Catch(2, 0)


def test_it_learns_what_cards_do_by_playing_them():
    findings = findings_of(uno.make_rules("no_mercy"))
    assert findings.hand_limit == 25
    assert findings.traits[uno.Card("red", "draw_four")].harm == 4
    assert findings.traits[uno.Card("red", "7")].swaps == 1
    assert findings.traits[uno.Card("red", "skip_everyone")].tempo == 1
    findings = findings_of(uno.make_rules("classic", house_rules=["clean_finish"]))
    assert findings.hand_limit is None
    assert findings.traits[uno.Card("red", "skip")].finishes == 0
    assert findings.traits[uno.Card("red", "1")].finishes == 1
    assert findings.finishing_share == [pytest.approx(76 / 108)]


@pytest.mark.parametrize(("other", "move"), [("red reverse", "play red reverse uno"), ("wild", "play wild red uno")])
def test_hard_keeps_its_only_number_for_a_clean_finish(other, move):
    state = position([f"red 9, {other}", "blue 1, blue 2, green 3"], top="red 5", house_rules=["clean_finish"])
    assert hard_moves(state) == {move}


def test_hard_plays_its_wild_sooner_than_draw_itself_out():
    hands = ["wild, blue 1, green 2, yellow 3, blue 4", "blue 2, blue 3, green 3, green 4"]
    state = position(hands, top="red 5", house_rules=["hand_limit"], options={"knock_out_at": 6})
    assert str(moves_made(heuristic_bot, state, 1)[0]) == "draw"
    assert all(move.startswith("play wild") for move in hard_moves(state))


def test_hard_swaps_a_large_hand_for_a_small_one_and_not_the_other_way_round():
    large = "blue 1, blue 2, green 3, green 4, yellow 6, yellow 8, blue 9, green 9"
    behind = position([f"red 7, red 1, {large}", "blue 3, blue 4"], "red 5", variant="no_mercy")
    ahead = position(["red 7, red 1, red 2", large], "red 5", variant="no_mercy")
    assert hard_moves(behind) == {"play red 7"}
    assert "play red 7" not in hard_moves(ahead)


def test_a_hint_ranks_every_move_from_the_view_alone():
    state = position(["red skip, red 1", "blue 1, blue 2, blue 3"], top="red 5")
    ranked = rank_moves(uno.observe(state, 0), random.Random(1))
    chances = [chance for _, chance in ranked]
    assert sorted(map(str, dict(ranked))) == sorted(map(str, uno.legal_actions(state)))
    assert str(ranked[0][0]) == "play red skip uno"
    assert chances == sorted(chances, reverse=True)
    assert 0 <= chances[-1] < 0.8 < chances[0] <= 1
    other = attrs.evolve(state, draw_pile=state.draw_pile[::-1])
    assert rank_moves(uno.observe(other, 0), random.Random(1)) == ranked
    assert rank_moves(uno.observe(state, None), random.Random(1)) == []


def test_the_last_card_is_a_certain_win():
    view = uno.observe(position(["red 1", "blue 1"], top="red 5"), 0)
    assert rank_moves(view, random.Random(1))[0] == (uno.Play(0, uno.Card("red", "1")), 1.0)


@pytest.mark.slow
@pytest.mark.parametrize("name", LEVELS)
def test_every_level_finishes_every_round(name):
    curse = plugin("curse", uno_cards=lambda: [uno.CardSpec("wild_curse", copies=12, points=5, effects=[Take(3)])])
    strangers = [[recipe] for recipe in RECIPES.values()]
    for house_rules in [*strangers, [curse], ["stack_pack"], ["clean_finish", "strict_uno"], ["play_on", "jump_in"]]:
        result = simulate([level(name)] * 2, 2, house_rules=house_rules, single_round=True, seed=1, max_steps=5000)
        assert result.unfinished == 0, house_rules


@pytest.mark.slow
def test_the_levels_are_in_order():
    def wins(name):
        return simulate([level(name), heuristic_bot], 200, variant="no_mercy", single_round=True, seed=1).wins[0]

    assert wins("easy") < wins("normal") < wins("hard")


@pytest.mark.slow
@pytest.mark.extras
def test_the_script_fits_the_same_weights_again_in_the_shape_that_is_shipped(tmp_path):
    for name in ("first", "second"):
        python(ROOT / "tools/fit_bot.py", "--rule-sets", 2, "--out", tmp_path / name)
    assert (tmp_path / "first").read_text() == (tmp_path / "second").read_text()
    files = (tmp_path / "first", ROOT / "src/uno_rules/bots/weights.json")
    fitted, shipped = (
        {sort: [len(unit["weights"]) for unit in units] for sort, units in json.loads(path.read_text()).items()}
        for path in files
    )
    assert fitted == shipped
