"""What a release stored must always open. Add fixtures for a new version; never remake these."""

import json
from datetime import date

import pytest

from bridge_web import daily
from bridge_web.hosting import keyfile

from ..support.paths import FIXTURES
from ..support.visitor import TABLES_COOKIE, Visitor
from ..support.world import world

V1 = json.loads((FIXTURES / "version-1.json").read_text(encoding="utf-8"))
V2 = json.loads((FIXTURES / "link-2-history-1-transfer-1.json").read_text(encoding="utf-8"))
V3 = json.loads((FIXTURES / "link-3-standings-1-transfer-2.json").read_text(encoding="utf-8"))

CUT = json.loads((FIXTURES / "cut-standings-and-sender-name.json").read_text(encoding="utf-8"))
TALLIED = json.loads((FIXTURES / "tallies-and-transfer-3.json").read_text(encoding="utf-8"))
UNSURE = json.loads((FIXTURES / "standings-with-sure-places.json").read_text(encoding="utf-8"))


@pytest.fixture
def player(monkeypatch, set_time):
    monkeypatch.setattr(keyfile, "default_path", lambda: FIXTURES / "key-file")
    set_time(V1["written_at"])
    return Visitor(world.app(SECRET_KEY=None))


def test_a_version_1_game_goes_on_from_its_open_page(player):
    player.cookie = V1["cookie"]
    assert player.send(("/", V1["open_form"]), move="U").grid == ["O.X..", ".O..."]
    page = player.press("RDUD")
    assert page.attempts == 4
    assert page.stat("unlucky") == 2
    assert page.stat("slips") == 1
    assert [row[2:] for row in page.standings] == [["성공", "1", "3"], ["성공", "1", "4"]]


def test_version_1_records_open_whole(player):
    player.cookie = V1["cookie"]
    assert "성공 · 시도 1번 · 실수 0번" in player.open("/daily").text("#daily")
    page = player.open("/records")
    totals = [page.stat(name) for name in ("played", "crossed", "streak", "longest-streak")]
    assert totals == [4, 3, 1, 1]
    rows = [list(row.stripped_strings) for row in page.soup.select(".list tbody tr")]
    assert rows == [["3", "2"], ["10", "1"], ["4", "3"]]
    assert page.text("#restart [data-stat=longest]") == "10칸"


def test_a_version_1_link_opens(player):
    assert player.open(V1["link"]).text("#kind") == "5칸 · 이어서"
    assert player.page.standings == [["1", "친구", "성공", "1", "3"]]
    player.accept(V1["link"])
    assert player.press("UDDUD").screen == "won"
    assert "오늘의 다리" in player.open(V1["daily_link"]).text("#kind")


def test_an_upgrade_keeps_the_daily_bridge(player):
    player.start_daily()
    assert player.press(V1["daily_bridge"]).screen == "won"


def test_a_version_1_streak_goes_on_and_its_daily_is_remembered(player, set_time):
    player.cookie = V1["cookie"]
    assert player.open(V1["daily_link"]).verdict == "draw"
    assert player.open("/records").stat("streak") == 1
    set_time("2026-12-26T12:00+09:00")
    player.start_daily()
    key = (FIXTURES / "key-file").read_text(encoding="utf-8").strip()
    player.press(daily.bridge_for(date(2026, 12, 26), key))
    assert player.open("/records").stat("streak") == 2


def test_a_version_1_link_is_known_by_its_panes_and_rule(player):
    player.cookie = V1["cookie"]
    assert player.accept(V1["link"] + ").").grid == ["O....", ".O..."]
    answer = player.press("DUD").link
    assert player.open(V1["link"]).verdict == "draw"
    assert len(player.open(answer).standings) == 2


def test_version_2_links_open(player):
    assert player.open(V2["link"]).text("#kind") == "4칸 · 이어서"
    assert player.page.standings == [["1", "친구", "성공", "1", "3"]]
    player.accept(V2["link"])
    assert player.press("UDDU").verdict == "win"
    assert "오늘의 다리" in player.open(V2["daily_link"]).text("#kind")


def test_a_cookie_with_a_history_opens_whole(player):
    player.cookie = V2["cookie"]
    assert player.open().text("#kind") == "연습"
    assert player.open(V2["link"]).share[:2] == [
        "다리 건너기 4칸 (이어서) · 3번 만에 성공",
        "💥🤦🏁 실수 1",
    ]
    assert player.open(V2["daily_link"]).verdict == "draw"
    assert player.open("/records").totals == [42, 41, 40, 40]


def test_a_version_1_transfer_link_opens_whole(player):
    assert player.accept(V2["transfer"] + "lol").totals == [42, 41, 40, 40]
    assert player.page.text("#checkpoint tbody") == "43"
    assert player.open(V2["daily_link"]).verdict == "draw"
    assert len(player.open("/daily").soup.select("#calendar [data-outcome=clean]")) == 26


def test_a_cookie_from_before_ids_keeps_one_id_before_and_after_its_next_action(player):
    player.cookie = V2["cookie"]
    link = player.open("/daily").link
    player.start("UUU")
    assert player.open("/daily").link == link


def test_a_version_3_link_opens(player):
    page = player.open(V3["link"])
    assert page.standings == V3["standings"]
    assert page.text("#kind") == "오늘의 다리"
    assert page.has("[property='og:locale'][content=en_US]")
    player.accept(V3["link"])
    assert player.press(V1["daily_bridge"]).verdict == "win"


def test_a_cookie_with_a_profile_and_its_standings_open_whole(player):
    player.cookie = V3["cookie"]
    player.client.set_cookie(TABLES_COOKIE, V3["standings_cookie"])
    page = player.open("/daily")
    assert [row[1] for row in page.standings] == [row[1] for row in V3["standings"][:2]] + [
        "Zoë (나)"
    ]
    assert player.open().has("[data-fall=slip]")
    assert player.open(V3["link"]).text("h1") == "내가 보낸 링크입니다"


def test_cookies_with_a_senders_name_and_a_cut_table_open_whole(player, set_time):
    set_time(CUT["written_at"])
    player.cookie = CUT["cookie"]
    assert player.open().text("#to-beat").startswith("학생10 님")
    player.client.set_cookie(TABLES_COOKIE, CUT["standings_cookie"])
    page = player.press("DD")
    assert page.text("#versus") == "최소 11명 중 1등"
    assert [row[0] for row in page.standings][-3:] == ["7", "8+", "9+"]


def test_a_cookie_and_a_link_with_only_six_sure_places_open_whole(player, set_time):
    set_time(UNSURE["written_at"])
    assert [row[0] for row in player.open(UNSURE["link"]).standings][-2:] == ["6", "7+"]
    player.client.set_cookie(TABLES_COOKIE, UNSURE["standings_cookie"])
    assert [row[0] for row in player.open("/daily").standings][-3:] == ["6", "7+", "8+"]


def test_tables_that_wait_in_a_first_cookie_open(player):
    player.cookie = V3["first_cookie"]
    assert player.open("/daily").standings == V3["standings"]


def test_a_version_2_transfer_link_opens_whole(player):
    assert player.accept(V3["transfer"]).totals == [2, 2, 1, 1]
    assert player.open(V3["link"]).text("h1") == "내가 보낸 링크입니다"
    assert player.page.has("#nickname[value=Zoë]")


@pytest.mark.parametrize("stored_in", ["cookie", "transfer"])
def test_tallies_open_whole_and_know_the_games_that_they_hold(player, set_time, stored_in):
    set_time(TALLIED["written_at"])
    if stored_in == "cookie":
        player.cookie = TALLIED["cookie"]
    else:
        player.accept(TALLIED["transfer"])
    assert player.open("/records").totals == [6, 4, 0, 1]
    player.play("UUU", "DQ")
    for held_already in TALLIED["transfer"], TALLIED["merged_transfer"], V3["transfer"]:
        assert player.accept(held_already).totals == [7, 4, 0, 1]


def test_a_records_link_says_whether_friends_stay_behind_and_an_older_one_does_not(player):
    stored = json.loads((FIXTURES / "transfer-with-friends.json").read_text(encoding="utf-8"))
    assert player.open(stored["transfer"]).has("#friends-stay")
    assert player.page.totals == [1, 1, 0, 0]
    assert not player.open(TALLIED["transfer"]).has("#friends-stay")
