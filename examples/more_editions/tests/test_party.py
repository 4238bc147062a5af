import pytest
import uno_rules as uno
from uno_more_editions.party import Link
from uno_rules import testing
from uno_rules.effects import Note

from scripts import X, Y, Z, at, hand, play, refusal, sizes, waiting

LINKED = [Note(None, Link((1, 2)))]


def party(*hands, seats=6, **setup):
    return at("party", *hands, *[X, Y, Z, X, Y, Z][: seats - len(hands)], **setup)


def test_each_finger_is_a_card_up_to_five_and_nobody_misses_a_turn():
    state = play(party("red point_taken, red 1, red 2", seats=7), "0 red point_taken")
    assert refusal(state, "3 choose 3") == "invalid_choice"
    state = play(state, *[f"{seat} choose 0" for seat in range(6, 0, -1)], "0 choose 2")
    assert (sizes(state), waiting(state)) == ((7, 3, 4, 3, 3, 3, 3), (1, "play"))


def test_point_taken_ends_a_link_before_its_cards_are_taken():
    state = play(party("red point_taken, red 1, red 2", memory=LINKED), "0 red point_taken", "1 choose 0")
    state = play(state, *[f"{seat} choose 1" for seat in (0, 2, 3, 4, 5)])
    assert (sizes(state), state.recall(Link)) == ((3, 8, 3, 3, 3, 3), None)


def test_a_new_link_replaces_the_old_and_may_hold_its_player():
    state = party("wild_drawn_together, red 1, red 2", memory=LINKED)
    assert play(state, "0 wild_drawn_together red", "0 choose 0", "0 choose 4").recall(Link) == Link((0, 4))


def test_a_draw_is_copied_once_and_an_empty_hand_takes_none():
    assert sizes(play(party("red draw_two, red 1", memory=LINKED), "0 red draw_two"))[:3] == (1, 5, 5)
    assert sizes(play(party("red 1", to_act=2, memory=LINKED), "2 draw"))[:3] == (1, 4, 4)
    state = party("red draw_two", memory=[Note(None, Link((0, 1)))])
    assert sizes(play(state, "0 red draw_two"))[:2] == (0, 5)


def piling(*hands):
    return play(party("wild_pile_up, red 1, red 2", *hands, draw="wild, blue 9"), "0 wild_pile_up")


def test_whoever_can_add_must_and_the_first_who_cant_takes_the_pile():
    state = piling("blue skip, red 3, red 4", "red 6")
    assert (state.color, [*map(str, uno.legal_actions(state))]) == ("blue", ["choose blue skip"])
    state = play(state, "1 choose blue skip", "2 choose take")
    assert (hand(state, 2), waiting(state)) == ("red 6, blue 9, blue skip, wild", (3, "play"))


def test_adding_to_the_pile_can_leave_one_card_or_none():
    assert play(piling("blue 1, red 3"), "1 choose blue 1").catchable == (1,)
    assert play(piling("blue 1"), "1 choose blue 1").round_winner == 1


def test_the_pile_goes_on_past_somebody_who_leaves():
    assert waiting(play(piling("blue 1, red 3"), "1 leave")) == (2, "pile")


def test_speed_play_is_for_the_twin_of_a_number_in_phase_play():
    hands = "red 1, red 2, red 3", X, Y, "red 5, red skip, blue 5"
    assert waiting(play(party(*hands), "3 red 5")) == (4, "play")
    assert refusal(party(*hands), "3 blue 5") == "not_your_turn"
    assert refusal(party(*hands, top="red skip"), "3 red skip") == "not_your_turn"
    assert refusal(play(party(*hands), "0 draw"), "3 red 5") == "not_your_turn"


@pytest.mark.parametrize("card", ["red point_taken", "wild_drawn_together", "wild_pile_up"])
def test_the_new_kinds_do_nothing_special_as_a_last_or_a_turned_up_card(card):
    last = play(party(card), f"0 {card}{' red' * ('together' in card)}")
    assert (last.round_winner, sizes(last)) == (0, (0, 3, 3, 3, 3, 3))
    assert testing.opening(6, card, variant="party").phase == ("color" if "wild" in card else "play")
