"""Many of `SingleAgentEnv` at once, on the compiled batch. It also needs the extra ``batch``."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Unpack

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from .._engine.setup import checked_key
from .._model.errors import IllegalActionError, SetupError, show
from .._model.numbers import whole
from .._rules.combining import DEFAULT_VARIANT
from .._rules.keywords import Keywords
from ..batch import _layout, _loops
from ..batch._games import Games, allowed
from ..bots import random_bot
from ..encoding import check_version, numbers_of
from ..simulation import BotError
from ._env import spaces_of
from ._single import MOST_DEALS
from ._vectors import NEEDS_A_RESET, Seeds, answer_of, games_to_reset, reads_views, seeds_of

__all__ = ["BatchVectorEnv"]

#: Opponents who are asked so many times in a row are taken never to let the agent move.
_MOST_ASKINGS = 1_000


class BatchVectorEnv(VectorEnv[dict[str, Any], Any, Any]):
    """One agent in each of many rounds, with the spaces of `SingleAgentEnv`.

    A finished episode is dealt again in the next step, which ignores its action. UNO is always
    said. A masked action loses its episode, as in `SingleAgentEnv`. If an opponent raises an
    exception, every game must be reset before the next step.

    :param opponents: One for each other seat, leftwards from the agent. `random_bot` plays in
        compiled code. Any other is a function ``(observations, action_masks) -> actions``, which
        gets one row for each game in which it is to act.
    :param seat: The agent's seat. By default it is drawn anew for each episode.
    :param seed: Used by the first ``reset`` that has none of its own.
    :param max_steps: An episode is truncated on the agent's first turn after so many moves.
    :param max_episode_steps: The same for the agent's own moves, as Gymnasium counts.
    :param threads: As for `BatchEnv`.
    :param setup: The other arguments of `new_game`.
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        opponents: Sequence[Callable[..., Any]] = (random_bot,),
        variant: object = DEFAULT_VARIANT,
        *,
        seat: int | None = None,
        seed: Seeds = None,
        max_steps: int = 100_000,
        max_episode_steps: int | None = None,
        dealer: int | None = None,
        threads: int | None = None,
        version: int = 1,
        render_mode: None = None,
        **setup: Unpack[Keywords],
    ) -> None:
        check_version(version)
        if render_mode is not None:
            raise SetupError("A BatchVectorEnv has no render_mode.")
        self._opponents = _checked(opponents)
        self._is_random = np.array([False, *(bot is random_bot for bot in opponents)])
        players = len(opponents) + 1
        self._games = games = Games(num_envs, players, variant, None, dealer, threads, setup)
        self._seat = _layout.NOBODY if seat is None else whole("seat", seat, 0, len(opponents))
        self._seed_games(seeds_of(seed, games.count), range(games.count))
        self._max_steps = whole("max_steps", max_steps, 1, 10**9)
        own_steps = 10**9 if max_episode_steps is None else max_episode_steps
        self._max_own_steps = whole("max_episode_steps", own_steps, 1, 10**9)

        self.num_envs = games.count
        #: How its views and moves are numbered.
        self.encoding = games.encoding
        self.single_observation_space, self.single_action_space = spaces_of(games.encoding)
        self.observation_space = batch_space(self.single_observation_space, games.count)
        self.action_space = batch_space(self.single_action_space, games.count)
        self._observations = np.zeros((games.count, games.encoding.size), np.float32)
        self._masks = np.zeros((games.count, games.encoding.actions), np.int8)
        self._agents = np.zeros(games.count, np.int64)
        self._own_steps = np.zeros(games.count, np.int64)
        self._has_ended = np.zeros(games.count, np.bool_)
        self._is_ready = False

    def reset(
        self, *, seed: Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """Deal, and let the opponents move until the agent is to act.

        :param seed: A list with a seed or ``None`` for each game. One number stands for the list
            ``[seed, seed + 1, ...]``. A game's episodes follow from its own seed alone.
        :param options: With a ``"reset_mask"``, an array of booleans, only those games are dealt.
        """
        seeds = seeds_of(seed, self.num_envs)
        is_dealt = games_to_reset(options, self.num_envs, is_ready=self._is_ready)
        super().reset(seed=seeds[0])
        games = np.flatnonzero(is_dealt)
        self._is_ready = False
        self._seed_games(seeds, games.tolist())
        self._deal(games)
        self._has_ended[games] = False
        self._is_ready = True
        return self._seen(), {"seat": self._agents * is_dealt, "_seat": is_dealt}

    def step(self, actions: Any) -> tuple[dict[str, Any], Any, Any, Any, dict[str, Any]]:
        """Make one numbered move in each running game, and deal the others anew.

        :raises SetupError: If it has not been reset.
        """
        if not self._is_ready:
            raise SetupError(NEEDS_A_RESET)
        games, is_running = self._games, ~self._has_ended
        moves = numbers_of(actions, self.num_envs)
        is_masked = is_running & ~allowed(games.bits, moves)
        moving = np.flatnonzero(is_running & ~is_masked)
        self._is_ready = False  # If this step fails, the episodes that it ended are never told.
        self._own_steps[is_running] += 1
        self._advance(moving, moves[moving])
        self._deal(np.flatnonzero(self._has_ended))

        records = games.records
        is_over = records["phase"] == _layout.OVER
        won = games.rule_sets["rewards"][0, records["winner"], self._agents]
        rewards = np.where(is_masked, -1.0, np.where(is_over, won, 0.0))
        is_waiting = ~is_over & (records["to_act"] != self._agents)
        terminated = is_over | is_masked
        truncated = (is_waiting | (records["moves_made"] >= self._max_steps)) & ~terminated
        truncated |= self._own_steps >= self._max_own_steps  # Gymnasium's TimeLimit does the same.
        if is_waiting.any():  # These rows were written for an opponent, and show its hand.
            waiting = np.flatnonzero(is_waiting)
            _loops.show_agents(records, games.rule_sets, waiting, self._agents, self._observations)
            self._masks[is_waiting] = 0
        self._has_ended, self._is_ready = terminated | truncated, True
        info = self._info(seat=self._agents.copy(), masked_action=is_masked)
        return self._seen(), rewards, terminated, truncated, info

    def action_masks(self) -> Any:
        """The present masks as booleans."""
        return self._masks.astype(bool)

    def _seen(self) -> dict[str, Any]:
        return {"action_mask": self._masks.copy(), "observation": self._observations.copy()}

    def _info(self, **arrays: Any) -> dict[str, Any]:
        """Gymnasium wants to be told which games have each entry. Here all do."""
        return arrays | {f"_{name}": np.ones(self.num_envs, np.bool_) for name in arrays}

    def _seed_games(self, seeds: Sequence[int | None], games: Iterable[int]) -> None:
        streams = self._games.records["random"]
        for game in games:
            if seeds[game] is not None:
                streams[game] = int(checked_key(seeds[game])[:16], 16)

    def _deal(self, games: Any) -> None:
        self._own_steps[games] = 0
        for _ in range(MOST_DEALS):  # A round can end before the agent has had a move.
            if not len(games):
                return
            self._agents[games] = self._seat
            self._advance(games, np.full(len(games), _loops.DEAL, np.int64))
            records = self._games.records
            is_over = records["phase"][games] == _layout.OVER
            is_over |= records["moves_made"][games] >= self._max_steps
            games = games[is_over | (records["to_act"][games] != self._agents[games])]
        raise SetupError(f"In {MOST_DEALS} episodes the agent never had a move.")

    def _advance(self, games: Any, actions: Any) -> None:
        """Make these games' moves, and then the opponents', until the agent is to act."""
        records = self._games.records
        results = (self._observations, self._masks, self._games.bits)
        for _ in range(_MOST_ASKINGS):
            if not len(games):
                return
            moves = (games, actions, self._agents, self._is_random)
            self._games.run(_loops.step_some, len(games), moves, results)
            distance = (records["to_act"][games] - self._agents[games]) % self._games.seats
            is_asked = (records["phase"][games] != _layout.OVER) & ~self._is_random[distance]
            is_asked &= distance > 0
            games, distance = games[is_asked], distance[is_asked]
            actions = np.zeros(len(games), np.int64)
            for number in np.unique(distance - 1):
                actions[distance == number + 1] = self._ask(number, games[distance == number + 1])

    def _ask(self, number: int, games: Any) -> Any:
        chosen = answer_of(self._opponents[number], self._observations[games], self._masks[games])
        try:
            actions = numbers_of(chosen, len(games))
        except IllegalActionError as error:
            raise BotError(f"Opponent {number} gave no actions: {error}") from error
        if not allowed(self._games.bits[games], actions).all():
            raise BotError(f"Opponent {number} chose an action that its mask doesn't allow.")
        return actions


def _checked(opponents: object) -> tuple[Callable[..., Any], ...]:
    wanted = "a list of random_bot, or of functions (observations, action_masks) -> actions"
    if not isinstance(opponents, Sequence) or not all(map(callable, opponents)):
        raise SetupError(f"opponents must be {wanted}, not {show(opponents)}.")
    if any(bot is not random_bot and reads_views(bot) for bot in opponents):
        cure = "For a bot that reads views, use gymnasium.make_vec."
        raise SetupError(f"opponents must be {wanted}. {cure}")
    return tuple(opponents)
