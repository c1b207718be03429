"""The event log in a SQLite file."""

import asyncio
import os
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from yaniv._storage import Conflict, StorageError

T = TypeVar("T")

APPLICATION_ID = int.from_bytes(b"Yniv")
MOST_VALUES = 999  # in one statement, for any SQLite
# Step N takes the schema from version N to N + 1. Never edit a step; add one.
MIGRATIONS = [
    """CREATE TABLE entries (
        table_id TEXT NOT NULL,
        number INTEGER NOT NULL,
        entry TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE codes (
        code TEXT PRIMARY KEY,
        table_id TEXT NOT NULL,
        until REAL NOT NULL
    ) WITHOUT ROWID""",
]


class _Write(NamedTuple):
    rows: list[tuple[str, int, str]]
    stored: asyncio.Future[None]


class SqliteLog:
    """One connection, on one thread. Writes that arrive during a commit share the next one."""

    def __init__(self, path: Path) -> None:
        try:
            self._db = _open(path)
        except (OSError, sqlite3.Error) as error:
            raise StorageError(getattr(error, "strerror", None) or str(error)) from None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        self._waiting: list[_Write] = []
        self._writer: asyncio.Task[None] | None = None

    async def append(self, table: str, first: int, entries: list[str]) -> None:
        rows = [(table, number, entry) for number, entry in enumerate(entries, first)]
        write = _Write(rows, asyncio.get_running_loop().create_future())
        self._waiting.append(write)
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_waiting())
        await write.stored

    async def read(self, table: str, first: int) -> list[str]:
        query = "SELECT number, entry FROM entries WHERE table_id = ? AND number >= ? ORDER BY 1"
        rows = await self._run(lambda: self._db.execute(query, (table, first)).fetchall())
        return [entry if number == due else "" for due, (number, entry) in enumerate(rows, first)]

    async def claim_code(self, code: str, table: str, now: float, until: float) -> bool:
        claim = """INSERT INTO codes VALUES (?, ?, ?) ON CONFLICT (code) DO UPDATE
            SET table_id = excluded.table_id, until = excluded.until WHERE codes.until <= ?"""
        return await self._run(
            lambda: self._db.execute(claim, (code, table, until, now)).rowcount > 0
        )

    async def find_code(self, code: str, now: float) -> str | None:
        query = "SELECT table_id FROM codes WHERE code = ? AND until > ?"
        rows = await self._run(lambda: self._db.execute(query, (code, now)).fetchall())
        return rows[0][0] if rows else None

    async def close(self) -> None:
        if self._writer is not None:
            await self._writer
        await self._run(self._db.close)
        self._thread.shutdown()

    async def _run(self, job: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error

    async def _write_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            failures: list[Exception | None]
            try:
                failures = await self._run(partial(self._commit, batch))
            except StorageError as error:
                failures = [error] * len(batch)
            for write, failure in zip(batch, failures, strict=True):
                if write.stored.cancelled():
                    continue
                if failure is None:
                    write.stored.set_result(None)
                else:
                    write.stored.set_exception(failure)

    def _commit(self, batch: list[_Write]) -> list[Exception | None]:
        # Each statement hands the GIL back and forth, so first try them all as one.
        values = [value for write in batch for row in write.rows for value in row]
        if len(values) <= MOST_VALUES:
            with suppress(sqlite3.IntegrityError):
                rows = ", ".join(["(?, ?, ?)"] * (len(values) // 3))
                self._db.execute(f"INSERT INTO entries VALUES {rows}", values)
                return [None] * len(batch)

        failures: list[Exception | None] = []
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            for write in batch:
                try:
                    # Numbers have no gaps, so only a write's first row can clash.
                    self._db.executemany("INSERT INTO entries VALUES (?, ?, ?)", write.rows)
                    failures.append(None)
                except sqlite3.IntegrityError:
                    failures.append(Conflict())
        return failures


def _open(path: Path) -> sqlite3.Connection:
    if path.is_dir():
        raise StorageError("it is a folder, not a file")
    with suppress(FileExistsError):  # a file is in the way, which opening says better
        path.parent.mkdir(parents=True, exist_ok=True)
    # The log holds every hand, so it is for its owner alone. Opening it also names any obstacle.
    os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    # Damaged text is left for the reader to refuse: SQLite's own error would quote the cards.
    db.text_factory = lambda data: data.decode(errors="surrogateescape")
    with ExitStack() as on_failure:
        on_failure.callback(db.close)
        _schema_version(db)  # before anything is written
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        with db:
            db.execute("BEGIN IMMEDIATE")
            for step in MIGRATIONS[_schema_version(db) :]:
                db.execute(step)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
        on_failure.pop_all()
    return db


def _schema_version(db: sqlite3.Connection) -> int:
    """0 for an empty file. Refuses a database that is not ours, or is newer than this code."""
    owner, version, is_used = db.execute(
        "SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or version or is_used):
        raise StorageError("it belongs to another program")
    if version > len(MIGRATIONS):
        raise StorageError("it was written by a newer Yaniv, so upgrade to open it")
    return int(version)
