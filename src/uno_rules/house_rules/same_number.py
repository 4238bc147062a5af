"""Several cards of one number in one turn."""

from typing import ClassVar

import attrs

from uno_rules import Card, Info, Move, Play, Rules, SetupError, State, hookimpl, translatable
from uno_rules.effects import ChoosePlay, Table


@attrs.frozen
class PlayAnother(ChoosePlay):
    saved_as = "uno_rules.house_rules.same_number.PlayAnother"
    question: ClassVar[str] = "Play another card of that number, or pass."

    def choices(self, state: State, seat: int) -> list[Card]:
        return [card for card in state.hands[seat] if card.kind == state.top.kind]


@hookimpl
def uno_info() -> Info:
    return Info("same_number", "After a number card, you may play your other cards of that number.")


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    if not any(face.kind.isdigit() for face in rules.faces):
        raise SetupError(
            f"same_number does not apply to {rules.variant}: it has no numbers.",
            reason=translatable("This deck has no numbers."),
        )


@hookimpl
def uno_move_made(table: Table, move: Move) -> None:
    if isinstance(move, Play) and move.card.kind.isdigit() and table.phase in ("play", "more"):
        holds_another = any(card.kind == move.card.kind for card in table.hands[move.seat])
        if holds_another:
            table.then(PlayAnother())
