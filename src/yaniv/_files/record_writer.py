"""Writes a game's events as a record."""

from collections.abc import Iterator, Sequence

from yaniv._core.cards import spell
from yaniv._core.events import Dealt, Event, MoveEvent, move_text
from yaniv._core.history import History
from yaniv._files import toml

FORMAT = 1


def write_record(players: Sequence[str], history: History, *, with_last_round: bool) -> str:
    lines = [f"format = {FORMAT}", f"players = {toml.write(players)}"]
    if any(history.opening_totals):
        lines.append(f"totals = {toml.write(history.opening_totals)}")
    # Every option, so that a record never depends on what the defaults are.
    options = history.state.board.rules.to_dict()
    lines += ["", "[rules]", *(f"{name} = {toml.write(value)}" for name, value in options.items())]
    for events in history.rounds if with_last_round else history.rounds[:-1]:
        lines += _round_lines(events)
    return "\n".join(lines) + "\n"


def _round_lines(events: list[Event]) -> Iterator[str]:
    yield from ("", "[[rounds]]")
    for event in events:
        if isinstance(event, Dealt):
            yield f"starter = {event.starter}"
            yield f"hands = {toml.write([spell(hand) for hand in event.hands])}"
            yield f"upcard = {toml.write(event.upcard)}"
            yield "moves = ["
        elif isinstance(event, MoveEvent):
            yield f"  {toml.write(f'{event.seat}: {move_text(event)}')},"
    yield "]"
