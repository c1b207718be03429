"""Shares a match's deals among cores, in batches that keep every core busy to the end."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from time import monotonic

from yaniv._arena.tally import Tally

PlayDeals = Callable[[int, int], Tally]  # takes the first deal's number, and how many

_BATCH_SECONDS = 0.05  # batches grow until they take this long


class _Deals:
    """The deals that nobody has begun."""

    def __init__(self, count: int, cores: int) -> None:
        self._next, self._end, self._cores, self._lock = 0, count, cores, Lock()

    def take(self, most: int) -> range:
        with self._lock:
            fair_share = -((self._next - self._end) // self._cores)
            batch = range(self._next, self._next + min(most, fair_share))
            self._next = batch.stop
        return batch

    def cancel(self) -> None:
        with self._lock:
            self._next = self._end


def running_tallies(deals: int, cores: Sequence[PlayDeals]) -> Iterator[Tally]:
    """The tally so far, after each batch. The last is of every deal."""
    waiting = _Deals(deals, len(cores))
    outcomes: SimpleQueue[Tally | Exception] = SimpleQueue()
    tally = Tally()
    try:
        for play_deals in cores:
            Thread(target=_keep_busy, args=(play_deals, waiting, outcomes), daemon=True).start()
        while tally.deals < deals:
            with suppress(Empty):  # on Windows, Ctrl-C can't break a wait that has no limit
                outcome = outcomes.get(timeout=0.2)
                if isinstance(outcome, Exception):
                    raise outcome
                tally = tally.plus(outcome)
                yield tally
    finally:
        waiting.cancel()


def _keep_busy(
    play_deals: PlayDeals, waiting: _Deals, outcomes: SimpleQueue[Tally | Exception]
) -> None:
    size = 1
    try:
        while batch := waiting.take(size):
            began = monotonic()
            outcomes.put(play_deals(batch.start, len(batch)))
            if monotonic() - began < _BATCH_SECONDS:
                size = 2 * len(batch)
    except Exception as error:
        outcomes.put(error)
