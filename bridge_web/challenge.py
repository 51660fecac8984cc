"""What a challenge link carries, and its three formats."""

import re
import struct
from dataclasses import dataclass, replace
from datetime import date, timedelta
from io import BytesIO
from typing import Self, TypeAlias

from .game import UP, Game, Rule, make_bridge
from .score import MAX_COUNT as MAX_COUNT  # released under this path
from .score import Score
from .score import capped as capped
from .seal import DIGITS, Seal
from .standings import Entry, Table

# What makes two games the same bridge: a daily's date, or else a number of up to 48 bits.
Identity: TypeAlias = date | int

VERSION = 3
# The first two begin: version, length, panes, checkpoint rule, won, attempts, slips.
LAYOUT = struct.Struct(">BBI??HHH")  # version 1 ends with the day
LAYOUT_2 = struct.Struct(">BBI??HH?6s")  # version 2 with whether it is a daily, and its identity
# Version, length, panes, checkpoint rule, daily, identity, language, players. The entries follow.
LAYOUT_3 = struct.Struct(">BB3s??6s2sB")
DAY_ZERO = date(2000, 1, 1)  # in version 1, stands for "not a daily bridge"
VERSION_1_START = "gAAAAAAAAAAA"
# Version 3 varies in size, and says it in its first two characters. Version 2 begins with a digit.
SIZE_MARKS = [first + second for first in DIGITS[10:30] for second in DIGITS]


def token_in(text: str) -> str:
    """The token that `text` begins with, without whatever a chat has glued to its end."""
    return text[: _size_of(text)]


def is_whole(text: str) -> bool:
    """Whether `text` begins with as much as its token needs. No key is needed to tell."""
    return bool(re.match(rf"[\w-]{{{_size_of(text)}}}", text, re.ASCII))


def _size_of(text: str) -> int:
    if text[:2] in SIZE_MARKS:
        return 2 + SIZE_MARKS.index(text[:2])
    return 98 if text.startswith(VERSION_1_START) else 48


def identity_of_panes(game: Game) -> int:
    """For a bridge that was given none. It is above every date's ordinal."""
    return (game.rule is Rule.CHECKPOINT) << 32 | game.length << 24 | _panes(game)


@dataclass(frozen=True)
class Challenge:
    game: Game  # not yet begun
    score: Score  # the sender's
    day: date | None = None
    bridge_id: int = 0
    entries: Table = ()  # the sender's first; versions 1 and 2 have none
    players: int = 1  # how many the sender knows of, which may be more than the entries
    language: str = ""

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

    @property
    def table(self) -> Table:
        return self.entries or (Entry.of(self.score),)

    def to_token(self, seal: Seal) -> str:
        """Version 3, or version 2 if there are no entries."""
        game, score = self.game, self.score
        length, panes, is_checkpoint = game.length, _panes(game), game.rule is Rule.CHECKPOINT
        number = self.day.toordinal() if self.day else self.bridge_id
        identity = self.day is not None, number.to_bytes(6)
        if not self.entries:
            counts = score.won, capped(score.attempts), capped(score.slips)
            content = LAYOUT_2.pack(2, length, panes, is_checkpoint, *counts, *identity)
            return seal.close_short(content)
        about = self.language.encode(), self.players
        head = LAYOUT_3.pack(3, length, panes.to_bytes(3), is_checkpoint, *identity, *about)
        sealed = seal.close_short(head + b"".join(entry.to_bytes() for entry in self.entries))
        return SIZE_MARKS[len(sealed)] + sealed

    @classmethod
    def from_token(cls, token: str, seal: Seal) -> Self:
        """Raise ValueError for a token that is cut, altered or of an unknown version."""
        if token[:2] in SIZE_MARKS and len(token) == _size_of(token):
            return cls._from_version_3(seal.open_short(token[2:]))
        content = seal.open(token) if token.startswith(VERSION_1_START) else seal.open_short(token)
        identity: Identity
        if len(content) == LAYOUT.size and content[0] == 1:
            *fields, days = LAYOUT.unpack(content)
            identity = DAY_ZERO + timedelta(days) if days else 0
        elif len(content) == LAYOUT_2.size and content[0] == 2:
            *fields, is_daily, packed = LAYOUT_2.unpack(content)
            identity = _identity(is_daily, packed)
        else:
            raise ValueError("unknown link format")
        _, length, panes, is_checkpoint, won, attempts, slips = fields
        return cls.on(identity, _game(length, panes, is_checkpoint), Score(won, attempts, slips))

    @classmethod
    def _from_version_3(cls, content: bytes) -> Self:
        if len(content) <= LAYOUT_3.size or content[0] != 3:
            raise ValueError("unknown link format")
        stream, entries = BytesIO(content), []
        head = LAYOUT_3.unpack(stream.read(LAYOUT_3.size))
        _, length, panes, is_checkpoint, is_daily, packed, code, players = head
        while stream.tell() < len(content):
            entries.append(Entry.read(stream))
        game = _game(length, int.from_bytes(panes), is_checkpoint)
        challenge = cls.on(_identity(is_daily, packed), game, entries[0].score)
        language = code.rstrip(b"\0").decode()
        return replace(challenge, entries=tuple(entries), players=players, language=language)


def _identity(is_daily: bool, packed: bytes) -> Identity:
    return date.fromordinal(int.from_bytes(packed)) if is_daily else int.from_bytes(packed)


def _game(length: int, panes: int, is_checkpoint: bool) -> Game:
    bits = (panes >> index & 1 for index in range(length))
    bridge = make_bridge(length, lambda: next(bits))
    return Game(bridge, Rule.CHECKPOINT if is_checkpoint else Rule.RESTART)


def _panes(game: Game) -> int:
    return sum(1 << index for index, side in enumerate(game.bridge) if side == UP)
