"""The default server: Tornado holds the connections, and one thread runs the app."""

import asyncio
import logging
import os
import signal
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from wsgiref.types import WSGIApplication

from . import network
from .answers import Answerer, InTurnContainer
from .connections import LimitedServer
from .intake import Intake

LIMITS: dict[str, Any] = {
    "max_header_size": 32 * 1024,
    # A body is read up to this size, so that the app can word its 413.
    "max_body_size": 10 * 1024 * 1024,
    "max_buffer_size": 64 * 1024,
    "chunk_size": 8 * 1024,
    # A client has this many seconds to send a request's body.
    "body_timeout": 8,
}
# A client has this long to send a request's head.
IDLE_SECONDS = 20
# A proxy gives a 502 if it finds a connection closed. Heroku's router keeps one for 90 seconds,
# and Google's balancer for 600.
IDLE_SECONDS_BEHIND_A_PROXY = 620
# This leaves the system a second to end the process, within the 10 that a container is given.
SECONDS_TO_STOP = 9
QUIET_SECONDS = 0.5
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


async def serve(
    app: WSGIApplication, listener: socket.socket, is_behind_proxy: bool, largest_body: int
) -> None:
    """Serve until Ctrl-C or SIGTERM, then answer the requests that have arrived."""
    # The access log would hold players' links.
    logging.getLogger("tornado.access").disabled = True
    answerer = Answerer(app, is_last_answer=lambda: server.wants_connections_back)
    worker = ThreadPoolExecutor(1)
    idle_seconds = IDLE_SECONDS_BEHIND_A_PROXY if is_behind_proxy else IDLE_SECONDS
    intake = Intake(InTurnContainer(answerer, worker), largest_body)
    server: LimitedServer = LimitedServer(intake, idle_connection_timeout=idle_seconds, **LIMITS)
    server.open_door(listener, network.most_connections())

    await _stop_signal()
    server.close_door()
    await _quiet(answerer, worker)


async def _stop_signal() -> None:
    """Wait for the signal. Its handler starts the deadline, because the loop may be too busy to."""
    loop = asyncio.get_running_loop()
    heard_by_the_loop = asyncio.Event()
    heard = threading.Event()

    def on_signal(*_: object) -> None:
        # A second signal ends the process at once.
        for stop in STOP_SIGNALS:
            signal.signal(stop, signal.SIG_DFL)
        heard.set()
        loop.call_soon_threadsafe(heard_by_the_loop.set)

    threading.Thread(target=_exit_at_the_deadline, args=[heard], daemon=True).start()
    for stop in STOP_SIGNALS:
        signal.signal(stop, on_signal)
    await heard_by_the_loop.wait()


def _exit_at_the_deadline(stop_has_begun: threading.Event) -> None:
    """The server stores nothing, and the page's script sends a lost move again."""
    stop_has_begun.wait()
    time.sleep(SECONDS_TO_STOP)
    os._exit(0)


async def _quiet(answerer: Answerer, worker: ThreadPoolExecutor) -> None:
    """Wait until no request has been answered for a moment."""
    loop = asyncio.get_running_loop()
    while True:
        # The worker comes to this only after the requests that it has been given.
        await loop.run_in_executor(worker, answerer.has_answered.clear)
        await asyncio.sleep(QUIET_SECONDS)
        if not answerer.has_answered.is_set():
            return
