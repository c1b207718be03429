"""Yaniv, the travellers' card game: exact rules under any house rules.

The public names are the ones listed here, in `yaniv.bots` and in `yaniv.records`.
"""

from yaniv._core.cards import Card
from yaniv._core.errors import IllegalMove, MalformedMove, RulesError
from yaniv._core.events import RoundResult
from yaniv._core.game import Game
from yaniv._core.moves import Move
from yaniv._core.rules import Rules
from yaniv._core.view import View

__all__ = [
    "Card",
    "Game",
    "IllegalMove",
    "MalformedMove",
    "Move",
    "RoundResult",
    "Rules",
    "RulesError",
    "View",
]
