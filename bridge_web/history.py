"""The first result on each bridge that a browser remembers, and the days that it crossed."""

import struct
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from io import BytesIO
from typing import NamedTuple, Self

from .challenge import Identity
from .score import RESULT
from .score import VERDICTS as VERDICTS  # released under this path
from .score import Result as Result

DAILIES_KEPT = 32  # four weeks, and room for days played under a wrong clock
OTHERS_KEPT = 40
RUNS_KEPT = 4
OTHERS_MOVED = 8  # the latest, whose links may still be going round

DAY_SIZE, ID_SIZE = 3, 6
# A history is the number of each of these, then the runs, the dailies and the others.
ROWS = [
    struct.Struct(f"{left}s{right}s")
    for left, right in ((DAY_SIZE, DAY_SIZE), (DAY_SIZE, RESULT.size), (ID_SIZE, RESULT.size))
]


class Run(NamedTuple):
    """Daily bridges crossed on consecutive days, as date ordinals."""

    first: int
    last: int

    @property
    def length(self) -> int:
        return self.last - self.first + 1


@dataclass(frozen=True)
class History:
    dailies: dict[date, Result] = field(default_factory=dict)
    others: dict[int, Result] = field(default_factory=dict)  # the oldest first
    runs: tuple[Run, ...] = ()  # the streaks that `dailies` does not show in full

    def result(self, bridge: Identity) -> Result | None:
        if isinstance(bridge, date):
            return self.dailies.get(bridge) or self.others.get(bridge.toordinal())
        return self.others.get(bridge)

    def add(self, bridge: Identity, result: Result) -> "History":
        """Remember a result, unless the bridge has one."""
        if self.result(bridge):
            return self
        if not isinstance(bridge, date):
            return _trimmed(self.dailies, self.others | {bridge: result}, self.runs)
        added = _trimmed(self.dailies | {bridge: result}, self.others, self.runs)
        # A clock that is far behind gives a day too old to be kept as one.
        return added if added.result(bridge) else added.add(bridge.toordinal(), result)

    def with_streak(self, last_day: date, length: int) -> "History":
        if self.streak_up_to(last_day) >= length:
            return self
        last = last_day.toordinal()
        run = Run(max(last - length + 1, 1), last)
        return _trimmed(self.dailies, self.others, [*self.runs, run])

    def merge(self, other: "History") -> "History":
        """Take the results that are missing. A day has one outcome: success, if it had one."""
        dailies = dict(self.dailies)
        for day, theirs in other.dailies.items():
            ours = self.result(day)
            if not ours:
                dailies[day] = theirs
            elif theirs.is_days_go and ours.score == theirs.score:  # a reset had struck it out
                dailies[day] = replace(ours, is_days_go=True)
            elif theirs.is_days_go and ours.score.won != theirs.score.won:
                dailies[day] = ours if ours.is_days_go and ours.score.won else theirs
        moved = other.for_moving().others
        staying = {bridge: result for bridge, result in self.others.items() if bridge not in moved}
        others = staying | {bridge: self.others.get(bridge, moved[bridge]) for bridge in moved}
        return _trimmed(dailies, others, [*self.runs, *other.streaks])

    def mapped(self, change: Callable[[Result], Result]) -> "History":
        dailies = {day: change(result) for day, result in self.dailies.items()}
        return History(dailies, {key: change(old) for key, old in self.others.items()}, self.runs)

    def for_moving(self) -> "History":
        return replace(self, others=dict(list(self.others.items())[-OTHERS_MOVED:]))

    def reset(self) -> "History":
        """Clear the calendar and the streak. First results stay, or a reset would buy new ones."""
        dailies = {day: replace(result, is_days_go=False) for day, result in self.dailies.items()}
        return History(dailies, self.others)

    @property
    def streaks(self) -> list[Run]:
        return _joined(self.runs, _days_crossed(self.dailies))

    @property
    def totals(self) -> tuple[int, int]:
        """How many days' goes it knows of, and how many of those were crossed."""
        streaks = self.streaks
        goes = (day.toordinal() for day, result in self.dailies.items() if result.is_days_go)
        return sum(run.length for run in _joined(streaks, goes)), sum(run.length for run in streaks)

    def streak_up_to(self, day: date) -> int:
        """The days crossed in a row that end with this one."""
        number = day.toordinal()
        lengths = (number - first + 1 for first, last in self.streaks if first <= number <= last)
        return next(lengths, 0)

    def streak_on(self, today: date) -> int:
        """The streak that is alive today. Days far off, from a wrong clock, do not touch it."""
        number, result = today.toordinal(), self.result(today)
        has_quit = result and not result.score.won
        needed = number if has_quit else number - 1
        alive = (run for run in self.streaks if run.first - 1 <= number and run.last >= needed)
        return next((run.length for run in alive), 0)

    def to_bytes(self) -> bytes:
        parts = [bytes([len(self.runs), len(self.dailies), len(self.others)])]
        parts += (day.to_bytes(DAY_SIZE) for run in self.runs for day in run)
        for day, result in self.dailies.items():
            parts += day.toordinal().to_bytes(DAY_SIZE), result.to_bytes()
        for number, result in self.others.items():
            parts += number.to_bytes(ID_SIZE), result.to_bytes()
        return b"".join(parts)

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        """Raise ValueError for bytes that `to_bytes` did not make."""
        stream = BytesIO(content)
        counts = stream.read(len(ROWS)).ljust(len(ROWS), b"\0")
        sizes = [count * row.size for count, row in zip(counts, ROWS, strict=True)]
        if len(content) != len(ROWS) + sum(sizes):
            raise ValueError("the history is cut short or too long")
        runs, dailies, others = map(struct.Struct.iter_unpack, ROWS, map(stream.read, sizes))
        number, result = int.from_bytes, Result.from_bytes
        return cls(
            {date.fromordinal(number(day)): result(packed) for day, packed in dailies},
            {number(bridge): result(packed) for bridge, packed in others},
            tuple(Run(number(first), number(last)) for first, last in runs),
        )


def _trimmed(
    dailies: Mapping[date, Result], others: Mapping[int, Result], runs: Iterable[Run]
) -> History:
    days = sorted(dailies)
    kept = {day: dailies[day] for day in days[-DAILIES_KEPT:]}
    # An old daily bridge met through a link is remembered like any other link's.
    met_late = {
        day.toordinal(): dailies[day] for day in days[:-DAILIES_KEPT] if not dailies[day].is_days_go
    }
    shown = _joined([], _days_crossed(kept))
    hidden = [run for run in _joined(runs, _days_crossed(dailies)) if run not in shown]
    recent = list({**others, **met_late}.items())[-OTHERS_KEPT:]
    return History(kept, dict(recent), tuple(hidden[-RUNS_KEPT:]))


def _days_crossed(dailies: Mapping[date, Result]) -> list[int]:
    return [day.toordinal() for day, go in dailies.items() if go.is_days_go and go.score.won]


def _joined(runs: Iterable[Run], days: Iterable[int]) -> list[Run]:
    joined: list[Run] = []
    for run in sorted([*runs, *(Run(day, day) for day in days)]):
        if joined and run.first <= joined[-1].last + 1:
            joined[-1] = Run(joined[-1].first, max(joined[-1].last, run.last))
        else:
            joined.append(run)
    return joined
