"""The base of the questions that a game waits for. `step.py` has a table of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from .._model.actions import Move
from .._model.cards import Card
from .._model.saveable import Saveable
from .._rules.lookups import Lookups

if TYPE_CHECKING:
    from .state import AllFields, Draft


@attrs.frozen
class Decision(Saveable):
    """A question that the game waits for. Each phase except ``game_over`` is one."""

    if TYPE_CHECKING:

        @property
        def phase(self) -> str: ...

        @property
        def question(self) -> str: ...

    def awaits(self) -> tuple[int, ...]:
        """The seats that it waits for at once; none if that is only ``to_act``."""
        return ()

    def begin(self, game: Draft) -> None:
        """Ask, for a decision that waited on the agenda."""
        raise NotImplementedError

    def playable(self, game: AllFields, seat: int) -> frozenset[Card]:
        """The faces that answer it, whether or not the seat holds them."""
        return frozenset()

    def moves(self, game: AllFields, lookups: Lookups, seat: int) -> tuple[Move, ...]:
        """The moves that answer it."""
        raise NotImplementedError

    def resolve(self, game: Draft, move: Move) -> None:
        """Carry out one of those moves."""
        raise NotImplementedError

    def stands(self, game: Draft) -> bool:
        """Whether it can still be asked, after something happened out of turn."""
        return game.to_act in game.in_play

    def abandoned(self, game: Draft, seat: int) -> None:
        """React when it no longer stands. By default the question is dropped."""

    def subject(self) -> Saveable:
        """The value that a save holds for it, and whose plugin is blamed for its faults."""
        return self
