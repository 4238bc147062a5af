from collections import Counter

import pytest
import uno_rules as uno
from uno_more_editions.spin import WHEEL, Spun
from uno_rules import testing
from uno_rules.events import CardsShown

from scripts import X, Y, at, hand, play, refusal, sizes, waiting


def spun(wheel, *hands, own="red spin_1, red 2, red 3", **setup):
    return play(at("spin", own, *hands, options={"wheel": wheel}, **setup), "0 red spin_1")


def test_the_outcomes_are_equally_likely():
    events = [event for seed in range(450) for event in spun(None, X, seed=seed).events]
    counts = Counter(event.outcome for event in events if isinstance(event, Spun))
    assert counts.keys() == WHEEL.keys()
    assert 28 <= min(counts.values()) <= max(counts.values()) <= 75


def test_almost_uno_leaves_two_and_the_last_discard_is_on_top_without_effect():
    state = play(spun("almost_uno", f"{X}, green skip", Y), "1 choose yellow 1", "1 choose green skip")
    assert (str(state.top), sizes(state), waiting(state)) == ("green skip", (2, 2, 3), (2, "play"))
    assert waiting(spun("almost_uno", "blue 1, blue 2", Y)) == (2, "play")
    assert play(spun("almost_uno", "wild, blue 1, blue 2", Y), "1 choose wild").color == "red"


def test_cards_of_one_number_or_one_colour_are_discarded_until_done():
    state = play(spun("discard_number", "blue 3, green spin_3, blue 8", Y), "1 choose blue 3")
    assert refusal(state, "1 choose blue 8") == "invalid_choice"
    state = play(state, "1 choose green spin_3", "1 done")
    assert (state.color, state.catchable, waiting(state)) == ("green", (1,), (2, "play"))
    state = play(spun("discard_color", "blue 3, blue skip", Y), "1 choose blue 3", "1 choose blue skip")
    assert state.round_winner == 1


@pytest.mark.parametrize(("wheel", "draw"), [("draw_red", "blue 9, red 9"), ("draw_blue", "red 9, wild")])
def test_drawing_ends_at_the_colour_or_a_wild(wheel, draw):
    state = spun(wheel, X, Y, draw=draw)
    assert (sizes(state), waiting(state)) == ((2, 5, 3), (2, "play"))


def test_hands_go_to_the_next_higher_seat_whatever_the_direction():
    state = spun("trade_hands", X, Y, direction=-1)
    assert [hand(state, seat) for seat in range(3)] == [Y, "red 2, red 3", X]


def test_everyone_is_shown_the_spinners_hand():
    (shown,) = [e for e in uno.observe(spun("show_hand", X, Y), None).events if isinstance(e, CardsShown)]
    assert ", ".join(map(str, shown.cards)) == X


def test_war_goes_on_through_ties_and_may_have_no_winner():
    state = spun("war", "blue 9, blue 6, blue 1", "green 9, green 7, wild")
    assert (str(state.top), state.catchable, waiting(state)) == ("green 7", (2,), (0, "play"))
    state = spun("war", "blue 9, wild", "green 9, wild")
    assert (sizes(state), waiting(state)) == ((2, 2, 2), (2, "play"))


def test_the_first_to_shout_discards_and_if_all_pass_nothing_happens():
    state = play(spun("uno_spin", X, Y), "2 uno spin", "2 choose blue 4")
    assert (str(state.top), waiting(state)) == ("blue 4", (0, "play"))
    state = play(spun("uno_spin", X, Y), "0 pass", "1 timeout", "2 pass")
    assert (sizes(state), waiting(state)) == ((2, 3, 3), (2, "play"))
    assert {spun("uno_spin", X, Y, seed=seed).to_act for seed in range(20)} == {0, 1, 2}


def test_whoever_went_out_takes_no_part_and_wins_whatever_happens():
    assert set(spun("uno_spin", X, Y, own="red spin_1").awaited) == {1, 2}
    assert sizes(spun("trade_hands", X, "blue 1", own="red spin_1")) == (0, 1, 3)
    assert spun("war", "blue 9", Y, own="red spin_1").round_winner == 0


def test_a_spin_card_that_is_turned_up_is_a_plain_number():
    state = testing.opening(3, "red spin_1", variant="spin")
    assert (sizes(state), waiting(state)) == ((7, 7, 7), (0, "play"))
