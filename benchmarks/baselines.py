"""How many points a round `careful` wins from `greedy`, two players, classic rules.

Each deal is played twice, with the bots in each other's seats, which cancels much of the luck.
"""

import statistics

from yaniv import Game, bots

ROUNDS = 20_000


def margin(seed: int, careful_seat: int) -> int:
    """Greedy's points less careful's, in one round."""
    game = Game(["North", "South"], seed=seed)
    players = {careful_seat: bots.load("careful"), 1 - careful_seat: bots.load("greedy")}
    while (seat := game.to_act) is not None and not game.rounds:
        game.play(seat, players[seat].choose(game.view(seat)))
    return game.totals[1 - careful_seat] - game.totals[careful_seat]


def main() -> None:
    deals = [(margin(seed, 0) + margin(seed, 1)) / 2 for seed in range(ROUNDS // 2)]
    half_width = 1.96 * statistics.stdev(deals) / len(deals) ** 0.5
    print(
        f"careful beats greedy by {statistics.mean(deals):.2f} ± {half_width:.2f} points a round "
        f"(95% interval, {ROUNDS:,} duplicate rounds)"
    )


if __name__ == "__main__":
    main()
