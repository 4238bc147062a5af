"""Moves and events built once for each seat of a rule set, and shared by every state."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from .._values.actions import Accept, Challenge, Draw, Move, Pass, Play
from .._values.cards import Card
from .._values.events import CardsMoved, ColorNamed, Event, TurnPassed, TurnSkipped

if TYPE_CHECKING:
    from .rules import Rules

_K = TypeVar("_K")
_V = TypeVar("_V")


class Lazy(dict[_K, _V]):
    """A table that works out each entry the first time it is needed."""

    def __init__(self, compute: Callable[[_K], _V]) -> None:
        self._compute = compute

    def __missing__(self, key: _K) -> _V:
        value = self[key] = self._compute(key)
        return value


class ReadyMade:
    """Each value is a tuple, ready to be added to the legal actions or the events."""

    def __init__(self, rules: Rules, seat: int) -> None:
        def plays(side: int, calls: tuple[bool, ...]) -> dict[Card, tuple[Move, ...]]:
            return {
                face: tuple(
                    Play(seat, face, color, uno)
                    for color in (face in rules._naming and rules._side_colors[side]) or [None]
                    for uno in calls
                )
                for face in rules.faces
            }

        sides = range(len(rules._side_colors))
        self.plays = [plays(side, (False,)) for side in sides]
        self.plays_with_uno = [plays(side, (True, False)) for side in sides]
        self.turns: dict[frozenset[Card], tuple[Move, ...]] = {}
        self.draw: tuple[Move, ...] = (Draw(seat),)
        self.keep: tuple[Move, ...] = (Pass(seat),)
        self.accept: tuple[Move, ...] = (Accept(seat),)
        self.accept_or_challenge: tuple[Move, ...] = (Accept(seat), Challenge(seat))

        self.played: dict[Card, tuple[Event]] = {
            face: (CardsMoved(seat, "discard", 1, (face,), "play"),) for face in rules.faces
        }
        self.drew: dict[Card, tuple[Event]] = {
            face: (CardsMoved("draw", seat, 1, (face,), "draw", seen_by=(seat,)),) for face in rules.faces
        }
        self.named: dict[str, tuple[Event]] = {color: (ColorNamed(seat, color),) for color in rules.colors}
        self.passed: tuple[Event] = (TurnPassed(seat),)
        self.skipped: tuple[Event] = (TurnSkipped(seat),)
