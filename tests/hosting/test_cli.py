import asyncio
import os
import re
import signal
import socket
import subprocess
import sys
from importlib.metadata import version
from io import BytesIO, StringIO, TextIOWrapper
from ipaddress import ip_address
from itertools import product
from unittest.mock import AsyncMock, MagicMock
from urllib.request import ProxyHandler, build_opener

import ifaddr
import pytest
import segno

from bridge_web import cli
from bridge_web.hosting import network, server

from ..support import abuse
from ..support.crowd import Remote
from ..support.paths import DOCS
from ..support.servers import game_server
from ..support.world import KEY

COMMAND = [sys.executable, "-m", "bridge_web"]


def run(*arguments, key=KEY):
    environment = os.environ | {"BRIDGE_WEB_SECRET_KEY": key}
    return subprocess.run(
        [*COMMAND, *arguments], env=environment, capture_output=True, text=True, timeout=60
    )


def assert_one_line_failure(result, text):
    assert result.returncode == 1
    assert len(result.stderr.splitlines()) == 1
    assert text in result.stderr


def test_help_and_version():
    assert "--port" in run("--help").stdout
    assert run("--version").stdout == f"bridge-web {version('bridge-web')}\n"


def test_the_command_serves_a_whole_game():
    player = Remote()
    with game_server() as process:
        player.visit(process, lambda player: player.play(3))
    assert 'id="result"' in player.page


@pytest.mark.skipif(os.name == "nt", reason="only Unix can close a child's streams as it starts")
def test_the_command_serves_with_no_console():
    with game_server(before=lambda: os.closerange(0, 3)) as process:
        assert abuse.visit(process)[0] == 200


def test_no_cookie_or_link_reaches_the_log(player, tmp_path):
    link = player.play("UUU", "UUU").link
    with (tmp_path / "log").open("w") as log, game_server(stderr=log) as process:
        assert abuse.visit(process, link[:-1], Cookie=f"bridge_web={player.cookie}")[0] == 404
        broken = f"GET {link} HTTP/1.1\r\nCookie : bridge_web={player.cookie}\r\n\r\n"
        with abuse.holding(process, [broken.encode()]) as (connection,):
            assert connection.recv(12) == b"HTTP/1.1 400"
    assert (tmp_path / "log").read_text() == ""


def test_more_headers_than_any_browser_sends_are_refused():
    with game_server() as process:
        for name, (count, status) in product(["h{}", "same"], [(100, b"200"), (101, b"400")]):
            headers = "".join(f"{name.format(number)}: a\r\n" for number in range(count - 1))
            with abuse.holding(process, [abuse.GET + headers.encode() + b"\r\n"]) as (connection,):
                assert connection.recv(12) == b"HTTP/1.1 " + status


def test_the_server_is_given_the_three_times_that_the_manual_promises(monkeypatch):
    manual = (DOCS / "hosting.md").read_text("utf-8")
    row = re.search(r"(\d+) s to send its headers, or (\d+) s more .+ is (\d+) s,", manual)
    for_headers, for_body, behind_a_proxy = map(int, row.groups())
    # The slow tests show that Tornado keeps to these, with shorter ones.
    limited_server = MagicMock(side_effect=InterruptedError)
    monkeypatch.setattr(server, "LimitedServer", limited_server)
    for is_behind_proxy, seconds in (False, for_headers), (True, behind_a_proxy):
        with pytest.raises(InterruptedError):
            asyncio.run(server.serve(MagicMock(), MagicMock(), is_behind_proxy, largest_body=1))
        assert limited_server.call_args.kwargs["idle_connection_timeout"] == seconds
        assert limited_server.call_args.kwargs["body_timeout"] == for_body


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert_one_line_failure(run("--port", str(port)), f"port {port} is already in use")


def test_a_bad_port_is_named():
    assert_one_line_failure(run("--port", "70000"), "0 to 65535")


def test_a_bad_host_is_named():
    assert_one_line_failure(run("--host", "é" * 70), "cannot listen on")


def test_a_short_key_is_refused_with_a_command_that_makes_one():
    assert_one_line_failure(run(key="short"), "secrets.token_hex(32)")


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows cannot signal one child process")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_prints_its_address_serves_and_stops_cleanly(stop):
    with subprocess.Popen(
        [*COMMAND, "--port", "0"],
        env=os.environ | {"BRIDGE_WEB_SECRET_KEY": KEY},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
            assert "--host 0.0.0.0" in process.stdout.readline()
            with build_opener(ProxyHandler({})).open(address, timeout=30) as response:
                assert "다리 건너기" in response.read().decode()
            process.send_signal(stop)
            assert process.communicate(timeout=30) == ("", "")
            assert process.returncode == 0
        finally:
            process.kill()


ADAPTERS = {
    "lo": ["127.0.0.1", ("::1", 0, 0)],
    "docker0": ["192.168.16.1"],
    "eth0": ["10.0.0.7", "169.254.3.4", ("fe80::1", 0, 2), ("fd00::7", 0, 0)],
    "wlan0": ["192.168.0.12"],
}
IPV4 = ["192.168.0.12", "10.0.0.7", "192.168.16.1"]


def lay_adapters(monkeypatch, adapters, dead=()):
    def get_adapters():
        if isinstance(adapters, OSError):
            raise adapters
        return [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips])
            for name, ips in adapters.items()
        ]

    monkeypatch.setattr(ifaddr, "get_adapters", get_adapters)
    monkeypatch.setattr(network, "can_bind", lambda address: str(address) not in dead)


@pytest.fixture
def greeting(monkeypatch, capsys):
    """What the command prints on a machine with these adapters. Nothing listens or connects."""

    def greeting(host, adapters=ADAPTERS, *, is_terminal=False):
        listener = MagicMock(getsockname=lambda: (host, 8000))
        listener.__exit__.return_value = False
        lay_adapters(monkeypatch, adapters)
        monkeypatch.setattr(network, "listen", lambda *_: listener)
        monkeypatch.setattr(server, "serve", AsyncMock())
        monkeypatch.setattr(signal, "signal", lambda *_: None)
        monkeypatch.setattr(sys, "argv", ["bridge-web", "--host", host])
        monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
        monkeypatch.setenv("BRIDGE_WEB_SECRET_KEY", KEY)
        cli.main()
        return capsys.readouterr().out

    return greeting


@pytest.mark.parametrize(
    ("host", "printed"),
    [
        ("127.0.0.1", ["127.0.0.1"]),
        ("0.0.0.0", ["127.0.0.1", *IPV4]),
        ("::", ["[::1]", *IPV4[:2], "[fd00::7]", IPV4[2]]),
        ("10.0.0.7", ["10.0.0.7", "10.0.0.7"]),
    ],
)
def test_it_prints_the_addresses_that_open_the_likeliest_first(greeting, host, printed):
    said = greeting(host)
    assert re.findall(r"http://(\S+):8000/", said) == printed
    assert ("--host 0.0.0.0" in said) == (host == "127.0.0.1")
    assert said.isascii()


def test_a_terminal_gets_a_qr_code_of_the_likeliest_address_in_its_own_colours(greeting):
    code = StringIO()
    segno.make_qr("http://192.168.0.12:8000/").terminal(code, compact=True)
    said = greeting("0.0.0.0", is_terminal=True)
    white_on_black = re.findall("\x1b\\[97m\x1b\\[40m(.*)\x1b\\[0m\n", said)
    assert white_on_black == code.getvalue().splitlines()


def test_a_machine_with_no_network_says_so(greeting):
    assert "no network" in greeting("0.0.0.0", {"lo": ADAPTERS["lo"]}, is_terminal=True)


def test_where_adapters_cannot_be_listed_it_serves_and_claims_nothing(greeting):
    said = greeting("0.0.0.0", PermissionError(13, "Permission denied"), is_terminal=True)
    assert "does not list its addresses" in said
    assert "no network" not in said
    server.serve.assert_awaited_once()


def test_a_console_that_cannot_draw_the_code_gets_only_the_addresses(greeting, monkeypatch):
    console = TextIOWrapper(BytesIO(), encoding="cp949")
    monkeypatch.setattr(sys, "stdout", console)
    greeting("0.0.0.0", is_terminal=True)
    assert console.buffer.getvalue().decode().split()[-1] == f"http://{IPV4[-1]}:8000/"


@pytest.mark.parametrize("wifi", ["wlp3s0", "en0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
@pytest.mark.parametrize(
    ("other", "address"),
    [
        ("tailscale0", "100.101.1.2"),
        ("wg0", "10.8.0.2"),
        ("nordlynx", "10.5.0.2"),
        ("bridge100", "192.168.64.1"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.80.1"),
        ("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1"),
        ("TAP-Windows Adapter V9", "10.8.0.6"),
    ],
)
def test_the_wifis_address_comes_first(monkeypatch, wifi, other, address):
    lay_adapters(monkeypatch, {other: [address], wifi: ["172.30.1.7"]})
    assert network.reachable_addresses("0.0.0.0") == ["172.30.1.7", address]


def test_the_last_address_of_a_disconnected_adapter_is_left_out(monkeypatch):
    lay_adapters(monkeypatch, {"Wi-Fi": ["192.168.0.12"], "eth0": ["10.0.0.7"]}, ["192.168.0.12"])
    assert network.reachable_addresses("0.0.0.0") == ["10.0.0.7"]


def test_only_an_address_of_this_machine_can_be_bound():
    assert network.can_bind(ip_address("127.0.0.1"))
    # This one is reserved for documentation. Binding sends nothing.
    assert not network.can_bind(ip_address("203.0.113.1"))


@pytest.mark.parametrize(("files", "connections"), [(256, 224), (20_000, 9968)])
def test_the_connections_are_capped_however_many_files_are_allowed(monkeypatch, files, connections):
    resource = pytest.importorskip("resource")
    monkeypatch.setattr(resource, "getrlimit", lambda _: (files, files))
    assert network.most_connections() == connections
