"""The 32 action numbers that are kept for plugins' words and moves."""

import attrs
import pytest

import uno_rules as uno
from uno_rules.effects import Offer, Prompt
from uno_rules.testing import position

pytestmark = pytest.mark.extras


@attrs.frozen
class Bid(uno.Move):
    amount: int


@attrs.frozen
class Guess(Prompt):
    phase = "guess"
    question = "Guess a word."
    count: int

    def choices(self, table, seat):
        return [f"word{number}" for number in range(self.count)]

    def answer(self, table, seat, choice):
        pass


class Auction:
    @uno.hookimpl
    def uno_info(self):
        return uno.Info("auction", "Bids and guesses.", options=[uno.Option("bids", 0, "How many.")])

    @uno.hookimpl
    def uno_extra_moves(self, state, seat):
        return [Offer(Bid(seat, amount)) for amount in range(state.rules.options["bids"])]

    @uno.hookimpl
    def uno_card_effects(self, card):
        return [Guess(33)] if card.kind == "1" else None


def start(bids):
    rules = [Auction(), "stacking"]
    return position(["red 1, red 2, red 3", "blue 2"], "red 5", house_rules=rules, options={"bids": bids})


def numbered(state):
    from uno_rules.encoding import Encoding

    return Encoding(state.rules, 2).moves(uno.observe(state, 0))


def test_32_moves_of_a_plugin_all_get_numbers():
    state = start(32)
    assert tuple(numbered(state).values()) == uno.legal_actions(state)


def test_one_more_is_an_error_that_names_the_plugin():
    with pytest.raises(uno.PluginError, match=r"plugin 'auction' offers too many .* 33 "):
        numbered(start(33))


def test_so_are_too_many_words_at_a_prompt():
    with pytest.raises(uno.PluginError, match="plugin 'auction' offers too many moves to encode in phase guess"):
        numbered(uno.step(start(0), uno.Play(0, uno.Card("red", "1"))))
