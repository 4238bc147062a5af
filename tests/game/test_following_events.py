"""A front end that follows a seat's events, and nothing else, always has that seat's view."""

import random

import attrs
import pytest
from support import EDITIONS, on_red_one, play

import uno_rules as uno
from uno_rules import events
from uno_rules.effects import Effect
from uno_rules.testing import position

PACKS = ["swap_pack", "reverse_pack", "stack_pack", "defense_pack"]


class Follower:
    """It starts from one view. A card that it can't see is None."""

    def __init__(self, view):
        self.seat = view.seat
        self.cards = {seat: [*(hand or [None] * view.hand_sizes[seat])] for seat, hand in enumerate(view.hands)}
        self.cards |= {"draw": [None] * view.draw_pile_size, "aside": [None] * view.aside_size}
        self.cards["discard"] = [*view.discard_pile]
        self.backs = {seat: [*backs] for seat, backs in enumerate(view.backs)}
        self.draw_pile_back, self.direction = view.draw_pile_back, view.direction

    def follow(self, event):
        if isinstance(event, events.CardsMoved):
            self.move(event)
        elif isinstance(event, events.TurnedOver):
            for seat, hand in enumerate(event.hands):
                self.cards[seat] = [*(hand or [None] * len(self.cards[seat]))]
            self.backs = {seat: [*backs] for seat, backs in enumerate(event.backs)}
            self.cards["discard"], self.draw_pile_back = [*event.discard_pile], event.draw_pile_back
        elif isinstance(event, events.DirectionChanged):
            self.direction = event.direction
        elif isinstance(event, events.RoundStarted):
            self.direction = 1

    def move(self, event):
        faces = event.faces or event.cards or [None] * event.count
        source, target = (self.cards.setdefault(place, []) for place in (event.source, event.target))
        is_beneath_the_top = event.source == "discard" and event.reason != "gather"
        for face in faces:
            start = int(is_beneath_the_top)
            source.pop(source.index(face, start) if face in source[start:] else -1)
        target[event.depth : event.depth] = faces
        for back in event.backs:
            if isinstance(event.source, int) and event.source != self.seat:
                self.backs[event.source].remove(back)
            if isinstance(event.target, int) and event.target != self.seat:
                self.backs.setdefault(event.target, []).append(back)
        if "draw" in (event.source, event.target):
            self.draw_pile_back = event.draw_pile_back

    def check(self, view):
        assert tuple(self.cards["discard"]) == view.discard_pile
        assert len(self.cards["draw"]) == view.draw_pile_size
        assert len(self.cards["aside"]) == view.aside_size
        assert self.draw_pile_back == view.draw_pile_back
        assert self.direction == view.direction
        for seat, size in enumerate(view.hand_sizes):
            assert len(self.cards.get(seat, ())) == size
            assert view.rules.sorted(self.backs.get(seat, ())) == view.backs[seat]
            if view.hands[seat] is not None and view.shown_hands is None:
                assert view.rules.sorted(self.cards.get(seat, ())) == view.hands[seat]


def next_state(state, rng):
    if rng.random() < 0.02:
        action = rng.choice([uno.Leave(len(state.players) - 1), uno.Join("Guest"), uno.Timeout(state.to_act)])
        try:
            return uno.step(state, action)
        except uno.IllegalActionError:
            pass
    moves = uno.legal_actions(state)
    return uno.step(state, rng.choices(moves, [6 if isinstance(move, uno.Play) else 1 for move in moves])[0])


@pytest.mark.parametrize(
    ("variant", "house_rules", "options"),
    [
        *((variant, [], {}) for variant in EDITIONS),
        ("flip", ["open_hands", "seven_zero"], {}),
        ("flip", ["seven_zero", "draw_to_match", "hand_limit", "number_start"], {"knock_out_at": 12}),
        ("flip", ["teams"], {"see_partner": True}),
        ("classic", [*PACKS, "open_hands"], {"extra_wilds": "shuffle"}),
        ("pocket_pizza", [*PACKS, "teams"], {"see_partner": True}),
    ],
)
@pytest.mark.parametrize("seed", [1, 2])
def test_events_alone_give_the_view(variant, house_rules, options, seed):
    state = uno.new_game(4, variant, house_rules=house_rules, options=options, hand_size=4, rounds=9, seed=seed)
    rng, followers = random.Random(seed), [Follower(uno.observe(state, seat)) for seat in (0, None)]
    while state.tick < 400 and not state.is_over:
        state = next_state(state, rng)
        for follower in followers:
            view = uno.observe(state, follower.seat)
            for event in view.events:
                follower.follow(event)
            follower.check(view)


@attrs.frozen
class Cover(Effect):
    def apply(self, table):
        table.put_on_top(table.hands[table.turn][0], table.turn, "cover")


def test_a_card_that_a_plugin_puts_on_top_is_told_as_on_top():
    state = play(position(["red 1, blue 2, blue 3", "green 1"], "red 5", house_rules=[on_red_one(Cover())]), "0 red 1")
    assert state.events[-1] == events.CardsMoved(0, "discard", 1, (uno.Card("blue", "2"),), "cover", depth=0)


def test_nobody_is_told_the_backs_of_their_own_cards_or_the_faces_of_a_closed_hand():
    state = uno.step(uno.new_game(2, "flip", house_rules=["number_start"], seed=1), uno.Draw(0))
    (own,), (other,) = (uno.observe(state, seat).events for seat in (0, 1))
    assert own.backs == ()
    assert other.backs == (state.hands[0][-1].back,)
    assert other.cards is None
    assert other.faces is None


def test_under_open_hands_a_drawn_card_is_shown_and_a_sentence_for_everyone_still_hides_it():
    state = play(position(["red 1", "blue 1"], "red 5", draw="green 2", house_rules=["open_hands"]), "0 draw")
    (drew,) = uno.observe(state, 1).events
    assert drew.faces == (uno.Card("green", "2"),)
    assert uno.describe(drew, ["Ann", "Bob"]) == "Ann draws 1 card."
