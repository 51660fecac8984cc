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
from tornado.wsgi import WSGIContainer

LIMITS: dict[str, Any] = {
    "max_header_size": 32 * 1024,
    "max_body_size": 128 * 1024,  # the game words the 413 for bodies from 16 KB up to this
    "max_buffer_size": 256 * 1024,
    "idle_connection_timeout": 20,  # seconds to send a request's head,
    "body_timeout": 8,  # and then its body
}


async def serve(app: WSGIApplication, listener: socket.socket) -> None:
    """Serve until Ctrl-C or SIGTERM, then answer the requests that have arrived."""
    loop, worker = asyncio.get_running_loop(), ThreadPoolExecutor(1)
    stopping, busy = asyncio.Event(), threading.Event()

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        busy.set()
        # Tornado has read the whole body, so Werkzeug may read a chunked one too.
        chunks: Any = app(environ | {"wsgi.input_terminated": True}, start_response)
        with closing(chunks):  # under a crowd, an answer waits its turn as bytes alone
            return [b"".join(chunks)]

    logging.getLogger("tornado.access").disabled = True  # it would hold players' links
    server = HTTPServer(WSGIContainer(answer, worker), **LIMITS)
    server.add_socket(listener)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: loop.call_soon_threadsafe(stopping.set))
    await stopping.wait()
    deadline = loop.time() + 10
    while loop.time() < deadline:
        await loop.run_in_executor(worker, busy.clear)  # behind every request that is waiting
        await asyncio.sleep(0.5)
        if not busy.is_set():
            break
    server.stop()
    await server.close_all_connections()
