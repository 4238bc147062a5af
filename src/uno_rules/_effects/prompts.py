"""Effects that ask a player for a colour, a card or a seat."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import attrs

from .._model.actions import Choice
from .._model.cards import Card
from .._model.events import ColorNamed, Say
from .base import Effect

if TYPE_CHECKING:
    from .._engine.state import State
    from .._engine.table import Table
    from .._engine.views import View
    from .._rules.rules import Rules


@attrs.frozen
class Prompt(Effect):
    """An effect that waits for a `Choose`. Write `choices` and `answer`, or start from a subclass.

    Whether a player is asked must depend on public facts only, since everyone sees the phase.
    """

    #: The state's ``phase`` while it waits.
    phase: ClassVar[str] = "choose"
    #: What views show as their ``question``.
    question: ClassVar[str] = "Make your choice."

    def asks(self, table: Table) -> int:
        """Return the seat that must answer. By default it is the card's player."""
        return table.turn

    def choices(self, state: State, seat: int) -> Sequence[Choice]:
        """Return at least one card, seat, colour or other lower-case word. Only ``seat`` sees them.

        An int is always a seat, so give a number as text, like ``"2"``.
        """
        raise NotImplementedError

    def answer(self, table: Table, seat: int, choice: Any) -> None:
        """Carry out what ``seat`` chose. A card comes as its face."""
        raise NotImplementedError

    def advise(self, state: State, seat: int) -> Sequence[Choice]:
        """Return the choices that a bot should prefer. By default there are none.

        They become the view's ``advice``, so they may depend only on what ``seat`` knows.
        """
        return ()

    def meaning_of(self, say: Say, rules: Rules, card: Card, choice: Choice) -> str:
        """Say what a choice does, if its label doesn't tell. ``card`` is the top card."""
        return ""

    def picks_left(self, view: View) -> int:
        """Say how many more times the view's seat will be asked, this time included."""
        return 1

    def apply(self, table: Table) -> None:
        """Ask. To ask only sometimes, override this and call ``super().apply(table)`` to ask."""
        table.ask(self, self.asks(table))

    def abandoned(self, table: Table, seat: int) -> None:
        """React when ``seat`` has left the round and can't answer. By default nothing happens."""


@attrs.frozen
class ChooseColor(Prompt):
    """Ask for one of the colours in play, in phase ``color``. Write `Prompt.answer`."""

    phase: ClassVar[str] = "color"
    question: ClassVar[str] = "Name a colour."

    def choices(self, state: State, seat: int) -> Sequence[Choice]:
        return state.colors


@attrs.frozen
class ChooseCard(Prompt):
    """Ask for a card of the player's own hand, in phase ``card``. Write `Prompt.answer`.

    A player without cards is not asked.
    """

    phase: ClassVar[str] = "card"
    question: ClassVar[str] = "Choose one of your cards."

    def choices(self, state: State, seat: int) -> Sequence[Choice]:
        return state.rules.sorted(state.hands[seat])

    def apply(self, table: Table) -> None:
        seat = self.asks(table)
        if seat not in table.in_play or table.hands[seat]:
            super().apply(table)


@attrs.frozen
class ChoosePlayer(Prompt):
    """Ask for an opponent, in phase ``target``. Write `Prompt.answer`.

    A single candidate is taken without asking. Everyone is told who was chosen.
    """

    phase: ClassVar[str] = "target"
    question: ClassVar[str] = "Choose a player."

    def choices(self, state: State, seat: int) -> Sequence[Choice]:
        return state.opponents(seat)

    def apply(self, table: Table) -> None:
        table.ask(self, self.asks(table), even_if_obvious=False)


@attrs.frozen
class ChoosePlay(Prompt):
    """Let a player `Play` one of the cards in `Prompt.choices`, or `Pass`, in phase ``more``.

    A play takes the place of the card before it: that card's remaining effects are dropped, the new
    card's effects run, and play goes on from this seat. After a `Pass` the remaining effects run.
    `Prompt.answer` is optional, and gets the card that was played or ``None``.
    """

    phase: ClassVar[str] = "more"
    question: ClassVar[str] = "Play another card, or pass."

    def answer(self, table: Table, seat: int, choice: Card | None) -> None:
        pass


@attrs.frozen
class Poll(Prompt):
    """Ask several seats at once. Write `Prompt.choices` and `close`.

    They answer in any order, and nobody sees another's answer. ``awaited`` lists those who have yet
    to answer, and ``to_act`` is the first of them. A `Timeout` takes a seat's first choice.
    """

    phase: ClassVar[str] = "vote"

    def seats(self, table: Table) -> Sequence[int]:
        """Return the seats that are asked. By default it is everyone, from the card's player on."""
        return table.seats_from(table.turn)

    def close(self, table: Table, choices: Mapping[int, Any]) -> None:
        """Carry out the answers, which come by seat, in the order of `seats`.

        Whoever has left the round is missing, and so is an answer that is no longer a choice.
        """
        raise NotImplementedError

    def apply(self, table: Table) -> None:
        table.poll(self, self.seats(table))


@attrs.frozen
class Race(Poll):
    """A `Poll` in which each seat may `Pass`, and the first `Choose` settles it.

    `Poll.close` gets that one choice, or none if all have passed. A `Timeout` passes.
    """

    phase: ClassVar[str] = "race"
    question: ClassVar[str] = "Be the first to answer, or pass."


@attrs.frozen
class NameColor(ChooseColor):
    """Have the colour in force named by the card's ``"player"``, or by the ``"next"`` one.

    If they leave, the player after them is asked. In a deck without colours it does nothing.
    """

    #: Who names it: ``"player"`` or ``"next"``.
    by: Literal["player", "next"] = attrs.field(
        default="player", validator=attrs.validators.in_(("player", "next"))
    )

    def sentence(self, say: Say, rules: Rules) -> str:
        if self.by == "next":
            return say("The next player names the colour.")
        return say("You name the colour.")

    def asks(self, table: Table) -> int:
        return table.next_player if self.by == "next" else table.turn

    def apply(self, table: Table) -> None:
        if table.colors:
            super().apply(table)

    def answer(self, table: Table, seat: int, choice: str) -> None:
        table.color = choice
        table.emit(ColorNamed(seat, choice))

    def abandoned(self, table: Table, seat: int) -> None:
        table.ask(self, table.seat_after(seat))
