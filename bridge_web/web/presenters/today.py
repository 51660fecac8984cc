"""What a page says about today's bridge."""

from dataclasses import dataclass
from datetime import date
from math import ceil

from ... import daily
from ...player import Player
from .. import sources

SHORTEST_STREAK_SHOWN = 2


@dataclass(frozen=True)
class Today:
    day: date
    # This is the day whose result stands for today's, once there is one.
    day_played: date | None
    # This is the day of a daily bridge that is still being crossed.
    unfinished_day: date | None
    streak: int
    seconds_left: int
    # A button that begins a game names the game that it replaces.
    game_id: str

    @property
    def is_open(self) -> bool:
        return not self.day_played and not self.unfinished_day

    @property
    def shows_streak(self) -> bool:
        return self.streak >= SHORTEST_STREAK_SHOWN

    @property
    def hours_left(self) -> int:
        return ceil(self.seconds_left / 60) // 60

    @property
    def minutes_left(self) -> int:
        """The minutes beyond the whole hours."""
        return ceil(self.seconds_left / 60) % 60


def today_for(player: Player) -> Today:
    now = sources.now()
    day = daily.day_at(now)
    return Today(
        day=day,
        day_played=player.day_played(day),
        unfinished_day=player.unfinished_day(day),
        streak=player.streak_on(day),
        seconds_left=ceil(daily.time_to_next_day(now).total_seconds()),
        game_id=player.game_id,
    )


def leads_to_today(today: Today, bridge_day: date | None) -> bool:
    """Whether today's bridge is the main button on a result of this other bridge."""
    if today.day_played:
        return False
    if bridge_day:
        return bridge_day < today.day
    return today.streak > 0
