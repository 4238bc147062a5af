"""`to_data` and `from_data`: the plain data inside a save, for talking to other programs."""

import json
from collections.abc import Iterable
from typing import Any, TypeVar

import attrs

from .._engine.state import State
from .._engine.views import View
from .._model.actions import Action
from .._model.cards import Card
from .._model.errors import LoadError, show
from .._model.events import Event
from .._model.info import Info
from .._plugins.discovery import find
from .._rules.keywords import Plugin
from .._rules.rules import Rules
from .codec import CARD_SHAPE, Codec
from .format import Storable
from .json_text import parsed
from .records import Record
from .rule_sets import decode_rules
from .saves import encoded, given_plugins, kind_name, read, size_limit

_T = TypeVar("_T", bound=State | View | Action | Event | Record | Rules | Card | Storable)


def to_data(
    value: State | View | Action | Event | Record | Rules | Info | Card | Storable,
) -> dict[str, Any]:
    """Return the value as dictionaries, lists, text and numbers, ready for ``json.dumps``.

    This is the ``data`` of a save, without the envelope that names its format. Use it for messages
    between programs of one version, and use `dumps` for storage. A `State` or a `Record` holds
    every secret.

    :raises SetupError: If the value is of none of these kinds.

    >>> uno.to_data(uno.Draw(0))
    {'type': 'Draw', 'seat': 0}
    """
    if isinstance(value, Info):
        return _info_data(value)
    is_a_part = isinstance(value, Rules | Card)
    data: dict[str, Any] = Codec().encode(value) if is_a_part else encoded(value)[1]
    return data


def _info_data(info: Info) -> dict[str, Any]:
    data = attrs.asdict(info, recurse=False)
    data["base"] = None if info.base is None else find(info.base).info.name
    data["options"] = [attrs.asdict(option) for option in info.options]
    data["refuses"], data["colors"] = dict(info.refuses), dict(info.colors)
    plain: dict[str, Any] = json.loads(json.dumps(data))  # its tuples become lists
    return plain


def from_data(data: object, kind: type[_T], *, plugins: Iterable[Plugin] = ()) -> _T:
    """Read what `to_data` gave, and check it as `loads` does.

    In an action or an event, a field that has a default may be left out.

    :param kind: `State`, `View`, `Action`, `Event`, `Record`, `Rules` or `Card`.
    :param plugins: The plugins that were given to `new_game` as objects.
    :raises LoadError: If the data is damaged, impossible, too large or of another kind.
    :raises SetupError: If ``kind`` or ``plugins`` is wrong.

    >>> uno.from_data({"type": "Play", "seat": 0, "card": {"card": "red 1"}}, uno.Action)
    Play(seat=0, card=Card('red', '1'), color=None, uno=False)
    """
    given = given_plugins(plugins)
    name = None if kind in (Rules, Card) else kind_name(kind)
    try:
        # As JSON it has only plain types, and is ours to change.
        data = parsed(json.dumps(data, separators=(",", ":")), size_limit(kind))
    except (TypeError, ValueError, RecursionError) as error:
        raise LoadError(f"The data is not plain JSON data: {str(error)[:200]}.") from None
    if not isinstance(data, dict):
        example = CARD_SHAPE if kind is Card else '{"type": ...}'
        raise LoadError(f"The data must be a dictionary, as in {example}, not {show(data)}.")

    if name is not None:
        if name in ("action", "event"):
            Codec().fill_in_defaults(data)
        value = read(data, kind, given)
    else:
        value = decode_rules(data, given) if kind is Rules else Codec().decode(data, "The data")
    if not isinstance(value, kind):
        raise LoadError(f"The data holds {show(data)} where {kind.__name__} was expected.")
    return value
