from dataclasses import dataclass
from datetime import timedelta

import pytest

from bridge_web.challenge import Challenge
from bridge_web.game import Game
from bridge_web.history import Result
from bridge_web.player import Play, Player
from bridge_web.records import Bests, DailyResult, Records
from bridge_web.score import Score

from ..support.strategies import after_game
from ..support.world import TODAY

DAY = timedelta(days=1)


@pytest.mark.parametrize(("days_ahead", "may_start"), [(-1, True), (0, False), (1, False)])
def test_a_daily_under_way_closes_its_day_and_any_before_it(days_ahead, may_start):
    player = Player(Play("id", Game("UUU"), TODAY + timedelta(days_ahead)))
    assert player.may_start_daily(TODAY) == may_start


def test_a_crossing_keeps_any_other_field_of_the_bests():
    @dataclass(frozen=True)
    class LaterBests(Bests):
        added: int = 0

    won = Game("UUU").move("U").move("U").move("U")
    assert LaterBests(added=7).after_crossing(won) == LaterBests({3: 1}, 3, added=7)


def challenge_on(bridge, score=None):
    return Challenge.on(bridge, Game("UUU"), score or Score(True, 2, 0))


@pytest.mark.parametrize(
    ("bridge", "offer"),
    [(TODAY, "daily"), (TODAY + DAY, "daily"), (TODAY - DAY, "challenge"), (7, "challenge")],
)
def test_a_link_begins_then_carries_on_then_is_practice(bridge, offer):
    challenge, stronger = challenge_on(bridge), challenge_on(bridge, Score(True, 1, 0))
    assert Player().offer(challenge, TODAY) == offer
    player = Player().accept(challenge, TODAY, "first")
    assert player.play.day == (bridge if offer == "daily" else None)
    assert player.play.bridge_day == (None if bridge == 7 else bridge)
    assert player.offer(challenge_on(8), TODAY) == "challenge"
    player = player.advance(player.play.game.move("U")).accept(stronger, TODAY, "unused")
    assert player.game_id == "first"
    assert player.play.game.moves == "U"
    done = player.advance(player.play.game.follow("UU"))
    assert done.history.result(bridge).verdict == "draw"
    assert bool(done.records.bests) == (offer == "daily")
    practice = done.accept(challenge, TODAY, "second")
    assert practice.play.is_practice
    assert practice.play.day is None
    practice = practice.advance(practice.play.game.move("D").quit())
    assert practice.records == done.records
    assert practice.history == done.history


@pytest.mark.parametrize(
    ("day", "moves", "played"), [(None, "", 0), (None, "U", 1), (TODAY, "", 1)]
)
def test_a_game_left_counts_if_it_is_a_daily_or_had_a_move(day, moves, played):
    left = Player(Play("left", Game("UUU").follow(moves), day))
    assert left.start(Play("next", Game("DDD"))).records.played == played


def test_only_the_end_of_a_game_counts_it():
    player = Player(Play("id", Game("UUU"))).advance(Game("UUU").move("U"))
    assert player.records.played == 0
    assert player.turn == "id.1.1.crossing"
    player = player.advance(Game("UUU").follow("UUU"))
    assert player.records.played == 1
    assert player.records.crossed == 1
    with pytest.raises(ValueError, match="no game"):
        player.advance(Game("UUU"))


def test_games_with_the_same_panes_and_no_origin_each_count():
    assert after_game(after_game(Player())).reconciled().records.played == 2


@pytest.mark.parametrize(("days_ago", "streak"), [(0, 1), (1, 1), (2, 0)])
def test_an_unfinished_daily_holds_the_streak_for_one_day(days_ago, streak):
    begun = TODAY - timedelta(days_ago)
    player = after_game(Player(), day=begun - DAY).start(Play("id", Game("UUU"), begun))
    assert player.streak_on(TODAY) == streak
    assert player.unfinished_day(TODAY) == (begun if streak else None)


@pytest.mark.parametrize(
    ("played", "standing"),
    [([], None), ([-1], None), ([0, 9], 0), ([1], 1), ([2], None), ([-1, 1], None)],
)
def test_tomorrows_result_closes_today_unless_a_streak_hangs_on_it(played, standing):
    player = Player()
    for days in played:
        player = after_game(player, day=TODAY + timedelta(days))
    assert player.day_played(TODAY) == (None if standing is None else TODAY + timedelta(standing))
    assert player.may_start_daily(TODAY) == (standing is None)


@pytest.mark.parametrize(
    ("won", "streak", "is_days_go"), [(True, 40, True), (True, 0, False), (False, 0, True)]
)
def test_records_kept_without_a_history_give_one(won, streak, is_days_go):
    score = Score(won, 2, 0)
    player = Player(records=Records(last_daily=DailyResult(TODAY, score), streak=streak))
    assert not player.may_start_daily(TODAY)
    assert player.reconciled().history.result(TODAY) == Result(score, not won, is_days_go)
    assert after_game(player, day=TODAY + DAY).records.streak == streak + 1


def test_a_finished_game_kept_without_a_history_is_remembered():
    play = Play("id", Game("UUU").follow("UUU"))
    assert Player(play).reconciled().history.result(play.identity) == Result(
        Score(True, 1, 0), False
    )


def test_a_daily_under_way_becomes_practice_when_a_merge_brings_its_result():
    other = after_game(Player(), day=TODAY)
    player = Player(Play("id", Game("UUU").move("U"), TODAY)).merge(other.records, other.history)
    assert player.play == Play("id", Game("UUU").move("U"), origin=TODAY, is_practice=True)


def test_a_first_go_is_not_made_practice():
    player = Player(Play("id", Game("UUU"), TODAY))
    assert player.reconciled() == player
