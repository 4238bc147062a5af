"""Sharing a range of games among threads. Each game has its own chance, so results don't change."""

from __future__ import annotations

import contextlib
import functools
import itertools
import os
import threading
from collections.abc import Callable
from concurrent import futures

from .._model.numbers import whole

_MOST_THREADS = 256
#: With fewer games than this, waking a thread takes longer than it saves.
_GAMES_FOR_A_THREAD = 1024


def thread_count(threads: object, games: int) -> int:
    if threads is not None:
        return whole("threads", threads, 1, _MOST_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(cores or 1, games // _GAMES_FOR_A_THREAD, _MOST_THREADS))


@functools.cache
def _pool_of(process: int) -> futures.Executor:
    """A forked process has none of its parent's threads, so it needs a pool of its own."""
    return futures.ThreadPoolExecutor(_MOST_THREADS, "uno_rules.batch")


def _once(work: Callable[[], None]) -> Callable[[], None]:
    """The first caller does the work, and any other waits until it is done."""
    lock, left = threading.Lock(), [work]

    def do() -> None:
        with lock:
            if left:
                left.pop()()

    return do


def share_out(threads: int, count: int, loop: Callable[..., None], *arguments: object) -> None:
    """Call ``loop(start, stop, *arguments)`` for equal parts of the range.

    This thread does every part that no other has begun. So it needs no help while Python shuts
    down, or when the system has no thread to spare.
    """
    if threads == 1:
        loop(0, count, *arguments)
        return
    ends = itertools.pairwise(count * part // threads for part in range(threads + 1))
    parts = [_once(functools.partial(loop, *part, *arguments)) for part in ends]
    others = []
    try:
        with contextlib.suppress(RuntimeError):
            for part in parts[1:]:
                others.append(_pool_of(os.getpid()).submit(part))
        for part in parts:
            part()
    finally:
        for other in others:
            other.result()
