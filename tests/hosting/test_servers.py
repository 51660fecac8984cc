"""The game in real server processes."""

import os
import re
import signal
import socket
import sys
from contextlib import ExitStack
from http.client import HTTPResponse
from importlib.util import find_spec
from itertools import cycle
from urllib.parse import urlencode

import pytest

from ..support import abuse
from ..support.abuse import GET, POST
from ..support.crowd import Remote, run_crowd
from ..support.generated import FORM
from ..support.needs import missing
from ..support.servers import (
    DEFAULT,
    DOCS,
    GRANIAN,
    NGINX,
    free_port,
    game_server,
    has_ipv6,
    nginx_before,
    running,
)
from ..support.visitor import KEY

IS_UNIX = pytest.mark.skipif(os.name == "nt", reason="this needs signals or file limits")


@pytest.fixture(scope="module")
def server():
    with game_server() as process:
        yield process


def play(player, server, between=None):
    player.visit(server, lambda player: player.play(5, between))
    assert 'id="result"' in player.page


def test_requests_can_alternate_between_two_servers(server):
    class Wanderer(Remote):
        async def request(self, *arguments):
            await self.connect(next(servers))
            await super().request(*arguments)

    with game_server() as other:
        servers = cycle([server, other])
        play(Wanderer(is_scripted=False), server)


def test_a_game_outlives_its_server():
    player = Remote()
    with ExitStack() as stack:
        first = stack.enter_context(game_server())

        async def kill_and_restart():
            if player.count("O") == 2 and first.poll() is None:
                first.kill()
                first.wait()
                await player.connect(stack.enter_context(game_server(port=first.port)))

        play(player, first, kill_and_restart)
        assert player.server is not first


def test_200_players_finish_with_no_lost_or_doubled_move(server):
    crowd = [Remote(is_scripted=index % 2) for index in range(200)]
    run_crowd(server, crowd, length=3)
    assert sum('id="result"' in player.page for player in crowd) == 200


@pytest.mark.parametrize(
    "start",
    [
        b"Content-Length: 16385\r\n\r\n" + b"U" * 16385,
        b"Content-Length: 999999999\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nffffff\r\n" + b"U" * 16385,
    ],
    ids=["whole", "announced", "chunked"],
)
def test_a_large_body_gets_the_413_page_without_being_awaited(server, start):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(POST + start)
        with HTTPResponse(connection) as response:
            response.begin()
            assert (response.status, response.will_close) == (413, True)
            assert "너무 깁니다" in response.read().decode()


def answer_on(connection, method="GET"):
    with HTTPResponse(connection, method=method) as response:
        response.begin()
        return response.status, response.read()


def limited_to(soft, hard):
    def limit():
        import resource

        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))

    return limit


@pytest.mark.parametrize(
    "starts",
    [
        [b"", b"GET / HT", abuse.UNFINISHED_HEADER] * 60,
        [abuse.STALLED_UPLOAD] * 200,
        [abuse.NEVER_READING] * 5,
    ],
    ids=["unfinished", "stalled uploads", "never reading"],
)
def test_it_answers_beside_bad_clients(server, starts):
    with abuse.holding(server, starts):
        assert abuse.visit(server)[0] == 200


@pytest.mark.parametrize(
    ("request_bytes", "status"),
    [
        (GET + b"X: " + b"a" * 65_000, 431),
        (abuse.PADDED_HEADER, 400),
        # Padding that is well-formed, so only the guard refuses it; the last spans two reads.
        (GET + b"X:" + b" \t" * 512 + b"a\r\n\r\n", 400),
        (GET + b"X:" + b"\r\n " * 400 + b"a\r\n\r\n", 400),
        (GET + b"X: " + b"a" * 3500 + b" " * 1100 + b"a\r\n\r\n", 400),
        (b"\x16\x03\x01 not HTTP\r\n\r\n", 400),
        (POST + b"Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 400),
        (POST + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n", 400),
        (GET + b"Cookie: a=" + b"a" * 20_000 + b"\r\n\r\n", 200),
        (GET + b"Upgrade: h2c\r\nConnection: Upgrade\r\n\r\n", 200),
        (b"GET /healthz HTTP/1.0\r\n\r\n", 200),
        (b"GET http://localhost/%68ealthz?a HTTP/1.1\r\nHost: localhost\r\n\r\n", 200),
    ],
    ids=range(12),
)
def test_odd_requests_get_their_status(server, request_bytes, status):
    with abuse.holding(server, [request_bytes]) as (connection,):
        assert answer_on(connection)[0] == status


def test_one_connection_carries_a_head_a_continued_chunked_post_and_a_get(server):
    with abuse.connect(server) as connection:
        connection.sendall(GET.replace(b"GET", b"HEAD") + b"\r\n")
        assert answer_on(connection, "HEAD") == (200, b"")
        connection.sendall(POST + b"Expect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 100")
        connection.sendall(b"1\r\nU\r\n0\r\n\r\n")
        assert answer_on(connection)[0] == 400  # it has no cookie
        connection.sendall(GET + b"Cookie: a=b\r\nCookie: bridge_web_language=en\r\n\r\n")
        assert b'lang="en"' in answer_on(connection)[1][:50]


def test_connections_that_go_quiet_are_closed():
    impatient = "from bridge_web.hosting import connection; connection.REQUEST_SECONDS = 1"
    port = free_port()
    command = [sys.executable, "-c", f"{impatient}; import bridge_web.__main__", f"--port={port}"]
    with (
        running(command, port, env=os.environ | {"BRIDGE_WEB_SECRET_KEY": KEY}) as server,
        abuse.holding(server, [b"", b"GET / HT", abuse.STALLED_UPLOAD]) as connections,
    ):
        assert [connection.recv(1) for connection in connections] == [b""] * 3


@IS_UNIX
def test_2000_connected_players_are_served_under_a_soft_limit_of_256_files():
    abuse.allow_many_files()
    request = GET.replace(b"/", b"/healthz", 1) + b"\r\n"
    with (
        game_server(before=limited_to(256, 4096)) as server,
        abuse.holding(server, [request] * 2000) as connections,
    ):
        assert {answer_on(connection)[0] for connection in connections} == {200}
        connections[0].sendall(request)  # none was closed to make room
        assert answer_on(connections[0])[0] == 200


@IS_UNIX
def test_at_a_hard_limit_on_files_it_makes_room_and_logs_nothing(tmp_path):
    abuse.allow_many_files()
    with (
        (tmp_path / "log").open("w") as log,
        game_server(before=limited_to(256, 256), stderr=log) as server,
        abuse.holding(server, [b""] * 300),
    ):
        assert abuse.visit(server)[0] == 200
    assert (tmp_path / "log").read_text() == ""


@IS_UNIX
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_finishes_the_moves_that_have_arrived(player, stop):
    body = urlencode(player.start("UUU").form()[1] | {"move": "U"})
    head = f"Cookie: bridge_web={player.cookie}\r\nContent-Type: {FORM}\r\n"
    move = POST + f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode()
    with game_server() as server:
        abuse.visit(server)
        server.send_signal(signal.SIGSTOP)  # so that all of them are waiting
        with abuse.holding(server, [abuse.STALLED_UPLOAD, *[move] * 200]) as (_, *connections):
            server.send_signal(stop)
            server.send_signal(signal.SIGCONT)
            assert [answer_on(connection)[0] for connection in connections] == [303] * 200
            assert server.wait(timeout=30) == 0


@pytest.mark.skipif(not has_ipv6(), reason="this machine has no IPv6")
def test_every_address_means_both_families():
    with game_server(f"{DEFAULT} --host ::") as server:
        assert [abuse.visit(server, host=host)[0] for host in ("127.0.0.1", "::1")] == [200, 200]


def test_the_documented_platform_command_behind_a_proxy():
    if not NGINX:
        missing("the stand-in proxy is nginx")
    manual = (DOCS / "hosting.md").read_text(encoding="utf-8")
    flags = re.search(r"^bridge-web (--host \S+ --port) \$PORT$", manual, re.MULTILINE)[1]
    player = Remote()
    with (
        game_server(f"bridge_web {flags} {{port}}", BEHIND_TLS_PROXY="true") as game,
        nginx_before(game.port) as nginx,
    ):
        play(player, nginx)
    assert f"https://127.0.0.1:{nginx.port}/c/" in player.page


@pytest.mark.parametrize("prefix", ["", "/bridge"])
def test_the_documented_hosting_recipe(prefix):
    if not (NGINX and find_spec("granian")):
        missing("the hosting recipe needs nginx and the host extra")
    assert GRANIAN.format(port=8000) in (DOCS / "hosting.md").read_text(encoding="utf-8")
    player = Remote(is_scripted=False, prefix=prefix)
    settings = {"BEHIND_TLS_PROXY": "true", "TRUSTED_HOSTS": '["127.0.0.1"]'}
    with game_server(GRANIAN, **settings) as game, nginx_before(game.port, prefix) as nginx:
        play(player, nginx)
    assert f"https://127.0.0.1:{nginx.port}{prefix}/c/" in player.page
    assert "; Secure;" in player.set_cookie
