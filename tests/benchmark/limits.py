"""The default server beside bad clients: how long one request holds it, and its memory."""

import re
import time
from contextlib import suppress
from pathlib import Path

from bridge_web import create_app

from ..support import abuse
from ..support.abuse import GET, POST
from ..support.crowd import Remote, run_crowd
from ..support.servers import game_server
from ..support.visitor import KEY
from ..support.weight import files_of

SIZE = 32_000  # just under the limit on a request's head
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"


def _header(name, unit):
    return GET + name + b": " + unit * (SIZE // len(unit)) + b"\r\n\r\n"


def _form(kind, body):
    return POST + b"Content-Type: %s\r\nContent-Length: %d\r\n\r\n%s" % (kind, len(body), body)


COSTLY = {
    "64 KB of padding": abuse.PADDED_HEADER,
    "32 KB of padding": GET + b"X:" + b" " * SIZE + b"\x00\r\n\r\n",
    "1 KB of padding": GET + b"X:" + b" " * 1000 + b"\x00\r\n\r\n",
    "folded padding": GET + b"X:" + b"\r\n " * (SIZE // 3) + b"\x00\r\n\r\n",
    "padded words": GET + b"X:" + (b" " * 1000 + b"a") * 31 + b"\x00\r\n\r\n",
    "folded words": GET + b"X:" + b"\r\n a" * (SIZE // 4) + b"\x00\r\n\r\n",
    "padded trailer": CHUNKED + b"0\r\nX:" + b" " * SIZE + b"\x00\r\n\r\n",
    "chunk options": CHUNKED + b"1" + b";a " * (SIZE // 3) + b"\n\r\n",
    "spaced type": _header(b"Content-Type", b"a;" + b" " * 1000),
    "spaced encodings": _header(b"Accept-Encoding", b'a;q="\\ '),
    "long host": _header(b"Host", b"a.").replace(b"Host: localhost\r\n", b""),
    "many headers": GET + b"a:b\r\n" * (SIZE // 5) + b"\r\n",
    "many encodings": _header(b"Accept-Encoding", b"a,"),
    "many languages": _header(b"Accept-Language", b"a,"),
    "many cookies": _header(b"Cookie", b"bridge_web=a.b.c;"),
    "cookie quotes": _header(b"Cookie", b'a="\\'),
    "type options": _header(b"Content-Type", b'a;b="'),
    "long path": GET.replace(b"/", b"/c/" + b"a/" * (SIZE // 2), 1) + b"\r\n",
    "long token": GET.replace(b"/", b"/t/" + b"z" * 1000, 1) + b"\r\n",
    "long query": GET.replace(b"/", b"/?" + b"a&" * (SIZE // 2), 1) + b"\r\n",
    "many fields": _form(b"application/x-www-form-urlencoded", b"a&" * 8000),
    "many parts": _form(
        b"multipart/form-data; boundary=x", b"--x\r\nContent-Disposition:a\r\n\r\n\r\n" * 480
    ),
    "tiny chunks": CHUNKED + b"1\r\nU\r\n" * 16_000 + b"0\r\n\r\n",
}
CROWDS = {
    "200 unfinished 30 KB headers": [abuse.UNFINISHED_HEADER] * 200,
    "200 stalled uploads": [abuse.STALLED_UPLOAD] * 200,
    "40 clients that never read": [abuse.NEVER_READING] * 40,
}


def _longest_wait_beside(server, request):
    """The slowest of the health checks that are made while the request is dealt with."""
    with abuse.holding(server, [request]) as (connection,):
        connection.setblocking(False)
        longest = 0
        for _ in range(1000):
            longest = max(longest, abuse.visit(server, "/healthz")[1])
            with suppress(BlockingIOError):
                connection.recv(1)
                return longest
    raise TimeoutError


def _peak_megabytes(server):
    status = Path(f"/proc/{server.pid}/status").read_text(encoding="utf-8")  # Linux only
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


def _a_file():
    return files_of(create_app({"SECRET_KEY": KEY}).test_client(), "/")[-1].encode()


def report():
    abuse.allow_many_files()
    with game_server() as server:
        for path in "/", "/missing":
            abuse.visit(server, path)  # compiles the templates
        costly = COSTLY | {
            "many encodings for a file": COSTLY["many encodings"].replace(b"/", _a_file(), 1)
        }
        for name, request in costly.items():
            wait = max(_longest_wait_beside(server, request) for _ in range(5))
            print(f"{name}: others wait at most {wait * 1000:.0f} ms")
    for name, starts in CROWDS.items():
        with game_server() as server, abuse.holding(server, starts):
            time.sleep(25)
            wait = abuse.visit(server)[1]
            print(f"{name}: peak {_peak_megabytes(server):.0f} MB, a page in {wait * 1000:.0f} ms")
    with game_server() as server:
        crowd = [Remote() for _ in range(2000)]
        run_crowd(server, crowd, length=3)
        finished = sum('id="result"' in player.page for player in crowd)
        print(f"2,000 players: {finished} finished, peak {_peak_megabytes(server):.0f} MB")
