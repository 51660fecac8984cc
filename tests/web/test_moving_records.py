"""The link that moves records to another browser, and merging it."""

import pytest

from bridge_web import create_app

from ..support.strategies import entry
from ..support.visitor import Visitor, link_from
from ..support.world import KEY, OTHER_KEY, world


def test_records_move_by_a_link_that_shows_them_first(player, friend, set_time):
    for day in 1, 2:
        set_time(f"2030-03-0{day}T12:00+09:00")
        player.play_daily(day)
    player.play("UDD", "DQ")
    link, days = player.transfer_link(), player.open("/daily").text("#daily")
    preview = friend.open(link + "lol%0A).")
    assert "결과 2일 치" in preview.text("#days")
    assert preview.totals == [3, 2, 2, 2]
    assert friend.cookie is None
    for _ in range(2):
        page = friend.send(preview.form())
        assert page.notice == "merged"
        assert page.totals == [3, 2, 2, 2]
    assert friend.open("/daily").text("#daily") == days


def test_merging_leaves_the_game_under_way(player, friend):
    friend.play("UUU", "UUU")
    link = friend.transfer_link()
    player.play("UDD", "U")
    player.accept(link)
    assert player.open().grid == ["O..", "..."]


def test_a_records_link_follows_rotation_and_is_no_challenge(player):
    player.play("UDD", "UDD")
    link = player.transfer_link()
    rotated = create_app({"SECRET_KEY": OTHER_KEY, "SECRET_KEY_FALLBACKS": [KEY]})
    assert player.moved_to(rotated).open(link).stat("crossed") == 1
    assert player.open(link.replace("/t/", "/c/")).status == 404
    for broken in link[:-1], link[:20] + link[21:], "/t/" + "z" * 5000:
        assert player.open(broken).status == 404
        assert player.page.text("h1") == "열 수 없는 기록 링크입니다"


def test_the_records_link_warns_of_a_streak_that_it_cannot_carry(player, set_time):
    player.play_daily()
    set_time("2030-03-02T23:00+09:00")
    player.start_daily()
    bridge = world.todays_bridge
    set_time("2030-03-03T09:00+09:00")
    assert "1일 연속 성공" in player.open("/records").text("#unfinished")
    player.open()
    player.press(bridge)
    assert not player.open("/records").has("#unfinished")


def test_a_merge_that_makes_the_daily_practice_says_so_first(player, friend):
    friend.play_daily()
    link = friend.transfer_link()
    unwarned = player.open(link)
    player.start_daily()
    warned = player.send(unwarned.form())
    assert not unwarned.has("#leaving")
    assert warned.notice == "not-done"
    assert "연습으로 바뀝니다" in warned.text("#leaving")
    player.send(warned.form())
    assert player.open().text("#kind") == "연습 · 오늘의 다리"


def test_a_day_quit_here_and_crossed_there_is_a_success_on_every_page(player, friend):
    player.play_daily(quits=True)
    friend.play_daily(1)
    assert player.accept(friend.transfer_link()).totals == [2, 1, 1, 1]
    page = player.open("/daily")
    assert page.share[0].endswith("성공")
    assert page.has("[aria-current][data-outcome=clean]")


@pytest.mark.parametrize("is_newer_here", [False, True])
def test_a_merge_keeps_the_nickname_that_was_chosen_last(player, friend, set_time, is_newer_here):
    # The older name sorts last and was changed more often, so only the time can tell.
    older, newer = (friend, player) if is_newer_here else (player, friend)
    older.play("UUU", "UUU")
    older.rename("y")
    older.rename("z")
    set_time("2030-03-01T13:00+09:00")
    newer.play("UUU", "UUU")
    newer.rename("a")
    player.accept(friend.transfer_link())
    assert player.open().has("#nickname[value=a]")


def test_the_merge_page_shows_the_totals_that_will_result(player, friend):
    for browser in player, friend:
        browser.play("UUU", "UUU")
        browser.play_daily()
    preview = player.open(friend.transfer_link())
    assert preview.totals == [4, 4, 1, 1]
    assert preview.text("#days").startswith("게임 2판이 담겨 있습니다.")
    assert player.send(preview.form()).totals == preview.totals


def test_after_merging_both_ways_both_browsers_share_one_link_and_say_why(player, friend):
    player.play_daily(quits=True)
    friend.play_daily(1)
    friend.rename("민수")
    links = player.transfer_link(), friend.transfer_link()
    friend.accept(links[0])
    player.accept(links[1])
    assert player.open().share == friend.open().share
    assert player.page.screen == "quit"
    assert "다른 브라우저" in player.page.text("#first-result")
    assert not friend.page.has("#first-result")


def test_after_a_reset_the_link_claims_no_days_result(player, friend):
    player.play_daily()
    player.accept("/records/reset")
    assert "일 치" not in friend.open(player.transfer_link()).text("#days")


def test_merging_both_ways_again_counts_every_game_once(player, friend):
    for here, there, total in (1, 2, 3), (3, 2, 8):
        for browser in [player] * here + [friend] * there:
            browser.play("UUU", "UUU")
        assert player.accept(friend.transfer_link()).stat("played") == total
        assert friend.accept(player.transfer_link()).stat("played") == total


def test_a_backup_brings_back_what_a_reset_cleared_beside_the_games_since(player):
    for _ in range(2):
        player.play("UUU", "UUU")
    backup = player.transfer_link()
    assert player.accept("/records/reset").stat("played") == 0
    player.play("UUU", "DQ")
    assert player.accept(backup).totals[:2] == [3, 2]


def test_no_backup_is_offered_while_there_is_nothing_to_move(player):
    player.play("UDD", "U")
    assert not player.open("/records").has("#moving")


def test_a_place_stands_beside_the_result_that_earned_it(app, player, friend):
    player.play_daily(quits=True)
    friend.play_daily()
    player.open(Visitor(app).play_daily(1).link)
    player.accept(friend.transfer_link())
    page = player.open()
    assert page.screen == "quit"
    assert page.text("#first-result + #place") == "2명 중 1등"
    assert "성공" in page.text("#first-result")


@pytest.mark.parametrize("were_merged_before", [False, True])
def test_after_a_reset_another_browsers_link_brings_nothing_back(
    player, friend, were_merged_before
):
    if were_merged_before:
        for browser in player, friend:
            browser.play("UUU", "UUU")
        player.accept(friend.transfer_link())
        friend.accept(player.transfer_link())
    player.play_daily(3)
    link = friend.play_daily().link
    player.accept(friend.transfer_link())
    player.accept("/records/reset")
    assert player.open(link).share[0].endswith("4번 만에 성공")
    assert player.page.text("[data-you] td:last-child") == "4"
    assert player.open("/records").totals == [0, 0, 0, 0]


def test_a_link_that_makes_the_game_under_way_practice_says_so(player, friend):
    friend.play("UUU", "UUU")
    player.accept(friend.transfer_link())
    player.start_daily()
    player.press(world.todays_bridge[:5])
    assert "연습이 됩니다" in player.open(friend.play_daily(quits=True).link).text("#now-practice")
    assert player.open().text("#kind") == "연습 · 오늘의 다리"


def test_the_merge_page_says_that_one_result_counts_only_if_both_played_a_bridge(player, friend):
    friend.play_daily()
    link = friend.transfer_link()
    assert not friend.open(link).has("#one-result")
    player.play("UDD", "UDD")
    assert not player.open(link).has("#one-result")
    player.play_daily()
    assert "결과 하나만" in player.open(link).text("#one-result")


def test_the_merge_page_says_that_friends_stay_behind_only_if_there_are_some(player, friend):
    friend.play_daily()
    assert not player.open(friend.transfer_link()).has("#friends-stay")
    friend.open(link_from(entry(1), bridge=world.today))
    link = friend.transfer_link()
    assert "링크를 다시 열어주세요" in player.open(link).text("#friends-stay")
    assert not friend.open(link).has("#friends-stay")


def test_search_engines_are_told_to_leave_a_players_links_alone(player):
    for link in player.play("UDD", "UDD").link, player.transfer_link():
        assert player.open(link).has("head meta[name=robots][content=noindex]")
