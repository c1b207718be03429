"""`greedy` and `careful`, move for move. A move is a discard and a card to take, or a call."""

from yaniv.lab._kernel.bits import compiled, count, highest, lowest
from yaniv.lab._kernel.cards import JOKERS, NO_CARD, RANK, SUIT
from yaniv.lab._kernel.melds import SHORTEST_RUN, best_discard, gaps, some_jokers, worth
from yaniv.lab._kernel.table import Table

Choice = tuple[int, int, int, int]

CALL = (0, NO_CARD, NO_CARD, NO_CARD)
WORTH_TAKING = 2


@compiled
def greedy(table: Table) -> Choice:
    hand = table.hands[table.turn_of]
    if worth(table, hand) <= table.highest_call:
        return CALL
    # The cards worth taking are worth their ranks, and NO_CARD has the highest of all.
    one, other = table.takeable[0], table.takeable[1]
    low = other if other & 15 < one & 15 else one
    mask, first, last = best_discard(table, hand)
    return mask, first, last, low if low & 15 <= WORTH_TAKING else NO_CARD


@compiled
def _merit_of_plan(table: Table, meld: int) -> int:
    """Points count first, then few cards, and then jokers, as the readable engine lists them."""
    return (worth(table, meld) * 16 - count(meld)) * 4 + count(meld & JOKERS)


@compiled
def _best_plan(table: Table, hand: int, card: int) -> int:
    """The best meld that a card completes while leaving points to discard, or 0."""
    suited, jokers, new = hand & ~JOKERS, hand & JOKERS, 1 << card
    partners = hand & RANK << (card & 15)
    if partners == suited:
        partners = _without_highest(partners)
    best = partners | new if partners else 0

    one_suit = hand & SUIT << (card & 48)
    if count(one_suit) + count(jokers) < SHORTEST_RUN - 1:
        return best
    run, chosen = 0, 0
    while True:
        cards = chosen | new
        needed = max(gaps(cards), SHORTEST_RUN - count(cards))
        if needed <= count(jokers) and chosen != suited:
            meld = cards | some_jokers(jokers, needed)
            lead = _merit_of_plan(table, meld) - _merit_of_plan(table, run)
            if lead > 0 or (lead == 0 and meld >> lowest(meld ^ run) & 1):
                run = meld
        chosen = (chosen - one_suit) & one_suit
        if not chosen:
            return run if _is_better(table, run, best) else best


@compiled
def _without_highest(cards: int) -> int:
    return cards & ~(1 << highest(cards)) if cards else 0


@compiled
def _is_better(table: Table, meld: int, other: int) -> bool:
    return _merit_of_plan(table, meld) >> 2 > _merit_of_plan(table, other) >> 2


@compiled
def careful(table: Table) -> Choice:
    hand = table.hands[table.turn_of]
    one, other = table.takeable[0], table.takeable[1]
    if worth(table, hand) > table.highest_call and one & 15 and other & 15:
        take, plan = one, _best_plan(table, hand, one)
        if other != NO_CARD:
            second = _best_plan(table, hand, other)
            if _is_better(table, second, plan):
                take, plan = other, second
        if plan:
            mask, first, last = best_discard(table, hand & ~plan)
            return mask, first, last, take
    return greedy(table)
