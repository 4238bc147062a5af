"""Mocks of Telegram and Discord on 127.0.0.1, with the limits and the errors that each documents."""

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
import yarl
from aiohttp import web
from support import ROOT

import uno_rules as uno
from uno_rules import bots
from uno_rules.hosting import Chat, Room, Settings

sys.path.append(str(ROOT / "examples"))

from chat_bot import discord_bot, telegram_bot
from chat_bot.store import Group, Store, read, tag

FOLDER = ROOT / "examples/chat_bot"
ANN, BOB = 2**60 + 1, 2**60 + 2
NAMES = {ANN: "Ann", BOB: "*Bob* @everyone"}


class Sent(NamedTuple):
    to: int | None
    text: str
    buttons: dict
    topic: int | None = None


sleep = asyncio.sleep  # the mocks keep real time when a test speeds up the bot


async def until(condition):
    for _ in range(4000):
        if found := condition():
            return found
        await sleep(0.005)
    pytest.fail("The bot didn't do that within 20 seconds.")


class Service:
    """What both mocks have. A breach of the service's limits is noted in `faults`."""

    def __init__(self, folder):
        self.folder, self.sent, self.faults, self.ids = folder, [], [], itertools.count(1)
        self.process, self.is_ready, self.throttles = None, False, 1
        self.commands = set()
        self.token, self.now, self.is_away, self.failures = "1:test", 0, False, 0
        self.store(Room(Settings("classic", rounds=1, hand_size=5), seed=3))

    def store(self, room):
        Store(self.folder).save(Group(str(self.group), Chat(room)))

    @contextlib.asynccontextmanager
    async def listening(self):
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self.front_door)
        runner = web.AppRunner(app, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            self.kill()
            await runner.cleanup()
        assert self.faults == []

    async def front_door(self, request):
        """`is_away` is true for every path, or a word that the failing paths have in them."""
        if self.is_away is True or (self.is_away and self.is_away in request.path):
            self.failures += 1
            return web.Response(text="<html>502 Bad Gateway</html>", status=502, content_type="text/html")
        return await self.handle(request)

    @contextlib.asynccontextmanager
    async def running(self):
        """With the bot in a process of its own."""
        async with self.listening():
            await self.restart()
            yield self

    @contextlib.asynccontextmanager
    async def serving(self, monkeypatch):
        """With the bot in this event loop. Its clock is `now`, and it sleeps a hundredth of what it asks for."""
        async with self.listening():
            for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
                monkeypatch.delenv(name)
            monkeypatch.setattr(os, "fsync", lambda _: None)
            monkeypatch.setattr(asyncio, "sleep", lambda seconds: sleep(seconds / 100))
            monkeypatch.setenv("TELEGRAM_API", f"http://{self.address}")
            monkeypatch.setattr(discord.http.Route, "BASE", f"http://{self.address}/api")
            gateway = yarl.URL(f"ws://{self.address}/gateway")
            monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
            bot = asyncio.create_task(self.module.serve("1:test", Store(self.folder), lambda: self.now))
            try:
                yield self
            finally:
                bot.cancel()
                with contextlib.suppress(asyncio.CancelledError):
                    await bot

    async def ready(self):
        await until(lambda: self.is_ready)
        await self.wait(0)

    async def wait(self, seconds):
        """Let the bot settle, move its clock on, and let it tick a few times."""
        for _ in range(20):  # many short sleeps give the bot its turns on a busy machine too
            await sleep(0.005)
        self.now += seconds
        for _ in range(10):
            await sleep(0.005)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def spawn(self, **how):
        arguments, variables = self.command()
        usual = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        return subprocess.Popen([sys.executable, *arguments, self.folder], env=usual | variables, **how)

    async def restart(self):
        self.kill()
        self.is_ready, self.commands = False, set()
        self.process = self.spawn()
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


def error(status, description, **parameters):
    body = {"ok": False, "error_code": status, "description": description, "parameters": parameters}
    return web.json_response(body, status=status)


class Telegram(Service):
    group, module = -123, telegram_bot

    def __init__(self, folder):
        super().__init__(folder)
        self.updates, self.blocked, self.refusals = [], set(), 0
        self.migrated, self.posted_at, self.per_minute = {}, [], None

    def migrate(self, *, announce):
        old, self.group = self.group, -100123
        self.migrated[old] = self.group
        if announce:
            self.update("message", ANN, self.message(old, None) | {"migrate_to_chat_id": self.group})
            self.update("message", ANN, self.message(self.group, None) | {"migrate_from_chat_id": old})

    def command(self):
        return [FOLDER, "--telegram"], {"TELEGRAM_TOKEN": "1:test", "TELEGRAM_API": f"http://{self.address}"}

    async def handle(self, request):
        method, form, result = request.path.rpartition("/")[2], await request.post(), True
        if self.token not in request.path:
            return error(401, "Unauthorized")
        if method == "setMyCommands":
            listed = json.loads(form["commands"])
            self.commands = {command["command"] for command in listed}
            self.check(
                names=all(re.fullmatch(r"[a-z0-9_]{1,32}", name) for name in self.commands),
                descriptions=all(0 < len(command["description"]) <= 256 for command in listed),
            )
        elif method == "getMe":
            result = {"id": 1, "is_bot": True, "first_name": "UNO", "username": "uno_bot"}
        elif method == "getUpdates":
            # A killed bot's last request can come in late, so the new one must have registered.
            self.is_ready |= bool(self.commands) and int(form.get("timeout", 0)) > 0
            await sleep(0.01)
            result = [update for update in self.updates if update["update_id"] >= int(form.get("offset", 0))]
            self.updates = result[:]
        elif method == "sendMessage":
            chat, text = int(form["chat_id"]), form["text"]
            if chat in self.blocked:
                self.refusals += 1
                return error(403, "Forbidden: bot can't initiate conversation with a user")
            if chat in self.migrated:
                return error(400, "Bad Request: group chat was upgraded", migrate_to_chat_id=self.migrated[chat])
            if chat == self.group:
                if self.throttles:
                    self.throttles -= 1
                    return error(429, "Too Many Requests", retry_after=1)
                recent = [time for time in self.posted_at if time > self.now - 60]
                if self.per_minute and len(recent) >= self.per_minute:
                    self.failures += 1
                    return error(429, "Too Many Requests", retry_after=recent[0] + 60 - self.now)
                self.posted_at.append(self.now)
            topic = int(form.get("message_thread_id", 0)) or None
            self.check(topic=chat < 0 or topic is None)
            rows = json.loads(form.get("reply_markup", "{}")).get("inline_keyboard", [])
            buttons = {key["text"]: key["callback_data"] for row in rows for key in row}
            self.check(
                length=0 < len(text) <= 4096,
                row=all(len(row) <= 8 for row in rows),
                data=all(len(data.encode()) <= 64 for data in buttons.values()),
                plain="parse_mode" not in form and not re.search(r"@\w", text),
            )
            self.sent.append(Sent(None if chat == self.group else chat, text, buttons, topic))
            result = self.message(chat, text)
        return web.json_response({"ok": True, "result": result})

    def message(self, chat, text):
        kind = "private" if chat > 0 else "supergroup" if str(chat).startswith("-100") else "group"
        return {"message_id": next(self.ids), "date": 1, "chat": {"id": chat, "type": kind}, "text": text}

    def update(self, kind, user, content):
        sender = {"id": user, "is_bot": False, "first_name": NAMES[user]}
        self.updates.append({"update_id": next(self.ids), kind: content | {"from": sender}})

    async def type(self, user, text, chat=None, **more):
        self.update("message", user, self.message(chat or self.group, text) | more)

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
    group, module = 2**60 + 9, discord_bot

    def __init__(self, folder):
        super().__init__(folder)
        self.answered, self.slow_to_acknowledge, self.is_forbidden = set(), {}, False
        self.owners = {"0": "7"}  # the application is installed in the server
        self.permissions = discord.Permissions(view_channel=True, send_messages=True)

    def command(self):
        return ["-c", ON_THE_MOCK, self.address, FOLDER, "--discord"], {"DISCORD_TOKEN": "1:test"}

    async def handle(self, request):
        if request.path == "/gateway":
            return await self.gateway(request)
        kind, *path = request.path.split("/")[2:]
        body = await request.json() if request.can_read_body else {}
        if kind == "users":
            if request.headers["Authorization"] != f"Bot {self.token}":
                return reply({"code": 0, "message": "401: Unauthorized"}, 401)
            return reply(account(1))
        if kind == "oauth2":
            texts = dict.fromkeys(["name", "description", "verify_key"], "uno")
            flags = {"bot_public": False, "bot_require_code_grant": False}
            return reply({"id": "1", "icon": None, "owner": account(2), **texts, **flags})
        if kind == "applications":
            self.commands = {command["name"] for command in body}
            self.check(
                where=all(command["contexts"] == command["integration_types"] == [0] for command in body),
                descriptions=all(0 < len(command["description"]) <= 100 for command in body),
            )
            return reply([])
        if kind == "interactions":
            user = int(path[1].split("-")[0])
            if user in self.slow_to_acknowledge:
                await self.slow_to_acknowledge[user].wait()
            self.check(once=path[1] not in self.answered)
            self.answered.add(path[1])
            if body["type"] == 4:
                self.echo = body["data"]["content"]
            self.check(private_echo=body["type"] == 6 or body["data"]["flags"] & 64)
            return reply({"interaction": {"id": path[0], "type": 2}})
        if kind == "channels" and self.is_forbidden:
            return reply({"code": 50013, "message": "Missing Permissions"}, 403)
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
        message = {"id": "5", "channel_id": str(self.group), "type": 0, "content": text, "author": account(1)}
        message |= {"attachments": [], "embeds": [], "mentions": [], "mention_roles": [], "edited_timestamp": None}
        return reply(message | {"pinned": False, "mention_everyone": False, "tts": False})

    async def gateway(self, request):
        self.socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for frame in socket:
            if frame.json()["op"] == 1:
                await socket.send_json({"op": 11})
            elif frame.json()["op"] == 2:
                session = {"session_id": "1", "resume_gateway_url": f"ws://{self.address}/gateway"}
                await self.dispatch("READY", {"user": account(1), "guilds": [], **session})
                self.is_ready = True
            elif frame.json()["op"] == 6:
                await self.dispatch("RESUMED", {})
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
        rights = {"app_permissions": str(self.permissions.value), "authorizing_integration_owners": self.owners}
        await self.dispatch("INTERACTION_CREATE", interaction | where | rights | {"member": member})

    async def type(self, user, text, **options):
        assert text[1:] in self.commands
        given = [
            {"name": name, "type": 4 if isinstance(value, int) else 3, "value": value}
            for name, value in options.items()
        ]
        await self.interact(user, 2, {"id": "3", "type": 1, "name": text[1:], "options": given})

    async def press(self, user, data):
        await self.interact(user, 3, {"component_type": 2, "custom_id": data})
