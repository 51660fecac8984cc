from datetime import date

import pytest

from bridge_web import create_app, daily

from ..support.strategies import OTHER
from ..support.visitor import KEY, OTHER_KEY, Visitor

MARCH_1, MARCH_2 = (daily.bridge_for(date(2030, 3, day), KEY) for day in (1, 2))
DAILY_FORM = "form[action='/daily']"

pytestmark = pytest.mark.usefixtures("set_time")


def play_day(player, set_time, day, *, wins=True, falls=0):
    set_time(f"2030-03-{day:02}T12:00+09:00")
    player.play_daily(falls, quits=not wins)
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
    assert friend.page.text("#restart table") == player.open("/records").text("#restart table")
    assert friend.page.totals == player.page.totals


def calendar(player):
    cells = player.open("/daily").soup.select("#calendar td")
    return {cell.time["datetime"][5:]: cell["data-outcome"] for cell in cells}


def test_a_friends_link_to_a_played_daily_shows_who_won(player, friend):
    own, theirs = player.play_daily(9).link, friend.play_daily(1).link
    assert (player.open(theirs).verdict, friend.open(own).verdict) == ("loss", "win")
    player.accept(theirs)
    assert player.page.text("#kind") == "연습 · 오늘의 다리 2030-03-01"
    assert (player.press(MARCH_1).verdict, player.page.link) == ("loss", own)
    assert player.open("/daily").link == own


def test_a_link_to_the_bridge_under_way_carries_on(player, friend):
    link = friend.play_daily(2).link
    player.start_daily()
    grid = player.press(MARCH_1[:4]).grid
    assert not player.open(link).has("#leaving")
    assert player.accept(link).grid == grid
    assert player.press(MARCH_1[4:]).verdict == "win"
    assert player.open("/records").totals == [1, 1, 1, 1]


def test_a_past_daily_keeps_its_date_through_a_chain_of_links(player, friend, set_time):
    link = player.play_daily(1).link
    set_time("2030-03-02T12:00+09:00")
    invitation = friend.open(link)
    assert "2030-03-01" in invitation.text("form")
    assert "오늘" not in invitation.text("form")
    assert invitation.has("main a[href='/daily']")
    assert friend.send(invitation.form()).notice is None
    result = friend.press(MARCH_1)
    assert result.text("#kind") == "도전장 · 2030-03-01의 다리"
    assert player.open(result.link).verdict == "loss"
    assert calendar(friend)["03-01"] == "missed"
    assert friend.page.has(DAILY_FORM)
    assert friend.open("/records").stat("streak") == 0


def test_an_invitation_accepted_after_its_day_says_so(player, friend, set_time):
    invitation = friend.open(player.play_daily().link)
    set_time("2030-03-02T00:01+09:00")
    assert friend.send(invitation.form()).notice == "day-turned"


def test_the_daily_page_offers_play_then_continue_then_share(player):
    assert not player.open("/daily").has("#share")
    assert player.send(player.page.form(DAILY_FORM)).text("#kind") == "오늘의 다리 2030-03-01"
    player.press(MARCH_1[0])
    assert "계속" in player.open("/daily").text("#daily a[href='/']")
    player.open()
    shared = player.press(MARCH_1[1:]).share
    assert shared[:-1] == [
        "다리 건너기 · 2030-03-01",
        "🏁",
        "성공 · 시도 1번 · 실수 0번",
        "🔥 1일 연속 성공",
    ]
    page = player.open("/daily")
    assert page.share == shared
    assert not page.has("form, [data-mark], pre")


def test_the_calendar_tells_four_kinds_of_day_apart_by_sign(player, set_time):
    play_day(player, set_time, 1, falls=1)
    play_day(player, set_time, 2, falls=2)
    play_day(player, set_time, 4, wins=False)
    set_time("2030-03-28T12:00+09:00")
    days = calendar(player)
    assert list(days.values()) == ["clean", "slips", "missed", "quit", *["missed"] * 23, "open"]
    assert len({sign.get_text() for sign in player.page.soup.select("#calendar b")[:4]}) == 4
    assert player.page.text("#calendar th") == "금"  # 2030-03-01


def test_todays_bridge_is_offered_first_until_it_is_played(player, set_time):
    offer = "main > :first-child a[href='/daily']"
    assert player.open().has(offer)
    assert not player.play_daily().has(offer)
    set_time("2030-03-02T12:00+09:00")
    assert player.open().has(offer)
    assert player.page.text("#kind") == "2030-03-01의 다리"


@pytest.mark.parametrize("path", ["/new", "/daily"])
def test_yesterdays_unfinished_bridge_is_offered_with_the_streak(player, set_time, path):
    play_day(player, set_time, 1)
    set_time("2030-03-02T23:59+09:00")
    player.start_daily()
    set_time("2030-03-03T09:00+09:00")
    page = player.open(path)
    assert ("1일 연속" in page.text("#streak"), page.has(DAILY_FORM)) == (True, False)
    assert "어제의 다리" in page.text("#daily a[href='/']")
    player.open()
    player.press(MARCH_2)
    assert play_day(player, set_time, 3) == 3


@pytest.mark.parametrize("quits", [False, True])
@pytest.mark.parametrize("wrong", ["1970-01-01", "2030-02-20", "2030-03-09", "2041-01-01"])
def test_a_wrong_date_neither_reopens_a_daily_nor_spoils_the_streak(player, set_time, wrong, quits):
    for day in 1, 2:
        play_day(player, set_time, day)
    set_time(f"{wrong}T12:00+09:00")
    player.play_daily(quits=quits)
    assert player.open("/daily").has("#share")
    for day in 1, 2:
        set_time(f"2030-03-0{day}T13:00+09:00")
        assert not player.open("/daily").has(DAILY_FORM)
    assert play_day(player, set_time, 3) == 3
    assert player.page.stat("longest-streak") == 3


def test_a_clock_that_was_a_day_ahead_leaves_no_hole_in_the_streak(player, set_time):
    assert [play_day(player, set_time, day) for day in (1, 3, 2, 4)] == [1, 1, 3, 4]
