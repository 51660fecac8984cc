"""Reading a request for the default server, which keeps only what the game can use of it."""

from collections.abc import Callable
from typing import cast

from tornado.httputil import (
    HTTPConnection,
    HTTPHeaders,
    HTTPInputError,
    HTTPMessageDelegate,
    HTTPServerConnectionDelegate,
    HTTPServerRequest,
    RequestStartLine,
    ResponseStartLine,
)

from ..web.security import MAX_BODY_SIZE

# One byte past the game's limit is enough for the game to refuse a body, in its own words.
BODY_BYTES_KEPT = MAX_BODY_SIZE + 1
# A browser behind a chain of proxies sends about 40, and each one takes memory while a body stalls.
MOST_HEADERS = 100


class Intake(HTTPServerConnectionDelegate):
    """Tornado asks this for a reader of each request."""

    def __init__(self, answer: Callable[[HTTPServerRequest], None]) -> None:
        self.answer = answer

    def start_request(self, server_conn: object, request_conn: HTTPConnection) -> "RequestReader":
        return RequestReader(request_conn, self.answer)


class RequestReader(HTTPMessageDelegate):
    def __init__(
        self, connection: HTTPConnection, answer: Callable[[HTTPServerRequest], None]
    ) -> None:
        self.connection = connection
        self.answer = answer

    def headers_received(
        self, start_line: RequestStartLine | ResponseStartLine, headers: HTTPHeaders
    ) -> None:
        if len(list(headers.get_all())) > MOST_HEADERS:
            raise HTTPInputError("the request has too many headers")
        # WSGI spells "-" as "_", so such a header could pass for one that only a proxy may send.
        for name in [name for name in headers if "_" in name]:
            del headers[name]
        try:
            self.request = HTTPServerRequest(
                connection=self.connection,
                start_line=cast(RequestStartLine, start_line),
                headers=headers,
            )
        except ValueError as error:
            # Tornado answers this kind of error with a 400, and any other with silence.
            raise HTTPInputError("the request cannot be read") from error
        # Tornado never answers if this has a port that is no number. The game reads the header.
        self.request.host = "127.0.0.1"

    def data_received(self, chunk: bytes) -> None:
        room = BODY_BYTES_KEPT - len(self.request.body)
        self.request.body += chunk[:room]

    def finish(self) -> None:
        self.answer(self.request)
