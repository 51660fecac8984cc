"""The default server: Tornado holds the connections, and one thread runs the app."""

import asyncio
import logging
import signal
import socket
import threading
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.wsgi import WSGIContainer

from .intake import Intake
from .network import BACKLOG

logger = logging.getLogger(__name__)

LIMITS: dict[str, Any] = {
    "max_header_size": 32 * 1024,
    # A body is read up to this size, so that the game can word its 413. Little of it is kept.
    "max_body_size": 10 * 1024 * 1024,
    "max_buffer_size": 64 * 1024,
    "chunk_size": 8 * 1024,
    # A client has this many seconds to send a request's body.
    "body_timeout": 8,
}
# A client has this long to send a request's head.
IDLE_SECONDS = 20
# A load balancer commonly keeps a connection for 60, and gives a 502 if it finds that one closed.
IDLE_SECONDS_BEHIND_A_PROXY = 75
# A stop takes at most 10 seconds, and the last of them is for sending the answers.
SECONDS_TO_ANSWER = 9
QUIET_SECONDS = 0.5


class Answerer:
    """Runs the app for Tornado, so that every request gets an answer, during a stop too."""

    def __init__(self, app: WSGIApplication) -> None:
        self.app = app
        # This is set once a stop has begun.
        self.deadline: float | None = None
        self.has_answered = threading.Event()

    @property
    def is_out_of_time(self) -> bool:
        return self.deadline is not None and time.monotonic() > self.deadline

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            if self.deadline is not None:
                # This tells the client to send nothing more on its connection.
                headers = [*headers, ("Connection", "close")]
            return start_response(status, headers, exc_info)

        self.has_answered.set()
        if self.is_out_of_time:
            return _plain_answer(start, "503 Service Unavailable")
        # Tornado has read the whole body, so Werkzeug may read a chunked one too.
        environ["wsgi.input_terminated"] = True
        try:
            chunks: Any = self.app(environ, start)
            # Under a crowd, an answer waits its turn to be sent. As bytes, it takes less memory.
            with closing(chunks):
                return [b"".join(chunks)]
        except Exception:
            # Tornado would send nothing, and leave the client waiting.
            logger.exception("The game could not draw its own error page")
            return _plain_answer(start, "500 Internal Server Error")


def _plain_answer(start_response: StartResponse, status: str) -> list[bytes]:
    start_response(status, [("Content-Type", "text/plain"), ("Cache-Control", "no-store")])
    return [f"{status}\n".encode()]


async def serve(app: WSGIApplication, listener: socket.socket, is_behind_proxy: bool) -> None:
    """Serve until Ctrl-C or SIGTERM, then answer the requests that have arrived."""
    # The access log would hold players' links.
    logging.getLogger("tornado.access").disabled = True
    answerer = Answerer(app)
    worker = ThreadPoolExecutor(1)
    idle_seconds = IDLE_SECONDS_BEHIND_A_PROXY if is_behind_proxy else IDLE_SECONDS
    intake = Intake(WSGIContainer(answerer, worker))
    server = HTTPServer(intake, idle_connection_timeout=idle_seconds, **LIMITS)
    server.add_socket(listener)

    await _stop_signal()
    answerer.deadline = time.monotonic() + SECONDS_TO_ANSWER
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
    # A second signal ends the process at once.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_DFL)


def _accept_waiting_connections(server: HTTPServer, listener: socket.socket) -> None:
    """Their requests have arrived too, and closing the listener would lose them."""
    for _ in range(BACKLOG):
        try:
            connection, address = listener.accept()
        except OSError:
            return
        stream = IOStream(
            connection,
            max_buffer_size=LIMITS["max_buffer_size"],
            read_chunk_size=LIMITS["chunk_size"],
        )
        server.handle_stream(stream, address)


async def _quiet(answerer: Answerer, worker: ThreadPoolExecutor) -> None:
    """Wait until no request has been answered for a moment."""
    loop = asyncio.get_running_loop()
    while not answerer.is_out_of_time:
        # The worker comes to this only after every request that is already waiting.
        await loop.run_in_executor(worker, answerer.has_answered.clear)
        await asyncio.sleep(QUIET_SECONDS)
        if not answerer.has_answered.is_set():
            return
