"""A room in a group chat: what each message and each press of a button asks for."""

from __future__ import annotations

from collections.abc import Callable

import attrs

from .._engine.state import State
from .._engine.views import observe, poll_in
from .._model.actions import CallUno, Catch, Choose
from .._model.errors import IllegalActionError, ParseError, SetupError, refusal, show
from .._model.limits import MAX_TYPED_TEXT
from .._model.messages import translatable
from .._saves.format import Storable
from .._text.catalogues import checked_language
from .._text.typed_text import parse_action
from . import _chat_menus, _seating
from ._clock import Pace, checked_time
from ._members import User, id_of
from ._messages import Message, fitted
from ._room import Room, check_type
from ._screens import COMMANDS, MENUS, Screens
from ._settings import Settings

#: A button for one of these works only in the lobby that showed it.
_LOBBY_BUTTONS = ("leave", "start", "set", *MENUS)
#: The seconds after which a lobby empties, if none of its members does anything.
_LOBBY_LASTS = 30 * 60


@attrs.frozen(init=False)
class Chat(Storable):
    """A chat bot's whole behaviour in one group, with no input or output.

    It is frozen, and each call returns a new chat. Store that with `dumps`, send its `messages`,
    and call `tick` at `due`. Nothing that a user sends raises an error: a refusal is a private
    message.

    :param room: By default a new one for Classic, with ``Pace(turn=90, bot=3)``. That keeps the
        bots within the 20 messages a minute that Telegram allows a group.
    :param language: One of `languages`, or one that a plugin brings.
    """

    #: The table.
    room: Room
    #: The language of all that it says. Moves are read in this and in English.
    language: str
    #: What the last call has to say. It is neither saved nor compared.
    messages: tuple[Message, ...] = attrs.field(default=(), eq=False, repr=False)
    #: When somebody last did something here, if that is known.
    _active_at: float | None = attrs.field(default=None, eq=False, repr=False)

    def __init__(self, room: Room | None = None, *, language: str = "en") -> None:
        if room is None:
            room = Room(Settings("classic"), pace=Pace(turn=90, bot=3))
        check_type("room", room, Room)
        self.__attrs_init__(room, checked_language(language))

    def hear(self, user: User, name: str, text: str, *, now: float, private: bool = False) -> Chat:
        """Take what somebody wrote: a command, a move, or chatter, which gets no answer.

        ``name`` is their present nickname. A command may end in ``@`` and any name, so drop those
        that are meant for another bot first.

        :param private: Whether only the bot can read the text. A secret answer to a `Poll` is
            taken only then, or from a button.
        """
        if not isinstance(text, str):
            raise SetupError(f"text must be what the user wrote, not {show(text)}.")
        return self._answering(user, name, now, lambda request: request.read(text, private))

    def press(self, user: User, name: str, token: str, *, now: float) -> Chat:
        """Take the press of a button, in the group or in private."""
        parts = token[:MAX_TYPED_TEXT].split("-") if isinstance(token, str) else []
        word, code, argument = [*parts, "", "", ""][:3]
        return self._answering(user, name, now, lambda request: request.press(word, code, argument))

    @property
    def due(self) -> float | None:
        """When to call `tick`, as for a room."""
        return self.room.due

    def tick(self, now: float) -> Chat:
        """Do one thing that is due, as a room does, and tell of it."""
        screens = Screens(self._room_at(now).tick(now), self.language)
        if screens.room.steps:
            screens.steps(self.room)
        return _chat_after(screens, now if screens.room.steps else self._active_at)

    def resumed(self, now: float) -> Chat:
        """Start the clocks again, as for a room."""
        screens = Screens(self.room.resumed(now), self.language)
        return _chat_after(screens, self._active_at)

    def _room_at(self, now: float) -> Room:
        """A lobby that has been left alone is empty, so that it can't keep others out."""
        is_idle = self._active_at is not None and checked_time(now) - self._active_at > _LOBBY_LASTS
        if is_idle and not self.room._running():
            return self.room._changed(_seating.empty)
        return self.room

    def _answering(
        self, user: User, name: str, now: float, handle: Callable[[_Request], None]
    ) -> Chat:
        screens = Screens(self._room_at(now), self.language)
        request = _Request(screens, user, name, checked_time(now))
        try:
            if request.is_a_member:
                request.change(screens.room.join(user, name, now=now))
            handle(request)
        except (ParseError, IllegalActionError) as error:
            if error.code != "unreadable":
                screens.send(user, [screens.say.error(error)])
        # Neither chatter nor a stranger's refused command keeps a lobby alive.
        counts = screens.outbox and (request.is_a_member or self._active_at is None)
        return _chat_after(screens, now if counts else self._active_at)

    def _check(self) -> None:
        checked_language(self.language)
        checked_time(self._active_at or 0)
        self.room._check()


def _chat_after(screens: Screens, active_at: float | None) -> Chat:
    fields: dict[str, object] = {"room": screens.room, "language": screens.language}
    fields["messages"] = tuple(fitted(screens.outbox))
    fields["active_at"] = None if active_at is None else float(active_at)
    return Chat._restored(fields)


@attrs.frozen
class _Request:
    """What one user asks for at one moment."""

    screens: Screens
    user: User
    name: str
    now: float

    @property
    def room(self) -> Room:
        return self.screens.room

    @property
    def is_a_member(self) -> bool:
        member = self.room._person(id_of(self.user))
        return member is not None and not member._has_left

    def change(self, room: Room) -> None:
        before, self.screens.room = self.room, room
        if room.steps:
            self.screens.steps(before)

    def read(self, text: str, is_private: bool) -> None:
        word, argument = [*text[:MAX_TYPED_TEXT].split(maxsplit=1), "", ""][:2]
        command = word[1:].partition("@")[0].lower()
        state, seat = self.room._running(), self.room.seat_of(self.user)
        if word.startswith("/") and command in COMMANDS:
            self.run(command, argument.strip())
        elif state and seat is not None and self.is_a_member:  # a spectator only chatters
            move = parse_action(state, seat, text, language=self.screens.language)
            poll = poll_in(state)
            if poll and not poll.is_race and isinstance(move, Choose) and not is_private:
                raise refusal(
                    "forbidden",
                    translatable("Your answer is a secret. Give it with a button, in private."),
                )
            self.change(self.room.play(self.user, move, now=self.now))

    def press(self, word: str, code: str, argument: str) -> None:
        state = self.room._running()
        is_this_lobby = state is None and code == str(self.room.game)
        if word == "move":
            self.change(self.room.press(self.user, code, now=self.now))
        elif word in ("uno", "catch") and state:
            self._call_or_catch(state, word, code)
        elif word == "colors" and state:
            self._show_colors(state, code, argument)
        elif word in (*COMMANDS, "set") and (is_this_lobby or word not in _LOBBY_BUTTONS):
            self.run(word, argument)
        else:
            raise refusal("stale")

    def run(self, command: str, argument: str) -> None:
        if command == "help":
            self.screens.help()
        elif command == "score":
            self.screens.score()
        elif command == "cards":
            self.screens.cards(self.user, argument)
        elif command == "join":
            self._join()
        else:
            self._check_is_a_member()
            self._run_for_a_member(command, argument)

    def _run_for_a_member(self, command: str, argument: str) -> None:
        screens = self.screens
        if command == "start":
            self.change(self.room.start(now=self.now, language=screens.language))
        elif command == "leave":
            self.change(self.room.leave(self.user, now=self.now))
            if not self.room._running():
                screens.lobby()
            elif not self.room.steps:
                say = screens.say
                screens.send(self.user, [say("You are no longer waiting for a seat.")])
        elif command == "hand":
            if (state := self.room._started()).is_over:
                raise refusal("game_over")
            screens.hand(self.user, observe(state, self.room.seat_of(self.user)), argument)
        elif command == "set":
            _chat_menus.choose(screens, argument)
            screens.lobby()
        else:
            self.room._check_is_in_the_lobby()
            _chat_menus.show(screens, command, argument)

    def _join(self) -> None:
        if not self.is_a_member:
            self.change(self.room._changed(_seating.make_way))
        self.change(self.room.join(self.user, self.name, now=self.now))
        state, seat = self.room._running(), self.room.seat_of(self.user)
        if state is None:
            self.screens.lobby()
        elif seat is None or seat in state.left:
            say = self.screens.say
            self.screens.send(
                self.user, [say("You will be dealt in as soon as the rules allow it.")]
            )
        elif not self.room.steps:
            self.screens.hand(self.user, observe(state, seat))

    def _check_is_a_member(self) -> None:
        if not self.is_a_member:
            raise refusal("not_your_seat", translatable("Type /join first."))

    def _call_or_catch(self, state: State, word: str, code: str) -> None:
        """The group's buttons are for whoever presses them."""
        self._check_is_a_member()
        seat = self.room.seat_of(self.user)
        silent = [other for other in state.catchable if self.screens.silence(other) == code]
        if seat is None or not (silent or (word == "uno" and seat in state.catchable)):
            raise refusal("stale")
        if word == "uno" and set(state.team_of(seat)).isdisjoint(state.catchable):
            raise refusal("nothing_to_call")
        move = CallUno(seat) if word == "uno" else Catch(seat, silent[0])
        self.change(self.room.play(self.user, move, now=self.now))

    def _show_colors(self, state: State, code: str, page: str) -> None:
        for plays in observe(state, self.room.seat_of(self.user)).plays.values():
            if self.room.token(plays[0]) == code:
                self.screens.colors(self.user, plays, page)
                return
        raise refusal("stale")
