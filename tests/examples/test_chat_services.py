"""The Telegram and Discord bots, each in its own process, against a mock of its service on 127.0.0.1."""

import asyncio
import contextlib
import itertools
import json
import os
import random
import re
import subprocess
import sys
from datetime import UTC, datetime
from typing import NamedTuple

import discord
import pytest
from aiohttp import web
from support import ROOT

import uno_rules as uno
from uno_rules import bots
from uno_rules.hosting import Chat, Room, Settings

sys.path.append(str(ROOT / "examples"))

from chat_bot.discord_bot import escaped
from chat_bot.store import Group, Store, read, tag

pytestmark = [pytest.mark.slow, pytest.mark.extras]

FOLDER = ROOT / "examples/chat_bot"
ANN, BOB = 2**60 + 1, 2**60 + 2
NAMES = {ANN: "Ann", BOB: "*Bob* @everyone"}


class Sent(NamedTuple):
    to: int | None
    text: str
    buttons: dict


async def until(condition):
    for _ in range(6000):
        if found := condition():
            return found
        await asyncio.sleep(0.005)
    pytest.fail("The bot didn't do that within 30 seconds.")


class Service:
    """What both mocks have. A breach of the service's limits is noted in `faults`."""

    def __init__(self, folder):
        self.folder, self.sent, self.faults, self.ids = folder, [], [], itertools.count(1)
        self.process, self.is_ready, self.throttles = None, False, 1

    @contextlib.asynccontextmanager
    async def running(self):
        room = Room(Settings("classic", rounds=1, hand_size=5), seed=3)
        Store(self.folder).save(Group(str(self.group), Chat(room)))
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self.handle)
        runner = web.AppRunner(app, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{runner.addresses[0][1]}"
        try:
            await self.restart()
            yield self
        finally:
            self.kill()
            await runner.cleanup()
        assert self.faults == []

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    async def restart(self):
        self.kill()
        self.is_ready = False
        arguments, variables = self.command()
        usual = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        self.process = subprocess.Popen([sys.executable, *arguments, self.folder], env=usual | variables)
        await until(lambda: self.is_ready)

    def check(self, **limits):
        self.faults += [name for name, holds in limits.items() if not holds]

    @property
    def room(self):
        return read(self.folder / f"{tag(str(self.group))}.json").chat.room

    async def answer(self, action, to, words=""):
        start = len(self.sent)
        await action
        return await until(lambda: next((s for s in self.sent[start:] if s.to == to and words in s.text), None))

    async def play_a_game(self):
        """By buttons alone after /help. The bot is killed between showing a hand and the press."""
        lobby = await self.answer(self.type(ANN, "/help"), None, "Commands")
        for user in (ANN, BOB):
            await self.answer(self.press(user, lobby.buttons["Join"]), None, "Players")
        table = await self.answer(self.press(ANN, lobby.buttons["Start"]), None)
        for number in itertools.count():
            state = self.room.state
            if state.is_over:
                break
            user, say = (ANN, BOB)[state.to_act], uno.Narrator(state.players, "en", state.rules)
            move = bots.heuristic_bot(uno.observe(state, state.to_act), random.Random(number))
            start = len(self.sent)
            await self.press(user, table.buttons["My hand"])
            if number == 4:
                await self.button(user, start, lambda data: True)
                await self.restart()
            if isinstance(move, uno.Play) and move.color:
                wild = self.room.token(uno.observe(state, state.to_act).plays[move.card][0])
                await self.press(user, await self.button(user, start, lambda data, wild=wild: f"colors-{wild}" in data))
            token = f"move-{self.room.token(move)}"
            data = await self.button(user, start, lambda data, token=token: data.endswith(token))
            await self.answer(self.press(user, data), None)
            assert self.room.state.tick == state.tick + 1, say.move(move)
        assert number > 4
        assert sum(member.wins for member in self.room.members) == 1
        assert "Start" in self.public()[-1].buttons
        assert not any("Your hand" in sent.text for sent in self.public())
        assert self.throttles == 0

    async def button(self, user, start, fits):
        def offered():
            return [data for sent in self.sent[start:] if sent.to == user for data in sent.buttons.values()]

        return await until(lambda: next(filter(fits, offered()), None))

    def public(self):
        return [sent for sent in self.sent if sent.to is None]


class Telegram(Service):
    group = -100123

    def __init__(self, folder):
        super().__init__(folder)
        self.updates, self.blocked, self.refusals = [], set(), 0

    def command(self):
        return [FOLDER, "--telegram"], {"TELEGRAM_TOKEN": "1:test", "TELEGRAM_API": f"http://{self.address}"}

    async def handle(self, request):
        method, form, result = request.path.removeprefix("/bot1:test/"), await request.post(), True
        if method == "getMe":
            result = {"id": 1, "is_bot": True, "first_name": "UNO", "username": "uno_bot"}
        elif method == "deleteWebhook" and form.get("drop_pending_updates") == "true":
            self.updates.clear()
        elif method == "getUpdates":
            self.is_ready = True
            await asyncio.sleep(0.01)
            result = [update for update in self.updates if update["update_id"] >= int(form.get("offset", 0))]
        elif method == "sendMessage":
            chat, text = int(form["chat_id"]), form["text"]
            if chat in self.blocked:
                self.refusals += 1
                return web.json_response({"ok": False, "description": "Forbidden: bot was blocked"}, status=403)
            if chat == self.group and self.throttles:
                self.throttles -= 1
                return web.json_response({"ok": False, "parameters": {"retry_after": 1}}, status=429)
            rows = json.loads(form.get("reply_markup", "{}")).get("inline_keyboard", [])
            buttons = {key["text"]: key["callback_data"] for row in rows for key in row}
            self.check(
                length=0 < len(text) <= 4096,
                row=all(len(row) <= 8 for row in rows),
                data=all(len(data.encode()) <= 64 for data in buttons.values()),
                plain="parse_mode" not in form and not re.search(r"@\w", text),
            )
            self.sent.append(Sent(None if chat == self.group else chat, text, buttons))
            result = self.message(chat, text)
        return web.json_response({"ok": True, "result": result})

    def message(self, chat, text):
        kind = "supergroup" if chat < 0 else "private"
        return {"message_id": next(self.ids), "date": 1, "chat": {"id": chat, "type": kind}, "text": text}

    def update(self, kind, user, content):
        sender = {"id": user, "is_bot": False, "first_name": NAMES[user]}
        self.updates.append({"update_id": next(self.ids), kind: content | {"from": sender}})

    async def type(self, user, text, chat=group):
        self.update("message", user, self.message(chat, text))

    async def press(self, user, data):
        self.update("callback_query", user, {"id": str(next(self.ids)), "chat_instance": "1", "data": data})


# The client's two addresses are set before any of the example runs.
ON_THE_MOCK = """
import runpy, sys, discord, yarl
address = sys.argv.pop(1)
discord.http.Route.BASE = f"http://{address}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
runpy.run_path(sys.argv.pop(1), run_name="__main__")
"""


def account(id):
    return {"id": str(id), "username": NAMES.get(id, "uno"), "discriminator": "0", "avatar": None}


def reply(data, status=200):
    """discord.py reads JSON only if the type has no charset, and retries a 429 only if it has `Via`."""
    headers = {"Content-Type": "application/json", "Via": "1.1 mock"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


class Discord(Service):
    group = 2**60 + 9

    def command(self):
        return ["-c", ON_THE_MOCK, self.address, FOLDER, "--discord"], {"DISCORD_TOKEN": "test"}

    async def handle(self, request):
        if request.path == "/gateway":
            return await self.gateway(request)
        kind, *path = request.path.split("/")[2:]
        body = await request.json() if request.can_read_body else {}
        if kind == "users":
            return reply(account(1))
        if kind == "oauth2":
            texts = dict.fromkeys(["name", "description", "verify_key"], "uno")
            flags = {"bot_public": False, "bot_require_code_grant": False}
            return reply({"id": "1", "icon": None, "owner": account(2), **texts, **flags})
        if kind == "applications":
            self.commands = {command["name"] for command in body}
            return reply([])
        if kind == "interactions":
            self.answered.add(path[1])
            self.check(private_echo=body["type"] == 6 or body["data"]["flags"] & 64)
            return reply({"interaction": {"id": path[0], "type": 2}})
        if kind == "channels" and self.throttles:
            self.throttles -= 1
            return reply({"retry_after": 0.2, "global": False}, 429)
        rows = [row["components"] for row in body.get("components", [])]
        ids, text = [key["custom_id"] for row in rows for key in row], body["content"]
        self.check(
            length=0 < len(text) <= 2000,
            rows=len(rows) <= 5 and all(len(row) <= 5 for row in rows),
            ids=len(set(ids)) == len(ids) and all(len(id) <= 100 for id in ids),
            plain=body["allowed_mentions"]["parse"] == [] and "*Bob*" not in text,
            ephemeral=kind == "channels" or (body["flags"] & 64 and path[1] in self.answered),
        )
        reader = None if kind == "channels" else int(path[1].split("-")[0])
        self.sent.append(Sent(reader, text, {key["label"]: key["custom_id"] for row in rows for key in row}))
        return reply({"id": "5", "channel_id": str(self.group), "type": 0, "content": text, "author": account(1)})

    async def gateway(self, request):
        self.socket = socket = web.WebSocketResponse()
        self.answered = set()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for frame in socket:
            if frame.json()["op"] == 1:
                await socket.send_json({"op": 11})
            elif frame.json()["op"] == 2:
                session = {"session_id": "1", "resume_gateway_url": f"ws://{self.address}/gateway"}
                await self.dispatch("READY", {"user": account(1), "guilds": [], **session})
                self.is_ready = True
        return socket

    async def dispatch(self, event, data):
        await self.socket.send_json({"op": 0, "t": event, "s": next(self.ids), "d": data})

    async def interact(self, user, kind, data):
        id = discord.utils.time_snowflake(datetime.now(UTC)) + next(self.ids)
        channel = {"id": str(self.group), "type": 0, "name": "uno", "position": 0}
        interaction = {"id": str(id), "application_id": "1", "type": kind, "data": data, "version": 1}
        where = {"guild_id": "7", "channel": channel, "attachment_size_limit": 1, "token": f"{user}-{id}"}
        member = {"user": account(user), "roles": [], "flags": 0}
        await self.dispatch("INTERACTION_CREATE", interaction | where | {"member": member})

    async def type(self, user, text, **options):
        assert text[1:] in self.commands
        given = [{"name": name, "type": 3, "value": value} for name, value in options.items()]
        await self.interact(user, 2, {"id": "3", "type": 1, "name": text[1:], "options": given})

    async def press(self, user, data):
        await self.interact(user, 3, {"component_type": 2, "custom_id": data})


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
