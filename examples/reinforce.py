"""Learn Yaniv from nothing against a built-in bot, by REINFORCE in NumPy alone.

Run it with the lab extra installed: python examples/reinforce.py [--rounds N]
"""

import argparse
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yaniv.lab import yaniv_v0

Array = NDArray[Any]

OPPONENT = "greedy"
BATCH = 20  # rounds for each update
STEP = 0.3

# What each action is: its verb, and the rank of its card if it has one.
VERBS = np.array([name.split()[0] for name in yaniv_v0.ACTIONS])
CARD_RANKS = np.array([card.rank for card in yaniv_v0.CARDS])
RANK_OF = {str(card): card.rank for card in yaniv_v0.CARDS}
RANKS = np.array([RANK_OF.get(name.split()[-1], 0) for name in yaniv_v0.ACTIONS])
FEATURES = 8


def features(seen: Array, fields: dict[str, slice], actions: Array) -> Array:
    """A row for each open action."""
    held = np.bincount(CARD_RANKS, seen[fields["hand"]])[RANKS[actions]]
    has_laid = seen[fields["picked"]].any()
    worth = (np.minimum(RANKS[actions], 10) - 5) / 5
    lay, take, call = (VERBS[actions] == verb for verb in ("lay", "take", "call"))
    rows = [
        lay * worth,
        lay * (held > 1),  # it has a partner in the hand
        lay * has_laid,  # it lengthens a set or a run
        take,
        take * worth,
        take * (held > 0),  # it makes a pair
        call,
        call * seen[fields["sizes"]][1],  # the opponent's cards
    ]
    return np.array(rows, float).T


def play_round(env: Any, weights: Array, rng: np.random.Generator) -> tuple[float, Array]:
    """The learner's margin, and the gradient of the log-probability of all that it did."""
    env.reset(seed=rng.integers(2**32))
    margin, gradient = 0.0, np.zeros(FEATURES)
    for agent in env.agent_iter():
        if agent != "player_0":
            env.step(env.bot_action(OPPONENT))
            continue
        observation, margin, is_over, _, _ = env.last()
        if is_over:
            env.step(None)
            continue
        actions = np.flatnonzero(observation["action_mask"])
        rows = features(observation["observation"], env.fields, actions)
        odds = np.exp(rows @ weights)
        chances = odds / odds.sum()
        choice = rng.choice(len(actions), p=chances)
        gradient += rows[choice] - chances @ rows
        env.step(actions[choice])
    return margin, gradient


def train(rounds: int, seed: int) -> None:
    env, rng = yaniv_v0.env(players=2), np.random.default_rng(seed)
    weights, squares = np.zeros(FEATURES), np.full(FEATURES, 1e-8)
    recent: list[float] = []
    for played in range(BATCH, rounds + 1, BATCH):
        batch = [play_round(env, weights, rng) for _ in range(BATCH)]
        margins, gradients = map(np.array, zip(*batch, strict=True))
        slope = (margins - margins.mean()) @ gradients
        squares += 0.1 * (slope**2 - squares)  # RMSProp
        weights += STEP * (1 - played / rounds) * slope / np.sqrt(squares)
        recent.extend(margins)
        if 2 * len(recent) >= played or played + BATCH > rounds:  # each time the rounds double
            print(f"{played:6} rounds: {np.mean(recent):+5.1f} points a round against {OPPONENT}")
            recent.clear()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2560)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.rounds < BATCH or options.seed < 0:
        parser.error(f"--rounds must be at least {BATCH}, and --seed at least 0")
    train(options.rounds, options.seed)
