"""How `position` and `opening` read their cards."""

import pytest

import uno_rules as uno
from uno_rules.testing import opening, position


def test_every_card_of_a_position_is_read_as_the_rules_read_it():
    short = position(["R1, Wild Draw Four", ["b+2", "gs"]], "r5", draw="y9", aside="green-7", variant="classic")
    hands = ["red 1, wild_draw_four", "blue draw_two, green skip"]
    assert short == position(hands, "red 5", draw="yellow 9", aside="green 7", variant="classic")


def test_so_is_the_card_of_an_opening():
    assert opening(3, "rs") == opening(3, "red skip")


def test_both_sides_of_a_card_can_be_short():
    card = next(card for card in uno.make_rules("flip").deck if card.kind.isdigit() and card.back.kind.isdigit())
    text = f"{card.color[:3]} {card.kind}/{card.back.color[:3]} {card.back.kind}"
    assert position([text, "wild"], "blue skip", variant="flip").hands[0] == (card,)


@pytest.mark.parametrize(("top", "why"), [("purple 5", "'purple 5' is not a card of"), ("r1", "has no red 1 left")])
def test_a_card_that_is_not_there_is_named(top, why):
    with pytest.raises(uno.SetupError, match=why):
        position(["r1", "b2"], top)


def test_the_other_cards_stay_in_the_order_of_the_deck():
    state = position(["r1", "b2"], "r5", seed=7)
    assert list(state.draw_pile) == [card for card in state.rules.deck if str(card) not in ("red 1", "blue 2", "red 5")]


def test_a_misspelt_keyword_is_refused():
    with pytest.raises(TypeError, match="varient"):
        position(["r1", "b2"], "r5", varient="classic")
