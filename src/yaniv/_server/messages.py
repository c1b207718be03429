"""The shapes of what clients send, and of the errors that they get back."""

import logging
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from yaniv._core.errors import IllegalMove, MalformedMove, Refusal
from yaniv._storage import StorageError
from yaniv._table.pacing import DEFAULT_PACE
from yaniv._table.wire import Json

T = TypeVar("T")

LARGEST_BODY = 16_384
LARGEST_SOCKET_MESSAGE = 4096

_STATUS = {
    "bad_token": 401,
    "token_needed": 401,
    "not_host": 403,
    "foreign_origin": 403,
    "no_such_table": 404,
    "no_such_route": 404,
    "wrong_method": 405,
    "already_started": 409,
    "table_full": 409,
    "body_too_large": 413,
    "not_stored": 503,
    "table_unreadable": 503,
}


class Message(Struct, forbid_unknown_fields=True):
    pass


class NewTable(Message):
    name: str | None = None
    rules: dict[str, Any] | None = None
    bots: list[str] | None = None
    pace: Annotated[float, Meta(ge=0, le=5)] = DEFAULT_PACE


class NewSeat(Message):
    name: str | None = None


class NewMove(Message, tag="move"):
    id: Annotated[str, Meta(min_length=1, max_length=100)]
    move: str
    turn: int | None = None


class Hello(Message, tag="hello"):
    token: str | None = None


class SayReady(Message, tag="ready"):
    pass


class Hurry(Message, tag="hurry"):
    to_end: bool = False


class Ping(Message, tag="ping"):
    pass


SocketMessage = NewMove | SayReady | Hurry | Ping


def parse(data: bytes | str, decoder: msgspec.json.Decoder[T]) -> T:
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal("bad_request", reason=str(error)[:200]) from None


def error_reply(error: Refusal | StorageError) -> tuple[int, Json]:
    """The HTTP status and the body for an error."""
    if isinstance(error, StorageError):
        logging.getLogger("yaniv").error("The database failed: %s", error)
        error = Refusal("not_stored")
    refused_by_rules = isinstance(error, IllegalMove) and not isinstance(error, MalformedMove)
    status = _STATUS.get(error.code, 409 if refused_by_rules else 400)
    return status, {"error": {"code": error.code, "message": str(error), "params": error.params}}


def to_json(value: Json) -> bytes:
    return msgspec.json.encode(value, enc_hook=str)  # an error's parameter may be a Card
