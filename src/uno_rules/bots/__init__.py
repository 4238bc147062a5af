"""Bots, a hint, and the two tools that a searching bot needs.

A bot is any callable ``(view, rng) -> action``. It never gets the state, and is asked only when it
is to act.
"""

import random
from collections.abc import Callable
from typing import TypeAlias

from .._engine.views import View
from .._model.actions import Action
from ._heuristic import heuristic_bot, react
from ._hints import Hint, hint
from ._levels import LEVELS, Level, level
from ._random import playout, random_bot
from ._sampling import sample_state
from ._trying import rank_moves

#: The type of a bot.
Bot: TypeAlias = Callable[[View, random.Random], Action]

__all__ = [
    "LEVELS",
    "Bot",
    "Hint",
    "Level",
    "heuristic_bot",
    "hint",
    "level",
    "playout",
    "random_bot",
    "rank_moves",
    "react",
    "sample_state",
]
