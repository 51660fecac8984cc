"""The three versions of a challenge link, and how to tell where its token ends."""

import string
from datetime import date
from io import BytesIO
from typing import NamedTuple

from .layout import (
    Flag,
    FourBytes,
    Layout,
    OneByte,
    SixBytes,
    ThreeBytes,
    TwoBytes,
    has_more,
    require_end,
)
from .parts import Entry, pack_entry, read_entry

# Version 3 has three bytes for the panes, and each step takes one bit.
LONGEST_BRIDGE = 24
MOST_PLAYERS = 255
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


class Version1(NamedTuple):
    version: OneByte
    length: OneByte
    panes: FourBytes
    is_checkpoint: Flag
    won: Flag
    attempts: TwoBytes
    slips: TwoBytes
    # This is 0 for a bridge that is not a daily one.
    days_after_day_zero: TwoBytes


class Version2(NamedTuple):
    version: OneByte
    length: OneByte
    panes: FourBytes
    is_checkpoint: Flag
    won: Flag
    attempts: TwoBytes
    slips: TwoBytes
    is_daily: Flag
    number: SixBytes


class Version3(NamedTuple):
    """The entries follow it."""

    version: OneByte
    length: OneByte
    panes: ThreeBytes
    is_checkpoint: Flag
    is_daily: Flag
    number: SixBytes
    language: TwoBytes
    players: OneByte


VERSION_1 = Layout(Version1)
VERSION_2 = Layout(Version2)
VERSION_3 = Layout(Version3)


def read_version_1(content: bytes) -> Version1:
    stream = BytesIO(content)
    link = VERSION_1.read(stream)
    require_end(stream)
    return link


def read_version_2(content: bytes) -> Version2:
    stream = BytesIO(content)
    link = VERSION_2.read(stream)
    require_end(stream)
    return link


def pack_version_3(link: Version3, entries: list[Entry]) -> bytes:
    return VERSION_3.pack(link) + b"".join(pack_entry(entry) for entry in entries)


def read_version_3(content: bytes) -> tuple[Version3, list[Entry]]:
    stream = BytesIO(content)
    link = VERSION_3.read(stream)
    # The sender's entry is always there.
    entries = [read_entry(stream)]
    while has_more(stream):
        entries.append(read_entry(stream))
    return link, entries


def language_as_number(code: str) -> int:
    """The two letters of a language code, or two zero bytes for none."""
    return int.from_bytes(code.encode()[:2].ljust(2, b"\0"))


def language_from_number(number: int) -> str:
    return number.to_bytes(2).rstrip(b"\0").decode()


def with_size_mark(sealed: str) -> str:
    return SIZE_MARKS[len(sealed)] + sealed


def has_size_mark(text: str) -> bool:
    return text[:SIZE_MARK_SIZE] in SIZE_MARKS


def token_size(text: str) -> int:
    """The size of the token that `text` begins with."""
    if has_size_mark(text):
        return SIZE_MARK_SIZE + SIZE_MARKS.index(text[:SIZE_MARK_SIZE])
    if text.startswith(VERSION_1_START):
        return VERSION_1_TOKEN_SIZE
    return VERSION_2_TOKEN_SIZE
