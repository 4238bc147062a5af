"""Effects that ask a player for a colour, a card or a seat."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, Literal

import attrs

from .._values.actions import Choice, Choose, Move
from .._values.cards import Card, is_word
from .._values.errors import show
from .._values.events import PlayerChosen
from .._values.seats import is_seat
from .._values.state import State
from .effect import Decision
from .table import Table, snapshot


@attrs.frozen
class Prompt(Decision):
    """An effect that waits for a `Choose`. Write `choices` and `answer`, or start from a subclass below.

    Whether a player is asked must depend on public facts only, since everyone sees the phase.
    """

    #: The state's ``phase`` while it waits.
    phase: ClassVar[str] = "choose"
    #: What views show as their ``question``.
    question: ClassVar[str] = "Make your choice."

    def asks(self, table: Table) -> int:
        """The seat that must answer. By default, the card's player."""
        return table.turn

    def choices(self, state: State, seat: int) -> Sequence[Choice]:
        """At least one card, seat, colour or other lower-case word. Only ``seat`` sees them.

        An int is always a seat, so give a number as text, like ``"2"``.
        """
        raise NotImplementedError

    def answer(self, table: Table, seat: int, choice: Any) -> None:
        """Carry out what ``seat`` chose. A card comes as its face."""
        raise NotImplementedError

    def apply(self, table: Table) -> None:
        """Ask. To ask only sometimes, override this and call ``super().apply(table)`` when you do."""
        seat = table._seat(self.asks(table))
        if seat not in table.in_play:
            self.abandoned(table, seat)
        elif self._moves(snapshot(table), seat):
            table._ask(self, seat)
        else:
            cure = "Offer at least one, or override apply to skip the prompt."
            raise table.rules._manager.blame(self, f"asks {type(self).__name__} without choices. {cure}")

    def _moves(self, state: State, seat: int) -> tuple[Move, ...]:
        choices = dict.fromkeys(c.face if isinstance(c, Card) else c for c in self.choices(state, seat))
        for choice in choices:
            if not (is_seat(choice, state.players) or is_word(choice) or choice in state.rules._rank):
                what = f"offers {show(choice)} in {type(self).__name__}"
                cure = "A choice is a card of the deck, a seat, or a lower-case word. Give numbers as text, like '2'."
                raise state.rules._manager.blame(self, f"{what}. {cure}")
        return tuple([Choose(seat, choice) for choice in choices])

    def _resolve(self, table: Table, move: Move) -> None:
        assert isinstance(move, Choose)
        if self.answer(table, move.seat, move.choice) is not None:  # type: ignore[func-returns-value]
            raise ValueError("answer must return nothing; add effects with table.then")

    def _stands(self, table: Table) -> bool:
        return table.to_act in table.in_play and bool(self._moves(snapshot(table), table.to_act))

    def _missing(self) -> str | None:
        cls = type(self)
        if cls.choices is Prompt.choices or cls.answer is Prompt.answer:
            return "it needs the methods choices(self, state, seat) and answer(self, table, seat, choice)"
        if {"phase", "question"} & set(attrs.fields_dict(cls)):
            return "phase and question are class attributes; annotate them with ClassVar, or not at all"
        if not is_word(self.phase) or self.phase in _RESERVED:
            return f"its phase must be a lower-case word other than {', '.join(_RESERVED)}"
        return None


_RESERVED = ("play", "drawn", "stack", "challenge", "round_over", "game_over")


@attrs.frozen
class ChooseColor(Prompt):
    """Ask for one of the colours in play, in phase ``color``. Write `Prompt.answer`."""

    phase: ClassVar[str] = "color"
    question: ClassVar[str] = "Name a colour."

    def choices(self, state: State, seat: int) -> Sequence[Choice]:
        return state.colors


@attrs.frozen
class ChooseCard(Prompt):
    """Ask for a card of the player's own hand, if they have one, in phase ``card``. Write `Prompt.answer`."""

    phase: ClassVar[str] = "card"
    question: ClassVar[str] = "Choose one of your cards."

    def choices(self, state: State, seat: int) -> Sequence[Choice]:
        return state.rules.sorted(state.hands[seat])

    def apply(self, table: Table) -> None:
        seat = table._seat(self.asks(table))
        if table.hands[seat] or seat not in table.in_play:
            super().apply(table)


@attrs.frozen
class ChoosePlayer(Prompt):
    """Ask for an opponent, in phase ``target``; a single candidate is taken unasked. Write `Prompt.answer`."""

    phase: ClassVar[str] = "target"
    question: ClassVar[str] = "Choose a player."

    def choices(self, state: State, seat: int) -> Sequence[Choice]:
        return state.opponents(seat)

    def apply(self, table: Table) -> None:
        seat = table._seat(self.asks(table))
        moves = self._moves(snapshot(table), seat) if seat in table.in_play else ()
        if len(moves) == 1:
            self._resolve(table, moves[0])
        else:
            super().apply(table)

    def _resolve(self, table: Table, move: Move) -> None:
        assert isinstance(move, Choose)
        table.events += (PlayerChosen(move.seat, table._seat(move.choice)),)
        super()._resolve(table, move)


@attrs.frozen
class NameColor(ChooseColor):
    """Have the colour in force named by the card's ``"player"``, or by the ``"next"`` one.

    If they leave, the player after them is asked. In a deck without colours it does nothing.
    """

    by: Literal["player", "next"] = attrs.field(default="player", validator=attrs.validators.in_(("player", "next")))

    def asks(self, table: Table) -> int:
        return table.next_player if self.by == "next" else table.turn

    def apply(self, table: Table) -> None:
        if table.colors:
            super().apply(table)

    def answer(self, table: Table, seat: int, choice: str) -> None:
        table.color = choice
        table.events += table.rules._ready[seat].named[choice]

    def abandoned(self, table: Table, seat: int) -> None:
        table._ask(self, table.seat_after(seat))
