"""The entries of a table's log. These names and fields are a stored format: only add to them."""

from dataclasses import dataclass
from typing import Any

FORMAT = 1


@dataclass(frozen=True)
class Opened:
    format: int
    rules: dict[str, Any]  # every option, so that the table never depends on the defaults
    pace: float


@dataclass(frozen=True)
class Seated:
    name: str
    token_hash: str | None  # a person's
    bot: str | None


@dataclass(frozen=True)
class Deal:
    starter: int
    hands: list[str]
    upcard: str


@dataclass(frozen=True)
class Played:
    seat: int
    move: str  # as in a record, with the cards drawn
    id: str | None  # the client's, to recognise a retry


@dataclass(frozen=True)
class Ready:
    seat: int


@dataclass(frozen=True)
class Leaving:
    """A resignation between rounds. It is played as the next round's first move."""

    seat: int
    id: str


Entry = Opened | Seated | Deal | Played | Ready | Leaving

_TYPES: dict[str, type[Entry]] = {
    "opened": Opened,
    "seated": Seated,
    "deal": Deal,
    "played": Played,
    "ready": Ready,
    "leaving": Leaving,
}
_NAMES = {kind: name for name, kind in _TYPES.items()}


def encode(entry: Entry, at: float) -> dict[str, Any]:
    return {"type": _NAMES[type(entry)], "at": at, **vars(entry)}


def decode(stored: dict[str, Any]) -> tuple[Entry, float]:
    fields = dict(stored)
    kind, at = _TYPES[fields.pop("type")], fields.pop("at")
    return kind(**fields), at
