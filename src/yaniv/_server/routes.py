"""The HTTP routes for tables."""

import codecs
from typing import TypeVar

from msgspec.json import Decoder
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from yaniv._core.errors import IllegalMove, Refusal
from yaniv._core.rules import Rules
from yaniv._core.scoring import Seat
from yaniv._server.messages import LARGEST_BODY, NewMove, NewSeat, NewTable, parse, to_json
from yaniv._server.room import Room
from yaniv._server.rooms import Rooms
from yaniv._table import requests, wire
from yaniv._table.seating import new_token
from yaniv._table.table import HOST

T = TypeVar("T")

_NEW_TABLE, _NEW_SEAT, _NEW_MOVE = Decoder(NewTable), Decoder(NewSeat), Decoder(NewMove)
_PRIVATE = {"Cache-Control": "no-store"}


def reply(body: wire.Json, status: int = 200) -> Response:
    return Response(to_json(body), status, _PRIVATE, "application/json")


async def create_table(request: Request) -> Response:
    asked, token = await _body(request, _NEW_TABLE), new_token()
    rules = Rules.from_dict(asked.rules or {})
    entries = requests.open_table(asked.name or "", token, rules, asked.bots or [], asked.pace)
    room = await _rooms(request).create(entries)
    invite = f"{request.base_url}#/table/{room.id}"
    return reply({"table": room.id, "seat": HOST, "token": token, "invite": invite}, 201)


async def take_seat(request: Request) -> Response:
    asked, token = await _body(request, _NEW_SEAT), new_token()
    room = await _room(request)
    await room.submit(lambda table: requests.join(table, asked.name or "", token))
    return reply({"seat": room.table.seat_of(token), "token": token}, 201)


async def start(request: Request) -> Response:
    room, seat = await _player(request)
    await room.submit(lambda table: requests.start(table, seat))
    return reply(wire.full_view(room.table, seat))


async def show(request: Request) -> Response:
    room = await _room(request)
    return reply(wire.full_view(room.table, _seat(request, room)))


async def move(request: Request) -> Response:
    room, seat = await _player(request)
    asked = await _body(request, _NEW_MOVE)
    await room.submit(lambda table: requests.play(table, seat, asked.id, asked.move, asked.turn))
    return reply(wire.full_view(room.table, seat))


async def ready(request: Request) -> Response:
    room, seat = await _player(request)
    await room.submit(lambda table: requests.ready(table, seat))
    return reply(wire.full_view(room.table, seat))


async def record(request: Request) -> Response:
    room = await _room(request)
    if room.table.phase == "lobby" and len(room.table.seats) == 1:
        raise IllegalMove("not_started")  # a record of one player would not load
    headers = _PRIVATE | {"Content-Disposition": f'attachment; filename="{room.id}.yaniv"'}
    return Response(wire.record(room.table), 200, headers, "application/toml; charset=utf-8")


ROUTES = [
    Route("/api/tables", create_table, methods=["POST"]),
    Route("/api/tables/{table}", show),
    Route("/api/tables/{table}/seats", take_seat, methods=["POST"]),
    Route("/api/tables/{table}/start", start, methods=["POST"]),
    Route("/api/tables/{table}/moves", move, methods=["POST"]),
    Route("/api/tables/{table}/ready", ready, methods=["POST"]),
    Route("/api/tables/{table}/record", record),
]


def _rooms(request: Request) -> Rooms:
    rooms: Rooms = request.app.state.rooms
    return rooms


async def _room(request: Request) -> Room:
    return await _rooms(request).find(request.path_params["table"])


def _seat(request: Request, room: Room) -> Seat | None:
    """The seat whose token the request carries, or None for a spectator."""
    if "authorization" not in request.headers:
        return None
    scheme, _, token = request.headers["authorization"].partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal("token_needed")
    return room.table.seat_of(token.strip())


async def _player(request: Request) -> tuple[Room, Seat]:
    room = await _room(request)
    seat = _seat(request, room)
    if seat is None:
        raise Refusal("token_needed")
    return room, seat


async def _body(request: Request, decoder: Decoder[T]) -> T:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_BODY:
                raise Refusal("body_too_large", largest=LARGEST_BODY)
    except ClientDisconnect:
        raise Refusal("bad_request", reason="the body was cut short") from None
    return parse(body.removeprefix(codecs.BOM_UTF8).strip() or b"{}", decoder)
