from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bridge_web.challenge import Challenge
from bridge_web.game import Game
from bridge_web.history import History, Run
from bridge_web.player import Offer
from bridge_web.score import Result, Score

from ..support.strategies import FIRST_DAY, after_game, entry, games, players, someone

CROSSED = Result(Score(True, 2, 0), False, True)
QUIT = Result(Score(False, 1, 0), True, True)
LATE = Result(Score(True, 3, 1), False)


def day(number):
    return FIRST_DAY + timedelta(number)


def history_of(days):
    """One letter a day: crossed, quit, late or missed."""
    history = History()
    for number, letter in enumerate(days):
        if result := {"c": CROSSED, "q": QUIT, "l": LATE}.get(letter):
            history = history.add(day(number), result)
    return history


@pytest.mark.parametrize("bridge", [FIRST_DAY, 7])
def test_a_first_result_is_never_replaced(bridge):
    assert History().add(bridge, QUIT).add(bridge, CROSSED).result(bridge) == QUIT


def test_32_dailies_and_40_other_bridges_are_kept_whichever_are_played_more():
    history = history_of("c" * 50)
    for number in range(50):
        history = history.add(number, LATE)
    for number in range(50, 100):
        history = history.add(day(number), CROSSED)
    assert list(history.dailies) == [day(number) for number in range(68, 100)]
    assert list(history.others) == list(range(10, 50))
    assert history.streak_on(day(99)) == 100


@pytest.mark.parametrize("result", [LATE, CROSSED])
def test_a_daily_too_old_for_the_calendar_is_remembered_too(result):
    assert history_of("c" * 40).add(day(-99), result).result(day(-99)) == result


def test_a_daily_played_late_outlasts_the_calendar():
    assert history_of("l" + "c" * 40).result(day(0)) == LATE


@given(st.text("cccccql.", max_size=70))
def test_the_streak_is_the_crossings_that_end_today_or_yesterday(days):
    history = history_of(days)
    alive = days.removesuffix(".") if days.endswith(".") else days.removesuffix("l")
    assert history.streak_on(day(len(days) - 1)) == len(alive) - len(alive.rstrip("c"))
    assert history.streak_up_to(day(len(days) - 1)) == len(days) - len(days.rstrip("c"))


@pytest.mark.parametrize(("today", "streak"), [(-2, 0), (-1, 3), (1, 3), (3, 3), (4, 0)])
def test_a_streak_shows_from_a_day_before_it_to_a_day_after(today, streak):
    assert history_of("ccc").streak_on(day(today)) == streak


def test_a_streak_is_counted_only_up_to_the_day_asked():
    assert [history_of("ccc").streak_up_to(day(n)) for n in range(-1, 4)] == [0, 1, 2, 3, 0]


def test_a_streak_kept_without_its_days_joins_up():
    run = Run(day(-3).toordinal(), day(1).toordinal())
    assert history_of("..cc").merge(History(runs=(run,))).streak_on(day(3)) == 7


def test_only_the_four_latest_streaks_outlive_their_days():
    history = history_of("c." * 10 + "q" * 32)
    assert [run.first - FIRST_DAY.toordinal() for run in history.runs] == [12, 14, 16, 18]


def test_a_reset_clears_the_streak_and_keeps_first_results():
    history = history_of("c" * 40).add(7, LATE).reset()
    assert history.streak_on(day(39)) == 0
    assert history.result(day(39)).score == CROSSED.score
    assert history.result(7) == LATE


@given(games)
def test_a_result_knows_its_unlucky_falls(game):
    assert Result(Score.of(game), game.has_fallen).unlucky == game.unlucky


def merged(player, other):
    return player.merge(other.transfer)


@given(players(), players(start=someone(1)))
def test_merging_takes_the_better_of_each_and_gives_each_day_one_outcome(ours, theirs):
    both = merged(ours, theirs)
    assert merged(both, theirs) == both
    assert both.play == ours.play
    assert both.records.played == ours.records.played + theirs.records.played
    assert both.records.crossed == ours.records.crossed + theirs.records.crossed
    assert both.records.played >= both.records.crossed >= both.records.longest_streak
    today = max([FIRST_DAY, *ours.history.dailies, *theirs.history.dailies])
    for source in ours, theirs:
        assert both.records.longest_streak >= source.records.longest_streak
        for rule, bests in source.records.bests.items():
            now = both.records.bests[rule]
            assert now.longest_without_slip >= bests.longest_without_slip
            assert all(now.attempts[length] <= n for length, n in bests.attempts.items())
        if source.history.result(today):
            assert both.streak_on(today) >= source.streak_on(today)
    for recent in (today - timedelta(back) for back in range(28)):
        results = [result for p in (ours, theirs) if (result := p.history.result(recent))]
        expected = max(results, key=lambda go: (go.score.won, go.score.attempts), default=None)
        result = both.history.result(recent)
        assert (result and result.score) == (expected and expected.score)
        assert bool(both.history.streak_up_to(recent)) == bool(expected and expected.score.won)


@given(st.data(), players())
def test_merging_an_older_copy_of_oneself_changes_nothing_that_shows(data, older):
    newer = data.draw(players(start=older))
    both = merged(newer, older)
    assert both.play == newer.play
    assert both.history.dailies == newer.history.dailies
    for name in "played", "crossed", "bests", "longest_streak":
        assert getattr(both.records, name) == getattr(newer.records, name)
    today = max(newer.history.dailies, default=FIRST_DAY)
    assert both.streak_on(today) == newer.streak_on(today)


def test_two_browsers_that_took_turns_make_one_streak():
    browsers = [someone(1), someone(2)]
    for number in range(30):
        browsers[number % 2] = after_game(browsers[number % 2], day=day(number))
    both = merged(*browsers)
    assert both.streak_on(day(29)) == 30
    assert both.records.longest_streak == 30


def test_a_backup_restores_what_a_reset_cleared():
    backup = after_game(after_game(someone(1), day=day(0)), day=day(1))
    assert merged(backup.reset(), backup).transfer == backup.transfer


def test_the_days_own_go_stands_against_a_later_replay():
    for go, result in ("c", CROSSED), ("q", QUIT), ("l", LATE):
        assert history_of("l").merge(history_of(go)).result(day(0)) == result
        assert history_of(go).merge(history_of("l")).result(day(0)) == result


def test_a_late_daily_takes_no_other_bridges_place_while_it_is_kept_as_a_daily():
    assert history_of("c" * 10 + "l" * 30).others == {}


@pytest.mark.parametrize("plain_games", [0, 4])
def test_three_days_here_and_the_next_two_there_make_five(plain_games):
    browsers = [someone(1), someone(2)]
    for number in range(5):
        browsers[number >= 3] = after_game(browsers[number >= 3], day=day(number))
    for number in range(plain_games):
        browsers[1] = after_game(browsers[1], origin=2**47 + number)
    for both in merged(*browsers), merged(*browsers[::-1]):
        assert both.records.played == 5 + plain_games
        assert both.records.crossed == 5 + plain_games
        assert both.streak_on(day(4)) == 5
        assert both.records.longest_streak == 5


def test_a_day_quit_here_and_crossed_there_is_crossed_in_both():
    here, there = history_of("cqc"), history_of(".c")
    assert here.merge(there) == there.merge(here) == history_of("ccc")


def test_the_oldest_other_bridge_is_the_first_to_make_room():
    history = history_of("cc").add(9, LATE).add(8, LATE).add(7, LATE)
    assert history.without_oldest() == history_of("cc").add(8, LATE).add(7, LATE)
    assert history_of("ccc").without_oldest() == history_of(".cc")


def test_only_the_latest_eight_other_bridges_are_moved():
    history = History(others=dict.fromkeys(range(10), LATE))
    assert list(history.for_moving().others) == list(range(2, 10))


@pytest.mark.parametrize(("bridge", "oldest"), [(99, day(-99)), (day(-200), 7), (day(40), 7)])
def test_a_wanted_bridge_outlasts_whatever_is_learned(bridge, oldest):
    history = history_of("l" + "c" * 31).add(oldest, LATE)
    for number in range(100, 139):
        history = history.add(number, LATE)
    assert history.learn(bridge, LATE, wanted=[oldest]).result(oldest) == LATE
    assert history.learn(bridge, LATE, wanted=[]).result(oldest) is None


def test_a_link_with_the_same_score_under_another_id_changes_nothing():
    history = History().add(7, LATE)
    assert history.learn(7, replace(LATE, player_id=9), []) == history


@pytest.mark.parametrize("how", ["played", "merged"])
def test_a_daily_whose_standings_are_held_outlasts_32_more(how):
    player = after_game(someone(1), day=day(0))
    first_result = player.history.result(day(0))
    challenge = Challenge(Game("UDD"), day(0), (entry(9),))
    player = player.meet(challenge, day(0))
    later = player if how == "played" else someone(2)
    for number in range(1, 41):
        later = after_game(later, day=day(number))
    player = later if how == "played" else merged(player, later)
    assert player.history.result(day(0)) == first_result
    assert player.history.result(day(1)) is None
    assert player.offer(challenge, day(41)) is Offer.PRACTICE
    assert not player.reset().history.result(day(0)).is_days_go
