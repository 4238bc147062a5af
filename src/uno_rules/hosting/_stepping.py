"""Stepping a room's game: for people, for bots, and for the clock."""

import contextlib
import random

import attrs

from .._engine.legality import legal_actions
from .._engine.state import State
from .._engine.step import step
from .._engine.views import observe, poll_in
from .._model.actions import Action, Join, Leave, Move, Pass, Timeout
from .._model.errors import IllegalActionError
from ..bots import level, react
from ..bots._levels import Level, LevelName
from ._clock import Clock, bots_pause, is_a_race
from ._draft import RoomDraft, change_member, forget_leavers
from ._members import Member
from ._results import placings


def advance(room: RoomDraft, action: Action, now: float) -> None:
    """Make one step, and keep the clocks and the wins in line with it."""
    before = room.state
    assert before is not None
    room.state = state = step(before, action)
    room.steps += (state,)
    room.actions += (action,)
    if state.decision != before.decision and not _is_amid_a_poll(state):
        ask(room, now)
    elif set(state.catchable) - set(before.catchable):  # somebody needs time to say UNO
        room._clock = attrs.evolve(room._clock, bots_at=_bots_look_up_at(room, now))
    if before.catchable and (safe := set(before.catchable) - set(state.catchable)):
        safe_since = dict(room._clock.safe_since) | dict.fromkeys(sorted(safe), now)
        room._clock = attrs.evolve(room._clock, safe_since=tuple(safe_since.items()))
    for seat in state.winners:
        change_member(room, member := room._seated(seat), wins=member.wins + 1)
    if state.is_over:
        _finish(room, state)


def _finish(room: RoomDraft, state: State) -> None:
    """Note the result. Whoever is still away leaves."""
    room.result = placings(state, room._people)
    for member in room._people:
        if member.stand_in:
            change_member(room, member, stand_in=None, has_left=True, chosen_seat=None)


def stop(room: RoomDraft) -> None:
    """End the running game with no winner, and go back to the lobby."""
    assert room.state is not None
    _finish(room, room.state)
    room.state, room._clock = None, Clock()
    room._people = tuple(attrs.evolve(member, seat=None) for member in room._people)
    forget_leavers(room)


def _is_amid_a_poll(state: State) -> bool:
    """A poll is one question on one clock, though the state's ``decision`` moves on within it."""
    poll = poll_in(state)
    return poll is not None and poll.awaited != poll.asked


def ask(room: RoomDraft, now: float) -> None:
    """A new question is awaited."""
    assert room.state is not None
    room._question, room._made = room.state.decision, ()
    room._clock = Clock(now, _bots_look_up_at(room, now), room._clock.safe_since)


def resume(room: RoomDraft, now: float) -> None:
    """A catch that was on its way when the clocks stopped gets its time again too."""
    old = room._clock
    recent = [seat for seat, since in old.safe_since if old.asked_at - since < room.pace.window]
    room._clock = Clock(now, _bots_look_up_at(room, now), tuple((seat, now) for seat in recent))


def notice_the_time(room: RoomDraft, now: float) -> None:
    """If the host's clock has stepped back, start afresh rather than wait until it catches up."""
    pace, clock = room.pace, room._clock
    longest_pause = max(pace.bot, 2 * pace.window, pace.deal)
    if room._running() and (now < clock.asked_at or now + longest_pause < (clock.bots_at or now)):
        resume(room, now)


def settle(room: RoomDraft, now: float) -> None:
    """After any change: seat those who wait, and drop a game in which no person plays."""
    for member in room._people:
        if (state := room._running()) and _is_waiting(member, state):
            with contextlib.suppress(IllegalActionError):  # they go on waiting
                _sit_down(room, member, state, now)
    if state := room._running():
        playing = [member for member in room._people if member.seat not in (None, *state.left)]
        if all(member.level for member in playing):
            stop(room)
        elif room._is_deserted():
            room._clock = attrs.evolve(room._clock, bots_at=None)


def _is_waiting(member: Member, state: State) -> bool:
    return not member._has_left and (member.seat is None or member.seat in state.left)


def _sit_down(room: RoomDraft, member: Member, state: State, now: float) -> None:
    name = member.name if member.seat is None else state.players[member.seat]
    was_deserted = room._is_deserted()
    advance(room, Join(name), now)
    if member.seat is None:
        change_member(room, member, seat=len(state.players))
    if was_deserted:
        resume(room, now)


def come_back(room: RoomDraft, member: Member, now: float) -> Member:
    """A person takes their seat back from its stand-in. If the game was waiting, it goes on."""
    if not member.stand_in:
        return member
    was_deserted = room._is_deserted()
    member = change_member(room, member, stand_in=None)
    if was_deserted:
        resume(room, now)
    return member


def move_of_a_person(room: RoomDraft, move: Action, now: float) -> None:
    assert isinstance(move, Move)
    made, digest = dict(room._made), room._move_digest(move)
    room._made = tuple((made | {digest: made.get(digest, 0) + 1}).items())
    come_back(room, room._seated(move.seat), now)
    advance(room, move, now)
    if (member := room._seated(move.seat))._strikes:
        change_member(room, member, strikes=0)
    settle(room, now)


def leave(room: RoomDraft, user_id: str, now: float, stand_in: LevelName | None = None) -> None:
    member, state = room._member(user_id), room._running()
    if member is None:
        return
    seat = None if state is None or member.seat in state.left else member.seat
    if stand_in and seat is not None:
        change_member(room, member, stand_in=stand_in, strikes=0)
        if room._clock.bots_at is None:
            room._clock = attrs.evolve(room._clock, bots_at=_bots_look_up_at(room, now))
    else:
        change_member(room, member, has_left=True, strikes=0, stand_in=None, chosen_seat=None)
        if seat is not None:
            advance(room, Leave(seat), now)
    settle(room, now)
    forget_leavers(room)


def tick(room: RoomDraft, now: float, given: Move | None) -> None:
    """``given`` is a move that the host has worked out for the awaited bot."""
    bots_at, deadline = room._clock.bots_at, room.deadline
    if bots_at is not None and bots_at <= now:
        if move := _move_of_a_bot(room, given):
            advance(room, move, now)
            _finish_poll(room, now, is_for_the_host=given is not None)
            settle(room, now)
            return
        room._clock = attrs.evolve(room._clock, bots_at=None)
    if deadline is not None and deadline <= now:
        _time_out(room, now)


def _finish_poll(room: RoomDraft, now: float, *, is_for_the_host: bool) -> None:
    """The other bots answer a poll without a pause. Otherwise they pause after each bot's move."""
    while room.state and _is_amid_a_poll(room.state):
        if is_for_the_host and awaited_bot(room):
            room._clock = attrs.evolve(room._clock, bots_at=now)
            return
        if (move := _move_of_a_bot(room, None)) is None:
            break
        advance(room, move, now)
    room._clock = attrs.evolve(room._clock, bots_at=_bots_look_up_at(room, now))


def _bots_look_up_at(room: RoomDraft, now: float) -> float | None:
    state = room._running()
    if state is None or room._is_deserted():
        return None
    seats = state.in_play if state.round_winner is None else (state.to_act,)
    has_bots = any(member._played_by and member.seat in seats for member in room._people)
    people = [m.seat for m in room._people if m.seat is not None and not m._played_by]
    return now + bots_pause(room.pace, state, people) if has_bots else None


def awaited_bot(room: RoomDraft) -> tuple[int, Level] | None:
    """Return the first awaited seat that a bot plays, and that bot."""
    state = room._running()
    for seat in state.awaited if state and not room._is_deserted() else ():
        if name := room._seated(seat)._played_by:
            return seat, level(name, alertness=room.pace.alertness)
    return None


def _move_of_a_bot(room: RoomDraft, given: Move | None) -> Move | None:
    """Return a call, a catch or a jump-in out of turn, or else the move of an awaited bot."""
    state = room.state
    assert state is not None
    rng = random.Random(f"{room._secret} {room.game} bots {state.tick}")
    levels = {m.seat: m._played_by for m in room._people if m._played_by and m.seat is not None}
    for seat in rng.sample([*levels], len(levels)):
        decides_itself = seat == state.to_act or (given is not None and seat == given.seat)
        if not decides_itself and legal_actions(state, seat):
            alertness = level(levels[seat], alertness=room.pace.alertness).alertness
            if move := react(observe(state, seat), rng, alertness=alertness):
                return move
    if given or not (awaited := awaited_bot(room)):
        return given
    seat, bot = awaited
    if seat != state.to_act and is_a_race(state):
        return Pass(seat)  # it has just had its chance to react
    return bot(observe(state, seat), rng)


def _time_out(room: RoomDraft, now: float) -> None:
    seat = room._awaited_people()[0]
    advance(room, Timeout(seat), now)
    member = room._seated(seat)
    member = change_member(room, member, strikes=member._strikes + 1)
    if member._id and 0 < room.pace.strikes <= member._strikes:
        stand_in = room.pace.stand_in
        leave(room, member._id, now, level(stand_in).name if stand_in else None)
    settle(room, now)
