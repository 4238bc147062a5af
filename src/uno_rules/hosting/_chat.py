"""A room in a group chat: what each message and each press of a button asks for."""

from __future__ import annotations

from collections.abc import Callable, Iterable

import attrs

from .._engine.state import State
from .._engine.views import View, observe, poll_in
from .._model.actions import CallUno, Catch, Choose, Move
from .._model.errors import IllegalActionError, ParseError, SetupError, check_type, refusal, show
from .._model.limits import MAX_TYPED_TEXT
from .._model.messages import translatable
from .._saves.consistency import need
from .._saves.format import Storable
from .._text.catalogues import Folder, checked_folder, checked_language
from .._text.typed_text import parse_action
from . import _chat_menus, _seating
from ._clock import Pace, checked_time
from ._members import Member, User, id_of
from ._messages import Message, fitted
from ._room import Room
from ._screens import COMMANDS, MENUS, Screens
from ._settings import Settings

#: A button for one of these works only in the lobby that showed it.
_LOBBY_BUTTONS = ("leave", "start", "set", *MENUS)
#: The seconds after which a lobby empties, if none of its members does anything.
_LOBBY_LASTS = 30 * 60
#: The seconds without a person's move, after which anyone may stop a game.
_GAME_LASTS = 10 * 60


@attrs.frozen(init=False)
class Chat(Storable):
    """A chat bot's whole behaviour in one group, with no input or output.

    It is frozen, and each call returns a new chat. Store that with `dumps`, send its `messages`,
    and call `tick` at `due`. Nothing that a user sends raises an error: a refusal is a private
    message.

    :param room: By default a new one for Classic, with ``Pace(turn=90, bot=3)``. That keeps the
        bots within the 20 messages a minute that Telegram allows a group.
    :param language: One of `languages`, or one that a plugin brings.
    :param locale: A folder of the host's own catalogues, as for a `Narrator`. It is not saved, so
        give it to `resumed` after loading.
    :raises SetupError: Here and from any method, if the host gives a wrong argument.

    >>> chat = Chat().hear("u1", "Ann", "/join", now=0)
    >>> [member.name for member in chat.room.members]
    ['Ann']
    """

    #: The table.
    room: Room
    #: The language of all that it says. Moves are read in this and in English.
    language: str
    #: What the last call has to say. It is neither saved nor compared.
    messages: tuple[Message, ...] = attrs.field(default=(), eq=False, repr=False)
    #: When somebody last did something here, if that is known.
    _active_at: float | None = attrs.field(default=None, eq=False, repr=False)

    #: Who has asked to stop a game, each with that game's number.
    _votes_to_stop: tuple[tuple[int, str], ...] = attrs.field(default=(), repr=False)
    _locale: str | None = attrs.field(default=None, eq=False, repr=False)

    def __init__(
        self, room: Room | None = None, *, language: str = "en", locale: Folder | None = None
    ) -> None:
        if room is None:
            room = Room(Settings("classic"), pace=Pace(turn=90, bot=3))
        check_type("room", room, Room)
        self.__attrs_init__(room, checked_language(language), locale=checked_folder(locale))

    def hear(self, user: User, name: str, text: str, *, now: float, private: bool = False) -> Chat:
        """Take what somebody wrote: a command, a move, or chatter, which gets no answer.

        ``name`` is their present nickname. A command may end in ``@`` and any name, so drop those
        that are meant for another bot first.

        :param private: Whether only the bot can read the text. A secret answer to a `Poll` is
            taken only then, or from a button.
        :raises SetupError: If ``text`` is not text.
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

    def tick(self, now: float, *, move: Move | None = None, view: View | None = None) -> Chat:
        """Do one thing that is due, as `Room.tick` does, and tell of it.

        :raises IllegalActionError: If ``move`` is stale.
        """
        screens = self._screens(self._room_at(now))
        screens.go_on(screens.room.tick(now, move=move, view=view))
        has_ended = self.room._running() and not screens.room._running()
        return self._after(screens, now if has_ended else self._active_at)

    def resumed(self, now: float, *, locale: Folder | None = None) -> Chat:
        """Start the clocks again, as for a room. A game is not idle for the time that it lost."""
        screens = self._screens(self.room.resumed(now))
        screens.locale = checked_folder(locale) or self._locale
        return self._after(screens, now if self.room._running() else self._active_at)

    def _screens(self, room: Room) -> Screens:
        return Screens(room, self.language, self._locale)

    def _after(
        self, screens: Screens, active_at: float | None, votes: Iterable[str] | None = None
    ) -> Chat:
        room = screens.room_with_every_step()
        voters = self._voters() if votes is None else votes
        is_same_game = room._running() and room.game == self.room.game
        fields: dict[str, object] = {
            "room": room,
            "language": screens.language,
            "locale": screens.locale,
            "messages": tuple(fitted(screens.outbox)),
            "active_at": None if active_at is None else float(active_at),
            "votes_to_stop": tuple(
                (room.game, v) for v in sorted(voters) if is_same_game and room._person(v)
            ),
        }
        return Chat._restored(fields)

    def _voters(self) -> set[str]:
        return {user_id for game, user_id in self._votes_to_stop if game == self.room.game}

    def _room_at(self, now: float) -> Room:
        """A lobby that has been left alone is empty, so that it can't keep others out."""
        is_idle = self._active_at is not None and checked_time(now) - self._active_at > _LOBBY_LASTS
        if is_idle and not self.room._running():
            return self.room._changed(_seating.empty)
        return self.room

    def _answering(
        self, user: User, name: str, now: float, handle: Callable[[_Request], None]
    ) -> Chat:
        screens, now = self._screens(self._room_at(now)), checked_time(now)
        last_sign = self.room._clock.asked_at if self._active_at is None else self._active_at
        request = _Request(screens, user, name, now, self._voters(), now - last_sign >= _GAME_LASTS)
        try:
            # Joining again takes up a new nickname. It would also send a stand-in away.
            if request.member and not request.member.stand_in:
                screens.go_on(screens.room.join(user, name, now=now))
            handle(request)
        except (ParseError, IllegalActionError) as error:
            if error.code != "unreadable":
                screens.send(user, [screens.say.error(error)])
        # Only a move keeps a game alive. Neither chatter nor a stranger's refused command keeps a
        # lobby alive.
        counts = bool(screens.outbox and (request.member or self._active_at is None))
        if self.room._running() and screens.room._running():
            counts = any(isinstance(action, Move) for action in screens.actions)
        return self._after(screens, now if counts else self._active_at, request.voters)

    def _check(self) -> None:
        checked_language(self.language)
        checked_time(self._active_at or 0)
        ids = {member._id for member in self.room._people}
        need(all(user_id in ids for _, user_id in self._votes_to_stop), "a stranger has voted")
        self.room._check()


@attrs.frozen
class _Request:
    """What one user asks for at one moment."""

    screens: Screens
    user: User
    name: str
    now: float
    #: The ids of those who have asked to stop the running game.
    voters: set[str]
    is_game_idle: bool

    @property
    def room(self) -> Room:
        return self.screens.room

    @property
    def member(self) -> Member | None:
        return self.room._member(id_of(self.user))

    def read(self, text: str, is_private: bool) -> None:
        word, argument = [*text[:MAX_TYPED_TEXT].split(maxsplit=1), "", ""][:2]
        command = word[1:].partition("@")[0].lower()
        state, seat = self.room._running(), self.room.seat_of(self.user)
        if word.startswith("/") and command in COMMANDS:
            self.run(command, argument.strip())
        elif state and seat is not None and self.member:  # a spectator only chatters
            language, locale = self.screens.language, self.screens.locale
            move = parse_action(state, seat, text, language=language, locale=locale)
            poll = poll_in(state)
            if poll and not poll.is_race and isinstance(move, Choose) and not is_private:
                why = translatable("Your answer is a secret. Give it with a button, in private.")
                raise refusal("forbidden", why)
            self.screens.go_on(self.room.play(self.user, move, now=self.now))

    def press(self, word: str, code: str, argument: str) -> None:
        state = self.room._running()
        is_this_lobby = state is None and code == str(self.room.game)
        if word == "move":
            self.screens.go_on(self.room.press(self.user, code, now=self.now))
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
        elif command == "stop":
            self._stop()
        else:
            self._check_is_a_member()
            self._run_for_a_member(command, argument)

    def _run_for_a_member(self, command: str, argument: str) -> None:
        screens = self.screens
        if command == "start":
            self.screens.go_on(self.room.start(now=self.now, language=screens.language))
        elif command == "leave":
            self.screens.go_on(self.room.leave(self.user, now=self.now))
            if not self.room._running():
                screens.lobby()
            elif not self.room.steps:
                say = screens.say
                screens.send(self.user, [say("You are no longer waiting for a seat.")])
        elif command == "seat":
            self._sit(argument)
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
        if not self.member:
            self.screens.go_on(self.room._changed(_seating.make_way))
        self.screens.go_on(self.room.join(self.user, self.name, now=self.now))
        state, seat = self.room._running(), self.room.seat_of(self.user)
        if state is None:
            self.screens.lobby()
        elif seat is None or seat in state.left:
            say = self.screens.say
            text = say("You will be dealt in as soon as the rules allow it.")
            self.screens.send(self.user, [text])
        elif not self.room.steps:
            self.screens.hand(self.user, observe(state, seat))

    def _stop(self) -> None:
        """More than half of those who are playing must want it, unless the game is idle."""
        room, say = self.room, self.screens.say
        if (state := room._running()) and not self.is_game_idle:
            seated = [m for m in room.members if m.seat not in (None, *state.left)]
            voter = id_of(self.user)  # they count even while a stand-in plays for them
            playing = {m._id for m in seated if not m._played_by or m._id == voter}
            if voter not in playing:
                why = translatable(
                    "Only its players can stop a game, unless it has been idle for ten minutes."
                )
                raise refusal("not_in_play", why)
            self.voters.add(voter)
            if (missing := len(playing) // 2 + 1 - len(playing & self.voters)) > 0:
                wish = say("{player} wants to stop the game.", player=room.seat_of(self.user))
                more = say.plural(
                    "It stops if {count} more player types /stop.",
                    "It stops if {count} more players type /stop.",
                    missing,
                )
                self.screens.send(None, [say.paragraph(wish, more)])
                return
        self.screens.go_on(room.stop(now=self.now))
        self.screens.send(None, [say("The game is stopped, and nobody wins it.")])
        self.screens.lobby()

    def _sit(self, number: str) -> None:
        """Players count the seats from 1. With 0 they give theirs up."""
        if number:
            if not number.isdecimal():
                raise refusal("unknown_seat", translatable("This table has no such seat."))
            self.screens.go_on(self.room.sit(self.user, int(number) - 1 if int(number) else None))
        self.screens.seats()

    def _check_is_a_member(self) -> None:
        if not self.member:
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
        self.screens.go_on(self.room.play(self.user, move, now=self.now))

    def _show_colors(self, state: State, code: str, page: str) -> None:
        for plays in observe(state, self.room.seat_of(self.user)).plays.values():
            if self.room.token(plays[0]) == code:
                self.screens.colors(self.user, plays, page)
                return
        raise refusal("stale")
