"""Who has played a bridge and how they rank. Links carry the entries, and no server keeps them."""

import struct
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from io import BytesIO
from typing import Any, Self, TypeAlias

from .score import Result, Score

MAX_NAME_LENGTH = 8
MOST_IN_A_LINK = 8
MOST_IN_A_TABLE = 20
MOST_IDS = 8  # a result has three bits to say which of them it was played under
FEWEST_TABLES, MOST_TABLES = 3, 6
MOST_TABLE_BYTES = 959  # sealed, that makes a cookie of under 1,500
FIRST_ID = 1 << 31  # a lower id is made from a score, for the sender of a link that has none

NAME = struct.Struct(">IB")  # when it was chosen, and how many bytes of UTF-16 follow
ENTRY = struct.Struct(">I5s")  # id and result; the name follows
TABLE = struct.Struct(">?6sB")  # whether it is a daily, its identity, and how many entries follow


@dataclass(frozen=True, order=True)
class Name:
    """Of two names for one player, the greater is the newer."""

    chosen_at: int = 0
    text: str = ""

    def to_bytes(self) -> bytes:
        text = self.text.encode("utf-16-be")  # two bytes a Korean syllable, where UTF-8 has three
        return NAME.pack(self.chosen_at, len(text)) + text

    @classmethod
    def read(cls, stream: BytesIO) -> Self:
        chosen_at, size = _read(stream, NAME)
        return cls(chosen_at, stream.read(size).decode("utf-16-be"))


@dataclass(frozen=True)
class Profile:
    """Who a browser's player is. The last id is in use, and moving records adds the others."""

    ids: tuple[int, ...] = ()
    name: Name = Name()  # it is frozen

    def renamed(self, text: str, seconds: int) -> Self:
        chosen_at = min(max(seconds, self.name.chosen_at + 1), 0xFFFF_FFFF)
        return self if text == self.name.text else replace(self, name=Name(chosen_at, text))

    def merge(self, other: Self) -> Self:
        ids = tuple(dict.fromkeys(self.ids + other.ids))[:MOST_IDS]
        return replace(self, ids=ids, name=max(self.name, other.name))

    def id_of(self, result: Result) -> int:
        return self.ids[min(result.id_index, len(self.ids) - 1)]

    def claim(self, result: Result, player_id: int) -> Result:
        """The result, as one that was played under this id."""
        return replace(result, id_index=self.ids.index(player_id) if player_id in self.ids else 0)

    def to_bytes(self) -> bytes:
        return struct.pack(f">B{len(self.ids)}I", len(self.ids), *self.ids) + self.name.to_bytes()

    @classmethod
    def read(cls, stream: BytesIO) -> Self:
        count = int.from_bytes(stream.read(1))
        return cls(_read(stream, struct.Struct(f">{count}I")), Name.read(stream))


@dataclass(frozen=True)
class Entry:
    """One player's first result on one bridge."""

    id: int
    result: Result
    name: Name = Name()  # it is frozen

    @classmethod
    def of(cls, score: Score, player_id: int = 0) -> Self:
        """For a friend known by a score. With no id, the same score gives the same entry."""
        made_up = score.won << 30 | score.attempts % 2**15 << 15 | score.slips % 2**15
        return cls(player_id or made_up, Result(score, not score.won))

    @property
    def score(self) -> Score:
        return self.result.score

    def to_bytes(self) -> bytes:
        result = replace(self.result, verdict=None, id_index=0)
        return ENTRY.pack(self.id, result.to_bytes()) + self.name.to_bytes()

    @classmethod
    def read(cls, stream: BytesIO) -> Self:
        player_id, result = _read(stream, ENTRY)
        return cls(player_id, Result.from_bytes(result), Name.read(stream))


Table: TypeAlias = tuple[Entry, ...]
Tables: TypeAlias = Mapping[date | int, Table]  # by bridge, the latest last


def ranked(entries: Iterable[Entry]) -> Table:
    """One entry for each id, the best first, whatever their order and however they repeat."""
    # Should one id have played in two browsers, the worse result stands: a replay gains nothing.
    ordered = sorted(entries, key=_rank)
    names = {entry.id: entry.name for entry in sorted(ordered, key=lambda entry: entry.name)}
    by_id = {entry.id: replace(entry, name=names[entry.id]) for entry in ordered}
    return tuple(sorted(by_id.values(), key=_rank))


def place_of(entry: Entry, table: Table) -> int:
    return 1 + sum(other.score.beats(entry.score) for other in table)


def for_link(sender: Entry, table: Table) -> Table:
    """The sender, then the best of the rest."""
    return (sender, *(entry for entry in table if entry.id != sender.id))[:MOST_IN_A_LINK]


def add(tables: Tables, bridge: date | int, entries: Iterable[Entry]) -> Tables:
    older = [(other, table) for other, table in tables.items() if other != bridge]
    table = ranked([*tables.get(bridge, ()), *entries])[:MOST_IN_A_TABLE]
    return dict([*older, (bridge, table)][-MOST_TABLES:])


def pack(tables: Tables) -> bytes:
    """What does not fit is left out: the oldest tables first, then the last rows of the longest."""
    kept = {bridge: list(table) for bridge, table in tables.items()}
    # The same friends are in every table, so compression makes room for several.
    while len(packed := zlib.compress(b"".join(map(_pack_table, kept.items())))) > MOST_TABLE_BYTES:
        if len(kept) > FEWEST_TABLES:
            del kept[next(iter(kept))]
        else:
            max(kept.values(), key=len).pop()
    return packed


def unpack(packed: bytes) -> Tables:
    content = zlib.decompress(packed)
    stream, tables = BytesIO(content), {}
    while stream.tell() < len(content):
        is_daily, identity, count = _read(stream, TABLE)
        number = int.from_bytes(identity)
        bridge: date | int = date.fromordinal(number) if is_daily else number
        tables[bridge] = tuple(Entry.read(stream) for _ in range(count))
    return tables


def _pack_table(item: tuple[date | int, list[Entry]]) -> bytes:
    bridge, table = item
    number = bridge.toordinal() if isinstance(bridge, date) else bridge
    head = TABLE.pack(isinstance(bridge, date), number.to_bytes(6), len(table))
    return head + b"".join(entry.to_bytes() for entry in table)


def _rank(entry: Entry) -> tuple[bool, int, int, int, bytes]:
    score = entry.score
    return not score.won, score.slips, score.attempts, entry.id, entry.result.to_bytes()


def _read(stream: BytesIO, layout: struct.Struct) -> tuple[Any, ...]:
    if len(content := stream.read(layout.size)) < layout.size:
        raise ValueError("unknown link format")
    return layout.unpack(content)
