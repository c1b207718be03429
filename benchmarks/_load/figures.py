"""One function for each figure. What is compared takes turns, so that noise falls on both."""

import asyncio
from collections.abc import Iterable
from statistics import median

from .drive import Run, at_rate, flat_out, seated
from .servers import bare_server, yaniv_server
from .stalled import StalledSpectator
from .tables import ENDLESS, SEATS, BareTable, Table


async def throughput(tables: int = 50, runs: int = 9, moves_each: int = 200) -> None:
    """Stored moves per server CPU-second, beside a bare server. Target: 70% of it."""
    with yaniv_server() as yaniv:
        async with seated([Table(yaniv.port) for _ in range(tables)]) as games:
            await flat_out(yaniv, games, moves_each)  # warms up, and sizes the bare update
            size = sum(t.update_bytes for t in games) // sum(t.updates for t in games)
            with bare_server(size) as bare:
                async with seated([BareTable(bare.port) for _ in range(tables)]) as dummies:
                    await flat_out(bare, dummies, moves_each)
                    ours, bares = [], []
                    for _ in range(runs):
                        ours.append(await flat_out(yaniv, games, moves_each))
                        bares.append(await flat_out(bare, dummies, moves_each))
                bare.check_stored(sum(table.moves for table in dummies))
        yaniv.check_stored(moves := sum(table.moves for table in games))

    rounds, finished = sum(t.rounds for t in games), sum(t.games for t in games)
    print(f"  {tables} tables flat out; {runs} runs each of {tables * moves_each:,} moves")
    print(f"  {moves:,} moves, {rounds:,} rounds, {finished} whole games; updates of {size} bytes")
    for name, results in ("Yaniv", ours), ("bare", bares):
        show(f"{name}, per CPU-second", (run.per_cpu_second for run in results))
        show(f"{name}, per second", (run.per_second for run in results))
    show("Yaniv / bare, CPU", _ratios(ours, bares), ".1%")


async def ceiling(tables: int = 50, runs: int = 9, moves_each: int = 200, size: int = 384) -> None:
    """The bare server with an engine turn added to each move: the most that Yaniv could reach."""
    with bare_server(size) as bare, bare_server(size, with_engine=True) as ruled:
        async with (
            seated([BareTable(bare.port) for _ in range(tables)]) as dummies,
            seated([BareTable(ruled.port) for _ in range(tables)]) as games,
        ):
            await flat_out(ruled, games, moves_each)
            bares, ruleds = [], []
            for _ in range(runs):
                bares.append(await flat_out(bare, dummies, moves_each))
                ruleds.append(await flat_out(ruled, games, moves_each))
    show("with the engine / bare", _ratios(ruleds, bares), ".1%")


async def latency(tables: int = 250, rate: int = 500, runs: int = 3, seconds: int = 8) -> None:
    """From when a move is due until all four seats have it. Target: p99 of 25 ms at 500/s."""
    with yaniv_server() as server:
        async with seated([Table(server.port) for _ in range(tables)]) as games:
            await flat_out(server, games, 20)  # so that the rounds are out of step
            results = [await at_rate(server, games, rate, seconds) for _ in range(runs)]
        server.check_stored(sum(table.moves for table in games))

    print(f"  {tables} tables; {runs} runs of {seconds} s")
    show_waits(results)


def show_waits(results: list[Run]) -> None:
    show("moves per second", (run.per_second for run in results))
    for name, percentile in ("p50", 50), ("p99", 99), ("slowest", 100):
        show(f"{name}, ms", (run.milliseconds(percentile) for run in results), ".1f")
    show("servers' share of a core", (run.cpu_seconds / run.seconds for run in results), ".0%")


async def sockets(tables: int = 2500, moves_each: int = 100) -> None:
    """The server's peak resident memory. Target: 10,000 open sockets in 500 MB."""
    with yaniv_server() as server:
        async with seated([Table(server.port) for _ in range(tables)]) as games:
            print(f"  {tables * SEATS:,} sockets at {tables:,} tables")
            print(f"  once dealt: {server.peak_megabytes():.0f} MB")
            for played in moves_each, 2 * moves_each:
                await flat_out(server, games, moves_each)
                print(f"  after {played} moves a table: {server.peak_megabytes():.0f} MB")


async def stalled(tables: int = 4, runs: int = 5, moves_each: int = 800) -> None:
    """Tables at which a spectator stops reading, beside the same without. Target: no slower."""
    without, beside, dropped = [], [], 0
    with yaniv_server() as server:
        async with seated([Table(server.port, ENDLESS) for _ in range(tables)]) as games:
            for _ in range(runs):
                without.append(await flat_out(server, games, moves_each))
                spectators = [StalledSpectator() for _ in games]
                await asyncio.gather(*map(StalledSpectator.join, spectators, games))
                beside.append(await flat_out(server, games, moves_each))
                dropped += sum(await asyncio.gather(*(s.was_dropped() for s in spectators)))

    print(f"  {tables} tables flat out; {runs} runs each of {tables * moves_each:,} moves")
    print(
        f"  {dropped} of {runs * tables} stalled spectators filled their buffers and were dropped"
    )
    for name, results in ("without", without), ("with", beside):
        show(f"{name}, moves per second", (run.per_second for run in results))
        show(f"{name}, p99 in ms", (run.milliseconds(99) for run in results), ".1f")
        show(f"{name}, slowest in ms", (run.milliseconds(100) for run in results), ".1f")


async def length(tables: int = 8, age: int = 5000, runs: int = 7, moves_each: int = 300) -> None:
    """Moves per server CPU-second in very long games, beside new ones. Target: the same."""
    early, late = [], []
    with yaniv_server() as server:
        async with seated([Table(server.port, ENDLESS) for _ in range(tables)]) as old:
            await flat_out(server, old, age)
            for _ in range(runs):
                async with seated([Table(server.port, ENDLESS) for _ in range(tables)]) as new:
                    early.append(await flat_out(server, new, moves_each))
                    late.append(await flat_out(server, old, moves_each))

    print(f"  {tables} tables flat out; {runs} runs each of {tables * moves_each:,} moves")
    show(f"first {moves_each} moves", (run.per_cpu_second for run in early))
    show(f"after {age:,} moves", (run.per_cpu_second for run in late))
    show("late / early", _ratios(late, early), ".1%")


def _ratios(runs: list[Run], others: list[Run]) -> list[float]:
    return [a.per_cpu_second / b.per_cpu_second for a, b in zip(runs, others, strict=True)]


def show(label: str, values: Iterable[float], form: str = ",.0f") -> None:
    ordered = sorted(values)
    print(f"  {label:26}{median(ordered):>8{form}}  ({ordered[0]:{form}} to {ordered[-1]:{form}})")
