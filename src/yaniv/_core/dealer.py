"""Deals a round at random, or checks a deal that a record gives."""

from itertools import chain, islice
from random import Random

from yaniv._core.board import Board
from yaniv._core.cards import first_missing, in_order
from yaniv._core.errors import Refusal, quoted
from yaniv._core.events import Dealt
from yaniv._core.rules import check_table_size, full_deck


def deal(board: Board, rng: Random) -> Dealt:
    rules, standing = board.rules, board.standing
    size, players = rules.hand_size + rules.extra_cards, len(standing.totals)
    starter = board.next_starter()
    if starter is None:
        starter = rng.choice(standing.still_in)
    cards = iter(rng.sample(full_deck(rules, players), size * len(standing.still_in) + 1))
    hands = (() if seat in standing.out else islice(cards, size) for seat in range(players))
    return Dealt(starter, tuple(map(in_order, hands)), next(cards))


def check_deal(board: Board, dealt: Dealt) -> None:
    """Refuse a deal that could not happen now. Hands may be short, to set up a position."""
    rules, standing = board.rules, board.standing
    players = len(standing.totals)
    check_table_size(rules, players)
    if standing.winners:
        raise Refusal("game_over")
    if board.turn_of is not None:
        raise Refusal("round_unfinished", round=board.round)
    if len(dealt.hands) != players:
        raise Refusal("hands_count", hands=len(dealt.hands), players=players)
    if dealt.starter not in standing.still_in:
        raise Refusal("starter_not_in", seat=quoted(dealt.starter))
    if board.next_starter() not in (None, dealt.starter):
        raise Refusal("wrong_starter", seat=dealt.starter, starter=board.next_starter())

    fewest, most = max(1, rules.extra_cards), rules.hand_size + rules.extra_cards
    for seat, hand in enumerate(dealt.hands):
        if seat in standing.out:
            if hand:
                raise Refusal("dealt_when_out", seat=seat)
        elif not fewest <= len(hand) <= most:
            raise Refusal("hand_length", seat=seat, cards=len(hand), low=fewest, high=most)

    deck = full_deck(rules, players)
    if card := first_missing(chain(*dealt.hands, (dealt.upcard,)), deck):
        if card not in deck:
            raise Refusal("card_not_in_play", card=card)
        raise Refusal("dealt_too_often", card=card, count=deck.count(card))
