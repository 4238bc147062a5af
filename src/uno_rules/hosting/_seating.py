"""Who is in a room, and who sits where when a game begins."""

from collections.abc import Mapping, Sequence

import attrs

from .._engine.setup import new_game
from .._engine.state import State
from .._model.actions import Rename
from .._model.errors import IllegalActionError, SetupError, refusal, show
from .._model.messages import translatable
from .._model.names import folded
from .._model.numbers import is_seat, plain_int
from .._model.randomness import make_key
from .._rules.rules import Rules
from .._text.narration import Narrator
from ..bots._levels import LevelName
from . import _stepping
from ._clock import Clock
from ._draft import RoomDraft, change_member, forget_leavers
from ._members import Member, bot_name, free_name, tidied
from ._results import placings

_FILLER_LEVEL: LevelName = "normal"


def join(room: RoomDraft, user_id: str, nickname: str, now: float) -> None:
    member, state = room._person(user_id), room._running()
    member = member and _stepping.come_back(room, member, now)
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


def add_bot(room: RoomDraft, level: LevelName, language: str, nickname: str | None) -> None:
    taken = _names(room)
    name = free_name(nickname, taken) if nickname else bot_name(Narrator((), language), taken)
    room._people += (Member(name=name, level=level),)


def sit(room: RoomDraft, user_id: str, seat: object) -> None:
    member, seat = room._member(user_id), plain_int(seat)
    if member is None:
        why = translatable("Only somebody who has joined can choose a seat.")
        raise refusal("not_your_seat", why)
    if seat is not None and not is_seat(seat, range(_most_seats(room.settings.rules()))):
        raise refusal("unknown_seat", translatable("This table has no such seat."))
    if seat is not None and any(m.chosen_seat == seat for m in room.members if m is not member):
        raise refusal("seat_taken")
    change_member(room, member, chosen_seat=seat)


def next_seats(room: RoomDraft) -> list[Member | None]:
    """Return who would sit where in the next game. ``None`` is a bot that has yet to be added.

    Chosen seats come first, and the others sit down in the order in which they came. Whoever chose
    a seat that a table of this size lacks gets the last one that is free.
    """
    counts = room.settings.rules().player_counts
    others = sum(not member._is_filler for member in room.members)
    size = min((count for count in counts if count >= others), default=counts[-1])
    spare = [member for member in room.members if member._is_filler][max(size - others, 0) :]
    playing = [member for member in room.members if member not in spare][:size]
    seats = {m.chosen_seat: m for m in playing if m.chosen_seat in range(size)}
    free = [seat for seat in range(size) if seat not in seats]
    beyond = [member for member in playing if (member.chosen_seat or 0) >= size]
    for member in sorted(beyond, key=lambda member: -(member.chosen_seat or 0)):
        seats[free.pop()] = member
    seats |= zip(free, [member for member in playing if member.chosen_seat is None], strict=False)
    return [seats.get(seat) for seat in range(size)]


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
    room._people = tuple(attrs.evolve(member, has_left=True, chosen_seat=None) for member in people)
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
    while None in next_seats(room):
        name = bot_name(Narrator((), language), _names(room))
        room._people += (Member(name=name, level=_FILLER_LEVEL, is_filler=True),)
    seated = [member for member in next_seats(room) if member]
    _renew_secret(room)
    state = new_game(
        [member.name for member in seated],
        rules,
        seed=f"{room._secret} {room.game + 1} deal",
        dealer=(room.game - 1) % len(seated),  # the last seat deals first, and then the next
    )
    in_order_of_arrival = sorted(enumerate(seated), key=lambda pair: room._people.index(pair[1]))
    _begin(room, state, dict(in_order_of_arrival), now)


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
    _begin(room, state, dict(enumerate(seated)), now)
    _stepping.settle(room, now)


def _check_a_person_is_among(ids: Sequence[str | None]) -> None:
    if not any(ids):
        raise refusal("wrong_phase", translatable("A person has to join first."))


def _begin(room: RoomDraft, state: State, seated: Mapping[int, Member], now: float) -> None:
    absent = [m for m in room._people if m._id and m.wins and m not in seated.values()]
    room._people = tuple(
        attrs.evolve(m, name=state.players[seat], seat=seat, strikes=0, has_left=seat in state.left)
        for seat, m in seated.items()
    )
    for member in absent:  # they get their wins back if they join again
        name = free_name(member.name, _names(room))
        gone = attrs.evolve(member, name=name, seat=None, has_left=True, chosen_seat=None)
        room._people += (gone,)
    forget_leavers(room)
    room.state, room.steps, room._clock = state, (state,), Clock()
    room.game += 1
    room.result = placings(state, room._people) if state.is_over else None
    _stepping.ask(room, now)
