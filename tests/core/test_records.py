from datetime import date, datetime, timedelta

from bridge_web import daily
from bridge_web.game import Game, Rule
from bridge_web.records import Bests, Records

CLEAN = Game("UUUU").follow("UUUU")
SLIPPED = Game("UUUUU").move("D").retry().move("D").retry().follow("UUUUU")
QUIT = Game("UUU").move("D").quit()


def test_records_count_games_and_bests():
    records = Records()
    for game in CLEAN, SLIPPED, QUIT, CLEAN:
        records = records.add(game, 1, sets_bests=True)
    assert (records.played, records.crossed) == (4, 3)
    assert records.bests == {Rule.RESTART: Bests({4: 1, 5: 3}, 4)}
    assert Records().add(CLEAN, 1, sets_bests=False).bests == {}


def test_a_worse_crossing_leaves_the_best():
    assert Bests({5: 2}, 3).after_crossing(SLIPPED) == Bests({5: 2}, 3)
    assert Bests().after_crossing(SLIPPED) == Bests({5: 3}, 0)


def test_the_day_turns_at_midnight_in_korea():
    moment = datetime.fromisoformat("2030-03-01T14:59:59Z")
    assert daily.day_at(moment) == date(2030, 3, 1)
    assert daily.day_at(moment + daily.time_to_next_day(moment)) == date(2030, 3, 2)
    assert daily.time_to_next_day(moment) == timedelta(seconds=1)


def test_a_days_bridge_is_the_one_that_was_released():
    assert daily.bridge_for(date(2026, 12, 25), "0123456789abcdef" * 4) == "UDUUDDDDUD"


def test_a_merge_keeps_totals_that_no_tally_holds_and_the_longer_streak():
    larger, smaller = Records(9, 7, longest_streak=3), Records(2, 1, longest_streak=1)
    assert larger.merge(smaller, browser=1) == smaller.merge(larger, browser=1) == larger
