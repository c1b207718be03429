"""Who is here. Sightings stay in memory; only what follows from them is logged."""

from collections import Counter
from collections.abc import Iterator

from yaniv._table.entries import Away, Covered, Entry, Hosted
from yaniv._table.table import Table

# Seconds since a person was last seen. The first outlasts a reload, or a script's pause.
AWAY_AFTER = 10.0
COVER_AFTER = 60.0


class Presence:
    """People are known here by their tokens' hashes."""

    def __init__(self, now: float) -> None:
        self._since = now
        self._seen_at: dict[str | None, float] = {}
        self._sockets: Counter[str | None] = Counter()

    def see(self, person: str | None, now: float) -> None:
        self._seen_at[person] = now

    def connect(self, person: str | None) -> None:
        self._sockets[person] += 1

    def disconnect(self, person: str | None, now: float) -> None:
        self._sockets[person] -= 1
        self.see(person, now)

    def is_deserted(self, table: Table) -> bool:
        """Whether someone who plays bots alone has closed the page."""
        people = table.people
        return len(people) == 1 and self._sockets.get(people[0].token_hash) == 0

    def changes(self, table: Table) -> Iterator[tuple[float, Entry]]:
        """What absences will bring, and when. Someone who plays bots alone is simply waited for."""
        for seat, player in enumerate(table.players):
            if player.bot or (self._sockets.get(player.token_hash) and not player.is_covered):
                continue
            if len(table.people) < 2 or table.phase == "over":
                return
            is_connected = bool(self._sockets.get(player.token_hash))
            seen_at = self._seen_at.get(player.token_hash, self._since)
            if player.away_at is None and not is_connected:
                yield seen_at + AWAY_AFTER, Away(seat)
            here = [s for s, other in enumerate(table.players) if other.is_here]
            if player.is_here or not here:
                continue
            # Counted from when they were missed, if they had gone before anyone was waiting.
            gone_at = max(seen_at, (player.away_at or 0) - AWAY_AFTER) + COVER_AFTER
            if player is table.host:
                yield 0 if player.is_covered else gone_at, Hosted(here[0])
            is_in_game = table.phase != "lobby" and seat in table.still_in
            if is_in_game and not player.is_covered:
                yield gone_at, Covered(seat)
