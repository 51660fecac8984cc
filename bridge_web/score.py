"""How a game went, with luck and memory told apart."""

import struct
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from math import comb
from typing import Self

from .game import MAX_LENGTH, Game, Rule, Status


class Verdict(StrEnum):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"


MAX_COUNT = 0xFFFF
RESULT = struct.Struct(">BHH")  # flags, attempts, slips
VERDICTS = (None, Verdict.WIN, Verdict.LOSS, Verdict.DRAW)


def capped(count: int) -> int:
    """The nearest count that two bytes hold."""
    return min(max(count, 0), MAX_COUNT)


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
    is_days_go: bool = False  # a daily bridge played on its day, for the calendar and the streak
    verdict: Verdict | None = None
    id_index: int = 0  # which of its player's ids it was played under

    @property
    def unlucky(self) -> int:
        falls = self.score.attempts - 1 + self.ended_on_a_fall
        return min(max(falls - self.score.slips, 0), MAX_LENGTH)

    def to_bytes(self) -> bytes:
        flags = self.score.won | self.ended_on_a_fall << 1 | self.is_days_go << 2
        counts = capped(self.score.attempts), capped(self.score.slips)
        return RESULT.pack(flags | VERDICTS.index(self.verdict) << 3 | self.id_index << 5, *counts)

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        flags, attempts, slips = RESULT.unpack(content)
        won, ended_on_a_fall, is_days_go = (bool(flags >> bit & 1) for bit in range(3))
        verdict, id_index = VERDICTS[flags >> 3 & 3], flags >> 5
        return cls(Score(won, attempts, slips), ended_on_a_fall, is_days_go, verdict, id_index)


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

    @property
    def whole_percent(self) -> str:
        """The chance with no decimals, unless it needs them."""
        rounded = (self.chance * 100).quantize(1, ROUND_HALF_UP)
        return self.percent if rounded in (0, 100) else f"{rounded}%"


def shows_memory(game: Game) -> bool:
    """Whether a crossing retraced steps, and never slipped on one."""
    has_retraced = game.rule is Rule.RESTART and game.attempts > 1
    return has_retraced and game.status is Status.WON and not game.slips


def average_attempts(length: int) -> float:
    """What perfect memory needs on average: half of all first guesses are wrong."""
    return 1 + length / 2
