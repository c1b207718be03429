"""What can be asked of a table. Each request gives the entries to store, or is refused."""

from collections.abc import Sequence
from random import SystemRandom

from yaniv._core import dealer, referee
from yaniv._core.cards import spell
from yaniv._core.errors import IllegalMove, Refusal
from yaniv._core.events import MoveEvent, as_move
from yaniv._core.moves import Move
from yaniv._core.rules import MAX_PLAYERS, MIN_PLAYERS, Rules, can_deal, check_table_size
from yaniv._core.scoring import Seat
from yaniv._table.entries import FORMAT, Deal, Entry, Leaving, Opened, Played, Ready
from yaniv._table.seating import seat_bot, seat_person
from yaniv._table.table import HOST, Table

# Nobody can work out the next card from the earlier ones.
rng = SystemRandom()


def open_table(
    name: str, token: str, rules: Rules, bots: Sequence[str], pace: float
) -> list[Entry]:
    _check_room_for(1 + len(bots), rules)
    seats = [seat_person(name, token, [])]
    for bot in bots:
        seats.append(seat_bot(bot, seats))
    return [Opened(FORMAT, rules.to_dict(), pace), *seats]


def join(table: Table, name: str, token: str) -> list[Entry]:
    seated = seat_person(name, token, table.seats)
    if table.phase != "lobby":
        raise Refusal("already_started")
    if len(table.seats) == MAX_PLAYERS:
        raise Refusal("table_full", seats=MAX_PLAYERS)
    _check_room_for(len(table.seats) + 1, table.rules)
    return [seated]


def start(table: Table, seat: Seat) -> list[Entry]:
    if seat != HOST:
        raise Refusal("not_host")
    if table.phase != "lobby":
        return []  # a retry
    check_table_size(table.rules, len(table.seats))
    return deal(table, [])


def play(table: Table, seat: Seat, move_id: str, text: str, turn: int | None) -> list[Entry]:
    if (seat, move_id) in table.move_ids:
        return []
    move = Move.parse(text)
    if table.phase == "lobby":
        raise IllegalMove("not_started")
    if turn not in (None, table.turn):
        raise IllegalMove("stale_turn")
    if table.phase == "between-rounds" and move.kind == "resign":
        return _leave(table, seat, move_id)
    return [played(table, seat, move, move_id)]


def ready(table: Table, seat: Seat) -> list[Entry]:
    if table.phase != "between-rounds" or seat in table.ready:
        return []  # a retry, or the countdown came first
    awaited = set(table.people_in) - table.ready - {seat}
    return [Ready(seat)] if awaited else deal(table, table.leaving)


def played(table: Table, seat: Seat, move: Move, move_id: str | None) -> Played:
    _, (event, *_) = referee.play(table.history.state, seat, move, rng)
    assert isinstance(event, MoveEvent)
    return Played(seat, str(as_move(event)), move_id)


def deal(table: Table, leaving: Sequence[Seat]) -> list[Entry]:
    dealt = dealer.deal(table.board, rng)
    hands = [spell(hand) for hand in dealt.hands]
    resignations = (Played(seat, "resign", None) for seat in leaving)
    return [Deal(dealt.starter, hands, str(dealt.upcard)), *resignations]


def _check_room_for(players: int, rules: Rules) -> None:
    """Refuses if no table this large or larger can be dealt. A fifth player can bring a deck."""
    if not any(can_deal(rules, size) for size in range(players, MAX_PLAYERS + 1)):
        check_table_size(rules, players)


def _leave(table: Table, seat: Seat, move_id: str) -> list[Entry]:
    if seat not in table.still_in:
        raise IllegalMove("player_out")
    others = set(table.people_in) - {seat}
    nobody_to_wait_for = len(table.still_in) == MIN_PLAYERS or (others and others <= table.ready)
    next_round = deal(table, [*table.leaving, seat]) if nobody_to_wait_for else []
    return [Leaving(seat, move_id), *next_round]
