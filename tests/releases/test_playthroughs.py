"""Recorded games, so that any change of behaviour shows. Run this file to record them again."""

import attrs
import pytest
from support import EDITIONS, FIXTURES

import uno_rules as uno

FOLDER = FIXTURES / "playthroughs"


def playthrough(variant):
    state = uno.new_game(["A", "B", "C"], variant, seed="playthrough")
    lines = []
    for _ in range(150):
        sentences = [uno.describe(attrs.evolve(event, seen_by=None), state.players) for event in state.events]
        lines.append(f"{' '.join(sentences)} [{state.players[state.to_act]}: {state.phase}]\n")
        if state.is_over:
            break
        moves = uno.legal_actions(state)
        state = uno.step(state, moves[state.tick % len(moves) if state.tick % 4 == 0 else 0])
    return "".join(lines)


@pytest.mark.parametrize("variant", EDITIONS)
def test_the_game_goes_as_recorded(variant):
    assert playthrough(variant) == (FOLDER / f"{variant}.txt").read_text("utf-8")


def test_seeds_differ_and_an_unseeded_deal_is_new():
    deals = [uno.new_game(2, seed=seed).draw_pile for seed in (None, None, 0, 1, -1, "", "1", 2**200)]
    assert len(set(deals)) == len(deals)


def test_the_shuffle_favours_no_card():
    """Chi-squared with 50 degrees of freedom passes 90 less than once in 1,000 tries."""
    deck = uno.make_rules(options={"plain_wilds": 1}).deck
    firsts = [uno.new_game(2, seed=seed, options={"plain_wilds": 1}).hands[0][0] for seed in range(len(deck) * 40)]
    assert sum((firsts.count(card) - 40) ** 2 / 40 for card in deck) < 90


if __name__ == "__main__":
    for name in EDITIONS:
        (FOLDER / f"{name}.txt").write_text(playthrough(name), "utf-8")
