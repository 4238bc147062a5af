"""The Telegram and Discord bots, each in its own process, against a mock of its service on 127.0.0.1."""

import asyncio
import os
import re
import subprocess
import sys

import pytest
from chat_mocks import ANN, BOB, FOLDER, Discord, Telegram, until

sys.path.append(str(FOLDER.parent))

from chat_bot.discord_bot import escaped

pytestmark = [pytest.mark.slow, pytest.mark.extras]


@pytest.mark.parametrize("kind", [Telegram, Discord])
def test_a_whole_game_with_a_kill_and_a_restart(kind, tmp_path):
    async def play():
        async with kind(tmp_path).running() as service:
            await service.play_a_game()

    asyncio.run(play())


def test_telegram_with_other_bots_and_a_user_who_refuses_private_messages(tmp_path):
    async def play():
        async with Telegram(tmp_path).running() as service:
            service.blocked.add(BOB)
            for user, text in [(ANN, "/join"), (BOB, "/join@uno_bot"), (ANN, "/start"), (BOB, "/leave@another_bot")]:
                await service.type(user, text)
            await until(lambda: service.refusals)
            await service.type(BOB, "/hand")
            await until(lambda: service.refusals >= 2)
            await service.answer(service.type(ANN, "/help"), None, "Commands")
            assert sum("t.me/uno_bot" in sent.text for sent in service.public()) == 1
            assert not any("Your hand" in sent.text for sent in service.public())
            service.blocked.clear()
            await service.answer(service.type(BOB, "/start", chat=BOB), BOB, "Your cards will come here")
            await service.answer(service.type(BOB, "/hand"), BOB, "Your hand")

    asyncio.run(play())


def test_discord_has_every_command_and_takes_typed_moves_and_the_bots_move(tmp_path):
    async def play():
        async with Discord(tmp_path).running() as service:
            told = await service.answer(service.type(ANN, "/help"), None, "Commands")
            assert {*re.findall(r" /(\w+)", told.text), "move"} == service.commands
            await service.answer(service.type(ANN, "/cards", card="red skip"), ANN, "red Skip")
            await service.answer(service.type(ANN, "/join"), None)
            await service.answer(service.type(ANN, "/start"), None)
            await until(lambda: service.room.state.to_act == 0)
            await service.answer(service.type(ANN, "/move", move="draw"), None, "Ann draws")
            await service.type(ANN, "/move", move="pass")
            await until(lambda: any(re.search("Bot 1 (plays|draws)", sent.text) for sent in service.public()))

    asyncio.run(play())


@pytest.mark.parametrize("text", ["*" * 2000, "_a_\n" * 500, "\\" * 1999 + "<"], ids=range(3))
def test_escaping_keeps_a_text_whole_and_within_discords_limit(text):
    parts = escaped(text)
    assert all(len(part) <= 2000 for part in parts)
    assert "".join(re.sub(r"\\(.)", r"\1", part) for part in parts).replace("\n", "") == text.replace("\n", "")


@pytest.mark.parametrize("name", ["telegram", "discord"])
def test_a_missing_token_is_named(name):
    variable = f"{name.upper()}_TOKEN"
    command = [sys.executable, FOLDER, f"--{name}"]
    done = subprocess.run(command, env=os.environ | {variable: ""}, capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert f"environment variable {variable}" in done.stderr


@pytest.mark.parametrize("kind", [Telegram, Discord])
def test_a_refused_token_is_one_line_without_the_token(kind, tmp_path):
    async def start():
        async with kind(tmp_path).listening() as service:
            service.token = "2:another"
            process = service.process = service.spawn(stderr=subprocess.PIPE, text=True)
            return (await asyncio.to_thread(process.communicate, timeout=60))[1], process.returncode

    printed, code = asyncio.run(start())
    lines = [line for line in printed.splitlines() if "voice will NOT be supported" not in line]
    assert (lines, code) == ([f"{kind.__name__} refused the token in {kind.__name__.upper()}_TOKEN."], 1)
