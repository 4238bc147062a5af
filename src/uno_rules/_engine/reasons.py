"""The rule behind a refusal, as an English sentence that a narrator translates.

None of them depends on any card but the one that was tried, so they can be shown to everyone.
"""

from __future__ import annotations

from .._model.actions import Accept, Challenge, Deal, Draw, Move, Pass, Play
from .._model.cards import Card
from .._model.messages import translatable
from .penalties import Threat
from .views import View, under_way


def rule_behind(view: View, move: Move, code: str) -> str | None:
    pending, _ = under_way(view)
    if code == "card_does_not_answer" and isinstance(move, Play) and isinstance(pending, Threat):
        return _why_no_answer(view, move.card, pending)
    if code == "card_does_not_match" and not view.rules._hooks.matches.authors:
        return translatable("A card must have the same colour, number or symbol.")
    if code == "nothing_to_catch":
        return translatable(
            "You can catch a player who has one card and hasn't said UNO, until the next move."
        )
    if code == "nothing_to_call":
        return translatable("You say it with your next-to-last card, or just afterwards.")
    return _why_not_now(view, move) if code == "wrong_phase" else None


def _why_no_answer(view: View, card: Card, threat: Threat) -> str:
    rules, origin = view.rules, threat.origin
    top, penalty = (origin.card, origin.penalty) if origin else (view.top, threat.penalty)
    if not rules._lookups.answers[top, view.color, penalty]:
        return translatable("Under these rules no card answers this one.")
    if answer := rules.answer(card):
        return answer.why_unfit(penalty)
    reason = penalty and rules._hooks.why_no_answer(
        card=card, top=top, rules=rules, color=view.color, penalty=penalty
    )
    return reason or translatable("It is not one of the cards that can answer this one.")


def _why_not_now(view: View, move: Move) -> str | None:
    if view.phase == "round_over":
        return translatable("Deal the next round.")
    if isinstance(move, Deal):
        return translatable("Cards are dealt only between rounds.")
    if isinstance(move, Challenge):
        return translatable("You can challenge only a possible bluff that is aimed at you.")
    if isinstance(move, Accept):
        return translatable("No penalty is waiting for you.")
    if isinstance(move, Pass) and view.phase == "play":
        return translatable("You can't pass before you have drawn.")
    if isinstance(move, Draw) and view.phase == "drawn":
        return translatable("You can draw only once in a turn.")
    return view.question
