"""Deflecting: a Skip hands a penalty on, and a Reverse sends it back."""

from uno_rules import Card, Info, Move, Play, Rules, SetupError, hookimpl, translatable
from uno_rules.effects import Answer, ChangeDirection, Send, Table

ANSWERS = {
    "skip": Answer([Send("next")]),
    "reverse": Answer([ChangeDirection(), Send("next")]),
}


@hookimpl
def uno_info() -> Info:
    about = "Answer a penalty with a Skip to hand it on, or with a Reverse to send it back."
    return Info("deflect", about)


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    if not any(face.color and face.kind in ANSWERS for face in rules.faces):
        why = "it has no coloured Skip or Reverse"
        raise SetupError(
            f"deflect does not apply to {rules.variant}: {why}.",
            reason=translatable("This deck has no coloured Skip or Reverse."),
        )


@hookimpl
def uno_card_answer(card: Card) -> Answer | None:
    return ANSWERS.get(card.kind)


@hookimpl
def uno_move_made(table: Table, move: Move) -> None:
    """A twin that jumps in on a deflecting card deflects in its place."""
    if isinstance(move, Play) and move.card.kind in ANSWERS and table.sender is not None:
        table.cancel_pending()
        table.then(*ANSWERS[move.card.kind].effects)
