"""What the seat to act sees, without the cost of a whole view at every ordinary move."""

from __future__ import annotations

from array import array
from typing import Any

import numpy as np

from .._engine.legality import legal_actions
from .._engine.state import State
from .._engine.views import observe
from .._model.actions import Move
from .._model.cards import Card
from ..encoding import SHARES, Encoding

#: From the number that stands for some copies of a face, to the number for one copy more.
_ONE_MORE = dict(zip(SHARES[:-1].tolist(), SHARES[1:].tolist(), strict=True))
_MOST_BACKGROUNDS = 1024
_FLOAT = np.dtype(np.float32)


class Watcher:
    """Gives the same arrays and moves as an `Encoding` does for the view of the seat to act.

    Most of an observation seldom changes. That background comes from the encoding, and is kept.
    Only the cards are written anew, and the discard pile is counted as it grows.
    """

    def __init__(self, encoding: Encoding) -> None:
        self._encoding, lookups = encoding, encoding._lookups
        self._is_plain = not (lookups.two_sided or lookups.opens_hands or encoding._memory)
        self._rank, self._deck_size = lookups.rank, len(lookups.decks[0])
        at = encoding._at
        self._top_at, self._drawn_at = at["top"], at["drawn"]
        self._draw_pile_at = at["table"] + 3
        seats = range(encoding._seats)
        #: By observer, where each seat's number of cards goes.
        self._sizes_at = [
            [at["seats"] + 6 * ((s - me) % len(seats)) for s in seats] for me in seats
        ]
        self._discards_at = encoding.blocks["discard_pile"]
        self._backgrounds: dict[tuple[object, ...], array[float]] = {}
        self._pile: tuple[Card, ...] = ()
        # Python's own arrays are quicker than NumPy's to write one number at a time.
        self._discards = array("f")

    def moves(self, state: State) -> dict[int, Move]:
        numbers = self._encoding._shared_numbers
        try:
            return {numbers[id(move)]: move for move in legal_actions(state)}
        except KeyError:
            return self._encoding.moves(observe(state, state.to_act))

    def observation(self, state: State) -> Any:
        seat, phase = state.to_act, state.phase
        if not self._is_plain or state._stacked or phase not in ("play", "drawn"):
            return self._encoding.observation(observe(state, seat))
        key = (
            seat, phase, state.turn, state.color, state.direction,
            state.in_play, state.catchable, state.scores, state.places,
        )  # fmt: skip
        background = self._backgrounds.get(key)
        if background is None:
            background = self._new_background(key, state)
        if state.discard_pile is not self._pile:
            self._count(state.discard_pile)

        values, rank, deck_size = background[:], self._rank, self._deck_size
        values[self._discards_at] = self._discards
        for card in state.hands[seat]:
            place = rank[card]
            values[place] = _ONE_MORE[values[place]]
        values[self._top_at + rank[self._pile[0]]] = 1
        if phase == "drawn":
            values[self._drawn_at + rank[state.hands[seat][-1]]] = 1
        values[self._draw_pile_at] = len(state.draw_pile) / deck_size
        for place, hand in zip(self._sizes_at[seat], state.hands):  # noqa: B905 (strict is slow)
            values[place] = len(hand) / deck_size
        return np.frombuffer(values, _FLOAT)

    def _new_background(self, key: tuple[object, ...], state: State) -> array[float]:
        if len(self._backgrounds) == _MOST_BACKGROUNDS:
            self._backgrounds.clear()
        seen = self._encoding.observation(observe(state, state.to_act))
        seen[: self._encoding.blocks["drawn"].stop] = 0
        background = self._backgrounds[key] = array("f", seen.tobytes())
        return background

    def _count(self, pile: tuple[Card, ...]) -> None:
        added = pile[:1]
        if not self._pile or pile[1:] != self._pile:
            self._discards, added = array("f", [0] * len(self._rank)), pile
        for card in added:
            place = self._rank[card]
            self._discards[place] = _ONE_MORE[self._discards[place]]
        self._pile = pile
