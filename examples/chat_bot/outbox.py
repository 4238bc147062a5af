"""Delivery under asyncio: in order for each reader, and again until the service takes it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .transport import Button

LONGEST_TEXT = 2000


class Letter(NamedTuple):
    text: str
    buttons: Sequence[Button] = ()
    in_public: str = ""  # what the room may be told instead, if the reader can't be reached


class NotNowError(Exception):
    """The service is away or busy, so the same letter is worth sending again."""

    def __init__(self, seconds: float = 5) -> None:
        self.seconds = seconds


class RefusedError(Exception):
    """The service won't take the letter until somebody changes a setting."""


@dataclass(eq=False)
class Queue:
    room: str
    reader: int | None  # `None` is everyone in the room
    letters: list[Letter]


class Outbox:
    """A reader who is slow or throttled delays no other."""

    def __init__(self, deliver: Callable[[str, int | None, Letter], Awaitable[None]]) -> None:
        self.deliver = deliver
        self.queues: dict[Queue, asyncio.Task[None]] = {}
        self.shut: set[str] = set()  # the rooms that refused their latest letter

    def post(self, room: str, reader: int | None, letter: Letter) -> None:
        for queue in reversed(self.queues):
            if (queue.room, queue.reader) == (room, reader):
                queue.letters.append(letter)
                return
        queue = Queue(room, reader, [letter])
        self.queues[queue] = asyncio.create_task(self.empty(queue))

    def is_behind(self, room: str) -> bool:
        """Whether there is something that this room's people have not been shown."""
        return room in self.shut or any(queue.room == room for queue in self.queues)

    def move(self, old: str, new: str) -> None:
        for queue in self.queues:
            if queue.room == old:
                queue.room = new

    async def empty(self, queue: Queue) -> None:
        while queue.letters:
            join_the_first(queue.letters)
            try:
                await self.deliver(queue.room, queue.reader, queue.letters[0])
                if queue.reader is None:
                    self.shut.discard(queue.room)
            except NotNowError as error:
                await asyncio.sleep(error.seconds)
                continue
            except RefusedError as error:
                logging.warning("A message about room %r was refused: %s", queue.room, error)
                if queue.reader is None:
                    self.shut.add(queue.room)
            except Exception:
                logging.exception("A message about room %r was not delivered.", queue.room)
            del queue.letters[0]
        del self.queues[queue]


def join_the_first(letters: list[Letter]) -> None:
    """Make one letter of those at the front, as long as it fits and no button is lost."""
    while len(letters) > 1:
        first, second = letters[:2]
        text = f"{first.text}\n{second.text}"
        if len(text) > LONGEST_TEXT or not {*first.buttons} <= {*second.buttons}:
            return
        in_public = "\n".join(filter(None, [first.in_public, second.in_public]))
        letters[:2] = [Letter(text, second.buttons, in_public)]
