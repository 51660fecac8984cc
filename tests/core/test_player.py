from dataclasses import dataclass
from datetime import timedelta

import pytest

from bridge_web.challenge import Challenge
from bridge_web.game import Game
from bridge_web.play import Play
from bridge_web.player import Player
from bridge_web.records import Bests
from bridge_web.score import Result, Score

from ..support.strategies import after_game, entry
from ..support.world import TODAY

DAY = timedelta(days=1)


def daily(day, moves=""):
    return Play("id", Game("UUU").follow(moves), identity=day, day=day)


@pytest.mark.parametrize(("days_ahead", "may_start"), [(-1, True), (0, False), (1, False)])
def test_a_daily_under_way_closes_its_day_and_any_before_it(days_ahead, may_start):
    player = Player(daily(TODAY + timedelta(days_ahead)))
    assert player.may_start_daily(TODAY) == may_start


def test_a_crossing_keeps_any_other_field_of_the_bests():
    @dataclass(frozen=True)
    class LaterBests(Bests):
        added: int = 0

    won = Game("UUU").move("U").move("U").move("U")
    assert LaterBests(added=7).after_crossing(won) == LaterBests({3: 1}, 3, added=7)


def challenge_on(bridge, attempts=2):
    return Challenge(Game("UUU"), bridge, (entry(1, attempts=attempts),))


@pytest.mark.parametrize(
    ("bridge", "offer"),
    [(TODAY, "daily"), (TODAY + DAY, "daily"), (TODAY - DAY, "challenge"), (7, "challenge")],
)
def test_a_link_begins_then_carries_on_then_is_practice(bridge, offer):
    challenge, stronger = challenge_on(bridge), challenge_on(bridge, attempts=1)
    assert Player().offer(challenge, TODAY) == offer
    player = Player().accept(challenge, TODAY, "first")
    assert player.play.day == (bridge if offer == "daily" else None)
    assert player.play.bridge_day == (None if bridge == 7 else bridge)
    assert player.offer(challenge_on(8), TODAY) == "challenge"
    player = player.advance(player.play.game.move("U")).accept(stronger, TODAY, "unused")
    assert player.game_id == "first"
    assert player.play.game.moves == "U"
    done = player.advance(player.play.game.follow("UU"))
    assert done.play.rival.score == Score(True, 1, 0)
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
    left = Player(Play("left", Game("UUU").follow(moves), day or 7, day))
    assert left.start(Play("next", Game("DDD"), 8)).records.played == played


def test_only_the_end_of_a_game_counts_it():
    player = Player(Play("id", Game("UUU"), 7)).advance(Game("UUU").move("U"))
    assert player.records.played == 0
    assert player.turn == "id.1.1.crossing"
    player = player.advance(Game("UUU").follow("UUU"))
    assert player.records.played == 1
    assert player.records.crossed == 1
    with pytest.raises(ValueError, match="no game"):
        player.advance(Game("UUU"))


@pytest.mark.parametrize(("days_ago", "streak"), [(0, 1), (1, 1), (2, 0)])
def test_an_unfinished_daily_holds_the_streak_for_one_day(days_ago, streak):
    begun = TODAY - timedelta(days_ago)
    player = after_game(Player(), day=begun - DAY).start(daily(begun))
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


def test_a_finished_game_kept_without_a_history_is_remembered():
    play = Play("id", Game("UUU").follow("UUU"), 7)
    assert Player(play).reconciled().history.result(play.identity) == Result(
        Score(True, 1, 0), False
    )


def test_a_daily_under_way_becomes_practice_when_a_merge_brings_its_result():
    other = after_game(Player(), day=TODAY)
    player = Player(daily(TODAY, "U")).merge(other.transfer)
    assert player.play == Play("id", Game("UUU").move("U"), identity=TODAY, is_practice=True)


def test_a_first_go_is_not_made_practice():
    player = Player(daily(TODAY))
    assert player.reconciled() == player


@pytest.mark.parametrize(
    ("falls", "options", "is_new_best"),
    [(0, {}, True), (1, {}, False), (0, {"wins": False}, False), (0, {"length": 4}, False)],
)
def test_only_fewer_attempts_at_the_same_length_are_a_new_best(falls, options, is_new_best):
    player = after_game(Player(), origin=1, falls=1)
    assert after_game(player, origin=2, falls=falls, **options).play.is_new_best is is_new_best


def test_a_challenge_is_never_a_new_best():
    player = after_game(Player(), origin=1, falls=1).accept(challenge_on(2), TODAY, "id")
    assert not player.advance(player.play.game.follow("UUU")).play.is_new_best


def test_leaving_a_game_begins_the_next():
    assert Player(daily(TODAY)).start(Play("next", Game("DDD"), 8)).game_id == "next"
