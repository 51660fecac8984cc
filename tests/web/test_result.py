"""What the end of a game says, and where it leads."""

import pytest

from ..support.visitor import played
from ..support.world import world

DAILY_BUTTON = "form[action='/daily'] button"


def test_with_three_players_the_verdict_is_the_place(app):
    first = played(app, None, 0)
    second = played(app, first.page.link, 2, "민수")
    third = played(app, second.page.link, 0)
    assert second.page.text("#versus") == "친구가 이겼습니다!"
    assert third.page.text("#versus") == "3명 중 공동 1등"
    assert third.page.verdict == "win"
    first.open(third.page.link)
    assert first.open().text("#place") == "3명 중 공동 1등"


def test_a_daily_result_has_the_next_bridge_and_from_the_second_day_the_streak(player, set_time):
    first_day = player.play_daily()
    assert "12시간 0분" in first_day.text("#countdown")
    assert not first_day.has("#streak")
    set_time("2030-03-02T12:00+09:00")
    assert player.play_daily().text("#streak") == "🔥 2일 연속 성공"
    assert player.page.share[0] == "다리 건너기 3월 2일 · 1번 만에 성공 🔥2"
    assert not player.play("UDD", "UDD").has("#streak, #countdown")


@pytest.mark.parametrize("is_todays", [False, True])
def test_a_practice_shows_no_streak(player, set_time, is_todays):
    days = []
    for day in 1, 2, 3:
        set_time(f"2030-03-0{day}T12:00+09:00")
        days.append((player.play_daily().link, world.todays_bridge))
    link, bridge = days[2 if is_todays else 1]
    player.accept(link)
    assert not player.finish(bridge).has("#streak")


def test_only_beating_an_earlier_best_earns_the_trophy(player):
    games = ["DRUDD", "DRUDD", "DRDRUDD", "DQ", "UDD"]
    assert [player.play("UDD", game).has("#best") for game in games] == [False] * 4 + [True]
    assert len(player.open().soup.select("#best, #luck")) == 1


@pytest.mark.parametrize("name", ["", "도윤"])
def test_where_friends_compare_the_nickname_stands_beside_share(player, friend, name):
    player.play("UUU", "UUU")
    player.rename(name)
    link = friend.play("UDD", "UDD").link
    player.accept(link)
    for page in player.press("UDD"), player.open(link), player.play_daily(), player.open("/daily"):
        assert page.has(f"#naming #nickname[value='{name}'] ~ #send-result")
        assert page.text("#naming [type=submit]") == "저장"
        assert not page.has("details")
    assert player.rename("123456789").has("#naming #nickname ~ #send-result")


def test_on_a_free_games_result_the_nickname_is_folded_unless_it_was_refused(player):
    folded = ".links #name:not([open]) summary"
    assert player.play("UDD", "UDD").text(folded) == "닉네임 정하기"
    assert player.rename("도윤").text(folded) == "닉네임: 도윤"
    assert player.rename("123456789").has("#name[open] #nickname")


def test_the_main_button_is_play_again_alone_and_share_where_there_is_a_comparison(player, friend):
    def main_buttons(page):
        return [next(button.stripped_strings) for button in page.soup.select(".primary")]

    assert main_buttons(friend.play("UDD", "DRUDD")) == ["한 판 더"]
    assert "총 시도한 횟수: 2" in friend.page.response.text
    player.accept(friend.page.link)
    assert main_buttons(player.press("UDD")) == ["공유하기"]
    assert main_buttons(player.play_daily()) == ["공유하기"]


def test_a_perfect_memory_is_shared_as_a_success_with_no_slip(player):
    letters = "".join("U" * step + "DR" for step in range(7)) + "U" * 7
    assert player.play("U" * 7, letters).share[:2] == [
        "다리 건너기 7칸 · 8번 만에 성공",
        "💥\N{MULTIPLICATION SIGN}7 🏁 실수 0",
    ]


@pytest.mark.parametrize("is_daily", [False, True])
def test_the_next_morning_the_chats_last_link_leads_to_todays_bridge(player, set_time, is_daily):
    link = player.play_daily().link
    if not is_daily:
        link = player.play("UDD", "UDD").link
    assert not player.open(link).has(DAILY_BUTTON)
    set_time("2030-03-02T09:00+09:00")
    page = player.open(link)
    assert page.soup.select(".primary") == page.soup.select(DAILY_BUTTON)
    player.send(page.form("form[action='/daily']"))
    player.press(world.todays_bridge)
    assert player.open(link).has("#send-result.primary")


def test_a_past_daily_that_was_just_played_leads_to_todays(player, friend, set_time):
    link = friend.play_daily().link
    bridge = world.todays_bridge
    set_time("2030-03-02T09:00+09:00")
    player.accept(link)
    assert player.finish(bridge).has(f"{DAILY_BUTTON}.primary")


def test_the_rules_are_for_newcomers_and_the_picture_for_a_bridge_not_yet_played(player, friend):
    pages = ["/daily", friend.play_daily().link]
    assert all(player.open(path).has("#rules") for path in pages)
    player.play("UDD", "UDD")
    for path in pages:
        assert not player.open(path).has("#rules")
        assert player.page.has(".scene")
    player.play_daily()
    for path in pages:
        assert not player.open(path).has(".scene")
        assert len(player.page.standings) == 2


def test_the_retry_rule_comes_before_anything_that_starts_a_game(player):
    controls = player.open().soup.select("form[action='/new'] :is([name=rule], button)")
    assert [control.name for control in controls[:3]] == ["input", "input", "button"]


def test_only_a_crossing_is_praised(player):
    assert player.play("U" * 8, "U" * 8).has("#luck")
    assert not player.play("U" * 8, "U" * 7 + "DQ").has(".praise")


def test_practice_earns_no_praise(player):
    # No friend has a row here, so only its being practice can hide the praise.
    page = player.play("U" * 8, "DR" + "U" * 8)
    assert page.has("#luck")
    player.accept(page.link)
    assert not player.press("U" * 8).has(".praise")


def test_the_start_screen_leads_to_the_last_result_only_once_a_game_has_ended(player):
    link = "지난 게임 결과 보기"
    assert link not in player.open("/new").text()
    player.play("UDD", "U")
    assert link not in player.open("/new").text()
    player.play("UDD", "UDD")
    assert player.open("/new").text(".links a[href='/']") == link
