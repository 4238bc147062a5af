"""Several cards of one number in one turn."""

from typing import ClassVar

import attrs

from uno_rules import Card, Info, Move, Play, Rules, State, hookimpl
from uno_rules.effects import ChoosePlay, Table

from ._shared import check_numbers


@attrs.frozen
class PlayAnother(ChoosePlay):
    saved_as = "uno_rules.house_rules.same_number.PlayAnother"
    question: ClassVar[str] = "Play another card of that number, or pass."

    def choices(self, state: State, seat: int) -> list[Card]:
        number = state.rules.number
        return [card for card in state.hands[seat] if number(card) == number(state.top)]


@hookimpl
def uno_info() -> Info:
    return Info("same_number", "After a number card, you may play your other cards of that number.")


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    check_numbers("same_number", rules)


@hookimpl
def uno_move_made(table: Table, move: Move) -> None:
    if isinstance(move, Play) and table.phase in ("play", "more"):
        number = table.rules.number(move.card)
        if number is not None and number in map(table.rules.number, table.hands[move.seat]):
            table.then(PlayAnother())
