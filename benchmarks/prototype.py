"""Trains a plain self-play net, and measures it against `careful` and the expert on the kernel."""

import argparse
import sys
import time
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from _prototype.match import CAREFUL, EXPERT, PLAIN_NET, margin
from _prototype.net import NET, new_net
from _prototype.player import STAGE, train
from numpy.typing import NDArray

from yaniv.bots._expert import weights

PRACTICE = 4_000_000  # rounds, which take about 400 CPU-seconds
PROGRESS_EVERY = 100 * STAGE
MATCHES = {
    "The plain net against careful": (PLAIN_NET, CAREFUL),
    "The expert against careful": (EXPERT, CAREFUL),
    "The expert against the plain net": (EXPERT, PLAIN_NET),
}


def trained(seed: int, practice: int, kept: Path | None) -> NDArray[np.void]:
    """The net from this file if there is one, or else a new one, which is saved there."""
    rng, recipe = np.random.default_rng(seed), f"seed {seed}, {practice} rounds"
    net = new_net(rng)
    if kept and kept.exists():
        net[...] = read(kept, recipe)
        return net
    if kept and not kept.parent.is_dir():
        sys.exit(f"{kept.parent} is not a folder")
    start = time.process_time()
    for done in train(net, rng, practice):
        if done % PROGRESS_EVERY == 0 or done == practice:
            seconds = time.process_time() - start
            print(f"{done:,} of {practice:,} rounds, {seconds:.0f} CPU-seconds", file=sys.stderr)
    if kept:
        with kept.open("wb") as file:
            np.savez(file, recipe=recipe, net=net)
    return net


def read(path: Path, recipe: str) -> NDArray[np.void]:
    try:
        with path.open("rb") as file, np.load(file) as saved:
            found = str(saved["recipe"])
            net: NDArray[np.void] = saved["net"]
    except (ValueError, KeyError, EOFError, TypeError, BadZipFile):
        sys.exit(f"{path} is not a net from this benchmark")
    if found != recipe or net.dtype != NET:
        sys.exit(f"{path} holds another net ({found}). Delete it, or name another file.")
    return net


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2026, help="of the net and of the deals")
    parser.add_argument("--practice", type=int, default=PRACTICE, help="rounds of self-play")
    parser.add_argument("--rounds", type=int, default=200_000, help="of each match")
    parser.add_argument("--weights", type=Path, default=weights.SHIPPED, help="the expert's")
    parser.add_argument("--keep", type=Path, help="a file to save the net in, and to reuse it from")
    arguments = parser.parse_args()
    if arguments.seed < 0 or arguments.practice < 1 or arguments.rounds < 4:
        parser.error("--seed must be at least 0, --practice at least 1 and --rounds at least 4")
    try:
        weights.read(arguments.weights)
        net = trained(arguments.seed, arguments.practice, arguments.keep)
    except (weights.WeightsError, OSError) as error:
        sys.exit(str(error))
    for name, sides in MATCHES.items():
        mean, half_width = margin(sides, net, arguments.weights, arguments.rounds, arguments.seed)
        print(f"{name}: {mean:+.2f} ± {half_width:.2f} points a round", flush=True)


if __name__ == "__main__":
    main()
