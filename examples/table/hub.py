"""The rooms that are open: their connections, their bots, and the order of their changes.

A room changes under its own lock, and is saved before anyone hears of the change. The engine and
the database work in threads, so that a heavy game keeps no other room waiting for it.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Mapping
from typing import Any

import attrs
from examples.table import screen
from examples.table.limits import MAX_SOCKETS_PER_SEAT, Limits, Refused
from examples.table.menu import FIRST_PRESET, Menu
from examples.table.room import Room
from examples.table.store import Store
from starlette.concurrency import run_in_threadpool

import tramp_rules as tr
from tramp_rules import Text
from tramp_rules.bots import make_bot

MAX_UNSENT = 256
GONE, REPLACED, TOO_SLOW = 4404, 4409, 1013
"""WebSocket close codes. A client reconnects after any but the first two."""
_log = logging.getLogger(__name__)


@attrs.define(eq=False)
class Connection:
    member: int
    outbox: asyncio.Queue[str | int] = attrs.Factory(asyncio.Queue)
    """Messages to send, and at the last a close code."""
    closing: bool = False

    def send(self, text: str) -> None:
        if self.outbox.qsize() >= MAX_UNSENT:
            self.close(TOO_SLOW)
        elif not self.closing:
            self.outbox.put_nowait(text)

    def close(self, code: int) -> None:
        if not self.closing:
            self.closing = True
            self.outbox.put_nowait(code)


@attrs.define(eq=False)
class Table:
    """A room, and who is at it now."""

    room: Room
    touched: float
    connections: list[Connection] = attrs.Factory(list)
    lock: asyncio.Lock = attrs.Factory(asyncio.Lock)
    bots: asyncio.Task[None] | None = None
    closed: bool = False

    @property
    def present(self) -> frozenset[int]:
        return frozenset(connection.member for connection in self.connections)

    @property
    def bot_to_move(self) -> tr.State | None:
        """The state, if a bot is to act in it and someone is there to see."""
        state = self.room.state
        if state is None or state.actor is None or self.closed or not self.connections:
            return None
        return state if self.room.members[state.actor].bot else None


def no_such_room() -> Refused:
    return Refused("そのコードのルームはありません", "There is no room with that code", 404)


class Hub:
    def __init__(
        self, store: Store, menu: Menu, limits: Limits, clock: Callable[[], float] = time.time
    ) -> None:
        self.store, self.menu, self.limits, self._clock = store, menu, limits, clock
        self.tables: dict[str, Table] = {}
        self.unreadable: dict[str, float] = {}
        for code, touched, room in store.rooms(menu.plugins):
            if room is None:
                self.unreadable[code] = touched
            else:
                self.tables[code] = Table(room, touched)

    # Rooms

    async def create(self, name: str) -> tuple[str, str]:
        """A new room's code, and its host's token."""
        taken = self.tables.keys() | self.unreadable.keys()
        if len(taken) >= self.limits.rooms:
            raise Refused(
                f"ルームの数が上限（{self.limits.rooms}）に達しています",
                f"The server has reached its limit of {self.limits.rooms} rooms",
                503,
            )
        code = secrets.choice([code for code in _CODES if code not in taken])
        room = Room(code, FIRST_PRESET, self.menu.preset_rules(FIRST_PRESET))
        table = self.tables[code] = Table(room, self._clock())
        try:
            return code, await self.join(table, name)
        except Refused:
            del self.tables[code]
            raise

    async def join(self, table: Table, name: str) -> str:
        token = secrets.token_urlsafe(24)
        async with table.lock:
            await self._change(table, lambda room: room.joined(Text.of(name), token))
        return token

    async def expire(self) -> None:
        oldest = self._clock() - self.limits.idle_seconds
        for table in [table for table in self.tables.values() if table.touched < oldest]:
            async with table.lock:
                if table.touched < oldest and not table.closed:
                    await self._close(table)
        for code in [code for code, touched in self.unreadable.items() if touched < oldest]:
            await run_in_threadpool(self.store.delete, code)
            del self.unreadable[code]

    async def _close(self, table: Table) -> None:
        await run_in_threadpool(self.store.delete, table.room.code)
        table.closed = True
        del self.tables[table.room.code]
        for connection in table.connections:
            connection.close(GONE)

    # Connections

    async def connect(self, table: Table, connection: Connection) -> None:
        """Seat a connection. Someone whose seat was handed to a bot takes it back."""
        async with table.lock:
            same = [other for other in table.connections if other.member == connection.member]
            for other in same[: 1 - MAX_SOCKETS_PER_SEAT]:
                table.connections.remove(other)
                other.close(REPLACED)
            table.connections.append(connection)
            await self._change(
                table, lambda room: room.with_member(connection.member, bot=False), new=connection
            )

    async def disconnect(self, table: Table, connection: Connection) -> None:
        async with table.lock:
            if connection in table.connections:
                table.connections.remove(connection)
                part = screen.room_part(table.room, table.present)
                for other in table.connections:
                    other.send(screen.encode({"type": "presence", "members": part["members"]}))

    async def handle(
        self, table: Table, connection: Connection, message: Mapping[str, Any]
    ) -> None:
        sender = connection.member
        async with table.lock:
            if connection.closing:
                return
            if message.get("type") == "select":
                reply = await run_in_threadpool(screen.selection, table.room, sender, message)
                connection.send(screen.encode(reply))
                return
            present = table.present
            move = message.get("action") if message.get("type") == "act" else None
            await self._change(
                table, lambda room: room.after(sender, message, self.menu, present), move
            )

    # Changes

    async def _change(
        self,
        table: Table,
        change: Callable[[Room], Room],
        move: str | None = None,
        new: Connection | None = None,
    ) -> None:
        """Make, save and announce a change. The caller holds the table's lock."""
        if table.closed:
            raise no_such_room()
        old, now = table.room, self._clock()

        def work() -> tuple[Room, dict[Connection, str]]:
            room = change(old)
            messages = _messages(table, room, new)
            self.store.save(old, room, now, move)
            return room, messages

        table.room, messages = await run_in_threadpool(work)
        table.touched = now
        for connection in table.connections:
            if connection in messages:
                connection.send(messages[connection])
            else:
                connection.close(GONE)
        if table.room.deserted:
            await self._close(table)
        elif table.bot_to_move and (table.bots is None or table.bots.done()):
            table.bots = asyncio.create_task(self._run_bots(table))

    async def _run_bots(self, table: Table) -> None:
        try:
            while state := table.bot_to_move:
                await self._move_bot(table, state)
        except Exception:
            _log.exception("The bots of room %s have stopped", table.room.code)
            stopped = Refused("ボットが手を進められません", "The bot cannot make its move")
            for connection in table.connections:
                connection.send(screen.encode(screen.refusal(stopped)))

    async def _move_bot(self, table: Table, state: tr.State) -> None:
        # The bot thinks within a fixed pause, which so tells nothing of what it could have done.
        seats = table.room.members
        only_bots = all(seats[seat].bot for seat in state.facts["in_play"])
        action, _ = await asyncio.gather(
            run_in_threadpool(lambda: make_bot("greedy")(state.view(state.actor))),
            asyncio.sleep(self.limits.bot_seconds / (2 if only_bots else 1)),
        )
        async with table.lock:
            if table.bot_to_move is state:
                await self._change(table, lambda room: room.at(state.apply(action)), str(action))


_CODES = [f"{number:04}" for number in range(10_000)]


def _messages(table: Table, room: Room, new: Connection | None) -> dict[Connection, str]:
    """What each connection that still has a seat is told, as the table's room becomes this one."""
    state, has_moved = room.state, room.state is not table.room.state
    is_only_a_move = has_moved and state is not None and room == table.room
    shared = {} if is_only_a_move else {"room": screen.room_part(room, table.present)}
    seats = {member.id: seat for seat, member in enumerate(room.members) if member.key}
    messages = {}
    for connection in table.connections:
        if connection.member not in seats:
            continue
        seat, is_new = seats[connection.member], connection is new
        message: dict[str, Any] = {"type": "state", "seat": seat, "table": None, "events": []}
        if state is not None:
            view = state.view(seat, since=room.dealt_at if is_new else None)
            message["table"] = screen.table_part(room, view)
            if is_new or has_moved:
                message["events"] = screen.events_part(room, view)
        messages[connection] = screen.encode(message | shared | {"first": is_new})
    return messages
