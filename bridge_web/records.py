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
        fewest = min(game.attempts, self.attempts.get(game.length, game.attempts))
        longest = max(self.longest_without_slip, 0 if game.slips else game.length)
        attempts = self.attempts | {game.length: fewest}
        return replace(self, attempts=attempts, longest_without_slip=longest)

    def merge(self, other: Self) -> Self:
        fewest = {n: min(count, self.attempts.get(n, count)) for n, count in other.attempts.items()}
        longest = max(self.longest_without_slip, other.longest_without_slip)
        return replace(self, attempts=self.attempts | fewest, longest_without_slip=longest)


@dataclass(frozen=True)
class DailyResult:
    day: date
    score: Score


@dataclass(frozen=True)
class Records:
    played: Count = 0
    crossed: Count = 0
    bests: dict[Rule, Bests] = field(default_factory=dict)
    # These two only repeat the history, for programs and cookies that know none.
    last_daily: DailyResult | None = None
    streak: Count = 0  # as it stood after `last_daily`
    longest_streak: Count = 0

    def bests_under(self, rule: Rule) -> Bests:
        return self.bests.get(rule, Bests())

    def daily_result(self, today: date) -> DailyResult | None:
        # Tomorrow's counts too, so a server whose clock is behind does not reopen today.
        last = self.last_daily
        return last if last and (last.day - today).days in (0, 1) else None

    def streak_on(self, today: date) -> int:
        """Daily bridges crossed in a row, up to today or yesterday."""
        last = self.last_daily
        return self.fill(History()).streak_on(max(today, last.day) if last else today)

    def add(self, game: Game, *, day: date | None, sets_bests: bool) -> Self:
        """Count a game that has ended or been left. `day` marks a daily bridge."""
        score = Score.of(game)
        records = replace(self, played=self.played + 1, crossed=self.crossed + score.won)
        if score.won and sets_bests:
            bests = self.bests_under(game.rule).after_crossing(game)
            records = replace(records, bests={**self.bests, game.rule: bests})
        if day:
            history = self.fill(History()).add(day, Result(score, game.has_fallen, is_days_go=True))
            return records.following(history, day)
        return records

    def fill(self, history: History) -> History:
        """Add the last daily and its streak, if these records were kept without a history."""
        last = self.last_daily
        if not last or history.result(last.day):
            return history
        streak, has_quit = self.streak * last.score.won, not last.score.won
        # A crossing with no streak is what a reset leaves.
        result = Result(last.score, has_quit, is_days_go=has_quit or streak > 0)
        return history.add(last.day, result).with_streak(last.day, streak)

    def following(self, history: History, day: date | None = None) -> Self:
        """Say no less than the history does. `day` becomes the last daily."""
        played, crossed = history.totals
        result = history.result(day) if day else None
        return replace(
            self,
            played=max(self.played, played),
            crossed=max(self.crossed, crossed),
            last_daily=DailyResult(day, result.score) if day and result else self.last_daily,
            streak=history.streak_up_to(day) if day and result else self.streak,
            longest_streak=max([self.longest_streak, *(run.length for run in history.streaks)]),
        )

    def merge(self, other: Self) -> Self:
        """Take the better of each. A sum would count twice the games that both hold."""
        bests = {rule: self.bests_under(rule).merge(theirs) for rule, theirs in other.bests.items()}
        return replace(
            self,
            played=max(self.played, other.played),
            crossed=max(self.crossed, other.crossed),
            bests=self.bests | bests,
            longest_streak=max(self.longest_streak, other.longest_streak),
        )

    def reset(self, today: date) -> "Records":
        # Today's result stays, or a reset would buy a second go.
        return Records(last_daily=self.daily_result(today))
