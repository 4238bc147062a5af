"""`dumps` and `loads`: the versioned envelope, its limits, and the rule set inside it."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, overload

from .._engine.plugins import Plugin, find
from .._engine.rules import Rules
from .._engine.setup import editions, plugins_for, rules_for
from .._values.actions import Action
from .._values.errors import LoadError, PluginError, SetupError, show
from .._values.events import Event
from .._values.limits import MAX_NESTING, MAX_PLUGINS, MAX_RECORD, MAX_SAVE
from .._values.saveable import why_unsaveable
from .._values.state import State
from . import codec
from .codec import Json
from .consistency import check_loaded
from .records import Record
from .views import View

FORMAT = 1

_KINDS: dict[str, type] = {"state": State, "view": View, "action": Action, "event": Event, "record": Record}
_SETTINGS = ("hand_size", "target_score", "single_round", "reverse_skips")
_T = TypeVar("_T", bound=State | View | Action | Event | Record)


def dumps(value: State | View | Action | Event | Record) -> str:
    """Versioned JSON, in ASCII. That of a `State` or a `Record` holds every secret."""
    kind = next((name for name, cls in _KINDS.items() if isinstance(value, cls)), None)
    if kind is None:
        raise SetupError(f"dumps takes a State, View, Action, Event or Record, not {show(value)}.")
    loose = value.actions if isinstance(value, Record) else value if isinstance(value, Action | Event) else None
    if why := why_unsaveable(loose):
        raise SetupError(f"This {kind} can't be saved: {why}.")
    envelope = {"format": FORMAT, "kind": kind, "data": codec.encode(value, _encode_rules)}
    return json.dumps(envelope, separators=(",", ":"))


@overload
def loads(text: str | bytes, *, plugins: Iterable[object] = ()) -> State: ...
@overload
def loads(text: str | bytes, kind: type[_T], *, plugins: Iterable[object] = ()) -> _T: ...
def loads(text: str | bytes, kind: type = State, *, plugins: Iterable[object] = ()) -> Any:
    """Read what `dumps` wrote, and check it.

    :param text: JSON as text, or as bytes in UTF-8, UTF-16 or UTF-32.
    :param kind: `State`, `View`, `Action`, `Event` or `Record`. A save of another kind is refused.
    :param plugins: The plugins that were given to `new_game` as objects.
    :raises LoadError: If it is damaged, impossible, too large, of a newer format, or needs a missing plugin.
    """
    name = next((name for name, cls in _KINDS.items() if isinstance(kind, type) and issubclass(kind, cls)), None)
    if name is None:
        raise SetupError(f"kind must be State, View, Action, Event or Record, not {show(kind)}.")
    if isinstance(plugins, str) or not isinstance(plugins, Iterable):
        raise SetupError(f"plugins must be a list of plugin objects, not {show(plugins)}.")
    chains = [editions(plugin) if plugin.info.kind == "variant" else [plugin] for plugin in map(find, plugins)]
    given = {plugin.info.name: plugin for chain in chains for plugin in chain}
    data = _opened(_parsed(text, MAX_RECORD if kind is Record else MAX_SAVE), name)
    if name in ("action", "event"):
        value = codec.decode(data, name)
    elif data.get("type") == kind.__name__:
        value = codec.build(kind, data, {"rules": _decode_rules(data.get("rules"), given)})
    else:
        value = None
    if not isinstance(value, kind) or type(value) in (Action, Event):
        raise LoadError(f"The save holds {show(data.get('type'))} where {kind.__name__} was expected.")
    check_loaded(value)
    return value


def _parsed(text: object, limit: int) -> Json:
    if not isinstance(text, str | bytes | bytearray | memoryview):
        raise LoadError(f"A save is text or bytes, not {type(text).__name__}.")
    if len(text) > limit:
        raise LoadError(f"The save is too large: the limit is {limit:,} characters or bytes.")
    try:
        source = text.lstrip("\ufeff") if isinstance(text, str) else bytes(text)
        return json.loads(source, object_pairs_hook=_without_repeats, parse_float=_number)
    except RecursionError:
        raise LoadError(f"The save is nested more than {MAX_NESTING} deep.") from None
    except UnicodeDecodeError as error:
        raise LoadError(f"The save is not UTF-8, UTF-16 or UTF-32 text (at byte {error.start}).") from None
    except ValueError as error:
        raise LoadError(f"The save is not valid JSON, and may be cut short: {error}.") from None


def _number(text: str) -> float:
    """JSON has one kind of number, and some databases write 3 as 3.0."""
    return int(number) if (number := float(text)).is_integer() else number


def _without_repeats(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    data = dict(pairs)
    if len(data) < len(pairs):
        raise LoadError("The save has an object with the same key twice.")
    return data


def _opened(envelope: Json, kind: str) -> dict[str, Json]:
    version = envelope.get("format") if isinstance(envelope, dict) else None
    if type(version) is not int or version < 1:
        raise LoadError("This is not a uno-rules save: it has no format number.")
    if version > FORMAT:
        raise LoadError(f"The save has the newer format {show(version)}; this reads {FORMAT}. Upgrade uno-rules.")
    if envelope.get("kind") != kind:
        raise LoadError(f"The save's kind is {show(envelope.get('kind'))}, but {kind!r} was asked for.")
    if envelope.keys() != {"format", "kind", "data"} or not isinstance(envelope["data"], dict):
        raise LoadError("A save has exactly a format, a kind, and an object as its data.")
    return envelope["data"]


def _encode_rules(rules: Rules) -> Json:
    plugins = [
        {"name": p.info.name, "version": p.info.version, "object": None if p.installed else p.home}
        for p in rules._plugins
    ]
    named = {"variant": rules.variant, "house_rules": rules.house_rules, "plugins": plugins}
    return named | {"options": dict(rules.options)} | {name: getattr(rules, name) for name in _SETTINGS}


def _decode_rules(data: Json, given: Mapping[str, Plugin]) -> Rules:
    keys = ("variant", "house_rules", "plugins", "options", *_SETTINGS)
    if not isinstance(data, dict) or data.keys() != set(keys) or None in data.values():
        raise LoadError(f"The save's rules must have exactly these values: {', '.join(keys)}.")
    if not isinstance(data["plugins"], list) or not 1 <= len(data["plugins"]) <= MAX_PLUGINS:
        raise LoadError(f"The save's rules must list from 1 to {MAX_PLUGINS} plugins.")
    try:
        plugins = tuple(_decode_plugin(entry, given) for entry in data["plugins"])
        by_name = {plugin.info.name: plugin for plugin in plugins}
        names: list[Json] = [data["variant"], *data["house_rules"]] if isinstance(data["house_rules"], list) else [None]
        if not all(isinstance(name, str) and name in by_name for name in names):
            raise LoadError("The save's variant and house rules are not among its plugins.")
        expected = plugins_for(by_name[names[0]], [by_name[name] for name in names[1:]])
        if [plugin.info.name for plugin in expected] != [plugin.info.name for plugin in plugins]:
            raise LoadError("The save's plugins are not those of its variant and house rules, in order.")
        return rules_for(expected, data["options"], *(data[name] for name in _SETTINGS))
    except (SetupError, PluginError) as error:
        raise LoadError(f"The save's rules can't be set up. {error}") from error


def _decode_plugin(entry: Json, given: Mapping[str, Plugin]) -> Plugin:
    if not (isinstance(entry, dict) and entry.keys() == {"name", "version", "object"}):
        raise LoadError(f"A saved plugin has a name, a version and an object, unlike {show(entry)}.")
    name, version, home = entry["name"], entry["version"], entry["object"]
    if not isinstance(name, str) or type(version) is not int or not isinstance(home, str | None):
        raise LoadError(f"The saved plugin {show(entry)} is damaged.")
    missing = f"The save needs the plugin {show(name)}. Install it, or pass it to loads in plugins=[...]."
    try:
        plugin = given.get(name) or find(name)
    except SetupError:
        raise LoadError(missing) from None
    # An installed plugin that merely shares its name with the object that was played with is another game.
    if name not in given and home not in (None, plugin.home):
        raise LoadError(missing)
    if plugin.info.version != version:
        installed = plugin.info.version
        raise LoadError(
            f"The save needs version {show(version)} of the plugin {name!r}, but this is version {installed}."
        )
    return plugin
