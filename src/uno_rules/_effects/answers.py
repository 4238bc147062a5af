"""Answers: what a card does when it is played against a penalty, in place of its usual effects."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Literal, get_args

import attrs

from .._model.cards import Card
from .._model.events import Say
from .._model.messages import translatable
from .base import Effect, as_effects
from .penalties import Penalty
from .verbs import why_not_a_count, why_not_among
from .who import CheckedEffect, ChooseThem, as_kinds, label, seats_of

if TYPE_CHECKING:
    from .._engine.table import Table
    from .._rules.rules import Rules

_Receiver = Literal["next", "previous", "sender", "chosen", "them"]


@attrs.frozen
class Answer:
    """Lets a card be played against a penalty, and says what it does then.

    A wild answers any `Penalty`, and a coloured card answers if it has the colour in force. Nothing
    answers a penalty without a fixed count. The effects decide what becomes of the sum: `Send`
    hands it on, a `Penalty` adds to it and aims it at the next player, and `Block` ends it.
    """

    #: What the card does as an answer.
    effects: tuple[Effect, ...] = attrs.field(converter=as_effects)
    #: It also answers a `Skip`. The victim of a Skip is then always asked, in phase ``stack``.
    skips: bool = attrs.field(default=False, kw_only=True)
    #: The kinds of card that it answers whatever the colour in force.
    any_color_on: tuple[str, ...] = attrs.field(default=(), converter=as_kinds, kw_only=True)
    #: It answers every kind of card whatever the colour in force.
    any_color: bool = attrs.field(default=False, kw_only=True)

    def fits(self, card: Card, top: Card, color: str | None, penalty: Penalty | None) -> bool:
        """Whether ``card`` answers the ``penalty`` of ``top``, which is ``None`` for a Skip."""
        if not (self.skips if penalty is None else penalty.is_fixed):
            return False
        has_the_color = color is None or card.color in (None, color)
        return has_the_color or self.any_color or top.kind in self.any_color_on

    def why_unfit(self, penalty: Penalty | None) -> str:
        """The rule that keeps it from answering a ``penalty`` that it doesn't fit."""
        if penalty is None and not self.skips:
            return translatable("That card answers a penalty, but not a Skip.")
        return translatable("As an answer to this card, it must have the colour in force.")

    def last_effects(self) -> tuple[Effect, ...]:
        """What the answer does as its player's last card."""
        return tuple(form for effect in self.effects for form in effect.when_last())


@attrs.frozen
class Block(Effect):
    """In an `Answer`, cancel the penalty or the Skip. That was the answering player's turn."""

    def apply(self, table: Table) -> None:
        table.block()

    def when_last(self) -> Sequence[Effect]:
        return (self,)

    def sentence(self, say: Say, rules: Rules) -> str:
        return say("The threat is cancelled, and your turn is over.")


@attrs.frozen
class Send(CheckedEffect):
    """In an `Answer`, hand the penalty or the Skip on. ``"sender"`` is whoever it came from.

    Whoever gets it can't challenge, but may answer it as they could the last penalty card. They
    miss a turn only if they are the next player. As a last card it is carried out. Effects
    that come after it wait until the penalty has landed, and are dropped if it is answered again.
    """

    question: ClassVar[str] = "Choose who faces it instead."
    #: Who gets it.
    to: _Receiver
    #: The cards that are added to the sum.
    plus: int = attrs.field(default=0, kw_only=True)

    def apply(self, table: Table) -> None:
        if table.sender is None:
            return
        if self.to == "chosen":
            table.then(ChooseThem(attrs.evolve(self, to="them"), helps=False))
        elif self.to in ("sender", "next"):  # if they have left, the sum goes with them
            table.send(table.sender if self.to == "sender" else table.next_player, plus=self.plus)
        else:
            for seat in seats_of(table, self.to):
                table.send(seat, plus=self.plus)

    def when_last(self) -> Sequence[Effect]:
        return (self,)

    def sentence(self, say: Say, rules: Rules) -> str:
        who = label(say, self.to)
        if self.plus:
            return say.plural(
                "{who} faces the threat in your place, with {count} card more.",
                "{who} faces the threat in your place, with {count} cards more.",
                self.plus,
                who=who,
            )
        return say("{who} faces the threat in your place.", who=who)

    def why_wrong(self) -> str | None:
        return why_not_among("to", self.to, get_args(_Receiver)) or why_not_a_count(self.plus)
