"""What a page says about today's bridge, what leaving a game would cost, and the calendar."""

from datetime import date, timedelta
from math import ceil

from ... import daily
from ...history import History
from ...player import Player
from .. import sources
from ..forms import Form

WEEKS = 4


class Today:
    def __init__(self, player: Player) -> None:
        now = sources.now()
        self.day = daily.day_at(now)
        self.day_played = player.day_played(self.day)
        self.unfinished_day = player.unfinished_day(self.day)
        self.is_open = not (self.day_played or self.unfinished_day)
        self.streak = player.streak_on(self.day)
        self.seconds_left = ceil(daily.time_to_next_day(now).total_seconds())
        self.hours_left, self.minutes_left = divmod(ceil(self.seconds_left / 60), 60)
        self.form = Form.blank(player.game_id)  # for any button that begins a game


class Stakes:
    """What quitting or leaving the game under way would cost."""

    def __init__(self, player: Player) -> None:
        play, today = player.under_way, sources.today()
        rival = play.rival if play and not play.is_practice else None
        # The failure would stand as the first result of a daily or a challenge.
        self.is_final = bool(play and (play.day or (rival and play.game.known)))
        self.loses_challenge = bool(self.is_final and rival and rival.won)
        self.streak = player.streak_on(today) if player.unfinished_day(today) else 0


def calendar(history: History, today: Today) -> dict[date, str]:
    """Whole weeks from Sunday, ending with this one, and what happened on each day."""
    start = today.day - timedelta(today.day.isoweekday() % 7, weeks=WEEKS - 1)
    goes = [day.toordinal() for day, result in history.dailies.items() if result.is_days_go]
    first_go = min([*goes, *(run.first for run in history.runs), today.day.toordinal()])

    def outcome(day: date) -> str:
        result = history.result(day)
        if history.streak_up_to(day):
            if not (result and result.is_days_go and result.score.won):
                return "crossed"  # part of a streak, but its score was never stored
            return "slips" if result.score.slips else "clean"
        if result and result.is_days_go:
            return "quit"
        if day == today.unfinished_day or (day == today.day and not today.day_played):
            return "open"
        return "missed" if first_go < day.toordinal() < today.day.toordinal() else "none"

    return {day: outcome(day) for day in (start + timedelta(n) for n in range(7 * WEEKS))}
