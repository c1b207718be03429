"""Copies a whole SQLite log into PostgreSQL, in one transaction."""

import sqlite3
from pathlib import Path

from yaniv._storage import StorageError, backups
from yaniv._storage.postgres import schema
from yaniv._storage.sqlite import schema_version

_FIRST_WITH_CODES = 2  # of SQLite's schema versions


def move_in(source: Path, url: str) -> tuple[int, int]:
    """Returns how many tables and entries there were. Doing it again adds nothing."""
    with (
        backups.opened(source, alone=True) as old,
        schema.up_to_date(url) as new,
        new.transaction(),
    ):
        # PostgreSQL takes only sound text. A damaged entry stays damaged, and stops no other.
        old.text_factory = lambda data: data.decode(errors="replace").replace("\0", "\ufffd")
        new.execute("SET LOCAL statement_timeout = 0")
        _copy_entries(old, new)
        if schema_version(old) >= _FIRST_WITH_CODES:
            new.cursor().executemany(
                "INSERT INTO yaniv.codes VALUES (%s, %s, %s) ON CONFLICT DO NOTHING",
                old.execute("SELECT code, table_id, until FROM codes"),
            )
        ((tables, entries),) = old.execute("SELECT count(DISTINCT table_id), count(*) FROM entries")
        return tables, entries


def _copy_entries(old: sqlite3.Connection, new: schema.Connection) -> None:
    new.execute("CREATE TEMPORARY TABLE arriving (LIKE yaniv.entries) ON COMMIT DROP")
    with new.cursor().copy("COPY arriving FROM STDIN") as copy:
        for row in old.execute("SELECT table_id, number, entry FROM entries"):
            copy.write_row(row)
    clash = new.execute(
        """SELECT table_id FROM arriving JOIN yaniv.entries USING (table_id, number)
        WHERE arriving.entry <> entries.entry LIMIT 1"""
    ).fetchone()
    if clash is not None:
        raise StorageError(f"table {clash[0]} is in both, and has been played on differently")
    new.execute("INSERT INTO yaniv.entries TABLE arriving ON CONFLICT DO NOTHING")
