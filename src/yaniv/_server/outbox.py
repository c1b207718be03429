"""Messages that wait for the event loop's next turn."""

import asyncio
from collections.abc import Callable

Write = Callable[[str], None]


class Outbox:
    """Lets the moves of one commit all be worked out, and then all be written.

    That takes less CPU than going back and forth between the game and the kernel.
    """

    def __init__(self) -> None:
        self._waiting: list[tuple[Write, str]] = []

    def add(self, write: Write, text: str) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._flush)
        self._waiting.append((write, text))

    def _flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        for write, text in waiting:
            write(text)
