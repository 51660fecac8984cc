import os
import re
import signal
import socket
import subprocess
import sys
from importlib.metadata import version
from urllib.request import ProxyHandler, build_opener

import pytest

from ..support.visitor import KEY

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
            with build_opener(ProxyHandler({})).open(address, timeout=30) as response:
                assert "다리 건너기" in response.read().decode()
            process.send_signal(stop)
            assert process.communicate(timeout=30) == ("", "")
            assert process.returncode == 0
        finally:
            process.kill()
