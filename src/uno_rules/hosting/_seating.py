"""Who is in a room, and who sits where when a game begins."""

from collections.abc import Sequence

import attrs

from .._engine.setup import new_game
from .._engine.state import State
from .._model.actions import Rename
from .._model.errors import IllegalActionError, SetupError, refusal, show
from .._model.messages import translatable
from .._model.names import folded
from .._model.randomness import make_key
from .._rules.rules import Rules
from ..bots._levels import LevelName
from . import _stepping
from ._clock import Clock
from ._draft import RoomDraft, change_member, forget_leavers
from ._members import Member, bot_name, free_name, tidied

_FILLER_LEVEL: LevelName = "normal"


def join(room: RoomDraft, user_id: str, nickname: str, now: float) -> None:
    member, state = room._person(user_id), room._running()
    if member is None or member._has_left:
        check_space(room, state.rules if state else room.settings.rules(), newcomers=1)
    if member is None:
        name = free_name(nickname, _names(room))
        room._people += (Member(id=user_id, name=name, nickname=nickname),)
    elif member._nickname == nickname:
        change_member(room, member, has_left=False)
    else:
        name = free_name(nickname, _names(room, but=member))
        change_member(room, member, name=name, nickname=nickname, has_left=False)
        if state and member.seat is not None and name != member.name:
            _stepping.advance(room, Rename(member.seat, name), now)
    _stepping.settle(room, now)


def _names(room: RoomDraft, but: Member | None = None) -> list[str]:
    """Leavers' names stay taken, because `Join` gives a leaver's seat to whoever has the name."""
    return [member.name for member in room._people if member is not but]


def _most_seats(rules: Rules) -> int:
    return max(rules.player_counts or rules.players)


def _has_space(room: RoomDraft, rules: Rules, newcomers: int) -> bool:
    return sum(not m._is_filler for m in room.members) + newcomers <= _most_seats(rules)


def check_space(room: RoomDraft, rules: Rules, *, newcomers: int) -> None:
    if not _has_space(room, rules, newcomers):
        most = _most_seats(rules)
        why = translatable("There are more players here than those rules have seats.")
        facts = {} if newcomers else {"reason": why}
        raise IllegalActionError("table_full", f"These rules seat {most} at most.", **facts)


def add_bot(room: RoomDraft, level: LevelName, language: str, *, is_filler: bool = False) -> None:
    name = bot_name(language, _names(room))
    room._people += (Member(name=name, level=level, is_filler=is_filler),)


def make_way(room: RoomDraft) -> None:
    """At a full table, the last bot gives way to a person. In a game it plays on to the end."""
    state = room._running()
    bots = [member for member in room.members if member.level and not member._is_filler]
    if bots and not _has_space(room, state.rules if state else room.settings.rules(), 1):
        if state:
            change_member(room, bots[-1], is_filler=True)
        else:
            remove_bot(room, bots[-1].name)


def empty(room: RoomDraft) -> None:
    """Send everyone in the lobby away. People keep their wins."""
    people = [member for member in room._people if not member.level]
    room._people = tuple(attrs.evolve(member, has_left=True) for member in people)
    forget_leavers(room)


def remove_bot(room: RoomDraft, name: object) -> None:
    wanted = folded(name) if isinstance(name, str) else None
    for member in room.members:
        if member.level and folded(member.name) == wanted:
            room._people = tuple([other for other in room._people if other is not member])
            return
    raise IllegalActionError("unknown_seat", f"There is no bot called {show(name)}.")


def start(room: RoomDraft, language: str, now: float) -> None:
    rules, members = room.settings.rules(), room.members
    _check_a_person_is_among([member._id for member in members])
    check_space(room, rules, newcomers=0)
    fillers = [member for member in members if member._is_filler]
    others = len(members) - len(fillers)
    seats = min(count for count in rules.player_counts if count >= others)
    room._people = tuple([m for m in room._people if m not in fillers[seats - others :]])
    while len(room.members) < seats:
        add_bot(room, _FILLER_LEVEL, language, is_filler=True)
    _renew_secret(room)
    seed = f"{room._secret} {room.game + 1} deal"
    names = [member.name for member in room.members]
    _begin(room, new_game(names, rules, seed=seed), room.members, now)


def _renew_secret(room: RoomDraft) -> None:
    if not room._is_seeded:
        room._secret = make_key(None)


def adopt(room: RoomDraft, state: State, ids: Sequence[str | None], now: float) -> None:
    people = [user_id for user_id in ids if user_id is not None]
    if len(ids) != len(state.players) or len(set(people)) < len(people):
        raise SetupError(
            f"users must name each of the {len(state.players)} seats, and nobody twice."
        )
    _check_a_person_is_among(ids)
    bots = (member for member in room.members if member.level)
    seated = []
    for user_id, name in zip(ids, state.players, strict=True):
        if user_id is None:
            member = next(bots, Member(name=name, level=_FILLER_LEVEL))
        else:
            member = room._person(user_id) or Member(id=user_id, name=name, nickname=tidied(name))
        seated.append(member)
    _renew_secret(room)
    _begin(room, state, seated, now)
    _stepping.settle(room, now)


def _check_a_person_is_among(ids: Sequence[str | None]) -> None:
    if not any(ids):
        raise refusal("wrong_phase", translatable("A person has to join first."))


def _begin(room: RoomDraft, state: State, seated: Sequence[Member], now: float) -> None:
    absent = [m for m in room._people if m._id and m.wins and m not in seated]
    room._people = tuple(
        attrs.evolve(member, name=name, seat=seat, strikes=0, has_left=seat in state.left)
        for seat, (member, name) in enumerate(zip(seated, state.players, strict=True))
    )
    for member in absent:  # they get their wins back if they join again
        name = free_name(member.name, _names(room))
        room._people += (attrs.evolve(member, name=name, seat=None, has_left=True),)
    forget_leavers(room)
    room.state, room.steps, room._clock = state, (state,), Clock()
    room.game += 1
    _stepping.ask(room, now)
