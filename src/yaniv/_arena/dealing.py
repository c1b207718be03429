"""Seeded cards. The kernel deals in just the same way, so both engines give the same results.

Every round has its own SplitMix64 stream, so any deal can be played without those before it.
"""

from collections.abc import Iterable

from yaniv._core.board import Board
from yaniv._core.cards import Card, Cards, in_order
from yaniv._core.events import Dealt
from yaniv._core.rules import full_deck

_STEP = 0x9E3779B97F4A7C15
_64_BITS = (1 << 64) - 1


def _mix(bits: int) -> int:
    bits &= _64_BITS
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _64_BITS
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _64_BITS
    return bits ^ bits >> 31


class Pile:
    """The deck of the round that this board is waiting for."""

    def __init__(self, seed: int, deal: int, board: Board) -> None:
        game_key = _mix(_mix(seed + _STEP) + deal * _STEP)
        self._stream = _mix(game_key + (board.round + 1) * _STEP)
        self._board = board
        self._cards = list(full_deck(board.rules, len(board.sizes)))

    def deal(self) -> Dealt:
        board = self._board
        size = board.rules.hand_size + board.rules.extra_cards
        hands = tuple(
            () if seat in board.standing.out else in_order(self._draw() for _ in range(size))
            for seat in range(len(board.sizes))
        )
        return Dealt(board.next_starter() or 0, hands, self._draw())

    def add(self, cards: Iterable[Card]) -> None:
        """Take in returned cards, or the dead ones at a reshuffle."""
        self._cards += in_order(cards)

    def _draw(self) -> Card:
        cards = self._cards
        self._stream += _STEP
        place = (_mix(self._stream) >> 32) * len(cards) >> 32
        cards[place], cards[-1] = cards[-1], cards[place]
        return cards.pop()

    # The referee draws through these two, as it would from a `Random`.

    def choice(self, deck: Cards) -> Card:
        return self._draw()

    def sample(self, deck: Cards, count: int) -> list[Card]:
        return [self._draw() for _ in range(count)]
