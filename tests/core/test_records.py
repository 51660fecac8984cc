from datetime import date, datetime, timedelta

import msgspec
import pytest

from bridge_web import daily
from bridge_web.game import Game, Rule
from bridge_web.records import Bests, DailyResult, Records
from bridge_web.score import Score

from ..support.world import TODAY

CLEAN = Game("UUUU").follow("UUUU")
SLIPPED = Game("UUUUU").move("D").retry().move("D").retry().follow("UUUUU")
QUIT = Game("UUU").move("D").quit()


def after(*games, sets_bests=True):
    """Each game is one day's daily; None is a day missed."""
    records = Records()
    for days, game in enumerate(games):
        if game:
            records = records.add(game, day=TODAY + timedelta(days), sets_bests=sets_bests)
    return records


def test_records_count_games_bests_and_streaks():
    bests = {Rule.RESTART: Bests({4: 1, 5: 3}, 4)}
    last = DailyResult(TODAY + timedelta(5), Score.of(CLEAN))
    assert after(CLEAN, SLIPPED, QUIT, CLEAN, None, CLEAN) == Records(5, 4, bests, last, 1, 2)
    assert after(CLEAN, QUIT).streak == 0
    assert after(CLEAN, sets_bests=False).bests == {}


def test_a_worse_crossing_leaves_the_best():
    assert Bests({5: 2}, 3).after_crossing(SLIPPED) == Bests({5: 2}, 3)
    assert Bests().after_crossing(SLIPPED) == Bests({5: 3}, 0)


@pytest.mark.parametrize(
    ("days", "stands", "streak"),
    [(-2, False, 1), (-1, True, 1), (0, True, 1), (1, False, 1), (2, False, 0)],
)
def test_how_long_a_daily_result_and_its_streak_stand(days, stands, streak):
    records, today = after(CLEAN), TODAY + timedelta(days)
    assert bool(records.daily_result(today)) == stands
    assert records.streak_on(today) == streak
    assert records.reset(today) == Records(last_daily=records.last_daily if stands else None)


def test_the_day_turns_at_midnight_in_korea():
    moment = datetime.fromisoformat("2030-03-01T14:59:59Z")
    assert daily.day_at(moment) == date(2030, 3, 1)
    assert daily.day_at(moment + daily.time_to_next_day(moment)) == date(2030, 3, 2)
    assert daily.time_to_next_day(moment) == timedelta(seconds=1)


def test_a_days_bridge_is_the_one_that_was_released():
    assert daily.bridge_for(date(2026, 12, 25), "0123456789abcdef" * 4) == "UDUUDDDDUD"


def test_new_records_are_all_zero_and_can_be_read_back():
    assert msgspec.convert(msgspec.to_builtins(Records()), Records) == Records(0, 0, {}, None, 0, 0)


def test_adding_a_daily_counts_one_game_whatever_streak_it_extends():
    yesterday = DailyResult(TODAY - timedelta(1), Score.of(CLEAN))
    records = Records(streak=5, last_daily=yesterday).add(CLEAN, day=TODAY, sets_bests=False)
    assert records.played == 1
    assert records.crossed == 1
    assert records.streak == 6
    assert records.longest_streak == 6


def test_a_second_daily_on_one_day_does_not_lengthen_the_streak():
    assert after(CLEAN).add(CLEAN, day=TODAY, sets_bests=True).streak == 1
