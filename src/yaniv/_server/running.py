"""Running the application on a socket, until it is told to stop."""

import gc
import logging
import socket
import sys
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette

from yaniv._server.messages import LARGEST_SOCKET_MESSAGE

PING_SECONDS = 10  # a phone that has lost its signal is noticed within twice this
KEEP_ALIVE_SECONDS = 5


def serve(
    app: Starlette, listener: socket.socket, proxies: list[str] | None = None, drain: float = 0
) -> None:
    """With no list of `proxies`, only one on this machine is believed about clients' addresses."""
    _tune(listener)
    config = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_max_size=LARGEST_SOCKET_MESSAGE,
        ws_per_message_deflate=False,  # costs far more CPU and memory than small messages repay
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
        forwarded_allow_ips=proxies,
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=3,
    )

    class Draining(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            logging.getLogger("yaniv").info("Stopping")
            if drain:
                await app.state.health.drain(drain)
            await super().shutdown(sockets)

    Draining(config).run([listener])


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
