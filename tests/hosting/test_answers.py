"""The order in which the default server works out answers and sends them."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import MagicMock

from tornado.httputil import HTTPHeaders, HTTPServerRequest, RequestStartLine

from bridge_web.hosting.answers import InTurnContainer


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
