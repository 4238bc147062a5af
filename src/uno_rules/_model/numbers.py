"""What counts as a seat, a count or a score. ``True`` is an int to Python, and none of these."""

import operator
from collections.abc import Sized
from typing import TypeGuard, TypeVar

from .errors import SetupError, show
from .limits import MAX_COUNT, MAX_SCORE

_T = TypeVar("_T")


def plain_int(value: _T) -> _T | int:
    """Return an ordinary int for one of NumPy's, or of an ``IntEnum``. Leave all else as it is."""
    if type(value) in (int, bool):
        return value
    try:
        return operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        return value


def checked_seat(value: object, players: Sized) -> int:
    seat = plain_int(value)
    if not is_seat(seat, players):
        raise SetupError(no_such_seat(seat, players))
    return seat


def is_seat(value: object, players: Sized) -> TypeGuard[int]:
    return type(value) is int and 0 <= value < len(players)


def no_such_seat(value: object, players: Sized) -> str:
    return f"There is no seat {show(value)}. The seats are 0 to {len(players) - 1}."


def is_count(value: object) -> TypeGuard[int]:
    return type(value) is int and 0 <= value <= MAX_COUNT


def is_points(value: object) -> TypeGuard[int]:
    return type(value) is int and abs(value) <= MAX_SCORE


def whole(name: str, value: object, least: int, most: int) -> int:
    """A host's argument, which must be a whole number in this range."""
    value = plain_int(value)
    if type(value) is not int or not least <= value <= most:
        wanted = f"a whole number from {least} to {most}"
        raise SetupError(f"{name} must be {wanted}, not {show(value)}.")
    return value
