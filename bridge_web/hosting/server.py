"""The default server: one thread, which accepts connections and answers each request in turn.

No view waits for anything, so the app is called on the event loop itself.
"""

import asyncio
import gc
import logging
import signal
import socket
import sys
import time
from contextlib import suppress
from wsgiref.types import WSGIApplication

from .connection import Connection

MOST_CONNECTIONS = 10_000
SPARE_FILES = 32  # for the listener, the log and templates
IDLE_WHEN_FULL_SECONDS = 2
QUIET_SECONDS = 0.25
LONGEST_STOP_SECONDS = 10

logger = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    return socket.create_server(
        (host, port),
        family=socket.AF_INET6 if ":" in host else socket.AF_INET,
        backlog=4096,
        dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
    )


def serve(app: WSGIApplication, listener: socket.socket) -> None:
    """Serve until Ctrl-C or SIGTERM, then finish the requests that have arrived."""
    listener.setblocking(False)
    gc.freeze()  # the app lasts as long as the process, so the collector need not walk it
    asyncio.run(_Server(app, _room_for_connections()).run(listener))


def _room_for_connections() -> int:
    """Raise the limit on open files as far as is needed and allowed."""
    if sys.platform == "win32":  # which has no such limit
        return MOST_CONNECTIONS
    import resource

    wanted = MOST_CONNECTIONS + SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return MOST_CONNECTIONS
    with suppress(ValueError, OSError):
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        soft = allowed
    return max(soft - SPARE_FILES, 1)


class _Server:
    def __init__(self, app: WSGIApplication, room: int) -> None:
        self._app = app
        self._room = room
        self._stopping = asyncio.Event()
        self._last_answer = 0.0
        # When each connection was last answered, the longest ago first.
        self._connections: dict[asyncio.Task[None], float] = {}

    async def run(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: loop.call_soon_threadsafe(self._stopping.set))
        accepting = asyncio.create_task(self._accept(listener))
        await self._stopping.wait()
        # Each answer now closes its connection, so quiet means that all have been given.
        deadline = time.monotonic() + LONGEST_STOP_SECONDS
        while (began := time.monotonic()) < deadline:
            await asyncio.sleep(QUIET_SECONDS)
            if self._last_answer < began:
                break
        accepting.cancel()  # `asyncio.run` cancels the connections that are left

    async def _accept(self, listener: socket.socket) -> None:
        while True:
            await self._make_room()
            try:
                peer, _ = await asyncio.get_running_loop().sock_accept(listener)
            except ConnectionError:  # it hung up while it waited
                continue
            except OSError as error:
                logger.warning("cannot accept a connection: %s", error)
                await asyncio.sleep(1)
                continue
            task = asyncio.create_task(self._converse(peer))
            self._connections[task] = time.monotonic()
            task.add_done_callback(self._connections.pop)

    async def _make_room(self) -> None:
        while len(self._connections) >= self._room:
            task, since = next(iter(self._connections.items()))
            if time.monotonic() - since > IDLE_WHEN_FULL_SECONDS:
                task.cancel()
            await asyncio.wait([task], timeout=0.02)

    async def _converse(self, peer: socket.socket) -> None:
        task = asyncio.current_task()
        assert task
        # A peer that hangs up or runs out of time is no fault of the server's.
        with peer, suppress(OSError):
            connection = Connection(peer, self._app, self._wants_to_close)
            while await connection.answer_one_request():
                del self._connections[task]
                self._connections[task] = time.monotonic()

    def _wants_to_close(self) -> bool:
        """Asked before each answer."""
        self._last_answer = time.monotonic()
        return self._stopping.is_set() or len(self._connections) >= self._room
