"""What the share text says: always the first result on a bridge, and nothing by step."""

from dataclasses import dataclass
from datetime import date
from typing import Self

from ..challenge import Challenge, Identity
from ..game import Game
from ..history import History, Result
from .links import challenge_link

UNLUCKY, SLIP, CROSSED, GAVE_UP = "💥", "🤦", "🏁", "🏳️"
MOST_REPEATS = 6


@dataclass(frozen=True)
class Share:
    challenge: Challenge
    result: Result
    streak: int

    @classmethod
    def of(cls, bridge: Identity, game: Game, result: Result, history: History) -> Self:
        is_crossed_daily = result.is_days_go and result.score.won
        streak = (
            history.streak_up_to(bridge) if is_crossed_daily and isinstance(bridge, date) else 0
        )
        return cls(Challenge.on(bridge, game, result.score), result, streak)

    @property
    def link(self) -> str:
        return challenge_link(self.challenge)

    @property
    def emoji(self) -> str:
        score = self.result.score
        falls = _repeated(UNLUCKY, self.result.unlucky) + _repeated(SLIP, score.slips)
        return falls + (CROSSED if score.won else GAVE_UP)


def _repeated(emoji: str, count: int) -> str:
    return emoji * count if count <= MOST_REPEATS else f"{emoji}\N{MULTIPLICATION SIGN}{count} "
