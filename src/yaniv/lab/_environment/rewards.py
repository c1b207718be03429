"""What each seat gets when its episode ends. Seats whose episodes go on are left out."""

from yaniv._core.events import CalledFalsely
from yaniv._core.history import History
from yaniv._core.scoring import Seat


def for_round(history: History) -> dict[Seat, float]:
    """The opponents' mean points less the seat's own, once the round is over."""
    board = history.state.board
    if board.turn_of is not None:
        return {}
    rules, players = board.rules, len(board.sizes)
    # A round that false calls leave with one player is not scored.
    points = [scored or 0 for scored in board.result.points] if board.result else [0] * players
    if rules.false_call == "eliminate":
        # Being put out scores nothing, and must not be the cheap way out of a bad hand.
        for event in history.rounds[-1]:
            if isinstance(event, CalledFalsely):
                points[event.seat] = rules.hand_value(event.shown) + rules.asaf_penalty
    return {seat: (sum(points) - own) / (players - 1) - own for seat, own in enumerate(points)}


def for_game(history: History) -> dict[Seat, float]:
    """1 for a winner, and -1 for a seat that can no longer be one."""
    standing = history.state.board.standing
    finished = range(len(standing.totals)) if standing.winners else standing.out
    return {seat: 1.0 if seat in standing.winners else -1.0 for seat in finished}
