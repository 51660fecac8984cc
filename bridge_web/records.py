"""Personal records. Their size is bounded, however many games are added."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Annotated, Self

from msgspec import Meta

from .game import MAX_LENGTH, MIN_LENGTH, Game, Rule
from .history import History
from .score import Result, Score

# msgspec enforces these ranges when it reads records from a cookie.
Count = Annotated[int, Meta(ge=0, le=10**12)]
Length = Annotated[int, Meta(ge=MIN_LENGTH, le=MAX_LENGTH)]


@dataclass(frozen=True)
class Bests:
    """The best crossings under one retry rule."""

    attempts: dict[Length, Count] = field(default_factory=dict)
    longest_without_slip: Count = 0

    def after_crossing(self, game: Game) -> Self:
        length_without_slip = 0 if game.slips else game.length
        return self.merge(Bests({game.length: game.attempts}, length_without_slip))

    def merge(self, other: "Bests") -> Self:
        attempts = dict(self.attempts)
        for length, count in other.attempts.items():
            attempts[length] = min(count, attempts.get(length, count))
        longest = max(self.longest_without_slip, other.longest_without_slip)
        return replace(self, attempts=attempts, longest_without_slip=longest)


@dataclass(frozen=True)
class DailyResult:
    day: date
    score: Score


@dataclass(frozen=True)
class Records:
    played: Count = 0
    crossed: Count = 0
    bests: dict[Rule, Bests] = field(default_factory=dict)
    # The game takes these two from the history. The end of this class says who needs them here.
    last_daily: DailyResult | None = None
    streak: Count = 0
    longest_streak: Count = 0

    def bests_under(self, rule: Rule) -> Bests:
        return self.bests.get(rule, Bests())

    def add(self, game: Game, *, day: date | None, sets_bests: bool) -> Self:
        """Count a game that has ended or been left. `day` marks a daily bridge."""
        score = Score.of(game)
        records = replace(self, played=self.played + 1, crossed=self.crossed + score.won)
        if score.won and sets_bests:
            bests = self.bests_under(game.rule).after_crossing(game)
            records = replace(records, bests=self.bests | {game.rule: bests})
        if day:
            return records._after_daily(day, score)
        return records

    def covering(self, history: History) -> Self:
        """Raise any total that is less than the history shows."""
        days = history.totals
        longest_streak = max((run.length for run in history.streaks), default=0)
        return self.merge(Records(days.played, days.crossed, longest_streak=longest_streak))

    def merge(self, other: "Records") -> Self:
        """Take the better of each. A sum would count twice the games that both hold."""
        bests = dict(self.bests)
        for rule, theirs in other.bests.items():
            bests[rule] = self.bests_under(rule).merge(theirs)
        return replace(
            self,
            played=max(self.played, other.played),
            crossed=max(self.crossed, other.crossed),
            bests=bests,
            longest_streak=max(self.longest_streak, other.longest_streak),
        )

    def reset(self, today: date) -> "Records":
        # Today's result stays, or a reset would buy a second go where no history is kept.
        return Records(last_daily=self.daily_result(today))

    # The first release kept no history, only `last_daily` and the `streak` that ended with it.
    # What follows serves its cookies, and the programs that were written against it.

    def fill(self, history: History) -> History:
        """From the older fields to the history: add the last daily and its streak, if missing."""
        last = self.last_daily
        if not last or history.result(last.day):
            return history
        has_quit = not last.score.won
        streak = 0 if has_quit else self.streak
        # A crossing with no streak is what a reset leaves.
        is_days_go = has_quit or streak > 0
        history = history.add(last.day, Result(last.score, has_quit, is_days_go))
        return history.with_streak(last.day, streak)

    def repeating(self, history: History, day: date | None) -> Self:
        """From the history to the older fields: make this day the last daily."""
        result = history.result(day) if day else None
        if not day or not result:
            return self
        last_daily = DailyResult(day, result.score)
        return replace(self, last_daily=last_daily, streak=history.streak_up_to(day))

    def following(self, history: History, day: date | None = None) -> Self:
        return self.covering(history).repeating(history, day)

    def daily_result(self, today: date) -> DailyResult | None:
        # Tomorrow's counts too, so a server whose clock is behind does not reopen today.
        last = self.last_daily
        return last if last and (last.day - today).days in (0, 1) else None

    def streak_on(self, today: date) -> int:
        """Daily bridges crossed in a row, up to today or yesterday."""
        if not self.last_daily:
            return 0
        return self.fill(History()).streak_on(max(today, self.last_daily.day))

    def _after_daily(self, day: date, score: Score) -> Self:
        go = Result(score, ended_on_a_fall=not score.won, is_days_go=True)
        history = self.fill(History()).add(day, go)
        records = self.repeating(history, day)
        return replace(records, longest_streak=max(self.longest_streak, records.streak))
