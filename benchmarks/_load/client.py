"""Just enough HTTP and WebSocket, so that one client costs less CPU than the server it loads."""

import asyncio
import socket
from collections.abc import Callable
from typing import Any, cast

import msgspec
from websockets.frames import Frame, Opcode

Json = dict[str, Any]

HOST = "127.0.0.1"
_UPGRADE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)


async def post(port: int, path: str, body: Json) -> Json:
    content = msgspec.json.encode(body)
    reader, writer = await asyncio.open_connection(HOST, port)
    headers = f"Host: {HOST}\r\nConnection: close\r\nContent-Length: {len(content)}\r\n"
    writer.write(f"POST {path} HTTP/1.1\r\n{headers}\r\n".encode() + content)
    head, _, reply = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    if not head.startswith(b"HTTP/1.1 2"):
        raise RuntimeError(f"POST {path} was refused: {reply!r}")
    return msgspec.json.decode(reply, type=Json)


class Socket(asyncio.Protocol):
    """Hands each message to `hear`, and None when the server hangs up."""

    transport: asyncio.Transport

    def __init__(self, hear: Callable[[bytes | None], None]) -> None:
        self._hear, self._unread = hear, b""
        self._upgraded: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def open(self, port: int, path: str, receive_buffer: int | None = None) -> None:
        loop, raw = asyncio.get_running_loop(), socket.socket()
        raw.setblocking(False)
        if receive_buffer:
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        await loop.sock_connect(raw, (HOST, port))
        await loop.create_connection(lambda: self, sock=raw)
        self.transport.write(f"GET {path} HTTP/1.1\r\nHost: {HOST}\r\n{_UPGRADE}\r\n".encode())
        await self._upgraded

    def say(self, message: Json) -> None:
        self._send(Opcode.TEXT, msgspec.json.encode(message))

    def close(self) -> None:
        self._hear = lambda message: None
        self.transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, error: Exception | None) -> None:
        if not self._upgraded.done():
            self._upgraded.set_exception(ConnectionError("the socket was refused"))
        self._hear(None)

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        if not self._upgraded.done():
            if not data.startswith(b"HTTP/1.1 101") or b"\r\n\r\n" not in data:
                self._unread = data
                return
            data = data.partition(b"\r\n\r\n")[2]
            self._upgraded.set_result(None)
        while len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            opcode, payload, data = data[0] & 15, data[start:end], data[end:]
            if opcode == Opcode.TEXT:
                self._hear(payload)
            elif opcode == Opcode.PING:
                self._send(Opcode.PONG, payload)
        self._unread = data

    def _send(self, opcode: Opcode, payload: bytes) -> None:
        self.transport.write(Frame(opcode, payload).serialize(mask=True))
