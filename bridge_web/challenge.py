"""What a challenge link carries. formats/challenge.py has its bytes."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Self

from .formats import challenge as stored
from .formats import released
from .game import Game, Rule, make_bridge
from .identity import Identity as Identity
from .identity import identity_from, number_of, panes_of
from .identity import identity_of_panes as identity_of_panes
from .score import MAX_COUNT as MAX_COUNT
from .score import Score
from .score import capped as capped
from .seal import Seal
from .standings import Entry, Table

# New links carry this version, and a link with a higher one is refused.
VERSION = 3


def token_in(text: str) -> str:
    """The token that `text` begins with, without whatever a chat has glued to its end."""
    return text[: stored.token_size(text)]


def is_whole(text: str) -> bool:
    """Whether `text` begins with as much as its token needs. No key is needed to tell."""
    token = token_in(text)
    has_only_token_characters = bool(re.fullmatch("[A-Za-z0-9_-]+", token))
    return has_only_token_characters and len(token) == stored.token_size(text)


@dataclass(frozen=True)
class Challenge:
    # The game has not begun, and the score is the sender's.
    game: Game
    score: Score
    day: date | None = None
    bridge_id: int = 0
    # The sender's entry is first. Versions 1 and 2 have none.
    entries: Table = ()
    # The sender knows of this many players, which may be more than the entries.
    players: int = 1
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
        if not self.entries:
            return seal.close_short(self._to_version_2())
        return stored.with_size_mark(seal.close_short(self._to_version_3()))

    @classmethod
    def from_token(cls, token: str, seal: Seal) -> Self:
        """Raise ValueError for a token that is cut, altered or of an unknown version."""
        content = _unseal(token, seal)
        version = int.from_bytes(content[:1])
        if version == 1:
            return cls._from_version_1(content)
        if version == 2:
            return cls._from_version_2(content)
        if 3 <= version <= VERSION:
            return cls._from_version_3(content)
        raise ValueError("unknown link format")

    def _to_version_2(self) -> bytes:
        link = stored.Version2(
            version=2,
            length=self.game.length,
            panes=panes_of(self.game),
            is_checkpoint=self.game.rule is Rule.CHECKPOINT,
            won=self.score.won,
            attempts=capped(self.score.attempts),
            slips=capped(self.score.slips),
            is_daily=self.day is not None,
            number=number_of(self.day or self.bridge_id),
        )
        return stored.VERSION_2.pack(link)

    def _to_version_3(self) -> bytes:
        link = stored.Version3(
            version=VERSION,
            length=self.game.length,
            panes=panes_of(self.game),
            is_checkpoint=self.game.rule is Rule.CHECKPOINT,
            is_daily=self.day is not None,
            number=number_of(self.day or self.bridge_id),
            language=stored.language_as_number(self.language),
            players=self.players,
        )
        return stored.pack_version_3(link, [entry.to_fields() for entry in self.entries])

    @classmethod
    def _from_version_1(cls, content: bytes) -> Self:
        link = stored.read_version_1(content)
        score = Score(link.won, link.attempts, link.slips)
        if not link.days_after_day_zero:
            return cls(_game_in(link), score)
        day = stored.DAY_ZERO + timedelta(days=link.days_after_day_zero)
        return cls(_game_in(link), score, day)

    @classmethod
    def _from_version_2(cls, content: bytes) -> Self:
        link = stored.read_version_2(content)
        bridge = identity_from(link.number, link.is_daily)
        return cls.on(bridge, _game_in(link), Score(link.won, link.attempts, link.slips))

    @classmethod
    def _from_version_3(cls, content: bytes) -> Self:
        link, stored_entries = stored.read_version_3(content)
        bridge = identity_from(link.number, link.is_daily)
        entries = tuple(Entry.from_fields(entry) for entry in stored_entries)
        return replace(
            cls.on(bridge, _game_in(link), entries[0].score),
            entries=entries,
            players=link.players,
            language=stored.language_from_number(link.language),
        )


def _unseal(token: str, seal: Seal) -> bytes:
    if token.startswith(stored.VERSION_1_START):
        return seal.open(token)
    if stored.has_size_mark(token) and len(token) == stored.token_size(token):
        return seal.open_short(token[stored.SIZE_MARK_SIZE :])
    return seal.open_short(token)


def _game_in(link: stored.Version1 | stored.Version2 | stored.Version3) -> Game:
    bits = (link.panes >> index & 1 for index in range(link.length))
    bridge = make_bridge(link.length, lambda: next(bits))
    return Game(bridge, Rule.CHECKPOINT if link.is_checkpoint else Rule.RESTART)


# Only programs written against an earlier release use what follows.

LAYOUT = released.CHALLENGE_1
LAYOUT_2 = released.CHALLENGE_2
LAYOUT_3 = released.CHALLENGE_3
DAY_ZERO = stored.DAY_ZERO
VERSION_1_START = stored.VERSION_1_START
SIZE_MARKS = stored.SIZE_MARKS
