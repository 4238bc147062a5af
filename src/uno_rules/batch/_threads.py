"""Sharing a range of games among threads. Each game has its own chance, so results don't change."""

from __future__ import annotations

import functools
import itertools
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from .._values.numbers import whole

_MOST_THREADS = 256
#: With fewer games than this, waking a thread takes longer than it saves.
_GAMES_FOR_A_THREAD = 1024


def thread_count(threads: object, games: int) -> int:
    if threads is not None:
        return whole("threads", threads, 1, _MOST_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(cores or 1, games // _GAMES_FOR_A_THREAD, _MOST_THREADS))


@functools.cache
def _pool_of(process: int) -> ThreadPoolExecutor:
    """A forked process has none of its parent's threads, so it needs a pool of its own."""
    return ThreadPoolExecutor(_MOST_THREADS, "uno_rules.batch")


def share_out(threads: int, count: int, loop: Callable[..., None], *arguments: object) -> None:
    """Call ``loop(start, stop, *arguments)`` for equal parts of the range, the first one here."""
    if threads == 1:
        loop(0, count, *arguments)
        return
    ends = [count * part // threads for part in range(1, threads + 1)]
    pool = _pool_of(os.getpid())
    others = [pool.submit(loop, *part, *arguments) for part in itertools.pairwise(ends)]
    try:
        loop(0, ends[0], *arguments)
    finally:
        for other in others:
            other.result()
