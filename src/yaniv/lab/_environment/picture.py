"""The table as text, for whoever runs the environment: every hand lies open."""

from collections.abc import Sequence

from yaniv._core.cards import spell
from yaniv._core.state import State
from yaniv.lab._environment.actions import Decision


def picture(state: State, agents: Sequence[str], decision: Decision | None) -> str:
    board = state.board
    lines = [f"Round {board.round}, deck {board.deck}, offer {spell(board.offer.cards)}"]
    for seat, (agent, hand) in enumerate(zip(agents, state.hands, strict=True)):
        held = f"{spell(hand)} ({board.rules.hand_value(hand)})"
        if seat in board.standing.out and not hand:
            held = "out"
        mark = " "
        if decision and decision.view.seat == seat:
            mark = ">"
            held += f", picked {spell(decision.picked)}" if decision.picked else ""
        lines.append(f"{mark} {agent}  total {board.standing.totals[seat]:<3}  {held}")
    if board.result:
        lines.append(f"{board.result.ending.capitalize()}: {agents[board.result.winner]} wins it")
    if board.standing.winners:
        lines.append(f"Game won by {', '.join(agents[seat] for seat in board.standing.winners)}")
    return "\n".join(lines)
