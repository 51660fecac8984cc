"""What a challenge link carries, and its format."""

import struct
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Self

from .game import UP, Game, Rule, make_bridge
from .score import Score
from .seal import Seal

VERSION = 1
# Version, length, panes, checkpoint rule, won, attempts, slips, day.
# Under 16 bytes is one cipher block, which makes every token 98 characters long.
LAYOUT = struct.Struct(">BBI??HHH")
MAX_COUNT = 0xFFFF
DAY_ZERO = date(2000, 1, 1)  # stands for "not a daily bridge"


@dataclass(frozen=True)
class Challenge:
    game: Game  # not yet begun
    score: Score  # the sender's
    day: date | None = None

    @classmethod
    def after(cls, game: Game, day: date | None) -> Self:
        return cls(Game(game.bridge, game.rule), Score.of(game), day)

    def to_token(self, seal: Seal) -> str:
        content = LAYOUT.pack(
            VERSION,
            self.game.length,
            sum(1 << index for index, side in enumerate(self.game.bridge) if side == UP),
            self.game.rule is Rule.CHECKPOINT,
            self.score.won,
            min(self.score.attempts, MAX_COUNT),
            min(self.score.slips, MAX_COUNT),
            ((self.day or DAY_ZERO) - DAY_ZERO).days,
        )
        return seal.close(content)

    @classmethod
    def from_token(cls, token: str, seal: Seal) -> Self:
        """Raise ValueError for a token that is cut, altered or of an unknown version."""
        content = seal.open(token)
        if len(content) != LAYOUT.size or content[0] != VERSION:
            raise ValueError("unknown link format")
        _, length, panes, is_checkpoint, won, attempts, slips, days = LAYOUT.unpack(content)
        bits = (panes >> index & 1 for index in range(length))
        bridge = make_bridge(length, lambda: next(bits))
        return cls(
            Game(bridge, Rule.CHECKPOINT if is_checkpoint else Rule.RESTART),
            Score(won, attempts, slips),
            DAY_ZERO + timedelta(days) if days else None,
        )
