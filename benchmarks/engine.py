"""Turns per CPU-second through `Game`, with a view and its legal moves at every turn."""

import random
import statistics
import time
from collections.abc import Callable

from yaniv import Game, Move, Rules, View, bots

TURNS, RUNS = 50_000, 5


def speed(players: int, rules: Rules, choose: Callable[[View], Move], seed: int) -> float:
    turns, started = 0, time.process_time()
    while turns < TURNS:
        game = Game(["Bot"] * players, rules, seed=seed + turns)
        while not game.is_over:
            seat = game.to_act
            game.play(seat, choose(game.view(seat)))
            turns += 1
    return turns / (time.process_time() - started)


def main() -> None:
    rng = random.Random(1)
    choosers = {name: bots.load(name).choose for name in ("greedy", "careful")}
    choosers["random"] = lambda view: rng.choice(view.legal_moves)
    print(
        f"Median of {RUNS} runs of {TURNS:,} turns, classic rules, the player's thinking included"
    )
    for name, choose in choosers.items():
        for players in 2, 4:
            runs = [speed(players, Rules(), choose, run * 10**7) for run in range(RUNS)]
            print(
                f"{name:8} {players} players {statistics.median(runs):8,.0f} turns per CPU-second"
            )


if __name__ == "__main__":
    main()
