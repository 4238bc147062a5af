"""Numba, with types."""

from __future__ import annotations

import contextlib
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
from numba.extending import intrinsic

_F = TypeVar("_F", bound=Callable[..., Any])

#: A record of `_layout.RULES`, and one of `_layout.game_type`.
Rules: TypeAlias = Any
Game: TypeAlias = Any


def _digest_of_the_sources() -> str | None:
    """A digest of this package's files; ``None`` if they are no files, as in a zip."""
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    return hashlib.sha256(b"".join(sources)).hexdigest()[:12] if sources else None


_DIGEST = _digest_of_the_sources()


def jit(function: _F) -> _F:
    """Compile on first use, and keep the result on disk where that is possible.

    Numba notices a change only in a function's own file, and not in the files of what it calls. It
    names its cache after the function, so the name is made to change with any of them.
    """
    if _DIGEST:
        function.__qualname__ += f"_{_DIGEST}"
        with contextlib.suppress(RuntimeError):  # there is no folder that can be written
            return cast(_F, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
    return cast(_F, numba.njit(nogil=True, error_model="numpy")(function))


def _lowest(context: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), generate


#: The lowest face in a mask that isn't empty.
lowest: Callable[[int], int] = cast(Any, intrinsic)(_lowest)
