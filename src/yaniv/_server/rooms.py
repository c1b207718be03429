"""The tables in memory. The others are read from the log when someone asks for them."""

import asyncio
import re
import secrets
import time
from collections.abc import Callable, Iterator

from yaniv._core.errors import Refusal
from yaniv._server import limits
from yaniv._server.room import Room
from yaniv._storage import Log
from yaniv._table import lobby
from yaniv._table.entries import Entry

IDLE_SECONDS = 600
LOADS_AT_A_TIME = 8  # or a crowd from a dead node would stall the tables already here
CODE_DIGITS = 8  # digits can be read aloud, and typed, in any language
CODE_SECONDS = 24 * 3600

_TABLE_ID = re.compile(r"\w{1,32}", re.ASCII)


def new_table_id() -> str:
    """Knowing the id is what lets someone join or watch, so it can't be guessed."""
    return secrets.token_hex(10)


class Rooms:
    def __init__(self, log: Log, new_room: Callable[[str, Log], Room] = Room) -> None:
        self._log, self._new_room = log, new_room
        self._rooms: dict[str, Room] = {}
        self._queue = asyncio.Semaphore(LOADS_AT_A_TIME)

    def __iter__(self) -> Iterator[Room]:
        return iter(list(self._rooms.values()))

    def __contains__(self, table_id: object) -> bool:
        return table_id in self._rooms

    def __len__(self) -> int:
        return len(self._rooms)

    async def open(self, table_id: str, founded: list[Entry], *, start: bool) -> Room:
        """Opens a table, unless it is open already."""
        entries = lobby.open_table(founded, None if start else await self._new_code(table_id))
        room = await self._load(table_id)
        await room.submit(lambda table: [] if table.length else entries)
        return room

    async def find(self, table_id: str) -> Room:
        if not _TABLE_ID.fullmatch(table_id):
            raise Refusal("no_such_table")
        is_new = table_id not in self._rooms
        room = await self._load(table_id)
        if not room.table.length:
            if is_new and not room.is_busy:
                self._drop(room)
            raise Refusal("no_such_table")
        return room

    async def table_with_code(self, code: str) -> str | None:
        return await self._log.find_code(code, time.time())

    def drop_idle(self, now: float) -> None:
        """Also what stops bots that nobody watches from playing for ever."""
        for room in self:
            if not room.watchers and now - room.used_at > IDLE_SECONDS:
                self._drop(room)

    async def close(self) -> None:
        for room in self:
            self._drop(room)
        await self._log.close()

    async def _load(self, table_id: str) -> Room:
        room = self._rooms.get(table_id)
        if room is None:
            if len(self._rooms) >= limits.MOST_TABLES_IN_MEMORY:
                self._make_room()
            room = self._rooms[table_id] = self._new_room(table_id, self._log)
        room.used_at = time.monotonic()
        await room.load(self._queue)
        return room

    def _make_room(self) -> None:
        unwatched = (
            room for room in self._rooms.values() if not room.watchers and not room.is_busy
        )
        oldest = next(unwatched, None)
        if oldest is None:
            raise Refusal("server_full")
        self._drop(oldest)

    def _drop(self, room: Room) -> None:
        room.close()
        if self._rooms.get(room.id) is room:
            del self._rooms[room.id]

    async def _new_code(self, table_id: str) -> str:
        while True:
            code, now = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}", time.time()
            if await self._log.claim_code(code, table_id, now, now + CODE_SECONDS):
                return code
