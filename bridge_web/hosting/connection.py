"""One connection. h11 parses its requests; this bounds its time and size, and calls the app."""

import asyncio
import re
import socket
import sys
from collections import defaultdict
from collections.abc import Callable
from email.utils import formatdate
from http import HTTPStatus
from io import BytesIO
from typing import Any
from urllib.parse import unquote
from wsgiref.types import WSGIApplication, WSGIEnvironment

import h11

from ..web.middleware import MAX_BODY_SIZE

MAX_HEAD_SIZE = 32 * 1024
READ_SIZE = 4096  # the most that is parsed before other connections have their turn
REQUEST_SECONDS = 30  # to wait for a request, read it and have its answer taken
LINGER_SECONDS = 2
PADDING = b" " * 1024
AS_SPACES = bytes.maketrans(b"\t\r\n", b"   ")

Headers = list[tuple[str, str]]


class Connection:
    def __init__(
        self, peer: socket.socket, app: WSGIApplication, wants_to_close: Callable[[], bool]
    ) -> None:
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._peer = peer
        self._app = app
        self._wants_to_close = wants_to_close
        self._loop = asyncio.get_running_loop()
        self._http = _parser()
        self._tail = b""  # the white space at the end of what has been read

    async def answer_one_request(self) -> bool:
        """Return whether the connection stays open. Raise OSError if it fails or times out."""
        await asyncio.sleep(0)  # this request may be here already, but others come first
        self._begin_request()
        async with asyncio.timeout(REQUEST_SECONDS):
            try:
                request = await self._next_event()
                if not isinstance(request, h11.Request):
                    return False
                body, size = await self._read_body(request)
                status, headers, content = _call(self._app, self._environ(request, body, size))
                state = self._http.their_state
            except h11.RemoteProtocolError as error:
                refusal, state = HTTPStatus(error.error_status_hint), h11.ERROR
                status, content = f"{refusal.value} {refusal.phrase}", b""
                headers = [("Content-Length", "0")]
            stays_open = not self._wants_to_close() and state is h11.DONE
            await self._send(_head(status, headers, stays_open) + content)
        if state in (h11.SEND_BODY, h11.ERROR):
            await self._linger()
        return stays_open

    def _begin_request(self) -> None:
        unread, _ = self._http.trailing_data
        self._http = _parser()
        if unread:
            self._http.receive_data(unread)

    async def _next_event(self) -> object:
        while (event := self._http.next_event()) is h11.NEED_DATA:
            self._http.receive_data(self._unpadded(await self._receive()))
        return event

    def _unpadded(self, data: bytes) -> bytes:
        """h11 takes time by the square of a run of white space: seconds, for 32 KB of it."""
        recent = self._tail + data.translate(AS_SPACES)
        if PADDING in recent:
            raise h11.RemoteProtocolError("too much white space")
        self._tail = recent[len(recent.rstrip(b" ")) :]
        return data

    async def _receive(self) -> bytes:
        data = await self._loop.sock_recv(self._peer, READ_SIZE)
        if len(data) == READ_SIZE:
            await asyncio.sleep(0)  # reading does not yield while there is more to read
        return data

    async def _read_body(self, request: h11.Request) -> tuple[bytes, int]:
        """Return the body and its size. One that is too large is left for the app to refuse."""
        headers = dict(request.headers)
        if b"content-length" in headers and b"transfer-encoding" in headers:
            raise h11.RemoteProtocolError("a proxy could read this body another way")
        if int(headers.get(b"content-length", 0)) > MAX_BODY_SIZE:
            return b"", 2 * MAX_BODY_SIZE
        if self._http.they_are_waiting_for_100_continue:
            await self._send(b"HTTP/1.1 100 Continue\r\n\r\n")
        body = bytearray()
        while len(body) <= MAX_BODY_SIZE and isinstance(part := await self._next_event(), h11.Data):
            body += part.data
        return bytes(body), len(body)

    def _environ(self, request: h11.Request, body: bytes, size: int) -> WSGIEnvironment:
        target = re.sub("^https?://[^/?]*", "", request.target.decode("latin-1"))
        path, _, query = target.partition("?")
        host, port = self._peer.getsockname()[:2]
        values = defaultdict(list)
        for raw_name, raw_value in request.headers:
            # With "_" for "-", a header could pass for one that the proxy has set.
            if b"_" not in raw_name and raw_name not in (b"content-length", b"transfer-encoding"):
                name = raw_name.decode().upper().replace("-", "_")
                name = name if name == "CONTENT_TYPE" else f"HTTP_{name}"
                values[name].append(raw_value.decode("latin-1"))
        headers = {
            name: ("; " if name == "HTTP_COOKIE" else ", ").join(parts)
            for name, parts in values.items()
        }
        return headers | {
            "REQUEST_METHOD": request.method.decode(),
            "SCRIPT_NAME": "",
            "PATH_INFO": unquote(path, "latin-1"),
            "QUERY_STRING": query,
            "CONTENT_LENGTH": str(size),
            "SERVER_NAME": host,
            "SERVER_PORT": str(port),
            "SERVER_PROTOCOL": f"HTTP/{request.http_version.decode()}",
            "wsgi.version": (1, 0),
            "wsgi.url_scheme": "http",
            "wsgi.input": BytesIO(body),
            "wsgi.errors": sys.stderr,
            "wsgi.multithread": False,
            "wsgi.multiprocess": False,
            "wsgi.run_once": False,
        }

    async def _send(self, data: bytes) -> None:
        # This waits for a slow reader, and nothing more is read from it meanwhile.
        await self._loop.sock_sendall(self._peer, data)

    async def _linger(self) -> None:
        """Closing on unread data resets the connection, and the peer would lose the answer."""
        self._peer.shutdown(socket.SHUT_WR)
        async with asyncio.timeout(LINGER_SECONDS):
            while await self._receive():
                pass


def _parser() -> h11.Connection:
    return h11.Connection(h11.SERVER, max_incomplete_event_size=MAX_HEAD_SIZE)


def _head(status: str, headers: Headers, stays_open: bool) -> bytes:
    # Werkzeug has checked the headers and given the length, so h11 need not do it again.
    lines = [f"HTTP/1.1 {status}", *(f"{name}: {value}" for name, value in headers)]
    lines.append(f"Date: {formatdate(usegmt=True)}")
    if not stays_open:
        lines.append("Connection: close")
    return "\r\n".join([*lines, "", ""]).encode("latin-1")


def _call(app: WSGIApplication, environ: WSGIEnvironment) -> tuple[str, Headers, bytes]:
    started: list[Any] = []
    content = BytesIO()

    def start_response(status: str, headers: Headers, _: object = None) -> Callable[[bytes], int]:
        started[:] = status, headers
        return content.write

    chunks = app(environ, start_response)
    try:
        content.writelines(chunks)
    finally:
        if hasattr(chunks, "close"):
            chunks.close()
    return started[0], started[1], content.getvalue()
