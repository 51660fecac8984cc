"""The daily bridge: which day it is, and that day's panes."""

import hmac
from datetime import date, datetime, time, timedelta, timezone

from .game import make_bridge

LENGTH = 10
# Korea has no daylight saving, so a fixed offset does without a time zone database.
KOREA = timezone(timedelta(hours=9))


def day_at(moment: datetime) -> date:
    return moment.astimezone(KOREA).date()


def time_to_next_day(moment: datetime) -> timedelta:
    return datetime.combine(day_at(moment) + timedelta(days=1), time(), KOREA) - moment


def bridge_for(day: date, key: str) -> str:
    digest = iter(hmac.digest(key.encode(), f"bridge-web daily {day}".encode(), "sha256"))
    return make_bridge(LENGTH, lambda: next(digest) & 1)
