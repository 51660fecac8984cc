"""What a page says about the daily bridge."""

from dataclasses import dataclass
from datetime import date, timedelta
from math import ceil
from typing import Self

from .. import daily
from ..player import Player
from ..records import DailyResult
from . import clock


@dataclass(frozen=True)
class DailyCard:
    today: date
    result: DailyResult | None
    may_start: bool
    streak: int
    hours_left: int
    minutes_left: int

    @classmethod
    def of(cls, player: Player) -> Self:
        now = clock.now()
        today = daily.day_at(now)
        return cls(
            today,
            player.records.daily_result(today),
            player.may_start_daily(today),
            player.records.streak_on(today),
            *divmod(ceil(daily.time_to_next_day(now) / timedelta(minutes=1)), 60),
        )
