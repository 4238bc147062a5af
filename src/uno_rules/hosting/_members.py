"""The people and bots of a room, and their names."""

import itertools
from collections.abc import Iterable
from typing import TypeAlias

import attrs

from .._model.cards import plain
from .._model.errors import SetupError, show
from .._model.names import UNSAFE, folded
from .._model.numbers import plain_int
from .._text.narration import Narrator
from ..bots._levels import LevelName

#: A host's own id for a person.
User: TypeAlias = int | str

LONGEST_NAME = 40
LONGEST_ID = 200


@attrs.frozen(kw_only=True)
class Member:
    """A person or a bot in a room."""

    #: Their name at the table, which nobody else has.
    name: str
    #: The games that they have won in this room.
    wins: int = 0
    #: Their seat in the room's game; ``None`` while they have none.
    seat: int | None = None
    #: How well a bot plays; ``None`` for a person.
    level: LevelName | None = None
    #: The level of the bot that plays a person's seat while they are away; otherwise ``None``.
    stand_in: LevelName | None = None
    #: The seat that they have chosen for the games to come, if any.
    chosen_seat: int | None = None
    #: The user as text, because a save can't hold every integer.
    _id: str | None = attrs.field(default=None, repr=False)
    #: The name that they asked for.
    _nickname: str = attrs.field(default="", repr=False)
    #: Their timeouts in a row.
    _strikes: int = attrs.field(default=0, repr=False)
    #: Whether it is a bot that only makes up the numbers.
    _is_filler: bool = attrs.field(default=False, repr=False)
    _has_left: bool = attrs.field(default=False, repr=False)

    @property
    def user(self) -> User | None:
        """The host's id for this person; ``None`` for a bot."""
        return user_of(self._id)

    @property
    def _played_by(self) -> LevelName | None:
        """The level of the bot that makes this member's moves, if a bot does."""
        return self.level or self.stand_in


def user_of(user_id: str | None) -> User | None:
    if user_id is None:
        return None
    kind, _, text = user_id.partition(":")
    return int(text) if kind == "int" else text


def id_of(user: object) -> str:
    """The user as text, which keeps ``1`` and ``"1"`` apart."""
    user = plain_int(user)
    if type(user) is int and abs(user) < 10**LONGEST_ID:
        return f"int:{user}"
    if isinstance(user, str) and len(user) <= LONGEST_ID:
        return f"str:{plain(user)}"
    wanted = f"an int or a str of at most {LONGEST_ID} characters"
    raise SetupError(f"A user is {wanted}, not {show(user)}.")


def tidied(nickname: object) -> str:
    """Any nickname as one short line. Joiners stay, since some scripts and emoji need them."""
    if not isinstance(nickname, str):
        raise SetupError(f"A name must be text, not {show(nickname)}.")
    words = [UNSAFE.sub("", word) for word in nickname[: 10 * LONGEST_NAME].split()]
    name = " ".join(filter(None, words))[:LONGEST_NAME].strip()
    return name if folded(name) else "?"


def free_name(nickname: str, taken: Iterable[str]) -> str:
    """The tidied nickname, with a number if somebody has that name already."""
    endings = (f" ({number})" for number in itertools.count(2))
    numbered = (nickname[: LONGEST_NAME - len(ending)] + ending for ending in endings)
    return _first_free(itertools.chain([nickname], numbered), taken)


def bot_name(say: Narrator, taken: Iterable[str]) -> str:
    return _first_free((say("Bot {number}", number=n) for n in itertools.count(1)), taken)


def _first_free(names: Iterable[str], taken: Iterable[str]) -> str:
    used = set(map(folded, taken))
    return next(name for name in names if folded(name) not in used)
