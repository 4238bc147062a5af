"""One table while it is in use: the browsers that watch it, their messages, and its timer.

Only the timer awaits, and it does so before it changes anything. So on the one event loop each
change is checked, saved and sent before the next begins.
"""

import asyncio
import logging
import random
import re
import sqlite3
import time
from typing import Any

import attrs
import seating
from lobby import Change
from picture import picture
from store import Store, Table, new_token, user_of
from words import Refused

import uno_rules as uno
from uno_rules import bots, hosting

MAX_BACKLOG = 200  # messages waiting for one browser, before it is dropped
RETRY_SECONDS = 1
STAND_IN = "normal"
LONG_TOKEN = re.compile(r"[\w-]{22,}", re.ASCII)  # room for 128 random bits


@attrs.frozen
class Pace:
    idle_seconds: float
    bot_seconds: float
    max_timeouts: int = 3
    bot_alertness: float | None = None
    away_seconds: float = 30

    def of_a_room(self) -> hosting.Pace:
        """People need time to say UNO late, and to read the scores."""
        bot, strikes = self.bot_seconds, max(self.max_timeouts, 0)
        window = min(4 * bot, max(bot, hosting.Pace().window))
        return hosting.Pace(
            self.idle_seconds, bot, window, 6 * bot, strikes, self.bot_alertness, STAND_IN
        )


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
        self.timer: asyncio.Task[None] | None = None
        #: For each person who has no page open, since when the others have been without them.
        self.gone_since: dict[hosting.User, float] = {}
        self.last_change: Change | None = None

    def watch(self, watcher: Watcher) -> None:
        if not self.watchers:
            room = self.table.room.resumed(time.time(), pace=self.pace.of_a_room())
            self.table = attrs.evolve(self.table, room=room)
        try:
            self.take_back(user_of(watcher.token))
        except sqlite3.Error:  # their page still offers the seat
            logging.exception("A seat could not be given back.")
        self.watchers.add(watcher)
        self.set_timer()
        self.show(watcher, self.table.state)

    def unwatch(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self.set_timer()

    def away(self) -> dict[hosting.User, str]:
        """The people who have no page open, with their names."""
        here = {user_of(watcher.token) for watcher in self.watchers}
        return {m.user: m.name for m in self.table.room.members if m.user and m.user not in here}

    def sit_down(self, name: object, token: object = None) -> str:
        """Seat a person, and return their token. A browser that has a seat never gets a second.

        A browser may make its own token, so that it can ask again if the answer is lost.
        """
        if not isinstance(name, str):
            raise uno.IllegalActionError("invalid_name", "A name must be a text.")
        room, user = self.table.room, user_of(token)
        if seating.member_of(room, user):
            self.take_back(user)
            return str(token)
        if user is None or (room.seat_of(user) is None and not LONG_TOKEN.fullmatch(str(token))):
            return self.sit_down(name, new_token())
        self.change(room.join(user, name, now=time.time()))
        return str(token)

    def take_back(self, user: str | None) -> None:
        """If a bot stands in for this person, give them their seat back."""
        if user and (member := seating.member_of(self.table.room, user)) and member.stand_in:
            self.change(self.table.room.join(user, member.name, now=time.time()))

    def handle(self, token: object, message: dict[str, Any], language: str = "en") -> None:
        table, room, state = self.table, self.table.room, self.table.state
        kind, user, now = message.get("type"), user_of(token), time.time()
        seat = seating.seat_of(table, user)
        if kind in ("again", "lobby") and message.get("game") == table.game - 1:
            return  # somebody else pressed first
        if user is None or (seat is None and not seating.member_of(room, user)):
            raise Refused("You are watching. Take a seat to play.")
        if "game" not in message:
            raise Refused("A message must say which game it is for.")
        if message["game"] != table.game:
            raise uno.IllegalActionError("stale", "That was meant for an earlier game.")
        if kind == "leave":
            self.change(room.leave(user, now=now))
        elif state is None:
            self.change(self.in_the_lobby(user, message, language, now))
        elif state.is_over and kind in ("again", "lobby"):
            self.commit(seating.replayed(table, state.players, user, now, at_once=kind == "again"))
        elif kind == "press":
            self.change(room.press(user, message.get("token", ""), now=now))
        elif kind == "back":
            self.take_back(user)
        elif kind in ("stop", "play_on") and seating.member_of(room, user) in seating.playing(room):
            others = tuple(voter for voter in table.stop_votes if voter != user)
            votes = (*others, user) if kind == "stop" else others
            self.commit(attrs.evolve(table, stop_votes=votes))
        elif kind == "uno" and seat in state.catchable:
            self.change(room.play(user, uno.CallUno(seat), now=now))
        elif kind not in ("uno", "start"):  # either may cross what makes it needless
            raise not_now()

    def in_the_lobby(
        self, user: str, message: dict[str, Any], language: str, now: float
    ) -> hosting.Room:
        room = self.table.room
        match message:
            case {"type": "start"}:
                self.last_change = None
                return seating.started(room, now)
            case {"type": "sit", "seat": seat}:
                return room.sit(user, seat)
            case {"type": "bot"} if (level := message.get("level", "normal")) in bots.LEVELS:
                return seating.with_bot(room, level)
            case {"type": "set", "box": box, "value": value}:
                changed = room.with_settings(seating.chosen(room.settings, box, value, language))
                self.last_change = Change(box, room.settings)
                return changed
            case {"type": "remove"}:
                for member in room.members:
                    if member.name == message.get("name") and member.level:
                        return room.remove_bot(member.name)
                    if member.name == message.get("name") and member.user in self.away():
                        return room.leave(member.user, now=now)
                return room
        raise not_now()

    def change(self, room: hosting.Room) -> None:
        is_same_game = room.game == self.table.room.game
        table = self.table if is_same_game else Table(self.table.id, room)
        self.commit(attrs.evolve(table, room=room))

    def commit(self, table: Table) -> None:
        """Save first: whatever a browser has been shown survives a crash."""
        self.store.save(table)
        has_stepped = table.state and table.room is not self.table.room and table.room.steps
        self.table = table
        self.set_timer()
        for state in table.room.steps if has_stepped else [table.state]:
            for watcher in self.watchers:
                self.show(watcher, state)
        # A vote can make the majority, and so can the going of someone who didn't vote.
        voters, needed = seating.votes_to_stop(table)
        if len(voters) >= needed:
            self.change(table.room.stop(now=time.time()))

    def show(self, watcher: Watcher, state: uno.State | None) -> None:
        user, is_running = user_of(watcher.token), state and not state.is_over
        records = [] if is_running else self.store.games_of(self.table.id, user)
        now, change = time.time(), self.last_change
        seen = picture(self.table, state, user, watcher.language, now=now, change=change)
        watcher.tell(seen | {"records": records})

    def set_timer(self, pause: float = 0) -> None:
        """With nobody watching, the game rests, and nobody counts as gone."""
        if self.timer:
            self.timer.cancel()
        now, away = time.time(), self.away() if self.watchers else {}
        self.gone_since = {user: self.gone_since.get(user, now) for user in away}
        times = [due for due in (self.table.room.due, *self.stand_ins_due().values()) if due]
        if times and self.watchers:
            self.timer = asyncio.create_task(self.tick_after(max(min(times) - now, pause)))

    def stand_ins_due(self) -> dict[hosting.User, float]:
        users = [member.user for member in seating.playing(self.table.room)]
        gone = [user for user in users if user in self.gone_since]
        return {user: self.gone_since[user] + self.pace.away_seconds for user in gone}

    async def tick_after(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        try:
            await self.tick()
        except Exception:  # such as a full disk
            logging.exception("A timed move failed, and will be tried again.")
            self.set_timer(RETRY_SECONDS)

    async def tick(self) -> None:
        """Any change sets a new timer, which cancels this, so a bot's stale thought is dropped."""
        room = self.table.room
        for user, due in self.stand_ins_due().items():
            if due <= time.time():
                self.change(room.leave(user, now=time.time(), stand_in=STAND_IN))
                return
        bot, view = room.bot, room.bot_view
        move = await asyncio.to_thread(bot, view, random.Random()) if bot and view else None
        room = self.table.room.tick(time.time(), move=move, view=view)
        if room.steps:
            self.change(room)
        else:
            self.table = attrs.evolve(self.table, room=room)
            self.set_timer()


def not_now() -> uno.IllegalActionError:
    return uno.IllegalActionError("wrong_phase", "That is not possible now.")
