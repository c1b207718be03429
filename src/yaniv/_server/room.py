"""A table in memory: it stores each change, then tells the watchers and plans the bots' moves."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Protocol

import msgspec

from yaniv._core.errors import Refusal
from yaniv._core.events import Event
from yaniv._core.scoring import Seat
from yaniv._storage import Conflict, Log, StorageError
from yaniv._table import pacing, wire
from yaniv._table.entries import Entry, decode, encode
from yaniv._table.pacing import Haste
from yaniv._table.table import Table

logger = logging.getLogger("yaniv")

RETRY_SECONDS = 1.0


class Watcher(Protocol):
    seat: Seat | None

    def send(self, message: wire.Json) -> None:
        """Queue a message. Never waits, so that one slow phone holds nobody up."""


class Room:
    def __init__(self, table_id: str, log: Log) -> None:
        self.id = table_id
        self.table = Table()
        self.used_at = time.monotonic()
        self.watchers: set[Watcher] = set()
        self._log = log
        self._lock = asyncio.Lock()
        self._haste = Haste.NONE
        self._timer: asyncio.TimerHandle | None = None
        self._acting: set[asyncio.Task[None]] = set()
        self._is_closed = False

    async def load(self) -> None:
        """Read the table from the log, unless it is in memory already."""
        if self.table.length:
            return
        async with self._lock:
            if not self.table.length:
                await self._catch_up()
                # Time during which nobody could play is not held against them.
                self.table.moved_at = time.time()
                self._plan()

    async def submit(self, decide: Callable[[Table], list[Entry]]) -> None:
        """Store the entries that `decide` gives, then apply them. A failure changes nothing."""
        async with self._lock:
            while entries := decide(self.table):
                now = time.time()
                stored = [msgspec.json.encode(encode(entry, now)).decode() for entry in entries]
                try:
                    await self._log.append(self.id, self.table.length, stored)
                except Conflict:
                    self._announce(await self._catch_up())
                else:
                    self._announce([e for entry in entries for e in self.table.apply(entry, now)])
                    return

    def watch(self, watcher: Watcher) -> None:
        self.watchers.add(watcher)
        watcher.send(wire.welcome(self.table, watcher.seat, time.time()))

    def unwatch(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self.used_at = time.monotonic()
        if not self.watchers:
            self._haste = Haste.NONE

    def hurry(self, haste: Haste) -> None:
        self._haste = pacing.haste_after_move(self.table, max(haste, self._haste))
        self._plan()

    def close(self) -> None:
        self._is_closed = True
        self._plan()

    async def _catch_up(self) -> list[Event]:
        rows = await self._log.read(self.id, self.table.length)
        try:
            return [e for row in rows for e in self.table.apply(*decode(msgspec.json.decode(row)))]
        except (ValueError, LookupError, TypeError) as error:
            # Names the kind of fault alone: its text could hold a hidden card.
            place = f"entry {self.table.length} of table {self.id}"
            logger.error("Can't read %s: %s", place, type(error).__name__)
            self.table = Table()
            raise Refusal("table_unreadable") from None

    def _announce(self, events: list[Event]) -> None:
        now = time.time()
        for watcher in self.watchers:
            watcher.send(wire.update(self.table, watcher.seat, events, now))
        self.hurry(self._haste)

    def _plan(self, not_before: float = 0) -> None:
        if self._timer is not None:
            self._timer.cancel()
        due = None if self._is_closed else pacing.due_at(self.table, self._haste)
        if due is not None:
            delay = max(due - time.time(), not_before)
            self._timer = asyncio.get_running_loop().call_later(delay, self._wake)

    def _wake(self) -> None:
        task = asyncio.create_task(self._act(self.table.length))
        self._acting.add(task)
        task.add_done_callback(self._acting.discard)

    async def _act(self, planned_at_length: int) -> None:
        def decide(table: Table) -> list[Entry]:
            is_still_due = table.length == planned_at_length and not self._is_closed
            return pacing.act(table) if is_still_due else []

        try:
            await self.submit(decide)
        except StorageError as error:
            logger.error("Can't store a move: %s", error)
            self._plan(not_before=RETRY_SECONDS)
