"""The bot on Telegram. The game is in a group, and each hand in its player's private chat.

A room's id is the group's, with a slash and the topic's after it in a forum.
"""

import asyncio
import contextlib
import logging
import os
import time
from collections.abc import Callable, Sequence
from datetime import timedelta

import telegram
from telegram import CallbackQuery, InlineKeyboardButton, InlineKeyboardMarkup, Update
from telegram.error import (
    BadRequest,
    ChatMigrated,
    Forbidden,
    InvalidToken,
    RetryAfter,
    TelegramError,
)

from .bot import Bot
from .commands import COMMANDS
from .outbox import Letter, NotNowError, Outbox, RefusedError
from .store import Store, tag
from .tasks import in_background, keep_time
from .thinking import Thinker
from .transport import Button, User

UNREACHABLE = (
    "{name}, I can't send you your cards. Open t.me/{bot}, press Start, then type /hand here."
)
WELCOME = "Your cards will come here. To play, type /help in a group that I am in."
UPDATES = ["message", "callback_query"]


class Telegram:
    def __init__(self, token: str, store: Store, clock: Callable[[], float] = time.time) -> None:
        address = os.environ.get("TELEGRAM_API", "https://api.telegram.org")
        self.api, self.outbox = telegram.Bot(token, f"{address}/bot"), Outbox(self.deliver)
        self.bot = Bot(self, store, clock, thinker=Thinker(), is_cut_off=self.is_cut_off)
        self.is_listening, self.offset = False, 0
        self.unreachable: set[tuple[str, int]] = set()
        self.asker: User | None = None  # who is being answered, if they are at no game

    def is_cut_off(self, room: str) -> bool:
        return not self.is_listening or self.outbox.is_behind(room)

    async def serve(self) -> None:
        """The library's own loop would log a refused token, and not say when an outage ends."""
        clock = in_background(keep_time(self.bot))
        try:
            while True:
                try:
                    await (self.listen() if self.bot.name else self.set_up())
                except InvalidToken:
                    raise
                except TelegramError as error:
                    self.is_listening = False
                    logging.warning("Waiting for Telegram (%s).", type(error).__name__)
                    await asyncio.sleep(wait_after(error))
        finally:
            clock.cancel()
            await self.api.shutdown()

    async def set_up(self) -> None:
        await self.api.initialize()
        me = await self.api.get_me()
        await self.api.delete_webhook()
        in_groups = telegram.BotCommandScopeAllGroupChats()
        await self.api.set_my_commands([*COMMANDS.items()], in_groups)
        # After a crash Telegram repeats the last updates, and a typed move must not count twice.
        while updates := await self.updates(wait=0):
            for update in updates:
                self.follow_migration(update)
        self.bot.name = me.username

    async def listen(self) -> None:
        for update in await self.updates(wait=10 if self.is_listening else 0):
            try:
                self.follow_migration(update)
                self.on_update(update)
            except Exception:
                logging.exception("An update failed. The others go on.")
            self.asker = None
        self.is_listening = True

    async def updates(self, wait: int) -> Sequence[Update]:
        updates = await self.api.get_updates(self.offset, timeout=wait, allowed_updates=UPDATES)
        if updates:
            self.offset = updates[-1].update_id + 1
        return updates

    def follow_migration(self, update: Update) -> None:
        """A group that becomes a supergroup gets a new id, and says so under both."""
        if message := update.message:
            old, new = message.migrate_from_chat_id, message.migrate_to_chat_id
            if old or new:
                self.move(str(old or message.chat_id), str(new or message.chat_id))

    def move(self, old: str, new: str) -> None:
        self.bot.move(old, new)
        self.outbox.move(old, new)

    def on_update(self, update: Update) -> None:
        if not (sender := update.effective_user):
            return
        user, message = User(sender.id, sender.full_name), update.message
        if query := update.callback_query:
            in_background(acknowledge(query))
            if group := self.bot.group_of(query.data or ""):
                self.asker = None if self.is_at_a_game(group.id, sender.id) else user
            self.bot.on_press(user, query.data or "")
        elif message and message.chat.type == "private":
            self.outbox.post(str(sender.id), sender.id, Letter(WELCOME))
        elif message and message.text and not message.sender_chat:  # anonymous senders share an id
            # Outside a forum's topics a thread is only a chain of replies.
            topic = f"/{message.message_thread_id}" if message.is_topic_message else ""
            room = f"{message.chat_id}{topic}"
            self.asker = None if self.is_at_a_game(room, sender.id) else user
            self.bot.on_message(room, user, message.text)

    def is_at_a_game(self, room: str, user: int) -> bool:
        group = self.bot.rooms.get(tag(room))
        if group is None or (table := group.chat.room).state is None:
            return False
        return table.seat_of(user) is not None or any(m.user == user for m in table.members)

    def send_room(self, room: str, text: str, buttons: Sequence[Button] = ()) -> None:
        self.outbox.post(room, None, Letter(text, buttons))

    def send_private(self, room: str, user: int, text: str, buttons: Sequence[Button] = ()) -> None:
        in_public = ""
        # The answer to somebody who is at no game, before it or after it, holds no secret.
        if self.asker and self.asker.id == user and not self.is_at_a_game(room, user):
            in_public = f"{self.asker.name}: {text}"
        self.outbox.post(room, user, Letter(text, buttons, in_public))

    async def deliver(self, room: str, reader: int | None, letter: Letter) -> None:
        chat, _, topic = (room if reader is None else str(reader)).partition("/")
        keys = [InlineKeyboardButton(label, callback_data=data) for label, data in letter.buttons]
        rows = InlineKeyboardMarkup([keys[start : start + 2] for start in range(0, len(keys), 2)])
        try:
            await self.api.send_message(
                int(chat),
                # Without a parse mode there is no markup, but "@name" would still mention somebody.
                letter.text.replace("@", "@\N{WORD JOINER}"),
                message_thread_id=int(topic) if topic else None,
                reply_markup=rows if keys else None,
                disable_web_page_preview=True,
            )
        except ChatMigrated as error:
            self.move(room, str(error.new_chat_id))
            raise NotNowError(0) from None
        except (Forbidden, BadRequest) as error:
            if reader is None:
                raise RefusedError(error.message) from None
            self.tell_the_room(room, reader, letter)
        except TelegramError as error:
            raise NotNowError(wait_after(error)) from None
        else:
            if reader is not None:
                self.unreachable.discard((room, reader))

    def tell_the_room(self, room: str, user: int, letter: Letter) -> None:
        """This user has never opened the bot, or has blocked it."""
        if letter.in_public:
            self.send_room(room, letter.in_public)
        elif (room, user) not in self.unreachable and (group := self.bot.rooms.get(tag(room))):
            for member in group.chat.room.members:
                if member.user == user:
                    self.unreachable.add((room, user))
                    self.send_room(room, UNREACHABLE.format(name=member.name, bot=self.bot.name))


async def acknowledge(query: CallbackQuery) -> None:
    """A button spins until it is answered. A press from before an outage is too old for that."""
    with contextlib.suppress(TelegramError):
        await query.answer()


def wait_after(error: TelegramError) -> float:
    wait = error.retry_after if isinstance(error, RetryAfter) else 5
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


async def serve(token: str, store: Store, clock: Callable[[], float] = time.time) -> None:
    await Telegram(token, store, clock).serve()


def run(token: str, store: Store) -> None:
    try:
        asyncio.run(serve(token, store))
    except InvalidToken:
        raise SystemExit("Telegram refused the token in TELEGRAM_TOKEN.") from None
