"""How a game went, with luck and memory told apart."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from io import BytesIO
from math import comb
from typing import Self

from .formats import parts, released
from .formats.layout import require_end
from .game import MAX_LENGTH, Game, Rule, Status


class Verdict(StrEnum):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"


MAX_COUNT = parts.MAX_COUNT
# A verdict is stored as its position here.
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
    # A daily bridge that was played on its day counts for the calendar and the streak.
    is_days_go: bool = False
    verdict: Verdict | None = None
    # This says which of its player's ids it was played under.
    id_index: int = 0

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
            self.id_index,
            self.ended_on_a_fall,
            VERDICTS.index(self.verdict),
        )

    def to_fields(self) -> parts.Result:
        return parts.Result(
            id_index=self.id_index,
            verdict=VERDICTS.index(self.verdict),
            is_days_go=self.is_days_go,
            ended_on_a_fall=self.ended_on_a_fall,
            won=self.score.won,
            attempts=capped(self.score.attempts),
            slips=capped(self.score.slips),
        )

    @classmethod
    def from_fields(cls, fields: parts.Result) -> Self:
        return cls(
            score=Score(fields.won, fields.attempts, fields.slips),
            ended_on_a_fall=fields.ended_on_a_fall,
            is_days_go=fields.is_days_go,
            verdict=VERDICTS[fields.verdict],
            id_index=fields.id_index,
        )

    def to_bytes(self) -> bytes:
        return parts.RESULT.pack(self.to_fields())

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        stream = BytesIO(content)
        fields = parts.RESULT.read(stream)
        require_end(stream)
        return cls.from_fields(fields)


@dataclass(frozen=True)
class Debrief:
    # A perfect memory would have needed this many attempts to get as far.
    perfect_attempts: int
    guesses: int
    right_guesses: int
    # This is the chance that coin tosses get that many right, or more.
    chance: Decimal

    @classmethod
    def of(cls, game: Game) -> Self:
        guesses = game.known
        right = guesses - game.unlucky
        ways = sum(comb(guesses, count) for count in range(right, guesses + 1))
        return cls(game.attempts - game.slips, guesses, right, Decimal(ways) / 2**guesses)

    @property
    def percent(self) -> str:
        """The chance, with the decimals it takes not to read as impossible or certain."""
        exact = self.chance * 100
        precision = Decimal("0.1")
        rounded = exact.quantize(precision, ROUND_HALF_UP)
        while rounded in (0, 100) and exact != 100:
            precision /= 10
            rounded = exact.quantize(precision, ROUND_HALF_UP)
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


# Only programs written against an earlier release use what follows.

RESULT = released.RESULT
