"""Who has played a bridge and how they rank. Links carry the entries, and no server keeps them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from io import BytesIO
from typing import Self, TypeAlias

from .formats import parts, released
from .formats import standings as stored
from .identity import Identity, identity_from, number_of
from .profile import FIRST_ID as FIRST_ID
from .profile import Name as Name
from .profile import Profile as Profile
from .score import Result, Score

MAX_NAME_LENGTH = 8
MOST_IN_A_LINK = 8
MOST_IN_A_TABLE = 20
FEWEST_TABLES = 3
MOST_TABLES = 6
# Once this many bytes are sealed, they make a cookie of just under 1,500.
MOST_TABLE_BYTES = 959


@dataclass(frozen=True)
class Entry:
    """One player's first result on one bridge."""

    id: int
    result: Result
    name: Name = field(default_factory=Name)

    @classmethod
    def of(cls, score: Score, player_id: int = 0) -> Self:
        """The entry of a friend who is known only by a score."""
        result = Result(score, ended_on_a_fall=not score.won)
        return cls(player_id or _id_made_from(score), result)

    @property
    def score(self) -> Score:
        return self.result.score

    def to_fields(self) -> parts.Entry:
        # The verdict and the index mean something only in the player's own browser.
        result = replace(self.result, verdict=None, id_index=0)
        return parts.Entry(self.id, result.to_fields(), self.name.to_fields())

    @classmethod
    def from_fields(cls, fields: parts.Entry) -> Self:
        return cls(fields.id, Result.from_fields(fields.result), Name.from_fields(fields.name))

    def to_bytes(self) -> bytes:
        return parts.pack_entry(self.to_fields())

    @classmethod
    def read(cls, stream: BytesIO) -> Self:
        return cls.from_fields(parts.read_entry(stream))


Table: TypeAlias = tuple[Entry, ...]
# The table whose link was opened last comes last.
Tables: TypeAlias = Mapping[Identity, Table]


def ranked(entries: Iterable[Entry]) -> Table:
    """One entry for each id, the best first, whatever their order and however they repeat."""
    by_id: dict[int, Entry] = {}
    for entry in entries:
        known = by_id.get(entry.id, entry)
        # Should one id have played in two browsers, the worse result stands.
        worse = max(known, entry, key=_rank)
        by_id[entry.id] = replace(worse, name=max(known.name, entry.name))
    return tuple(sorted(by_id.values(), key=_rank))


def place_of(entry: Entry, table: Table) -> int:
    better = [other for other in table if other.score.beats(entry.score)]
    return len(better) + 1


def for_link(sender: Entry, table: Table) -> Table:
    """The sender, then the best of the rest."""
    rest = [entry for entry in table if entry.id != sender.id]
    return (sender, *rest)[:MOST_IN_A_LINK]


def add(tables: Tables, bridge: Identity, entries: Iterable[Entry]) -> Tables:
    kept = dict(tables)
    known = kept.pop(bridge, ())
    kept[bridge] = ranked([*known, *entries])[:MOST_IN_A_TABLE]
    latest = list(kept)[-MOST_TABLES:]
    return {bridge: kept[bridge] for bridge in latest}


def pack(tables: Tables) -> bytes:
    """What does not fit is left out: the oldest tables first, then the last rows of the longest."""
    kept = [_stored_table(bridge, table) for bridge, table in tables.items()]
    while len(stored.pack(kept)) > MOST_TABLE_BYTES:
        if len(kept) > FEWEST_TABLES:
            del kept[0]
        else:
            longest = max(kept, key=lambda table: len(table.entries))
            longest.entries.pop()
    return stored.pack(kept)


def unpack(packed: bytes) -> Tables:
    tables = {}
    for table in stored.unpack(packed):
        bridge = identity_from(table.number, table.is_daily)
        tables[bridge] = tuple(Entry.from_fields(entry) for entry in table.entries)
    return tables


def _stored_table(bridge: Identity, table: Table) -> stored.Table:
    entries = [entry.to_fields() for entry in table]
    return stored.Table(isinstance(bridge, date), number_of(bridge), entries)


def _rank(entry: Entry) -> tuple[bool, int, int, int, bytes]:
    score = entry.score
    return not score.won, score.slips, score.attempts, entry.id, entry.result.to_bytes()


def _id_made_from(score: Score) -> int:
    """The same score gives the same id, so opening its link again adds no second row."""
    attempts = score.attempts % 2**15
    slips = score.slips % 2**15
    return score.won << 30 | attempts << 15 | slips


# Only programs written against an earlier release use what follows.

MOST_IDS = parts.MOST_IDS
NAME = released.NAME
ENTRY = released.ENTRY
TABLE = released.TABLE
