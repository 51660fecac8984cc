"""Clients that treat a loopback server badly, and one that only wants a page."""

import selectors
import socket
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection

GET = b"GET / HTTP/1.1\r\nHost: localhost\r\n"
POST = b"POST / HTTP/1.1\r\nHost: localhost\r\n"
STALLED_UPLOAD = POST + b"Content-Length: 9\r\n\r\nU"
LARGE_STALLED_UPLOAD = POST + b"Content-Length: 125000\r\n\r\n" + b"U" * 120_000
UNFINISHED_HEADER = GET + b"X: " + b"a" * 30_000
LONG_BODY = b"Content-Length: 999\r\n\r\n"
MANY_HEADERS = POST + b"".join(b"h%d: a\r\n" % number for number in range(2500)) + LONG_BODY
PADDED_HEADER = GET + b"X:" + b" " * 24 * 1024 + b"\x01\r\n\r\n"


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=30)


@contextmanager
def holding(server, starts):
    """Open a connection for each start, send it, and leave it there."""
    with ExitStack() as stack:
        connections = [stack.enter_context(connect(server)) for _ in starts]
        for connection, start in zip(connections, starts, strict=True):
            with suppress(ConnectionError):
                connection.sendall(start)
        yield connections


def visit(server, path="/", host="127.0.0.1", **headers):
    """The status of one GET, and the seconds that it took."""
    began = time.perf_counter()
    with closing(HTTPConnection(host, server.port, timeout=30)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status, time.perf_counter() - began


def waits_in_a_burst(server, count):
    """The seconds until each answer begins, in order, when all these requests come at once."""
    with holding(server, [b""] * count) as connections, selectors.DefaultSelector() as selector:
        began = time.perf_counter()
        for connection in connections:
            connection.sendall(GET + b"\r\n")
            selector.register(connection, selectors.EVENT_READ)
        waits = []
        while len(waits) < count:
            answered = selector.select(timeout=30)
            assert answered
            for key, _ in answered:
                selector.unregister(key.fileobj)
                waits.append(time.perf_counter() - began)
        return waits


def wait_behind_clients_that_left(server, count):
    """The seconds that a page takes, once all these have sent a request and closed."""
    with holding(server, [b""] * count) as connections:
        for connection in connections:
            connection.sendall(GET + b"\r\n")
    return visit(server)[1]


def allow_many_files():
    with suppress(ImportError):
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, hard % 2**63), hard))
