"""What a round's points would really cost a player, given their total."""

from functools import lru_cache
from typing import NamedTuple

from yaniv._core.rules import Rules
from yaniv._core.scoring import goes_out, reduced

MOST_POINTS = 159
FAR = 50  # a reduction or a limit further off than this makes no difference to a round
# Going out costs the points that were left, and about the round that one would have lasted still.
COST_OF_GOING_OUT = 10


class Stakes(NamedTuple):
    costs: tuple[int, ...]  # by points scored
    need: int  # the fewest points that earn a reduction, or 0 if none is near
    windfall: int  # what that reduction takes off
    room: int  # the fewest points that put the player out, up to FAR


PLAIN = Stakes(tuple(range(MOST_POINTS + 1)), need=0, windfall=0, room=FAR)


@lru_cache(1024)
def stakes_at(total: int, rules: Rules) -> Stakes:
    after = [total, *(reduced(total + points, rules) for points in range(1, MOST_POINTS + 1))]
    room = next((points for points in range(FAR) if goes_out(after[points], rules)), FAR)
    need = next((points for points in range(FAR) if after[points] < total + points), 0)
    going_out = rules.score_limit - total + COST_OF_GOING_OUT
    costs = (going_out if room < FAR and goes_out(new, rules) else new - total for new in after)
    return Stakes(tuple(costs), need, total + need - after[need], room)
