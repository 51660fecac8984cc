"""The default server beside bad clients and a crowd: a visitor's wait, and its memory."""

import re
import time
from pathlib import Path

from ..support import abuse
from ..support.crowd import Remote, run_crowd
from ..support.servers import game_server

NEIGHBOURS = {
    "nothing": [],
    "200 stalled uploads": [abuse.STALLED_UPLOAD] * 200,
    "a header padded with 24 KB of spaces": [abuse.PADDED_HEADER],
}


def _peak_megabytes(server):
    status = Path(f"/proc/{server.pid}/status").read_text(encoding="utf-8")  # Linux only
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


def _wait_beside(server, starts):
    time.sleep(0.2)
    with abuse.holding(server, starts):
        return abuse.visit(server)[1]


def report():
    abuse.allow_many_files()
    with game_server() as server:
        abuse.visit(server)  # compiles the templates
        for name, starts in NEIGHBOURS.items():
            wait = max(_wait_beside(server, starts) for _ in range(5))
            print(f"beside {name}: a page in at most {wait * 1000:.0f} ms")
    with game_server() as server:
        abuse.visit(server)
        before = _peak_megabytes(server)
        with abuse.holding(server, [abuse.LARGE_STALLED_UPLOAD] * 900):
            time.sleep(2)
            peak = _peak_megabytes(server)
        print(f"900 uploads that stall at 120 KB: from {before:.0f} MB to {peak:.0f} MB")
    with game_server() as server:
        abuse.visit(server)
        with abuse.holding(server, [abuse.MANY_HEADERS] * 900):
            wait = abuse.visit(server)[1]
            peak = _peak_megabytes(server)
        print(f"900 uploads with 2,500 headers: peak {peak:.0f} MB, a page in {wait:.1f} s")
    with game_server() as server:
        crowd = [Remote() for _ in range(2000)]
        run_crowd(server, crowd, length=3)
        finished = sum('id="result"' in player.page for player in crowd)
        print(f"2,000 players: {finished} finished, peak {_peak_megabytes(server):.0f} MB")
