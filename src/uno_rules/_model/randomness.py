"""Randomness as a value: a key and a counter, expanded with SHAKE-256.

Nothing here uses `random`, whose algorithms may change between Pythons. Saved games and records
depend on every detail of these functions.
"""

import hashlib
import operator
import secrets
import struct
from collections.abc import Sequence
from typing import TypeVar

_T = TypeVar("_T")


def make_key(seed: int | str | None) -> str:
    """256 bits in hexadecimal: a hash of the seed, or unguessable without one."""
    if seed is None:
        return secrets.token_hex(32)
    text = f"str:{seed}" if isinstance(seed, str) else f"int:{seed:x}"
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()


def numbers(key: str, counter: int, count: int) -> tuple[int, ...]:
    """That many numbers of 64 bits."""
    digest = hashlib.shake_256(f"{key}:{counter}".encode()).digest(8 * count)
    return struct.unpack(f"<{count}Q", digest)


def shuffled(key: str, counter: int, items: Sequence[_T]) -> tuple[_T, ...]:
    """Pick each item in turn from those that remain. One hash call serves the whole shuffle."""
    rest = [*items]
    picks = map(operator.mod, numbers(key, counter, len(rest)), range(len(rest), 0, -1))
    return tuple(map(rest.pop, picks))
