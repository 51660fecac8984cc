"""What a release stored must always open. Add fixtures for a new version; never remake these."""

import json
from datetime import date
from pathlib import Path

import pytest

from bridge_web import create_app, daily
from bridge_web.hosting import keyfile

from ..support.visitor import Visitor

FIXTURES = Path(__file__).parents[1] / "fixtures"
V1 = json.loads((FIXTURES / "version-1.json").read_text(encoding="utf-8"))
V2 = json.loads((FIXTURES / "link-2-history-1-transfer-1.json").read_text(encoding="utf-8"))


@pytest.fixture
def player(monkeypatch, set_time, draws):
    monkeypatch.setattr(keyfile, "default_path", lambda: FIXTURES / "key-file")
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


def test_a_version_1_streak_goes_on_and_its_daily_is_remembered(player, set_time):
    player.cookie = V1["cookie"]
    assert player.open(V1["daily_link"]).verdict == "draw"
    assert player.open("/daily").share[3] == "🔥 1일 연속 성공"
    set_time("2026-12-26T12:00+09:00")
    player.start_daily()
    key = (FIXTURES / "key-file").read_text(encoding="utf-8").strip()
    player.press(daily.bridge_for(date(2026, 12, 26), key))
    assert player.open("/records").stat("streak") == 2


def test_a_version_1_link_is_known_by_its_panes_and_rule(player):
    player.cookie = V1["cookie"]
    assert player.accept(V1["link"] + ").").grid == ["O....", ".O..."]
    answer = player.press("DUD").link
    assert player.open(V1["link"]).verdict == player.open(answer).verdict == "draw"


def test_version_2_links_open(player):
    assert (
        "4칸 다리 이어서 친구의 기록: 성공 · 시도 3번 · 실수 1번" in player.open(V2["link"]).text()
    )
    player.accept(V2["link"])
    assert player.press("UDDU").verdict == "win"
    assert "오늘의 다리 2026-12-25" in player.open(V2["daily_link"]).text()


def test_a_cookie_with_a_history_opens_whole(player):
    player.cookie = V2["cookie"]
    assert player.open().text("#kind") == "연습"
    assert player.open(V2["link"]).link == V2["link"]
    assert player.open("/daily").link == V2["daily_link"]
    assert player.open("/records").totals == [42, 41, 40, 40]


def test_a_version_1_transfer_link_opens_whole(player):
    assert player.accept(V2["transfer"]).totals == [42, 41, 40, 40]
    assert player.page.text("#checkpoint tbody") == "43"
    assert player.open("/daily").link == V2["daily_link"]
    assert len(player.page.soup.select("#calendar [data-outcome=clean]")) == 27
