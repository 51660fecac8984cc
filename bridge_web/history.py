"""The first result on each bridge that a browser remembers, and the days that it crossed."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple, TypeVar

from .identity import Identity
from .score import Result

# This is four weeks, and room for days that were played under a wrong clock.
DAILIES_KEPT = 32
OTHERS_KEPT = 40
RUNS_KEPT = 4
# A records link takes this many. They are the latest, whose links may still be going round.
OTHERS_MOVED = 8

Key = TypeVar("Key", date, int)


class Run(NamedTuple):
    """Consecutive days, as date ordinals."""

    first: int
    last: int

    @property
    def length(self) -> int:
        return self.last - self.first + 1


@dataclass(frozen=True)
class History:
    dailies: dict[date, Result] = field(default_factory=dict)
    # These go by the bridge's number, and the oldest is first.
    others: dict[int, Result] = field(default_factory=dict)
    # These are the streaks that `dailies` does not show in full.
    runs: tuple[Run, ...] = ()

    def result(self, bridge: Identity) -> Result | None:
        if isinstance(bridge, date):
            return self.dailies.get(bridge) or self.others.get(bridge.toordinal())
        return self.others.get(bridge)

    @property
    def goes(self) -> dict[date, Result]:
        """The daily bridges that were played on their day."""
        return {day: result for day, result in self.dailies.items() if result.is_days_go}

    @property
    def streaks(self) -> list[Run]:
        days_crossed = [day for day, go in self.goes.items() if go.score.won]
        return _joined(self.runs, days_crossed)

    def streak_up_to(self, day: date) -> int:
        """The days crossed in a row that end with this one."""
        number = day.toordinal()
        for run in self.streaks:
            if run.first <= number <= run.last:
                return Run(run.first, number).length
        return 0

    def streak_on(self, today: date) -> int:
        """The streak that is alive today. Days far off, from a wrong clock, do not touch it."""
        number = today.toordinal()
        result = self.result(today)
        has_quit_today = result is not None and not result.score.won
        must_reach = number if has_quit_today else number - 1
        for run in self.streaks:
            # It may begin tomorrow, because the server's clock may be behind.
            if run.first <= number + 1 and run.last >= must_reach:
                return run.length
        return 0

    def add(self, bridge: Identity, result: Result, wanted: Collection[Identity] = ()) -> "History":
        """Remember a result, unless the bridge has one. The wanted bridges are forgotten last."""
        if self.result(bridge):
            return self
        if not isinstance(bridge, date):
            return _trimmed(self.dailies, self.others | {bridge: result}, self.runs, wanted)
        added = _trimmed(self.dailies | {bridge: result}, self.others, self.runs, wanted)
        # A clock that is far behind gives a day too old to be kept as one.
        return added if added.result(bridge) else added.add(bridge.toordinal(), result, wanted)

    def learn(self, bridge: Identity, result: Result, wanted: Collection[Identity]) -> "History":
        """Take in a result of this player's from a link, which may be another browser's."""
        known = self.result(bridge)
        if not known:
            return self.add(bridge, result, wanted)
        if not known.is_days_go:
            # The day may have been cleared by a reset, which no link undoes.
            result = result.off_the_calendar()
        if result.score != known.score and result.precedence > known.precedence:
            return self.merge(History().add(bridge, result), wanted)
        return self

    def merge(self, other: "History", wanted: Collection[Identity] = ()) -> "History":
        """Both histories as one. Where both have a result, `Result.precedence` chooses."""
        # Old days go first, so that a result is compared only with one of its own kind.
        latest_days = sorted({*self.dailies, *other.dailies})[-DAILIES_KEPT:]
        ours = _keeping_days(self, latest_days, wanted)
        theirs = _keeping_days(other, latest_days, wanted)
        dailies = _standing_results(ours.dailies, theirs.dailies)
        others = _standing_results(theirs.others, ours.others)
        # The latest of each side go last, where a records link and the size limit keep them.
        for side in other, self:
            for number in side.for_moving().others:
                others[number] = others.pop(number)
        return _trimmed(dailies, others, [*ours.runs, *theirs.runs], wanted)

    def shares_a_bridge_with(self, other: "History") -> bool:
        """Whether some bridge was played in both. The copies in a backup do not count."""
        results: list[tuple[Identity, Result]] = [*self.dailies.items(), *self.others.items()]
        for bridge, ours in results:
            theirs = other.result(bridge)
            if theirs and (theirs.player_id, theirs.score) != (ours.player_id, ours.score):
                return True
        return False

    def with_each_result(self, change: Callable[[Result], Result]) -> "History":
        dailies = {day: change(result) for day, result in self.dailies.items()}
        others = {number: change(result) for number, result in self.others.items()}
        return History(dailies, others, self.runs)

    def for_moving(self) -> "History":
        return replace(self, others=_latest(self.others, OTHERS_MOVED))

    def without_oldest(self) -> "History":
        """One result fewer. Daily bridges are the last to go."""
        if self.others:
            return replace(self, others=dict(list(self.others.items())[1:]))
        return replace(self, dailies=dict(sorted(self.dailies.items())[1:]))

    def reset(self) -> "History":
        """Clear the calendar and the streak. First results stay, or a reset would buy new ones."""
        return replace(self.with_each_result(Result.off_the_calendar), runs=())


def _trimmed(
    dailies: dict[date, Result],
    others: dict[int, Result],
    runs: Iterable[Run],
    wanted: Collection[Identity] = (),
) -> History:
    """A history of these, without what is too old to keep."""
    latest_days = sorted(dailies)[-DAILIES_KEPT:]
    history = _keeping_days(History(dailies, others, tuple(runs)), latest_days, wanted)
    streaks_shown = History(history.dailies).streaks
    streaks_hidden = [run for run in history.runs if run not in streaks_shown]
    return History(
        dailies=history.dailies,
        others=_within_the_limit(history.others, wanted),
        runs=tuple(streaks_hidden[-RUNS_KEPT:]),
    )


def _within_the_limit(others: dict[int, Result], wanted: Collection[Identity]) -> dict[int, Result]:
    numbers = [bridge.toordinal() if isinstance(bridge, date) else bridge for bridge in wanted]
    least_wanted_first = sorted(others, key=lambda number: number in numbers)
    kept = least_wanted_first[-OTHERS_KEPT:]
    return {number: result for number, result in others.items() if number in kept}


def _keeping_days(history: History, days: list[date], wanted: Collection[Identity]) -> History:
    """Only these days stay among the dailies. Every streak lives on as a run."""
    dailies = {}
    others = dict(history.others)
    for day in sorted(history.dailies):
        result = history.dailies[day]
        if day in days:
            dailies[day] = result
        elif day in wanted or not result.is_days_go:
            # Its links may still be opened, so it is remembered like any other bridge.
            others[day.toordinal()] = result
    return History(dailies, others, tuple(history.streaks))


def _standing_results(one: dict[Key, Result], other: dict[Key, Result]) -> dict[Key, Result]:
    results = dict(one)
    for key, result in other.items():
        known = results.get(key, result)
        results[key] = max(known, result, key=lambda candidate: candidate.precedence)
    return results


def _latest(results: Mapping[int, Result], count: int) -> dict[int, Result]:
    return dict(list(results.items())[-count:])


def _joined(runs: Iterable[Run], days: Iterable[date]) -> list[Run]:
    """The same days as the fewest runs, in order."""
    single_days = [Run(day.toordinal(), day.toordinal()) for day in days]
    joined: list[Run] = []
    for run in sorted([*runs, *single_days]):
        touches_the_last = joined and run.first <= joined[-1].last + 1
        if touches_the_last:
            earlier = joined.pop()
            joined.append(Run(earlier.first, max(earlier.last, run.last)))
        else:
            joined.append(run)
    return joined
