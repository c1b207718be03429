"""A seat's request for a hint."""

from yaniv._coach.hints import Hint, hint
from yaniv._core.errors import IllegalMove, Refusal
from yaniv._core.scoring import Seat
from yaniv._table.entries import Entry, Hinted
from yaniv._table.table import Table


def ask(table: Table, seat: Seat, turn: int | None) -> tuple[Hint, list[Entry]]:
    """The hint, and the entries to store before it is given. One decision is counted once."""
    if not table.has_hints:
        raise Refusal("hints_off")
    if turn is not None and turn != table.turn:
        raise IllegalMove("stale_turn")
    advice = hint(table.history.view(seat)) if table.phase == "playing" else None
    if advice is None:
        raise IllegalMove("no_move_to_make")
    return advice, [] if table.has_had_hint(seat) else [Hinted(seat)]
