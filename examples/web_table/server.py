"""A web table for any installed edition: python examples/web_table/server.py

It needs the extra `web`. Run one process: the rooms live in its memory, and the tables in SQLite.
"""

import argparse
import asyncio
import contextlib
import json
import logging
import socket as sockets
import sqlite3
import weakref
from pathlib import Path
from typing import Any

import replay
import seating
import uvicorn
from room import Pace, Room, Watcher
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect
from store import History, Store, user_of
from words import Refused, apology, best_language, narrator, page_words

import uno_rules as uno
from uno_rules import svg

STATIC = Path(__file__).parent / "static"
DEFAULT_EDITION = uno.make_rules().variant
MAX_MESSAGE = 4096
PATIENCE = 10  # seconds for a socket to say who it is, or to take a message
PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:",
    "Referrer-Policy": "no-referrer",
}
PICTURE_HEADERS = PAGE_HEADERS | {"Content-Type": "image/svg+xml", "Cache-Control": "max-age=86400"}


def parsed(text: str | bytes | None) -> dict[str, Any]:
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refused("A message must be a JSON object.")
    return message


async def body_of(request: Request) -> dict[str, Any]:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_MESSAGE:
            raise Refused("A request has at most {size} bytes.", size=str(MAX_MESSAGE))
    return parsed(body)


def language_of(connection: HTTPConnection) -> str:
    """The one chosen on the page, or else the browser's own."""
    chosen = connection.query_params.get("language", "")
    return best_language(f"{chosen},{connection.headers.get('accept-language', '')}")


def rules_of(room: Room) -> uno.Rules:
    state = room.table.state
    return state.rules if state else room.table.room.settings.rules()


def refusal(say: uno.Narrator, error: Exception) -> dict[str, Any]:
    if not is_the_senders_fault(error):
        logging.error("A request failed.", exc_info=error)
    return {"error": apology(say, error)}


def is_the_senders_fault(error: Exception) -> bool:
    return isinstance(error, Refused | uno.IllegalActionError)


def make_app(store: Store, pace: Pace) -> Starlette:
    rooms: weakref.WeakValueDictionary[str, Room] = weakref.WeakValueDictionary()

    def room_for(connection: HTTPConnection) -> Room:
        table_id = connection.path_params["table"]
        room = rooms.get(table_id)
        if room is None:
            table = store.load(table_id)
            if table is None:
                raise Refused("There is no such table.")
            room = rooms[table_id] = Room(table, store, pace)
        return room

    async def page(request: Request) -> Response:
        return FileResponse(STATIC / "index.html", headers=PAGE_HEADERS)

    async def words(request: Request) -> Response:
        return JSONResponse(page_words(language_of(request)))

    async def plugins(request: Request) -> Response:
        say = narrator(language_of(request))
        listed = [
            {
                "name": info.name,
                "kind": info.kind,
                "title": say(info.title),
                "about": say(info.description),
                "is_default": info.name == DEFAULT_EDITION,
            }
            for info in uno.available()
        ]
        return JSONResponse(listed)

    async def create(request: Request) -> Response:
        body = await body_of(request)
        variant, house_rules = body.get("variant", DEFAULT_EDITION), body.get("house_rules", [])
        table = seating.opened(variant, house_rules, language_of(request))
        token = Room(table, store, pace).sit_down(body.get("name"))
        return JSONResponse({"table": table.id, "token": token})

    async def sit_down(request: Request) -> Response:
        body = await body_of(request)
        token = room_for(request).sit_down(body.get("name"), body.get("token"))
        return JSONResponse({"token": token})

    async def history_for(request: Request) -> History:
        user, path = user_of((await body_of(request)).get("token")), request.path_params
        if history := store.history(path["table"], path["game"], user):
            return history
        raise Refused("Only its players can see a game again, and only once it is over.")

    async def record(request: Request) -> Response:
        saved = await asyncio.to_thread(replay.download, await history_for(request))
        return Response(saved, media_type="application/json")

    async def step(request: Request) -> Response:
        asked = await history_for(request), request.path_params["step"], language_of(request)
        return JSONResponse(await asyncio.to_thread(replay.step_of, *asked))

    async def card(request: Request) -> Response:
        rules = rules_of(room_for(request))
        faces = {str(face): face for face in rules.faces}
        if (face := faces.get(request.path_params["face"])) is None:
            return Response(status_code=404)
        drawn = svg.card(face, rules, language=language_of(request))
        return Response(drawn, headers=PICTURE_HEADERS)

    async def back(request: Request) -> Response:
        return Response(svg.back(), headers=PICTURE_HEADERS)

    async def hang_up(request: Request, error: Exception) -> Response:
        return Response(status_code=400)

    async def refuse(request: Request, error: Exception) -> Response:
        status = 400 if is_the_senders_fault(error) else 503
        return JSONResponse(refusal(narrator(language_of(request)), error), status)

    async def connect(socket: WebSocket) -> None:
        await socket.accept()
        language = language_of(socket)
        with contextlib.suppress(WebSocketDisconnect, TimeoutError):
            try:
                # The token comes in a message, because addresses get logged.
                hello = parsed(await asyncio.wait_for(receive(socket), PATIENCE))
                room = room_for(socket)
            except uno.UnoError as error:
                await socket.send_json({"type": "gone"} | refusal(narrator(language), error))
                await socket.close()
                return
            await attend(socket, room, Watcher(hello.get("token"), language))

    routes = [
        Route("/", page),
        Route("/t/{table}", page),
        Route("/api/words", words),
        Route("/api/plugins", plugins),
        Route("/api/tables", create, methods=["POST"]),
        Route("/api/tables/{table}/seats", sit_down, methods=["POST"]),
        Route("/api/tables/{table}/cards/{face}", card),
        Route("/api/tables/{table}/games/{game:int}/record", record, methods=["POST"]),
        Route("/api/tables/{table}/games/{game:int}/steps/{step:int}", step, methods=["POST"]),
        Route("/api/back", back),
        WebSocketRoute("/api/tables/{table}/socket", connect),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    handlers = {uno.UnoError: refuse, sqlite3.Error: refuse, ClientDisconnect: hang_up}
    return Starlette(routes=routes, exception_handlers=handlers)


async def attend(socket: WebSocket, room: Room, watcher: Watcher) -> None:
    """Until the browser goes, or stops reading. Its own queue keeps it from holding up others."""
    jobs = [listen(socket, room, watcher), send_all(socket, watcher), watcher.overflowed.wait()]
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        room.watch(watcher)
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.gather(*done)
    finally:
        for task in tasks:
            task.cancel()
        room.unwatch(watcher)


async def listen(socket: WebSocket, room: Room, watcher: Watcher) -> None:
    while True:
        text, message = await receive(socket), {}
        try:
            message = parsed(text)
            if message.get("type") == "ping":
                away = [*room.away().values()]
                watcher.tell({"type": "pong"} | ({"away": away} if away else {}))
            else:
                room.handle(watcher.token, message, watcher.language)
        except (uno.UnoError, sqlite3.Error) as error:
            state = room.table.state
            say = narrator(watcher.language, state.players if state else (), rules_of(room))
            box = {"box": message["box"]} if "box" in message else {}
            watcher.tell({"type": "refused"} | box | refusal(say, error))


async def receive(socket: WebSocket) -> str | None:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text")


async def send_all(socket: WebSocket, watcher: Watcher) -> None:
    with contextlib.suppress(RuntimeError):  # the socket has closed
        while True:
            text = json.dumps(await watcher.outbox.get())
            async with asyncio.timeout(PATIENCE):
                await socket.send_text(text)


def listening(host: str, port: int) -> sockets.socket:
    family = sockets.AF_INET6 if ":" in host else sockets.AF_INET
    listener = sockets.create_server((host, port), family=family)
    listener.setsockopt(sockets.IPPROTO_TCP, sockets.TCP_NODELAY, 1)  # small messages go at once
    return listener


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    flag = parser.add_argument
    flag("--host", default="127.0.0.1")
    flag("--port", type=int, default=8000)
    flag("--database", default="tables.sqlite3")
    flag("--idle-seconds", type=float, default=60, help="until a person times out")
    flag("--max-timeouts", type=int, default=3, help="in a row bring a stand-in; 0 for never")
    flag("--away-seconds", type=float, default=30, help="with no page open bring a stand-in")
    flag("--bot-seconds", type=float, default=1, help="that a bot pauses before it moves")
    flag("--bot-alertness", type=float, help="the chance that it catches, whatever its level")
    flags = parser.parse_args()
    pace = Pace(
        flags.idle_seconds,
        flags.bot_seconds,
        flags.max_timeouts,
        flags.bot_alertness,
        flags.away_seconds,
    )
    if not pace.away_seconds >= 0:
        parser.error("--away-seconds must be 0 or more.")
    try:
        pace.of_a_room()
    except uno.SetupError as error:
        parser.error(str(error))
    try:
        listener = listening(flags.host, flags.port)
    except (OSError, OverflowError) as error:
        raise SystemExit(f"Can't listen on {flags.host}, port {flags.port}: {error}") from None
    try:
        app = make_app(Store(flags.database), pace)
    except (OSError, sqlite3.Error) as error:
        raise SystemExit(f"Can't open the database {flags.database}: {error}") from None
    host = f"[{flags.host}]" if ":" in flags.host else flags.host
    print(f"Open http://{host}:{listener.getsockname()[1]}/", flush=True)
    config = uvicorn.Config(app, ws_max_size=MAX_MESSAGE, log_level="warning")
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
