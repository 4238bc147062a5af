"""A view depends only on what its seat may know."""

import random

import pytest
from support import EDITIONS, mix, play, wander

import uno_rules as uno
from uno_rules.testing import position
from uno_rules.testing._secrets import with_secrets_shuffled


def who_sees(state, card):
    return [seat for seat in (*range(len(state.players)), None) if card in uno.dumps(uno.observe(state, seat))]


def outcome(state, move):
    try:
        uno.step(state, move)
    except uno.IllegalActionError as error:
        return error.code, str(error)
    return "accepted"


@pytest.mark.parametrize("variant", EDITIONS)
def test_shuffling_what_a_seat_cannot_see_changes_neither_its_view_nor_its_errors(variant):
    rng, changed = random.Random(0), 0
    rules = [rule for rule in mix(variant) if rule != "open_hands"]  # that one leaves no hand to shuffle
    for state in wander(uno.new_game(3, variant, house_rules=rules, seed=2), seed=2, steps=100):
        for seat in (0, 1, 2, None):
            view = uno.observe(state, seat)
            other = with_secrets_shuffled(state, view, rng)
            changed += other.hands != state.hands
            assert uno.dumps(uno.observe(other, seat)) == uno.dumps(view)
            if seat is not None:
                cards = rng.sample(state.rules.faces, 3)
                moves = [
                    uno.Pass(seat),
                    uno.Catch(seat, 0),
                    *(kind(seat, c) for kind in (uno.Play, uno.Choose) for c in cards),
                ]
                assert [outcome(state, move) for move in moves] == [outcome(other, move) for move in moves]
    assert changed > 100


@pytest.mark.parametrize(
    ("mine", "moves", "seats"),
    [
        ("blue 2", ["0 draw"], []),
        ("wild_dip, green 9, blue 2", ["0 dip red"], [0]),
        ("wild_dip, green 9, blue 2", ["0 dip red", "0 green 9"], [0, 1]),
        ("wild_draw_two, green 9, blue 2", ["0 +2 red"], [0]),
        ("wild_draw_two, green 9, blue 2", ["0 +2 red", "1 accept"], [0]),
        ("wild_draw_two, green 9, blue 2", ["0 +2 red", "1 challenge"], [0, 1]),
        ("red 7, green 9, blue 2", ["0 r7", "0 2"], [0, 2]),
        ("green 9, blue 2", ["0 leave"], [0]),
    ],
)
def test_who_sees_the_green_nine(mine, moves, seats):
    state = position(
        [mine, "blue 1", "yellow 1"], "red 6", draw="red 1, red 2, red 3, red 4", house_rules=["seven_zero"]
    )
    assert who_sees(play(state, *moves), "green 9") == seats


def test_a_finished_round_shows_every_hand():
    state = position(["red 1", "green 9, blue 2"], "red 6")
    assert uno.observe(state, None).shown_hands is None
    assert [[*map(str, hand)] for hand in uno.observe(play(state, "0 r1"), None).shown_hands] == [
        [],
        ["blue 2", "green 9"],
    ]


def test_a_bluff_looks_like_an_honest_play():
    bluff, honest = (position([f"wild_draw_two, blue 2, {c}", "blue 1"], "red 6") for c in ("red 1", "green 1"))
    assert uno.observe(play(bluff, "0 +2 red"), 1) == uno.observe(play(honest, "0 +2 red"), 1)


def test_the_order_of_a_hand_does_not_travel_with_it():
    one, two = (
        position([h, "blue 1"], "red 6", house_rules=["seven_zero"])
        for h in ("red 7, red 1, red 2", "red 2, red 7, red 1")
    )
    assert uno.observe(play(one, "0 r7"), 1) == uno.observe(play(two, "0 r7"), 1)


def test_in_flip_everyone_sees_a_back_but_its_holder():
    state = position(["red 2/purple draw_five", "red 6/orange 9"], "red 5/teal 5", draw="red 1/pink 3", variant="flip")
    assert (who_sees(state, "purple draw_five"), who_sees(state, "teal 5")) == ([1], [])
    assert (who_sees(state, "pink 3"), who_sees(state, "red 1")) == ([0, 1, None], [])
    drawn = uno.observe(play(state, "0 draw"), 0)
    assert (drawn.drawn, drawn.events[0].cards) == (uno.Card("red", "1"), (uno.Card("red", "1"),))


def test_neither_a_view_nor_a_repr_holds_the_randomness():
    state = uno.new_game(2, seed="a secret seed")
    for text in (uno.dumps(uno.observe(state, 0)), repr(state), repr(uno.Record.of(state))):
        assert state._key not in text and "secret" not in text
    assert not any(repr(card) in repr(state) for card in state.hands[0])


def test_a_view_has_the_states_public_attributes():
    state = play(position(["wild_draw_two, blue 2", "blue 1"], "red 6"), "0 +2 red")
    view = uno.observe(state, None)
    public = {name for name in dir(state) if not name.startswith("_") and not callable(getattr(state, name))}
    assert public - set(dir(view)) == {"draw_pile", "aside"}
    assert all(getattr(view, name) == getattr(state, name) for name in public & set(dir(view)) - {"hands"})
    assert view.hands == (None, None)
    assert (view.penalty, view.catchable, view.played_on) == (2, (0,), (uno.Card("red", "6"), "red"))
