"""The entries and short codes. The key of table and number decides every race between nodes."""

from collections import defaultdict

from yaniv._storage import Conflict, LastEntry, without_gaps
from yaniv._storage.batches import Batches
from yaniv._storage.postgres import schema
from yaniv._storage.postgres.peers import MOST_IN_A_NOTICE, PostgresPeers
from yaniv._storage.postgres.sessions import Session, as_json

# Seconds. A commit costs about as much CPU as a move, so a busy node lets a few gather. Otherwise
# each node that is added would make every commit smaller, and every move dearer.
COMMIT_SPACING = 0.01
MOST_READS = 100  # in one statement
MOST_ENTRIES = 2000  # of one table in one statement, so that a huge table holds up no other

# A write whose first entry gets in has won, and only then do its others follow. Every node takes
# the tables in the same order, or two batches could wait for each other.
# NOTIFY takes a global lock until the commit, so there is one for each batch and interested node.
_APPEND = """
    WITH asked AS (
        SELECT * FROM json_to_recordset($1::json)
        AS (table_id text COLLATE "C", first integer, number integer, entry text)
    ), won AS (
        INSERT INTO yaniv.entries SELECT table_id, number, entry FROM asked WHERE number = first
        ORDER BY table_id, number ON CONFLICT DO NOTHING RETURNING table_id, number
    ), others AS (
        INSERT INTO yaniv.entries SELECT table_id, number, entry FROM asked
        WHERE CASE WHEN number > first THEN (table_id, first) IN (TABLE won) END
    ), notices AS (
        SELECT pg_notify('yaniv_' || node, string_agg(table_id, E'\\n'))
        FROM won, LATERAL (
            SELECT node FROM yaniv.visits WHERE table_id = won.table_id AND node <> $2 OFFSET 0
        ) AS other GROUP BY node
    )
    SELECT json_agg(json_build_array(table_id, first)), (SELECT count(*) FROM notices)
    FROM asked WHERE number = first AND (table_id, first) NOT IN (TABLE won)"""
_READ = """
    SELECT place, number, entry
    FROM json_to_recordset($1::json) AS asked (place integer, id text COLLATE "C", first integer)
    CROSS JOIN LATERAL (
        SELECT * FROM yaniv.entries WHERE table_id = id AND number >= first ORDER BY number LIMIT $2
    ) AS page"""
_CLAIM_CODE = """
    INSERT INTO yaniv.codes VALUES ($1, $2, $3) ON CONFLICT (code) DO UPDATE
    SET table_id = excluded.table_id, until = excluded.until WHERE codes.until <= $4 RETURNING 1"""
# Steps from one table to the next through the index, without reading the entries between.
_LAST_ENTRIES = """
    WITH RECURSIVE tables (id) AS (
        SELECT min(table_id) FROM yaniv.entries WHERE table_id > $1
        UNION ALL
        SELECT (SELECT min(table_id) FROM yaniv.entries WHERE table_id > id) FROM tables
        WHERE id IS NOT NULL
    )
    SELECT last.* FROM (TABLE tables LIMIT $2) AS next, LATERAL (
        SELECT * FROM yaniv.entries WHERE table_id = id ORDER BY number DESC LIMIT 1
    ) AS last ORDER BY 1"""
_DELETE = """
    WITH deleted AS (
        DELETE FROM yaniv.entries WHERE table_id = $1
        AND NOT EXISTS (SELECT FROM yaniv.entries WHERE table_id = $1 AND number > $2)
        AND NOT EXISTS (SELECT FROM yaniv.visits WHERE table_id = $1) RETURNING 1
    ) SELECT EXISTS (TABLE deleted)"""
_DELETE_CODES = """
    DELETE FROM yaniv.codes WHERE code IN (
        SELECT code FROM yaniv.codes WHERE until <= $1 LIMIT 10000 FOR UPDATE SKIP LOCKED
    ) RETURNING 1"""

_Write = tuple[str, int, list[str]]


class PostgresLog:
    """Writes and reads have a connection each. Those that arrive together share a statement."""

    def __init__(self, url: str) -> None:
        with schema.up_to_date(url):
            self.peers = peers = PostgresPeers(url)
        self._writer, self._reader = peers.writer, Session(peers, "reader")
        self._writes = Batches(self._append_all, MOST_IN_A_NOTICE, COMMIT_SPACING)
        self._reads = Batches(self._read_all, MOST_READS)

    async def append(self, table: str, first: int, entries: list[str]) -> None:
        if not await self._writes.ask((table, first, entries)):
            raise Conflict

    async def read(self, table: str, first: int) -> list[str]:
        entries = page = await self._reads.ask((table, first))
        while len(page) == MOST_ENTRIES and page[-1]:
            page = await self._reads.ask((table, first + len(entries)))
            entries += page
        return entries

    async def claim_code(self, code: str, table: str, now: float, until: float) -> bool:
        return bool(await self._writer.run(_CLAIM_CODE, code, table, until, now))

    async def find_code(self, code: str, now: float) -> str | None:
        query = "SELECT table_id FROM yaniv.codes WHERE code = $1 AND until > $2"
        rows = await self._reader.run(query, code, now)
        return rows[0][0] if rows else None

    async def last_entries(self, after: str, most: int) -> list[LastEntry]:
        return [LastEntry(*row) for row in await self.peers.chores.run(_LAST_ENTRIES, after, most)]

    async def delete(self, last: LastEntry) -> bool:
        return await self.peers.chores.run(_DELETE, last.table, last.number) == [(True,)]

    async def delete_codes(self, expired_by: float) -> None:
        while await self.peers.chores.run(_DELETE_CODES, expired_by):
            pass

    async def close(self) -> None:
        await self._writes.finish()
        await self._reads.finish()
        await self._reader.close()
        await self.peers.close()

    async def _append_all(self, writes: list[_Write]) -> list[bool]:
        entrants: dict[tuple[str, int], _Write] = {}
        for write in writes:
            entrants.setdefault(write[:2], write)  # a second with the same number has lost already
        rows = [
            {"table_id": table, "first": first, "number": number, "entry": entry}
            for table, first, entries in entrants.values()
            for number, entry in enumerate(entries, first)
        ]
        ((lost, _),) = await self._writer.run(_APPEND, as_json(rows), self.peers.node)
        for table, first in lost or ():
            del entrants[table, first]
        return [entrants.get(write[:2]) is write for write in writes]

    async def _read_all(self, reads: list[tuple[str, int]]) -> list[list[str]]:
        asked = [
            {"place": p, "id": table, "first": first} for p, (table, first) in enumerate(reads)
        ]
        found: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
        for place, number, entry in await self._reader.run(_READ, as_json(asked), MOST_ENTRIES):
            found[place].append((number, entry))
        return [without_gaps(sorted(found[p]), first) for p, (_, first) in enumerate(reads)]
