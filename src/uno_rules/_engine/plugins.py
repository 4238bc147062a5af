"""Finding plugins, and checking each one alone."""

from __future__ import annotations

import functools
import importlib
import inspect
import pickle
import re
import sys
from collections.abc import Callable
from types import ModuleType
from typing import TYPE_CHECKING, Any

import attrs

from .._values.errors import PluginError, SetupError, show, suggest
from .._values.info import Info, Option
from .._values.limits import MAX_DECK, MAX_SCORE, MAX_SEATS
from .._values.saveable import why_unsaveable
from . import hooks

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

HOOK_NAMES = tuple(name for name in vars(hooks) if name.startswith("uno_"))


@attrs.frozen(eq=False)
class Plugin:
    """A checked plugin."""

    source: object
    info: Info
    #: The modules that hold its code.
    modules: frozenset[str]
    installed: bool

    @property
    def home(self) -> str:
        """The module that it is, or that defines it."""
        source = self.source
        return source.__name__ if isinstance(source, ModuleType) else getattr(source, "__module__", "")

    def owns(self, module: str) -> bool:
        """Whether that module is the plugin's own, or in the same third-party package."""
        package = module.partition(".")[0]
        related = package != "uno_rules" and any(package == own.partition(".")[0] for own in self.modules)
        return related or module in self.modules

    def __reduce__(self) -> tuple[Any, ...]:
        if self.installed:
            return find, (self.info.name,)
        if not isinstance(self.source, ModuleType):
            return find, (self.source,)
        if sys.modules.get(self.home) is not self.source:
            raise pickle.PicklingError(f"The plugin {self.info.name!r} can't be imported; use dumps instead.")
        return _import, (self.home,)


def _import(module: str) -> Plugin:
    return find(importlib.import_module(module))


def entry_points() -> dict[str, list[EntryPoint]]:
    """Scan for what is installed, importing none of it."""
    from importlib import metadata  # slow to import, and not needed until a game is set up

    found: dict[str, list[EntryPoint]] = {}
    for entry in metadata.entry_points(group=hooks.PROJECT):
        rivals = found.setdefault(entry.name, [])
        if all(entry.value != rival.value for rival in rivals):
            rivals.append(entry)
    return found


def find(wanted: object) -> Plugin:
    """The plugin for a name or an object."""
    if isinstance(wanted, str):
        return _installed(wanted, tuple(sys.path))
    # The hook functions are part of the key, so that a reloaded module is looked at afresh.
    functions = [getattr(wanted, name, None) for name in dir(wanted) if name.startswith("uno_")]
    return _given(_Same(wanted), *(_Same(getattr(f, "__func__", f)) for f in functions))


@attrs.frozen(eq=False)
class _Same:
    """A cache key for any object, by identity."""

    value: object

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.value is self.value

    def __hash__(self) -> int:
        return id(self.value)


@functools.lru_cache(maxsize=256)
def _given(source: _Same, *functions: _Same) -> Plugin:
    name = getattr(source.value, "__name__", type(source.value).__name__)
    return _inspected(source.value, str(name).rpartition(".")[2], installed=False)


@functools.lru_cache(maxsize=256)
def _installed(name: str, path: tuple[str, ...]) -> Plugin:
    found = entry_points()
    if name not in found:
        plain = re.sub(r"[\s-]+", "_", name[:200].strip().lower())
        if plain in found:
            return _installed(plain, path)
        raise SetupError(f"No plugin named {show(name)} is installed. {suggest(plain, found)}")
    entry, *rivals = found[name]
    if rivals:
        places = " and ".join(rival.value for rival in found[name])
        raise PluginError(f"Two plugins are installed as {name!r}: {places}. Uninstall or rename one.")
    try:
        source = entry.load()
    except (Exception, SystemExit) as error:
        raise PluginError(
            f"The plugin {name!r} can't be imported from {entry.value}: {error!r}. Repair or uninstall it."
        ) from error
    plugin = _inspected(source, name, installed=True)
    if plugin.info.name != name:
        raise PluginError(f"The plugin {name!r} calls itself {plugin.info.name!r} in uno_info. Use one name.")
    return plugin


def available(on_error: Callable[[PluginError], object] | None = None) -> tuple[Info, ...]:
    """The `Info` of each installed plugin: variants, then house rules, each sorted by name.

    A broken plugin is left out, and its error is passed to ``on_error``.
    """
    infos = []
    for name in entry_points():
        try:
            infos.append(find(name).info)
        except PluginError as error:
            if on_error:
                on_error(error)
    return tuple(sorted(infos, key=lambda info: (info.kind != "variant", info.name)))


def _inspected(source: object, name: str, *, installed: bool) -> Plugin:
    modules = {source.__name__} if isinstance(source, ModuleType) else set()
    if isinstance(source, type) and any(
        inspect.isfunction(v) and n.startswith("uno_") for n, v in vars(source).items()
    ):
        raise PluginError(f"The plugin {name!r} is a class with methods. Give an instance of it: {source.__name__}().")
    describe = None
    hooked = False
    for attribute in dir(source):
        function = inspect.getattr_static(source, attribute, None)
        function = getattr(function, "__func__", function) if inspect.isroutine(function) else None
        marks = getattr(function, f"{hooks.PROJECT}_impl", None)
        if function is None or not (marks or attribute.startswith("uno_")):
            continue
        hook = (marks or {}).get("specname") or attribute
        if fault := _hook_fault(hook, function, marks):
            raise PluginError(f"The plugin {name!r} {fault}")
        hooked = True
        modules.add(function.__module__)
        describe = getattr(source, attribute) if hook == "uno_info" else describe
    if not hooked and (installed or isinstance(source, ModuleType)):
        raise PluginError(f"The plugin {name!r} has no hooks. Decorate a function such as uno_deck with @hookimpl.")
    if not hooked:
        raise SetupError(f"{show(source)} is not a plugin. Give a name, or a module or object with hooks.")
    try:
        info = describe() if describe else Info(name)
        fault = _info_fault(info)
    except Exception as error:
        raise PluginError(f"The plugin {name!r} failed in uno_info: {error}") from error
    if fault:
        raise PluginError(f"The plugin {name!r} has a wrong uno_info: {fault}.")
    return Plugin(source, info, frozenset(modules), installed)


def _hook_fault(hook: str, function: Callable[..., object], marks: dict[str, Any] | None) -> str | None:
    if hook not in HOOK_NAMES:
        return f"has {hook}, but there is no such hook. {suggest(hook, HOOK_NAMES)}"
    if not marks:
        return f"has {hook} without its decorator. Put @hookimpl above it."
    if inspect.isgeneratorfunction(function) and not (marks.get("wrapper") or marks.get("hookwrapper")):
        return f"yields in {hook}. Return a list, or use @hookimpl(wrapper=True) to wrap the earlier answer."
    offered = inspect.signature(getattr(hooks, hook)).parameters
    for argument in inspect.signature(function).parameters.values():
        if argument.name not in (*offered, "self", "cls") and argument.default is argument.empty:
            return f"takes {argument.name!r} in {hook}, which has no such argument. {suggest(None, offered)}"
    return None


def _info_fault(info: object) -> str | None:
    if not isinstance(info, Info):
        return f"it must return an Info, not {show(info)}"
    if not (isinstance(info.name, str) and re.fullmatch(r"[\w.-]{1,100}", info.name)):
        return f"the name must be one word, not {show(info.name)}"
    if info.kind not in ("variant", "house_rule"):
        return f"kind must be 'variant' or 'house_rule', not {show(info.kind)}"
    if info.base is not None and info.kind != "variant":
        return "only an edition has a base; add kind='variant'"
    players = (2, 2) if info.players is None else info.players
    if not (type(players) is tuple and [*map(type, players)] == [int, int]):
        return f"players must be a pair such as (2, 10), not {show(players)}"
    if not 2 <= players[0] <= players[1] <= MAX_SEATS:
        return f"players must rise from at least 2 to at most {MAX_SEATS}, not {players}"
    for field, most in (("hand_size", MAX_DECK), ("target_score", MAX_SCORE), ("version", MAX_SCORE)):
        value = getattr(info, field)
        if not (type(value) is int and 1 <= value <= most) and (value is not None or field == "version"):
            return f"{field} must be a whole number from 1 to {most}, not {show(value)}"
    if not isinstance(info.reverse_skips, bool | None):
        return "reverse_skips must be True or False"
    for option in info.options:
        if not isinstance(option, Option) or not isinstance(option.name, str):
            return f"options must be a list of Option, not of {show(option)}"
        if why := why_unsaveable((option.default, option.choices)):
            return f"the option {option.name!r} can't be saved: {why}"
        option._checked(option.default)
    return None
