"""`BatchEnv` and `playouts`."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any, Unpack

import attrs
import numpy as np
import numpy.typing as npt

from .._game.game import State, not_a_state
from .._game.setup import checked_key, new_game
from .._rules.combining import DEFAULT_VARIANT, rule_set
from .._rules.keywords import Keywords
from .._rules.rules import Rules
from .._values.errors import IllegalActionError, PluginError, SetupError, show
from .._values.numbers import whole
from ..bots import playout
from ..encoding import Encoding, plain_numbers
from . import _layout, _loops
from ._compiling import compiled, loaded

_MOST_GAMES = 2**18
_PLAYOUTS_AT_ONCE = 100_000  # between these, Python gets to see a Ctrl-C


@attrs.frozen(eq=False)
class Batch:
    """What the games look like now. Each array has one row for each game, and is yours to keep."""

    #: The observation of the seat to act.
    observation: npt.NDArray[np.float32]
    #: 1 for each action that the seat to act may take.
    action_mask: npt.NDArray[np.int8]
    #: The seat to act.
    to_act: npt.NDArray[np.int64]
    #: By seat, the rewards of a round that has just ended, and otherwise 0.
    rewards: npt.NDArray[np.float32]
    #: Whether a round has just ended. The other arrays then show the new round.
    done: npt.NDArray[np.bool_]


def _streams(seed: object, count: int) -> Any:
    key = int(checked_key(plain_numbers(seed)), 16)
    return np.random.SeedSequence(key).generate_state(count, np.uint64)


class BatchEnv:
    """Many single rounds side by side. A finished round is dealt again, and UNO is always said.

    :param games: How many, at most 262,144.
    :param seed: Fixes every deal. They are not the deals that `new_game` makes of that seed.
    :param setup: The other arguments of `new_game`.
    :raises SetupError: If the rules have anything that the batch doesn't cover.
    """

    #: What is being played.
    rules: Rules
    #: How its views and moves are numbered: `Encoding` with ``version=1``.
    encoding: Encoding

    def __init__(
        self,
        games: int,
        players: int | Sequence[str] = 2,
        variant: object = DEFAULT_VARIANT,
        *,
        seed: int | str | None = None,
        dealer: int | None = None,
        **setup: Unpack[Keywords],
    ) -> None:
        setup, dealer = plain_numbers(setup), plain_numbers(dealer)
        if setup.pop("single_round", True) is not True:
            raise SetupError(
                "A batch plays single rounds. For whole games, use uno_rules.pettingzoo."
            )
        if not isinstance(variant, Rules):
            setup["single_round"] = True
        self.rules = rule_set(variant, **setup)
        trial = new_game(plain_numbers(players), self.rules, dealer=dealer, seed=0)
        self._seats = len(trial.players)
        self._rules, self.encoding = compiled(self.rules, self._seats, trial.dealer)
        count = whole("games", plain_numbers(games), 1, _MOST_GAMES)
        self._games = np.zeros(count, _layout.GAME)
        self._games["random"] = _streams(seed, count)
        self._is_dealt = False

    def reset(self, *, seed: int | str | None = None) -> Batch:
        """Deal every game anew. With a seed, start over as if it had been given at first."""
        if seed is not None:
            self._games["random"] = _streams(seed, len(self._games))
        self._is_dealt = True
        return self._advance(np.full(len(self._games), -1, np.int64))

    def step(self, actions: npt.ArrayLike) -> Batch:
        """Make one numbered move in each game.

        :raises IllegalActionError: If any is masked. It names the game, and no game changes.
        """
        if not self._is_dealt:
            raise SetupError("Call reset before the first step.")
        games = len(self._games)
        try:
            numbers = np.asarray(actions)
        except ValueError:  # rows of different lengths
            numbers = np.zeros(0)
        if numbers.shape != (games,) or numbers.dtype.kind not in "iu":
            why = f"actions must be {games} whole numbers, one for each game, not {show(actions)}."
            raise IllegalActionError("malformed_action", why)
        moves, mask = numbers.astype(np.int64), np.zeros(self.encoding.actions, np.int8)
        game = _loops.first_masked(self._games, self._rules, moves, mask)
        if game >= 0:
            mask[:] = 0
            _loops.fill_mask(self._games[game], self._rules[0], mask)
            allowed = np.flatnonzero(mask).tolist()
            why = f"{numbers[game]} is not an action in game {game} now. The mask allows {allowed}."
            raise IllegalActionError("masked_action", why)
        return self._advance(moves)

    def _advance(self, actions: npt.NDArray[np.int64]) -> Batch:
        games = len(actions)
        results = (
            np.empty((games, self.encoding.size), np.float32),
            np.zeros((games, self.encoding.actions), np.int8),
            np.zeros(games, np.int64),
            np.zeros((games, self._seats), np.float32),
            np.zeros(games, np.bool_),
        )
        _loops.step_all(self._games, self._rules, actions, results)
        return Batch(*results)


def playouts(state: State, count: int, *, seed: int | str | None = None) -> npt.NDArray[np.int64]:
    """Finish this round ``count`` times, with everyone playing as in `playout`.

    Return how often each seat won. As there, the draw pile keeps its order until a reshuffle.

    :raises SetupError: If the rules have anything that the batch doesn't cover.
    """
    return counted_playouts(state, count, seed)[0]


def counted_playouts(state: State, count: int, seed: object) -> tuple[npt.NDArray[np.int64], int]:
    """The wins, and for the benchmark the turns that the kernel played."""
    if type(state) is not State:
        raise not_a_state(state)
    count = whole("count", plain_numbers(count), 0, 10**12)
    rules, _ = compiled(state.rules, max(len(state.in_play), 2), 0)
    wins, turns = np.zeros(len(state.players), np.int64), 0
    streams = _streams(seed, count // _PLAYOUTS_AT_ONCE + 1)
    if state.round_winner is not None or state.is_over:
        wins[state.to_act if state.round_winner is None else state.round_winner] = count
    elif (start := loaded(state)) is None:
        rng = random.Random(int(streams[0]))
        for _ in range(count):
            wins[playout(state, rng).round_winner] += 1
    else:
        in_play = np.zeros(len(state.in_play), np.int64)
        for done, stream in zip(range(0, count, _PLAYOUTS_AT_ONCE), streams, strict=False):
            start["random"] = stream
            played = _loops.play_out_all(
                start, rules, min(count - done, _PLAYOUTS_AT_ONCE), in_play
            )
            if played < 0:
                raise PluginError(f"A round of {state.rules} does not end. Run check_variant.")
            turns += played
        wins[[*state.in_play]] = in_play
    return wins, turns
