"""Nothing that goes to everyone depends on what is hidden from any one player."""

import random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EVERY_EDITION, at, plugin, wander

import uno_rules as uno
from uno_rules import svg
from uno_rules.hosting import Chat, Room
from uno_rules.testing._secrets import with_secrets_shuffled


def chat_around(state):
    return Chat(Room(seed=1).adopt(state, range(len(state.players)), now=0))


def public(state, mover, tried):
    view, chat = uno.observe(state, None), chat_around(state)
    say = uno.Narrator(state.players, rules=state.rules)
    seen = [view, svg.table(view), say.status(view), say.question(view), say.memory(view)]
    for command in ("/score", "/hand", "/cards", "/join"):
        after = chat.hear(mover, state.players[mover], command, now=0)
        seen += [message.text for message in after.messages if message.to is None]
        seen += [repr(after), {repr(message) for message in after.messages}]
    seen += [repr(state), repr(chat.room), repr(uno.observe(state, mover))]
    error = uno.why_not(uno.observe(state, mover), tried)
    return seen, error and (say.error(error), repr(error))


@pytest.mark.parametrize("variant", EVERY_EDITION)
@settings(max_examples=4)
@given(seed=st.integers(0, 10**6), steps=st.integers(0, 60))
def test_what_goes_to_everyone_tells_no_player_anything(variant, seed, steps):
    rules, rng = uno.make_rules(variant), random.Random(seed)
    *_, state = wander(uno.new_game(rules.player_counts[1], rules, seed=seed), seed, steps)
    seat, tried = rng.randrange(len(state.players)), rng.choice(rules.faces)
    twin = with_secrets_shuffled(state, uno.observe(state, seat), rng)
    assert twin != state
    assert public(twin, seat, tried) == public(state, seat, tried)
    other = (seat + 1) % len(state.players)
    assert public(twin, other, tried)[0] == public(state, other, tried)[0]


def test_no_event_shows_a_spectator_the_backs_of_a_hand():
    backs_seen = 0
    for state in wander(uno.new_game(3, "flip", house_rules=["seven_zero"], seed=2), 2, 200):
        for event in uno.observe(state, None).events:
            assert not any(getattr(event, "backs", ()))
        backs_seen += sum(any(getattr(event, "backs", ())) for event in uno.observe(state, 0).events)
    assert backs_seen > 50


def test_the_others_backs_are_in_each_players_own_message():
    state = uno.new_game(2, "flip", seed=1)
    chat, say = chat_around(state), uno.Narrator(state.players, rules=state.rules)
    (private,) = chat.hear(1, "Player 1", "/hand", now=0).messages
    (group,) = chat.hear(1, "Player 1", "/score", now=0).messages
    assert all(say.card(card.back) in private.text for card in state.hands[0])
    assert "backs" not in group.text


def test_a_spectator_sees_only_the_hands_that_every_player_sees():
    broadcast = plugin(uno_sees_hand=lambda viewer: viewer is None or None)
    assert uno.observe(at("red 1", "blue 2", house_rules=[broadcast]), None).hands == (None, None)
    assert all(uno.observe(at("red 1", "blue 2", house_rules=["open_hands"]), None).hands)


def test_the_repr_of_a_secret_event_or_an_error_names_no_card():
    state = at("red 1, red 2", "blue 2", draw="green 9")
    (drew,) = uno.step(state, uno.Draw(0)).events
    assert "green" not in repr(drew)
    assert "green" in repr(attrs.evolve(drew, seen_by=None))
    with pytest.raises(uno.IllegalActionError) as refused:
        uno.step(state, uno.Pass(0))
    assert repr(refused.value) == "IllegalActionError('wrong_phase')"
