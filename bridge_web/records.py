"""Personal records. Their size is bounded, however many games are added."""

from dataclasses import dataclass, field, replace
from typing import Self

from .game import Game, Rule
from .history import History
from .score import Score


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
    played: int = 0
    crossed: int = 0
    bests: dict[Rule, Bests] = field(default_factory=dict)
    longest_streak: int = 0

    def bests_under(self, rule: Rule) -> Bests:
        return self.bests.get(rule, Bests())

    def add(self, game: Game, *, sets_bests: bool) -> Self:
        """Count a game that has ended or been left."""
        has_won = Score.of(game).won
        records = replace(self, played=self.played + 1, crossed=self.crossed + has_won)
        if not (has_won and sets_bests):
            return records
        bests = self.bests_under(game.rule).after_crossing(game)
        return replace(records, bests=self.bests | {game.rule: bests})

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
