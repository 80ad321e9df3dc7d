"""The life of every server peer: a free loopback port, one line of stdout that names it,
and an exit when stdin closes."""

import json
import os
import socket
import sys
import threading
from collections.abc import Awaitable, Callable

import uvicorn

# Each framework has its own types for an ASGI app's arguments.
ASGIApp = Callable[..., Awaitable[None]]


def serve(make_app: Callable[[str], ASGIApp]) -> None:
    """Serves the app that `make_app` builds for the server's origin."""
    listener = socket.create_server(("127.0.0.1", 0))
    origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
    server = uvicorn.Server(uvicorn.Config(make_app(origin), log_level="warning"))
    announce(origin)
    server.run([listener])


def announce(origin: str) -> None:
    """Prints the origin of a listening socket, and ties the process to its stdin."""
    threading.Thread(target=exit_when_stdin_closes, daemon=True).start()
    print(json.dumps({"url": origin}, separators=(",", ":")), flush=True)


def exit_when_stdin_closes() -> None:
    while os.read(sys.stdin.fileno(), 4096):
        pass
    # A graceful shutdown would wait for open streams and for tasks that never end.
    os._exit(0)
