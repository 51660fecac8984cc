"""Reading a request for the default server, which keeps only what the app can use of it."""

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

# A browser behind a chain of proxies sends about 40, and each one takes memory while a body stalls.
MOST_HEADERS = 100


class Intake(HTTPServerConnectionDelegate):
    """Tornado asks this for a reader of each request."""

    def __init__(self, answer: Callable[[HTTPServerRequest], None], largest_body: int) -> None:
        self.answer = answer
        self.largest_body = largest_body

    def start_request(self, server_conn: object, request_conn: HTTPConnection) -> "RequestReader":
        return RequestReader(request_conn, self)


class RequestReader(HTTPMessageDelegate):
    def __init__(self, connection: HTTPConnection, intake: Intake) -> None:
        self.connection = connection
        self.intake = intake
        self.body = bytearray()
        self.body_size = 0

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
        self.body_size += len(chunk)
        # One byte past the limit is enough for the app to refuse a body, in its own words.
        room = self.intake.largest_body + 1 - len(self.body)
        self.body += chunk[:room]

    def finish(self) -> None:
        self.request.body = bytes(self.body)
        # Tornado has joined the chunks, and Werkzeug reads no body here unless it has a size.
        if self.request.headers.pop("Transfer-Encoding", None):
            self.request.headers["Content-Length"] = str(self.body_size)
        self.intake.answer(self.request)
