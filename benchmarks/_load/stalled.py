"""A spectator that stops reading."""

import asyncio

from .client import Socket
from .tables import Table

RECEIVE_BUFFER = 4096  # small, so that the server's own buffers soon fill


class StalledSpectator:
    def __init__(self) -> None:
        self._socket = Socket(self._hear)
        self._welcomed, self._hung_up = asyncio.Event(), asyncio.Event()

    async def join(self, table: Table) -> None:
        await self._socket.open(table.port, table.path, RECEIVE_BUFFER)
        self._socket.say({"type": "hello"})
        await self._welcomed.wait()
        self._socket.transport.pause_reading()

    async def was_dropped(self) -> bool:
        """Reads the backlog and leaves. Being dropped shows that the buffers did fill."""
        self._socket.transport.resume_reading()
        try:
            await asyncio.wait_for(self._hung_up.wait(), 5)
        except TimeoutError:
            return False
        finally:
            self._socket.close()
        return True

    def _hear(self, message: bytes | None) -> None:
        (self._hung_up if message is None else self._welcomed).set()
