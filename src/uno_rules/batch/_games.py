"""The records of many games, with all that `BatchEnv` and the vector environment share."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import numpy.typing as npt

from .._engine.setup import checked_key, new_game
from .._model.errors import SetupError
from .._model.numbers import whole
from .._rules.combining import rule_set
from .._rules.rules import Rules
from ..encoding import plain_numbers
from . import _layout, _loops
from ._compiling import compiled
from ._threads import share_out, thread_count

_MOST_GAMES = 2**18


class Games:
    def __init__(
        self,
        count: int,
        players: int | Sequence[str],
        variant: object,
        seed: int | str | None,
        dealer: int | None,
        threads: int | None,
        setup: Mapping[str, Any],
    ) -> None:
        keywords = plain_numbers({**setup})
        if keywords.pop("single_round", True) is not True:
            why = "A batch plays single rounds. For whole games, use uno_rules.pettingzoo."
            raise SetupError(why)
        if not isinstance(variant, Rules):
            keywords["single_round"] = True
        self.rules = rule_set(variant, **keywords)
        trial = new_game(plain_numbers(players), self.rules, dealer=dealer, seed=0)
        self.seats = len(trial.players)
        self.rule_sets, self.encoding = compiled(self.rules, self.seats, trial.dealer)
        self.count = whole("games", count, 1, _MOST_GAMES)
        self.threads = thread_count(threads, self.count)
        self.records = np.zeros(self.count, _layout.game_type(self.seats, len(self.rules.deck)))
        #: The latest masks, packed. The learner may have changed the arrays that it was given.
        self.bits = np.zeros((self.count, self.encoding.actions // 8 + 1), np.uint8)
        self.seed(seed)

    def seed(self, seed: object) -> None:
        self.records["random"] = streams_of(seed, self.count)

    def run(self, loop: Callable[..., None], count: int, *arguments: object) -> None:
        share_out(self.threads, count, loop, self.records, self.rule_sets, *arguments)


def streams_of(seed: object, count: int) -> Any:
    key = int(checked_key(seed), 16)
    return np.random.SeedSequence(key).generate_state(count, np.uint64)


def allowed(bits: npt.NDArray[np.uint8], actions: npt.NDArray[np.int64]) -> npt.NDArray[np.bool_]:
    is_allowed = np.empty(len(actions), np.bool_)
    _loops.find_allowed(bits, actions, is_allowed)
    return is_allowed
