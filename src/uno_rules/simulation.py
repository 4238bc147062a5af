"""Many games between bots, on one core or on any `concurrent.futures` executor."""

from __future__ import annotations

import itertools
import math
import numbers
import pickle
import random
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from typing import Any, Unpack

import attrs

from ._engine.legality import legal_actions
from ._engine.round import ranks
from ._engine.setup import check_progress, new_game, run_seed
from ._engine.step import step
from ._engine.views import observe
from ._model.actions import Action, Choose, Draw, Play
from ._model.errors import PluginError, SetupError, UnoError, show
from ._model.numbers import whole
from ._rules.combining import DEFAULT_VARIANT, rule_set
from ._rules.keywords import Keywords
from ._rules.rules import Rules
from .bots import Bot, heuristic_bot, random_bot

__all__ = ["BotError", "Lengths", "Result", "interval", "simulate"]

_WINDOW = 64  # batches submitted and not yet counted
_SEEDS_KEPT = 10


class BotError(UnoError):
    """A bot raised an exception or made an illegal move. The message names the game's seed."""


def interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for a rate.

    :raises SetupError: Unless ``successes`` is a number from 0 to ``trials``.

    >>> [round(end, 2) for end in interval(60, 100)]
    [0.5, 0.69]
    """
    are_numbers = isinstance(successes, numbers.Real) and isinstance(trials, numbers.Real)
    if not (are_numbers and 0 <= successes <= trials <= 2**53):
        raise SetupError(
            f"interval takes from 0 to trials successes, not {show(successes)} of {show(trials)}."
        )
    if not trials:
        return 0.0, 1.0
    z, won, count = 1.959964, float(successes), float(trials)  # NumPy's integers would overflow
    spread = z * math.sqrt(won * (count - won) / count + z * z / 4)
    low, high = ((won + z * z / 2 + sign * spread) / (count + z * z) for sign in (-1, 1))
    return max(low, 0.0), min(high, 1.0)


@attrs.frozen
class Lengths:
    """A summary of whole numbers, kept as exact sums so that the order of adding doesn't matter."""

    #: How many were measured.
    count: int = 0
    #: Their sum.
    total: int = 0
    #: The sum of their squares.
    squares: int = 0
    #: The smallest, or 0.
    shortest: int = 0
    #: The largest, or 0.
    longest: int = 0

    @property
    def mean(self) -> float:
        """The mean, or 0."""
        return self.total / self.count if self.count else 0.0

    @property
    def deviation(self) -> float:
        """The sample's standard deviation, or 0."""
        pairs = self.count * (self.count - 1)
        return math.sqrt((self.count * self.squares - self.total**2) / pairs) if pairs else 0.0

    def __add__(self, other: Lengths) -> Lengths:
        if not (self.count and other.count):
            return self if self.count else other
        sums = (self.count + other.count, self.total + other.total, self.squares + other.squares)
        return Lengths(*sums, min(self.shortest, other.shortest), max(self.longest, other.longest))


@attrs.frozen
class Result:
    """What `simulate` found.

    A turn is a card played from hand, or a draw with whatever follows it.
    """

    #: The run's seed. Game ``n``, counted from 0, is ``new_game(seed=f"{seed}/{n}")``.
    seed: int | str
    #: The games played, those cut off included.
    games: int
    #: The games won, by bot. A shared win counts for each winner.
    wins: tuple[int, ...]
    #: The games won, by seat. With the default dealer, seat 0 starts.
    seat_wins: tuple[int, ...]
    #: The games that were cut off. They count in no other figure.
    unfinished: int = 0
    #: The seeds of the first ten of those.
    unfinished_seeds: tuple[str, ...] = ()
    #: The turns in a round.
    round_turns: Lengths = Lengths()
    #: The turns in a game.
    game_turns: Lengths = Lengths()
    #: The rounds in a game.
    game_rounds: Lengths = Lengths()
    #: The bots of each team, as they sit in the first game. Without teams, each bot is one.
    teams: tuple[tuple[int, ...], ...] = ()
    #: The games won, by team.
    team_wins: tuple[int, ...] = ()
    #: By bot, the sum of its places in all rounds. See `mean_places`.
    place_totals: tuple[float, ...] = ()

    @property
    def mean_places(self) -> tuple[float, ...]:
        """By bot, its mean place in a round, from 1. Those without a place share the rest."""
        return tuple(total / max(self.round_turns.count, 1) for total in self.place_totals)

    @property
    def finished(self) -> int:
        """The games that had a winner: what to divide `wins` by, and to pass to `interval`."""
        return self.games - self.unfinished

    def __add__(self, other: Result) -> Result:
        return Result(
            seed=self.seed,
            games=self.games + other.games,
            wins=_sums(self.wins, other.wins),
            seat_wins=_sums(self.seat_wins, other.seat_wins),
            unfinished=self.unfinished + other.unfinished,
            unfinished_seeds=(self.unfinished_seeds + other.unfinished_seeds)[:_SEEDS_KEPT],
            round_turns=self.round_turns + other.round_turns,
            game_turns=self.game_turns + other.game_turns,
            game_rounds=self.game_rounds + other.game_rounds,
            teams=self.teams or other.teams,
            team_wins=_sums(self.team_wins, other.team_wins),
            place_totals=_sums(self.place_totals, other.place_totals),
        )


def _sums(first: Sequence[Any], second: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(a + b for a, b in itertools.zip_longest(first, second, fillvalue=0))


def simulate(
    bots: Sequence[Bot],
    games: int,
    *,
    executor: Executor | None = None,
    variant: object = DEFAULT_VARIANT,
    seed: int | str | None = None,
    dealer: int | None = None,
    max_steps: int = 100_000,
    progress: Callable[[int], object] | None = None,
    **setup: Unpack[Keywords],
) -> Result:
    """Play games between these bots. In game ``n``, bot ``b`` has the seat ``(b + n) % len(bots)``.

    :param executor: Plays batches of games, and changes no result. For other processes, bots and
        plugins must be importable there.
    :param seed: Fixes the deals and the bots' ``rng``. Without one, the result tells the seed it
        had.
    :param max_steps: A game is cut off after this many.
    :param progress: Called with the number of games done so far.
    :param setup: `new_game`'s other arguments.
    :raises BotError: If a bot fails.
    :raises SetupError: If an argument is wrong, or the rules don't combine.

    >>> from uno_rules.bots import heuristic_bot, random_bot
    >>> result = simulate([heuristic_bot, random_bot], 10, single_round=True, seed=1)
    >>> result.games, sum(result.wins)
    (10, 10)
    """
    if not isinstance(bots, Sequence) or not all(map(callable, bots)):
        raise SetupError(
            f"bots must be a list of functions (view, rng) -> action, not {show(bots)}."
        )
    check_progress(progress)
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        wanted = "an executor, such as ProcessPoolExecutor(4)"
        raise SetupError(f"executor must be {wanted}, not {show(executor)}.")
    seed = run_seed(seed)
    rules, max_steps = rule_set(variant, **setup), whole("max_steps", max_steps, 1, 10**9)
    run = _Run(tuple(bots), rules, seed, dealer, max_steps)
    new_game(len(bots), run.rules, dealer=dealer, seed=0)  # refuse a wrong set-up here and now
    games = whole("games", games, 0, 10**12)
    size = min(max(games // 100, 1), 200 if rules.single_round else 20)
    batches = ((start, min(start + size, games)) for start in range(0, games, size))
    total = run.play(0, 0)
    results: Iterator[Result]
    if executor is None:
        results = itertools.starmap(run.play, batches)
    else:
        results = _spread(run, batches, executor)
    for result in results:
        total += result
        if progress:
            progress(total.games)
    return total


def _spread(run: _Run, batches: Iterable[tuple[int, int]], executor: Executor) -> Iterator[Result]:
    """Results in order.

    Only `submit` is used, and within a window: not every executor takes more.
    """
    window: deque[Future[Result]] = deque()
    try:
        for batch in batches:
            window.append(executor.submit(run.play, *batch))
            if len(window) == _WINDOW:
                yield window.popleft().result()
        while window:
            yield window.popleft().result()
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise SetupError(
            f"The executor can't take these bots and plugins; put them in a module. {error}"
        ) from error
    finally:
        for future in window:
            future.cancel()


@attrs.frozen(eq=False)
class _Run:
    bots: tuple[Bot, ...]
    rules: Rules
    seed: int | str
    dealer: int | None
    max_steps: int

    def play(self, start: int, stop: int) -> Result:
        teams = self.rules._lookups.teams[len(self.bots)]
        zeros = (0,) * len(self.bots)
        nothing = Result(
            self.seed, 0, zeros, zeros, teams=teams, team_wins=(0,) * len(teams), place_totals=zeros
        )
        return sum(map(self._game, range(start, stop)), nothing)

    def _game(self, number: int) -> Result:
        seed, seats = f"{self.seed}/{number}", range(len(self.bots))
        seated = [(seat - number) % len(seats) for seat in seats]
        rngs = [random.Random(f"{seed}/{seat}") for seat in seats]
        state = new_game(len(seats), self.rules, dealer=self.dealer, seed=seed)
        rounds, turns = [], 0
        places: tuple[float, ...] = ()
        while not state.winners and state.tick < self.max_steps:
            seat = state.to_act
            try:
                bot, moves = self.bots[seated[seat]], legal_actions(state)
                # Our own bots make a forced move without looking, and take no chance for it.
                is_ours = bot is heuristic_bot or bot is random_bot
                if is_ours and len(moves) == 1 and type(moves[0]) is not Choose:
                    action: Action = moves[0]
                else:
                    action = bot(observe(state, seat), rngs[seat])
                turns += type(action) is Draw or (type(action) is Play and state.phase != "drawn")
                state = step(state, action) if is_ours else step(state, action, by=seat)
            except Exception as error:
                where = f"in seat {seat}, at step {state.tick + 1} of the game with seed {seed!r}"
                if isinstance(error, PluginError):
                    raise PluginError(f"{error} That was {where}.") from error
                raise BotError(
                    f"Bot {seated[seat]} failed {where}: {type(error).__name__}: {error}"
                ) from error
            if state.round_winner is not None:
                places = _sums(places, ranks(state))
                rounds.append(turns)
                turns = 0
        seat_wins = tuple(int(seat in state.winners) for seat in seats)
        if not state.winners:
            return Result(self.seed, 1, seat_wins, seat_wins, 1, (seed,))
        wins = tuple(seat_wins[seated.index(bot)] for bot in seats)
        return Result(
            seed=self.seed,
            games=1,
            wins=wins,
            seat_wins=seat_wins,
            round_turns=_lengths(rounds),
            game_turns=_lengths([sum(rounds)]),
            game_rounds=_lengths([len(rounds)]),
            team_wins=tuple(max(wins[bot] for bot in team) for team in state.teams),
            place_totals=tuple(places[seated.index(bot)] for bot in seats),
        )


def _lengths(values: Sequence[int]) -> Lengths:
    squares = sum(value * value for value in values)
    return Lengths(len(values), sum(values), squares, min(values), max(values))
