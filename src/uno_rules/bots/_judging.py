"""A seat's chance to win the round, at the start of a turn.

The position is described by the numbers below, and a small network turns them into a chance. Each
sort of table has a network of its own. Their weights, in ``weights.json``, were fitted by
``tools/fit_bot.py``. Run that again after any change to these numbers or to `_probing.py`.
"""

import functools
import json
import math
from collections.abc import Sequence
from importlib import resources
from operator import mul
from typing import Any

from .._engine.state import PublicFields, State
from .._model.cards import Card
from ._clues import Clues
from ._probing import Findings, Traits

_NO_HAND_LIMIT = 1000


#: The sorts of table. All but the first have two players.
SORTS = _CROWD, _TWO_SIDES, _COLORS, _NO_COLORS = "crowd", "two sides", "colours", "no colours"


def sort_of_table(game: PublicFields) -> str:
    if len(game.players) > 2:
        return _CROWD
    if game.rules._lookups.two_sided:
        return _TWO_SIDES
    return _COLORS if game.rules._lookups.side_colors[0] else _NO_COLORS


@functools.lru_cache(maxsize=256)
def chance(sort: str, numbers: tuple[float, ...]) -> float:
    """Several guesses often give the same numbers, so the latest results are kept."""
    total = 0.0
    for unit in _networks()[sort]:
        activity = sum(map(mul, unit["weights"], numbers), unit["bias"])
        if activity > 0:
            total += unit["output"] * activity
    return (1 + math.tanh(total / 2)) / 2  # the logistic function, in a form that can't overflow


@functools.cache
def _networks() -> Any:
    """By sort of table, the hidden units. Each has its weights, its bias and its output weight."""
    return json.loads((resources.files("uno_rules.bots") / "weights.json").read_bytes())


def features(state: State, seat: int, clues: Clues, findings: Findings) -> tuple[float, ...]:
    """The seat's own hand, its best-placed opponent and the table, as far as it knows them."""
    hands, team = state.hands, state.team_of(seat)
    order = state.seats_from(state.to_act)
    by_size = sorted(order, key=lambda other: len(hands[other]))
    partners = [other for other in by_size if other in team and other != seat]
    rival, *other_rivals = [other for other in by_size if other not in team]
    me = seat if seat in order else partners[0]
    place = order.index(me)
    return (
        *_size(hands[me], findings),
        *_own_cards(state, me, findings),
        *_size(hands[rival], findings),
        *_rivals_cards(state, me, rival, clues, findings),
        (len(hands[me]) - len(hands[rival])) / max(len(hands[me]) + len(hands[rival]), 1),
        # Who moves when
        order[0] == me,
        order[0] == rival,
        order[0] in team,
        place / len(order),
        order.index(rival) / len(order),
        2 / len(order),
        # The other players
        _nearness(hands[order[0]]),
        _nearness(hands[order[1 % len(order)]]),
        _nearness(hands[order[(place + 1) % len(order)]]),
        _nearness(hands[order[place - 1]]),
        sum([_nearness(hands[other]) for other in other_rivals]),
        _nearness(hands[other_rivals[0]]) if other_rivals else 0,
        _nearness(hands[partners[0]]) if partners else 0,
        # The rules
        findings.draw_cost / 3,
        findings.mean_harm[state.side],
        findings.finishing_share[state.side],
        not state.colors,
    )


def _nearness(hand: Sequence[Card]) -> float:
    """How near a hand is to going out."""
    return 1 / max(len(hand), 1)


def _size(hand: Sequence[Card], findings: Findings) -> list[float]:
    size = max(len(hand), 1)
    room = (findings.hand_limit or _NO_HAND_LIMIT) - size
    return [size == 1, size == 2, 1 / size, min(size, 30) / 10, 3 / max(room, 3)]


def _own_cards(state: State, seat: int, findings: Findings) -> list[float]:
    hand = state.rules._lookups.faces_of(state.hands[seat]) or (state.top.face,)
    size = len(hand)
    playable = state.rules._lookups.matching[state.top.face, state.color].intersection(hand)
    colors = [card.color for card in hand if card.color]
    suits = [colors.count(color) for color in set(colors)]
    wilds = size - len(colors) if state.colors else 0
    colored = {card for card in hand if card.color}
    traits = findings.traits.__getitem__
    harm, cost, tempo, swaps, turns_over, finishes, answers = zip(*map(traits, hand), strict=True)
    now = zip(Traits(), *map(traits, playable), strict=True)
    harm_now, cost_now, tempo_now, swaps_now, *_ = now
    combinations = _combinations(state, hand, findings)
    return [
        # How easily they follow one another
        min(wilds, 4) / 2,
        wilds / size,
        1 / (1 + size - wilds),
        len(suits) / 4,
        len(suits) <= wilds + 1,
        max(suits, default=0) / size,
        (len(colored) - len({card.kind for card in colored})) / size,
        # What can be played now
        bool(playable),
        any(card.color for card in playable),
        min(len(playable & colored), 3) / 3,
        state.color in colors,
        colors.count(state.color or "") / size,
        max(harm_now) / 4,
        min(cost_now) / 2,
        max(tempo_now),
        max(swaps_now),
        # What they do
        min(sum(harm), 24) / 8,
        max(harm) / 4,
        max(-4, min(sum(cost), 8)) / 4,
        min(sum(tempo), 6) / 3,
        sum(tempo) / size,
        1 / (1 + size - sum(tempo)),
        combinations / size,
        1 / (1 + size - combinations),
        max(swaps),
        sum(swaps) / size,
        max(turns_over),
        max(finishes),
        sum(finishes) / size,
        1 / (1 + sum(finishes)),
        min(size - sum(finishes), 6) / 3,
        max(answers),
    ]


def _combinations(state: State, hand: Sequence[Card], findings: Findings) -> float:
    """How many cards give another turn, and have a card to follow them. Wilds don't count."""
    plain = [card for card in hand if card not in findings.wilds]
    count = 0.0
    for card in plain:
        if tempo := findings.traits[card].tempo:
            fitting = state.rules._lookups.matching[card, card.color]
            if sum(map(fitting.__contains__, plain)) > 1:  # one of them is the card itself
                count += tempo
    return count


def _rivals_cards(
    state: State, seat: int, rival: int, clues: Clues, findings: Findings
) -> list[float]:
    """Unless the hand is known, it is taken for a sample of all the cards that are out of sight."""
    size, is_known = len(state.hands[rival]), rival in clues.known
    cards = state.hands[rival]
    if not is_known:
        cards = sum(state.hands[:seat] + state.hands[seat + 1 :], state.draw_pile + state.aside)
    faces = state.rules._lookups.faces_of(cards) or (state.top.face,)
    fitting = state.rules._lookups.matching[state.top.face, state.color]
    lacking = frozenset() if is_known else clues.lacking.get(rival, frozenset())
    wild_share = sum(map(findings.wilds.__contains__, faces)) / len(faces)
    fitting_share = sum(map((fitting - lacking - findings.wilds).__contains__, faces)) / len(faces)
    new = 0 if is_known else max(size - max(clues.kept[rival], 0), 0)
    own = state.rules._lookups.faces_of(state.hands[seat])
    own_turns = len(own) - sum([findings.traits[face].tempo for face in own])
    known = [findings.traits[face] for face in faces] if is_known else []
    return [
        is_known,
        bool(lacking),
        bool(new),
        min(new, 6) / 3,
        new / max(size, 1),
        max(-3, min(size - own_turns, 3)) / 2,
        min(sum([card.harm for card in known]), 24) / 8,
        min(sum([card.tempo for card in known]), 6) / 3,
        max([card.swaps for card in known], default=0),
        2 * wild_share,
        2 * fitting_share,
        bool(fitting_share) if is_known else 1 - (1 - fitting_share) ** size,
    ]
