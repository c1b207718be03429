"""The two sides of a match. Only here can a bot's name start a command or open a file."""

from pathlib import Path

from yaniv import bots
from yaniv._arena.command_bot import CommandBot
from yaniv._arena.match import ArenaError, Match
from yaniv._core.errors import nearest, quoted
from yaniv._core.scoring import Seat

COMMAND, WEIGHTS, BLIND = "cmd:", "expert:", "expert-blind"


class Side:
    """The bot, or its opponents: who plays, and how long they have taken."""

    def __init__(self, role: str, name: str, timeout: float) -> None:
        self.name, self.title = name, f"The {role} '{name}'"
        self.decisions = self.nanoseconds = 0
        self._experts: dict[Seat, bots.Bot] = {}
        self._command = None
        if name.startswith(COMMAND):
            self._command = CommandBot(name.removeprefix(COMMAND), timeout)

    def bot_for(self, seat: Seat, seed: int) -> bots.Bot:
        if self._command:
            return self._command
        if self.name in bots.names():
            return bots.load(self.name, seed)
        if seat not in self._experts:  # kept, to read the weights only once
            self._experts[seat] = _other_expert(self.name)
        return self._experts[seat]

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
    if not name.startswith(COMMAND) and name not in bots.names():
        _other_expert(name)


def _other_expert(name: str) -> bots.Bot:
    if name != BLIND and not name.startswith(WEIGHTS):
        known = [*bots.names(), BLIND]
        raise ArenaError(
            f"There is no bot {quoted(name)}. Did you mean {nearest(name, known)}? "
            f"A bot is {', '.join(known)}, {WEIGHTS}PATH or {COMMAND}COMMAND."
        )
    from yaniv.bots._expert import Expert

    if name == BLIND:
        return Expert(knows_totals=False)
    try:
        return Expert(Path(name.removeprefix(WEIGHTS)).expanduser())
    except ValueError as error:
        raise ArenaError(str(error)) from None
