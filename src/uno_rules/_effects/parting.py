"""The steps in which the verbs ask a player to part with cards, one card at a time."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

import attrs

from .._model.actions import Choice, Choose
from .._model.cards import Card
from .._model.events import Place
from .._model.messages import translatable
from .base import Effect
from .prompts import ChooseCard
from .who import Cards

if TYPE_CHECKING:
    from .._engine.state import State
    from .._engine.table import Table
    from .._engine.views import View

DONE = "done"


def hand_over(table: Table, seat: int, card: Card, target: Place) -> None:
    """Move the card that a player has chosen to part with."""
    reason = "gift" if isinstance(target, int) else "put_back" if target == "draw" else "shed"
    table.move([card], seat, target, reason, bottom=target == "draw")


@attrs.frozen
class PartWith(ChooseCard):
    """Ask ``seat`` for one of these ``cards`` after another, which go to these places.

    A seat that holds none is asked all the same, or the phase would tell of its hand. It can then
    only choose "done".
    """

    seat: int
    targets: tuple[Place, ...] = attrs.field(validator=attrs.validators.min_len(1))
    cards: Cards = attrs.field(default=Cards())

    @property
    def phase(self) -> str:  # type: ignore[override]
        return "give" if isinstance(self.targets[0], int) else "card"

    @property
    def question(self) -> str:  # type: ignore[override]
        if self.phase == "give":
            return translatable("Choose a card to give away.")
        return translatable("Choose a card to discard.")

    def asks(self, table: Table) -> int:
        return self.seat

    def choices(self, state: State, seat: int) -> Sequence[Choice]:
        return state.rules.sorted(self.cards.held_by(state, seat)) or [DONE]

    def picks_left(self, view: View) -> int:
        offered = {move.choice for move in view.legal_actions if isinstance(move, Choose)}
        to_one_place = [*itertools.takewhile(lambda place: place == self.targets[0], self.targets)]
        return min(len(to_one_place), sum(card in offered for card in view.hand)) or 1

    def answer(self, table: Table, seat: int, choice: Card | str) -> None:
        if isinstance(choice, str):
            return
        hand_over(table, seat, choice, self.targets[0])
        if self.targets[1:]:
            table.then(attrs.evolve(self, targets=self.targets[1:]))


@attrs.frozen
class MayDiscard(ChooseCard):
    """Ask ``seat`` for one of these ``cards`` after another, until ``most`` are gone or "done"."""

    question: ClassVar[str] = "Choose a card to discard, or choose to be done."
    seat: int
    cards: Cards
    most: int

    def asks(self, table: Table) -> int:
        return self.seat

    def choices(self, state: State, seat: int) -> Sequence[Choice]:
        return [DONE, *state.rules.sorted(self.cards.held_by(state, seat))]

    def answer(self, table: Table, seat: int, choice: Card | str) -> None:
        if isinstance(choice, Card):
            table.move([choice], seat, "discard", "shed")
            if self.most > 1:
                table.then(attrs.evolve(self, most=self.most - 1))


@attrs.frozen
class Replenish(Effect):
    """``seat`` takes cards until it holds ``size`` again."""

    seat: int
    size: int

    def apply(self, table: Table) -> None:
        table.take(self.seat, self.size - len(table.hands[self.seat]), "draw", exact=True)
