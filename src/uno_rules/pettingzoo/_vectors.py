"""What both vector environments share: the arguments of ``reset``, and the sorts of opponent."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from .._model.errors import SetupError, show
from ..encoding import plain_numbers

Seeds: TypeAlias = int | Sequence[int | None] | None

NEEDS_A_RESET = "Reset every game first. That is needed at the start, and after a call that failed."


def seeds_of(seed: object, count: int) -> list[int | None]:
    """Return a seed for each game. As in Gymnasium, the seeds count up from a single number."""
    given = plain_numbers(seed)
    if given is None:
        return [None] * count
    seeds = range(given, given + count) if type(given) is int else given
    is_one_each = isinstance(seeds, list | tuple | range) and len(seeds) == count
    if not (is_one_each and all(one is None or (type(one) is int and one >= 0) for one in seeds)):
        wanted = f"a whole number from 0, or a list of {count} that are such or None"
        raise SetupError(f"seed must be {wanted}, not {show(seed)}.")
    return [*seeds]


def games_to_reset(options: dict[str, Any] | None, count: int, *, is_ready: bool) -> Any:
    """Say which games are to be dealt. A game can be left out only if it is able to go on."""
    mask = (options or {}).get("reset_mask", np.ones(count, np.bool_))
    is_mask = isinstance(mask, np.ndarray) and mask.shape == (count,) and mask.dtype == np.bool_
    if not is_mask or not mask.any():
        wanted = f"a NumPy array of {count} booleans, at least one of them true"
        raise SetupError(f"reset_mask must be {wanted}, not {show(mask)}.")
    if not is_ready and not mask.all():
        raise SetupError(NEEDS_A_RESET)
    return mask.copy()


def reads_views(opponent: Callable[..., Any]) -> bool:
    """Whether it is a bot. A function of arrays takes two arguments too, so only names can tell."""
    try:
        names = [*inspect.signature(opponent).parameters]
    except (TypeError, ValueError):  # Compiled code may have no signature.
        return False
    return names[:1] == ["view"] or names[1:2] == ["rng"]


def answer_of(opponent: Callable[..., Any], observations: Any, masks: Any) -> Any:
    try:
        return opponent(observations, masks)
    except Exception as error:
        error.add_note(
            "This opponent was called with (observations, action_masks). If it is a bot, name its "
            "parameters (view, rng)."
        )
        raise
