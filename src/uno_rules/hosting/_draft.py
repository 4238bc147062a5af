"""A room's fields, in the form in which one call may change them."""

from __future__ import annotations

import hmac
from collections.abc import Callable
from typing import Any

import attrs

from .._engine.copying import copier
from .._engine.state import State
from .._model.actions import Action, Catch, Choose, Move
from .._model.limits import MAX_SEATS
from ._clock import Clock, Pace
from ._members import Member
from ._results import Placing
from ._settings import Settings

_TOKEN_LENGTH = 16


@attrs.define(
    eq=False, repr=False, kw_only=True, weakref_slot=False, on_setattr=attrs.setters.NO_OP
)
class RoomDraft:
    #: What the next game is played with.
    settings: Settings
    #: How long the room waits.
    pace: Pace
    #: The game, or ``None`` before the first. A finished game stays until the next.
    state: State | None = None
    #: The number of that game, counted from 1.
    game: int = 0
    #: The states that the last call made, in order. They are neither saved nor compared.
    steps: tuple[State, ...] = attrs.field(default=(), eq=False)
    #: The actions that the last call made, the bots' and the timeouts' included. Like `steps`, they
    #: are neither saved nor compared. With the first of a game's steps, they make its `Record`.
    actions: tuple[Action, ...] = attrs.field(default=(), eq=False)
    #: From a game's end or stop until the next begins, everyone who was dealt in, best first.
    #: Otherwise it is ``None``.
    result: tuple[Placing, ...] | None = None
    #: The members, and the leavers who still have a seat or wins.
    _people: tuple[Member, ...] = ()
    #: The source of every deal, bot's whim and token.
    _secret: str
    #: Without a seed, each game has a new secret, so that copies of one room are dealt other cards.
    _is_seeded: bool = False
    _clock: Clock = attrs.Factory(Clock)
    #: The state's ``decision`` when the awaited question was first asked.
    _question: int = 0
    #: For each move that was made during that question, its digest and how often it was made.
    _made: tuple[tuple[str, int], ...] = ()

    @property
    def members(self) -> tuple[Member, ...]:
        """Those who haven't left, in the order in which they came."""
        return tuple([member for member in self._people if not member._has_left])

    @property
    def deadline(self) -> float | None:
        """When the awaited people time out; ``None`` if there are none, or there is no clock."""
        if self.pace.turn is None or not self._awaited_people():
            return None
        return self._clock.asked_at + self.pace.turn

    def _awaited_people(self) -> list[int]:
        seats = self.state.awaited if self.state else ()
        return [seat for seat in seats if not self._seated(seat)._played_by]

    def _is_deserted(self) -> bool:
        """Whether a bot makes the moves of everyone who is still in the game."""
        left = self.state.left if self.state else ()
        return all(m._played_by for m in self._people if m.seat not in (None, *left))

    def _running(self) -> State | None:
        return None if self.state is None or self.state.is_over else self.state

    def _person(self, user_id: str) -> Member | None:
        return next((member for member in self._people if member._id == user_id), None)

    def _member(self, user_id: str) -> Member | None:
        """Return that person, unless they haven't joined or have left."""
        return next((member for member in self.members if member._id == user_id), None)

    def _seated(self, seat: int) -> Member:
        return next(member for member in self._people if member.seat == seat)

    def _token(self, move: Move) -> str:
        """A move that can be made again during one question gets a new token each time."""
        digest = self._move_digest(move)
        times = dict(self._made).get(digest)
        return self._digest(f"{digest} {times}") if times else digest

    def _move_digest(self, move: Move) -> str:
        assert self.state is not None
        is_true_catch = isinstance(move, Catch) and move.target in self.state.catchable
        kind, fields = type(move).__name__, attrs.astuple(move, recurse=False)
        if type(move) is Choose:  # stored rooms' tokens were made before it had a field for UNO
            fields = (move.seat, move.choice)
        return self._digest(f"{self.game} {self._question} {kind} {fields} {is_true_catch}")

    def _digest(self, text: str) -> str:
        digest = hmac.digest(self._secret.encode(), ascii(text).encode(), "sha256")
        return digest.hex()[:_TOKEN_LENGTH]


draft_of: Callable[[RoomDraft], RoomDraft] = copier(RoomDraft, attrs.fields_dict(RoomDraft))


def change_member(room: RoomDraft, member: Member, **changes: Any) -> Member:
    changed = attrs.evolve(member, **changes)
    room._people = tuple([changed if other is member else other for other in room._people])
    return changed


def forget_leavers(room: RoomDraft) -> None:
    """Keep only those leavers who have a seat, and the latest of those who have wins."""
    gone = [member for member in room._people if member._has_left and member.seat is None]
    kept = [member for member in gone if member.wins][-MAX_SEATS:]
    room._people = tuple([m for m in room._people if m not in gone or m in kept])
