"""The decision that waits for the answer to a `Prompt`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import attrs

from .._effects.prompts import ChoosePlay, ChoosePlayer, Prompt
from .._model.actions import Choice, Choose, Move, Play
from .._model.cards import Card, is_word
from .._model.errors import show
from .._model.numbers import is_seat
from .._rules.lookups import Lookups
from . import agenda
from .decisions import Decision
from .plays import note_chosen, play_out_of_turn, plays_of
from .state import AllFields, Draft, State, snapshot


def ask(game: Draft, prompt: Prompt, seat: int, *, even_if_obvious: bool) -> None:
    """As `Table.ask`."""
    asking = decision_for(prompt)
    if seat not in game.in_play:
        asking.abandoned(game, seat)
        return
    moves = asking.checked_moves(game, seat)
    if len(moves) == 1 and not even_if_obvious:
        asking.resolve(game, moves[0])
    else:
        agenda.ask(game, asking, seat)


def decision_for(prompt: Prompt) -> Asking:
    return AskingForPlay(prompt) if isinstance(prompt, ChoosePlay) else Asking(prompt)


def _with_faces(choices: Sequence[Choice]) -> list[Choice]:
    return [choice.face if isinstance(choice, Card) else choice for choice in choices]


@attrs.frozen
class Asking(Decision):
    prompt: Prompt

    @property
    def phase(self) -> str:
        return self.prompt.phase

    @property
    def question(self) -> str:
        return self.prompt.question

    def moves(self, game: AllFields, lookups: Lookups, seat: int) -> tuple[Move, ...]:
        return tuple([Choose(seat, choice) for choice in self.choices_of(game, seat)])

    def checked_moves(self, game: Draft, seat: int) -> tuple[Move, ...]:
        """The moves of a seat that is about to be asked, which must have some."""
        moves = self.moves(game, game.rules._lookups, seat)
        if not moves:
            what = f"asks {type(self.prompt).__name__} without choices."
            cure = "Offer at least one, or override apply to skip the prompt."
            raise game.rules._hooks.fault(self.prompt, f"{what} {cure}")
        return moves

    def advice(self, state: State, seat: int) -> tuple[Choice, ...]:
        """Those of the choices that the prompt recommends to bots."""
        try:
            advised = _with_faces(self.prompt.advise(state, seat))
            offered = self.choices_of(state, seat) if advised else []
            return tuple([choice for choice in offered if choice in advised])
        except Exception as error:
            state.rules._hooks.blame(self.prompt, error)

    def choices_of(self, game: AllFields, seat: int) -> list[Choice]:
        choices = dict.fromkeys(_with_faces(self.prompt.choices(snapshot(game), seat)))
        faces = game.rules._lookups.rank
        for choice in choices:
            if not (is_seat(choice, game.players) or is_word(choice) or choice in faces):
                what = (
                    f"offers {show(choice)} in {type(self.prompt).__name__}. A choice is a card of "
                    "the deck, a seat, or a lower-case word. Give numbers as text, like '2'."
                )
                raise game.rules._hooks.fault(self.prompt, what)
        return [*choices]

    def resolve(self, game: Draft, move: Move) -> None:
        assert isinstance(move, Choose)
        seat, choice = move.seat, move.choice
        if isinstance(self.prompt, ChoosePlayer):
            if not isinstance(choice, int):
                raise ValueError(f"{show(choice)} is not a seat at this table")
            note_chosen(game, seat, choice)
        self._answer(game, seat, choice)

    def _answer(self, game: Draft, seat: int, choice: Choice | None) -> None:
        result = self.prompt.answer(game.table, seat, choice)  # type: ignore[func-returns-value]
        if result is not None:
            raise ValueError("answer must return nothing; add effects with table.then")

    def stands(self, game: Draft) -> bool:
        seat = game.to_act
        return seat in game.in_play and bool(self.moves(game, game.rules._lookups, seat))

    def abandoned(self, game: Draft, seat: int) -> None:
        self.prompt.abandoned(game.table, seat)

    def subject(self) -> Prompt:
        return self.prompt


@attrs.frozen
class AskingForPlay(Asking):
    """The decision of a `ChoosePlay`, which is answered with a `Play` or a `Pass`."""

    def playable(self, game: AllFields, seat: int) -> frozenset[Card]:
        return frozenset(card for card in self.choices_of(game, seat) if isinstance(card, Card))

    def moves(self, game: AllFields, lookups: Lookups, seat: int) -> tuple[Move, ...]:
        return plays_of(game, lookups, seat, self.playable(game, seat)) + lookups.ready[seat].keep

    def resolve(self, game: Draft, move: Move) -> None:
        if isinstance(move, Play):
            play_out_of_turn(game, move)
            self._answer(game, move.seat, move.card)
        else:
            game.events += game.rules._lookups.ready[move.seat].passed
            self._answer(game, move.seat, None)


@attrs.frozen
class StandIn(Prompt):
    """In a guessed state, it takes the place of a prompt that may hold a secret.

    It offers the same choices, and does nothing.
    """

    shown_phase: str
    shown_question: str
    offered: tuple[Choice, ...]

    @property
    def phase(self) -> str:  # type: ignore[override]
        return self.shown_phase

    @property
    def question(self) -> str:  # type: ignore[override]
        return self.shown_question

    def choices(self, state: State, seat: int) -> Sequence[Choice]:
        return self.offered or (seat,)

    def answer(self, table: object, seat: int, choice: Any) -> None:
        pass
