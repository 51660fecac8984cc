"""The only place that reads the time, so that tests can replace it."""

from datetime import UTC, date, datetime

from . import daily


def now() -> datetime:
    return datetime.now(UTC)


def today() -> date:
    return daily.day_at(now())
