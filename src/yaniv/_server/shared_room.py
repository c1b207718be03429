"""A table that other nodes may have in memory too.

No node owns it. Each follows the log, and works out the same deadlines from it. If two act on one,
the log takes the first, and the other finds that nothing is due any more.
"""

import time
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, suppress
from math import inf

from yaniv._core.errors import Refusal
from yaniv._core.scoring import Seat
from yaniv._server.room import Decide, Room, Watcher
from yaniv._storage import Log, Peers, Sighting, StorageError
from yaniv._table.entries import Entry

# The node that stored the last entry has this long to act first, so that two don't think for a bot.
HEAD_START = 0.3


class SharedRoom(Room):
    def __init__(self, table_id: str, log: Log, peers: Peers) -> None:
        super().__init__(table_id, log)
        self._peers = peers
        self.visited_at = inf  # when the other nodes were first told that it is open here
        self.has_new_sightings = False
        self._heard_at = -inf  # the time of the last entry, if another node stored it
        self._will_follow = False

    @property
    def is_closed(self) -> bool:
        return self._is_closed

    async def load(self, queue: AbstractAsyncContextManager[None] | None = None) -> None:
        """Always reads the log: the asker may just have had an answer from another node."""
        if self._is_loaded:
            await self._follow()
        await super().load(queue)
        if self.table.length and self.visited_at == inf:
            async with self._lock:
                await self.publish()
            await self._ask_who_is_there()
            await self._follow()  # no notice came of what was stored meanwhile

    async def submit(self, decide: Decide, answering: tuple[Watcher, str] | None = None) -> bool:
        """A refusal, or finding nothing to do, only counts if it was judged on the whole log."""
        length = self.table.length
        try:
            if await super().submit(decide, answering):
                return True
        except Refusal:
            await self._follow()
            if self.table.length == length:
                raise
        else:
            await self._follow()
        return self.table.length > length and await super().submit(decide, answering)

    async def greet(self, person: str) -> None:
        self.has_new_sightings |= not self.presence.is_connected(person)
        await super().greet(person)

    def watch(self, watcher: Watcher) -> None:
        super().watch(watcher)
        self.has_new_sightings |= watcher.person is not None

    def unwatch(self, watcher: Watcher) -> None:
        super().unwatch(watcher)
        self.has_new_sightings |= watcher.person is not None

    def react(self, seat: Seat, emoji: str) -> None:
        super().react(seat, emoji)
        self._in_background(self._relay(f"{seat} {emoji}"))

    def hear(self, note: str = "") -> None:
        """Another node has passed on a reaction or, with no note, stored something."""
        seat, _, emoji = note.partition(" ")
        if seat.isdecimal():
            super().react(int(seat), emoji)
        elif self._is_loaded and not self._will_follow:
            self._will_follow = True
            self._in_background(self._follow_notice())

    async def publish(self) -> None:
        """Tell the other nodes that the table is open here, and who has been seen."""
        self.has_new_sightings = False
        await self._peers.visit(self.id, [Sighting(*seen) for seen in self.presence.sightings()])
        self.visited_at = min(self.visited_at, time.monotonic())

    def resume(self) -> None:
        """The database is back."""
        self.has_new_sightings = True
        if self._is_loaded:
            self._start_waits()
            self._plan()

    def _start_waits(self) -> None:
        """Deadlines stand as the log has them, except that none runs during an outage."""
        self.table.turn_at = max(self.table.turn_at, self._peers.up_since)
        self.presence.excuse_until(self._peers.up_since)

    async def _store(self, decide: Decide, answering: tuple[Watcher, str] | None) -> bool:
        if self.visited_at == inf:  # first, so that its deadlines outlive this node
            await self.publish()
        return await super()._store(decide, answering)

    def _take(
        self, entries: Sequence[Entry], at: float, answering: tuple[Watcher, str] | None = None
    ) -> None:
        super()._take(entries, at, answering)
        self._heard_at = -inf
        self._start_waits()

    def _take_from_others(self, entries: Sequence[Entry], at: float) -> None:
        self._take(entries, at)
        self._heard_at = at
        for entry in entries:
            self.presence.learn_from(self.table, entry, at)

    async def _follow(self) -> None:
        first = self.table.length
        if rows := await self._log.read(self.id, first):
            async with self._lock:
                self._take_rows(rows[self.table.length - first :])

    async def _follow_notice(self) -> None:
        self._will_follow = False
        with suppress(StorageError, Refusal):  # both are logged, and the next poll tries again
            await self._follow()

    async def _relay(self, note: str) -> None:
        with suppress(StorageError):
            await self._peers.relay(self.id, note)

    async def _ask_who_is_there(self) -> None:
        for sighting in await self._peers.sightings(self.id):
            self.presence.learn(*sighting)

    def _due_at(self) -> float:
        if self._peers.is_away:
            return inf
        due = super()._due_at()
        is_standing_by = self._heard_at != -inf and not self._haste
        return max(due, self._heard_at) + HEAD_START if is_standing_by else due

    async def _do_what_is_due(self, now: float) -> bool:
        if self._is_closed or now < self._due_at():
            return False
        if any(at <= now for at, _ in self.presence.changes(self.table)):
            await self._ask_who_is_there()
        return await super()._do_what_is_due(now)

    def _report(self, error: Exception) -> None:
        if not self._peers.is_away:  # which is logged once, and not for each table
            super()._report(error)
