"""When a table acts by itself. Times are read from the table, never from a clock."""

import pytest

from yaniv._table import pacing
from yaniv._table.pacing import Haste

from serving import StagedTable

HANDS = ["7H KS", "KC 9D", "QC 8D"]


def pause(staged, haste=Haste.NONE):
    due = pacing.due_at(staged.table, haste)
    return due and pytest.approx(due - staged.table.moved_at, abs=1e-3)


def table(moves, hands=HANDS, **rules):
    return StagedTable(["greedy", "greedy"], 0.7, **rules).deal(hands, moves=moves)


def test_a_table_waits_for_a_person_and_paces_a_bot():
    assert pause(table([])) is None
    assert pause(table(["0: KS / deck 2S"])) == 0.7
    assert pause(table(["0: KS / deck 2S"]), Haste.HURRY) == 0.12


@pytest.mark.parametrize("haste", Haste)
def test_bots_leave_time_for_a_slap_whether_or_not_there_is_one(haste):
    for drawn in "7S", "2S":
        assert pause(table([f"0: 7H / deck {drawn}"], slapdown="set"), haste) == 1.5


def test_haste_ends_at_a_persons_turn_and_skipping_needs_every_person_out():
    assert pacing.haste_after_move(table([]).table, Haste.HURRY) is Haste.NONE
    assert pacing.haste_after_move(table(["0: KS / deck 2S"]).table, Haste.SKIP) is Haste.HURRY
    assert pacing.haste_after_move(table(["0: resign"]).table, Haste.SKIP) is Haste.SKIP


def test_the_countdown_deals_the_next_round():
    staged = table(["0: call"], hands=["AS", *HANDS[1:]])
    assert pause(staged) == 30
    assert staged.add(*pacing.act(staged.table)).table.board.round == 2


def test_bots_return_their_extra_cards_without_waiting_for_a_person():
    staged = table([], extra_cards=1)
    while pacing.due_at(staged.table):
        staged.add(*pacing.act(staged.table))
    assert staged.table.board.returning == (0,)
