"""What a page says about the daily bridge."""

from dataclasses import dataclass
from datetime import date, timedelta
from math import ceil
from typing import Self

from flask import current_app

from .. import daily
from ..game import Game
from ..history import History, Result
from ..player import Player
from . import clock

WEEKS = 4


def daily_game(day: date) -> Game:
    return Game(daily.bridge_for(day, current_app.config["SECRET_KEY"]))


@dataclass(frozen=True)
class DailyCard:
    today: date
    day_played: date | None
    result: Result | None
    unfinished_day: date | None
    streak: int
    seconds_left: int

    @classmethod
    def of(cls, player: Player) -> Self:
        now = clock.now()
        today = daily.day_at(now)
        day_played = player.day_played(today)
        return cls(
            today,
            day_played,
            player.history.result(day_played) if day_played else None,
            player.unfinished_day(today),
            player.streak_on(today),
            ceil(daily.time_to_next_day(now).total_seconds()),
        )

    @property
    def hours_and_minutes_left(self) -> tuple[int, int]:
        return divmod(ceil(self.seconds_left / 60), 60)


def calendar(history: History, card: DailyCard) -> list[list[tuple[date, str]]]:
    """The weeks that end today, with what happened on each day."""
    days = [card.today - timedelta(back) for back in reversed(range(7 * WEEKS))]
    cells = [(day, _outcome(day, history, card)) for day in days]
    return [cells[start : start + 7] for start in range(0, len(cells), 7)]


def _outcome(day: date, history: History, card: DailyCard) -> str:
    result = history.result(day)
    if result and (result.is_days_go or day == card.today):
        return "quit" if not result.score.won else "slips" if result.score.slips else "clean"
    if history.streak_up_to(day):
        return "crossed"  # part of a streak, but its score was never stored
    return "open" if day in (card.today, card.unfinished_day) else "missed"
