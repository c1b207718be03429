"""What a table does by itself, and when: bots' moves, and the deal after the countdown.

Times follow from the log alone, so there are no timers to save. They depend on no hidden card,
except that a bot that slaps or swaps does so in the open.
"""

from enum import IntEnum

from yaniv import bots
from yaniv._core.moves import Move
from yaniv._core.scoring import Seat
from yaniv._table import requests
from yaniv._table.entries import Entry
from yaniv._table.table import Table

# Seconds.
DEFAULT_PACE = 0.7
HURRIED_PACE = 0.12
COUNTDOWN = 30.0
SLAP_WINDOW = 1.5
SWAP_WINDOW = 4.0
PACES_AFTER_DEAL = 2.5  # time for the cards to go round and be looked at


class Haste(IntEnum):
    NONE = 0
    HURRY = 1  # until a person is to act, or the round ends
    SKIP = 2  # to the end of the game, once every person is out


def haste_after_move(table: Table, haste: Haste) -> Haste:
    """What is left of a request for haste."""
    if haste is Haste.SKIP and not table.people_in:
        return haste
    to_act = table.board.to_act
    bot_is_next = to_act is not None and table.seats[to_act].bot is not None
    return min(haste, Haste.HURRY) if bot_is_next else Haste.NONE


def due_at(table: Table, haste: Haste = Haste.NONE) -> float | None:
    """When the table next acts by itself. None while it waits for a person."""
    if table.phase == "between-rounds":
        return table.moved_at + (0 if haste is Haste.SKIP else COUNTDOWN)
    if table.phase != "playing" or (_bot_to_act(table) is None and not _interjection(table)):
        return None
    return table.moved_at + max(_pause(table, haste), _window(table))


def act(table: Table) -> list[Entry]:
    """What the table does when its time is due."""
    if table.phase == "between-rounds":
        return requests.deal(table, table.leaving)
    if interjection := _interjection(table):
        return [requests.played(table, *interjection, None)]
    seat = _bot_to_act(table)
    if seat is None:
        return []
    return [requests.played(table, seat, _bot(table, seat).choose(table.history.view(seat)), None)]


def _pause(table: Table, haste: Haste) -> float:
    if haste is not Haste.NONE:
        return min(table.pace, HURRIED_PACE) if haste is Haste.HURRY else 0
    return table.pace * (PACES_AFTER_DEAL if len(table.history.rounds[-1]) == 1 else 1)


def _window(table: Table) -> float:
    """How long bots leave people to slap or to ask for a swap, whatever they hold."""
    board, people = table.board, table.people_in
    if board.false_caller is not None and any(seat != board.false_caller for seat in people):
        return SWAP_WINDOW
    return SLAP_WINDOW if board.slapper in people else 0


def _bot(table: Table, seat: Seat) -> bots.Bot:
    return bots.load(table.seats[seat].bot or "")


def _bot_to_act(table: Table) -> Seat | None:
    board = table.board
    for seat in board.returning or [board.turn_of]:
        if seat is not None and table.seats[seat].bot is not None:
            return seat
    return None


def _interjection(table: Table) -> tuple[Seat, Move] | None:
    if table.board.slapper is None and table.board.false_caller is None:
        return None
    for seat in table.still_in:
        if table.seats[seat].bot and (
            move := _bot(table, seat).interject(table.history.view(seat))
        ):
            return seat, move
    return None
