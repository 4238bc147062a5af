"""The AEC environment."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Unpack

import attrs
import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from .._engine.round import ranks
from .._engine.setup import new_game, run_seed
from .._engine.state import State
from .._engine.step import step
from .._engine.views import observe
from .._model.actions import Action, Move
from .._model.errors import SetupError, show
from .._model.numbers import whole
from .._rules.combining import DEFAULT_VARIANT, rule_set
from .._rules.keywords import CommonKeywords, Keywords
from .._rules.rules import Rules
from ..encoding import Encoding, picked, plain_numbers
from ._rendering import as_text
from ._watching import Watcher


class TableSettings(Keywords, total=False):
    """The keywords of `UnoEnv` that `SingleAgentEnv` passes on."""

    max_steps: int
    dealer: int | None
    version: int


class _EnvSettings(TableSettings, total=False):
    """Every keyword of `UnoEnv`."""

    render_mode: str | None
    seed: int | str | None


def env(
    players: int | Sequence[str] = 2,
    variant: object = DEFAULT_VARIANT,
    **setup: Unpack[_EnvSettings],
) -> AECEnv[str, Any, Any]:
    """Make a `UnoEnv`, in PettingZoo's wrapper that enforces the order of calls."""
    return _InOrder(UnoEnv(players, variant, **setup))


def raw_env(
    players: int | Sequence[str] = 2,
    variant: object = DEFAULT_VARIANT,
    **setup: Unpack[_EnvSettings],
) -> UnoEnv:
    """Make a `UnoEnv` without a wrapper."""
    return UnoEnv(players, variant, **setup)


def _passed_on(name: str) -> Any:
    """Read the inner environment's attribute. Before a reset, the wrapper explains its absence."""
    return property(operator.attrgetter(f"env.{name}"))


class _InOrder(OrderEnforcingWrapper[str, Any, Any]):
    """PettingZoo's wrapper without its search for attributes, which takes half of each step."""

    agents = _passed_on("agents")
    agent_selection = _passed_on("agent_selection")

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def step(self, action: Any) -> None:
        if self._has_reset and self.env.agents:
            self._has_updated = True
            self.env.step(action)
        else:
            super().step(action)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        usual = super().agent_iter(max_iter)  # it refuses to begin before a reset
        return _Agents(self, usual.max_iter)

    def __str__(self) -> str:
        return str(self.env)


@attrs.frozen
class _Agents:
    """As PettingZoo's iterable, with one call for each agent where that takes several."""

    wrapper: Any
    max_iter: int

    def __iter__(self) -> Iterator[str]:
        wrapper = self.wrapper
        game = wrapper.env
        for _ in range(self.max_iter):
            if not game.agents:
                return
            assert wrapper._has_updated, "need to call step() or reset() in a loop over agent_iter"
            wrapper._has_updated = False
            yield game.agent_selection


def spaces_of(encoding: Encoding) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
    """Return the spaces of one agent's observations and of its actions."""
    observations = spaces.Dict(
        observation=spaces.Box(-1, 1, (encoding.size,), np.float32),
        action_mask=spaces.Box(0, 1, (encoding.actions,), np.int8),
    )
    return observations, spaces.Discrete(encoding.actions)


def _rewards(finished: State) -> list[float]:
    """Return each seat's reward. The rewards add up to 0, unless everybody wins."""
    seats, winners = len(finished.players), finished.winners
    if finished.rules.plays_on and finished.rules.single_round:
        return [1 - 2 * (rank - 1) / (seats - 1) for rank in ranks(finished)]
    losers = seats - len(winners)
    return [1.0 if seat in winners else -len(winners) / losers for seat in range(seats)]


class UnoEnv(AECEnv[str, Any, Any]):
    """One episode is one game. The agents are ``player_0``, ``player_1``, ... by seat.

    :param render_mode: ``"ansi"`` returns a spectator's text from ``render``; ``"human"`` prints it
        at each step.
    :param max_steps: The episode is truncated after this many.
    :param seed: Used by the first ``reset`` that has none of its own.
    :param single_round: True by default, unless ``rounds`` or a `Rules` sets the length.
    :param version: It can only be 1, as for `Encoding`.
    :param setup: `new_game`'s other arguments.
    """

    metadata = {  # noqa: RUF012 (PettingZoo declares it so)
        "name": "uno_rules_v1",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    #: The game's state, secrets included. For inspection; agents learn from their observations.
    game: State
    #: How its views and moves are numbered.
    encoding: Encoding

    def __init__(
        self,
        players: int | Sequence[str] = 2,
        variant: object = DEFAULT_VARIANT,
        *,
        render_mode: str | None = None,
        max_steps: int = 100_000,
        seed: int | str | None = None,
        dealer: int | None = None,
        house_rules: Iterable[object] = (),
        single_round: bool | None = None,
        version: int = 1,
        **setup: Unpack[CommonKeywords],
    ) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise SetupError(
                f"render_mode must be 'ansi', 'human' or None, not {show(render_mode)}."
            )
        #: How `render` shows the game.
        self.render_mode = render_mode
        keywords = plain_numbers({**setup, "house_rules": house_rules})
        if isinstance(variant, Rules):
            # Asking for what the rules already have is no second setting.
            keywords["single_round"] = single_round and not variant.single_round
        elif single_round is None:
            keywords["single_round"] = keywords.get("rounds") is None
        else:
            keywords["single_round"] = single_round
        self._rules = rule_set(variant, **keywords)
        self._players, self._dealer = plain_numbers(players), dealer
        self._max_steps = whole("max_steps", max_steps, 1, 10**9)
        self._seed, self._episode = run_seed(seed), 0
        self.game = self._deal()
        self._numbered: tuple[State, dict[int, Move]] | None = None

        seats = len(self.game.players)
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        self.encoding = encoding = Encoding(self._rules, seats, version=version)
        self._watcher = Watcher(encoding)
        #: The space of what `state` returns.
        self.state_space = spaces.Box(-1, 1, (seats * encoding.size,), np.float32)
        self.action_spaces = {}
        self.observation_spaces = {}
        for agent in self.possible_agents:
            self.observation_spaces[agent], self.action_spaces[agent] = spaces_of(encoding)

    def _deal(self) -> State:
        seed = f"{self._seed}/{self._episode}" if self._episode else self._seed
        return new_game(self._players, self._rules, dealer=self._dealer, seed=seed)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal as ``new_game(seed=seed)`` does.

        Later resets without a seed follow from it. Options are ignored.
        """
        if seed is not None:
            self._seed, self._episode = run_seed(seed), 0
        self.game = self._deal()
        self._episode += 1
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._follow_game()

    def moves(self, agent: str) -> dict[int, Move]:
        """What each unmasked action number means now. Only the agent to act has any."""
        return {**self._moves()} if agent == self.possible_agents[self.game.to_act] else {}

    def observe(self, agent: str) -> dict[str, Any]:
        """The agent's ``observation`` and ``action_mask``, which hold only what its view does."""
        game, encoding = self.game, self.encoding
        if agent == self.possible_agents[game.to_act]:
            seen, moves = self._watcher.observation(game), self._moves()
        else:
            seen, moves = encoding.observation(observe(game, self.possible_agents.index(agent))), {}
        return {"observation": seen, "action_mask": encoding.mask_of(moves)}

    def state(self) -> Any:
        """Every agent's observation, one after the other. It shows all hands, as a critic may."""
        views = [observe(self.game, seat) for seat in range(len(self.possible_agents))]
        return np.concatenate([self.encoding.observation(view) for view in views])

    def _moves(self) -> dict[int, Move]:
        """The numbered moves of the seat to act, found once for each state."""
        game = self.game
        if self._numbered is None or self._numbered[0] is not game:
            self._numbered = (game, self._watcher.moves(game))
        return self._numbered[1]

    def step(self, action: Any) -> None:
        """Make the numbered move. A masked one raises `IllegalActionError` and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.game = step(self.game, picked(self._moves(), action))
        self._follow_game()

    def make(self, move: Action) -> None:
        """Like `step`, for a move of the seat to act that is given as itself, such as a bot's."""
        self.game = step(self.game, move, by=self.game.to_act)
        self._follow_game()

    def _follow_game(self) -> None:
        game = self.game
        if game.winners:
            self.rewards = dict(zip(self.agents, _rewards(game), strict=True))
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
        elif game.tick >= self._max_steps:
            self.truncations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.possible_agents[game.to_act]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """What a spectator sees."""
        text = as_text([self.game])
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
