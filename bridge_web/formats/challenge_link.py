"""The token of a challenge link, in its three versions, and how to tell where it ends."""

import re
import string
from datetime import date, timedelta
from io import BytesIO
from typing import NamedTuple

from ..challenge import Challenge
from ..game import Game, Rule, make_bridge
from ..score import Result, Score
from ..seal import Seal
from ..standings import Entry
from . import parts
from .layout import (
    Flag,
    FourBytes,
    Layout,
    OneByte,
    ThreeBytes,
    TwoBytes,
    has_more,
    pack_capped,
    read_bytes,
    read_number,
    require_end,
)

VERSION = 3
# Each step takes one bit of the panes.
MOST_STEPS = 24
LANGUAGE_SIZE = 2
DAY_ZERO = date(2000, 1, 1)

VERSION_1_START = "gAAAAAAAAAAA"
VERSION_1_TOKEN_SIZE = 98
VERSION_2_TOKEN_SIZE = 48
# A version 3 token begins with two characters that give its size. Version 2 begins with a digit.
SIZE_MARKS = [
    first + second
    for first in "ABCDEFGHIJKLMNOPQRST"
    for second in string.digits + string.ascii_uppercase + string.ascii_lowercase
]
SIZE_MARK_SIZE = 2


class Head(NamedTuple):
    """This follows the version in version 3."""

    length: OneByte
    panes: ThreeBytes
    is_checkpoint: Flag


class OldHead(NamedTuple):
    """This follows the version in versions 1 and 2, which carry only the sender's score."""

    length: OneByte
    panes: FourBytes
    is_checkpoint: Flag
    won: Flag
    attempts: TwoBytes
    slips: TwoBytes


HEAD = Layout(Head)
OLD_HEAD = Layout(OldHead)


def write(challenge: Challenge, seal: Seal) -> str:
    game = challenge.game
    head = Head(game.length, parts.panes_of(game), game.rule is Rule.CHECKPOINT)
    fields = [
        VERSION.to_bytes(1),
        HEAD.pack(head),
        parts.pack_identity(challenge.identity),
        challenge.language.encode()[:LANGUAGE_SIZE].ljust(LANGUAGE_SIZE, b"\0"),
        pack_capped(challenge.players, 1),
        *(parts.pack_entry(entry) for entry in challenge.entries),
    ]
    sealed = seal.close_short(b"".join(fields))
    return SIZE_MARKS[len(sealed)] + sealed


def read(token: str, seal: Seal) -> Challenge:
    """Raise ValueError for a token that is cut, altered or of an unknown version."""
    stream = BytesIO(_unseal(token, seal))
    version = read_number(stream, 1)
    if version in (1, 2):
        return _read_version_1_or_2(stream, version)
    if version == 3:
        return _read_version_3(stream)
    raise ValueError("unknown link format")


def token_in(text: str) -> str:
    """The token that `text` begins with, without whatever a chat has glued to its end."""
    return text[: _token_size(text)]


def is_whole(text: str) -> bool:
    """Whether `text` begins with as much as its token needs. No key is needed to tell."""
    token = token_in(text)
    has_only_token_characters = bool(re.fullmatch("[A-Za-z0-9_-]+", token))
    return has_only_token_characters and len(token) == _token_size(text)


def _read_version_3(stream: BytesIO) -> Challenge:
    game = _game_in(HEAD.read(stream))
    identity = parts.read_identity(stream) or parts.number_made_from(game)
    language = read_bytes(stream, LANGUAGE_SIZE).rstrip(b"\0").decode()
    players = read_number(stream, 1)
    # The sender's entry is always there.
    entries = [parts.read_entry(stream)]
    while has_more(stream):
        entries.append(parts.read_entry(stream))
    return Challenge(game, identity, tuple(entries), players, language)


def _read_version_1_or_2(stream: BytesIO, version: int) -> Challenge:
    head = OLD_HEAD.read(stream)
    identity = _read_day(stream) if version == 1 else parts.read_identity(stream)
    require_end(stream)
    game = _game_in(head)
    score = Score(head.won, head.attempts, head.slips)
    result = Result(score, ended_on_a_fall=not score.won, player_id=parts.id_made_from(score))
    return Challenge(game, identity or parts.number_made_from(game), (Entry(result),))


def _read_day(stream: BytesIO) -> date | None:
    days = read_number(stream, 2)
    return DAY_ZERO + timedelta(days=days) if days else None


def _game_in(head: Head | OldHead) -> Game:
    bits = (head.panes >> index & 1 for index in range(head.length))
    bridge = make_bridge(head.length, lambda: next(bits))
    return Game(bridge, Rule.CHECKPOINT if head.is_checkpoint else Rule.RESTART)


def _unseal(token: str, seal: Seal) -> bytes:
    if token.startswith(VERSION_1_START):
        return seal.open(token)
    if _has_size_mark(token) and len(token) == _token_size(token):
        return seal.open_short(token[SIZE_MARK_SIZE:])
    return seal.open_short(token)


def _has_size_mark(text: str) -> bool:
    return text[:SIZE_MARK_SIZE] in SIZE_MARKS


def _token_size(text: str) -> int:
    """The size of the token that `text` begins with."""
    if _has_size_mark(text):
        return SIZE_MARK_SIZE + SIZE_MARKS.index(text[:SIZE_MARK_SIZE])
    if text.startswith(VERSION_1_START):
        return VERSION_1_TOKEN_SIZE
    return VERSION_2_TOKEN_SIZE
