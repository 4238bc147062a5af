"""The rule set inside a save: the names of its plugins, its options and its settings."""

from collections.abc import Sequence
from typing import Any

from .._built_in import BUILT_IN
from .._model.errors import LoadError, PluginError, SetupError, show
from .._model.limits import MAX_PLUGINS
from .._plugins.discovery import built_in, find
from .._plugins.inspection import CheckedPlugin
from .._rules.combining import plugins_for, rules_for
from .._rules.rules import Rules
from .old_ways import OLD_WAYS, mended_where_harmless, without_taken_options

_SETTINGS = ("hand_size", "target_score", "single_round", "reverse_skips")
_KEYS = ("variant", "house_rules", "plugins", "options", *_SETTINGS)
_CORRECTED_DRAWS = "corrected_draws"  # written only when it is false
_OLD_WAYS = "old_ways"  # written only when there are some
_ROUNDS = "rounds"  # written only when there are several


def encode_rules(rules: Rules) -> dict[str, Any]:
    data: dict[str, Any] = {
        "variant": rules.variant,
        "house_rules": [*rules.house_rules],
        "plugins": [*map(_encode_plugin, rules._plugins)],
        "options": {
            name: [*value] if isinstance(value, tuple) else value
            for name, value in rules.options.items()
        },
        "hand_size": rules.hand_size,
        "target_score": rules.target_score,
        "single_round": rules.single_round,
        "reverse_skips": rules.reverse_skips,
    }
    if rules.rounds not in (None, 1):
        data[_ROUNDS] = rules.rounds
    old_ways = rules._lookups.old_ways
    if "uncorrected_draws" in old_ways:
        data[_CORRECTED_DRAWS] = False
    if others := sorted(old_ways - {"uncorrected_draws"}):
        data[_OLD_WAYS] = others
    return data


def _encode_plugin(plugin: CheckedPlugin) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": plugin.info.name, "version": plugin.info.version}
    entry["object"] = None if plugin.installed else plugin.home
    if plugin.parameters:
        entry["parameters"] = [*plugin.parameters]
    return entry


def decode_rules(data: Any, given: Sequence[CheckedPlugin]) -> Rules:
    """``given`` has the plugin objects that the host passed to `loads`."""
    keys = data.keys() - {_CORRECTED_DRAWS, _OLD_WAYS, _ROUNDS} if isinstance(data, dict) else None
    if keys != set(_KEYS) or None in data.values():
        raise LoadError(f"The save's rules must have exactly these values: {', '.join(_KEYS)}.")
    if not isinstance(data["plugins"], list) or not 1 <= len(data["plugins"]) <= MAX_PLUGINS:
        raise LoadError(f"The save's rules must list from 1 to {MAX_PLUGINS} plugins.")
    try:
        saved = [_decode_plugin(entry, given) for entry in data["plugins"]]
        plugins = _arranged(saved, data["variant"], data["house_rules"])
        plugins = without_taken_options(plugins)
        settings = {name: data.get(name) for name in (*_SETTINGS, _ROUNDS)}
        rules = rules_for(plugins, data["options"], **settings, old_ways=_old_ways(data))
        return mended_where_harmless(rules)
    except (SetupError, PluginError) as error:
        raise LoadError(f"The save's rules can't be set up. {error}") from error


def _old_ways(data: dict[str, Any]) -> frozenset[str]:
    ways = data.get(_OLD_WAYS, [])
    if not isinstance(ways, list) or not all(way in [*OLD_WAYS] for way in ways):
        raise LoadError(f"The save's rules have unknown old ways: {show(ways)}.")
    is_uncorrected = data.get(_CORRECTED_DRAWS) is False
    return frozenset([*ways, "uncorrected_draws"] if is_uncorrected else ways)


def _arranged(
    saved: list[CheckedPlugin], variant: object, house_rules: object
) -> tuple[CheckedPlugin, ...]:
    by_name = {plugin.info.name: plugin for plugin in saved}
    names: list[Any] = [variant, *house_rules] if isinstance(house_rules, list) else [None]
    if not all(isinstance(name, str) and name in by_name for name in names):
        raise LoadError("The save's variant and house rules are not among its plugins.")
    plugins = plugins_for(by_name[names[0]], [by_name[name] for name in names[1:]])
    if [plugin.info.name for plugin in plugins] != [plugin.info.name for plugin in saved]:
        raise LoadError(
            "The save's plugins are not those of its variant and house rules, in order."
        )
    return plugins


def _decode_plugin(entry: Any, given: Sequence[CheckedPlugin]) -> CheckedPlugin:
    keys = entry.keys() - {"parameters"} if isinstance(entry, dict) else None
    if keys != {"name", "version", "object"}:
        raise LoadError(
            f"A saved plugin has a name, a version and an object, unlike {show(entry)}."
        )
    name, version, home = entry["name"], entry["version"], entry["object"]
    if not isinstance(name, str) or type(version) is not int or not isinstance(home, str | None):
        raise LoadError(f"The saved plugin {show(entry)} is damaged.")
    # A room can have two objects of one name: one in its game, and one in its settings.
    namesakes = [plugin for plugin in given if plugin.info.name == name]
    alike = [plugin for plugin in namesakes if [*plugin.parameters] == entry.get("parameters", [])]
    passed = next(reversed(alike or namesakes), None)
    is_ours = home is None and name in BUILT_IN
    plugin = built_in(name) if is_ours else passed or _installed(name, home)
    if plugin is None:
        cure = "Install it, or pass it to loads in plugins=[...]."
        if name in BUILT_IN:
            cure = "It is not the library's own of that name. Pass it to loads in plugins=[...]."
        raise LoadError(f"The save needs the plugin {show(name)}. {cure}")
    if plugin.info.version != version:
        raise LoadError(
            f"The save needs version {show(version)} of the plugin {name!r}, "
            f"but this is version {plugin.info.version}."
        )
    # An entry from before format 3 has no parameters, so any will do.
    if "parameters" in entry and entry["parameters"] != [*plugin.parameters] and passed:
        raise LoadError(
            f"The save was made with the plugin {name!r} set to {show(entry['parameters'])}, "
            f"but this one has {show([*plugin.parameters])}. Pass an equal plugin to loads."
        )
    return plugin


def _installed(name: str, home: str | None) -> CheckedPlugin | None:
    try:
        plugin = built_in(name) if name in BUILT_IN else find(name)
    except SetupError:
        return None
    # One that only shares its name with the object that was played with is another game.
    return plugin if home in (None, plugin.home) else None
