"""The kernel's speed, beside the readable engine and OpenSpiel's gin rummy. Needs Linux.

The arena runs as the real command, so its figures include starting up.
"""

import argparse
import importlib
import json
import os
import random
import statistics
import subprocess
import sys
import time
from importlib.util import find_spec
from typing import NamedTuple

READABLE_ROUNDS = 4000
GIN_RUMMY_SECONDS = 3


class Run(NamedTuple):
    turns: int
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float

    @property
    def speed(self) -> float:
        return self.turns / self.cpu_seconds


def arena(engine: str, rounds: int, jobs: int) -> Run:
    command = [sys.executable, "-m", "yaniv", "arena", "greedy", "greedy", "--players=2", "--json"]
    command += [f"--engine={engine}", f"--rounds={rounds}", f"--jobs={jobs}"]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(command)}")
    return Run(
        json.loads(output)["turns"],
        usage.ru_utime + usage.ru_stime,
        time.perf_counter() - started,
        usage.ru_maxrss / 1024,
    )


def gin_rummy(seed: int) -> float:
    """Random legal actions per CPU-second, driven from Python. A turn takes two or more."""
    game, rng = importlib.import_module("pyspiel").load_game("gin_rummy"), random.Random(seed)
    actions, started = 0, time.process_time()
    while time.process_time() - started < GIN_RUMMY_SECONDS:
        state = game.new_initial_state()
        while not state.is_terminal():
            actions += not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))  # all cards are as likely
    return actions / (time.process_time() - started)


def show(label: str, figures: list[float], unit: str, digits: int = 0) -> None:
    low, median, high = (f"{f(figures):,.{digits}f}" for f in (min, statistics.median, max))
    print(f"{label:38}{median:>11} {unit} ({low} to {high})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20_000_000, help="in each run of the kernel")
    parser.add_argument("--runs", type=int, default=3, help="for each figure")
    options = parser.parse_args()
    if options.rounds < 200 or options.runs < 1:
        parser.error("--rounds must be at least 200, and --runs at least 1")
    rounds, runs, cores = options.rounds, range(options.runs), len(os.sched_getaffinity(0))

    print(f"greedy against greedy, classic rules. Medians of {len(runs)} runs, and their range.")
    arena("kernel", 2, 1)  # compiles it, if nothing has yet
    pairs = [(arena("kernel", rounds, 1), arena("kernel", rounds, cores)) for _ in runs]
    speed = "turns per CPU-second"
    show(f"Kernel, {rounds:,} rounds, 1 core", [one.speed for one, _ in pairs], speed)
    show(f"Kernel, {rounds:,} rounds, {cores} cores", [every.speed for _, every in pairs], speed)
    gains = [one.wall_seconds / every.wall_seconds for one, every in pairs]
    show(f"Speed-up on {cores} cores", gains, "times, by the clock", digits=2)
    short = [arena("kernel", rounds // 100, cores) for _ in runs]
    for size, sized in (rounds // 100, short), (rounds, [every for _, every in pairs]):
        show(f"Peak memory, {size:,} rounds", [run.peak_megabytes for run in sized], "MB")

    readable = [arena("readable", READABLE_ROUNDS, 1).speed for _ in runs]
    show(f"Readable engine, {READABLE_ROUNDS:,} rounds, 1 core", readable, speed)
    if find_spec("pyspiel"):
        speeds = [gin_rummy(run) for run in runs]
        show("OpenSpiel's gin rummy, random play", speeds, "actions per CPU-second")
    else:
        print("To compare with OpenSpiel's gin rummy, run: pip install open_spiel")


if __name__ == "__main__":
    main()
