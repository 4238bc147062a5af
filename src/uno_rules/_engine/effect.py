"""The bases of everything on the agenda."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import attrs

from .._values.actions import Move
from .._values.cards import Card
from .._values.saveable import Saveable
from .._values.state import State

if TYPE_CHECKING:
    from .table import Table


@attrs.frozen
class Effect(Saveable):
    """One thing that a card does. Subclass it with ``@attrs.frozen`` and write `apply`."""

    def apply(self, table: Table) -> None:
        """Change the table. The card's player is ``table.turn``."""
        raise NotImplementedError

    def when_last(self) -> Sequence[Effect]:
        """What to do instead on a player's last card. By default nothing; ``[self]`` carries it out."""
        return ()

    def when_turned_up(self) -> Sequence[Effect]:
        """What to do instead on a coloured card that starts a round. By default it is carried out."""
        return (self,)

    def sheds(self, card: Card, hand: Sequence[Card]) -> int:
        """How many cards of ``hand`` (the rest, without ``card``) go with it. By default none.

        A play that this says will leave one card is also listed with ``uno=True``.
        """
        return 0

    def _missing(self) -> str | None:
        """What a subclass has forgotten."""
        return "it needs a method apply(self, table)" if type(self).apply is Effect.apply else None


@attrs.frozen
class Decision(Effect):
    """An effect that stops the agenda until a seat has moved. Every phase but the last is one."""

    if TYPE_CHECKING:

        @property
        def phase(self) -> str: ...

        @property
        def question(self) -> str: ...

    def _moves(self, state: State, seat: int) -> tuple[Move, ...]:
        raise NotImplementedError

    def _resolve(self, table: Table, move: Move) -> None:
        raise NotImplementedError

    def _stands(self, table: Table) -> bool:
        """Whether it can still be asked, after something happened out of turn."""
        return table.to_act in table.in_play

    def abandoned(self, table: Table, seat: int) -> None:
        """React when ``seat`` can't answer, having left the round. By default the question is dropped."""


def _effects(effects: Iterable[Effect]) -> tuple[Effect, ...]:
    return tuple(effects)


@attrs.frozen
class Offer:
    """An extra move, as `uno_extra_moves` returns it.

    A `Card` of the seat's hand may be played now: ``effects`` run, whatever is pending is cancelled, the
    card is played, and play goes on from that seat. For a `Move` of the plugin's own class only
    ``effects`` run, and the game goes on waiting for what it waited for. They can't be prompts, unless
    one of them calls `Table.cancel_pending` first.
    """

    move: Card | Move
    effects: tuple[Effect, ...] = attrs.field(default=(), converter=_effects)
