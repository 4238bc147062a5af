"""Words for writing a game as a test."""

import pytest
import uno_rules as uno
from uno_rules import testing

X, Y, Z = "yellow 1, yellow 4, yellow 5", "blue 4, blue 5, blue 6", "green 4, green 5, green 6"


def at(variant, *hands, top="red 5", **setup):
    return testing.position(hands, top, variant=variant, **setup)


def play(state, *lines):
    """Each line is a seat and what it types, or else "leave" or "timeout"."""
    for line in lines:
        seat, text = line.split(maxsplit=1)
        host = {"leave": uno.Leave, "timeout": uno.Timeout}.get(text)
        state = uno.step(state, host(int(seat)) if host else uno.parse_action(state, int(seat), text))
    return state


def refusal(state, line):
    with pytest.raises(uno.IllegalActionError) as caught:
        play(state, line)
    return caught.value.code


def sizes(state):
    return tuple(map(len, state.hands))


def hand(state, seat):
    return ", ".join(map(str, state.rules.sorted(state.hands[seat])))


def waiting(state):
    return state.to_act, state.phase


def notes(state, seat):
    return uno.Narrator(state.players, rules=state.rules).memory(uno.observe(state, seat))
