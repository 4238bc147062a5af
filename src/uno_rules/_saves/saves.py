"""`dumps` and `loads`: the versioned envelope, and its limits."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, overload

import attrs

from .._engine.state import State
from .._engine.views import View
from .._model.actions import Action
from .._model.errors import LoadError, SetupError, show
from .._model.events import Event
from .._model.limits import MAX_RECORD, MAX_SAVE
from .._model.saveable import why_unsaveable
from .._plugins.discovery import editions, find
from .._plugins.inspection import CheckedPlugin
from .._rules.keywords import Plugin
from .._rules.rules import Rules
from .codec import Codec, Json
from .consistency import check_loaded
from .format import FORMAT, Storable, format_of, is_core
from .json_text import parsed
from .migrations import migrate
from .records import Record, as_taken

_T = TypeVar("_T", bound=State | View | Action | Event | Record | Storable)


def dumps(value: State | View | Action | Event | Record | Storable) -> str:
    """Return the value as versioned JSON, in ASCII. A `State` or a `Record` holds every secret.

    :raises SetupError: If `loads` could not open the text with the same plugins. That is so if it
        is too large, or if a record has an action that `step` refuses.

    >>> uno.dumps(uno.Draw(0))
    '{"format":3,"kind":"action","data":{"type":"Draw","seat":0}}'
    """
    name, data = encoded(value)
    envelope = {"format": FORMAT, "kind": name, "data": data}
    text = json.dumps(envelope, separators=(",", ":"))
    if len(text) > (limit := size_limit(type(value))):
        cure = " Save the state instead." if name == "record" else ""
        raise SetupError(
            f"This {name} has {len(text):,} characters, and a save at most {limit:,}.{cure}"
        )
    kind = format_of(type(value)).kinds[name]
    try:
        read(_opened(parsed(text, limit), name), kind, _plugins_in(value))
    except LoadError as error:
        raise _unloadable(name, error) from None
    return text


def _plugins_in(value: object) -> list[CheckedPlugin]:
    """The plugins of each rule set in a state, a view, a record, a room or a chat."""
    if isinstance(value, Rules):
        return [*value._plugins]
    if isinstance(value, State | View | Record):
        return _plugins_in(value.rules)
    parts = attrs.astuple(value, recurse=False) if isinstance(value, Storable) else ()  # type: ignore[arg-type]
    return [plugin for part in parts for plugin in _plugins_in(part)]


def _unloadable(name: str, error: LoadError) -> SetupError:
    return SetupError(f"This {name} can't be saved, since it could not be loaded. {error}")


def encoded(value: Any) -> tuple[str, dict[str, Json]]:
    """The name of the value's kind, and its data. What `loads` would refuse is refused here."""
    codec = Codec(format_of(type(value)))
    name = next((name for name, cls in codec.form.kinds.items() if isinstance(value, cls)), None)
    if name is None:
        raise SetupError(
            f"Only a State, View, Action, Event, Record, Room or Chat is saved, not {show(value)}."
        )
    if isinstance(value, Action):
        value = as_taken(value)
    loose = value.actions if isinstance(value, Record) else value
    if isinstance(value, Action | Event | Record) and (why := why_unsaveable(loose)):
        raise SetupError(f"This {name} can't be saved: {why}.")
    if not isinstance(value, Action | Event):
        return name, codec.encode(value)
    try:
        if type(value) in (Action, Event):
            raise LoadError(f"{type(value).__name__} is only a base class.")
        check_loaded(value)
        data = codec.encode(value)
        if is_core(type(value)):
            codec.decode(data, name)
    except LoadError as error:
        raise _unloadable(name, error) from None
    return name, data


def size_limit(kind: type) -> int:
    return MAX_RECORD if issubclass(kind, Record) else MAX_SAVE


@overload
def loads(text: str | bytes, *, plugins: Iterable[Plugin] = ()) -> State: ...
@overload
def loads(text: str | bytes, kind: type[_T], *, plugins: Iterable[Plugin] = ()) -> _T: ...
def loads(text: str | bytes, kind: type = State, *, plugins: Iterable[Plugin] = ()) -> Any:
    """Read what `dumps` wrote, and check it.

    :param text: JSON as text, or as bytes in UTF-8, UTF-16 or UTF-32.
    :param kind: `State`, `View`, `Action`, `Event` or `Record`; or `Room` or `Chat`, from
        `uno_rules.hosting`. A save of another kind is refused.
    :param plugins: The plugins that were given to `new_game` as objects.
    :raises LoadError: If it is damaged, impossible, too large, of a newer format, or needs a
        missing plugin.
    :raises SetupError: If ``kind`` or ``plugins`` is wrong.

    >>> state = uno.new_game(["Ann", "Bob"], seed=3)
    >>> uno.loads(uno.dumps(state)) == state
    True
    >>> uno.loads(uno.dumps(uno.Draw(0)), uno.Action)
    Draw(seat=0)
    """
    name, given = kind_name(kind), given_plugins(plugins)
    return read(_opened(parsed(text, size_limit(kind)), name), kind, given)


def kind_name(kind: object) -> str:
    for name, cls in format_of(kind).kinds.items():
        if isinstance(kind, type) and issubclass(kind, cls):
            return name
    raise SetupError(
        f"kind must be State, View, Action, Event, Record, Room or Chat, not {show(kind)}."
    )


def given_plugins(plugins: Iterable[Plugin]) -> list[CheckedPlugin]:
    """These plugins, and the editions that they build on."""
    if isinstance(plugins, str) or not isinstance(plugins, Iterable):
        raise SetupError(f"plugins must be a list of plugin objects, not {show(plugins)}.")
    given = []
    for plugin in map(find, plugins):
        given += editions(plugin) if plugin.info.kind == "variant" else [plugin]
    return given


def read(data: dict[str, Json], kind: type, given: Sequence[CheckedPlugin]) -> Any:
    """The checked value for data of today's format."""
    name = kind_name(kind)
    codec = Codec(format_of(kind), given)
    cls, value = codec.form.kinds[name], None
    if name in ("action", "event"):
        value = codec.decode(data, name)
    elif data.get("type") == codec.form.tags[cls]:
        value = codec.build(cls, data)
    if not isinstance(value, kind) or type(value) in (Action, Event):
        found = show(data.get("type"))
        raise LoadError(f"The save holds {found} where {kind.__name__} was expected.")
    check_loaded(value)
    return value


def _opened(envelope: Json, kind: str) -> dict[str, Json]:
    version = envelope.get("format") if isinstance(envelope, dict) else None
    if type(version) is not int or version < 1:
        raise LoadError("This is not a uno-rules save: it has no format number.")
    if version > FORMAT:
        raise LoadError(
            f"The save has the newer format {show(version)}; this reads {FORMAT}. "
            "Upgrade uno-rules."
        )
    if envelope.get("kind") != kind:
        raise LoadError(
            f"The save's kind is {show(envelope.get('kind'))}, but {kind!r} was asked for."
        )
    if envelope.keys() != {"format", "kind", "data"} or not isinstance(envelope["data"], dict):
        raise LoadError("A save has exactly a format, a kind, and an object as its data.")
    migrate(envelope["data"], version)
    return envelope["data"]
