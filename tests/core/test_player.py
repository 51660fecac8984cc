from dataclasses import dataclass
from datetime import date, timedelta

import pytest

from bridge_web.game import Game
from bridge_web.player import Play, Player
from bridge_web.records import Bests

TODAY = date(2030, 3, 10)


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
