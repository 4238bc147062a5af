"""The only user of a game's randomness. Each use moves the counter on by one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from .._values import randomness
from .game import Game

_T = TypeVar("_T")


def shuffled(game: Game, items: Sequence[_T]) -> tuple[_T, ...]:
    game._counter += 1
    return randomness.shuffled(game._key, game._counter, items)


def roll(game: Game, low: int, high: int) -> int:
    game._counter += 1
    (number,) = randomness.numbers(game._key, game._counter, 1)
    return low + number % (high - low + 1)
