"""The bot on Telegram. The game is in a group, and each hand in its player's private chat."""

import asyncio
import os
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, Update
from telegram.error import Forbidden, InvalidToken, RetryAfter
from telegram.ext import Application, TypeHandler

from .bot import Bot
from .store import Store, tag
from .tasks import Tasks, keep_time
from .transport import Button, User

UNREACHABLE = (
    "{name}, I can't send you your cards. Open t.me/{bot}, press Start, then type /hand here."
)
WELCOME = "Your cards will come here. To play, type /help in a group that I am in."


class Telegram:
    def __init__(self, token: str, store: Store) -> None:
        address = os.environ.get("TELEGRAM_API", "https://api.telegram.org")
        builder = Application.builder().token(token).base_url(f"{address}/bot")
        self.app = builder.post_init(self.start).build()
        self.app.add_handler(TypeHandler(Update, self.on_update))
        self.bot, self.tasks = Bot(self, store), Tasks()
        self.unreachable: set[tuple[str, int]] = set()

    async def start(self, app: object) -> None:
        self.bot.name = self.app.bot.username
        self.clock = asyncio.create_task(keep_time(self.bot))

    async def on_update(self, update: Update, context: object) -> None:
        if not (sender := update.effective_user):
            return
        user, message = User(sender.id, sender.full_name), update.message
        if query := update.callback_query:
            self.tasks.add(query.id, query.answer())  # the button spins until it is answered
            self.bot.on_press(user, query.data or "")
        elif message and message.chat.type == "private":
            self.tasks.add(sender.id, self.send(sender.id, WELCOME))
        elif message and message.text and not message.sender_chat:  # anonymous senders share an id
            self.bot.on_message(str(message.chat_id), user, message.text)

    def send_room(self, room: str, text: str, buttons: Sequence[Button] = ()) -> None:
        self.tasks.add(room, self.send(int(room), text, buttons))

    def send_private(self, room: str, user: int, text: str, buttons: Sequence[Button] = ()) -> None:
        self.tasks.add(user, self.whisper(room, user, text, buttons))

    async def whisper(self, room: str, user: int, text: str, buttons: Sequence[Button]) -> None:
        try:
            await self.send(user, text, buttons)
            self.unreachable.discard((room, user))
        except Forbidden:  # they have never opened the bot, or have blocked it
            members = self.bot.rooms[tag(room)].chat.room.members
            name = next((member.name for member in members if member.user == user), None)
            if name and (room, user) not in self.unreachable:
                self.unreachable.add((room, user))
                self.send_room(room, UNREACHABLE.format(name=name, bot=self.bot.name))

    async def send(self, chat: int, text: str, buttons: Sequence[Button] = ()) -> Any:
        keys = [InlineKeyboardButton(label, callback_data=data) for label, data in buttons]
        rows = InlineKeyboardMarkup([keys[start : start + 2] for start in range(0, len(keys), 2)])
        # Without a parse mode there is no markup, but "@name" would still mention somebody.
        text = text.replace("@", "@\N{WORD JOINER}")
        while True:
            try:
                return await self.app.bot.send_message(
                    chat, text, reply_markup=rows if keys else None, disable_web_page_preview=True
                )
            except RetryAfter as error:
                wait = error.retry_after
                await asyncio.sleep(wait.total_seconds() if isinstance(wait, timedelta) else wait)


def run(token: str, store: Store) -> None:
    try:
        # After a crash Telegram repeats the last updates, and a typed move must not count twice.
        Telegram(token, store).app.run_polling(
            allowed_updates=["message", "callback_query"], drop_pending_updates=True
        )
    except InvalidToken:
        raise SystemExit("Telegram refused the token in TELEGRAM_TOKEN.") from None
