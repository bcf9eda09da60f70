"""The browser table under load: rooms of four players on loopback, each making a move a second.

A move's time runs from its sending until the last of the room's players has heard of it.
"""

import asyncio
import gc
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

import httpx
import typer
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

PLAYERS = 4
PATIENCE = 60


async def _reply(socket: ClientConnection) -> Any:
    message = json.loads(await socket.recv())
    if message["type"] == "error":
        raise RuntimeError(message["message"]["en"])
    return message


class Party:
    """The players of one room, the host first, and what each was last shown."""

    def __init__(self, sockets: list[ClientConnection]) -> None:
        self.sockets = sockets
        self.tables: list[Any] = []

    async def send(self, seat: int, **message: object) -> None:
        await self.sockets[seat].send(json.dumps(message))
        self.tables = [(await _reply(socket))["table"] for socket in self.sockets]

    async def choose(self, rng: random.Random) -> tuple[int, dict[str, object]]:
        """Who sends what next. Cards are picked one by one through the server, as on the page."""
        if self.tables[0]["over"]:
            return 0, {"type": "deal"}
        seat = self.tables[0]["actor"]
        table = self.tables[seat]
        stamp = {"match": table["match"], "step": table["step"]}
        offer, cards = table["turn"], []
        while offer["selectable"] and not offer.get("readings"):
            cards.append(rng.choice(offer["selectable"]))
            await self.sockets[seat].send(json.dumps({"type": "select", "cards": cards, **stamp}))
            offer = await _reply(self.sockets[seat])
        action = rng.choice(offer.get("readings") or offer["buttons"])["action"]
        return seat, {"type": "act", "action": action, **stamp}

    async def play(self, moves: int, rng: random.Random) -> list[float]:
        due, times = time.perf_counter() + rng.random(), []
        for _ in range(moves):
            seat, message = await self.choose(rng)
            await asyncio.sleep(due - time.perf_counter())
            await self.send(seat, **message)
            # Timed from when it was due, so that a stall cannot hide by delaying later moves.
            times.append(time.perf_counter() - due)
            due += 1
        return times


async def _gather(url: str, http: httpx.AsyncClient, stack: AsyncExitStack, ahead: int) -> Party:
    """A room that is `ahead` moves into its match, so that games end and begin during the run."""
    party, code = Party([]), None
    for number in range(PLAYERS):
        path = "/api/join" if code else "/api/rooms"
        answer = await http.post(url + path, json={"name": f"Player {number}", "code": code})
        seat = answer.raise_for_status().json()
        code = seat["code"]
        for socket in party.sockets:
            await _reply(socket)
        opening = connect(url.replace("http", "ws") + "/ws", origin=Origin(url), proxy=None)
        party.sockets.append(await stack.enter_async_context(opening))
        await party.send(number, **seat)
    await party.send(0, type="deal")
    rng = random.Random(ahead)
    for _ in range(ahead):
        mover, message = await party.choose(rng)
        await party.send(mover, **message)
    return party


async def _load(url: str, rooms: int, moves: int) -> list[float]:
    async with (
        asyncio.timeout(moves + rooms + PATIENCE),
        httpx.AsyncClient(trust_env=False) as http,
        AsyncExitStack() as stack,
    ):
        parties = [await _gather(url, http, stack, room % 100) for room in range(rooms)]
        runs = [party.play(moves, random.Random(i)) for i, party in enumerate(parties)]
        gc.collect()  # now, so that a pause of the players' own process is not timed
        return [seconds for times in await asyncio.gather(*runs) for seconds in times]


def latencies(rooms: int, seconds: float) -> list[float]:
    """Each move's time in seconds, against a server in a process of its own."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--port=0", f"--db={folder}/rooms.sqlite", f"--rooms-per-hour={rooms}"]
        with subprocess.Popen(
            [sys.executable, "-m", "examples.table", *options],
            cwd=Path(__file__).parents[1],
            stdout=subprocess.PIPE,
            text=True,
        ) as server:
            try:
                assert server.stdout is not None
                url = server.stdout.readline().split()[-1]
                return asyncio.run(_load(url, rooms, max(2, round(seconds))))
            finally:
                server.kill()


def rows(seconds: float) -> list[tuple[str, str, str]]:
    """A 99th percentile takes many moves, so this runs longer than the other parts."""
    return [row(15 * seconds, 100)]


def row(seconds: float, rooms: int) -> tuple[str, str, str]:
    times = latencies(rooms, seconds)
    cuts = [cut * 1000 for cut in statistics.quantiles(times, n=100, method="inclusive")]
    work = f"Browser table, {rooms} rooms at a move a second each: 99th percentile"
    measured = f"{cuts[98]:.0f} ms (median {cuts[49]:.1f} ms, {len(times):,} moves)"
    return work, measured, "100 ms"


def main(seconds: float = 30, rooms: int = 100) -> None:
    print(*row(seconds, rooms), sep=" | ")


if __name__ == "__main__":
    typer.run(main)
