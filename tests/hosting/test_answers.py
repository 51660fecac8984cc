"""Which answers the default server works out, and in what order it sends them."""

import asyncio
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from unittest.mock import MagicMock

import pytest
from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPHeaders, HTTPServerRequest, RequestStartLine

from bridge_web.hosting.answers import REQUESTS_AT_ONCE, Answerer, InTurnContainer

from ..support.abuse import GET


def test_under_a_burst_answers_leave_in_order_while_later_requests_still_wait():
    begun, sent = [], []

    def app(environ, start_response):
        begun.append(environ["PATH_INFO"])
        start_response("200 OK", [])
        return [environ["PATH_INFO"].encode()]

    async def burst(worker):
        container = InTurnContainer(app, worker)
        finished = asyncio.Semaphore(0)
        connection = MagicMock(finish=finished.release)
        connection.stream.closed.return_value = False
        connection.write_headers = lambda *_, chunk: sent.append((int(chunk[1:]), len(begun)))
        for number in range(100):
            start_line = RequestStartLine("GET", f"/{number}", "HTTP/1.1")
            headers = HTTPHeaders(Host="localhost")
            container(
                HTTPServerRequest(start_line=start_line, headers=headers, connection=connection)
            )
        for _ in range(100):
            await asyncio.wait_for(finished.acquire(), 10)

    with ThreadPoolExecutor(1) as worker:
        asyncio.run(burst(worker))
    assert [number for number, _ in sent] == list(range(100))
    assert max(count_begun - number for number, count_begun in sent) < 20


def test_a_request_whose_client_has_left_is_passed_over():
    begun = []
    all_have_left = threading.Event()

    def app(environ, start_response):
        all_have_left.wait(10)
        begun.append(environ["PATH_INFO"])
        start_response("200 OK", [])
        return [b""]

    async def crowd_and_then_a_visitor(worker, listener):
        server = HTTPServer(InTurnContainer(app, worker))
        server.add_socket(listener)
        for _ in range(50):
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            writer.write(GET + b"\r\n")
            writer.write_eof()
            await reader.read()  # The server closes its end once it has seen the client leave.
            writer.close()
        all_have_left.set()
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        writer.write(b"GET /stayed HTTP/1.0\r\n\r\n")
        assert b"200 OK" in await reader.read()
        writer.close()
        server.stop()

    with ThreadPoolExecutor(1) as worker, socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        asyncio.run(asyncio.wait_for(crowd_and_then_a_visitor(worker, listener), 30))
    # Only those whose turn came before they had left were worked out.
    assert begun[-1] == "/stayed"
    assert begun.count("/") <= REQUESTS_AT_ONCE


@pytest.mark.parametrize("kind", [list, iter, lambda chunks: BytesIO(b"".join(chunks))])
def test_an_app_may_answer_with_any_iterable_and_one_that_can_be_closed_is(kind):
    chunks = kind([b"a", b"b"])
    answerer = Answerer(lambda *_: chunks, is_last_answer=lambda: False)
    assert answerer({}, MagicMock()) == [b"ab"]
    assert getattr(chunks, "closed", True)
