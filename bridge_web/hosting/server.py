"""The default server: Tornado holds the connections, and one thread runs the app."""

import asyncio
import logging
import signal
import socket
import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.wsgi import WSGIContainer

from .network import BACKLOG

LIMITS: dict[str, Any] = {
    "max_header_size": 32 * 1024,
    # The game words the 413 for bodies from 16 KB up to this size.
    "max_body_size": 128 * 1024,
    "max_buffer_size": 256 * 1024,
    # A client has this many seconds to send a request's head, and then its body.
    "idle_connection_timeout": 20,
    "body_timeout": 8,
}
LONGEST_STOP_SECONDS = 10
QUIET_SECONDS = 0.5


class Answerer:
    """Runs the app for Tornado, and keeps what a stop needs to know."""

    def __init__(self, app: WSGIApplication) -> None:
        self.app = app
        self.is_stopping = False
        self.has_answered = threading.Event()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            if self.is_stopping:
                # This tells the client to send nothing more on its connection.
                headers = [*headers, ("Connection", "close")]
            return start_response(status, headers, exc_info)

        self.has_answered.set()
        # Tornado has read the whole body, so Werkzeug may read a chunked one too.
        environ["wsgi.input_terminated"] = True
        chunks: Any = self.app(environ, start)
        # Under a crowd, an answer waits its turn to be sent. As bytes alone, it takes less memory.
        with closing(chunks):
            return [b"".join(chunks)]


async def serve(app: WSGIApplication, listener: socket.socket) -> None:
    """Serve until Ctrl-C or SIGTERM, then answer the requests that have arrived."""
    # The access log would hold players' links.
    logging.getLogger("tornado.access").disabled = True
    answerer = Answerer(app)
    worker = ThreadPoolExecutor(1)
    server = HTTPServer(WSGIContainer(answerer, worker), **LIMITS)
    server.add_socket(listener)

    await _stop_signal()
    answerer.is_stopping = True
    _accept_waiting_connections(server, listener)
    server.stop()
    await _quiet(answerer, worker)
    await server.close_all_connections()


async def _stop_signal() -> None:
    loop = asyncio.get_running_loop()
    stopping = asyncio.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: loop.call_soon_threadsafe(stopping.set))
    await stopping.wait()


def _accept_waiting_connections(server: HTTPServer, listener: socket.socket) -> None:
    """Their requests have arrived too, and closing the listener would lose them."""
    for _ in range(BACKLOG):
        try:
            connection, address = listener.accept()
        except OSError:
            return
        stream = IOStream(connection, max_buffer_size=LIMITS["max_buffer_size"])
        server.handle_stream(stream, address)


async def _quiet(answerer: Answerer, worker: ThreadPoolExecutor) -> None:
    """Wait until no request has been answered for a moment."""
    loop = asyncio.get_running_loop()
    deadline = loop.time() + LONGEST_STOP_SECONDS
    while loop.time() < deadline:
        # The worker comes to this only after every request that is already waiting.
        await loop.run_in_executor(worker, answerer.has_answered.clear)
        await asyncio.sleep(QUIET_SECONDS)
        if not answerer.has_answered.is_set():
            return
