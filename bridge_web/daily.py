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
    tomorrow = day_at(moment) + timedelta(days=1)
    midnight = datetime.combine(tomorrow, time(), KOREA)
    return midnight - moment


def bridge_for(day: date, key: str) -> str:
    digest = hmac.digest(key.encode(), f"bridge-web daily {day}".encode(), "sha256")
    lowest_bits = (byte & 1 for byte in digest)
    return make_bridge(LENGTH, lambda: next(lowest_bits))
