"""Running the app for Tornado, so that every request gets an answer, and gets it in turn."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from tornado.http1connection import HTTP1Connection
from tornado.httputil import HTTPServerRequest
from tornado.wsgi import WSGIContainer

logger = logging.getLogger(__name__)

# This many keep the worker busy while the answers before them are sent.
REQUESTS_AT_ONCE = 8


class InTurnContainer(WSGIContainer):
    """Tornado's own queues each read of an answer behind every request that is waiting.

    So under a burst, no answer would leave until all of them had been worked out.
    """

    def __init__(self, app: WSGIApplication, worker: Executor) -> None:
        super().__init__(app, worker)
        self.places = asyncio.Semaphore(REQUESTS_AT_ONCE)

    # Tornado does not document this method, so a quick test holds what it does.
    async def handle_request(self, request: HTTPServerRequest) -> None:
        connection = cast(HTTP1Connection, request.connection)
        async with self.places:
            # The page's script gives up and sends again, so an overload would feed itself.
            if connection.stream.closed():
                return
            await super().handle_request(request)


class Answerer:
    """The app, with a last resort for its failures."""

    def __init__(self, app: WSGIApplication, is_last_answer: Callable[[], bool]) -> None:
        self.app = app
        self.is_last_answer = is_last_answer
        self.has_answered = threading.Event()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            if self.is_last_answer():
                # This tells the client to send nothing more on its connection.
                headers = [*headers, ("Connection", "close")]
            return start_response(status, headers, exc_info)

        self.has_answered.set()
        try:
            # Tornado would go back to the worker for each chunk.
            return [_whole(self.app(environ, start))]
        except Exception:
            # Tornado would send nothing, and leave the client waiting.
            logger.exception("The game could not draw its own error page")
            status = "500 Internal Server Error"
            start(status, [("Content-Type", "text/plain"), ("Cache-Control", "no-store")])
            return [f"{status}\n".encode()]


def _whole(chunks: Iterable[bytes]) -> bytes:
    try:
        return b"".join(chunks)
    finally:
        # WSGI lets an answer have no `close`, and a plain list has none.
        if hasattr(chunks, "close"):
            chunks.close()
