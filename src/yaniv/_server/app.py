"""The web application, and running it on a socket."""

import asyncio
import gc
import logging
import socket
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from yaniv._core.errors import Refusal
from yaniv._server.limits import REQUESTS, Limits, address_of
from yaniv._server.messages import LARGEST_SOCKET_MESSAGE, error_reply
from yaniv._server.orders import Server
from yaniv._server.review_routes import REVIEW_ROUTES
from yaniv._server.reviewers import Reviewers
from yaniv._server.rooms import Rooms
from yaniv._server.routes import ROUTES, reply
from yaniv._server.site import site_routes
from yaniv._server.socket import table_socket
from yaniv._storage import Log, StorageError

SWEEP_SECONDS = 60
PING_SECONDS = 10  # a phone that has lost its signal is noticed within twice this


def create_app(log: Log, lan_url: str | None = None) -> Starlette:
    server = Server(Rooms(log), Limits(), lan_url)

    async def sweep_for_ever() -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            server.rooms.drop_idle(time.monotonic())
            server.limits.forget_idle()

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        sweeper = asyncio.create_task(sweep_for_ever())
        yield
        sweeper.cancel()
        await server.rooms.close()

    app = Starlette(
        routes=[
            *ROUTES,
            *REVIEW_ROUTES,
            WebSocketRoute("/api/tables/{table}/socket", table_socket),
            Route("/healthz", _health),
            *site_routes(),
        ],
        middleware=[Middleware(Gate, server.limits)],
        exception_handlers=dict.fromkeys([Refusal, StorageError, HTTPException], _refuse),
        lifespan=lifespan,
    )
    app.state.server, app.state.reviewers = server, Reviewers()
    return app


def serve(app: ASGIApp, listener: socket.socket) -> None:
    _tune(listener)
    config = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_max_size=LARGEST_SOCKET_MESSAGE,
        ws_per_message_deflate=False,  # costs far more CPU and memory than small messages repay
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=3,
    )
    logging.getLogger("uvicorn.error").addFilter(_is_worth_logging)
    uvicorn.Server(config).run([listener])


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """A client that sends broken text is hung up on, and must not be able to fill the log."""
    return not str(record.msg).startswith("Invalid UTF-8 sequence")


def _tune(listener: socket.socket) -> None:
    """Accepted sockets inherit the listener's options."""
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or small replies wait 40 ms
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65_536)  # bounds a stalled client
    if sys.platform == "linux":  # lets go of one that never reads again
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 60_000)
    if sys.platform != "win32":
        import resource

        # The usual limit of 1,024 open files is about as many sockets.
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    # A full collection stops every table, and finds little: games make no cycles.
    gc.freeze()
    gc.set_threshold(5000, 10, 1000)


class Gate:
    """Turns away other sites' pages, and addresses that ask too often."""

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._limits = app, limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        try:
            if scope["type"] != "lifespan":
                self._check(HTTPConnection(scope))
        except Refusal as refusal:
            app = _error_response(refusal) if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send)

    def _check(self, connection: HTTPConnection) -> None:
        headers = connection.headers
        if "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host"):
            raise Refusal("foreign_origin")
        if connection.scope["path"].startswith("/api/"):
            self._limits.charge(REQUESTS, address_of(connection))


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
    if isinstance(error, Refusal) and error.code == "too_fast":
        response.headers["Retry-After"] = str(error.params["seconds"])
    return response
