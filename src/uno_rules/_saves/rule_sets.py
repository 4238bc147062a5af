"""The rule set inside a save: the names of its plugins, its options and its settings."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._built_in import RESERVED, YIELDING
from .._effects.ready_made import DrawCard
from .._rules.build import build, recipe_of
from .._rules.combining import plugins_for, rules_for
from .._rules.discovery import built_in, find
from .._rules.inspection import Plugin
from .._rules.rules import Rules, hooks_of, lookups_of, plugins_of
from .._values.errors import LoadError, PluginError, SetupError, show
from .._values.limits import MAX_PLUGINS

_SETTINGS = ("hand_size", "target_score", "single_round", "reverse_skips")
_KEYS = ("variant", "house_rules", "plugins", "options", *_SETTINGS)
_CORRECTED_DRAWS = "corrected_draws"  # written only when it is false
_ROUNDS = "rounds"  # written only when there are several


def encode_rules(rules: Rules) -> dict[str, Any]:
    data: dict[str, Any] = {
        "variant": rules.variant,
        "house_rules": [*rules.house_rules],
        "plugins": [*map(_encode_plugin, plugins_of(rules))],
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
    return data if lookups_of(rules).corrected_draws else data | {_CORRECTED_DRAWS: False}


def _encode_plugin(plugin: Plugin) -> dict[str, Any]:
    home = None if plugin.installed and not plugin.is_yielding else plugin.home
    return {"name": plugin.info.name, "version": plugin.info.version, "object": home}


def decode_rules(data: Any, given: Mapping[str, Plugin]) -> Rules:
    """``given`` has the plugin objects that the host passed to `loads`, by name."""
    keys = data.keys() - {_CORRECTED_DRAWS, _ROUNDS} if isinstance(data, dict) else None
    if keys != set(_KEYS) or None in data.values():
        raise LoadError(f"The save's rules must have exactly these values: {', '.join(_KEYS)}.")
    if not isinstance(data["plugins"], list) or not 1 <= len(data["plugins"]) <= MAX_PLUGINS:
        raise LoadError(f"The save's rules must list from 1 to {MAX_PLUGINS} plugins.")
    try:
        saved = [_decode_plugin(entry, given) for entry in data["plugins"]]
        plugins = _arranged(saved, data["variant"], data["house_rules"])
        settings = {name: data.get(name) for name in (*_SETTINGS, _ROUNDS)}
        rules = rules_for(plugins, data["options"], **settings)
    except (SetupError, PluginError) as error:
        raise LoadError(f"The save's rules can't be set up. {error}") from error
    if data.get(_CORRECTED_DRAWS) is False and _could_draw_differently(rules):
        return build(recipe_of(rules)._replace(corrected_draws=False))
    return rules


def _could_draw_differently(rules: Rules) -> bool:
    """In format 1 the draw rules ignored offered cards, and cards that came with the drawn one.

    A game in which that could matter must go on as it began, or its record would not replay.
    """
    hooks = hooks_of(rules)
    involved = [
        name for hook in (hooks.extra_moves, hooks.card_received) if hook for name in hook.authors
    ]
    outsiders = [p.info.name for p in plugins_of(rules) if p.home not in RESERVED.values()]
    return bool(set(involved) & set(outsiders)) and rules.draw_effects != (DrawCard(),)


def _arranged(saved: list[Plugin], variant: object, house_rules: object) -> tuple[Plugin, ...]:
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


def _decode_plugin(entry: Any, given: Mapping[str, Plugin]) -> Plugin:
    if not (isinstance(entry, dict) and entry.keys() == {"name", "version", "object"}):
        raise LoadError(
            f"A saved plugin has a name, a version and an object, unlike {show(entry)}."
        )
    name, version, home = entry["name"], entry["version"], entry["object"]
    if not isinstance(name, str) or type(version) is not int or not isinstance(home, str | None):
        raise LoadError(f"The saved plugin {show(entry)} is damaged.")
    is_ours = home is not None and home == YIELDING.get(name)
    plugin = built_in(name) if is_ours else given.get(name) or _installed(name, home)
    if plugin is None or plugin.is_yielding != is_ours:
        cure = "Install it, or pass it to loads in plugins=[...]."
        raise LoadError(f"The save needs the plugin {show(name)}. {cure}")
    if plugin.info.version != version:
        raise LoadError(
            f"The save needs version {show(version)} of the plugin {name!r}, "
            f"but this is version {plugin.info.version}."
        )
    return plugin


def _installed(name: str, home: str | None) -> Plugin | None:
    try:
        plugin = find(name)
    except SetupError:
        return None
    # One that only shares its name with the object that was played with is another game.
    return plugin if home in (None, plugin.home) else None
