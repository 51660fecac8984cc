"""The default server: waitress, set up to face browsers directly."""

import logging
import select
import socket
from typing import Any
from wsgiref.types import WSGIApplication

from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask, Task, WSGITask
from waitress.utilities import RequestEntityTooLarge

from ..web.middleware import MAX_BODY_SIZE


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family)


def serve(app: WSGIApplication, listener: socket.socket) -> None:
    """Serve until interrupted."""
    # A short queue is normal under load, and waitress would log a line for each request in it.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    has_poll = hasattr(select, "poll")
    server = create_server(
        app,
        sockets=[listener],
        # At the default of 100, a few stalled clients lock everyone out.
        # Windows has only select(), which stops at 512 sockets.
        connection_limit=1000 if has_poll else 500,
        asyncore_use_poll=has_poll,
        channel_timeout=30,
        # No view waits for anything, so more threads would only fight over the GIL.
        threads=1,
        max_request_body_size=MAX_BODY_SIZE + 1,
        # The app decides whether to trust these.
        clear_untrusted_proxy_headers=False,
    )
    server.channel_class = _Channel  # type: ignore[union-attr]  # one socket gives one server
    server.run()


def _error_task(channel: HTTPChannel, request: Any) -> Task:
    """Have the app word the 413 for a body that waitress has stopped reading."""
    if not isinstance(request.error, RequestEntityTooLarge):
        return ErrorTask(channel, request)
    request.headers.update(CONTENT_LENGTH=str(2 * MAX_BODY_SIZE), CONNECTION="close")
    return WSGITask(channel, request)


class _Channel(HTTPChannel):
    error_task_class = staticmethod(_error_task)  # type: ignore[assignment]  # only ever called

    def writable(self) -> bool:
        # A running request sends its own output and wakes the loop when it ends. Polling
        # before that makes the loop spin, and starves the request of the GIL.
        if self.requests and self.total_outbufs_len <= self.adj.outbuf_high_watermark:
            return False
        return bool(super().writable())
