"""One plugin manager for each rule set: it calls the hooks, checks the answers and names the culprit."""

from __future__ import annotations

import re
import traceback
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import pluggy

from .._values.errors import PluginError, SetupError, show
from .._values.limits import MAX_SCORE
from .._values.saveable import why_unsaveable
from . import hooks
from .effect import Effect
from .plugins import HOOK_NAMES, Plugin

_DEFAULTS = "<defaults>"
# Python's own words for the commonest slips.
_CURES = {
    r"^(Saveable|Effect|Prompt|Choose(Card|Color|Player)|Memory|Event|Move)\.__init__\(\)": (
        "A subclass with fields needs the decorator @attrs.frozen."
    ),
    r"^'tuple' object (does not support item assignment|has no attribute '(append|remove|pop)')": (
        "Change the game through the table's methods, such as table.score and table.move."
    ),
}


class Manager:
    def __init__(self, defaults: object, plugins: Sequence[Plugin]) -> None:
        self.plugins = plugins
        manager = pluggy.PluginManager(hooks.PROJECT)
        manager.add_hookspecs(hooks)
        manager.register(defaults, _DEFAULTS)
        for plugin in plugins:
            try:
                manager.register(plugin.source, plugin.info.name)
                manager.check_pending()
            except (pluggy.PluginValidationError, ValueError) as error:
                raise PluginError(f"The plugin {plugin.info.name!r} is refused: {error}") from error
        self._callers: dict[str, pluggy.HookCaller] = {n: getattr(manager.hook, n) for n in HOOK_NAMES}
        #: The hooks that some plugin implements. During play the others are not worth a call.
        self.live = frozenset(name for name in HOOK_NAMES if self._authors(name))
        self._calls = {name: _without_overhead(caller) for name, caller in self._callers.items()}

    def call(self, hook: str, **arguments: object) -> Any:
        try:
            return self._calls[hook](arguments)
        except PluginError:
            raise
        except Exception as error:
            if isinstance(error, SetupError) and "table" not in arguments and "state" not in arguments:
                raise
            frames = {frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)}
            impls = self._callers[hook].get_hookimpls()
            raisers = [i.plugin_name for i in impls if getattr(i.function, "__code__", None) in frames]
            names = [name for name in raisers if name != _DEFAULTS][:1] or self._authors(hook)
            raise self._fault(names, f"failed in {hook}: {located(error)}") from error

    def ask(self, hook: str, wanted: str, is_right: Callable[[Any], bool], **arguments: object) -> Any:
        """Call a hook, and refuse an answer that isn't right."""
        answer = self.call(hook, **arguments)
        if not is_right(answer):
            about = f" for {arguments['card']}" if "card" in arguments else ""
            hint = " A wrapper must return its result." if answer is None else ""
            raise self.blame_hook(hook, f"must return {wanted} from {hook}{about}, not {show(answer)}.{hint}")
        return answer

    def flag(self, hook: str, **arguments: object) -> bool:
        return bool(self.ask(hook, "True or False", _is_flag, **arguments))

    def count(self, hook: str, **arguments: object) -> int:
        return int(self.ask(hook, "a whole number from 0 to 1000", _is_count, **arguments))

    def effects(self, hook: str, **arguments: object) -> tuple[Effect, ...]:
        effects = tuple(self.ask(hook, "a list of effects, such as [Skip()],", _is_effects, **arguments))
        for effect in effects:
            if why := why_unusable(effect):
                raise self.blame_hook(hook, f"returns {type(effect).__name__} from {hook}, but {why}.")
        return effects

    def blame_hook(self, hook: str, what: str) -> PluginError:
        return self._fault(self._authors(hook), what)

    def blame(self, thing: object, what: str) -> PluginError:
        """Blame the plugin that defines this effect, event or memory."""
        module = type(thing).__module__
        owners = [plugin for plugin in self.plugins if module in plugin.modules]
        owners = owners or [plugin for plugin in self.plugins if plugin.owns(module)]
        return self._fault([plugin.info.name for plugin in reversed(owners)], what)

    def _authors(self, hook: str) -> list[str]:
        impls = reversed(self._callers[hook].get_hookimpls())
        return [impl.plugin_name for impl in impls if impl.plugin_name != _DEFAULTS]

    def _fault(self, names: Iterable[str], what: str) -> PluginError:
        first, *others = [*names] or [plugin.info.name for plugin in reversed(self.plugins)]
        also = f" (or {', '.join(map(repr, others))})" if others else ""
        return PluginError(f"The plugin {first!r}{also} {what}")


def _without_overhead(caller: pluggy.HookCaller) -> Callable[[dict[str, object]], object]:
    """A lone, plain implementation is called directly: pluggy's loop would cost as much as a whole step."""
    impls = caller.get_hookimpls()
    if len(impls) != 1 or impls[0].wrapper or impls[0].hookwrapper or impls[0].kwargnames:
        return lambda arguments: caller(**arguments)
    function, names = impls[0].function, impls[0].argnames
    single = caller.spec and caller.spec.opts["firstresult"]

    def call(arguments: dict[str, object]) -> object:
        answer = function(*map(arguments.__getitem__, names))
        return answer if single else [] if answer is None else [answer]

    return call


def why_unusable(effect: Effect) -> str | None:
    why = why_unsaveable(effect)
    return f"it can't be saved: {why}" if why else effect._missing()


def is_points(value: object) -> bool:
    return type(value) is int and abs(value) <= MAX_SCORE


def is_list(value: object) -> bool:
    return isinstance(value, list | tuple)


def located(error: Exception) -> str:
    """An exception, with the last line outside the core that it passed through."""
    core = str(Path(__file__).parents[1] / "_")  # the private packages
    frames = [f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith((core, "<"))]
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    cure = next((f" {cure}" for slip, cure in _CURES.items() if re.search(slip, str(error))), "")
    return f"{type(error).__name__}: {error}{where}{cure}"


def _is_flag(value: object) -> bool:
    return isinstance(value, bool)


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value <= 1000


def _is_effects(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(effect, Effect) for effect in value)
