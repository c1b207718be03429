"""Whole copies of a SQLite log."""

import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from yaniv._storage import StorageError
from yaniv._storage.sqlite import schema_version

_COMPANIONS = ("-wal", "-shm")


def back_up(source: Path, target: Path) -> int:
    """Copies one moment of a live database, over any earlier backup. Returns its tables."""
    if target.exists():
        if source.exists() and target.samefile(source):
            raise StorageError("they are the same file")
        with opened(target, alone=True) as earlier:
            if earlier.execute("PRAGMA journal_mode").fetchone() == ("wal",):
                raise StorageError(f"{target.name} is a server's database, not an earlier backup")
    with _copy_beside(source, target) as (copy, tables):
        copy.replace(target)
    return tables


def restore(source: Path, target: Path) -> tuple[int, Path | None]:
    """Returns the backup's number of tables, and where the database that it replaced went."""
    if target.is_dir():
        raise StorageError(f"{target.name} is a folder, not a file")
    with _explained():
        target.parent.mkdir(parents=True, exist_ok=True)
    with _copy_beside(source, target) as (copy, tables):
        if sys.platform != "win32" and os.geteuid() == 0:  # or its server could not open it
            owner = (target if target.exists() else target.parent).stat()
            os.chown(copy, owner.st_uid, owner.st_gid)
        kept = _set_aside(target)
        copy.replace(target)
    return tables, kept


@contextmanager
def opened(path: Path, *, alone: bool) -> Iterator[sqlite3.Connection]:
    """A Yaniv database that exists. `alone` refuses one that a server has open, and keeps it so."""
    if not path.is_file():
        raise StorageError(f"there is no file {path}")
    with _explained(path), closing(_connect(path, alone=alone)) as db:
        if not schema_version(db):
            raise StorageError("it is empty")
        yield db


def _connect(path: Path, *, alone: bool) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None, timeout=0.5 if alone else 30)
    try:
        if alone:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        db.close()
        raise
    return db


@contextmanager
def _explained(path: Path | None = None) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or str(error)
        if path is not None and _is_busy(error):
            reason = f"{path.name} is in use, so stop its server first"
        raise StorageError(reason) from None


def _is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


@contextmanager
def _copy_beside(source: Path, target: Path) -> Iterator[tuple[Path, int]]:
    """A checked copy in one file, for its owner alone, that can be renamed to the target."""
    with _explained(), tempfile.TemporaryDirectory(dir=target.parent, prefix=".yaniv-") as folder:
        path = Path(folder, "copy.db")
        os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
        with opened(source, alone=False) as db, closing(sqlite3.connect(path)) as copy:
            db.backup(copy)  # in one step, which a writer does not wait for
            copy.execute("PRAGMA journal_mode = DELETE")
            if copy.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
                raise StorageError("it is damaged")
            (tables,) = copy.execute("SELECT count(DISTINCT table_id) FROM entries").fetchone()
        yield path, tables


def _set_aside(path: Path) -> Path | None:
    """It may be damaged, which is why it is being replaced, so it is renamed and not read."""
    names = (path.with_name(f"{path.name}.replaced-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    existed = path.exists()
    if existed:
        try:
            _connect(path, alone=True).close()
        except sqlite3.Error as error:
            if _is_busy(error):
                raise StorageError(f"{path.name} is in use, so stop its server first") from None
    for ending in ("", *_COMPANIONS):  # a log left behind would be played into the backup
        part = path.with_name(path.name + ending)
        if part.exists():
            part.rename(kept.with_name(kept.name + ending))
    return kept if existed else None
