"""Giving up on a plugin that loops or waits for ever, and saying where it is.

The work is done in a thread of its own while the caller watches. An alarm signal would be simpler,
but Windows has none, and elsewhere only the main thread can get one. Python has no
safe way to stop a thread, so one that is stuck is left behind.
"""

import contextvars
import itertools
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from types import FrameType
from typing import TypeVar

from .._engine.step import step
from .._model.actions import Action
from .._model.errors import PluginError

_T = TypeVar("_T")
_NOT_PLUGINS = {"uno_rules", "pluggy", "attr", *sys.stdlib_module_names}
_SECONDS_BETWEEN_LOOKS = 0.05


class Stuck(PluginError):
    """The work has stood still for too long."""

    #: If the work was stuck inside `step`, this holds the state's tick and the action.
    in_step: tuple[int, Action] | None = None


def watched(work: Callable[[], _T], limit: float | None, count: Callable[[], int] = int) -> _T:
    """Do the work. Raise `Stuck` if ``count()`` stays the same for ``limit`` seconds."""
    if limit is None:
        return work()
    outcome: Future[_T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    # The thread is a daemon, so that the program can end while the thread is still stuck.
    worker = threading.Thread(target=contextvars.copy_context().run, args=[run], daemon=True)
    worker.start()
    last, waited = count(), 0.0
    while not outcome.done():
        if waited >= limit and (frame := sys._current_frames().get(worker.ident or 0)):
            raise _stuck_at(frame, limit)
        worker.join(_SECONDS_BETWEEN_LOOKS)
        before, last = last, count()
        waited = waited + _SECONDS_BETWEEN_LOOKS if last == before else 0.0
    return outcome.result()


def _stuck_at(innermost: FrameType, limit: float) -> Stuck:
    stack = [*traceback.walk_stack(innermost)][::-1]
    # Each run of frames outside the library starts with a hook, or a method such as `apply`.
    runs = itertools.groupby(stack, key=lambda entry: _is_a_plugins(entry[0]))
    places = [_place(*next(entries)) for is_a_plugins, entries in runs if is_a_plugins]
    where = ", which led to ".join(places[:3]) or "the library's own code"
    error = Stuck(
        f"After {limit:g} seconds, the check is still in {where}. Look for a loop that never ends. "
        "If the plugin is only slow, raise the time limit."
    )
    for frame, _ in stack:
        if frame.f_code is step.__code__:
            error.in_step = frame.f_locals["state"].tick, frame.f_locals["action"]
            break
    return error


def _is_a_plugins(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__", "").partition(".")[0] not in _NOT_PLUGINS


def _place(frame: FrameType, line: int) -> str:
    name = frame.f_code.co_qualname.rpartition("<locals>.")[2]
    return f"{name} ({Path(frame.f_code.co_filename).name}, line {line})"
