"""The guided first game: two set-up rounds, which the referee judges like any others.

A table follows the script by position, so a new script needs a new `EDITION`.
"""

from typing import NamedTuple

from yaniv._core.board import Board
from yaniv._core.cards import in_order
from yaniv._core.errors import IllegalMove
from yaniv._core.moves import Move
from yaniv._core.rules import Rules
from yaniv._core.scoring import Seat
from yaniv._table.entries import Deal
from yaniv._table.settings import Settings

EDITION = 1
LEARNER = 0


class Step(NamedTuple):
    move: str  # as in a record, with the card drawn
    topic: str | None = None  # what a move of the learner's teaches: the phrase `learn.TOPIC`

    @property
    def asked(self) -> Move:
        """The move as a player makes it, not knowing what the deck will give."""
        move = Move.parse(self.move)
        return Move(move.kind, move.cards, move.take)


class _Round(NamedTuple):
    deal: Deal
    steps: tuple[Step, ...]  # one for each turn


_ROUNDS = (
    _Round(
        Deal(LEARNER, ["4D 6D 8C 8H KS", "AH 2H 5C JC QH"], "TC"),
        (
            Step("KS / deck X", "discard"),
            Step("QH / deck 7S"),
            Step("8C 8H / deck 9S", "set"),
            Step("JC / deck 3H"),
            Step("4D X 6D / deck 3C", "run"),
            Step("AH 2H 3H / deck TD"),
            Step("9S / AH", "take"),
            Step("TD / deck 6S"),
            Step("call", "call"),
        ),
    ),
    _Round(
        Deal(LEARNER, ["AS 2C 7C 7D 7S", "2D 2S 9H TH JH"], "QC"),
        (
            Step("7C 7D 7S / deck KD", "most"),
            Step("9H TH JH / deck AC"),
            Step("KD / deck AD", "low"),
            Step("call"),
        ),
    ),
)

RULES = Rules(max_rounds=len(_ROUNDS))
SETTINGS = Settings(pace=1.5, hints=False)  # slow enough to follow; the guide shows every move


def next_deal(board: Board) -> Deal:
    return _ROUNDS[board.round].deal


def next_step(board: Board) -> Step | None:
    """None outside a round."""
    return None if board.turn_of is None else _ROUNDS[board.round - 1].steps[board.turns]


def with_its_draw(board: Board, seat: Seat, move: Move) -> Move:
    """A move that the referee allows, with the card set up for it. Refuses one off the script."""
    step = next_step(board)
    if step is None or move.kind == "resign":
        return move
    if seat != board.turn_of:  # a foul, which the rules would take and punish
        raise IllegalMove("not_your_turn")
    asked = step.asked
    if (in_order(move.cards), move.take) != (in_order(asked.cards), asked.take):
        raise IllegalMove("off_lesson", move=str(asked))
    return Move(move.kind, move.cards, move.take, drawn=Move.parse(step.move).drawn)
