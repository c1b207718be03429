"""The event log: for each table, entries numbered from 0. Nothing in it is ever rewritten."""

from typing import Protocol


class StorageError(Exception):
    """The log can't be opened, read or written. The text says why, for the host."""


class Conflict(Exception):
    """Someone else has stored an entry with this number. Read the log and decide again."""


class Log(Protocol):
    async def append(self, table: str, first: int, entries: list[str]) -> None:
        """Store all of these entries or none. Returns once they are on disk."""

    async def read(self, table: str, first: int) -> list[str]:
        """A table's entries from this number on. After a gap they are empty, so unreadable."""

    async def claim_code(self, code: str, table: str, now: float, until: float) -> bool:
        """Let a short code lead to a table for a while, unless it leads to another now."""

    async def find_code(self, code: str, now: float) -> str | None:
        """The table that a short code leads to now."""

    async def close(self) -> None: ...
