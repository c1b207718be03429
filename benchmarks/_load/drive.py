"""Two ways to load a server: flat out, or at a set rate."""

import asyncio
import random
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from time import perf_counter
from typing import NamedTuple, Protocol

from .tables import Table

AT_ONCE = 50  # tables being opened


class Server(Protocol):
    def cpu_seconds(self) -> float: ...


class Run(NamedTuple):
    waits: list[float]  # for each move, the seconds until its whole table had the update
    seconds: float
    cpu_seconds: float  # the server's

    @property
    def per_second(self) -> float:
        return len(self.waits) / self.seconds

    @property
    def per_cpu_second(self) -> float:
        return len(self.waits) / self.cpu_seconds

    def milliseconds(self, percentile: float) -> float:
        place = min(len(self.waits) - 1, int(len(self.waits) * percentile / 100))
        return sorted(self.waits)[place] * 1000


@asynccontextmanager
async def seated(tables: list[Table]) -> AsyncIterator[list[Table]]:
    try:
        for first in range(0, len(tables), AT_ONCE):
            await asyncio.gather(*(table.open() for table in tables[first : first + AT_ONCE]))
        yield tables
    finally:
        for table in tables:
            table.close()


async def flat_out(server: Server, tables: Sequence[Table], moves_each: int) -> Run:
    """Each table moves as soon as it can, until together they have made their moves."""
    waits: list[float] = []
    to_make = iter(range(moves_each * len(tables)))

    async def play(table: Table) -> None:
        for _ in to_make:
            sent = perf_counter()
            await table.move()
            waits.append(perf_counter() - sent)
            await table.get_ready()

    started, cpu = perf_counter(), server.cpu_seconds()
    await asyncio.gather(*map(play, tables))
    return Run(waits, perf_counter() - started, server.cpu_seconds() - cpu)


async def at_rate(server: Server, tables: Sequence[Table], rate: int, seconds: int) -> Run:
    """Moves fall due at random, however the server is doing, and are timed from then."""
    waits: list[float] = []
    idle: asyncio.Queue[Table] = asyncio.Queue()
    for table in tables:
        idle.put_nowait(table)

    async def play(due: float) -> None:
        table = await idle.get()
        await table.move()
        waits.append(perf_counter() - due)
        await table.get_ready()
        idle.put_nowait(table)

    rng = random.Random(1)
    offsets = sorted(rng.uniform(0, seconds) for _ in range(rate * seconds))
    started, cpu = perf_counter(), server.cpu_seconds()
    async with asyncio.TaskGroup() as moves:
        for offset in offsets:
            while (early := started + offset - perf_counter()) > 0:
                await asyncio.sleep(max(early, 0.001))  # the loop's timers are no finer
            moves.create_task(play(started + offset))
    return Run(waits, perf_counter() - started, server.cpu_seconds() - cpu)
