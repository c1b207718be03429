"""The moves open to a seat. They follow from what that seat can see, so they tell nothing."""

from functools import lru_cache

from yaniv._core import melds
from yaniv._core.board import Board
from yaniv._core.cards import JOKER, Card, Cards, selections
from yaniv._core.moves import Move
from yaniv._core.scoring import Seat, highest_call

CALL, SLAP, SWAP = Move("call"), Move("slap"), Move("swap")


def legal_moves(board: Board, seat: Seat, hand: Cards, slap_card: Card | None) -> tuple[Move, ...]:
    """Every move but fouls, false calls and resigning."""
    rules = board.rules
    if board.returning:
        choices = selections(hand, rules.extra_cards) if seat in board.returning else ()
        return tuple(Move("return", cards) for cards in choices)

    moves = _turn_moves(board, hand) if seat == board.turn_of else []
    if slap_card and melds.slapped(board.offer, slap_card, rules):
        moves.append(SLAP)
    if board.false_caller not in (None, seat) and seat not in board.standing.out:
        moves.append(SWAP)
    return tuple(moves)


def _turn_moves(board: Board, hand: Cards) -> list[Move]:
    rules = board.rules
    takeable = melds.takeable(board.offer, rules)
    draws = dict.fromkeys((None, *takeable) if board.deck else takeable)

    moves = [CALL] if rules.hand_value(hand) <= highest_call(rules) else []
    moves += [discard(cards, take) for _, cards in melds.discards(hand, rules) for take in draws]
    if rules.joker_swap and JOKER not in takeable:
        swaps = melds.joker_swaps(board.offer, rules)
        moves += [discard((card,), JOKER) for card in swaps if card in hand]
    return moves


@lru_cache(1 << 16)  # finding a move is many times quicker than making and checking one
def discard(cards: Cards, take: Card | None) -> Move:
    return Move("discard", cards, take)
