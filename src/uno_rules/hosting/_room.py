"""A table, as a frozen value.

Each call checks its arguments, makes a `RoomDraft` of the room, has `_seating.py` or `_stepping.py`
change that, and freezes it into the next room, as `step` does with a game.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Self

import attrs

from .._engine.legality import legal_actions, without_uno
from .._engine.refusals import check_sender, well_formed
from .._engine.setup import checked_key
from .._engine.state import State, not_a_state
from .._engine.views import View, observe
from .._model.actions import Action, Catch, Move
from .._model.errors import SetupError, check_type, refusal, show
from .._model.messages import translatable
from .._saves.format import Storable
from ..bots import Level
from ..bots import level as level_named
from ..bots._levels import LevelName
from . import _checks, _seating, _stepping
from ._clock import Pace, checked_time
from ._draft import RoomDraft, draft_of
from ._lobby import lobby_data
from ._members import User, id_of, tidied
from ._results import placings
from ._settings import Settings

_USUAL_PACE = Pace()


@attrs.frozen(init=False, repr=False, weakref_slot=False)
class Room(RoomDraft, Storable):
    """A table with its people, its bots, its clocks and its game.

    It is frozen, and each call returns a new room. Store that with `dumps`, announce its `steps`,
    and call `tick` at `due`. It is as secret as a `State`.

    What a user can cause is refused with an `IllegalActionError`, which `Narrator.error` words. A
    `SetupError` is the host's mistake. ``now`` is always a time in seconds, such as
    ``time.time()``. If that clock steps back, the room's clocks start afresh.

    :param settings: What is played. By default, the default edition.
    :param pace: How long the room waits.
    :param seed: With one, the same calls give an equal room. Leave it out for real games.
    :raises SetupError: Here and from any method, if an argument has the wrong type.

    >>> room = Room(seed=1).join("u1", "Ann", now=0).add_bot("easy").start(now=0)
    >>> move = room.view("u1").legal_actions[-1]
    >>> len(room.play("u1", move, now=1).steps)
    1
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        pace: Pace = _USUAL_PACE,
        seed: int | str | None = None,
    ) -> None:
        settings = Settings() if settings is None else settings
        check_type("settings", settings, Settings)
        check_type("pace", pace, Pace)
        secret, is_seeded = checked_key(seed), seed is not None
        self.__attrs_init__(settings=settings, pace=pace, secret=secret, is_seeded=is_seeded)

    # Who is here

    def seat_of(self, user: User | None) -> int | None:
        """Return the user's seat in the room's game, if any. A leaver keeps it until the next."""
        member = None if user is None else self._person(id_of(user))
        return member.seat if member else None

    def view(self, user: User | None) -> View | None:
        """Return what this user may see, or ``None`` if there is no game.

        ``None``, and anyone without a seat, is a spectator.
        """
        return observe(self.state, self.seat_of(user)) if self.state else None

    def join(self, user: User, name: str, *, now: float) -> Room:
        """Let a person in, under a valid and unique name that is made from this nickname.

        For somebody who is here already it changes at most the name, and a leaver gets their old
        seat back. Whoever can't be dealt in at once waits until the rules allow it. Where low
        scores win, that is the next game, once the first round is over.

        :raises IllegalActionError: If the table is full.
        """
        room = self._draft_at(now)
        _seating.join(room, id_of(user), tidied(name), checked_time(now))
        return _frozen(room)

    def leave(self, user: User, *, now: float, stand_in: LevelName | str | None = None) -> Room:
        """Let a person go. A running game in which no person plays any more is stopped.

        :param stand_in: The level of a bot that plays their seat, with its cards and its score,
            until they join or move again. While every person is away, the game waits.
        :raises SetupError: If there is no such level.
        """
        room, level = self._draft_at(now), None if stand_in is None else level_named(stand_in).name
        _stepping.leave(room, id_of(user), checked_time(now), level)
        return _frozen(room)

    # The lobby

    def lobby(self, *, now: float) -> dict[str, Any]:
        """Return what a page needs, as plain JSON data that anyone may be sent.

        Its keys are ``game``, ``is_running``, ``seconds_left``, ``settings``, ``members``,
        ``next_seats``, ``next_teams`` and ``result``. ``next_seats`` has a name for each seat of
        the next game, or ``None`` where a bot will be added. ``next_teams`` has lists of seats.
        """
        return lobby_data(self, checked_time(now))

    def sit(self, user: User, seat: int | None) -> Room:
        """Choose a person's seat for the games to come, and so a partner. ``None`` gives it up.

        :raises IllegalActionError: If they haven't joined, the rules have no such seat, or somebody
            else has chosen it.
        """
        return self._changed(lambda room: _seating.sit(room, id_of(user), seat))

    def add_bot(
        self, level: LevelName | str = "normal", *, name: str | None = None, language: str = "en"
    ) -> Room:
        """Add an ``"easy"``, a ``"normal"`` or a ``"hard"`` bot.

        Its ``name`` is made valid and unique, as a nickname is. Without one, it gets a name in this
        language.

        :raises IllegalActionError: If the table is full, or a game is running.
        :raises SetupError: If there is no such level.
        """
        known_level = level_named(level).name
        room = self._lobby()
        _seating.check_space(room, room.settings.rules(), newcomers=1)
        _seating.add_bot(room, known_level, language, None if name is None else tidied(name))
        return _frozen(room)

    def remove_bot(self, name: str) -> Room:
        """Remove the bot of this name.

        :raises IllegalActionError: If there is no such bot, or a game is running.
        """
        room = self._lobby()
        _seating.remove_bot(room, name)
        return _frozen(room)

    def with_settings(self, settings: Settings) -> Room:
        """Choose what the next game is played with.

        :raises IllegalActionError: If a game is running, or these rules seat too few for the
            members.
        """
        check_type("settings", settings, Settings)
        room = self._lobby()
        _seating.check_space(room, settings.rules(), newcomers=0)
        room.settings = settings
        return _frozen(room)

    def start(self, *, now: float, language: str = "en") -> Room:
        """Deal a game. Bots, named in this language, fill any seats that the rules need.

        :raises IllegalActionError: If a game is running, or no person has joined.
        """
        room = self._lobby()
        _seating.start(room, language, checked_time(now))
        return _frozen(room)

    def stop(self, *, now: float) -> Room:
        """End the running game with no winner, and go back to the lobby.

        :raises IllegalActionError: If no game is running.
        """
        room = self._draft_at(now)
        if not self._running():
            raise refusal("wrong_phase", translatable("No game is running."))
        _stepping.stop(room)
        return _frozen(room)

    def adopt(self, state: State, users: Sequence[User | None], *, now: float) -> Room:
        """As `start`, for a `~uno_rules.scenario` or a game that was stored before.

        ``users`` replaces the members, by seat. ``None`` is the room's next bot, or a new one. The
        room's own `settings` still hold for the games after this one.

        :raises IllegalActionError: If a game is running, or ``users`` has no person.
        :raises SetupError: If ``users`` doesn't fit the seats of ``state``.
        """
        if type(state) is not State:
            raise not_a_state(state)
        if isinstance(users, str) or not isinstance(users, Sequence):
            raise SetupError(
                f"users must be a list with an entry for each seat, not {show(users)}."
            )
        room = self._lobby()
        ids = [None if user is None else id_of(user) for user in users]
        _seating.adopt(room, state, ids, checked_time(now))
        return _frozen(room)

    # Moves

    def play(self, user: User, move: Action, *, now: float) -> Room:
        """Make a person's move, such as one from `parse_action`.

        A false catch is refused as ``stale`` if it was still true less than ``pace.window`` ago.

        :raises IllegalActionError: If no game has started, or this user may not make the move now.
        """
        now, seat = checked_time(now), self.seat_of(user)
        state = self._started()
        check_sender(move, seat)
        move = well_formed(move)
        room = self._draft_at(now)
        if isinstance(move, Catch) and move.target not in state.catchable:
            since = dict(room._clock.safe_since).get(move.target)
            if since is not None and abs(now - since) < self.pace.window:
                raise refusal("stale")
        _stepping.move_of_a_person(room, move, now)
        return _frozen(room)

    def token(self, move: Move) -> str:
        """Return what a button for this move sends back: 16 letters and digits that tell nothing.

        It goes stale with the decision, once its move is made, and if it is a catch that crosses
        the call.

        :raises IllegalActionError: If no game has started.
        """
        move = _well_formed_move(move)
        self._started()
        return self._token(move)

    def press(self, user: User, token: str, *, now: float) -> Room:
        """Make the move of this user that has this `token`. Any other text is ``stale``.

        :raises IllegalActionError: With the code ``stale``, if none of their moves has the token.
        """
        now, seat = checked_time(now), self.seat_of(user)
        for move in legal_actions(self.state, seat) if self.state else ():
            if self._token(move) == token:
                room = self._draft_at(now)
                _stepping.move_of_a_person(room, move, now)
                return _frozen(room)
        raise refusal("stale")

    # Time

    @property
    def due(self) -> float | None:
        """When to call `tick`; ``None`` while the room waits only for people, with no clock."""
        times = [time for time in (self._clock.bots_at, self.deadline) if time is not None]
        return min(times, default=None)

    @property
    def bot_view(self) -> View | None:
        """The view of the bot whose move is awaited; ``None`` if no bot's is."""
        awaited = _stepping.awaited_bot(self)
        return observe(self.state, awaited[0]) if self.state and awaited else None

    @property
    def bot(self) -> Level | None:
        """The bot that the room itself would ask about `bot_view`. It can be pickled."""
        awaited = _stepping.awaited_bot(self)
        return awaited[1] if awaited else None

    def tick(self, now: float, *, move: Move | None = None, view: View | None = None) -> Room:
        """Do one thing that is due: a bot's move, the bots' answers to a poll, or a timeout.

        An early tick returns an equal room, with no `steps`. Until a tick has timed a person out,
        their move still counts.

        :param move: The awaited bot's move, if you have worked it out elsewhere. It is dropped if
            the tick is early, or if another bot catches somebody or jumps in first.
        :param view: The `bot_view` for which you worked it out. With that, a move is also stale if
            the game has moved on to a position in which it happens to be legal again.
        :raises IllegalActionError: With the code ``stale``, if ``move`` is not one of the awaited
            bot's moves now.
        """
        room = self._draft_at(now)
        if move is not None:
            move, awaited = _well_formed_move(move), self.bot_view
            is_legal = awaited and without_uno(move) in awaited.legal_actions
            if not is_legal or view not in (None, awaited):
                raise refusal("stale")
        _stepping.tick(room, checked_time(now), move)
        return _frozen(room)

    def resumed(self, now: float, *, pace: Pace | None = None) -> Room:
        """Start the clocks afresh, on any clock, after a restart or a pause.

        A stored room keeps the pace that it had, unless you give another.
        """
        room = self._draft()
        if pace is not None:
            check_type("pace", pace, Pace)
            room.pace = pace
        _stepping.resume(room, checked_time(now))
        return _frozen(room)

    def __repr__(self) -> str:
        names = [member.name for member in self.members]
        return f"<Room {names}, game {self.game}: {self.state or self.settings}>"

    def _draft(self) -> RoomDraft:
        room = draft_of(self)
        room.steps = room.actions = ()
        return room

    def _draft_at(self, now: float) -> RoomDraft:
        room = self._draft()
        _stepping.notice_the_time(room, checked_time(now))
        return room

    def _changed(self, change: Callable[[RoomDraft], None]) -> Room:
        room = self._draft()
        change(room)
        return _frozen(room)

    def _lobby(self) -> RoomDraft:
        self._check_is_in_the_lobby()
        return self._draft()

    def _check_is_in_the_lobby(self) -> None:
        if self._running():
            raise refusal("wrong_phase", translatable("That has to wait until this game is over."))

    def _started(self) -> State:
        if self.state is None:
            raise refusal("wrong_phase", translatable("The game has not started yet."))
        return self.state

    @classmethod
    def _restored(cls, fields: dict[str, Any]) -> Self:
        """A room that was saved in format 2 has no result, but its finished game tells it."""
        if (state := fields["state"]) and state.is_over and "result" not in fields:
            fields["result"] = placings(state, fields["people"])
        return super()._restored(fields)

    def _check(self) -> None:
        _checks.check_room(self)


def _frozen(draft: RoomDraft) -> Room:
    changed: Any = draft
    changed.__class__ = Room
    room: Room = changed
    return room


def _well_formed_move(move: object) -> Move:
    check_type("move", move, Move)
    taken = well_formed(move)
    assert isinstance(taken, Move)
    return taken
