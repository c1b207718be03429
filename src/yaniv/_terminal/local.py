"""A table of bots in this process, run as a server runs one and saved at every move."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import NoReturn

from yaniv._core.errors import Refusal
from yaniv._core.events import Event
from yaniv._core.rules import Rules
from yaniv._table import hinting, lobby, pacing, requests, wire
from yaniv._table.entries import Entry, decode, encode
from yaniv._table.pacing import Haste
from yaniv._table.presence import Presence
from yaniv._table.settings import Settings
from yaniv._table.table import Table
from yaniv._table.wire import Json
from yaniv._terminal import saves
from yaniv._terminal.link import Deliver
from yaniv._terminal.saves import Journal
from yaniv.locales import say

SEAT = 0
RETRY_SECONDS = 1.0
_PERSON = "terminal"  # in place of a token's hash: nobody else can reach this table


def new_journal(name: str, rules: Rules, bots: Sequence[str]) -> Journal:
    opening = lobby.open_table(lobby.founding(name, _PERSON, rules, Settings(), bots), None)
    return Journal.create([encode(entry, time.time()) for entry in opening])


class LocalLink:
    """With `patient`, bots take no time but wait for a slap or a swap until they are hurried."""

    invite = None

    def __init__(self, journal: Journal, *, patient: bool = False) -> None:
        self._is_patient = patient
        self._presence = Presence(time.time())
        self._presence.connect(_PERSON)
        self._changed = asyncio.Event()
        self._deliver: Deliver = lambda message: None
        self._load(journal)

    @property
    def bots(self) -> list[str]:
        return [player.bot for player in self.table.players if player.bot]

    async def run(self, deliver: Deliver) -> NoReturn:
        self._deliver = deliver
        self._welcome()
        while True:
            self._changed.clear()
            wait = self._due_at() - time.time()
            if wait > 0:
                with suppress(TimeoutError):
                    async with asyncio.timeout(None if wait == inf else wait):
                        await self._changed.wait()
                continue
            try:
                self._store(pacing.act(self.table, self._presence, self._haste, time.time()))
            except Refusal as refusal:
                deliver({"type": "trouble", "refusal": refusal})
                await asyncio.sleep(RETRY_SECONDS)
            await asyncio.sleep(0)  # the screen and the keys get a turn between quick moves

    async def ask(self, request: Json) -> None:
        while True:
            try:
                self._store(self._decide(request))
                return
            except requests.Held as held:
                await asyncio.sleep(held.until - time.time() + 0.001)

    async def hint(self) -> Json:
        advice, _ = hinting.ask(self.table, SEAT, None)  # there is nobody to tell of it
        return advice.as_json()

    async def rematch(self) -> None:
        self._load(new_journal(self.table.names[SEAT], self.table.rules, self.bots))
        self._welcome()

    async def save_record(self) -> str:
        table = self.table
        names = [name or say("seat.unnamed", number=SEAT + 1) for name in table.names]
        # A round in play would show everyone's cards.
        text = table.archive.record(names, table.history, with_last_round=table.phase != "playing")
        return saves.write_record(self._journal.name, text)

    def finish(self) -> None:
        self._journal.delete()

    def close(self) -> None:
        self._journal.close()

    def _load(self, journal: Journal) -> None:
        table = Table()
        with saves.reading(journal.path):
            for stored in journal.read():
                table.apply(*decode(stored))
            if table.phase == "lobby":
                raise ValueError("nothing was dealt")
        if self._is_patient:
            table.settings = table.settings._replace(pace=0)
        table.resume(time.time())
        self.table, self._journal, self._haste = table, journal, Haste.NONE

    def _welcome(self) -> None:
        self._deliver(wire.welcome(self.table, SEAT, time.time()))
        self._changed.set()

    def _due_at(self) -> float:
        table = self.table
        if table.phase == "between-rounds" and self._haste is not Haste.SKIP:
            return inf  # nobody else is waiting, so there is no countdown
        if self._is_patient and not self._haste:
            chances = {move.kind for move in table.history.view(SEAT).legal_moves}
            if chances & {"slap", "swap"}:
                return inf
        return pacing.due_at(table, self._presence, self._haste)

    def _decide(self, request: Json) -> list[Entry]:
        match request:
            case {"type": "move", "id": move_id, "move": move, "turn": turn}:
                return requests.play(self.table, SEAT, move_id, move, turn, time.time())
            case {"type": "ready"}:
                return requests.ready(self.table, SEAT)
            case {"type": "name", "name": name}:
                return lobby.rename(self.table, SEAT, name)
            case {"type": "hurry", "to_end": to_end}:
                asked = Haste.SKIP if to_end else Haste.HURRY
                self._haste = pacing.haste_after_move(self.table, max(self._haste, asked))
                self._changed.set()
                return []
        raise Refusal("already_started")  # the other requests are for a lobby

    def _store(self, entries: list[Entry]) -> None:
        if not entries:
            return
        table, now, before = self.table, time.time(), self.table.board
        self._journal.append([encode(entry, now) for entry in entries])
        events: list[Event] = []
        for entry in entries:
            events += table.apply(entry, now)
        self._haste = pacing.haste_after_move(table, self._haste)
        if self._is_patient and self._haste is Haste.HURRY:
            self._haste = Haste.NONE  # it passed up one chance, not the next
        self._deliver(wire.updates(table, before, events, only_a_move=False)[SEAT])
        self._changed.set()
