"""The only user of a game's randomness. Each use moves the counter on by one."""

from collections.abc import Sequence
from typing import TypeVar

from .._model import randomness
from .state import Draft

_T = TypeVar("_T")


def shuffled(game: Draft, items: Sequence[_T]) -> tuple[_T, ...]:
    game._counter += 1
    return randomness.shuffled(game._key, game._counter, items)


def roll(game: Draft, low: int, high: int) -> int:
    game._counter += 1
    (number,) = randomness.numbers(game._key, game._counter, 1)
    return low + number % (high - low + 1)
