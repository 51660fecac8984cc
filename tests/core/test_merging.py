"""Merging gives one answer, whichever browser it is done in and however often."""

from dataclasses import replace
from datetime import timedelta
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bridge_web.challenge import Challenge
from bridge_web.formats import records_link
from bridge_web.game import Game
from bridge_web.history import History
from bridge_web.profile import FIRST_ID
from bridge_web.score import Result, Score
from bridge_web.standings import Entry, ranked

from ..support.strategies import FIRST_DAY, after_game, someone
from ..support.world import SEAL

# Each of these stands against all that follow it.
IN_ORDER = [
    Result(Score(won, attempts, slips), not won, is_days_go, FIRST_ID)
    for is_days_go, won in product([True, False], repeat=2)
    for slips, attempts in [(1, 3), (0, 5), (0, 1)]
]


def merged(player, other):
    """Through a records link, as a browser does it."""
    token = records_link.write(other.transfer, SEAL)
    return player.merge(records_link.read(token, SEAL))


def after_a_week(player, random):
    """Some days' goes, some late replays of them, and some of a few friends' bridges."""
    for number in range(7):
        day = FIRST_DAY + timedelta(number)
        where = random.choice([{"day": day}, {"origin": day}, {"origin": 2**47 + number}])
        player = after_game(player, falls=random.randrange(3), wins=random.random() < 0.6, **where)
    return replace(player, play=None)


def test_one_order_chooses_in_the_history_the_table_and_the_players_own_row():
    for position, first in enumerate(IN_ORDER):
        for second in IN_ORDER[position + 1 :]:
            for one, other in (first, second), (second, first):
                history = History().add(FIRST_DAY, one)
                assert history.merge(History().add(FIRST_DAY, other)).result(FIRST_DAY) == first
                assert ranked([Entry(one), Entry(other)]) == (Entry(first),)
                link = Challenge(Game("UUU"), FIRST_DAY, (Entry(other),))
                player = replace(someone(0), history=history).meet(link, FIRST_DAY)
                # No link puts a result back on the calendar, as a reset may have taken it off.
                if one.is_days_go or not other.is_days_go:
                    assert player.entry(FIRST_DAY).score == first.score
                else:
                    assert not player.history.goes


@pytest.mark.parametrize("is_one_after_the_other", [False, True])
@given(st.randoms(use_true_random=True))
def test_merging_both_ways_leaves_one_player(is_one_after_the_other, random):
    a, b = (
        after_a_week(someone(number, f"name {number}"), random)
        for number in random.sample(range(9), 2)
    )
    new_a = merged(a, b)
    new_b = merged(b, new_a if is_one_after_the_other else a)
    assert new_a.transfer == new_b.transfer
    assert merged(new_a, b) == new_a
    assert merged(new_a, new_b) == new_a
    assert set(new_a.history.goes) == {*a.history.goes, *b.history.goes}


@pytest.mark.parametrize("seed", range(10))
def test_after_many_merges_the_ids_in_use_stay_and_merging_again_changes_nothing(seed):
    random = Random(seed)
    numbers = random.sample(range(100), 14)
    player = after_a_week(someone(numbers.pop()), random)
    for number in numbers:
        other = after_a_week(someone(number), random)
        both = merged(player, other)
        assert len(both.profile.ids) <= 8
        assert {player.profile.ids[-1], other.profile.ids[-1]} <= set(both.profile.ids)
        assert merged(both, other) == both
        assert merged(other, both).profile.ids[-1] == both.profile.ids[-1]
        player = both


def test_past_eight_ids_a_merge_keeps_those_that_still_have_results():
    player = someone(20)
    for number in range(1, 8):
        player = merged(player, someone(number))
    other = merged(after_game(someone(10), day=FIRST_DAY), after_game(someone(11), origin=2**47))
    both = merged(player, merged(other, someone(12)))
    assert len(both.profile.ids) == 8
    assert both.entry(FIRST_DAY).id == FIRST_ID + 10
    assert both.entry(2**47).id == FIRST_ID + 11
