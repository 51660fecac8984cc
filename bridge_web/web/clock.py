"""The time that the daily bridge goes by, in one place so that tests can replace it."""

from datetime import UTC, date, datetime

from .. import daily


def now() -> datetime:
    return datetime.now(UTC)


def today() -> date:
    return daily.day_at(now())
