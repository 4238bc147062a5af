"""The bot on Discord. The game is in a channel, and hands are replies that only one user sees."""

import asyncio
import logging
import re
import textwrap
import time
from collections.abc import Callable, Sequence
from typing import Any

import aiohttp
import discord
from discord import Interaction, app_commands

from .bot import Bot
from .commands import COMMANDS
from .outbox import LONGEST_TEXT, Letter, NotNowError, Outbox, RefusedError
from .store import Store
from .tasks import in_background, keep_time
from .thinking import Thinker
from .transport import Button, User

NOT_INSTALLED = "I can only play in a server that I have been added to. Ask one of its admins."
NOT_ALLOWED = "I can't post here. Ask an admin to give me the permissions View Channel and {send}."
NETWORK_ERRORS = (OSError, aiohttp.ClientError)


class Discord(discord.Client):
    def __init__(self, store: Store, clock: Callable[[], float] = time.time) -> None:
        nobody = discord.AllowedMentions.none()
        super().__init__(intents=discord.Intents(guilds=True), allowed_mentions=nobody)
        self.outbox, self.is_listening = Outbox(self.deliver), False
        self.bot = Bot(self, store, clock, thinker=Thinker(), is_cut_off=self.is_cut_off)
        # A private message has to follow our acknowledgement of something that its reader did.
        self.latest: dict[tuple[str, int], Interaction] = {}
        self.acknowledging: dict[asyncio.Task[None], tuple[str, int]] = {}

    def is_cut_off(self, room: str) -> bool:
        return not self.is_listening or self.outbox.is_behind(room)

    async def on_connect(self) -> None:
        self.is_listening = True

    async def on_resumed(self) -> None:
        self.is_listening = True

    async def on_disconnect(self) -> None:
        self.is_listening = False

    async def setup_hook(self) -> None:
        tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for name in sorted(COMMANDS.keys() - {"cards", "seat"}):

            @tree.command(name=name, description=COMMANDS[name])
            async def command(interaction: Interaction) -> None:
                assert interaction.command
                self.hear(interaction, f"/{interaction.command.name}")

        @tree.command(description=COMMANDS["cards"])
        async def cards(interaction: Interaction, card: str = "") -> None:
            self.hear(interaction, f"/cards {card}")

        @tree.command(description=COMMANDS["seat"])
        async def seat(interaction: Interaction, number: int | None = None) -> None:
            self.hear(interaction, "/seat" if number is None else f"/seat {number}")

        @tree.command(description="Type a move, such as: red 5")
        async def move(interaction: Interaction, move: str) -> None:
            self.hear(interaction, move)

        await tree.sync()

    def hear(self, interaction: Interaction, text: str) -> None:
        if user := self.admit(interaction, echo=text):
            self.bot.on_message(str(interaction.channel_id), user, text, private=True)

    async def on_interaction(self, interaction: Interaction) -> None:
        """Presses are taken here, and not by a view, so that buttons outlive a restart."""
        is_a_press = interaction.type is discord.InteractionType.component
        if is_a_press and interaction.data and (user := self.admit(interaction)):
            self.bot.on_press(user, str(interaction.data.get("custom_id")))

    def admit(self, interaction: Interaction, echo: str | None = None) -> User | None:
        """Return the sender, or tell them why nobody can play here.

        Nothing waits for the acknowledgement, so that people are taken in the order they came in.
        """
        missing, key = (
            what_is_missing(interaction),
            (str(interaction.channel_id), interaction.user.id),
        )
        task = in_background(self.acknowledge(interaction, key, missing or echo))
        self.acknowledging[task] = key
        task.add_done_callback(self.acknowledging.pop)
        return None if missing else User(interaction.user.id, interaction.user.display_name)

    async def acknowledge(
        self, interaction: Interaction, key: tuple[str, int], text: str | None
    ) -> None:
        try:
            if text is None:
                await interaction.response.defer()
            else:
                await interaction.response.send_message(escaped(text)[0], ephemeral=True)
        except (discord.HTTPException, *NETWORK_ERRORS) as error:
            logging.warning("Discord took no acknowledgement (%s).", type(error).__name__)
        else:
            self.latest = {k: v for k, v in self.latest.items() if k != key and not v.is_expired()}
            self.latest[key] = interaction

    def send_room(self, room: str, text: str, buttons: Sequence[Button] = ()) -> None:
        self.outbox.post(room, None, Letter(text, buttons))

    def send_private(self, room: str, user: int, text: str, buttons: Sequence[Button] = ()) -> None:
        self.outbox.post(room, user, Letter(text, buttons))

    async def deliver(self, room: str, reader: int | None, letter: Letter) -> None:
        try:
            if reader is None:
                await send(self.get_partial_messageable(int(room)), letter.text, letter.buttons)
            elif interaction := await self.latest_in(room, reader):  # or they press "My hand"
                await send(interaction.followup, letter.text, letter.buttons, ephemeral=True)
        except (discord.HTTPException, *NETWORK_ERRORS) as error:
            if not isinstance(error, discord.HTTPException) or is_passing(error):
                raise NotNowError from None
            if reader is None and error.status == 403 and (last := await self.latest_in(room)):
                self.send_private(room, last.user.id, not_allowed(last))
            raise RefusedError(error) from None

    async def latest_in(self, room: str, user: int | None = None) -> Interaction | None:
        """Return the last thing that this user, or anyone, did here that can still be answered."""

        def fits(key: tuple[str, int]) -> bool:
            return key[0] == room and user in (None, key[1])

        await asyncio.gather(*(task for task, key in self.acknowledging.items() if fits(key)))
        found = (v for key, v in reversed(self.latest.items()) if fits(key) and not v.is_expired())
        return next(found, None)


def what_is_missing(interaction: Interaction) -> str | None:
    if interaction.is_user_integration() and not interaction.is_guild_integration():
        return NOT_INSTALLED
    may, in_a_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
    may_send = may.send_messages_in_threads if in_a_thread else may.send_messages
    return None if may.view_channel and may_send else not_allowed(interaction)


def not_allowed(interaction: Interaction) -> str:
    in_a_thread = isinstance(interaction.channel, discord.Thread)
    return NOT_ALLOWED.format(send="Send Messages in Threads" if in_a_thread else "Send Messages")


def is_passing(error: discord.HTTPException) -> bool:
    """Whether it is an outage or a rate limit that has outlasted the library's own few tries."""
    return error.status >= 500 or error.status == 429


async def send(
    where: discord.abc.Messageable | discord.Webhook,
    text: str,
    buttons: Sequence[Button],
    **how: Any,
) -> None:
    view = discord.ui.View()  # it puts five buttons in a row
    for label, data in buttons:
        view.add_item(discord.ui.Button(label=label, custom_id=data))
    view.stop()  # or the library would keep it, to wait for presses
    *earlier, last = escaped(text)
    for part in earlier:
        await where.send(part, suppress_embeds=True, **how)
    await where.send(last, view=view, suppress_embeds=True, **how)


def escaped(text: str) -> list[str]:
    """The text without markup, in parts that fit. Escaping can double a line's length."""
    parts: list[str] = []
    for whole_line in text.splitlines():
        for line in textwrap.wrap(whole_line, LONGEST_TEXT // 2):
            line = re.sub(r"[\\*_~|`<>\[\]#-]", r"\\\g<0>", line)
            if parts and len(parts[-1]) + len(line) < LONGEST_TEXT:
                parts[-1] += f"\n{line}"
            else:
                parts.append(line)
    return parts or ["…"]


async def serve(token: str, store: Store, clock: Callable[[], float] = time.time) -> None:
    """The library reconnects by itself, but only once it has been connected."""
    while True:
        async with Discord(store, clock) as client:
            ticking = in_background(keep_time(client.bot))
            try:
                return await client.start(token)
            except (discord.HTTPException, *NETWORK_ERRORS) as error:
                if isinstance(error, discord.HTTPException) and not is_passing(error):
                    raise
            except AttributeError:  # its way to fail when the gateway is away at the first try
                if client.ws is not None:
                    raise
            finally:
                ticking.cancel()
        logging.warning("Waiting for Discord.")
        await asyncio.sleep(15)


def run(token: str, store: Store) -> None:
    try:
        asyncio.run(serve(token, store))
    except discord.LoginFailure:
        raise SystemExit("Discord refused the token in DISCORD_TOKEN.") from None
    except (discord.HTTPException, discord.ConnectionClosed) as error:
        raise SystemExit(f"Discord refused the bot: {error}") from None
