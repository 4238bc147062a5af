"""`BatchEnv` and `playouts`."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Unpack

import attrs
import numpy as np
import numpy.typing as npt

from .._engine.state import State, not_a_state
from .._model.errors import IllegalActionError, PluginError, SetupError
from .._model.numbers import whole
from .._rules.combining import DEFAULT_VARIANT
from .._rules.keywords import Keywords
from .._rules.rules import Rules
from ..bots import playout
from ..encoding import Encoding, numbers_of
from . import _loops
from ._compiling import compiled, loaded
from ._games import Games, allowed, streams_of

_PLAYOUTS_AT_ONCE = 100_000  # Python can notice a Ctrl-C only between these runs.


@attrs.frozen(eq=False, repr=False)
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

    def __repr__(self) -> str:
        """Leave out the observations and the masks, because they would show hands."""
        return f"<Batch of {len(self.done)} games>"


class BatchEnv:
    """Many single rounds side by side. A finished round is dealt again, and UNO is always said.

    :param games: How many, at most 262,144.
    :param seed: Fixes every deal. They are not the deals that `new_game` makes of that seed.
    :param threads: How many share the games, which changes no result. By default it is one for
        each 1,024 games, up to the number of cores.
    :param setup: The other arguments of `new_game`.
    :raises SetupError: If the rules have anything that the batch doesn't cover.
    """

    #: What is being played.
    rules: Rules
    #: How its views and moves are numbered.
    encoding: Encoding

    def __init__(
        self,
        games: int,
        players: int | Sequence[str] = 2,
        variant: object = DEFAULT_VARIANT,
        *,
        seed: int | str | None = None,
        dealer: int | None = None,
        threads: int | None = None,
        **setup: Unpack[Keywords],
    ) -> None:
        self._games = Games(games, players, variant, seed, dealer, threads, setup)
        self.rules, self.encoding = self._games.rules, self._games.encoding
        self._is_dealt = False

    def reset(self, *, seed: int | str | None = None) -> Batch:
        """Deal every game anew. With a seed, start over as if it had been given at first."""
        if seed is not None:
            self._games.seed(seed)
        return self._advance(np.full(self._games.count, _loops.DEAL, np.int64))

    def step(self, actions: npt.ArrayLike) -> Batch:
        """Make one numbered move in each game.

        :raises IllegalActionError: If any is masked. It names the game, and no game changes.
        """
        if not self._is_dealt:
            raise SetupError("Call reset before the first step, and after one that was cut short.")
        moves = numbers_of(actions, self._games.count)
        is_allowed = allowed(self._games.bits, moves)
        if not is_allowed.all():
            game = is_allowed.argmin()
            mask = np.flatnonzero(np.unpackbits(self._games.bits[game], bitorder="little")).tolist()
            why = f"{moves[game]} is not an action in game {game} now. The mask allows {mask}."
            raise IllegalActionError("masked_action", why)
        return self._advance(moves)

    def _advance(self, actions: npt.NDArray[np.int64]) -> Batch:
        games = self._games
        results = (
            np.empty((games.count, self.encoding.size), np.float32),
            np.empty((games.count, self.encoding.actions), np.int8),
            np.empty(games.count, np.int64),
            np.zeros((games.count, games.seats), np.float32),
            np.zeros(games.count, np.bool_),
        )
        self._is_dealt = False  # If this step is interrupted, its rewards are never told.
        games.run(_loops.step_all, games.count, actions, (*results, games.bits))
        self._is_dealt = True
        return Batch(*results)


def playouts(state: State, count: int, *, seed: int | str | None = None) -> npt.NDArray[np.int64]:
    """Finish this round ``count`` times, with everyone playing as in `playout`.

    Return how often each seat won. As there, the draw pile keeps its order until a reshuffle.

    :raises SetupError: If the rules have anything that the batch doesn't cover.
    """
    return counted_playouts(state, count, seed)[0]


def counted_playouts(state: State, count: int, seed: object) -> tuple[npt.NDArray[np.int64], int]:
    """Return the wins, and the number of turns that the kernel played, which a benchmark needs."""
    if type(state) is not State:
        raise not_a_state(state)
    count = whole("count", count, 0, 10**12)
    rules, _ = compiled(state.rules, max(len(state.in_play), 2), 0)
    wins, turns = np.zeros(len(state.players), np.int64), 0
    streams = streams_of(seed, count // _PLAYOUTS_AT_ONCE + 1)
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
            at_once = min(count - done, _PLAYOUTS_AT_ONCE)
            played = _loops.play_out_all(start, rules, at_once, in_play)
            if played < 0:
                raise PluginError(f"A round of {state.rules} does not end. Run check_variant.")
            turns += played
        wins[[*state.in_play]] = in_play
    return wins, turns
