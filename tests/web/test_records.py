from datetime import timedelta

import pytest

from ..support.world import world


def totals(player):
    page = player.open("/records")
    return page.stat("played"), page.stat("crossed")


def bests(player, rule):
    rows = player.open("/records").soup.select(f"#{rule} tbody tr")
    return [(int(row.th.get_text()), int(row.td.get_text())) for row in rows]


def test_records_say_where_they_live(player):
    assert totals(player) == (0, 0)
    assert "이 브라우저에만 저장됩니다" in player.page.text()


def test_empty_records_say_how_to_get_a_first_one(player):
    assert player.open("/records").has("#first-record")
    assert not player.page.has("section")
    player.play("UDD", "UDD")
    assert not player.open("/records").has("#first-record, #checkpoint")


def test_a_game_counts_once(player):
    last_form = player.play("UDD", "UD").form()
    for _ in range(3):
        player.send(last_form, move="D")
        player.open()
    assert totals(player) == (1, 1)
    player.play("UDD", "DQ")
    assert totals(player) == (2, 1)


def test_a_game_left_counts_only_if_it_had_a_move(player):
    player.start("UDD")
    player.play("UDD", "U")
    assert totals(player) == (0, 0)
    player.start("UDD")
    assert totals(player) == (1, 0)


def test_bests_are_the_fewest_attempts_by_length_and_rule(player):
    player.play("U" * 10, "U" * 10)
    for letters in "DRDRUDD", "DRUDD", "DRDRDRUDD", "DQ":
        player.play("UDD", letters)
    player.play("UDD", "UDD", rule="checkpoint")
    assert bests(player, "restart") == [(3, 2), (10, 1)]
    assert bests(player, "checkpoint") == [(3, 1)]


def test_the_longest_bridge_without_a_slip_needs_a_clean_crossing(player):
    player.play("UUUU", "DRUUUU")
    player.play("UUU", "UUU")
    player.play("UUUUU", "DRDRUUUUU")
    player.play("UUUUUU", "DQ")
    player.play("UUU", "DRDRUUU", rule="checkpoint")
    page = player.open("/records")
    assert page.text("#restart [data-stat=longest]") == "4칸"
    assert page.text("#checkpoint [data-stat=longest]") == "아직 없음"


def test_a_challenge_is_counted_but_sets_no_best(player, friend):
    player.accept(friend.play("UDD", "UDD").link)
    player.press("UDD")
    assert totals(player) == (1, 1)
    assert not player.page.has("[data-stat=longest], table")


def test_a_reset_asks_first_keeps_the_game_and_acts_once(player):
    player.play("UDD", "UDD")
    player.play("UDD", "U")
    question = player.open("/records/reset")
    assert totals(player) == (1, 1)
    assert player.send(question.form()).has_notice
    assert totals(player) == (0, 0)
    assert bests(player, "restart") == []
    assert player.open().grid == ["O..", "..."]
    player.press("DD")
    assert player.send(question.form()).notice == "not-done"
    assert player.page.form()[0] == "/records/reset"
    assert totals(player) == (1, 1)


def test_records_say_what_a_streak_counts(player):
    assert "오늘의 다리" in player.open("/records").text("#streak-meaning")


def test_the_chart_counts_attempts_on_crossed_dailies_over_the_range_that_was_played(
    player, set_time
):
    player.play("UDD", "UDD")
    player.play_daily(quits=True)
    assert not player.open("/records").has("#distribution")
    for day, falls in (2, 5), (3, 13), (4, 5), (5, 2):
        set_time(f"2030-03-0{day}T12:00+09:00")
        player.play_daily(falls)
    rows = player.open("/records").soup.select("#distribution tbody tr")
    cells = {row.th.get_text(): list(row.stripped_strings)[1:] for row in rows}
    assert list(cells) == [*map(str, range(3, 12)), "12+"]
    assert cells["3"] == ["1", "오늘"]
    assert cells["6"] == ["2"]
    assert cells["12+"] == ["1"]
    assert sum(int(row[0]) for row in cells.values()) == 4
    assert [rows[index].rect["width"] for index in (0, 1, 3)] == ["50%", "0%", "100%"]
    assert player.page.text("caption") == "내 평균 7.2번 · 실수가 없으면 평균 6번"


def test_an_average_of_one_is_one_attempt(player):
    player.headers["Accept-Language"] = "en"
    for falls, said in (0, "1 attempt,"), (1, "1.5 attempts,"):
        world.now += timedelta(days=1)
        player.play_daily(falls)
        assert f"You average {said}" in player.open("/records").text("caption")


@pytest.mark.slow
def test_the_chart_says_what_it_covers_once_the_history_is_full(player):
    for days_played in range(1, 33):
        world.now += timedelta(days=1)
        player.play_daily()
        if days_played >= 31:
            lines = [line.text for line in player.open("/records").soup.select("caption p")]
            assert lines == (["최근 32판의 결과입니다."] if days_played == 32 else [])
