from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bridge_web.score import Score, chance_of_guessing_as_well

from ..support.strategies import histories


@given(histories(st.text("UD", min_size=3, max_size=9)))
def test_luck_and_slips_agree_with_a_brute_force_model(history):
    game = history.game
    first_landings, slips = {}, 0
    for step, held in history.landings:
        slips += step in first_landings and not held
        first_landings.setdefault(step, held)
    guesses = list(first_landings.values())
    assert game.unlucky == guesses.count(False)
    assert game.slips == slips

    tosses = list(product([0, 1], repeat=len(guesses)))
    as_good = [toss for toss in tosses if sum(toss) >= sum(guesses)]
    assert Fraction(chance_of_guessing_as_well(game)) == Fraction(len(as_good), len(tosses))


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


def test_a_verdict_is_the_mirror_of_the_other_sides():
    better, worse = Score(True, 2, 0), Score(True, 3, 0)
    assert [better.against(worse), worse.against(better), worse.against(worse)] == [
        "win",
        "loss",
        "draw",
    ]
