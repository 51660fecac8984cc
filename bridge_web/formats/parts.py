"""The parts that several formats share: a result, a name, a profile and an entry."""

from io import BytesIO
from typing import NamedTuple

from .layout import (
    Bit,
    FourBytes,
    Layout,
    OneByte,
    ThreeBits,
    TwoBits,
    TwoBytes,
    read_bytes,
    read_number,
)

MAX_COUNT = 0xFFFF
LATEST_TIME = 0xFFFF_FFFF
PLAYER_ID_SIZE = 4
# A result has three bits to say which of its player's ids it was played under.
MOST_IDS = 8
# A Korean syllable takes two bytes in this, and three in UTF-8.
NAME_ENCODING = "utf-16-be"


class Result(NamedTuple):
    id_index: ThreeBits
    verdict: TwoBits
    is_days_go: Bit
    ended_on_a_fall: Bit
    won: Bit
    attempts: TwoBytes
    slips: TwoBytes


class NameHead(NamedTuple):
    """The text follows it."""

    chosen_at: FourBytes
    text_size: OneByte


class Name(NamedTuple):
    chosen_at: int
    text: str


class Profile(NamedTuple):
    """One byte before it counts the ids."""

    ids: tuple[int, ...]
    name: Name


class Entry(NamedTuple):
    id: int
    result: Result
    name: Name


RESULT = Layout(Result)
NAME_HEAD = Layout(NameHead)


def pack_name(name: Name) -> bytes:
    text = name.text.encode(NAME_ENCODING)
    return NAME_HEAD.pack(NameHead(name.chosen_at, len(text))) + text


def read_name(stream: BytesIO) -> Name:
    head = NAME_HEAD.read(stream)
    text = read_bytes(stream, head.text_size)
    return Name(head.chosen_at, text.decode(NAME_ENCODING))


def pack_profile(profile: Profile) -> bytes:
    count = len(profile.ids).to_bytes(1)
    ids = b"".join(player_id.to_bytes(PLAYER_ID_SIZE) for player_id in profile.ids)
    return count + ids + pack_name(profile.name)


def read_profile(stream: BytesIO) -> Profile:
    count = read_number(stream, 1)
    ids = tuple(read_number(stream, PLAYER_ID_SIZE) for _ in range(count))
    return Profile(ids, read_name(stream))


def pack_entry(entry: Entry) -> bytes:
    return entry.id.to_bytes(PLAYER_ID_SIZE) + RESULT.pack(entry.result) + pack_name(entry.name)


def read_entry(stream: BytesIO) -> Entry:
    player_id = read_number(stream, PLAYER_ID_SIZE)
    result = RESULT.read(stream)
    name = read_name(stream)
    return Entry(player_id, result, name)
