"""A hint for a person: the best move, and a few words on why."""

import random

import attrs

from .._engine.views import View, checked_view
from .._model.actions import Accept, CallUno, Catch, Challenge, Choose, Move, Play
from .._model.messages import translatable
from ._heuristic import NEARLY_OUT, gain_by_trading, moves_again, opponents, shed_by
from ._knowledge import knowledge_of
from ._sense import goes_out
from ._trying import rank_moves


@attrs.frozen
class Hint:
    """What `hint` advises."""

    #: The best move.
    move: Move
    #: Why, in English, such as "keeps your wild for last". A `Narrator` translates it.
    reason: str
    #: All the seat's moves with their chances, as `rank_moves` gives them. The first is ``move``.
    ranking: tuple[tuple[Move, float], ...]


def hint(view: View) -> Hint | None:
    """Return the seat's best move with a short reason, or ``None`` if it has no move.

    One position always gets the same hint.

    :raises SetupError: If ``view`` is not a view.
    """
    checked_view(view)
    ranking = tuple(rank_moves(view, random.Random(0)))
    return Hint(ranking[0][0], _reason(view, ranking[0][0]), ranking) if ranking else None


def _reason(view: View, move: Move) -> str:
    if isinstance(move, Play) and goes_out(view, move):
        return translatable("empties your hand")
    if isinstance(move, CallUno):
        return translatable("says UNO before anyone catches the silence")
    if isinstance(move, Catch):
        return translatable("catches a player who forgot UNO")
    if len(view.legal_actions) == 1:
        return translatable("is your only move")
    reason = _for_a_play(view, move) if isinstance(move, Play) else _for_another_move(view, move)
    return reason or translatable("gives you the best chance")


def _for_a_play(view: View, play: Play) -> str | None:
    facts = knowledge_of(view.rules).facts[play.card]
    if view.penalty:
        return translatable("answers the penalty")
    if gain_by_trading(view, play) > 0:
        return translatable("gets you a smaller hand")
    if shed_by(view, play) > 0:
        return translatable("sheds several cards at once")
    if moves_again(view, play):
        return translatable("lets you move again")
    if facts.cards_imposed or facts.colors_imposed:
        return translatable("makes an opponent take cards")
    if play.card.color and _could_play_a_wild(view):
        return translatable("keeps your wild for last")
    rest = [*view.hand]
    rest.remove(play.card)
    colors = [card.color for card in rest]
    return None if facts.trades else _for_a_color(colors, play.color or play.card.color)


def _for_another_move(view: View, move: Move) -> str | None:
    if isinstance(move, Challenge):
        return translatable("may well expose a bluff")
    if isinstance(move, Accept) and Challenge(move.seat) in view.legal_actions:
        return translatable("avoids a risky challenge")
    if not isinstance(move, Choose):
        return translatable("keeps your wild for last") if _could_play_a_wild(view) else None
    if isinstance(move.choice, int):
        is_close = move.choice in opponents(view) and view.hand_sizes[move.choice] <= NEARLY_OUT
        return translatable("picks an opponent who is nearly out") if is_close else None
    return _for_a_color([card.color for card in view.hand], move.choice)


def _could_play_a_wild(view: View) -> bool:
    return bool(view.colors) and any(card.color is None for card in view.plays)


def _for_a_color(held: list[str | None], color: object) -> str | None:
    counts = [held.count(other) for other in held if other]
    is_longest = color and counts and sum(other == color for other in held) == max(counts)
    return translatable("leaves the colour that you hold most of") if is_longest else None
