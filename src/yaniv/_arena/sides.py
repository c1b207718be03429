"""The two sides of a match. Only here can a bot's name start a command or open a file."""

import re
from pathlib import Path

from yaniv import bots
from yaniv._arena.command_bot import CommandBot, from_home
from yaniv._arena.match import ArenaError, Match
from yaniv._core.errors import nearest, quoted
from yaniv.bots._expert import Expert

COMMAND, WEIGHTS, BLIND = "cmd:", "expert:", "expert-blind"


class Side:
    """The bot, or its opponents: who plays, and how long they have taken."""

    def __init__(self, role: str, name: str, timeout: float) -> None:
        self.name, self.title = name, f"The {role} '{name}'"
        self.decisions = self.nanoseconds = 0
        self._command = None
        if name.startswith(COMMAND):
            self._command = CommandBot(name.removeprefix(COMMAND), timeout)

    def new_bot(self, seed: int) -> bots.Bot:
        return self._command or _named_bot(self.name, seed)

    def last_words(self) -> list[str]:
        """Stop a bot that has gone wrong, and give the lines that may explain why."""
        return self._command.last_words() if self._command else []

    def stop(self) -> None:
        if self._command:
            self._command.stop()


def sides_of(match: Match) -> tuple[Side, Side]:
    return Side("bot", match.bot, match.timeout), Side("opponent", match.opponent, match.timeout)


def check_bot(name: str) -> None:
    """Refuse an unknown name, or weights that can't be read, before anything is started."""
    if not name.startswith(COMMAND):
        _named_bot(name, seed=0)


def _named_bot(name: str, seed: int) -> bots.Bot:
    if name in bots.names():
        return bots.load(name, seed)
    if name == BLIND:
        return Expert(knows_totals=False)
    if name.startswith(WEIGHTS):
        try:
            return Expert(Path(from_home(name.removeprefix(WEIGHTS))))
        except ValueError as error:
            raise ArenaError(str(error)) from None
    known = [*bots.names(), BLIND]
    if name.endswith(".weights"):
        meant = WEIGHTS + name
    else:
        meant = COMMAND + name if re.search(r"\S[ ./\\]+\S", name) else nearest(name, known)
    raise ArenaError(
        f"There is no bot {quoted(name)}. Did you mean {quoted(meant)}? "
        f"A bot is {', '.join(known)}, {WEIGHTS}PATH or {COMMAND}COMMAND."
    )
