"""The chart of attempts on daily bridges, beside what a perfect memory would expect."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from math import comb

from ... import daily
from ...history import History

# A perfect memory falls at most once on each step, so only a slip leads to this many attempts.
LAST_BAR = daily.LENGTH + 2


@dataclass(frozen=True)
class Bar:
    attempts: int
    # The last bar also counts every higher number of attempts.
    is_last: bool
    is_today: bool
    days: int
    expected_days: float
    # These two are percentages of the longest bar.
    width: int
    expected_width: int


def distribution_of(history: History, today: date) -> list[Bar]:
    """There are no bars until a daily bridge has been crossed on its day."""
    bar_of_day = {
        day: min(go.score.attempts, LAST_BAR) for day, go in history.goes.items() if go.score.won
    }
    if not bar_of_day:
        return []
    days = Counter(bar_of_day.values())
    expected = {
        attempts: len(bar_of_day) * _chance_of(attempts) for attempts in range(1, LAST_BAR + 1)
    }
    longest = max(*days.values(), *expected.values())
    return [
        Bar(
            attempts=attempts,
            is_last=attempts == LAST_BAR,
            is_today=attempts == bar_of_day.get(today),
            days=days[attempts],
            expected_days=expected[attempts],
            width=round(100 * days[attempts] / longest),
            expected_width=round(100 * expected[attempts] / longest),
        )
        for attempts in expected
    ]


def _chance_of(attempts: int) -> float:
    """Each step's first guess is a coin toss, and each wrong one costs an attempt."""
    wrong_guesses = attempts - 1
    return comb(daily.LENGTH, wrong_guesses) * 0.5**daily.LENGTH
