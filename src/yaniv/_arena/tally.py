"""Sums over deals, and the estimates that they give.

The sums are whole numbers, so the order in which workers add them changes nothing.
"""

from math import sqrt
from operator import add
from typing import NamedTuple

POINT = 420  # can be shared evenly by up to seven opponents
WIN = 840  # can be shared evenly by up to eight winners


class Tally(NamedTuple):
    """A deal gives m, the margin in POINTs; r, the rounds that the bot was in; and w, its WINs."""

    deals: int = 0
    rounds: int = 0
    turns: int = 0  # discards and calls
    m: int = 0
    mm: int = 0
    r: int = 0
    rr: int = 0
    mr: int = 0
    w: int = 0
    ww: int = 0
    # The readable engine also times each side.
    bot_decisions: int = 0
    bot_nanoseconds: int = 0
    opponent_decisions: int = 0
    opponent_nanoseconds: int = 0

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*map(add, self, other))


class Estimate(NamedTuple):
    mean: float
    half_width: float | None  # of the 95% interval; a single deal gives none


def margin(tally: Tally) -> Estimate:
    """Points a round. Games differ in length, so it is a ratio, with a ratio's interval."""
    m, r = tally.m, tally.r
    # The sum of the deals' squared residuals, (m_i - r_i * m / r)², times r² to keep it whole.
    residuals = tally.mm * r * r - 2 * tally.mr * m * r + tally.rr * m * m
    return _estimate(m, r * POINT, residuals / (r * r), tally.deals)


def win_rate(tally: Tally, players: int) -> Estimate:
    residuals = (tally.ww * tally.deals - tally.w * tally.w) / tally.deals
    return _estimate(tally.w, tally.deals * players * WIN, residuals, tally.deals)


def _estimate(total: int, divisor: int, residuals: float, deals: int) -> Estimate:
    if deals < 2:
        return Estimate(total / divisor, None)
    error = sqrt(residuals * deals / (deals - 1)) / divisor
    return Estimate(total / divisor, _student(deals - 1) * error)


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t: a table, then Fisher's series, good to 0.1%."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return 1.959964 + 2.372271 / freedom + 2.822499 / freedom**2 + 2.555850 / freedom**3
