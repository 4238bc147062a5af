"""The ready-made effects that change the order of play, or move cards without a penalty."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

import attrs

from .._model.cards import Card
from .._model.events import Say
from .._model.messages import paragraph
from .base import Effect, check_count
from .parting import hand_over
from .prompts import ChooseCard, ChoosePlayer
from .verbs import Discard, Give, Take, TradeHands
from .who import Cards

if TYPE_CHECKING:
    from .._engine.table import Table
    from .._rules.rules import Rules


@attrs.frozen
class Skip(Effect):
    """The next ``count`` players each miss a turn.

    It never passes over the card's own player, and stops there.
    """

    count: int = attrs.field(default=1, validator=check_count)

    def apply(self, table: Table) -> None:
        for _ in range(self.count):
            if table.next_player != table.turn:
                table.skip(can_be_answered=self.count == 1)

    def when_last(self) -> Sequence[Effect]:
        return (self,)

    def sentence(self, say: Say, rules: Rules) -> str:
        return say.plural(
            "The next player misses their turn.",
            "The next {count} players miss their turns.",
            self.count,
        )


@attrs.frozen
class ChangeDirection(Effect):
    """Play changes direction.

    Unlike `Reverse`, it never skips. As a last card it is carried out.
    """

    def apply(self, table: Table) -> None:
        table.reverse()

    def when_last(self) -> Sequence[Effect]:
        return (self,)

    def sentence(self, say: Say, rules: Rules) -> str:
        return say("Play changes direction.")


@attrs.frozen
class Reverse(Effect):
    """Play changes direction. With two in play and ``reverse_skips``, it also skips."""

    def apply(self, table: Table) -> None:
        table.reverse()
        acts_as_a_skip = table.rules.reverse_skips and len(table.in_play) == 2
        if acts_as_a_skip and table.next_player != table.turn:
            table.skip()

    def when_last(self) -> Sequence[Effect]:
        return (self,)

    def sentence(self, say: Say, rules: Rules) -> str:
        if rules.reverse_skips:
            return say("Play changes direction. Between two players, the other misses their turn.")
        return say("Play changes direction.")


@attrs.frozen
class PlayAgain(Effect):
    """The card's player moves again; on a turned-up card, the dealer begins."""

    def apply(self, table: Table) -> None:
        table.give_turn(table.turn)

    def sentence(self, say: Say, rules: Rules) -> str:
        return say("You play again.")


@attrs.frozen
class TakeCards(Effect):
    """The same as `Take` with this ``count``."""

    count: int = attrs.field(validator=check_count)

    def apply(self, table: Table) -> None:
        table.take(table.turn, self.count, "draw")  # as `Take` does, without making one each time

    def sheds(self, card: Card, hand: Sequence[Card]) -> int:
        return Take(self.count).sheds(card, hand)

    def sentence(self, say: Say, rules: Rules) -> str:
        return Take(self.count).sentence(say, rules)


@attrs.frozen
class GiveCard(ChooseCard):
    """As ``Give(1, "next")``, but if the next player leaves, the one after gets the card."""

    phase: ClassVar[str] = "give"
    question: ClassVar[str] = "Give one card to the next player."

    def answer(self, table: Table, seat: int, choice: Card) -> None:
        receiver = table.next_player
        if receiver not in table.opponents(seat):
            receiver = table.seat_after(seat)
        hand_over(table, seat, choice, receiver)

    def sheds(self, card: Card, hand: Sequence[Card]) -> int:
        return Give(1, "next").sheds(card, hand)

    def sentence(self, say: Say, rules: Rules) -> str:
        return Give(1, "next").sentence(say, rules)


@attrs.frozen
class SwapHands(ChoosePlayer):
    """The same as ``TradeHands()``."""

    question: ClassVar[str] = TradeHands.question

    def answer(self, table: Table, seat: int, choice: int) -> None:
        TradeHands().trade(table, seat, choice)

    def when_turned_up(self) -> Sequence[Effect]:
        return ()

    def sentence(self, say: Say, rules: Rules) -> str:
        return TradeHands().sentence(say, rules)


@attrs.frozen
class PassHands(Effect):
    """Every hand moves one seat in the direction of play.

    As a last or a turned-up card it does nothing.
    """

    def apply(self, table: Table) -> None:
        table.exchange_hands({seat: table.seat_after(seat) for seat in table.in_play})

    def when_turned_up(self) -> Sequence[Effect]:
        return ()

    def sentence(self, say: Say, rules: Rules) -> str:
        return say("Everyone passes their hand to the next player.")


@attrs.frozen
class DiscardColor(Effect):
    """As ``Discard(Cards(color=...))``, for the colour of the card itself. A wild has none."""

    def apply(self, table: Table) -> None:
        if table.top.color:
            Discard(Cards(color=table.top.color)).apply(table)

    def sheds(self, card: Card, hand: Sequence[Card]) -> int:
        return sum(other.color == card.color for other in hand) if card.color else 0

    def when_turned_up(self) -> Sequence[Effect]:
        return ()

    def sentence(self, say: Say, rules: Rules) -> str:
        return say("You discard all your other cards of this colour.")


@attrs.frozen
class DrawCard(Effect):
    """The usual draw on one's turn: take a card, then play it or pass, in phase ``drawn``."""

    #: Go on until a card can be played or none is left.
    until_playable: bool = attrs.field(default=False, converter=bool)
    #: A card that can be played must be, unless that would be a bluff.
    must_play: bool = attrs.field(default=False, converter=bool)
    #: A card that can't be played ends the turn without a `Pass`, so everyone learns that.
    passes_if_unplayable: bool = attrs.field(default=False, converter=bool)

    def apply(self, table: Table) -> None:
        table.draw(
            until_playable=self.until_playable,
            must_play=self.must_play,
            passes_if_unplayable=self.passes_if_unplayable,
        )

    def sentence(self, say: Say, rules: Rules) -> str:
        if self.until_playable:
            parts = [say("You take cards until one can be played.")]
        else:
            parts = [say("You take one card.")]
        if self.must_play:
            parts.append(say("If it can be played, you must play it."))
        else:
            parts.append(say("If it can be played, you may play it."))
        return paragraph(*parts)
