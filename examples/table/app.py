"""The routes: a page, a few JSON calls, and one WebSocket for each player."""

import asyncio
import io
import logging
import mimetypes
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import segno
from examples.table import screen
from examples.table.guard import Guard, client_of
from examples.table.hub import GONE, Connection, Hub, Table, no_such_room
from examples.table.limits import (
    Quota,
    Refused,
    check_size,
    clean_code,
    clean_name,
    field,
    read_message,
)
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

import tramp_rules as tr

STATIC = Path(__file__).parent / "static"
POLICY_VIOLATION, SERVER_ERROR = 1008, 1011
_log = logging.getLogger(__name__)
# Windows may have registered another type, under which browsers refuse a module.
mimetypes.add_type("text/javascript", ".js")


def _json(data: Mapping[str, Any], status: int = 200) -> Response:
    return Response(screen.encode(data), status, media_type="application/json")


async def _refused(request: Request, error: Exception) -> Response:
    assert isinstance(error, Refused)
    return _json(screen.refusal(error), error.status)


async def _body(request: Request) -> dict[str, Any]:
    data = b""
    with suppress(ClientDisconnect):
        async for chunk in request.stream():
            data += chunk
            check_size(data)
    return read_message(data)


async def _receive(socket: WebSocket) -> bytes:
    frame = await socket.receive()
    if frame["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return frame.get("bytes") or (frame.get("text") or "").encode()


class Routes:
    def __init__(self, hub: Hub, url: str | None) -> None:
        self._hub, self._url = hub, url
        self._menu = screen.encode(hub.menu.to_dict() | {"url": url})
        self._wrong_codes = Quota(hub.limits.wrong_codes_per_minute, 60)
        self._new_rooms = Quota(hub.limits.new_rooms_per_hour, 3600)

    async def page(self, request: Request) -> Response:
        return FileResponse(STATIC / "index.html")

    async def menu(self, request: Request) -> Response:
        return Response(self._menu, media_type="application/json")

    def qr(self, request: Request) -> Response:
        """It draws any code's link, so that it does not tell which rooms exist."""
        base = self._url or str(request.base_url).rstrip("/")
        link = f"{base}/r/{clean_code(request.path_params['code'])}"
        image = io.BytesIO()
        segno.make_qr(link, error="m").save(image, kind="svg", light="#fff", omitsize=True)
        return Response(image.getvalue(), media_type="image/svg+xml")

    async def create(self, request: Request) -> Response:
        name = clean_name(field(await _body(request), "name", str))
        self._new_rooms.check(client_of(request))
        self._new_rooms.count(client_of(request))
        code, token = await self._hub.create(name)
        return _json({"code": code, "token": token}, 201)

    async def join(self, request: Request) -> Response:
        body = await _body(request)
        code, name = clean_code(field(body, "code", str)), clean_name(field(body, "name", str))
        # A client over its quota is refused a right code too, or it could go on guessing.
        self._wrong_codes.check(client_of(request))
        table = self._hub.tables.get(code)
        if table is None:
            self._wrong_codes.count(client_of(request))
            raise no_such_room()
        return _json({"code": code, "token": await self._hub.join(table, name)}, 201)

    async def socket(self, socket: WebSocket) -> None:
        await socket.accept()
        with suppress(WebSocketDisconnect):
            try:
                async with asyncio.timeout(self._hub.limits.hello_seconds):
                    hello = read_message(await _receive(socket))
                code, token = field(hello, "code", str), field(hello, "token", str)
            except (TimeoutError, Refused):
                await socket.close(POLICY_VIOLATION)
                return
            # A wrong code and a wrong token get the same answer.
            table = self._hub.tables.get(code)
            member = table.room.holder(token) if table else None
            if table is None or member is None:
                # A page forgets a seat that is gone, but an unreadable room may yet come back.
                await socket.close(SERVER_ERROR if code in self._hub.unreadable else GONE)
            else:
                await self._serve(socket, table, Connection(member.id))

    async def _serve(self, socket: WebSocket, table: Table, connection: Connection) -> None:
        writer = asyncio.create_task(_write(socket, connection))
        try:
            await self._hub.connect(table, connection)
            await self._read(socket, table, connection)
        except tr.TrampError:
            connection.close(GONE if table.closed else SERVER_ERROR)
            await writer
        finally:
            writer.cancel()
            await self._hub.disconnect(table, connection)

    async def _read(self, socket: WebSocket, table: Table, connection: Connection) -> None:
        quota = Quota(self._hub.limits.messages_per_ten_seconds, 10)
        while True:
            data = await _receive(socket)
            try:
                quota.check("")
                quota.count("")
                message = read_message(data)
                if message.get("type") == "ping":
                    connection.send(screen.encode({"type": "pong"}))
                else:
                    await self._hub.handle(table, connection, message)
            except tr.TrampError as error:
                if isinstance(error, tr.PluginError):
                    _log.error("Room %s: %s", table.room.code, error)
                connection.send(screen.encode(screen.refusal(error, table.room.names)))

    @asynccontextmanager
    async def lifespan(self, app: Starlette) -> AsyncIterator[None]:
        sweeper = asyncio.create_task(self._sweep())
        yield
        sweeper.cancel()
        self._hub.store.close()

    async def _sweep(self) -> None:
        while True:
            with suppress(Refused):  # The store has logged it, and the next sweep tries again.
                await self._hub.expire()
            self._wrong_codes.forget_old()
            self._new_rooms.forget_old()
            await asyncio.sleep(min(60, self._hub.limits.idle_seconds / 4))


async def _write(socket: WebSocket, connection: Connection) -> None:
    # Starlette raises RuntimeError for a socket that the other side has already closed.
    with suppress(WebSocketDisconnect, RuntimeError):
        while isinstance(item := await connection.outbox.get(), str):
            await socket.send_text(item)
        await socket.close(item)


def make_app(hub: Hub, *, url: str | None = None, names: Iterable[str] = ()) -> Starlette:
    """`url` is the origin that invitations give; `names` are further host names to answer to."""
    routes = Routes(hub, url)
    return Starlette(
        routes=[
            Route("/", routes.page),
            Route("/r/{code}", routes.page),
            Route("/qr/{code}.svg", routes.qr),
            Route("/api/menu", routes.menu),
            Route("/api/rooms", routes.create, methods=["POST"]),
            Route("/api/join", routes.join, methods=["POST"]),
            WebSocketRoute("/ws", routes.socket),
            Mount("/static", StaticFiles(directory=STATIC)),
        ],
        middleware=[Middleware(Guard, url=url, names=names)],
        exception_handlers={Refused: _refused},
        lifespan=routes.lifespan,
    )
