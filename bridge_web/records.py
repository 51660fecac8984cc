"""Personal records. Their size is bounded, however many games are added."""

from dataclasses import dataclass, field, replace
from typing import Self

from . import tallies
from .game import Game, Rule
from .history import History
from .score import Score
from .tallies import Tallies


@dataclass(frozen=True)
class Bests:
    """The best crossings under one retry rule."""

    # These are the fewest attempts at each length.
    attempts: dict[int, int] = field(default_factory=dict)
    longest_without_slip: int = 0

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
class Records:
    # These are the sum of the tallies, or more if there has been no room for one of those.
    played: int = 0
    crossed: int = 0
    bests: dict[Rule, Bests] = field(default_factory=dict)
    longest_streak: int = 0
    by_browser: Tallies = ()

    def bests_under(self, rule: Rule) -> Bests:
        return self.bests.get(rule, Bests())

    def are_beaten_by(self, game: Game) -> bool:
        """A first crossing beats nothing, and nor does a tie."""
        best = self.bests_under(game.rule).attempts.get(game.length)
        return Score.of(game).won and best is not None and game.attempts < best

    def add(self, game: Game, browser: int, *, sets_bests: bool) -> Self:
        """Count a game that has ended or been left in this browser."""
        has_won = Score.of(game).won
        bests = dict(self.bests)
        if has_won and sets_bests:
            bests[game.rule] = self.bests_under(game.rule).after_crossing(game)
        return replace(
            self,
            played=self.played + 1,
            crossed=self.crossed + has_won,
            bests=bests,
            by_browser=tallies.with_game(self.by_browser, browser, has_won),
        )

    def with_streaks_of(self, history: History) -> Self:
        longest = max((run.length for run in history.streaks), default=0)
        return replace(self, longest_streak=max(self.longest_streak, longest))

    def merge(self, other: "Records", browser: int) -> Self:
        """Every game of both, counted once, and the better of each best."""
        by_browser = tallies.merge(self.by_browser, other.by_browser)
        total = tallies.total_of(by_browser)
        bests = dict(self.bests)
        for rule, theirs in other.bests.items():
            bests[rule] = self.bests_under(rule).merge(theirs)
        return replace(
            self,
            played=max(total.played, self.played, other.played),
            crossed=max(total.crossed, self.crossed, other.crossed),
            bests=bests,
            longest_streak=max(self.longest_streak, other.longest_streak),
            by_browser=tallies.largest(by_browser, browser),
        )
