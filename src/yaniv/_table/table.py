"""A table is a fold over its log."""

from typing import Literal

from yaniv._core.board import Board
from yaniv._core.cards import Card, parse_cards
from yaniv._core.errors import Refusal
from yaniv._core.events import Dealt, Event
from yaniv._core.history import History
from yaniv._core.moves import Move
from yaniv._core.rules import Rules
from yaniv._core.scoring import Seat
from yaniv._core.state import opening_state
from yaniv._table.entries import FORMAT, Deal, Entry, Leaving, Opened, Played, Ready, Seated
from yaniv._table.seating import hash_token

Phase = Literal["lobby", "playing", "between-rounds", "over"]

HOST = 0


class Table:
    """Only `apply` changes a table, so that it can wait until an entry is safely stored."""

    def __init__(self) -> None:
        self.rules = Rules()
        self.pace = 0.0
        self.seats: list[Seated] = []
        self.history = History(opening_state(self.rules, 0))
        self.length = 0  # of the log
        # What a move answers. Slaps, swaps and returns leave it alone, so they void no other move.
        self.turn = 0
        self.moved_at = 0.0
        self.ready: set[Seat] = set()
        self.leaving: list[Seat] = []
        self.move_ids: set[tuple[Seat, str]] = set()

    @property
    def board(self) -> Board:
        return self.history.state.board

    @property
    def phase(self) -> Phase:
        board = self.board
        if board.standing.winners:
            return "over"
        if board.turn_of is not None:
            return "playing"
        return "between-rounds" if board.round else "lobby"

    @property
    def still_in(self) -> list[Seat]:
        return [seat for seat in self.board.standing.still_in if seat not in self.leaving]

    @property
    def people_in(self) -> list[Seat]:
        return [seat for seat in self.still_in if self.seats[seat].bot is None]

    def seat_of(self, token: str) -> Seat:
        wanted = hash_token(token)
        for seat, player in enumerate(self.seats):
            if player.token_hash == wanted:
                return seat
        raise Refusal("bad_token")

    def apply(self, entry: Entry, at: float) -> list[Event]:
        """Take in the log's next entry, and return what it did in the game, with nothing hidden."""
        events: list[Event] = []
        match entry:
            case Played(seat, move, move_id):
                events = self._play(seat, Move.parse(move))
                self.moved_at = at
                if move_id is not None:
                    self.move_ids.add((seat, move_id))
            case Deal(starter, hands, upcard):
                dealt = Dealt(starter, tuple(map(parse_cards, hands)), Card(upcard))
                self.history.replay_deal(dealt)
                self.turn, self.moved_at = self.turn + 1, at
                self.ready, self.leaving, events = set(), [], [dealt]
            case Ready(seat):
                self.ready.add(seat)
            case Leaving(seat, move_id):
                self.leaving.append(seat)
                self.move_ids.add((seat, move_id))
            case Seated():
                self.seats.append(entry)
                self.history = History(opening_state(self.rules, len(self.seats)))
            case Opened(format, rules, pace):
                if format != FORMAT:
                    raise ValueError(f"the log has format {format}, not {FORMAT}")
                self.rules, self.pace = Rules.from_dict(rules), pace
        self.length += 1
        return events

    def _play(self, seat: Seat, move: Move) -> list[Event]:
        before = self.board
        events = self.history.replay_move(seat, move)
        self.turn += (self.board.turns, self.board.turn_of) != (before.turns, before.turn_of)
        return events
