"""Who sits at a table: names and tokens."""

import hashlib
import secrets
from collections.abc import Sequence
from itertools import count

from yaniv import bots
from yaniv._core.errors import Refusal
from yaniv._table.entries import Seated

LONGEST_NAME = 40
# Each has a portrait of its name in web/art/avatars.svg.
BOT_NAMES = ("Momo", "Yak", "Mango", "Gecko", "Chai", "Llama", "Ibex")


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hash_token(token: str) -> str:
    """Tokens are long and random, so a fast hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def seat_person(name: str, token: str, seated: Sequence[Seated]) -> Seated:
    """A person with no name keeps none, and each language has its own word for them."""
    name = " ".join(name.split())
    if len(name) > LONGEST_NAME:
        raise Refusal("name_too_long", longest=LONGEST_NAME)
    return Seated(name and _told_apart(name, seated), hash_token(token), None)


def seat_bot(bot: str, seated: Sequence[Seated]) -> Seated:
    bots.load(bot)  # refuses a name that it does not know
    name = BOT_NAMES[sum(player.bot is not None for player in seated)]
    return Seated(_told_apart(name, seated), None, bot)


def _told_apart(name: str, seated: Sequence[Seated]) -> str:
    taken = {player.name.casefold() for player in seated}
    suffixes = ("" if number == 1 else f" {number}" for number in count(1))
    choices = (name[: LONGEST_NAME - len(suffix)] + suffix for suffix in suffixes)
    return next(choice for choice in choices if choice.casefold() not in taken)
