"""Arranged deals, games of a fixed number of rounds, and standings."""

import json
import random

import pytest
from support import EDITIONS, hand, play, sizes

import uno_rules as uno
from uno_rules.bots import playout


@pytest.mark.parametrize("variant", EDITIONS)
@pytest.mark.parametrize("dealer", [0, 2])
def test_any_edition_starts_from_an_arranged_deal_and_its_record_replays(variant, dealer):
    first, *_, last = (card.face for card in uno.make_rules(variant).deck)
    state = uno.scenario([[last], 4, 9], draw=[first], variant=variant, dealer=dealer, seed=3)
    assert hand(state, 0) == str(last)
    assert sizes(state) == (1, 4, 9)
    assert state.draw_pile[0].face == first
    draw = uno.Draw(state.to_act)
    record = uno.loads(uno.dumps(uno.Record.of(state, [draw])), uno.Record)
    assert [*record.replay()] == [state, uno.step(state, draw)]


def test_the_top_card_takes_effect_and_the_next_round_is_dealt_as_usual():
    state = uno.scenario([2, "r1"], "red draw two", variant="classic")
    assert sizes(state) == (4, 1)
    assert sizes(play(state, "1 r1", "0 deal"))[0] >= 7


@pytest.mark.parametrize(
    ("hands", "top", "says"),
    [
        ([3, 3], "wild_draw_four", "never start a round"),
        (["red 0, red 0", 3], None, "no red 0 left"),
        (["", 3], None, "size of a hand"),
        ([3, 105], None, "too few"),
        ([3, 3], "red 1, red 2", "one card"),
        ([3], None, "2 to 10 players"),
        ("red 1", None, "must be a list"),
    ],
)
def test_what_cannot_be_arranged_is_refused(hands, top, says):
    with pytest.raises(uno.SetupError, match=says):
        uno.scenario(hands, top, variant="classic")


def test_only_the_saves_that_need_them_have_the_new_keys():
    plain = json.loads(uno.dumps(uno.Record.of(uno.new_game(2, rounds=1))))["data"]
    assert "arranged" not in plain
    assert "rounds" not in plain["rules"]
    arranged = uno.to_data(uno.Record.of(uno.scenario([2, 2], rounds=2)))
    assert arranged["rules"]["rounds"] == 2
    with pytest.raises(uno.LoadError, match="not this record's first"):
        uno.from_data(arranged | {"players": ["Eve", "Mal"]}, uno.Record)


@pytest.mark.parametrize(("house_rules", "best"), [([], max), (["low_score"], min), (["teams"], max)])
def test_a_game_of_two_rounds_ignores_the_target(house_rules, best):
    state = playout(uno.new_game(4, house_rules=house_rules, rounds=2, target_score=1, seed=5), random.Random(1))
    assert state.phase == "round_over"
    state = playout(uno.step(state, uno.Deal(state.to_act)), random.Random(1))
    assert state.winners == tuple(seat for seat in range(4) if state.scores[seat] == best(state.scores))


def test_equal_scores_stand_by_seat_and_a_leaver_stands_last():
    state = uno.scenario(["red 1", 1, 1, 1], "red 5", scores=[0, 900, 900, 999], variant="classic", rounds=2, seed=1)
    state = play(state, "3 leave")
    assert state.standings == (1, 2, 0, 3)


def test_one_round_is_single_round_and_the_two_must_agree():
    assert uno.make_rules(single_round=True).rounds == 1
    assert uno.make_rules(rounds=1).single_round
    for wrong in ({"rounds": 0}, {"rounds": 2, "single_round": True}, {"rounds": "3"}):
        with pytest.raises(uno.SetupError, match="rounds"):
            uno.make_rules(**wrong)
