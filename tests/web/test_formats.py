"""What a release stored must always open. Add fixtures for a new version; never remake these."""

import json
import time
from datetime import datetime
from pathlib import Path

import pytest

from bridge_web import create_app
from bridge_web.hosting import keyfile

from ..support.visitor import Visitor

FIXTURES = Path(__file__).parents[1] / "fixtures"
V1 = json.loads((FIXTURES / "version-1.json").read_text(encoding="utf-8"))


@pytest.fixture
def player(monkeypatch, set_time, draws):
    monkeypatch.setattr(keyfile, "default_path", lambda: FIXTURES / "key-file")
    # A cookie's signature lasts a year, so go back to the day it was made.
    monkeypatch.setattr(time, "time", datetime.fromisoformat(V1["written_at"]).timestamp)
    set_time(V1["written_at"])
    return Visitor(create_app(), draws)


def test_a_version_1_game_goes_on_from_its_open_page(player):
    player.cookie = V1["cookie"]
    assert player.send(("/", V1["open_form"]), move="U").grid == ["O.X..", ".O..."]
    page = player.press("RDUD")
    assert (page.attempts, page.stat("unlucky"), page.stat("slips")) == (4, 2, 1)
    assert page.text("#versus tbody tr:last-child") == "시도43"


def test_version_1_records_open_whole(player):
    player.cookie = V1["cookie"]
    assert "성공 · 시도 1번 · 실수 0번" in player.open("/new").text("#daily")
    page = player.open("/records")
    totals = [page.stat(name) for name in ("played", "crossed", "streak", "longest-streak")]
    assert totals == [4, 3, 1, 1]
    rows = [list(row.stripped_strings) for row in page.soup.select("tbody tr")]
    assert rows == [["3", "2"], ["10", "1"], ["4", "3"]]
    assert page.text("#restart [data-stat=longest]") == "10칸"


def test_a_version_1_link_opens(player):
    assert (
        "5칸 다리 이어서 친구의 기록: 성공 · 시도 3번 · 실수 1번" in player.open(V1["link"]).text()
    )
    player.accept(V1["link"])
    assert player.press("UDDUD").screen == "result"
    assert "오늘의 다리 2026-12-25" in player.open(V1["daily_link"]).text()


def test_an_upgrade_keeps_the_daily_bridge(player):
    player.start_daily()
    assert player.press(V1["daily_bridge"]).screen == "result"
