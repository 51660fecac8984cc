from datetime import date

import pytest

from bridge_web import create_app, daily

from ..support.strategies import OTHER
from ..support.visitor import KEY, OTHER_KEY, Visitor

MARCH_1, MARCH_2 = (daily.bridge_for(date(2030, 3, day), KEY) for day in (1, 2))
DAILY_FORM = "form[action='/daily']"

pytestmark = pytest.mark.usefixtures("set_time")


def play_day(player, set_time, day, *, wins=True):
    set_time(f"2030-03-{day:02}T12:00+09:00")
    bridge = daily.bridge_for(date(2030, 3, day), KEY)
    player.start_daily()
    player.press(bridge if wins else OTHER[bridge[0]] + "Q")
    return player.open("/records").stat("streak")


def test_the_bridge_depends_on_the_day_and_the_key():
    days = [date(2030, 3, day) for day in range(1, 21)]
    ours, theirs = ([daily.bridge_for(day, key) for day in days] for key in (KEY, OTHER_KEY))
    assert len(set(ours + theirs)) > 35
    assert {len(bridge) for bridge in ours} == {10}


def test_servers_that_share_a_key_share_the_bridge(player):
    for visitor in player, Visitor(create_app({"SECRET_KEY": KEY}), []):
        visitor.start_daily()
        assert visitor.press(MARCH_1).screen == "result"


def test_a_plain_game_comes_first(player):
    assert [form["action"] for form in player.open().soup.select("form")] == ["/new", "/daily"]


def test_the_daily_bridge_uses_the_restart_rule(player):
    player.start_daily()
    assert player.press(MARCH_1[0] + OTHER[MARCH_1[1]] + "R").grid == ["." * 10] * 2


@pytest.mark.parametrize(
    ("moment", "day", "wait"),
    [
        ("2030-03-01T14:59:59Z", "2030-03-01", "0시간 1분"),
        ("2030-03-01T15:00:00Z", "2030-03-02", "24시간 0분"),
        ("2030-03-01T08:30:00-08:00", "2030-03-02", "22시간 30분"),
    ],
)
def test_the_day_turns_at_midnight_in_korea(player, set_time, moment, day, wait):
    set_time(moment)
    assert player.open().text("#daily time") == day
    assert f"는 {wait} 뒤" in player.page.text("#daily")


def test_a_game_begun_at_2359_keeps_its_day_and_leaves_the_next_open(player, set_time):
    set_time("2030-03-01T23:59+09:00")
    player.start_daily()
    set_time("2030-03-02T00:01+09:00")
    assert "2030-03-01" in player.press(MARCH_1).text("#share")
    player.start_daily()
    assert "2030-03-02" in player.press(MARCH_2).text("#share")
    assert player.open("/records").stat("streak") == 2


def test_after_the_one_go_the_start_screen_shows_its_result(player):
    player.start_daily()
    player.press(OTHER[MARCH_1[0]] + "R" + MARCH_1)
    player.play("UUU", "UUU")
    start, cookie = player.open("/new"), player.cookie
    assert "성공 · 시도 2번 · 실수 0번" in start.text("#daily")
    assert not start.has(DAILY_FORM)
    assert player.send(("/daily", start.form()[1])).has_notice
    assert player.cookie == cookie


def test_a_go_under_way_cannot_be_begun_again(player):
    player.start_daily()
    player.press(OTHER[MARCH_1[0]])
    start = player.open("/new")
    assert not start.has(DAILY_FORM)
    player.send(("/daily", start.form()[1]))
    assert player.open().screen == "fallen"


def test_leaving_counts_as_quitting_and_warns_first(player):
    unwarned = player.open().form()
    player.start_daily()
    assert player.send(unwarned, length="3").grid == ["." * 10] * 2
    assert "포기한 것으로 기록" in player.open("/new").text("#leaving")
    player.start("UUU")
    assert "실패 · 시도 1번" in player.open("/new").text("#daily")
    assert not player.page.has(DAILY_FORM)


def test_a_streak_counts_days_crossed_in_a_row(player, set_time):
    assert [play_day(player, set_time, day) for day in (1, 2, 3, 5, 6)] == [1, 2, 3, 1, 2]
    assert play_day(player, set_time, 7, wins=False) == 0
    assert play_day(player, set_time, 8) == 1
    assert player.page.stat("longest-streak") == 3


@pytest.mark.parametrize(("moment", "streak"), [("02T23:59", 1), ("03T00:00", 0)])
def test_a_streak_lasts_until_a_day_is_missed(player, set_time, moment, streak):
    play_day(player, set_time, 1)
    set_time(f"2030-03-{moment}+09:00")
    assert player.open("/records").stat("streak") == streak


def test_neither_a_reset_nor_a_slow_clock_gives_a_second_go(player, set_time):
    play_day(player, set_time, 2)
    assert player.send(player.open("/records/reset").form()).stat("streak") == 0
    assert not player.open("/new").has(DAILY_FORM)
    set_time("2030-03-01T23:59+09:00")
    assert not player.open("/new").has(DAILY_FORM)


def test_a_link_to_todays_bridge_is_todays_go(player, friend):
    player.start_daily()
    link = player.press(MARCH_1).link
    assert "오늘의 기회" in friend.open(link).text()
    friend.accept(link)
    friend.press(MARCH_1)
    assert not friend.open("/new").has(DAILY_FORM)
    assert friend.open("/records").stat("streak") == 1
    assert not friend.page.has("#restart table")


def test_any_other_link_to_a_daily_bridge_is_a_plain_challenge(player, friend, set_time):
    player.start_daily()
    link = player.press(OTHER[MARCH_1[0]] + "Q").link
    player.accept(link)
    player.press(MARCH_1)
    assert "실패" in player.open("/new").text("#daily")
    set_time("2030-03-02T12:00+09:00")
    friend.accept(link)
    friend.press(MARCH_1)
    assert friend.open("/new").has(DAILY_FORM)
