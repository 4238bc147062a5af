"""What hooks may return. Each reader takes a result and the hook's arguments, and checks it."""

from collections.abc import Mapping, Sized
from typing import Any, TypeAlias, TypeVar

from .._effects.answers import Answer
from .._effects.base import Effect, Offer
from .._effects.checks import why_unusable
from .._effects.specs import CardSpec
from .._model.actions import ANSWERS, Catch, Move
from .._model.cards import Card, plain
from .._model.errors import is_list_of
from .._model.limits import MAX_COUNT, MAX_SEATS
from .._model.memory import Memory
from .._model.numbers import is_count, is_points, is_seat
from .._model.saveable import why_unsaveable

_T = TypeVar("_T")
Arguments: TypeAlias = Mapping[str, Any]
_FATES = ("stay", "bury", "back")
_OFFERS = (
    "a list of Offer, each for a card, or for that seat's CallUno, Catch or move of a class of "
    "your own,"
)


class Wrong(Exception):
    """The result has the wrong form. The message says what is wanted."""


class Unusable(Exception):
    """The result holds a faulty value. The arguments are its name, and what is wrong."""


def nothing(result: list[object], arguments: Arguments) -> None:
    """For the hooks that only react. An effect that one of them returns would never run."""
    for answer in result or ():
        for effect in answer if isinstance(answer, list | tuple) else [answer]:
            if isinstance(effect, Effect):
                name = type(effect).__name__
                raise Unusable(name, f"nothing would run it. Queue it with table.then({name}(...))")


def _joined(result: list[object], kind: type[_T], wanted: str) -> list[_T]:
    """Join the lists that the plugins returned, with the latest plugin's first."""
    found: list[_T] = []
    for listed in result:
        if not is_list_of(listed, kind):
            raise Wrong(wanted)
        found += listed
    return found


def moves(result: list[object], arguments: Arguments) -> list[Move]:
    return _joined(result, Move, "a list of moves, such as [Pass(view.seat)],")


def flag(result: object, arguments: Arguments) -> bool:
    if not isinstance(result, bool):
        raise Wrong("True or False")
    return result


def count(result: object, arguments: Arguments) -> int:
    if not is_count(result):
        raise Wrong(f"a whole number from 0 to {MAX_COUNT}")
    return result


def points(result: object, arguments: Arguments) -> int:
    if not is_points(result):
        raise Wrong("a whole number")
    return result


def points_if_any(result: object, arguments: Arguments) -> int | None:
    return None if result is None else points(result, arguments)


def fate(result: object, arguments: Arguments) -> str:
    if not isinstance(result, str) or result not in _FATES:
        raise Wrong(f"one of {_FATES}")
    return result


def cards(result: object, arguments: Arguments) -> tuple[Card, ...]:
    if not isinstance(result, list | tuple):
        raise Wrong("a list of cards")
    return tuple(result)


def effects(result: object, arguments: Arguments) -> tuple[Effect, ...]:
    if not is_list_of(result, Effect):
        raise Wrong("a list of effects, such as [Skip()],")
    for effect in result:
        if why := why_unusable(effect):
            raise Unusable(type(effect).__name__, why)
    return tuple(result)


def texts(result: list[object], arguments: Arguments) -> dict[str, str]:
    """Every plugin's texts. The latest plugin's come first in the result, and win."""
    found: dict[str, str] = {}
    for answer in reversed(result):
        if not isinstance(answer, Mapping) or not all(isinstance(s, str) for s in answer.values()):
            raise Wrong("a dictionary whose values are text")
        found |= answer
    return found


def words(result: list[object], arguments: Arguments) -> list[str]:
    return _joined(result, str, "a list of words")


def specs(result: list[object], arguments: Arguments) -> list[CardSpec]:
    return _joined(result, CardSpec, "a list of CardSpec")


def card_answer(result: object, arguments: Arguments) -> Answer | None:
    if not isinstance(result, Answer | None):
        raise Wrong("an Answer or None")
    if result is not None:
        effects(result.effects, arguments)
    return result


def numbered_memory(result: list[object], arguments: Arguments) -> dict[type[Memory], int]:
    """Every plugin's classes, the earliest plugin's first."""
    found: dict[type[Memory], int] = {}
    for sizes in reversed(result):
        for cls, size in sizes.items() if isinstance(sizes, Mapping) else [(None, None)]:
            is_memory = isinstance(cls, type) and issubclass(cls, Memory)
            if not (is_memory and callable(getattr(cls, "numbers", None)) and is_count(size)):
                raise Wrong("{a subclass of Memory that has a method numbers: how many it gives}")
            found[cls] = size  # type: ignore[index]
    return found


def reason(result: object, arguments: Arguments) -> str | None:
    if result is not None and not (isinstance(result, str) and result.strip()):
        raise Wrong("the reason as a sentence, or None to allow the move,")
    return result and plain(result)


def player_counts(result: object, arguments: Arguments) -> tuple[int, int]:
    if isinstance(result, list | tuple) and [*map(type, result)] == [int, int]:
        fewest, most = result
        if 2 <= fewest <= most <= MAX_SEATS:
            return fewest, most
    raise Wrong(f"a pair that rises from at least 2 to at most {MAX_SEATS}")


def teams(result: object, arguments: Arguments) -> tuple[tuple[int, ...], ...]:
    wrong = Wrong("two or more lists of seats, with each seat in exactly one,")
    if not isinstance(result, list | tuple) or len(result) < 2:
        raise wrong
    if not all(isinstance(team, list | tuple | range) and team for team in result):
        raise wrong
    everyone = range(arguments["count"])
    listed = [seat for team in result for seat in team]
    if not all(is_seat(seat, everyone) for seat in listed) or sorted(listed) != [*everyone]:
        raise wrong
    return tuple(sorted(tuple(sorted(team)) for team in result))


def seats(result: object, arguments: Arguments) -> tuple[int, ...]:
    players = arguments["state"].players
    if not isinstance(result, list | tuple) or not all(is_seat(s, players) for s in result):
        raise Wrong("a list of seats")
    return tuple(sorted(set(result)))


def gains(result: object, arguments: Arguments) -> dict[int, int]:
    players = arguments["state"].players
    if not isinstance(result, Mapping) or not all(
        is_seat(seat, players) and is_points(gain) for seat, gain in result.items()
    ):
        raise Wrong("{seat: whole points}")
    return dict(sorted(result.items()))


def offers(result: list[object], arguments: Arguments) -> list[Offer]:
    found = _joined(result, Offer, _OFFERS)
    for offer in found:
        if not _may_be_offered(offer.move, arguments["seat"], arguments["state"].players):
            raise Wrong(_OFFERS)
        if why := why_unsaveable(offer.move):
            raise Unusable(type(offer.move).__name__, f"it can't be saved: {why}")
    return found


def _may_be_offered(move: object, seat: int, players: Sized) -> bool:
    if isinstance(move, Catch) and not is_seat(move.target, players):
        return False
    if isinstance(move, Move):
        return move.seat == seat and type(move) not in ANSWERS
    return isinstance(move, Card)
