"""What ``gymnasium.make_vec`` makes: many of the game that ``gymnasium.make`` would make.

The compiled batch plays them where it has that very game, and the engine plays all the others.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import SyncVectorEnv, VectorEnv
from gymnasium.wrappers import TimeLimit

from .._model.errors import SetupError, show
from .._model.numbers import whole
from .._rules.rules import Rules
from ..bots import random_bot
from ..encoding import numbers_of
from ..simulation import BotError
from ._single import SingleAgentEnv
from ._vectors import NEEDS_A_RESET, Seeds, answer_of, games_to_reset, reads_views, seeds_of

#: The keywords of `SingleAgentEnv` that are neither rules nor opponents.
_TABLE = ("seat", "dealer", "max_steps", "render_mode")


def make_vec(
    num_envs: int = 1,
    *,
    seed: Seeds = None,
    max_episode_steps: int | None = None,
    threads: int | None = None,
    **setup: Any,
) -> VectorEnv[Any, Any, Any]:
    """Make the games. A `SingleAgentEnv` reads the setup first, so the keywords mean the same."""
    count = whole("num_envs", num_envs, 1, 2**18)
    limit = None if max_episode_steps in (None, -1) else max_episode_steps
    model = SingleAgentEnv(**setup)
    opponents, rules = model._opponents, model._table.game.rules
    table = {name: setup[name] for name in _TABLE if name in setup}
    if model.render_mode is None and _is_the_same_in_a_batch(opponents, rules):
        from .vector import BatchVectorEnv

        return BatchVectorEnv(
            count, opponents, rules, seed=seed, max_episode_steps=limit, threads=threads, **table
        )

    bots = [
        bot if reads_views(bot) else model.encoding.bot(functools.partial(_for_one_game, bot))
        for bot in opponents
    ]

    def make(seed: int | None) -> gymnasium.Env[Any, Any]:
        env = SingleAgentEnv(bots, rules, seed=seed, **table)
        if limit is None:
            return env
        return TimeLimit(env, whole("max_episode_steps", limit, 1, 10**9))

    return EngineVectorEnv([functools.partial(make, one) for one in seeds_of(seed, count)])


def _is_the_same_in_a_batch(opponents: Sequence[Callable[..., Any]], rules: Rules) -> bool:
    """A batch has no bot but the random one, plays single rounds, and lets nobody forget UNO."""
    if not rules.single_round or any(b is not random_bot and reads_views(b) for b in opponents):
        return False
    try:
        from ..batch._compiling import compiled

        return bool(compiled(rules, len(opponents) + 1, 0)[0]["uno_is_said"][0])
    except (ImportError, SetupError):  # Numba is missing, or the rules are not covered.
        return False


def _for_one_game(opponent: Callable[..., Any], observation: Any, mask: Any) -> Any:
    chosen = answer_of(opponent, observation[None], mask[None])
    if np.shape(chosen) != (1,):
        raise BotError(f"An opponent must give one action for each row, not {show(chosen)}.")
    return np.asarray(chosen)[0]


class EngineVectorEnv(SyncVectorEnv):
    """Gymnasium's loop over environments, with the attributes and refusals of `BatchVectorEnv`."""

    def __init__(self, makers: Sequence[Callable[[], gymnasium.Env[Any, Any]]]) -> None:
        super().__init__(makers)
        self.encoding = self.envs[0].get_wrapper_attr("encoding")
        self._is_ready = False

    def reset(self, *, seed: Seeds = None, options: dict[str, Any] | None = None) -> Any:
        seeds: Any = seeds_of(seed, self.num_envs)
        mask = games_to_reset(options, self.num_envs, is_ready=self._is_ready)
        self._is_ready = False
        results = super().reset(seed=seeds, options={"reset_mask": mask})
        self._is_ready = True
        return results

    def step(self, actions: Any) -> Any:
        if not self._is_ready:
            raise SetupError(NEEDS_A_RESET)
        moves = numbers_of(actions, self.num_envs)
        self._is_ready = False  # If this step fails, the episodes that it ended are never told.
        results = super().step(moves)
        self._is_ready = True
        return results

    def action_masks(self) -> Any:
        """The present masks as booleans."""
        return np.array(self.call("action_masks"))
