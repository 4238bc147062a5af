"""Judging each move by trying it, in several guesses of the hidden cards."""

import math
import random
from collections.abc import Callable, Sequence
from statistics import fmean, stdev

import attrs

from .._engine.legality import legal_actions, without_uno
from .._engine.state import State
from .._engine.step import step
from .._engine.views import View, checked_view, observe, poll_in
from .._model.actions import Accept, Challenge, Choose, Draw, Move, Pass, Play
from .._model.errors import UnoError
from ._advice import advised
from ._clues import Clues, clues_in, handed_to
from ._heuristic import call_or_catch, heuristic_bot, is_running_dry
from ._judging import chance, features, sort_of_table
from ._probing import findings_of
from ._random import check_rng, moves_of
from ._sampling import sample_state
from ._sense import casual_bot, is_glaring, natural_moves, patient_bot

#: Turns the sort of table and the features of a position into a chance.
_Judge = Callable[[str, tuple[float, ...]], float]

_GUESSES = 16
#: A move that leads straight to the next turn, with one result in so many guesses, needs no more.
_ENOUGH = 3
#: A move is given up when it trails the best by so much, divided by the number of guesses so far.
_TRAILING = 0.15
#: The estimates are rough, so a move needs this lead to be preferred to the rule of thumb's.
_LEAD = 0.02
#: An odd move needs this lead instead, and so many standard errors of its lead on top of that.
_CLEAR_LEAD = 0.06
_STANDARD_ERRORS = 2
#: It needs this lead if the whole table would see that it is odd.
_GREAT_LEAD = 0.3
#: How often a player who could only bluff with a card plays it anyway.
_WOULD_BLUFF = 0.2
#: Where there are many moves that each go on for long, no guess begins after so many steps.
_MOST_STEPS = 120
_LONGEST_TURN = 30  # in steps
_MOST_CHOICES = 8
#: A game drags once it has taken so many moves for each of its rounds, the present one included.
_DRAGGING = 1000


def rank_moves(view: View, rng: random.Random) -> list[tuple[Move, float]]:
    """Return the seat's moves, best first, each with its estimated chance of winning the round.

    It knows only what the view shows. A move that looks odd, such as a needless draw, is marked
    down by the estimate's own noise. A seat without moves gets an empty list.

    :raises SetupError: If ``view`` is not a view, or ``rng`` not a generator.
    """
    check_rng(rng)
    checked_view(view)
    chances = _chances(view, [*view.legal_actions], rng, chance, _GUESSES, trailing=math.inf)
    return sorted(chances.items(), key=lambda pair: -pair[1])


def best_move(
    view: View, rng: random.Random, judge: _Judge = chance, guesses: int = _GUESSES
) -> Move:
    """The move of the hardest level, which has made any call or catch before it comes here.

    ``tools/fit_bot.py`` passes the judge that it is fitting, and fewer guesses.
    """
    moves = moves_of(view, rng)
    # Players who each choose the best position can keep a round going for ever, above all with dry
    # piles. And a poll's result is mostly up to the others. So there rules of thumb take over.
    is_dragging = view.tick > _DRAGGING * view.round
    if is_dragging or is_running_dry(view) or poll_in(view):
        return casual_bot(view, rng)
    candidates = _worth_trying(moves)
    if len(candidates) < 2:
        return (candidates or moves)[0]
    chances = _chances(view, candidates, rng, judge, guesses, trailing=_TRAILING)
    return max(chances, key=chances.__getitem__)


def _worth_trying(moves: Sequence[Move]) -> list[Move]:
    """The usual moves, with UNO wherever it can be said. A plugin's own could be made for ever."""
    silent = [without_uno(move) for move in moves if isinstance(move, Play) and move.uno]
    usual = Play | Draw | Pass | Choose | Accept | Challenge
    return [move for move in moves if isinstance(move, usual) and move not in silent]


def _chances(
    view: View, moves: list[Move], rng: random.Random, judge: _Judge, guesses: int, trailing: float
) -> dict[Move, float]:
    """Every move meets the same guesses."""
    if not moves:
        return {}
    urgent, clues = advised(view) or call_or_catch(view), clues_in(view)
    usual = urgent or patient_bot(view, rng)
    natural = [urgent] if urgent else natural_moves(view, _worth_trying(moves) or moves)
    trials = []
    for move in sorted(moves, key=lambda move: move != usual):  # of equals, the first is chosen
        is_natural = move in (usual, *natural)
        lead = 0 if move == usual else _LEAD
        if not is_natural:
            lead = _GREAT_LEAD if is_glaring(view, move) else _CLEAR_LEAD
        trials.append(_Trial(view, move, judge, clues, lead, is_natural))
    every_trial = [*trials]
    for count in range(1, guesses + 1):
        unsure = [trial for trial in trials if not trial.is_sure]
        is_enough = len(trials) == 1 or sum(trial.steps for trial in every_trial) > _MOST_STEPS
        if not unsure or (is_enough and count > _ENOUGH):
            break
        guess = _guess(view, rng)
        for trial in unsure:
            trial.run(guess, rng)
        if count >= _ENOUGH:
            bar = max(trial.chance for trial in trials) - trailing / count
            best = _best_natural(trials)
            trials = [trial for trial in trials if trial.chance >= bar or trial is best]
    best = _best_natural(trials)
    return {trial.move: max(trial.chance - trial.noise_against(best), 0) for trial in trials}


def _best_natural(trials: list["_Trial"]) -> "_Trial":
    return max(trials, key=lambda trial: (trial.is_natural, trial.chance))


def _guess(view: View, rng: random.Random) -> State:
    """At a challenge most bluffs are guessed again, since most players wouldn't have risked one."""
    guess = sample_state(view, rng)
    for _ in range(_GUESSES if view.phase == "challenge" else 0):
        is_bluff = view.played_on and view.rules.is_bluff(guess.hands[view.turn], *view.played_on)
        if not is_bluff or rng.random() < _WOULD_BLUFF:
            break
        guess = sample_state(view, rng)
    return guess


@attrs.define
class _Trial:
    """Follows one move to the start of the next turn, in guess after guess, and judges it there.

    Where the other hands are known, it goes on to the seat's own next turn.
    """

    view: View
    move: Move
    judge: _Judge
    clues: Clues
    #: The lead that it needs, which is taken off its chance.
    lead: float
    is_natural: bool
    chances: list[float] = attrs.Factory(list)
    #: Whether a decision or a random event has come between the move and the next turn.
    may_vary: bool = False
    #: How many steps it has taken or judged, which is most of its cost.
    steps: int = 0

    @property
    def chance(self) -> float:
        mean = fmean(self.chances)
        if not self.is_natural and mean < 1:
            return mean - self.lead
        return mean - 4 * self.lead * mean * (1 - mean)  # a certain result is beyond doubt

    def noise_against(self, other: "_Trial") -> float:
        """How much of an odd move's lead over the other may be the luck of the guesses."""
        if self.is_natural or len(self.chances) < 2:
            return 0.0
        # A trial that stopped early would have gone on giving the same result.
        count = max(len(self.chances), len(other.chances))
        own, others = (t.chances + t.chances[-1:] * (count - len(t.chances)) for t in (self, other))
        leads = [a - b for a, b in zip(own, others, strict=True)]
        return _STANDARD_ERRORS * stdev(leads) / math.sqrt(count)

    @property
    def is_sure(self) -> bool:
        return not self.may_vary and len(self.chances) >= _ENOUGH and len(set(self.chances)) == 1

    def run(self, guess: State, rng: random.Random) -> None:
        try:
            after = step(guess, self.move)
            self.may_vary |= after.phase != "play" or after._counter != guess._counter
            self.chances.append(self._outcome(after, rng, may_choose=True))
        except UnoError:  # a plugin may miss a secret that the guess lacks
            self.chances.append(0.0)

    def _outcome(self, state: State, rng: random.Random, *, may_choose: bool) -> float:
        """At its own next choice the seat takes the best. All else is by rules of thumb."""
        seat, has_waited = self.move.seat, False
        team = state.team_of(seat)
        places_before = len(self.view.places) if self.view.round_winner is None else 0
        looks_ahead = set(state.in_play) <= set(self.clues.known)
        for _ in range(_LONGEST_TURN):
            self.steps += 1
            if newly_placed := state.places[places_before:] or state.winners:
                return float(newly_placed[0] in team)
            if set(team).isdisjoint(state.in_play):
                return 0.0
            moves = legal_actions(state)
            if looks_ahead and state.phase == "play" and state.to_act != seat:
                has_waited = self.may_vary = True
            if self._stops_at(state, moves, looks_ahead, has_waited):
                break
            if may_choose and not has_waited and state.to_act == seat:
                choices = [m for m in _worth_trying(moves) if not isinstance(m, Draw | Challenge)]
                if 1 < len(choices) <= _MOST_CHOICES:
                    after = (step(state, m) for m in natural_moves(observe(state, seat), choices))
                    return max(self._outcome(each, rng, may_choose=False) for each in after)
            move = moves[0]
            if len(moves) > 1:
                bot = patient_bot if state.to_act == seat else heuristic_bot
                move = bot(observe(state, state.to_act), rng)
            state = step(state, move)
        clues = self.clues._replace(known=[*self.clues.known, *handed_to(state, seat)])
        numbers = features(state, seat, clues, findings_of(state.rules))
        return self.judge(sort_of_table(state), numbers)

    def _stops_at(
        self, state: State, moves: tuple[Move, ...], looks_ahead: bool, has_waited: bool
    ) -> bool:
        """Whether this is the position to judge, which is always the start of a turn.

        A trial that looks ahead stops when the others have moved and the turn has come back. Any
        other stops at once, unless the seat can play again, or is about to be caught.
        """
        seat = self.move.seat
        if state.phase != "play":
            return False
        if looks_ahead:
            return has_waited and state.to_act == seat
        if state.to_act != seat:
            return seat not in state.catchable or seat in state.team_of(state.to_act)
        first = moves[0]  # a wild is listed last, and may be better kept
        return not isinstance(first, Play) or (first.card.color is None and bool(state.colors))
