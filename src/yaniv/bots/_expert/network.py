"""A small network in whole numbers, so that it needs no library and is the same everywhere.

Python has no vectors, but one long integer can hold a number in every 64 bits. Adding two such
integers adds all their numbers at once, about thirty times quicker than a loop would.
"""

from collections.abc import Iterable, Sequence
from struct import Struct

from yaniv.bots._expert.layout import NARROW, WIDE

ONE = 1 << 11  # a weight of 1, as it is stored


class _Lanes:
    """Packs a fixed count of signed numbers into one integer, and unpacks them."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._struct = Struct(f"<{count}q")
        self._signs = sum(1 << 64 * lane + 63 for lane in range(count))

    def pack(self, numbers: Iterable[int]) -> int:
        raw = int.from_bytes(self._struct.pack(*numbers), "little")
        return (raw ^ self._signs) - self._signs

    def pack_rows(self, numbers: Sequence[int]) -> list[int]:
        return [self.pack(numbers[i : i + self.count]) for i in range(0, len(numbers), self.count)]

    def unpack(self, packed: int) -> tuple[int, ...]:
        raw = (packed + self._signs) ^ self._signs
        return self._struct.unpack(raw.to_bytes(self._struct.size, "little"))


def size_of(rows: int, outputs: int) -> int:
    """How many weights a network has."""
    return rows * WIDE + (WIDE + 1) * NARROW + (NARROW + 1) * outputs


class Network:
    """Sums a row for each feature, then passes that through two layers of rectified units.

    The weights come layer by layer, a row for each input. The later layers end with their biases.
    """

    def __init__(self, weights: Sequence[int], rows: int, outputs: int) -> None:
        self._wide, self._narrow, self._out = _Lanes(WIDE), _Lanes(NARROW), _Lanes(outputs)
        second, third = rows * WIDE, rows * WIDE + (WIDE + 1) * NARROW
        self._first = self._wide.pack_rows(weights[:second])
        *self._second, self._second_bias = self._narrow.pack_rows(weights[second:third])
        *self._third, self._third_bias = self._out.pack_rows(weights[third:])

    def summed(self, rows: Iterable[int], start: int = 0) -> int:
        """The first layer for these features. Pass one result as `start` to add more to it."""
        return sum(map(self._first.__getitem__, rows), start)

    def outputs(self, summed: int) -> list[float]:
        narrow = _layer(self._wide.unpack(summed), self._second, self._second_bias * ONE)
        out = _layer(self._narrow.unpack(narrow), self._third, self._third_bias * ONE**2)
        return [number / ONE**3 for number in self._out.unpack(out)]


def _layer(units: Sequence[int], rows: list[int], bias: int) -> int:
    return sum([unit * row for unit, row in zip(units, rows, strict=True) if unit > 0], bias)
