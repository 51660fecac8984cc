"""Who has played a bridge and how they rank. Links carry the entries, and no server keeps them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self, TypeAlias

from .identity import Identity
from .profile import FIRST_ID, Name
from .score import Result, Score

MOST_IN_A_LINK = 8
# A link holds this many of the best, so nobody who was cut from it can take their places.
SURE_PLACES = MOST_IN_A_LINK - 1
MOST_IN_A_TABLE = 40
FEWEST_TABLES = 3
MOST_TABLES = 6


@dataclass(frozen=True)
class Entry:
    """One player's first result on one bridge."""

    result: Result
    name: Name = field(default_factory=Name)

    @property
    def id(self) -> int:
        return self.result.player_id

    @property
    def score(self) -> Score:
        return self.result.score

    @property
    def is_anonymous(self) -> bool:
        return self.id < FIRST_ID


@dataclass(frozen=True)
class Table:
    """The entries on one bridge, with the best first."""

    entries: tuple[Entry, ...] = ()
    # Once a row may be missing, this is how many friends have played for certain.
    friends_if_cut: int = 0
    # No missing player beats this many rows. It falls when one of them turns into a worse result.
    sure_places: int = SURE_PLACES

    @property
    def is_cut(self) -> bool:
        return self.friends_if_cut > 0

    def place_of(self, entry: Entry) -> int:
        better = [other for other in self.entries if other.score.beats(entry.score)]
        return len(better) + 1

    def is_sure(self, place: int) -> bool:
        """Whether no player who is missing from the table could come before this place."""
        return not self.is_cut or place <= self.sure_places

    def fewest_players(self, *, has_played: bool) -> int:
        """How many have played for certain, which may be more than the table shows."""
        return max(self.friends_if_cut + has_played, len(self.entries))

    def for_link(self, sender: Entry) -> tuple[Entry, ...]:
        """The sender, then the best of the rest, as far as their places are sure."""
        rest = [entry for entry in self.entries if entry.id != sender.id]
        return (sender, *rest[: self.sure_places])

    def including(self, *entries: Entry) -> Self:
        joined = ranked([*self.entries, *entries])
        return replace(self, entries=joined, sure_places=self._sure_places_among(joined))

    def changing(self, ids: Collection[int], change: Callable[[Entry], Entry]) -> Self:
        entries = [change(entry) if entry.id in ids else entry for entry in self.entries]
        return replace(self, entries=tuple(entries))

    def off_the_calendar(self, ids: Collection[int]) -> Self:
        return self.changing(ids, lambda row: Entry(row.result.off_the_calendar(), row.name))

    def after_link(self, entries: Sequence[Entry], players: int, own: Entry | None) -> "Table":
        """Take in a link's entries, and note it if the link or this table leaves anyone out."""
        table = self.including(*entries)
        own_id = own.id if own else None
        friends_seen = sum(entry.id != own_id for entry in table.entries)
        # The link may count this player among those that it has no room for.
        friends_counted = players - 1 if own else players
        is_own_link = entries[0].id == own_id
        is_link_cut = friends_counted > friends_seen if is_own_link else players > len(entries)
        friends = max(friends_seen, friends_counted)
        if is_link_cut:
            # Every row of a link has a sure place, but for the one that its sender takes.
            link = Table(ranked(entries), friends, sure_places=len(entries) - 1)
            sure_places = min(table.sure_places, link._sure_places_among(table.entries))
            table = replace(table, sure_places=sure_places)
        if is_link_cut or len(table.entries) > MOST_IN_A_TABLE:
            return table.cut(MOST_IN_A_TABLE, friends)
        return table

    def cut(self, rows: int, friends: int) -> "Table":
        """Keep the best rows, and remember that at least this many friends have played."""
        return Table(self.entries[:rows], max(self.friends_if_cut, friends), self.sure_places)

    def with_one_friend_fewer(self) -> Self:
        """One of those who were counted as friends may have been this player."""
        if not self.is_cut:
            return self
        return replace(self, friends_if_cut=max(self.friends_if_cut - 1, 1))

    def _sure_places_among(self, entries: Sequence[Entry]) -> int:
        """How many of these rows no player who is missing from this table can beat."""
        if not self.is_cut:
            return SURE_PLACES
        sure_rows = self.entries[: self.sure_places]
        if not sure_rows:
            return 0
        last_sure = sure_rows[-1].score
        return min(sum(not last_sure.beats(entry.score) for entry in entries), SURE_PLACES)


# The table whose link was opened last comes last.
Tables: TypeAlias = Mapping[Identity, Table]


def ranked(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """One entry for each id, the best first, whatever their order and however they repeat."""
    by_id: dict[int, Entry] = {}
    for entry in entries:
        known = by_id.get(entry.id, entry)
        result = max(known.result, entry.result, key=lambda candidate: candidate.precedence)
        by_id[entry.id] = Entry(result, max(known.name, entry.name))
    return tuple(sorted(by_id.values(), key=_rank))


def with_latest(
    tables: Tables, bridge: Identity, table: Table, in_use: Collection[Identity]
) -> Tables:
    """Make this table the latest, and drop the least wanted one if there are then too many."""
    kept = dict(tables)
    kept.pop(bridge, None)
    kept[bridge] = table
    while len(kept) > MOST_TABLES:
        del kept[_least_wanted_first(kept, in_use)[0]]
    return kept


def shrunk(tables: Tables, in_use: Collection[Identity]) -> Tables:
    """The tables with the least wanted thing taken out: an old table, or else a last row."""
    kept = dict(tables)
    bridges = _least_wanted_first(kept, in_use)
    # A table that is no longer than a link cannot lose a row, or its places would be false.
    long_tables = [bridge for bridge in bridges if len(kept[bridge].entries) > MOST_IN_A_LINK]
    if len(kept) > FEWEST_TABLES or not long_tables:
        del kept[bridges[0]]
        return kept
    bridge = long_tables[0]
    rows = len(kept[bridge].entries)
    # One of the rows may be the player's own, and so no friend's.
    kept[bridge] = kept[bridge].cut(rows - 1, friends=rows - 1)
    return kept


def _least_wanted_first(tables: Tables, in_use: Collection[Identity]) -> list[Identity]:
    """The oldest first, except that the tables in use are the last to go."""
    return sorted(tables, key=lambda bridge: bridge in in_use)


def _rank(entry: Entry) -> tuple[bool, int, int, int]:
    score = entry.score
    return not score.won, score.slips, score.attempts, entry.id
