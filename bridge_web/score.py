"""How a game went, with luck and memory told apart."""

from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from math import comb
from typing import Self

from .game import MAX_LENGTH, Game, Status


class Verdict(StrEnum):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"


@dataclass(frozen=True)
class Score:
    won: bool
    attempts: int
    slips: int

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(game.status is Status.WON, game.attempts, game.slips)

    def beats(self, other: Self) -> bool:
        """Only a crossing wins. Slips rank before attempts, which are mostly luck."""
        if not (self.won and other.won):
            return self.won
        return (self.slips, self.attempts) < (other.slips, other.attempts)

    def against(self, other: Self) -> Verdict:
        if self.beats(other):
            return Verdict.WIN
        return Verdict.LOSS if other.beats(self) else Verdict.DRAW


@dataclass(frozen=True)
class Result:
    """What is remembered of a game once it has been counted."""

    score: Score
    ended_on_a_fall: bool
    # A daily bridge that was played on its day counts for the calendar and the streak.
    is_days_go: bool = False
    # Friends' tables know the result by the id that it was played under.
    player_id: int = 0

    @property
    def unlucky(self) -> int:
        falls = self.score.attempts - 1 + self.ended_on_a_fall
        return min(max(falls - self.score.slips, 0), MAX_LENGTH)

    @property
    def precedence(self) -> tuple[int, ...]:
        """Of two results of one player on one bridge, the greater stands, wherever they meet."""
        return (
            self.is_days_go,
            self.score.won,
            # The worse score stands, because the better may have known the panes.
            self.score.slips,
            self.score.attempts,
            # The rest only make the choice the same in every browser.
            self.player_id,
            self.ended_on_a_fall,
        )

    def off_the_calendar(self) -> Self:
        return replace(self, is_days_go=False)


def chance_of_guessing_as_well(game: Game) -> Decimal:
    """The chance that coin tosses get as many of the new steps right, or more."""
    guesses = game.known
    right = guesses - game.unlucky
    ways = sum(comb(guesses, count) for count in range(right, guesses + 1))
    return Decimal(ways) / Decimal(2) ** guesses
