"""How a game went, with luck and memory told apart."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from math import comb
from typing import Self

from .game import Game, Status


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


@dataclass(frozen=True)
class Debrief:
    perfect_attempts: int  # what perfect memory needs to get as far
    guesses: int
    right_guesses: int
    chance: Decimal  # of that many right guesses or more

    @classmethod
    def of(cls, game: Game) -> Self:
        guesses, right = game.known, game.known - game.unlucky
        ways = sum(comb(guesses, count) for count in range(right, guesses + 1))
        return cls(game.attempts - game.slips, guesses, right, Decimal(ways) / 2**guesses)

    @property
    def percent(self) -> str:
        """The chance, with the decimals it takes not to read as impossible or certain."""
        exact = self.chance * 100
        precision = Decimal("0.1")
        while (rounded := exact.quantize(precision, ROUND_HALF_UP)) in (0, 100) and exact != 100:
            precision /= 10
        return f"{rounded.normalize():f}%"


def average_attempts(length: int) -> float:
    """What perfect memory needs on average: half of all first guesses are wrong."""
    return 1 + length / 2
