"""Finding plugins, by name or as objects."""

import copyreg
import functools
import importlib
import pickle
import re
import sys
from collections.abc import Callable
from importlib.metadata import EntryPoint, entry_points
from types import ModuleType
from typing import Any

import attrs

from .._built_in import BUILT_IN
from .._model.errors import PluginError, SetupError, show, suggest
from .._model.info import Info
from ..hookspecs import PROJECT
from .inspection import CheckedPlugin, inspected
from .parameters import parameters_of


def installed() -> dict[str, list[EntryPoint]]:
    """Return the plugins that have each name, without importing any."""
    found = {name: [EntryPoint(name, module, PROJECT)] for name, module in BUILT_IN.items()}
    for entry in entry_points(group=PROJECT):
        namesakes = found.setdefault(entry.name, [])
        if entry.value not in [other.value for other in namesakes]:
            namesakes.append(entry)
    return found


def find(wanted: object) -> CheckedPlugin:
    """The plugin for a name or an object."""
    if isinstance(wanted, str):
        return _installed(wanted, tuple(sys.path))
    # The hook functions are part of the key, so that a reloaded module is looked at afresh.
    # So are an object's parameters, because a host may change them between two games.
    functions = [getattr(wanted, name, None) for name in dir(wanted) if name.startswith("uno_")]
    hooks = tuple(_Same(getattr(function, "__func__", function)) for function in functions)
    return _given(_Same(wanted), hooks, parameters_of(wanted))


@attrs.frozen(eq=False)
class _Same:
    """A cache key for any object, by identity."""

    value: object

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.value is self.value

    def __hash__(self) -> int:
        return id(self.value)


@functools.lru_cache(maxsize=256)
def _given(source: _Same, hooks: tuple[_Same, ...], parameters: tuple[str, ...]) -> CheckedPlugin:
    name = getattr(source.value, "__name__", type(source.value).__name__)
    return inspected(source.value, str(name).rpartition(".")[2], installed=False)


@functools.lru_cache(maxsize=256)
def _installed(name: str, path: tuple[str, ...]) -> CheckedPlugin:
    found = installed()
    if name not in found:
        plain = re.sub(r"[\s-]+", "_", name[:200].strip().lower())
        if plain in found:
            return _installed(plain, path)
        raise SetupError(f"No plugin named {show(name)} is installed. {suggest(plain, found)}")
    if len(found[name]) > 1:
        places = " and ".join(entry.value for entry in found[name])
        raise PluginError(
            f"Two plugins are installed as {name!r}: {places}. Uninstall or rename one."
        )
    return _loaded(name, found[name][0].value)


def built_in(name: str) -> CheckedPlugin:
    """Return one of the library's own plugins, whatever else is installed."""
    return _loaded(name, BUILT_IN[name])


@functools.lru_cache(maxsize=256)
def _loaded(name: str, place: str) -> CheckedPlugin:
    try:
        source = EntryPoint(name, place, PROJECT).load()
    except (Exception, SystemExit) as error:
        what = f"can't be imported from {place}: {error!r}"
        raise PluginError(f"The plugin {name!r} {what}. Repair or uninstall it.") from error
    plugin = inspected(source, name, installed=True)
    if plugin.info.name != name:
        raise PluginError(
            f"The plugin {name!r} calls itself {plugin.info.name!r} in its Info. Use one name."
        )
    return plugin


def editions(variant: CheckedPlugin) -> list[CheckedPlugin]:
    """The variant, after the editions that it builds on."""
    if variant.info.kind != "variant":
        raise SetupError(
            f"{variant.info.name!r} is a house rule, not a variant. "
            "Put it in house_rules=[...], or give it kind='variant' in its Info."
        )
    chain = [variant]
    while (wanted := chain[0].info.base) is not None:
        fault = f"The plugin {chain[0].info.name!r} has a wrong base in its Info."
        try:
            base = find(wanted)
        except SetupError as error:
            raise PluginError(f"{fault} {error}") from error
        if base.info.kind != "variant" or base in chain:
            rule = "must be a variant, and one that doesn't build on this one"
            raise PluginError(f"{fault} {base.info.name!r} {rule}.")
        chain.insert(0, base)
    return chain


def available(on_error: Callable[[PluginError], object] | None = None) -> tuple[Info, ...]:
    """The `Info` of each installed plugin: variants, then house rules, each sorted by name.

    A broken plugin is left out, and its error is passed to ``on_error``.

    >>> "flip" in [info.name for info in uno.available() if info.kind == "variant"]
    True
    """
    infos = []
    for name in installed():
        try:
            infos.append(find(name).info)
        except PluginError as error:
            if on_error:
                on_error(error)
    return tuple(sorted(infos, key=lambda info: (info.kind != "variant", info.name)))


def _pickled(plugin: CheckedPlugin) -> tuple[Any, ...]:
    """Another process finds the plugin again."""
    if plugin.is_built_in and plugin.installed:
        return built_in, (plugin.info.name,)
    if plugin.installed:
        return find, (plugin.info.name,)
    if not isinstance(plugin.source, ModuleType):
        return find, (plugin.source,)
    if sys.modules.get(plugin.home) is not plugin.source:
        name = plugin.info.name
        raise pickle.PicklingError(f"The plugin {name!r} can't be imported; use dumps instead.")
    return _imported, (plugin.home,)


def _imported(module: str) -> CheckedPlugin:
    return find(importlib.import_module(module))


copyreg.pickle(CheckedPlugin, _pickled)
