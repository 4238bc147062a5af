"""What joins `Bot`, which never waits, to a client library that runs on asyncio."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from .bot import Bot

RUNNING: set[asyncio.Task[None]] = set()  # asyncio may drop a task that nobody holds


def in_background(job: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    RUNNING.add(task := asyncio.create_task(job))
    task.add_done_callback(RUNNING.discard)
    return task


async def keep_time(bot: Bot) -> None:
    while True:
        await asyncio.sleep(0.5)
        bot.tick()
