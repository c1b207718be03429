"""The tables in memory. The others are read from the log when someone asks for them."""

import asyncio
import secrets
import time

from yaniv._core.errors import Refusal
from yaniv._server.room import Room
from yaniv._storage import Log
from yaniv._table.entries import Entry

IDLE_SECONDS = 600
SWEEP_SECONDS = 60


class Rooms:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._rooms: dict[str, Room] = {}

    async def create(self, entries: list[Entry]) -> Room:
        # Knowing the id is what lets someone join or watch, so it can't be guessed.
        room = Room(secrets.token_hex(10), self._log)
        await room.submit(lambda table: entries)
        self._rooms[room.id] = room
        return room

    async def find(self, table_id: str) -> Room:
        room = self._rooms.get(table_id)
        if room is None:
            room = self._rooms[table_id] = Room(table_id, self._log)
        room.used_at = time.monotonic()
        try:
            await room.load()
        finally:
            if not room.table.length:
                room.close()
                if self._rooms.get(table_id) is room:
                    del self._rooms[table_id]
        if not room.table.length:
            raise Refusal("no_such_table")
        return room

    def drop_idle(self, now: float) -> None:
        """Also what stops bots that nobody watches from playing for ever."""
        for room in list(self._rooms.values()):
            if not room.watchers and now - room.used_at > IDLE_SECONDS:
                self._rooms.pop(room.id).close()

    async def sweep_for_ever(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            self.drop_idle(time.monotonic())

    async def close(self) -> None:
        while self._rooms:
            self._rooms.popitem()[1].close()
        await self._log.close()
