"""Whether a room that was loaded could have come about. The types are already checked."""

import re

from .._engine.state import State
from .._model.limits import MAX_SEATS
from .._model.names import check_names
from .._saves.consistency import MAX_COUNTER, check_key, check_loaded, need
from ._clock import checked_time
from ._draft import RoomDraft
from ._members import LONGEST_ID, LONGEST_NAME, Member, id_of, user_of
from ._results import Placing

_ID = re.compile(rf"int:-?[0-9]{{1,{LONGEST_ID}}}|str:.*", re.DOTALL)


def check_room(room: RoomDraft) -> None:
    check_key(room._secret)
    need(room.settings.rules().player_counts, "no game can be dealt with its settings")
    need(len(room._people) <= 3 * MAX_SEATS, "there are too many people")
    for member in room._people:
        _check_member(member)
    check_names([member.name for member in room._people])
    ids = [member._id for member in room._people if member._id]
    need(len(set(ids)) == len(ids), "a user is in the room twice")
    counts = [room.game, room._question, *dict(room._made).values()]
    need(all(0 <= count <= MAX_COUNTER for count in counts), "a counter is out of range")
    clock = room._clock
    for time in (clock.asked_at, clock.bots_at or 0, *dict(clock.safe_since).values()):
        checked_time(time)

    seats = [member.seat for member in room._people if member.seat is not None]
    seat_count = len(room.state.players) if room.state else 0
    need(len(set(seats)) == len(seats), "two members have one seat")
    need(set(seats) <= set(range(seat_count)), "a member has a seat that the game lacks")
    chosen = [member.chosen_seat for member in room._people if member.chosen_seat is not None]
    need(len(set(chosen)) == len(chosen), "two members have chosen one seat")
    need(all(0 <= seat < MAX_SEATS for seat in chosen), "a chosen seat is out of range")
    if room.result is not None:
        need(room.game >= 1 and not room._running(), "it has a result, and no finished game")
        _check_result(room.result)
    for member in room._people:
        is_playing = room._running() and member.seat is not None and not member._has_left
        is_possible = not member.stand_in or (member._id and is_playing)
        need(is_possible, "a stand-in has nobody to play for")
    if room.state:
        check_loaded(room.state)
        need(room.game >= 1, "its game has no number")
    if state := room._running():
        need(len(seats) == seat_count, "nobody has one of the game's seats")
        _check_running(room, state)
    else:
        need(clock.bots_at is None, "the bots are to move, and no game is running")


def _check_result(result: tuple[Placing, ...]) -> None:
    need(2 <= len(result) <= MAX_SEATS, "a result has too few or too many lines")
    check_names([placing.name for placing in result])
    ids = [placing._id for placing in result if placing._id is not None]
    need(len(set(ids)) == len(ids) and all(map(_is_an_id, ids)), "a result's users are damaged")
    places = [placing.place for placing in result]
    need(all(place == 1 + sorted(places).index(place) for place in places), "a place is impossible")
    need(places == sorted(places), "a result is out of order")
    need(not any(p.has_won and p.has_quit for p in result), "somebody has both won and quit")


def _is_an_id(text: str) -> bool:
    return bool(_ID.fullmatch(text)) and id_of(user_of(text)) == text


def _check_member(member: Member) -> None:
    need((member._id is None) != (member.level is None), "a member must be a person or a bot")
    if member._id is not None:
        need(_is_an_id(member._id) and not member._is_filler, "a person is damaged")
    need(len(member._nickname) <= LONGEST_NAME, "a nickname is too long")
    counts = (member.wins, member._strikes)
    need(all(0 <= count <= MAX_COUNTER for count in counts), "a member's count is out of range")


def _check_running(room: RoomDraft, state: State) -> None:
    seated = [room._seated(seat) for seat in range(len(state.players))]
    need(tuple(member.name for member in seated) == state.players, "the names are not the game's")
    playing = [member for member in seated if member.seat not in state.left]
    need(not any(member._has_left for member in playing), "somebody has left, and still plays")
    need(not all(member.level for member in playing), "no person plays")
    need(room._question <= state.decision, "its question is not the game's")
    if any(seated[seat]._played_by for seat in state.awaited) and not room._is_deserted():
        need(room._clock.bots_at is not None, "a bot is to act, and never will")
