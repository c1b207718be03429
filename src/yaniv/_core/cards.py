"""Cards, and multisets of them: with several decks, equal cards are interchangeable."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from operator import attrgetter
from typing import Any

from yaniv._core.errors import MalformedMove, quoted

RANKS = "A23456789TJQK"
SUITS = "CDHS"


class Card(str):
    """A card, equal to its text: `Card("10♥") == "TH"`.

    `rank` runs from 1 (ace) to 13 (king). A joker has rank 0 and no suit.
    """

    __slots__ = ("_order", "rank", "suit")
    rank: int
    suit: str
    _order: int

    def __new__(cls, text: str) -> "Card":
        card = None
        if isinstance(text, str):
            card = _CARDS.get(text) or _CARDS.get(
                text.strip().upper().translate(_SYMBOLS).replace("10", "T")
            )
        if card is None:
            raise MalformedMove("not_a_card", text=quoted(text))
        return card

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("cards are immutable")

    def __reduce__(self) -> str | tuple[Any, ...]:
        return "FACE_DOWN" if self is FACE_DOWN else (Card, (str(self),))


Cards = tuple[Card, ...]


def _print_card(text: str, rank: int, suit: str) -> Card:
    card = str.__new__(Card, text)
    for name, value in ("rank", rank), ("suit", suit), ("_order", rank * 4 + SUITS.find(suit)):
        object.__setattr__(card, name, value)
    return card


JOKER = _print_card("X", 0, "")
FACE_DOWN = _print_card("?", 0, "")  # stands for a card that the viewer may not see
SUITED = tuple(
    _print_card(letter + suit, rank, suit)
    for rank, letter in enumerate(RANKS, start=1)
    for suit in SUITS
)
_CARDS: dict[str, Card] = {card: card for card in (JOKER, *SUITED)}
# Phones follow a suit with a variation selector.
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
_by_order = attrgetter("_order")


def parse_cards(text: str) -> Cards:
    return tuple(map(Card, text.split()))


spell: Callable[[Iterable[Card]], str] = " ".join


def in_order(cards: Iterable[Card]) -> Cards:
    """Jokers first, then by rank and suit."""
    return tuple(sorted(cards, key=_by_order))


def without(cards: Cards, removed: Iterable[Card]) -> Cards:
    """`cards`, less one copy of each of `removed` that is among them."""
    rest = list(cards)
    for card in removed:
        if card in rest:
            rest.remove(card)
    return tuple(rest)


def first_missing(wanted: Iterable[Card], held: Cards) -> Card | None:
    """The first wanted card of which too few copies are held."""
    rest = list(held)
    for card in wanted:
        if card not in rest:
            return card
        rest.remove(card)
    return None


def selections(cards: Sequence[Card], size: int) -> Iterator[Cards]:
    """Each different way to choose `size` of these sorted cards."""
    return iter(dict.fromkeys(combinations(cards, size)))
