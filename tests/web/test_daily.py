from datetime import date

import pytest

from bridge_web import daily

from ..support.strategies import OTHER
from ..support.visitor import Visitor
from ..support.world import KEY, OTHER_KEY, world

MARCH_1, MARCH_2 = (daily.bridge_for(date(2030, 3, day), KEY) for day in (1, 2))
DAILY_FORM = "form[action='/daily']"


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
    for visitor in player, Visitor(world.app()):
        visitor.start_daily()
        assert visitor.press(MARCH_1).screen == "won"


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
    assert player.open("/daily").has(f"h1 [datetime='{day}']")
    assert f" {wait} " in player.page.text("#countdown")


def test_a_game_begun_at_2359_keeps_its_day_and_leaves_the_next_open(player, set_time):
    set_time("2030-03-01T23:59+09:00")
    player.start_daily()
    set_time("2030-03-02T00:01+09:00")
    assert "3월 1일" in player.press(MARCH_1).text("#share")
    player.start_daily()
    assert "3월 2일" in player.press(MARCH_2).text("#share")
    assert player.open("/records").stat("streak") == 2


def test_after_the_one_go_the_start_screen_leads_to_its_result(player):
    player.start_daily()
    player.press(OTHER[MARCH_1[0]] + "R" + MARCH_1)
    player.play("UUU", "UUU")
    start, cookie = player.open("/new"), player.cookie
    assert (
        "성공 · 시도 2번 · 실수 0번"
        in player.open(start.soup.select_one("#daily a")["href"]).text()
    )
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
    assert "실패로 기록되고, 다시 해도 반영되지 않습니다" in player.open("/new").text("#leaving")
    player.start("UUU")
    assert "실패 · 시도 1번" in player.open("/daily").text("#daily")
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
    assert "오늘의 다리 결과로" in friend.open(link).text()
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
    assert player.open(theirs).verdict == "loss"
    assert friend.open(own).verdict == "win"
    player.accept(theirs)
    assert player.page.text("#kind") == "연습 · 오늘의 다리"
    assert player.press(MARCH_1).verdict == "loss"
    assert player.open("/daily").share[0].endswith("10번 만에 성공")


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
    assert "3월 1일" in invitation.text("#kind")
    assert "오늘" not in invitation.text("#kind")
    assert invitation.soup.select(".primary") == invitation.soup.select(f"{DAILY_FORM} button")
    assert friend.send(invitation.form()).notice is None
    result = friend.press(MARCH_1)
    assert result.text("#kind") == "3월 1일 다리"
    assert player.open(result.link).verdict == "loss"
    assert calendar(friend)["03-01"] == "none"
    assert friend.page.has(DAILY_FORM)
    assert friend.open("/records").stat("streak") == 0


def test_an_invitation_accepted_after_its_day_says_so(player, friend, set_time):
    invitation = friend.open(player.play_daily().link)
    set_time("2030-03-02T00:01+09:00")
    assert friend.send(invitation.form()).notice == "day-turned"


def test_the_daily_page_offers_play_then_continue_then_share(player):
    assert not player.open("/daily").has("#share")
    assert player.send(player.page.form(DAILY_FORM)).text("#kind") == "오늘의 다리"
    player.press(MARCH_1[0])
    assert "계속" in player.open("/daily").text("#daily a[href='/']")
    player.open()
    shared = player.press(MARCH_1[1:]).share
    assert shared[:-1] == [
        "다리 건너기 3월 1일 · 1번 만에 성공",
        "🏁 실수 0",
    ]
    page = player.open("/daily")
    assert page.share == shared
    assert not page.has(f"{DAILY_FORM}, [data-mark=O], [data-mark=X], pre")


def test_the_calendar_tells_days_apart_by_sign_and_counts_none_before_the_first(player, set_time):
    assert set(calendar(player).values()) == {"none", "open"}
    play_day(player, set_time, 5, falls=1)
    play_day(player, set_time, 6, falls=2)
    play_day(player, set_time, 8, wins=False)
    set_time("2030-03-28T12:00+09:00")
    days = ["none"] * 2 + ["clean", "slips", "missed", "quit"] + ["missed"] * 19 + ["open"]
    assert list(calendar(player).values()) == [*days, "none", "none"]
    assert len({sign.get_text() for sign in player.page.soup.select("#calendar b")[:4]}) == 4


@pytest.mark.parametrize("day", range(3, 10))
def test_the_calendars_columns_do_not_move(player, set_time, day):
    set_time(f"2030-03-0{day}T12:00+09:00")
    assert list(calendar(player))[-7] == "03-03"  # a Sunday
    assert player.page.text("#calendar tr") == "일월화수목금토"


def test_a_reset_erases_today_from_the_calendar_too(player):
    player.play_daily()
    player.accept("/records/reset")
    assert set(calendar(player).values()) == {"none"}


@pytest.mark.parametrize("is_daily", [False, True])
def test_an_old_result_has_todays_bridge_as_its_main_button(player, set_time, is_daily):
    player.play_daily()
    if not is_daily:
        player.play("UDD", "U")
    set_time("2030-03-02T12:00+09:00")
    page = player.open() if is_daily else player.press("DD")
    assert page.screen == "won"
    assert page.text("#kind") == ("3월 1일 다리" if is_daily else "자유 게임 · 3칸")
    assert page.soup.select(".primary") == page.soup.select(f"{DAILY_FORM} button")
    assert not page.has("#streak")
    assert player.send(page.form(DAILY_FORM)).text("#kind") == "오늘의 다리"


@pytest.mark.parametrize(("day", "leads_there"), [(1, False), (2, True), (3, False)])
def test_a_free_game_leads_to_todays_bridge_only_while_a_streak_hangs_on_it(
    player, friend, set_time, day, leads_there
):
    player.play_daily()
    set_time(f"2030-03-0{day}T13:00+09:00")
    assert player.play("UDD", "UDD").has(DAILY_FORM) == leads_there
    player.accept(friend.play("UDD", "UDD").link)
    assert player.press("UDD").has("#send-result.primary")


@pytest.mark.parametrize("is_daily", [True, False])
def test_a_friends_link_offers_yesterdays_unfinished_bridge_first(
    player, friend, set_time, is_daily
):
    player.start_daily()
    player.press(MARCH_1[:5])
    set_time("2030-03-02T09:00+09:00")
    link = (friend.play_daily() if is_daily else friend.play("UDD", "UDD")).link
    page = player.open(link)
    assert [button["href"] for button in page.soup.select(".primary")] == ["/"]
    assert page.text(".primary") == "어제의 다리 계속하기"
    assert page.has("#accepting [aria-describedby=leaving]")
    assert [calendar(player)[day] for day in ("03-01", "03-02")] == ["under-way", "open"]
    assert player.page.has("[data-outcome=under-way] [aria-label='건너는 중']")


def test_an_out_of_date_form_does_not_replace_a_game_with_todays_bridge(player):
    form = player.open().form(DAILY_FORM)
    player.play("UDD", "U")
    page = player.send(form)
    assert page.notice == "stale"
    assert page.grid == ["O..", "..."]


def test_quitting_and_leaving_name_the_streak_that_they_end(player, friend, set_time):
    assert "실패로 기록" not in player.play("UDD", "D").text()
    for day in 1, 2:
        play_day(player, set_time, day)
    set_time("2030-03-03T12:00+09:00")
    player.start_daily()
    cost = "2일 연속 성공이 끊깁니다"
    assert cost in player.press(OTHER[world.todays_bridge[0]]).text("#cost")
    for path in "/new", friend.play("UDD", "UDD").link:
        assert cost in player.open(path).text("#leaving")


@pytest.mark.parametrize("path", ["/new", "/daily"])
def test_yesterdays_unfinished_bridge_is_offered_with_the_streak(player, set_time, path):
    set_time("2030-02-28T12:00+09:00")
    player.play_daily()
    play_day(player, set_time, 1)
    set_time("2030-03-02T23:59+09:00")
    player.start_daily()
    set_time("2030-03-03T09:00+09:00")
    page = player.open(path)
    assert "2일 연속" in page.text("#streak")
    assert not page.has(DAILY_FORM)
    assert "어제의 다리" in page.text("#daily a[href='/']")
    player.open()
    player.press(MARCH_2)
    assert play_day(player, set_time, 3) == 4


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


def test_the_calendar_names_its_months_and_starts_at_the_week_of_the_first_go(player, set_time):
    play_day(player, set_time, 1)
    set_time("2030-03-09T12:00+09:00")
    assert next(iter(calendar(player))) == "02-24"
    months = [month.parent.get_text() for month in player.page.soup.select("#calendar .month")]
    assert months == ["2월 24", "3월 1"]
    set_time("2030-06-01T12:00+09:00")
    assert len(calendar(player)) == 28


def test_every_screen_leads_to_todays_bridge_and_marks_it_while_it_is_unplayed(player, set_time):
    link = player.play_daily().link
    paths = ["/", "/new", "/daily", "/records", "/records/reset", "/missing", link]
    assert not any(player.open(path).has("#unplayed") for path in paths)
    player.send(player.open().form("#again"), preset="10")
    set_time("2030-03-02T08:00+09:00")
    assert all(player.open(path).has("header a[href='/daily'] #unplayed") for path in paths)
    assert player.open().text("#kind") == "자유 게임 · 10칸"


def test_a_plain_game_with_no_move_is_replaced_with_no_warning(player, friend):
    paths = ["/new", "/daily", friend.play("UDD", "UDD").link]
    player.start("UUU")
    assert not any(player.open(path).has("#leaving") for path in paths)
    player.play("UUU", "U")
    assert all(player.open(path).has("#leaving") for path in paths)


@pytest.mark.parametrize("has_played_it", [False, True])
def test_a_warning_stands_over_the_button_that_it_is_about(player, friend, set_time, has_played_it):
    link = friend.play_daily().link
    if has_played_it:
        player.play_daily()
    set_time("2030-03-02T12:00+09:00")
    player.start_daily()
    for path in "/new", link:
        page = player.open(path)
        assert page.has("main a[href='/']")
        assert not page.has("#leaving a")
        next_control = page.soup.select_one("#leaving").find_next(["a", "button"])
        assert next_control["aria-describedby"] == "leaving"
    assert page.text(".primary").startswith("오늘의 다리 계속하기")
