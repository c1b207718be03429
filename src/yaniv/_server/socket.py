"""A table's WebSocket: live updates out, and the same requests as over HTTP in."""

import asyncio
from contextlib import suppress

from msgspec.json import Decoder
from starlette.websockets import WebSocket, WebSocketDisconnect

from yaniv._core.errors import Refusal
from yaniv._core.scoring import Seat
from yaniv._server.messages import (
    Hello,
    Hurry,
    NewMove,
    Ping,
    SayReady,
    SocketMessage,
    error_reply,
    parse,
    to_json,
)
from yaniv._server.room import Room
from yaniv._storage import StorageError
from yaniv._table import requests
from yaniv._table.pacing import Haste
from yaniv._table.wire import Json

HELLO_SECONDS = 10
OUTBOX_LENGTH = 256

_HELLO = Decoder(Hello)
_MESSAGE: Decoder[SocketMessage] = Decoder(SocketMessage)


class Connection:
    """One client. It has its own outbox, and is dropped if it lets that fill up."""

    def __init__(self, socket: WebSocket, seat: Seat | None) -> None:
        self.seat = seat
        self._socket = socket
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue(OUTBOX_LENGTH)
        self._sending = asyncio.create_task(self._send_outbox())

    def send(self, message: Json) -> None:
        try:
            self._outbox.put_nowait(to_json(message))
        except asyncio.QueueFull:
            self._sending.cancel()

    async def serve(self, room: Room) -> None:
        answering = asyncio.create_task(self._answer_for_ever(room))
        room.watch(self)
        try:
            await asyncio.wait([answering, self._sending], return_when=asyncio.FIRST_COMPLETED)
        finally:
            room.unwatch(self)
            answering.cancel()
            self._sending.cancel()

    async def _send_outbox(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # either means that it has closed
            while True:
                await self._socket.send_text((await self._outbox.get()).decode())

    async def _answer_for_ever(self, room: Room) -> None:
        while (data := await _receive(self._socket)) is not None:
            answer: Json = {}
            try:
                message = parse(data, _MESSAGE)
                if isinstance(message, NewMove):
                    answer["id"] = message.id
                # A change that is being stored is seen through, even if this client goes.
                await asyncio.shield(self._obey(room, message))
                answer["type"] = "ok"
            except (Refusal, StorageError) as error:
                answer |= {"type": "error", **error_reply(error)[1]}
            self.send(answer)

    async def _obey(self, room: Room, message: SocketMessage) -> None:
        if isinstance(message, Ping):
            return
        seat = self.seat
        if seat is None:
            raise Refusal("token_needed")
        match message:
            case NewMove(move_id, move, turn):
                await room.submit(lambda table: requests.play(table, seat, move_id, move, turn))
            case SayReady():
                await room.submit(lambda table: requests.ready(table, seat))
            case Hurry(to_end):
                room.hurry(Haste.SKIP if to_end else Haste.HURRY)


async def table_socket(socket: WebSocket) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError):
        # The token comes in a message, since addresses end up in logs.
        data = await asyncio.wait_for(_receive(socket), HELLO_SECONDS)
        if data is None:
            return
        try:
            token = parse(data, _HELLO).token
            room = await socket.app.state.rooms.find(socket.path_params["table"])
            seat = None if token is None else room.table.seat_of(token)
        except (Refusal, StorageError) as error:
            await socket.send_text(to_json({"type": "error", **error_reply(error)[1]}).decode())
            await socket.close()
        else:
            await Connection(socket, seat).serve(room)


async def _receive(socket: WebSocket) -> str | bytes | None:
    """The next message, or None once the client has gone."""
    event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        return None
    return event.get("text") or event.get("bytes") or ""
