"""How a plugin describes itself and its options."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, TypeAlias

import attrs

from .errors import SetupError, show, suggest
from .limits import MAX_OPTION_SIZE
from .saveable import why_unsaveable

#: The value of every option of a rule set, by name.
Options: TypeAlias = Mapping[str, Any]

_TYPE_NAMES = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


@attrs.frozen(eq=False, repr=False)
class OptionValues(Mapping[str, Any]):
    """Options that nobody can change. Unlike a mapping proxy, they can be pickled."""

    _values: dict[str, Any]

    def __getitem__(self, name: str) -> Any:
        if name not in self._values:
            raise KeyError(f"No plugin declares the option {name!r}. {suggest(name, self)}")
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(self._values)


def _tuple(items: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(items)


def _stand_ins(model: object) -> tuple[type, ...]:
    return (int, float) if type(model) is float else (type(model),)


def _pairs(items: Mapping[Any, str] | Iterable[tuple[Any, str]]) -> tuple[tuple[Any, str], ...]:
    return tuple(dict(items).items())


def _title(named: Info | Option) -> str:
    words = re.sub(r"[_.-]+|(?<=[a-z])(?=[A-Z])", " ", str(named.name))
    return words.strip().capitalize()


@attrs.frozen
class Option:
    """A setting that hosts pass in ``new_game(options={...})``.

    Its type is that of ``default``: a bool, int, float or str, or a tuple of those with a fixed
    length. With ``choices``, it is one of them instead, and ``None`` may be among them.
    """

    #: Its key in ``options``.
    name: str
    default: Any
    #: An English sentence that tells players what it does.
    description: str
    choices: tuple[Any, ...] = attrs.field(default=(), converter=_tuple, kw_only=True)
    #: The smallest allowed number, inclusive.
    minimum: float | None = attrs.field(default=None, kw_only=True)
    #: The largest allowed number, inclusive.
    maximum: float | None = attrs.field(default=None, kw_only=True)
    #: Its name for players. By default that is ``name``, capitalised and with spaces.
    title: str = attrs.field(default=attrs.Factory(_title, takes_self=True), kw_only=True)
    #: What players read for a value, given as ``{value: text}``. Any other is shown as it is.
    labels: tuple[tuple[Any, str], ...] = attrs.field(default=(), converter=_pairs, kw_only=True)
    #: The values that a lobby offers, if there are no ``choices``. By default, a few near its own.
    suggested: tuple[Any, ...] = attrs.field(default=(), converter=_tuple, kw_only=True)
    #: The kinds of card that it is about. If the deck has none of them, players aren't shown it.
    #: An edition's option that only changes the deck needs no such list.
    kinds: tuple[str, ...] = attrs.field(default=(), converter=_tuple, kw_only=True)


def checked_value(option: Option, value: object) -> Any:
    """The value in its canonical form, or a `SetupError`."""
    for choice in option.choices:
        if isinstance(value, str) and isinstance(choice, str):
            if value.strip().lower() == choice.lower() or value == choice:
                return choice
        elif type(value) in _stand_ins(choice) and value == choice:
            return choice
    if option.choices:
        raise _refusal(option, f"one of {', '.join(map(repr, option.choices))}", value)
    default = option.default
    if not isinstance(default, tuple):
        return _scalar(option, value, default)
    if not isinstance(value, tuple | list) or len(value) != len(default):
        raise _refusal(option, f"{len(default)} values, like {default}", value)
    return tuple(_scalar(option, item, model) for item, model in zip(value, default, strict=True))


def _scalar(option: Option, value: Any, model: object) -> Any:
    is_right_type = type(model) in _TYPE_NAMES and type(value) in _stand_ins(model)
    if not is_right_type or why_unsaveable(value):
        raise _refusal(option, _TYPE_NAMES.get(type(model), "a bool, int, float or str"), value)
    if isinstance(value, str):
        if len(value) > MAX_OPTION_SIZE:
            raise _refusal(option, f"at most {MAX_OPTION_SIZE} characters", value)
    elif option.minimum is not None and value < option.minimum:
        raise _refusal(option, f"at least {option.minimum}", value)
    elif option.maximum is not None and value > option.maximum:
        raise _refusal(option, f"at most {option.maximum}", value)
    return float(value) if type(model) is float else value


def _refusal(option: Option, wanted: str, value: object) -> SetupError:
    return SetupError(f"The option {option.name!r} must be {wanted}, not {show(value)}.")


@attrs.frozen
class Info:
    """What a plugin is. Settings left at ``None`` come from the plugins before it."""

    #: The name that games and saves use; for an installed plugin, that of its entry point.
    name: str
    #: One line for people.
    description: str = ""
    #: Its name for people. By default that is ``name``, capitalised and with spaces.
    title: str = attrs.field(default=attrs.Factory(_title, takes_self=True), kw_only=True)
    #: ``"variant"`` for an edition, or ``"house_rule"``.
    kind: Literal["variant", "house_rule"] = attrs.field(default="house_rule", kw_only=True)
    #: The edition that this one builds on: the name of an installed one, or a plugin object.
    base: object = attrs.field(default=None, kw_only=True)
    #: The fewest and the most players; (2, 10) if no plugin says.
    players: tuple[int, int] | None = attrs.field(default=None, kw_only=True)
    #: The cards dealt to each player; 7 if no plugin says.
    hand_size: int | None = attrs.field(default=None, kw_only=True)
    #: The score that ends the game; 500 if no plugin says.
    target_score: int | None = attrs.field(default=None, kw_only=True)
    #: The number of rounds that a game lasts; if no plugin says, it is played to the target.
    rounds: int | None = attrs.field(default=None, kw_only=True)
    #: Whether changing direction also skips when two are in play; false if no plugin says.
    reverse_skips: bool | None = attrs.field(default=None, kw_only=True)
    #: Whether the lowest score is the best; false if no plugin says.
    low_score_wins: bool | None = attrs.field(default=None, kw_only=True)
    #: How to paint its colours, given as ``{colour: "#rrggbb"}``. The printed ones need none.
    colors: tuple[tuple[str, str], ...] = attrs.field(default=(), converter=_pairs, kw_only=True)
    #: The options that it declares.
    options: tuple[Option, ...] = attrs.field(default=(), converter=_tuple, kw_only=True)
    #: The plugins it can't be combined with, given as ``{name: reason}``. Players read the
    #: reason too, as a sentence with a capital and a full stop.
    refuses: tuple[tuple[str, str], ...] = attrs.field(default=(), converter=_pairs, kw_only=True)
    #: Raise it when games saved with an older version can't go on.
    version: int = attrs.field(default=1, kw_only=True)
