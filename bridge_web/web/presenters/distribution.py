"""The chart of attempts on daily bridges."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from statistics import mean

from ... import daily
from ...history import DAILIES_KEPT, History

# A perfect memory falls at most once on each step, so only a slip leads to this many attempts.
LAST_BAR = daily.LENGTH + 2
# Each step's first guess is a coin toss, and each wrong one costs an attempt.
PERFECT_AVERAGE = 1 + daily.LENGTH / 2


@dataclass(frozen=True)
class Bar:
    attempts: int
    # The last bar also counts every higher number of attempts.
    is_last: bool
    is_today: bool
    days: int
    # This is a percentage of the longest bar.
    width: int


@dataclass(frozen=True)
class Distribution:
    bars: list[Bar]
    average: float
    perfect_average: float
    # Once the history is full, the chart covers only this many of the latest daily bridges.
    limit: int | None


def distribution_of(history: History, today: date) -> Distribution | None:
    """Return None until a daily bridge has been crossed on its day."""
    attempts_on = {day: go.score.attempts for day, go in history.goes.items() if go.score.won}
    if not attempts_on:
        return None
    bar_on = {day: min(attempts, LAST_BAR) for day, attempts in attempts_on.items()}
    days = Counter(bar_on.values())
    bars = [
        Bar(
            attempts=attempts,
            is_last=attempts == LAST_BAR,
            is_today=attempts == bar_on.get(today),
            days=days[attempts],
            width=round(100 * days[attempts] / max(days.values())),
        )
        for attempts in range(min(days), max(days) + 1)
    ]
    limit = DAILIES_KEPT if len(history.dailies) >= DAILIES_KEPT else None
    return Distribution(bars, mean(attempts_on.values()), PERFECT_AVERAGE, limit)
