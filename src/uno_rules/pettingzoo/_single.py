"""The single-agent environment, for Gymnasium."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any, Unpack

import gymnasium
import numpy as np

from .._engine.views import observe
from .._model.errors import IllegalActionError, SetupError, show
from .._model.numbers import whole
from .._rules.combining import DEFAULT_VARIANT
from ..bots import Bot, heuristic_bot
from ..encoding import plain_numbers
from ..simulation import BotError
from ._env import TableSettings, UnoEnv
from ._rendering import as_pixels, as_text

MOST_DEALS = 1_000
#: A truncated episode waits this many steps for the agent's turn, which may never come again.
_LONGEST_OVERTIME = 1_000


class SingleAgentEnv(gymnasium.Env[dict[str, Any], Any]):
    """One agent against bots, with the observations, actions and rewards of `UnoEnv`.

    Gymnasium expects any action to be accepted. So here a masked action loses the episode: the
    reward is -1, and ``info["masked_action"]`` is true.

    :param opponents: A bot for each other seat, leftwards from the agent.
    :param seat: The agent's seat. By default it is drawn anew for each episode.
    :param render_mode: ``"ansi"``, ``"human"``, or ``"rgb_array"`` for a small plain picture.
    :param setup: The other arguments of `UnoEnv`, such as ``house_rules``.
    """

    metadata = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponents: Sequence[Bot] = (heuristic_bot,),
        variant: object = DEFAULT_VARIANT,
        *,
        seat: int | None = None,
        render_mode: str | None = None,
        seed: int | None = None,
        **setup: Unpack[TableSettings],
    ) -> None:
        if not isinstance(opponents, Sequence) or not all(map(callable, opponents)):
            raise SetupError(f"opponents must be a list of bots, not {show(opponents)}.")
        self._opponents, self._first_seed = tuple(opponents), plain_numbers(seed)
        text_mode = None if render_mode == "rgb_array" else render_mode
        self._table = table = UnoEnv(len(opponents) + 1, variant, render_mode=text_mode, **setup)
        #: The states since the agent last chose, for `render`.
        self._steps = [table.game]
        self._fixed_seat = None if seat is None else whole("seat", seat, 0, len(opponents))
        self._seat, self._rng, self._is_running = 0, random.Random(), False
        #: How its views and moves are numbered.
        self.encoding = table.encoding
        self.render_mode = render_mode
        self.observation_space = table.observation_space("player_0")
        self.action_space = table.action_space("player_0")

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """Deal, and let the bots move until the agent is to act. ``info["seat"]`` is its seat.

        :raises SetupError: If the agent gets no move in many deals.
        """
        super().reset(seed=self._first_seed if seed is None else plain_numbers(seed))
        self._first_seed, self._is_running = None, False
        for _ in range(MOST_DEALS):  # A round can end before the agent has had a move.
            deal, chance, seat = self.np_random.integers(2**62, size=3).tolist()
            seats = len(self._opponents) + 1
            self._seat = seat % seats if self._fixed_seat is None else self._fixed_seat
            self._rng.seed(chance)
            self._table.reset(seed=deal)
            self._let_the_bots_move()
            if self._is_running:
                return self._table.observe(self._agent), {"seat": self._seat}
        raise SetupError(f"In {MOST_DEALS} episodes the agent never had a move.")

    def step(self, action: Any) -> tuple[dict[str, Any], float, bool, bool, dict[str, Any]]:
        """Make the numbered move, and let the bots move until the agent is to act again.

        :raises IllegalActionError: If the action is not one whole number.
        :raises SetupError: If no episode is running.
        """
        table, agent = self._table, self._agent
        if not self._is_running:
            raise SetupError("No episode is running. Call reset first.")
        number = action.item() if getattr(action, "size", None) == 1 else action
        if not hasattr(number, "__index__") or np.ndim(number):
            why = f"An action is one whole number, not {show(action)}."
            raise IllegalActionError("malformed_action", why)
        try:
            table.step(number)
        except IllegalActionError:
            self._is_running = False
            return table.observe(agent), -1.0, True, False, {"masked_action": True}
        self._let_the_bots_move()
        ended = table.terminations[agent], not (self._is_running or table.terminations[agent])
        return table.observe(agent), table.rewards[agent], *ended, {"masked_action": False}

    def action_masks(self) -> Any:
        """The present mask as booleans, under the name that maskable learners look for."""
        return self._table.observe(self._agent)["action_mask"].astype(bool)

    def render(self) -> Any:
        """What a spectator sees. The text tells every move since the agent last chose."""
        if self.render_mode == "rgb_array":
            return as_pixels(self._table.game)
        return as_text(self._steps) if self.render_mode == "ansi" else None

    @property
    def _agent(self) -> str:
        return self._table.possible_agents[self._seat]

    def _let_the_bots_move(self) -> None:
        """An episode is truncated on the agent's own turn, so that a critic can judge it."""
        table, agent, overtime = self._table, self._agent, 0
        # If a bot fails, the episode can't go on: the agent's next action would be made for it.
        self._steps, self._is_running = [], False
        while True:
            self._steps.append(table.game)
            has_ended = table.terminations[agent] or table.truncations[agent]
            overtime += has_ended
            seat = table.game.to_act
            if seat == self._seat or table.game.is_over or overtime > _LONGEST_OVERTIME:
                self._is_running = not has_ended
                return
            number = (seat - self._seat) % len(table.possible_agents) - 1
            try:
                table.make(self._opponents[number](observe(table.game, seat), self._rng))
            except IllegalActionError as error:
                raise BotError(f"Opponent {number} made an illegal move: {error}") from error
            except Exception as error:
                error.add_note(f"Opponent {number} was to move. A bot is called with (view, rng).")
                raise
