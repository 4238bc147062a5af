"""Telling the moves that a person would find natural from those that look foolish.

Each move gets an oddness, which is roughly the cards that it throws away. The natural moves are the
least odd ones, so there always is one. The levels choose among them, and only a search that finds a
clear lead goes beyond them.
"""

import random
from collections.abc import Callable, Sequence

import attrs

from .._effects.verbs import Redraw
from .._engine.views import View
from .._model.actions import Accept, Challenge, Choose, Draw, Move, Pass, Play
from .._model.cards import Card
from ._heuristic import gain_by_trading, heuristic_bot, is_running_dry, shed_by
from ._knowledge import knowledge_of
from ._probing import findings_of
from ._random import random_bot

_COLOR_NOT_HELD = 1.0
#: Holding a card back is odder than swapping for two more cards, and less odd than for three.
_HOLDING_BACK = 2.5
_AGAINST_ITS_OWN_SIDE = 100.0


def sensible_bot(view: View, rng: random.Random) -> Move:
    """Play as `heuristic_bot` does, among the natural moves."""
    return _among_natural_moves(heuristic_bot, view, rng)


def casual_bot(view: View, rng: random.Random) -> Move:
    """Play as `sensible_bot` does, but where a draw can bring many cards, don't count the discards.

    There, players who all leave the colour that is running out drag the round out.
    """
    if not knowledge_of(view.rules).draws_cheaply:
        unseen = view.draw_pile_size + len(view.discard_pile) - 1
        view = attrs.evolve(view, discard_pile=(view.top,), draw_pile_size=unseen)
    return sensible_bot(view, rng)


def patient_bot(view: View, rng: random.Random) -> Move:
    """Play as `sensible_bot` does, but in a duel without colours, play the plain cards first.

    Any card fits there, so the others can wait for one last turn that the rival can't answer.
    While it is stuck with a swap, it always keeps the card that it has drawn.
    """
    if _drew_while_stuck(view) and Pass(view.to_act) in view.legal_actions:
        return Pass(view.to_act)
    if view.colors or len(view.in_play) > 2 or view.phase != "play":
        return sensible_bot(view, rng)
    plain = [card for card in view.hand if not view.rules.effects(card)]
    if len(plain) > 1 and min(view.hand_sizes[seat] for seat in view.in_play) > 1:
        plays = [play for plays in view.plays.values() for play in plays]
        early = [play for play in plays if play.card in plain or gain_by_trading(view, play) > 0]
        view = attrs.evolve(view, legal_actions=tuple(early) or view.legal_actions)
    return sensible_bot(view, rng)


def careless_bot(view: View, rng: random.Random) -> Move:
    """Play as `random_bot` does, among the natural moves."""
    return _among_natural_moves(random_bot, view, rng)


def _among_natural_moves(
    bot: Callable[[View, random.Random], Move], view: View, rng: random.Random
) -> Move:
    moves = natural_moves(view, view.legal_actions)
    if len(moves) < len(view.legal_actions):
        view = attrs.evolve(view, legal_actions=tuple(moves))
    return bot(view, rng)


def natural_moves(view: View, moves: Sequence[Move]) -> list[Move]:
    """The least odd of these moves, in their order. If some empty the hand, those alone."""
    if len(moves) < 2:
        return [*moves]
    if last := [move for move in moves if goes_out(view, move)]:
        return last
    oddness = [_oddness(view, move) for move in moves]
    least = min(oddness)
    return [move for move, odd in zip(moves, oddness, strict=True) if odd == least]


def goes_out(view: View, move: Move) -> bool:
    """Whether the move leaves the seat without cards."""
    if isinstance(move, Choose):
        return view.hand == (move.choice,)
    if not isinstance(move, Play) or shed_by(view, move) < len(view.hand) - 1:
        return False
    return not _loses_as_last_card(view, move.card)


def _loses_as_last_card(view: View, card: Card) -> bool:
    """Under some rules even a last card swaps, and gives the empty hand away."""
    trades = knowledge_of(view.rules).facts[card].trades
    return bool(trades) and findings_of(view.rules).traits[card].finishes == 0


def is_glaring(view: View, move: Move) -> bool:
    """Whether the others can tell that this odd move is odd, without seeing the hand.

    They see the sizes of hands and who is picked, and without colours they know that any card fits.
    """
    is_a_swap = isinstance(move, Play) and gain_by_trading(view, move) < 0
    picks_a_seat = isinstance(move, Choose) and isinstance(move.choice, int)
    return is_a_swap or picks_a_seat or not view.colors


def _oddness(view: View, move: Move) -> float:
    if isinstance(move, Play):
        return _of_a_play(view, move)
    if isinstance(move, Choose):
        return _of_a_choice(view, move)
    if isinstance(move, Pass) and view.drawn and view.colors and not view.drawn.color:
        return 0  # nobody sees that the drawn card is a wild, and it is the best last card
    if isinstance(move, Pass) and _drew_while_stuck(view):
        return 0  # playing the drawn card would only leave it stuck again
    if isinstance(move, Accept | Challenge) and is_running_dry(view):
        return 0  # the round would never end if every penalty were answered
    if isinstance(move, Draw | Pass | Accept | Challenge):
        return _HOLDING_BACK if view.plays else 0
    return 0


def _drew_while_stuck(view: View) -> bool:
    """Whether the seat has just drawn, and holds a swap that can't be last and costs cards now."""
    if view.drawn is None:
        return False
    swaps = [card for card in view.hand if _loses_as_last_card(view, card)]
    return any(gain_by_trading(view, Play(view.to_act, card)) < 0 for card in swaps)


def _of_a_play(view: View, play: Play) -> float:
    facts = knowledge_of(view.rules).facts[play.card]
    if facts.trades:
        if len(view.hand) == 1:
            return _AGAINST_ITS_OWN_SIDE  # or `goes_out` would have said so
        return max(-gain_by_trading(view, play), 0)
    if play.color is None or any(isinstance(effect, Redraw) for effect in facts.effects):
        return 0
    return _of_a_color(view, play.color)


def _of_a_color(view: View, color: str) -> float:
    held = {card.color for card in view.hand if card.color}
    return _COLOR_NOT_HELD if held and color not in held else 0


def _of_a_choice(view: View, move: Choose) -> float:
    choice = move.choice
    if view.advice:
        return 0 if choice in view.advice else _HOLDING_BACK
    if isinstance(choice, str) and choice in view.colors:
        return _of_a_color(view, choice)
    if not isinstance(choice, int):
        return 0
    is_ours = choice in view.team_of(move.seat)
    if knowledge_of(view.rules).facts[view.top].trades:
        return 0 if is_ours else view.hand_sizes[choice] - len(view.hand)
    return _AGAINST_ITS_OWN_SIDE if is_ours else 0
