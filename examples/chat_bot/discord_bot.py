"""The bot on Discord. The game is in a channel, and hands are replies that only one user sees."""

import asyncio
import re
import textwrap
from collections.abc import Sequence
from typing import Any

import discord
from discord import Interaction, app_commands

from .bot import Bot
from .store import Store
from .tasks import Tasks, keep_time
from .transport import Button, User

LONGEST_TEXT = 2000
COMMANDS = {
    "help": "Show the rules in force, and the buttons",
    "join": "Take a seat",
    "leave": "Give up your seat",
    "start": "Deal a game",
    "edition": "Choose the edition",
    "rules": "Choose house rules",
    "options": "Choose the options and the game's length",
    "bots": "Choose the bots",
    "language": "Choose the language",
    "hand": "See your cards",
    "score": "Show the score",
}


class Discord(discord.Client):
    def __init__(self, store: Store) -> None:
        nobody = discord.AllowedMentions.none()
        super().__init__(intents=discord.Intents(guilds=True), allowed_mentions=nobody)
        self.bot, self.tasks = Bot(self, store), Tasks()
        # A private message has to be the reply to something that its reader did.
        self.latest: dict[tuple[str, int], Interaction] = {}

    async def setup_hook(self) -> None:
        in_servers = app_commands.AppCommandContext(guild=True)
        tree = app_commands.CommandTree(self, allowed_contexts=in_servers)
        for name, about in COMMANDS.items():

            @tree.command(name=name, description=about)
            async def command(interaction: Interaction) -> None:
                assert interaction.command
                await self.hear(interaction, f"/{interaction.command.name}")

        @tree.command(description="Learn what your cards do, or one card")
        async def cards(interaction: Interaction, card: str = "") -> None:
            await self.hear(interaction, f"/cards {card}")

        @tree.command(description="Type a move, such as: red 5")
        async def move(interaction: Interaction, move: str) -> None:
            await self.hear(interaction, move)

        await tree.sync()
        self.clock = asyncio.create_task(keep_time(self.bot))

    async def hear(self, interaction: Interaction, text: str) -> None:
        await interaction.response.send_message(escaped(text)[0], ephemeral=True)
        self.bot.on_message(
            str(interaction.channel_id), self.sender(interaction), text, private=True
        )

    async def on_interaction(self, interaction: Interaction) -> None:
        """Presses are taken here, and not by a view, so that buttons outlive a restart."""
        if interaction.type is discord.InteractionType.component and interaction.data:
            await interaction.response.defer()
            self.bot.on_press(self.sender(interaction), str(interaction.data.get("custom_id")))

    def sender(self, interaction: Interaction) -> User:
        self.latest = {key: old for key, old in self.latest.items() if not old.is_expired()}
        self.latest[str(interaction.channel_id), interaction.user.id] = interaction
        return User(interaction.user.id, interaction.user.display_name)

    def send_room(self, room: str, text: str, buttons: Sequence[Button] = ()) -> None:
        self.tasks.add(room, send(self.get_partial_messageable(int(room)), text, buttons))

    def send_private(self, room: str, user: int, text: str, buttons: Sequence[Button] = ()) -> None:
        interaction = self.latest.get((room, user))
        if interaction and not interaction.is_expired():  # otherwise they press "My hand"
            self.tasks.add(user, send(interaction.followup, text, buttons, ephemeral=True))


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


def run(token: str, store: Store) -> None:
    try:
        Discord(store).run(token, root_logger=True)
    except discord.LoginFailure:
        raise SystemExit("Discord refused the token in DISCORD_TOKEN.") from None
