"""A seat's chance to win the round, at the start of a turn.

The position is described by the numbers below, and a small network turns them into a chance. Its
weights, in ``weights.json``, were fitted by ``tools/fit_bot.py``. Run that again after any change
to these numbers or to `_probing.py`.
"""

from __future__ import annotations

import functools
import json
import math
from importlib import resources
from operator import mul

from .._game.game import State
from ._probing import Findings

_NO_HAND_LIMIT = 1000


def chance(state: State, seat: int, findings: Findings) -> float:
    numbers = features(state, seat, findings)
    total = 0.0
    for weights, bias, output in _network():
        activity = sum(map(mul, weights, numbers), bias)
        if activity > 0:
            total += output * activity
    return (1 + math.tanh(total / 2)) / 2  # the logistic function, which can't overflow so


@functools.cache
def _network() -> list[tuple[list[float], float, float]]:
    """For each hidden unit: its weights, its bias, and its weight in the output."""
    text = (resources.files("uno_rules.bots") / "weights.json").read_text("utf-8")
    return [(unit["weights"], unit["bias"], unit["output"]) for unit in json.loads(text)]


def features(state: State, seat: int, findings: Findings) -> list[float]:
    """The best-placed hand of this seat's team, that of its opponents, and the table."""
    hands, team = state.hands, state.team_of(seat)
    seats = len(hands)
    order = sorted(state.in_play, key=lambda s: (s - state.to_act) * state.direction % seats)
    by_size = sorted(order, key=lambda other: len(hands[other]))
    ours = [other for other in by_size if other in team]
    theirs = [other for other in by_size if other not in team]
    me = seat if seat in ours else ours[0]
    partners = [other for other in ours if other != me]

    table = [
        order[0] == me,
        order[0] == theirs[0],
        order[0] in team,
        order.index(me) / len(order),
        order.index(theirs[0]) / len(order),
        2 / len(order),
        1 / len(hands[partners[0]]) if partners else 0,
        1 / len(hands[theirs[1]]) if theirs[1:] else 0,
        findings.draw_cost / 3,
        findings.mean_harm[state.side],
        not state.colors,
    ]
    return _of_a_hand(state, me, findings) + _of_a_hand(state, theirs[0], findings) + table


def _of_a_hand(state: State, seat: int, findings: Findings) -> list[float]:
    lookups = state._lookups
    hand = lookups.faces_of(state.hands[seat])
    size = len(hand)
    fitting = lookups.matching[state.top.face, state.color]
    traits = [findings.traits[card] for card in hand]
    harm, cost, tempo, swaps, turns_over, finishes, answers = zip(*traits, strict=True)
    playable = [findings.traits[card] for card in hand if card in fitting]
    colors = [card.color for card in hand if card.color]
    suits = [colors.count(color) for color in set(colors)]
    wilds = size - len(colors) if state.colors else 0
    harm_on_the_back = [
        findings.traits[card.back].harm for card in state.hands[seat] if card.back is not None
    ]
    return [
        # How many cards
        size == 1,
        size == 2,
        1 / size,
        min(size, 30) / 10,
        3 / max((findings.hand_limit or _NO_HAND_LIMIT) - size, 3),
        # How easily they follow one another
        min(wilds, 4) / 2,
        wilds / size,
        1 / (1 + size - wilds),
        len(suits) / 4,
        max(suits, default=0) / size,
        len({card.kind for card in hand}) / size,
        # What can be played now
        bool(playable),
        any(card.color for card in fitting.intersection(hand)),
        colors.count(state.color or "") / size,
        max([card.harm for card in playable], default=0) / 4,
        max([card.tempo for card in playable], default=0),
        max([card.swaps for card in playable], default=0),
        min([card.cost for card in playable], default=0) / 2,
        # What the cards do
        min(sum(harm), 24) / 8,
        max(harm) / 4,
        max(-4, min(sum(cost), 8)) / 4,
        min(sum(tempo), 6) / 3,
        sum(tempo) / size,
        max(swaps),
        sum(swaps) / size,
        max(turns_over),
        min(sum(harm_on_the_back), 24) / 8,
        max(finishes),
        sum(finishes) / size,
        max(answers),
    ]
