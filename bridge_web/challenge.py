"""What a challenge link carries, and its two formats."""

import struct
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Self, TypeAlias

from .game import UP, Game, Rule, make_bridge
from .score import Score
from .seal import Seal

# What makes two games the same bridge: a daily's date, or else a number of up to 48 bits.
Identity: TypeAlias = date | int

VERSION = 2
# Both begin: version, length, panes, checkpoint rule, won, attempts, slips.
LAYOUT = struct.Struct(">BBI??HHH")  # version 1 ends with the day
LAYOUT_2 = struct.Struct(">BBI??HH?6s")  # version 2 with whether it is a daily, and its identity
MAX_COUNT = 0xFFFF
DAY_ZERO = date(2000, 1, 1)  # in version 1, stands for "not a daily bridge"
VERSION_1_START = "gAAAAAAAAAAA"


def capped(count: int) -> int:
    """The nearest count that two bytes hold."""
    return min(max(count, 0), MAX_COUNT)


def token_in(text: str) -> str:
    """The token that `text` begins with, without whatever a chat has glued to its end."""
    return text[: 98 if text.startswith(VERSION_1_START) else 48]


def identity_of_panes(game: Game) -> int:
    """For a bridge that was given none. It is above every date's ordinal."""
    return (game.rule is Rule.CHECKPOINT) << 32 | game.length << 24 | _panes(game)


@dataclass(frozen=True)
class Challenge:
    game: Game  # not yet begun
    score: Score  # the sender's
    day: date | None = None
    bridge_id: int = 0

    @classmethod
    def after(cls, game: Game, day: date | None) -> Self:
        return cls(Game(game.bridge, game.rule), Score.of(game), day)

    @classmethod
    def on(cls, bridge: Identity, game: Game, score: Score) -> Self:
        unbegun = Game(game.bridge, game.rule)
        if isinstance(bridge, date):
            return cls(unbegun, score, day=bridge)
        return cls(unbegun, score, bridge_id=bridge)

    @property
    def identity(self) -> Identity:
        return self.day or self.bridge_id or identity_of_panes(self.game)

    def to_token(self, seal: Seal) -> str:
        content = LAYOUT_2.pack(
            VERSION,
            self.game.length,
            _panes(self.game),
            self.game.rule is Rule.CHECKPOINT,
            self.score.won,
            capped(self.score.attempts),
            capped(self.score.slips),
            self.day is not None,
            (self.day.toordinal() if self.day else self.bridge_id).to_bytes(6),
        )
        return seal.close_short(content)

    @classmethod
    def from_token(cls, token: str, seal: Seal) -> Self:
        """Raise ValueError for a token that is cut, altered or of an unknown version."""
        content = seal.open(token) if token.startswith(VERSION_1_START) else seal.open_short(token)
        identity: Identity
        if len(content) == LAYOUT.size and content[0] == 1:
            *fields, days = LAYOUT.unpack(content)
            identity = DAY_ZERO + timedelta(days) if days else 0
        elif len(content) == LAYOUT_2.size and content[0] == 2:
            *fields, is_daily, packed = LAYOUT_2.unpack(content)
            number = int.from_bytes(packed)
            identity = date.fromordinal(number) if is_daily else number
        else:
            raise ValueError("unknown link format")
        _, length, panes, is_checkpoint, won, attempts, slips = fields
        bits = (panes >> index & 1 for index in range(length))
        bridge = make_bridge(length, lambda: next(bits))
        game = Game(bridge, Rule.CHECKPOINT if is_checkpoint else Rule.RESTART)
        return cls.on(identity, game, Score(won, attempts, slips))


def _panes(game: Game) -> int:
    return sum(1 << index for index, side in enumerate(game.bridge) if side == UP)
