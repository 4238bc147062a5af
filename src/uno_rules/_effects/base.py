"""The base of every effect, and the value in which a plugin offers a move."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import attrs

from .._model.actions import Move, Play
from .._model.cards import Card
from .._model.errors import show
from .._model.events import Say
from .._model.limits import MAX_COUNT
from .._model.numbers import is_count
from .._model.saveable import Saveable

if TYPE_CHECKING:
    from .._engine.table import Table
    from .._rules.rules import Rules


@attrs.frozen
class Effect(Saveable):
    """One thing that a card does. Subclass it with ``@attrs.frozen`` and write `apply`.

    >>> import attrs
    >>> @attrs.frozen
    ... class Bonus(Effect):
    ...     def apply(self, table):
    ...         table.score(table.turn, 5)
    >>> class Bonuses:
    ...     @uno.hookimpl
    ...     def uno_card_effects(self, card):
    ...         return [Bonus()] if card.kind == "7" else None
    >>> state = uno.scenario(["red 7, red 1", 3], "red 5", house_rules=[Bonuses()])
    >>> uno.step(state, uno.Play(0, uno.Card("red", "7"))).scores
    (5, 0)
    """

    def apply(self, table: Table) -> None:
        """Change the table. The card's player is ``table.turn``."""
        raise NotImplementedError

    def sentence(self, say: Say, rules: Rules) -> str:
        """Explain the effect to a player, in whole sentences. A card's help is made of these.

        Put each sentence through ``say``, so that it can be translated.
        """
        return say("It has a special effect.")

    def when_last(self) -> Sequence[Effect]:
        """Say what happens instead on a player's last card.

        By default nothing happens. Return ``[self]`` to have the effect carried out.
        """
        return ()

    def when_turned_up(self) -> Sequence[Effect]:
        """Say what happens instead on a coloured card that starts a round.

        By default the effect is carried out, with the dealer as the card's player.
        """
        return (self,)

    def sheds(self, card: Card, hand: Sequence[Card]) -> int:
        """Say how many cards of ``hand`` (the rest, without ``card``) go with it. By default none.

        A play that will leave one card by this count is also listed with ``uno=True``.
        """
        return 0

    def sheds_with(self, play: Play, hand: Sequence[Card]) -> int:
        """As `sheds`, which it calls by default. Override it if the named colour matters."""
        return self.sheds(play.card.face, hand)


def as_effects(effects: Iterable[Effect]) -> tuple[Effect, ...]:
    return tuple(effects)


def check_count(effect: object, field: attrs.Attribute[int], count: object) -> None:
    """The validator of an effect's count."""
    if not is_count(count):
        name = type(effect).__name__
        raise ValueError(f"{name} needs a count from 0 to {MAX_COUNT}, not {show(count)}")


@attrs.frozen
class Offer:
    """An extra move, as `uno_extra_moves` returns it.

    Offer a `Card` of the seat's hand to let it be played now. Then ``effects`` run, whatever is
    pending is cancelled, the card is played, and play goes on from that seat.

    Offer a `Move` of a class of your own to have only ``effects`` run. The game then goes on
    waiting for the same decision. The effects can't be prompts, unless one of them calls
    `Table.cancel_pending` first.

    A `CallUno` or a `Catch` can be offered in the same way, for a moment when nobody could be
    caught. The call is announced and the catch is not, and neither does more than ``effects``.
    """

    #: The card or the move that is offered.
    move: Card | Move
    effects: tuple[Effect, ...] = attrs.field(default=(), converter=as_effects)
