"""Cards as bits: a card is bit `suit * 16 + rank`, and a joker has rank 0.

Further copies of a card lie 64 bits higher each, where they pass for further suits.
"""

from collections.abc import Iterable

from yaniv._core.cards import JOKER, SUITED, SUITS, Card

NO_CARD = -1
INDEX = {JOKER: 0} | {card: SUITS.index(card.suit) * 16 + card.rank for card in SUITED}
RANK_ZERO = sum(1 << 16 * suit for suit in range(16))  # in every suit of four decks


def mask_of(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        bit = 1 << INDEX[card]
        while mask & bit:
            bit <<= 16 if card is JOKER else 64
        mask |= bit
    return mask


def count(mask: int) -> int:
    return mask.bit_count()


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1
