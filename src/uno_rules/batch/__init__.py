"""Thousands of games at once, compiled with Numba. It needs the extra ``batch``."""

from .._extras import needing

with needing(__name__, "batch"):
    import numba  # noqa: F401 (first, so that the error names this extra)

from ..encoding import Encoding
from ._env import Batch, BatchEnv, playouts

__all__ = ["Batch", "BatchEnv", "Encoding", "playouts"]
