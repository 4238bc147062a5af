"""What counts as a seat."""

from __future__ import annotations

from collections.abc import Sized
from typing import TypeGuard

from .errors import show


def is_seat(value: object, players: Sized) -> TypeGuard[int]:
    """``True`` and ``-1`` would index the players, and are no seats."""
    return type(value) is int and 0 <= value < len(players)


def no_such_seat(value: object, players: Sized) -> str:
    return f"There is no seat {show(value)}. The seats are 0 to {len(players) - 1}."
