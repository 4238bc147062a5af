"""Working out the bots' moves in other threads, so that no room waits for another's bot."""

import random
from concurrent.futures import Future, ThreadPoolExecutor

from uno_rules import Move, View
from uno_rules.hosting import Chat, Room


class Thinker:
    def __init__(self) -> None:
        # Each busy thread takes turns with the event loop, so more of them would only slow it.
        self.threads = ThreadPoolExecutor(max_workers=2)
        self.thoughts: dict[str, tuple[View, Future[Move]]] = {}

    def think(self, room_id: str, room: Room) -> None:
        """Start on the awaited bot's move, unless that has been done for this position."""
        view, bot, thought = room.bot_view, room.bot, self.thoughts.get(room_id)
        if view is None or bot is None:
            self.thoughts.pop(room_id, None)
        elif thought is None or thought[0] != view:
            self.thoughts[room_id] = view, self.threads.submit(bot, view, random.Random())

    def tick(self, room_id: str, chat: Chat, now: float) -> Chat | None:
        """Do what is due, or return ``None`` while a bot is still thinking."""
        self.think(room_id, chat.room)
        if room_id not in self.thoughts:
            return chat.tick(now)
        if not self.thoughts[room_id][1].done():
            return None
        view, move = self.thoughts.pop(room_id)
        return chat.tick(now, move=move.result(), view=view)
