"""The game in real server processes."""

import gzip
import json
import os
import re
import select
import shutil
import signal
import ssl
import subprocess
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPResponse, HTTPSConnection
from importlib.util import find_spec
from itertools import cycle, product
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

from bridge_web.hosting.server import IDLE_SECONDS

from ..support import abuse
from ..support.abuse import GET, POST
from ..support.crowd import Remote, run_crowd
from ..support.generated import FORM
from ..support.needs import missing
from ..support.paths import DOCS
from ..support.servers import (
    DEFAULT,
    GRANIAN,
    NGINX,
    free_port,
    game_server,
    has_ipv6,
    nginx_before,
)
from ..support.weight import files_of

# One worker runs them all, so that two loads never share the machine.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("servers")]
IS_UNIX = pytest.mark.skipif(os.name == "nt", reason="this needs signals or file limits")
FAULTY = "tests.support.faulty_game {} --port {{port}}"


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


def test_50_players_finish_with_no_lost_or_doubled_move(server):
    crowd = [Remote(is_scripted=index % 2) for index in range(50)]
    run_crowd(server, crowd, length=3)
    assert sum('id="result"' in player.page for player in crowd) == 50


@pytest.mark.parametrize("size", [16 * 1024 + 1, 2_000_000])
@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_large_body_gets_the_games_413_page(server, size, is_chunked):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request("POST", "/", iter([b"U" * size]) if is_chunked else b"U" * size)
        response = connection.getresponse()
        assert response.status == 413
        assert "너무 깁니다" in response.read().decode()


def test_an_owners_limit_holds_on_their_page_and_the_games_on_its_own():
    limit = 10 * 1024 * 1024 - 1
    cases = [("/upload", limit, 200), ("/upload", limit + 1, 413), ("/", 20_000, 413)]
    with game_server(FAULTY.format("uploads")) as server:
        for (path, size, status), is_chunked in product(cases, [False, True]):
            with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
                connection.request("POST", path, iter([b"U" * size]) if is_chunked else b"U" * size)
                response = connection.getresponse()
                assert response.status == status
                assert status == 413 or int(response.read()) == size


def answer_on(connection):
    with HTTPResponse(connection) as response:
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
        [abuse.PADDED_HEADER],
    ],
    ids=["unfinished", "stalled uploads", "padded header"],
)
def test_it_answers_beside_bad_clients(server, starts):
    with abuse.holding(server, starts):
        assert abuse.visit(server)[0] == 200


def test_silent_half_sent_and_dripping_connections_are_closed():
    starts = [b"", b"GET / HT", abuse.STALLED_UPLOAD, GET + b"X: ", POST + abuse.LONG_BODY]
    with (
        game_server(FAULTY.format("impatient")) as server,
        abuse.holding(server, starts) as connections,
    ):
        dripping = connections[-2:]
        for _ in range(25):
            time.sleep(0.2)
            closed = select.select(connections, [], [], 0)[0]
            if len(closed) == len(connections):
                break
            for connection in set(dripping) - set(closed):
                with suppress(ConnectionError):
                    connection.send(b"a")
        assert len(closed) == len(connections)


def test_files_fetched_at_once_all_arrive_compressed(server, app):
    paths = files_of(app.test_client(), "/")
    ask = b"GET %s HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n\r\n"
    sheets = [path for path in paths if path.endswith(".css")] * 3
    with abuse.holding(server, [ask % path.encode() for path in sheets]) as connections:
        for path, connection in zip(sheets, connections, strict=True):
            assert gzip.decompress(answer_on(connection)[1]) == app.test_client().get(path).data


@IS_UNIX
def test_2000_connected_players_are_served_under_a_soft_limit_of_256_files():
    abuse.allow_many_files()
    request = GET.replace(b"/", b"/healthz", 1) + b"\r\n"
    with (
        game_server(before=limited_to(256, 4096)) as server,
        abuse.holding(server, [request] * 2000) as connections,
    ):
        assert {answer_on(connection)[0] for connection in connections} == {200}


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


@IS_UNIX
def test_a_stop_under_steady_traffic_takes_no_new_connection_and_cuts_no_request_off():
    with game_server() as server:
        regular = HTTPConnection("127.0.0.1", server.port, timeout=30)
        regular.request("GET", "/")
        regular.getresponse().read()
        server.send_signal(signal.SIGTERM)
        # A client goes on using its connection until an answer tells it not to.
        for _ in range(200):
            regular.request("GET", "/")
            answer = regular.getresponse()
            assert answer.read().endswith(b"</html>")
            if answer.will_close:
                break
        assert answer.will_close
        with pytest.raises(ConnectionError):
            abuse.visit(server, "/healthz")
        assert server.wait(timeout=30) == 0


@pytest.mark.skipif(not has_ipv6(), reason="this machine has no IPv6")
def test_every_address_means_both_families():
    with game_server(f"{DEFAULT} --host ::") as server:
        assert [abuse.visit(server, host=host)[0] for host in ("127.0.0.1", "::1")] == [200, 200]


def test_the_documented_containers_command_needs_no_port_and_works_behind_a_proxy():
    if not NGINX:
        missing("the stand-in proxy is nginx")
    manual = (DOCS / "hosting.md").read_text(encoding="utf-8")
    command = json.loads(re.search("^CMD (.+)$", manual, re.MULTILINE)[1])
    command[-1] = command[-1].replace("exec ", "echo ")
    said = subprocess.check_output(command, env={"PATH": os.defpath}, text=True)
    assert said == "bridge-web --host 0.0.0.0 --port 8000\n"
    said = subprocess.check_output(command, env={"PATH": os.defpath, "PORT": "{port}"}, text=True)
    player = Remote()
    with (
        game_server(said.replace("bridge-web", "bridge_web"), BEHIND_TLS_PROXY="true") as game,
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
    settings = {"BEHIND_TLS_PROXY": "true", "TRUSTED_HOSTS": "127.0.0.1"}
    with game_server(GRANIAN, **settings) as game, nginx_before(game.port, prefix) as nginx:
        play(player, nginx)
    assert f"https://127.0.0.1:{nginx.port}{prefix}/c/" in player.page
    assert "; Secure;" in player.set_cookie


@pytest.mark.parametrize(
    ("host", "status"),
    [("a:b", 200), ("127.0.0.1:", 200), ("a:" + "9" * 5000, 400), ("a b", 400)],
    ids=lambda value: str(value)[:12],
)
def test_a_request_with_an_odd_host_is_answered(server, host, status):
    assert abuse.visit(server, Host=host)[0] == status


def test_a_game_that_cannot_draw_its_error_page_answers_with_a_plain_500(tmp_path):
    with (
        (tmp_path / "log").open("w") as log,
        game_server(FAULTY.format("no-templates"), stderr=log) as server,
    ):
        assert [abuse.visit(server, path)[0] for path in ("/", "/c/PRIVATE")] == [500, 500]
    assert "TemplateNotFound" in (tmp_path / "log").read_text()
    assert "PRIVATE" not in (tmp_path / "log").read_text()


def test_a_header_with_an_underscore_cannot_pass_for_the_proxys():
    with game_server(BEHIND_TLS_PROXY="true") as server:
        for name, location in ("X_Forwarded_Prefix", "/"), ("X-Forwarded-Prefix", "/prefix/"):
            with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
                connection.request("GET", "/language/en", headers={name: "/prefix"})
                assert connection.getresponse().headers["Location"] == location


def test_stalled_uploads_take_little_more_memory_than_the_game_accepts():
    psutil = pytest.importorskip("psutil")
    with game_server() as server:
        abuse.visit(server)
        before = psutil.Process(server.pid).memory_info().rss
        with abuse.holding(server, [abuse.LARGE_STALLED_UPLOAD] * 200):
            time.sleep(1)
            growth = psutil.Process(server.pid).memory_info().rss - before
    assert growth / 200 < 64 * 1024


def test_behind_a_proxy_an_idle_connection_is_kept_for_longer():
    request = GET + b"\r\n"
    with (
        game_server(FAULTY.format("impatient"), BEHIND_TLS_PROXY="true") as server,
        abuse.holding(server, [request]) as (connection,),
    ):
        assert answer_on(connection)[0] == 200
        time.sleep(2)
        connection.sendall(request)
        assert answer_on(connection)[0] == 200


def has_an_answer(connection):
    with suppress(ConnectionError):
        return connection.recv(12) == b"HTTP/1.1 200"
    return False


CROWDS = {
    "2,000 waiting": [GET + b"\r\n"] * 2000,
    "200 that pipeline and never read": [(GET + b"\r\n") * 500] * 200,
}


@IS_UNIX
@pytest.mark.parametrize("crowd", CROWDS)
def test_a_stop_keeps_its_deadline_whatever_is_still_open(crowd):
    abuse.allow_many_files()
    with (
        game_server(FAULTY.format("slow")) as server,
        abuse.holding(server, CROWDS[crowd]) as connections,
    ):
        time.sleep(1)
        server.send_signal(signal.SIGTERM)
        # Answering them all would take minutes.
        assert server.wait(timeout=10) == 0
        # It had time for about 90 of them.
        assert sum(map(has_an_answer, connections)) >= 20


@IS_UNIX
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_second_signal_stops_at_once_however_busy_the_loop_is(stop):
    abuse.allow_many_files()
    with game_server(FAULTY.format("slow")) as server:
        abuse.visit(server)
        server.send_signal(signal.SIGSTOP)  # so that the loop meets all of them in one turn
        with abuse.holding(server, [GET + b"\r\n", *[abuse.MANY_HEADERS] * 500]):
            for sent in signal.SIGCONT, stop, stop:
                server.send_signal(sent)
                time.sleep(0.3)
            assert server.wait(timeout=2) == -stop


@pytest.mark.parametrize(
    "options",
    [{"module": FAULTY.format("windows")}, {"before": limited_to(256, 256)}],
    ids=["Windows", "256 files"],
)
@IS_UNIX
def test_a_classroom_of_more_connections_than_there_is_room_for_waits_and_plays(options, tmp_path):
    abuse.allow_many_files()
    request = GET.replace(b"/", b"/healthz", 1) + b"\r\n"
    with (
        (tmp_path / "log").open("w") as log,
        game_server(stderr=log, **options) as server,
        abuse.holding(server, [request] * 6 * 120) as connections,
    ):
        for connection in connections:
            # None has to wait for an idle connection to run out of time.
            connection.settimeout(IDLE_SECONDS / 2)
            with HTTPResponse(connection) as response:
                response.begin()
                assert response.read() == b"ok\n"
                if response.will_close:
                    connection.close()
        play(Remote(), server)
    assert (tmp_path / "log").read_text() == ""


def test_the_recipe_speaks_http_2_and_logs_a_game_that_is_down_but_no_link(player):
    if not NGINX:
        missing("the hosting recipe needs nginx")
    link = player.play("UUU", "UUU").link
    paths = [link, player.transfer_link(), f"/language/en?next={link}", link.upper(), "/records"]
    with nginx_before(free_port()) as nginx:
        tls = ssl.create_default_context(cafile=nginx.certificate)
        for path in paths:
            for connection, status in [
                (HTTPConnection("127.0.0.1", nginx.plain_port, timeout=30), 301),
                (HTTPSConnection("127.0.0.1", nginx.port, timeout=30, context=tls), 502),
            ]:
                with closing(connection):
                    headers = {"Host": "bridge.example.org", "Referer": f"https://a.test{link}"}
                    connection.request("GET", path, headers=headers)
                    assert connection.getresponse().status == status
        tls.set_alpn_protocols(["h2"])
        with tls.wrap_socket(abuse.connect(nginx), server_hostname="127.0.0.1") as connection:
            assert connection.selected_alpn_protocol() == "h2"
        logs = "".join(path.read_text() for path in nginx.folder.glob("*.log"))
    assert not re.search("[0-9A-Za-z]{40}", logs)
    for line in "GET /c/ 301", "GET /c/ 502", "GET /t/ 502", "GET /records/ 502":
        assert line in logs


@pytest.mark.parametrize(
    ("hosts", "answers"), [("127.0.0.1", True), ("other.test", False), (None, False)]
)
def test_the_recipes_last_step_tells_whether_the_site_answers(hosts, answers):
    if not (NGINX and find_spec("granian") and shutil.which("curl")):
        missing("the hosting recipe needs nginx, curl and the host extra")
    manual = (DOCS / "hosting.md").read_text(encoding="utf-8")
    check = re.search("^ *(curl .+)$", manual, re.MULTILINE)[1]
    settings = {"BEHIND_TLS_PROXY": "true", "TRUSTED_HOSTS": hosts}
    with ExitStack() as stack:
        # With a setting that stops its workers, the game never listens.
        port = stack.enter_context(game_server(GRANIAN, **settings)).port if hosts else free_port()
        nginx = stack.enter_context(nginx_before(port))
        check = check.replace("bridge.example.org", f"127.0.0.1:{nginx.port}")
        trust = {"PATH": os.environ["PATH"], "CURL_CA_BUNDLE": str(nginx.certificate)}
        done = subprocess.run(check, shell=True, env=trust, capture_output=True, timeout=90)
    assert (done.returncode == 0) == answers


def test_the_recipe_sends_www_to_the_site_and_logs_no_link_of_it(player):
    if not NGINX:
        missing("the hosting recipe needs nginx")
    player.play("UUU", "UUU")
    link = player.transfer_link()
    with nginx_before(free_port()) as nginx:
        tls = ssl.create_default_context(cafile=nginx.certificate)
        for connection in [
            HTTPConnection("127.0.0.1", nginx.plain_port, timeout=30),
            HTTPSConnection("127.0.0.1", nginx.port, timeout=30, context=tls),
        ]:
            with closing(connection):
                connection.request("GET", link, headers={"Host": "www.bridge.example.org"})
                location = connection.getresponse().headers["Location"]
                assert location == f"https://bridge.example.org{link}"
        logs = "".join(path.read_text() for path in nginx.folder.glob("*.log"))
    assert link not in logs


def test_the_recipe_takes_a_player_whose_cookies_come_with_a_sibling_sites(player):
    if not (NGINX and find_spec("granian")):
        missing("the hosting recipe needs nginx and the host extra")
    player.play("UDD", "U")
    siblings = "".join(f"shop{number}={'a' * 4000}; " for number in range(7))
    headers = {"Host": "bridge.example.org", "Cookie": f"{siblings}bridge_web={player.cookie}"}
    with game_server(GRANIAN) as game, nginx_before(game.port) as nginx:
        assert abuse.visit(SimpleNamespace(port=nginx.plain_port), **headers)[0] == 301
        tls = ssl.create_default_context(cafile=nginx.certificate)
        connection = HTTPSConnection("127.0.0.1", nginx.port, timeout=30, context=tls)
        with closing(connection):
            connection.request("GET", "/", headers=headers)
            assert 'data-mark="O"' in connection.getresponse().read().decode()


def test_the_recipe_takes_a_long_host_name():
    if not NGINX:
        missing("the hosting recipe needs nginx")
    host = ".".join(["a" * 60] * 4)
    with nginx_before(free_port(), host=host) as nginx:
        plain = SimpleNamespace(port=nginx.plain_port)
        assert abuse.visit(plain, Host=host)[0] == 301


def test_an_nginx_that_is_full_says_so_in_its_log():
    if not NGINX:
        missing("the hosting recipe needs nginx")
    with nginx_before(free_port(), connections=16) as nginx, ExitStack() as stack:
        for _ in range(30):
            # Once nginx has read the start of a handshake, it keeps that connection.
            stack.enter_context(abuse.holding(nginx, [b"\x16"]))
            time.sleep(0.05)
        assert "worker_connections are not enough" in (nginx.folder / "error.log").read_text()
