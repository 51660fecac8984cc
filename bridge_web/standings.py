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
# A link always holds this many of the best, so nobody who was cut from it can take their places.
SURE_PLACES = MOST_IN_A_LINK - 1
MOST_IN_A_TABLE = 40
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
# For each table that may have lost rows, at least this many friends have played its bridge.
Cuts: TypeAlias = Mapping[Identity, int]


def ranked(entries: Iterable[Entry]) -> Table:
    """One entry for each id, the best first, whatever their order and however they repeat."""
    by_id: dict[int, Entry] = {}
    for entry in entries:
        known = by_id.get(entry.id, entry)
        standing = max(known, entry, key=lambda candidate: candidate.result.precedence)
        by_id[entry.id] = replace(standing, name=max(known.name, entry.name))
    return tuple(sorted(by_id.values(), key=_rank))


def place_of(entry: Entry, table: Table) -> int:
    better = [other for other in table if other.score.beats(entry.score)]
    return len(better) + 1


def for_link(sender: Entry, table: Table) -> Table:
    """The sender, then the best of the rest."""
    rest = [entry for entry in table if entry.id != sender.id]
    return (sender, *rest)[:MOST_IN_A_LINK]


def add(
    tables: Tables, bridge: Identity, entries: Iterable[Entry], today: date | None = None
) -> Tables:
    kept = dict(tables)
    known = kept.pop(bridge, ())
    kept[bridge] = ranked([*known, *entries])[:MOST_IN_A_TABLE]
    while len(kept) > MOST_TABLES:
        del kept[_least_wanted_first(kept, today)[0]]
    return kept


def pack(tables: Tables, cuts: Cuts | None = None, today: date | None = None) -> bytes:
    """The tables as bytes, without whatever does not fit in the cookie."""
    kept = dict(tables)
    kept_cuts = dict(cuts or {})
    while len(_packed(kept, kept_cuts)) > MOST_TABLE_BYTES:
        bridges = _least_wanted_first(kept, today)
        # A table that is no longer than a link cannot lose a row, or its places would be false.
        long_tables = [bridge for bridge in bridges if len(kept[bridge]) > MOST_IN_A_LINK]
        if len(kept) > FEWEST_TABLES or not long_tables:
            del kept[bridges[0]]
            continue
        bridge = long_tables[0]
        kept_cuts[bridge] = max(kept_cuts.get(bridge, 0), _fewest_friends_in(kept[bridge]))
        kept[bridge] = kept[bridge][:-1]
    return _packed(kept, kept_cuts)


def unpack_with_cuts(packed: bytes) -> tuple[Tables, Cuts]:
    tables = {}
    cuts = {}
    for fields in stored.unpack(packed):
        bridge = identity_from(fields.number, fields.is_daily)
        table = tuple(Entry.from_fields(entry) for entry in fields.entries)
        tables[bridge] = table
        if fields.friends_if_cut:
            cuts[bridge] = fields.friends_if_cut
        elif fields.friends_if_cut is None and len(table) >= MOST_IN_A_LINK:
            # An older cookie does not say, so any table that could be from a full link may be cut.
            cuts[bridge] = _fewest_friends_in(table)
    return tables, cuts


def _packed(tables: Tables, cuts: Cuts) -> bytes:
    stored_tables = []
    for bridge, table in tables.items():
        fields = stored.Table(
            is_daily=isinstance(bridge, date),
            number=number_of(bridge),
            entries=[entry.to_fields() for entry in table],
            friends_if_cut=cuts.get(bridge, 0),
        )
        stored_tables.append(fields)
    return stored.pack(stored_tables)


def _least_wanted_first(tables: Tables, today: date | None) -> list[Identity]:
    """The oldest first, except that today's table is the last to go."""
    return sorted(tables, key=lambda bridge: bridge == today)


def _fewest_friends_in(table: Table) -> int:
    # One row may be the player's own.
    return len(table) - 1


def _rank(entry: Entry) -> tuple[bool, int, int, int]:
    score = entry.score
    return not score.won, score.slips, score.attempts, entry.id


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


def unpack(packed: bytes) -> Tables:
    tables, _ = unpack_with_cuts(packed)
    return tables
