from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bridge_web.game import Game, Rule, Status
from bridge_web.score import Debrief, Score, average_attempts, shows_memory

from ..support.strategies import OTHER, histories


@given(histories(st.text("UD", min_size=3, max_size=9)))
def test_the_debrief_agrees_with_a_brute_force_model(history):
    game, debrief = history.game, Debrief.of(history.game)
    first_landings, slips = {}, 0
    for step, held in history.landings:
        slips += step in first_landings and not held
        first_landings.setdefault(step, held)
    guesses = list(first_landings.values())
    assert game.unlucky == guesses.count(False)
    assert game.slips == slips
    assert debrief.right_guesses == sum(guesses)
    assert debrief.guesses == len(guesses)

    tosses = list(product([0, 1], repeat=len(guesses)))
    as_good = [toss for toss in tosses if sum(toss) >= sum(guesses)]
    assert Fraction(debrief.chance) == Fraction(len(as_good), len(tosses))

    if game.is_over:
        perfect = _with_perfect_memory(game, guesses)
        assert debrief.perfect_attempts == perfect.attempts


def _with_perfect_memory(game, guesses):
    """Make the same first guesses, never slip, and stop at the same point."""
    replay = Game(game.bridge, game.rule)
    while replay.status is not Status.WON:
        if replay.has_fallen:
            if game.has_quit and replay.known == len(guesses):
                break
            replay = replay.retry()
        index = len(replay.moves)
        is_right = index < replay.known or guesses[index]
        replay = replay.move(game.bridge[index] if is_right else OTHER[game.bridge[index]])
    return replay


@pytest.mark.parametrize(
    ("guesses", "wrong", "percent"),
    [(4, 1, "31.3%"), (3, 1, "50%"), (1, 1, "100%"), (20, 0, "0.0001%"), (20, 19, "99.9999%")],
)
def test_a_chance_never_rounds_to_impossible_or_certain(guesses, wrong, percent):
    game = Game("U" * 20, attempts=wrong + 1, known=guesses, unlucky=wrong)
    assert Debrief.of(game).percent == percent


@pytest.mark.parametrize(
    ("winner", "loser"),
    [((True, 9, 5), (False, 1, 0)), ((True, 9, 0), (True, 3, 1)), ((True, 2, 0), (True, 3, 0))],
)
def test_scores_rank_by_crossing_then_slips_then_attempts(winner, loser):
    assert Score(*winner).beats(Score(*loser))
    assert not Score(*loser).beats(Score(*winner))


@pytest.mark.parametrize(
    ("one", "other"),
    [((False, 1, 0), (False, 9, 5)), ((False, 1, 0), (False, 1, 0)), ((True, 3, 1), (True, 3, 1))],
)
def test_two_quits_or_equal_crossings_are_a_draw(one, other):
    assert not Score(*one).beats(Score(*other))
    assert not Score(*other).beats(Score(*one))


@pytest.mark.parametrize(
    ("guesses", "wrong", "percent"),
    [(4, 1, "31%"), (3, 0, "13%"), (1, 1, "100%"), (10, 0, "0.1%"), (10, 9, "99.9%")],
)
def test_a_short_chance_has_decimals_only_at_the_ends(guesses, wrong, percent):
    game = Game("U" * 20, attempts=wrong + 1, known=guesses, unlucky=wrong)
    assert Debrief.of(game).whole_percent == percent


def test_a_verdict_is_the_mirror_of_the_other_sides():
    better, worse = Score(True, 2, 0), Score(True, 3, 0)
    assert [better.against(worse), worse.against(better), worse.against(worse)] == [
        "win",
        "loss",
        "draw",
    ]


def test_perfect_memory_averages_half_a_fall_a_step():
    assert [average_attempts(3), average_attempts(20)] == [2.5, 11]


@pytest.mark.parametrize(
    ("rule", "falls", "moves", "shows"),
    [
        ("restart", 1, "UUU", True),
        ("restart", 0, "UUU", False),
        ("restart", 2, "UUU", False),
        ("restart", 1, "UU", False),
        ("checkpoint", 1, "UUU", False),
    ],
)
def test_memory_shows_in_a_restart_crossing_with_a_retry_and_no_slip(rule, falls, moves, shows):
    game = Game("UUU", Rule(rule))
    for _ in range(falls):
        game = game.move("D").retry()
    assert shows_memory(game.follow(moves)) == shows
    assert Score.of(game.follow(moves)).won == (moves == "UUU")
