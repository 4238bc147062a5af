"""Judging each move by trying it, in several guesses of the hidden cards."""

from __future__ import annotations

import random
from statistics import fmean

import attrs

from .._game.game import State
from .._game.legality import legal_actions
from .._game.step import step
from .._game.views import View, observe
from .._values.actions import Accept, Challenge, Choose, Draw, Move, Pass, Play
from .._values.errors import SetupError, UnoError
from .._values.events import CardsMoved, TurnPassed
from ._heuristic import heuristic_bot
from ._judging import chance
from ._probing import findings_of
from ._random import check_rng, moves_of
from ._sampling import sample_state

_GUESSES = 16
#: After so many guesses, a move that trails the best by so much is given up.
_TRAILING = {3: 0.08, 6: 0.04, 10: 0.02}
#: The lead that a move needs over the best play, if it gets no card out of the hand.
_TO_HOLD_BACK = 0.003
#: How often a player who could only bluff with a card plays it anyway.
_WOULD_BLUFF = 0.2
_LONGEST_TURN = 30  # in steps
_MOST_CHOICES = 8


def rank_moves(view: View, rng: random.Random) -> list[tuple[Move, float]]:
    """Return the seat's moves, best first, each with its estimated chance of winning the round.

    Use it for a hint. It knows only what the view shows. A seat without moves gets an empty list.

    .. versionadded:: 0.3.0
    """
    check_rng(rng)
    if not isinstance(view, View):
        raise SetupError(f"rank_moves needs a View from observe, not a {type(view).__name__}.")
    chances = _chances(view, [*view.legal_actions], rng, {})
    return sorted(chances.items(), key=lambda pair: -pair[1])


def best_move(view: View, rng: random.Random) -> Move:
    """The move of the hardest level, which has made any call or catch before it comes here."""
    moves = moves_of(view, rng)
    if _is_running_dry(view):
        return heuristic_bot(view, rng)
    with_uno = {attrs.evolve(m, uno=False) for m in moves if isinstance(m, Play) and m.uno}
    usual = Play | Draw | Pass | Choose | Accept | Challenge
    candidates: list[Move] = [m for m in moves if isinstance(m, usual) and m not in with_uno]
    if len(candidates) < 2:
        return (candidates or moves)[0]
    chances = _chances(view, candidates, rng, _TRAILING)
    return max(chances, key=lambda move: chances[move] + _TO_HOLD_BACK * isinstance(move, Play))


def _is_running_dry(view: View) -> bool:
    """Whether the hand is as large as both piles together.

    Drawing then costs little or nothing, and a card that is played comes straight back. Players
    who each choose the best position can repeat it for ever, so rules of thumb take over.
    """
    return len(view.hand) >= view.draw_pile_size + len(view.discard_pile)


def _chances(
    view: View, moves: list[Move], rng: random.Random, trailing: dict[int, float]
) -> dict[Move, float]:
    """Every move meets the same guesses. Of equals, the heuristic's own move comes first."""
    if not moves:
        return {}
    usual = heuristic_bot(view, rng)
    results: dict[Move, list[float]] = {m: [] for m in sorted(moves, key=lambda m: m != usual)}
    for count in range(1, _GUESSES + 1):
        guess, seed = _guess(view, rng), rng.random()
        for move, chances in results.items():
            chances.append(_Trial(view, move.seat, random.Random(seed)).of(guess, move))
        if count in trailing:
            bar = max(map(fmean, results.values())) - trailing[count]
            results = {move: found for move, found in results.items() if fmean(found) >= bar}
            if len(results) == 1:
                break
    return {move: fmean(chances) for move, chances in results.items()}


def _guess(view: View, rng: random.Random) -> State:
    """A guess that also fits how the others have just played."""
    guess = sample_state(view, rng)
    for _ in range(_GUESSES if view.phase == "challenge" else 0):
        is_bluff = view.played_on and view.rules.is_bluff(guess.hands[view.turn], *view.played_on)
        if not is_bluff or rng.random() < _WOULD_BLUFF:
            break
        guess = sample_state(view, rng)
    for event in view.events:
        if isinstance(event, TurnPassed) and view.hands[event.seat] is None:
            guess = _without_a_fitting_card(guess, event.seat)
        elif isinstance(event, CardsMoved) and event.reason == "play":
            break
    return guess


def _without_a_fitting_card(guess: State, seat: int) -> State:
    """Whoever drew and passed had no coloured card to play, so trade those into the draw pile."""
    hand, pile = [*guess.hands[seat]], [*guess.draw_pile]
    for index, card in enumerate(hand):
        if card.color and guess.matches(card):
            for place in reversed(range(len(pile))):
                if pile[place].back is card.back and not guess.matches(pile[place]):
                    hand[index], pile[place] = pile[place], card
                    break
    hands = (*guess.hands[:seat], tuple(hand), *guess.hands[seat + 1 :])
    return attrs.evolve(guess, hands=hands, draw_pile=tuple(pile))


@attrs.frozen
class _Trial:
    """Follows one move to the start of the next turn, and judges the position there."""

    view: View
    seat: int
    rng: random.Random

    def of(self, guess: State, move: Move) -> float:
        try:
            return self._outcome(step(guess, move), may_choose=True)
        except UnoError:  # a plugin may miss a secret that the guess lacks
            return 0.0

    def _outcome(self, state: State, *, may_choose: bool) -> float:
        """At its own next prompt the seat takes the best choice. All else is by rules of thumb."""
        team = state.team_of(self.seat)
        places_before = len(self.view.places) if self.view.round_winner is None else 0
        for _ in range(_LONGEST_TURN):
            if newly_placed := state.places[places_before:] or state.winners:
                return float(newly_placed[0] in team)
            if set(team).isdisjoint(state.in_play):
                return 0.0
            if state.phase == "play" and not self._is_caught(state):
                break
            moves = legal_actions(state)
            is_own_prompt = state.to_act == self.seat and isinstance(moves[0], Choose)
            if may_choose and is_own_prompt and len(moves) <= _MOST_CHOICES:
                return max(self._outcome(step(state, m), may_choose=False) for m in moves)
            move = moves[0]
            if len(moves) > 1:
                move = heuristic_bot(observe(state, state.to_act), self.rng)
            state = step(state, move)
        return chance(state, self.seat, findings_of(state.rules))

    def _is_caught(self, state: State) -> bool:
        """Whether the next player is about to catch this seat."""
        return self.seat in state.catchable and self.seat not in state.team_of(state.to_act)
