"""The ready-made effects that need no decision of the engine's own."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

import attrs

from .._values.cards import Card
from .effect import Effect
from .penalties import is_blocked, is_count
from .prompts import ChooseCard, ChoosePlayer
from .table import Table


@attrs.frozen
class Skip(Effect):
    """The next ``count`` players each miss a turn. It never passes over the card's own player, and stops there."""

    count: int = attrs.field(default=1, validator=is_count)

    def apply(self, table: Table) -> None:
        for _ in range(self.count):
            if table.next_player != table.turn:
                table.skip()

    def when_last(self) -> Sequence[Effect]:
        return (self,)


@attrs.frozen
class Reverse(Effect):
    """Play changes direction. With two in play and ``reverse_skips``, it also skips."""

    def apply(self, table: Table) -> None:
        table.reverse()
        if len(table.in_play) == 2 and table.rules.reverse_skips and table.next_player != table.turn:
            table.skip()

    def when_last(self) -> Sequence[Effect]:
        return (self,)


@attrs.frozen
class PlayAgain(Effect):
    """The card's player moves again; on a turned-up card, the dealer begins."""

    def apply(self, table: Table) -> None:
        table.give_turn(table.turn)


@attrs.frozen
class TakeCards(Effect):
    """The card's own player takes ``count`` cards. As a last card it does nothing."""

    count: int = attrs.field(validator=is_count)

    def apply(self, table: Table) -> None:
        table.take(table.turn, self.count, "draw")


@attrs.frozen
class GiveCard(ChooseCard):
    """The player gives a card to the next player, in phase ``give``. As a last card it does nothing."""

    phase: ClassVar[str] = "give"
    question: ClassVar[str] = "Give one card to the next player."

    def answer(self, table: Table, seat: int, choice: Card) -> None:
        receiver = table.next_player
        if receiver not in table.opponents(seat):
            receiver = table.seat_after(seat)
        table.move([choice], seat, receiver, "gift")


@attrs.frozen
class TargetedPenalty(ChoosePlayer):
    """A chosen opponent takes ``count`` cards, with no way to answer. As a last card it is carried out."""

    question: ClassVar[str] = "Choose who takes the cards."
    count: int = attrs.field(validator=is_count)
    #: Play resumes with the seat after that opponent. Without it, nobody misses a turn.
    skips: bool = attrs.field(default=False, kw_only=True)

    def answer(self, table: Table, seat: int, choice: int) -> None:
        if is_blocked(table, choice, self.count):
            return
        table.take(choice, self.count)
        if self.skips:
            table._next = choice
            table.skip()

    def when_last(self) -> Sequence[Effect]:
        return (self,)


@attrs.frozen
class SwapHands(ChoosePlayer):
    """The player trades hands with a chosen opponent. As a last or a turned-up card it does nothing."""

    question: ClassVar[str] = "Choose a player to swap hands with."

    def answer(self, table: Table, seat: int, choice: int) -> None:
        table.exchange_hands({seat: choice, choice: seat})

    def when_turned_up(self) -> Sequence[Effect]:
        return ()


@attrs.frozen
class PassHands(Effect):
    """Every hand moves one seat in the direction of play. As a last or a turned-up card it does nothing."""

    def apply(self, table: Table) -> None:
        table.exchange_hands({seat: table.seat_after(seat) for seat in table.in_play})

    def when_turned_up(self) -> Sequence[Effect]:
        return ()


@attrs.frozen
class DiscardColor(Effect):
    """The player sheds their cards of the card's colour beneath it, without effect. Turned up, it does nothing."""

    def apply(self, table: Table) -> None:
        color = table.top.color
        shed = [card for card in table.hands[table.turn] if color and card.color == color]
        table.move(shed, table.turn, "discard", "shed")

    def sheds(self, card: Card, hand: Sequence[Card]) -> int:
        return sum(other.color == card.color for other in hand) if card.color else 0

    def when_turned_up(self) -> Sequence[Effect]:
        return ()
