"""Many tables with hard bots in one event loop: python tests/benchmarks/service.py

Each table has one person and three hard bots, at the usual pace. The person presses a button some seconds after being
asked. A press waits from the moment at which it was to be made until the room has taken it. The bots think in three
places in turn: on the loop, in a thread, and in another process. Nothing is stored.
"""

import argparse
import asyncio
import contextlib
import gc
import multiprocessing
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import uno_rules as uno
from uno_rules.hosting import Room, Settings

SECONDS_TO_THINK = (2, 8)


def think(bot, view, seed):
    return bot(view, random.Random(seed))


async def play(room, number, executor, waits, bot_moves):
    rng, loop = random.Random(number), asyncio.get_running_loop()
    await asyncio.sleep(rng.uniform(0, SECONDS_TO_THINK[1]))
    room = room.resumed(time.time())
    while True:
        if room.result:
            room = room.start(now=time.time())
        elif (view := room.bot_view) is None:
            token = room.token(room.view("ann").legal_actions[0])
            pressed_at = time.time() + rng.uniform(*SECONDS_TO_THINK)
            await asyncio.sleep(pressed_at - time.time())
            room = room.press("ann", token, now=time.time())
            waits.append(time.time() - pressed_at)
        else:
            move = executor and await loop.run_in_executor(executor, think, room.bot, view, rng.random())
            await asyncio.sleep(room.due - time.time())
            room = room.tick(max(time.time(), room.due), move=move)
            bot_moves.append(len(room.actions))


async def measure(rooms, seconds, executor):
    waits, bot_moves = [], []
    tables = asyncio.gather(*(play(room, n, executor, waits, bot_moves) for n, room in enumerate(rooms)))
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(tables, seconds)
    return waits, sum(bot_moves)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=30)
    arguments = parser.parse_args()
    rooms = []
    for number in range(arguments.tables):
        room = Room(Settings("classic"), seed=number).join("ann", "Ann", now=0)
        rooms.append(room.add_bot("hard").add_bot("hard").add_bot("hard").start(now=0))
    view = uno.observe(rooms[0].state, rooms[0].state.to_act)
    spawning = multiprocessing.get_context("spawn")
    with ThreadPoolExecutor(1) as thread, ProcessPoolExecutor(1, spawning) as process:
        for name, executor in {"on the loop": None, "in a thread": thread, "in a process": process}.items():
            (executor or thread).submit(think, uno.bots.level("hard"), view, 0).result()  # it learns the deck once
            gc.collect()
            waits, bot_moves = asyncio.run(measure(rooms, arguments.seconds, executor))
            typical, longest = (1000 * statistic(waits or [0]) for statistic in (statistics.median, max))
            counts = f"{len(waits):6} presses, {bot_moves:6} bots' moves"
            print(f"{name:13} {counts}; median {typical:6.1f} ms, longest {longest:6.1f} ms")


if __name__ == "__main__":
    main()
