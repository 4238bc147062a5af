"""One table while it is in use: the browsers that watch it, their messages, and its timer.

No method awaits, so on the one event loop each change is checked, saved and sent before the next
begins.
"""

import asyncio
import logging
import time
from typing import Any

import attrs
import seating
from picture import picture
from store import Store, Table, new_token, user_of
from words import Refused

import uno_rules as uno
from uno_rules import bots, hosting

MAX_BACKLOG = 200  # messages waiting for one browser, before it is dropped
RETRY_SECONDS = 1


@attrs.frozen
class Pace:
    idle_seconds: float
    bot_seconds: float
    max_timeouts: int = 3
    bot_alertness: float | None = None

    def of_a_room(self) -> hosting.Pace:
        """People need time to say UNO late, and to read the scores."""
        bot, strikes = self.bot_seconds, max(self.max_timeouts, 0)
        window = min(4 * bot, max(bot, hosting.Pace().window))
        return hosting.Pace(self.idle_seconds, bot, window, 6 * bot, strikes, self.bot_alertness)


@attrs.frozen(eq=False)
class Watcher:
    """One socket."""

    token: object
    language: str
    outbox: asyncio.Queue[dict[str, Any]] = attrs.Factory(lambda: asyncio.Queue(MAX_BACKLOG))
    overflowed: asyncio.Event = attrs.Factory(asyncio.Event)

    def tell(self, message: dict[str, Any]) -> None:
        try:
            self.outbox.put_nowait(message)
        except asyncio.QueueFull:
            self.overflowed.set()


class Room:
    def __init__(self, table: Table, store: Store, pace: Pace) -> None:
        self.table, self.store, self.pace = table, store, pace
        self.watchers: set[Watcher] = set()
        self.timer: asyncio.TimerHandle | None = None

    def watch(self, watcher: Watcher) -> None:
        if not self.watchers:
            room = self.table.room.resumed(time.time(), pace=self.pace.of_a_room())
            self.table = attrs.evolve(self.table, room=room)
        self.watchers.add(watcher)
        self.set_timer(self.table.room.due)
        self.show(watcher, self.table.room.state)

    def unwatch(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self.set_timer(self.table.room.due)

    def away(self) -> list[hosting.Member]:
        """The people in the lobby who have no page open."""
        room, here = self.table.room, {None, *(user_of(w.token) for w in self.watchers)}
        return [] if room.state else [member for member in room.members if member.user not in here]

    def sit_down(self, name: object, token: object = None) -> str:
        """Seat a person, and return their token. A browser that has a seat never gets a second."""
        if not isinstance(name, str):
            raise uno.IllegalActionError("invalid_name", "A name must be a text.")
        room = self.table.room
        if not seating.member_of(room, user_of(token)):
            token = new_token() if room.seat_of(user_of(token)) is None else token
            self.change(room.join(user_of(token), name, now=time.time()))
        return str(token)

    def handle(self, token: object, message: dict[str, Any], language: str = "en") -> None:
        room, state, kind = self.table.room, self.table.room.state, message.get("type")
        user, now = user_of(token), time.time()
        seat = seating.seat_of(room, user)
        if seat is None and not seating.member_of(room, user):
            raise Refused("You are watching. Take a seat to play.")
        if "game" not in message:
            raise Refused("A message must say which game it is for.")
        if message["game"] != self.table.game:
            raise uno.IllegalActionError("stale", "That was meant for an earlier game.")
        if kind == "leave":
            self.change(room.leave(user, now=now))
        elif state is None:
            self.change(self.in_the_lobby(message, language, now))
        elif state.is_over and kind in ("again", "lobby"):
            self.commit(seating.replayed(self.table, user, language, now, at_once=kind == "again"))
        elif kind == "press":
            self.change(room.press(user, message.get("token"), now=now))
        elif kind == "uno" and seat in state.catchable:
            self.change(room.play(user, uno.CallUno(seat), now=now))
        elif kind != "uno":
            raise not_now()

    def in_the_lobby(self, message: dict[str, Any], language: str, now: float) -> hosting.Room:
        room = self.table.room
        match message:
            case {"type": "start"}:
                return room.start(now=now, language=language)
            case {"type": "bot"} if (level := message.get("level", "normal")) in bots.LEVELS:
                return room.add_bot(level, language=language)
            case {"type": "set", "box": box, "value": value}:
                return room.with_settings(seating.chosen(room.settings, box, value, language))
            case {"type": "remove"}:
                for member in room.members:
                    if member.name == message.get("name") and member.level:
                        return room.remove_bot(member.name)
                    if member.name == message.get("name") and member in self.away():
                        return room.leave(member.user, now=now)
                return room
        raise not_now()

    def change(self, room: hosting.Room, timed_out: tuple[str, ...] = ()) -> None:
        table = self.table
        was_dropped = table.room.state is not None and room.state is None
        timed_out += tuple(user for user in table.timed_out if not seating.member_of(room, user))
        self.commit(Table(table.id, room, table.game + was_dropped, timed_out))

    def commit(self, table: Table) -> None:
        """Save first: whatever a browser has been shown survives a crash."""
        self.store.save(table)
        self.table = table
        self.set_timer(table.room.due)
        for state in (table.room.state and table.room.steps) or [table.room.state]:
            for watcher in self.watchers:
                self.show(watcher, state)

    def show(self, watcher: Watcher, state: uno.State | None) -> None:
        deadline = self.table.room.deadline
        seen = picture(self.table, state, user_of(watcher.token), watcher.language)
        watcher.tell(seen | {"seconds": None if deadline is None else deadline - time.time()})

    def set_timer(self, due: float | None) -> None:
        """With nobody watching, the game rests."""
        if self.timer:
            self.timer.cancel()
        if due is not None and self.watchers:
            self.timer = asyncio.get_running_loop().call_later(due - time.time(), self.tick)

    def tick(self) -> None:
        before = self.table.room
        try:
            room = before.tick(time.time())
            if room.steps:
                users = [member.user for member in before.members if member.user]
                self.change(room, tuple(u for u in users if not seating.member_of(room, u)))
            else:
                self.table = attrs.evolve(self.table, room=room)
                self.set_timer(room.due)
        except Exception:  # such as a full disk
            logging.exception("A timed move failed, and will be tried again.")
            self.set_timer(time.time() + RETRY_SECONDS)


def not_now() -> uno.IllegalActionError:
    return uno.IllegalActionError("wrong_phase", "That is not possible now.")
