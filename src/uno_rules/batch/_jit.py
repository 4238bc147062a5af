"""Numba, with types."""

from __future__ import annotations

import contextlib
import functools
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.extending import intrinsic

_F = TypeVar("_F", bound=Callable[..., Any])

#: A record of `_layout.RULES`, and one of `_layout.game_type`.
Rules: TypeAlias = Any
Game: TypeAlias = Any

_IS_DISABLED = bool(cast(Any, numba.config).DISABLE_JIT)


def _digest_of_the_sources() -> str | None:
    """A digest of this package's files; ``None`` if they are no files, as in a zip."""
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    return hashlib.sha256(b"".join(sources)).hexdigest()[:12] if sources else None


_DIGEST = _digest_of_the_sources()


class _Cache(FunctionCache):
    """Numba's cache, but a file that can't be read or written only costs a compilation.

    Unpickling a damaged file can raise any exception.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        with contextlib.suppress(Exception):
            return cast(Any, super()).load_overload(sig, target_context)
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        cache = cast(Any, super())
        try:
            cache.save_overload(sig, data)
        except Exception:
            with contextlib.suppress(OSError):
                cache.flush()  # This replaces a damaged index with an empty one.
                cache.save_overload(sig, data)


def _interpreted(function: _F) -> _F:
    """Give plain Python what compiled code has: fields as attributes, and numbers that wrap."""

    @functools.wraps(function)
    def run(*arguments: Any) -> Any:
        with np.errstate(over="ignore"):
            return function(*map(_with_attributes, arguments))

    return cast(_F, run)


def _with_attributes(value: Any) -> Any:
    return value.view(np.recarray) if type(value) is np.ndarray and value.dtype.names else value


def jit(function: _F) -> _F:
    """Compile on first use, and keep the result on disk where that is possible.

    Numba notices a change only in a function's own file, and not in the files of what it calls. It
    names its cache after the function, so the name is made to change with any of them.
    """
    if _IS_DISABLED:
        return _interpreted(function)
    compiled: Any = numba.njit(nogil=True, error_model="numpy")(function)
    if _DIGEST:
        function.__qualname__ += f"_{_DIGEST}"
        with contextlib.suppress(RuntimeError):  # there is no folder that can be written
            compiled._cache = cast(Any, _Cache)(function)  # as ``cache=True`` does with its own
    return cast(_F, compiled)


def _lowest(context: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), generate


def _lowest_in_python(mask: int) -> int:
    return (int(mask) & -int(mask)).bit_length() - 1


#: The lowest face in a mask that isn't empty.
lowest: Callable[[int], int] = _lowest_in_python if _IS_DISABLED else cast(Any, intrinsic)(_lowest)
