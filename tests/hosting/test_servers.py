"""The game in real server processes."""

import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse
from importlib.util import find_spec
from itertools import cycle

import pytest

from ..support.crowd import Remote, run_crowd
from ..support.needs import missing
from ..support.servers import DOCS, GRANIAN, NGINX, game_server, nginx_before

POST = b"POST / HTTP/1.1\r\nHost: localhost\r\n"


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


def test_it_answers_beside_200_stalled_connections(server):
    with ExitStack() as stack:
        for start in [b"", b"GET / HT", POST, POST + b"Content-Length: 9\r\n\r\nU"] * 50:
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(start)
        visit = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port, timeout=2)))
        visit.request("GET", "/")
        assert visit.getresponse().status == 200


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
