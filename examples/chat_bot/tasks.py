"""What joins `Bot`, which never waits, to a client library that runs on asyncio."""

import asyncio
import logging
from collections.abc import Coroutine, Hashable
from typing import Any

from .bot import Bot


class Tasks:
    """Runs each reader's jobs in order. A reader who is slow or throttled delays no other."""

    def __init__(self) -> None:
        self.latest: dict[Hashable, asyncio.Task[None]] = {}

    def add(self, reader: Hashable, job: Coroutine[Any, Any, object]) -> None:
        self.latest[reader] = asyncio.create_task(self.run(reader, self.latest.get(reader), job))

    async def run(
        self, reader: Hashable, earlier: asyncio.Task[None] | None, job: Coroutine[Any, Any, object]
    ) -> None:
        if earlier:
            await earlier
        try:
            await job
        except Exception:
            logging.exception("A message to %r was not delivered.", reader)
        if self.latest[reader] is asyncio.current_task():
            del self.latest[reader]


async def keep_time(bot: Bot) -> None:
    while True:
        await asyncio.sleep(1)
        bot.tick()
