"""The decision that waits for several seats at once: the answers to a `Poll`.

Each answer replaces the pending decision by one that awaits a seat less. The answers are kept in
the decision itself, so they go when it goes. A view has only its own seat's.
"""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from .._effects.prompts import Poll, Race
from .._model.actions import Choose, Move
from .._model.events import ChoiceMade
from .._rules.lookups import Lookups
from . import agenda
from .asking import Asking
from .state import AllFields, Draft


def poll(game: Draft, prompt: Poll, seats: Sequence[int]) -> None:
    """As `Table.poll`."""
    asked = tuple([seat for seat in dict.fromkeys(seats) if seat in game.in_play])
    polling = Polling(prompt, isinstance(prompt, Race), asked, asked)
    for seat in asked:
        polling.checked_moves(game, seat)
    if asked:
        agenda.ask(game, polling, asked[0])
    else:
        polling.close(game)


@attrs.frozen
class Polling(Asking):
    is_race: bool
    #: Every seat that was asked, in order.
    asked: tuple[int, ...]
    #: Those of them who have yet to answer.
    awaited: tuple[int, ...]
    answers: tuple[Choose, ...] = ()

    def awaits(self) -> tuple[int, ...]:
        return self.awaited

    def moves(self, game: AllFields, lookups: Lookups, seat: int) -> tuple[Move, ...]:
        choices = super().moves(game, lookups, seat)
        return lookups.ready[seat].keep + choices if self.is_race else choices

    def resolve(self, game: Draft, move: Move) -> None:
        others = tuple([seat for seat in self.awaited if seat != move.seat])
        if not isinstance(move, Choose):
            game.events += game.rules._lookups.ready[move.seat].passed
            attrs.evolve(self, awaited=others)._go_on(game)
        elif self.is_race:
            attrs.evolve(self, answers=(move,)).close(game)
        else:
            game.events += (ChoiceMade(move.seat),)
            attrs.evolve(self, awaited=others, answers=(*self.answers, move))._go_on(game)

    def stands(self, game: Draft) -> bool:
        return self._able(game) == self.awaited

    def abandoned(self, game: Draft, seat: int) -> None:
        self._go_on(game)

    def close(self, game: Draft) -> None:
        if not isinstance(self.prompt, Poll):  # it is a stand-in, in a guessed state
            return
        given = {move.seat: move.choice for move in self.answers if move.seat in game.in_play}
        choices = {
            seat: given[seat]
            for seat in self.asked
            if seat in given and given[seat] in self.choices_of(game, seat)
        }
        if self.prompt.close(game.table, choices) is not None:  # type: ignore[func-returns-value]
            raise ValueError("close must return nothing; add effects with table.then")

    def known_to(self, seat: int | None) -> Polling:
        """The same poll without the other seats' answers."""
        return attrs.evolve(self, answers=tuple([a for a in self.answers if a.seat == seat]))

    def _able(self, game: Draft) -> tuple[int, ...]:
        in_play = [seat for seat in self.awaited if seat in game.in_play]
        return tuple([seat for seat in in_play if self.choices_of(game, seat)])

    def _go_on(self, game: Draft) -> None:
        if awaited := self._able(game):
            agenda.ask_on(game, attrs.evolve(self, awaited=awaited), awaited[0])
        else:
            self.close(game)
