"""The web application, and running it on a socket."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from yaniv._core.errors import Refusal
from yaniv._server.messages import LARGEST_SOCKET_MESSAGE, error_reply
from yaniv._server.rooms import Rooms
from yaniv._server.routes import ROUTES, reply
from yaniv._server.site import site_routes
from yaniv._server.socket import table_socket
from yaniv._storage import Log, StorageError


def create_app(log: Log) -> Starlette:
    rooms = Rooms(log)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        sweeper = asyncio.create_task(rooms.sweep_for_ever())
        yield
        sweeper.cancel()
        await rooms.close()

    app = Starlette(
        routes=[
            *ROUTES,
            WebSocketRoute("/api/tables/{table}/socket", table_socket),
            Route("/healthz", _health),
            *site_routes(),
        ],
        middleware=[Middleware(SameOrigin)],
        exception_handlers=dict.fromkeys([Refusal, StorageError, HTTPException], _refuse),
        lifespan=lifespan,
    )
    app.state.rooms = rooms
    return app


def serve(log: Log, listener: socket.socket) -> None:
    config = uvicorn.Config(
        create_app(log),
        ws="websockets-sansio",
        ws_max_size=LARGEST_SOCKET_MESSAGE,
        ws_per_message_deflate=False,  # costs far more CPU and memory than small messages repay
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=3,
    )
    uvicorn.Server(config).run([listener])


class SameOrigin:
    """Keeps other sites' pages from using the server through a visitor's browser."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] != "lifespan":
            headers = Headers(scope=scope)
            if "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host"):
                is_http = scope["type"] == "http"
                app = _error_response(Refusal("foreign_origin")) if is_http else WebSocketClose()
        await app(scope, receive, send)


async def _health(request: Request) -> Response:
    return reply({"status": "ok"})


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal | StorageError):
        return _error_response(error)
    assert isinstance(error, HTTPException)
    code = "wrong_method" if error.status_code == 405 else "no_such_route"
    response = _error_response(Refusal(code))
    response.headers.update(error.headers or {})
    return response


def _error_response(error: Refusal | StorageError) -> Response:
    status, body = error_reply(error)
    response = reply(body, status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
