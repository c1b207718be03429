"""The value net: sparse features, then 96 and 32 rectified units, then points a round."""

import numpy as np
from numpy.typing import NDArray

from _prototype.features import LAYOUT
from yaniv.lab._training.compiling import Record, Rows, compiled

WIDE, NARROW = 96, 32
POINTS_PER_UNIT = 10.0
DENSE_SHARE = 0.05  # of the learning rate: every step moves the later layers
ZERO = np.float32(0)

NET = np.dtype(
    [
        ("first", "f4", (LAYOUT.rows, WIDE)),
        ("second", "f4", (NARROW, WIDE)),
        ("second_bias", "f4", NARROW),
        ("third", "f4", NARROW),
        # The last pass through it.
        ("start", "f4", WIDE),
        ("wide", "f4", WIDE),
        ("narrow", "f4", NARROW),
        ("push", "f4", WIDE),
    ]
)


def new_net(rng: np.random.Generator) -> NDArray[np.void]:
    memory = np.zeros(NET.itemsize + 64, np.uint8)
    net = memory[-memory.ctypes.data % 64 :][: NET.itemsize].view(NET)  # on a cache line's edge
    net["first"] = rng.normal(0, 0.02, (LAYOUT.rows, WIDE))
    net["second"] = rng.normal(0, (2 / WIDE) ** 0.5, (NARROW, WIDE))
    net["second_bias"] = 0.1
    net["third"] = rng.normal(0, NARROW**-0.5, NARROW)
    return net


@compiled
def begin(net: Record, rows: Rows) -> None:
    """Sum the features that the next passes have in common."""
    for unit in range(WIDE):
        net.start[unit] = 0
    _add_rows(net, rows, net.start)


@compiled
def _add_rows(net: Record, rows: Rows, sums: NDArray[np.float32]) -> None:
    first, fours = net.first, rows[0] // 4 * 4
    for i in range(1, fours + 1, 4):
        a, b, c, d = first[rows[i]], first[rows[i + 1]], first[rows[i + 2]], first[rows[i + 3]]
        for unit in range(WIDE):
            sums[unit] += a[unit] + b[unit] + c[unit] + d[unit]
    for i in range(fours + 1, rows[0] + 1):
        row = first[rows[i]]
        for unit in range(WIDE):
            sums[unit] += row[unit]


@compiled
def value(net: Record, rows: Rows) -> float:
    """In points, with the features of `begin` and these."""
    wide, out = net.wide, ZERO
    for unit in range(WIDE):
        wide[unit] = net.start[unit]
    _add_rows(net, rows, wide)
    for unit in range(WIDE):
        wide[unit] = max(wide[unit], ZERO)
    for unit in range(NARROW):
        total, weights = net.second_bias[unit], net.second[unit]
        for source in range(WIDE):
            total += weights[source] * wide[source]
        net.narrow[unit] = max(total, ZERO)
        out += net.narrow[unit] * net.third[unit]
    return float(out * POINTS_PER_UNIT)


@compiled
def learn(net: Record, rows: Rows, points: float, rate: float) -> None:
    """One step of gradient descent, toward these points for these features."""
    wide, push = net.wide, net.push
    for unit in range(WIDE):
        net.start[unit] = push[unit] = 0
    error = np.float32((points - value(net, rows)) / POINTS_PER_UNIT)
    sparse_rate, dense_rate = np.float32(rate), np.float32(rate * DENSE_SHARE)
    for unit in range(NARROW):
        if net.narrow[unit] > 0:
            share, weights = error * net.third[unit], net.second[unit]
            net.third[unit] += dense_rate * error * net.narrow[unit]
            net.second_bias[unit] += dense_rate * share
            for source in range(WIDE):
                push[source] += share * weights[source]
                weights[source] += dense_rate * share * wide[source]
    for unit in range(WIDE):
        push[unit] = sparse_rate * push[unit] if wide[unit] > 0 else ZERO
    for i in range(1, rows[0] + 1):
        weights = net.first[rows[i]]
        for unit in range(WIDE):
            weights[unit] += push[unit]
