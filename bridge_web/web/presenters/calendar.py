"""The calendar of daily bridges."""

from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from ...history import History
from .today import Today

MOST_WEEKS = 4


class Outcome(StrEnum):
    CLEAN = "clean"
    SLIPS = "slips"
    # The day is part of a streak, but its score was never stored.
    CROSSED = "crossed"
    QUIT = "quit"
    MISSED = "missed"
    OPEN = "open"
    UNDER_WAY = "under-way"
    NONE = "none"


@dataclass(frozen=True)
class Day:
    date: date
    outcome: Outcome
    names_its_month: bool


def calendar_of(history: History, today: Today) -> list[Day]:
    """Whole weeks from Sunday, beginning with that of the first go and ending with this one."""
    first_go = _first_go(history, today.unfinished_day or today.day)
    this_sunday = _sunday_of(today.day)
    earliest = this_sunday - timedelta(weeks=MOST_WEEKS - 1)
    start = _sunday_of(min(max(first_go, earliest), today.day))
    day_count = (this_sunday - start).days + 7

    days = []
    for number in range(day_count):
        day = start + timedelta(days=number)
        outcome = _outcome_on(day, history, today, first_go)
        days.append(Day(day, outcome, names_its_month=day == start or day.day == 1))
    return days


def _sunday_of(day: date) -> date:
    return day - timedelta(days=day.isoweekday() % 7)


def _first_go(history: History, today: date) -> date:
    """The first day on which the daily bridge was played, or today if there is none before it."""
    days = [day.toordinal() for day in history.goes]
    streak_starts = [run.first for run in history.runs]
    return date.fromordinal(min([today.toordinal(), *days, *streak_starts]))


def _outcome_on(day: date, history: History, today: Today, first_go: date) -> Outcome:
    result = history.result(day)
    go = result if result and result.is_days_go else None
    if go and go.score.won:
        return Outcome.SLIPS if go.score.slips else Outcome.CLEAN
    if history.streak_up_to(day):
        return Outcome.CROSSED
    if go:
        return Outcome.QUIT
    if day == today.unfinished_day:
        return Outcome.UNDER_WAY
    if day == today.day and not today.day_played:
        return Outcome.OPEN
    if first_go < day < today.day:
        return Outcome.MISSED
    return Outcome.NONE
