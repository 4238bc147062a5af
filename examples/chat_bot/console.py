"""A transport on standard input and output, where one person types for everybody."""

import io
import sys
import threading
import time
from collections.abc import Sequence

from .bot import Bot
from .store import Store
from .thinking import Thinker
from .transport import Button, User

USAGE = "Type 'Ann: /join', 'Ann: #3' to press button 3, or 'kitchen/Ann: /join' for another room."
JOINERS = "\u200c\u200d"  # some scripts and emoji need them


class Console:
    def __init__(self) -> None:
        self.buttons: dict[str, str] = {}

    def send_room(self, room: str, text: str, buttons: Sequence[Button] = ()) -> None:
        self.show(room, text, buttons)

    def send_private(self, room: str, user: str, text: str, buttons: Sequence[Button] = ()) -> None:
        self.show(f"{room}, to {user}", text, buttons)

    def show(self, where: str, text: str, buttons: Sequence[Button]) -> None:
        lines = text.splitlines()
        for button in buttons:
            number = f"#{len(self.buttons) + 1}"
            self.buttons[number] = button.data
            lines.append(f"  {number} {button.label}")
        for line in lines:  # a terminal's markup is its control characters
            safe = [c if c.isprintable() or c in JOINERS else " " for c in f"[{where}] {line}"]
            print("".join(safe), flush=True)

    def read(self, bot: Bot, line: str) -> None:
        sender, colon, text = (part.strip() for part in line.partition(":"))
        room, _, name = sender.rpartition("/")
        if not colon or not name:
            print(USAGE)
        elif text in self.buttons:
            bot.on_press(User(name, name), self.buttons[text])
        else:
            bot.on_message(room or "main", User(name, name), text)


def run(store: Store) -> None:
    console = Console()
    bot = Bot(console, store, thinker=Thinker())
    lock = threading.Lock()  # the bot takes one call at a time

    def keep_time() -> None:
        while True:
            time.sleep(1)
            with lock:
                bot.tick()

    threading.Thread(target=keep_time, daemon=True).start()
    print(USAGE)
    try:
        for line in io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "replace"):
            with lock:
                console.read(bot, line)
    except KeyboardInterrupt:
        pass
    lock.acquire()  # let a tick finish, and allow no other
