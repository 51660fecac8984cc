"""Each browser's own count of its games, which lets a merge count every game once.

Two tallies of different browsers add up. Two of the same browser do not, as the larger holds the
smaller's games. A tally that names only a player adds up with those that cannot share its games.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, TypeAlias

# This many sources are kept, over all the tallies but the browser's own.
MOST_SOURCES = 16


class Kind(IntEnum):
    # These games may be those of any tally that names no browser.
    UNKNOWN_PLAYER = 0
    # These games were played in the browser with this number, and are in no other source.
    BROWSER = 1
    # These games were played in some browser of the player with this id.
    PLAYER = 2


class Source(NamedTuple):
    """Where a tally's games come from."""

    kind: Kind
    number: int = 0


UNKNOWN_PLAYER = Source(Kind.UNKNOWN_PLAYER)
Sources: TypeAlias = frozenset[Source]


@dataclass(frozen=True)
class Tally:
    # This is one browser, or else the ids of one player, who may be unknown.
    sources: Sources
    played: int
    crossed: int


Tallies: TypeAlias = tuple[Tally, ...]


def with_game(tallies: Tallies, browser: int, has_crossed: bool) -> Tallies:
    sources = _only(browser)
    before = total_of(tally for tally in tallies if tally.sources == sources)
    others = [tally for tally in tallies if tally.sources != sources]
    own = Tally(sources, before.played + 1, before.crossed + has_crossed)
    return largest([*others, own], browser)


def merge(ours: Tallies, theirs: Tallies) -> list[Tally]:
    """Where both sides may hold the same games, the larger count stands."""
    merged = []
    for sources in _joined_sources([*ours, *theirs]):
        our_part = total_of(tally for tally in ours if tally.sources <= sources)
        their_part = total_of(tally for tally in theirs if tally.sources <= sources)
        played = max(our_part.played, their_part.played)
        crossed = max(our_part.crossed, their_part.crossed)
        merged.append(Tally(sources, played, crossed))
    return merged


def total_of(tallies: Iterable[Tally]) -> Tally:
    total = Tally(frozenset(), 0, 0)
    for tally in tallies:
        sources = total.sources | tally.sources
        total = Tally(sources, total.played + tally.played, total.crossed + tally.crossed)
    return total


def largest(tallies: Iterable[Tally], browser: int) -> Tallies:
    """As many as there is room for, with the largest first. This browser's own always stays."""
    kept = sorted(tallies, key=lambda tally: (-tally.played, sorted(tally.sources)))
    others = [tally for tally in kept if tally.sources != _only(browser)]
    while len(total_of(others).sources) > MOST_SOURCES:
        kept.remove(others.pop())
    return tuple(kept)


def _only(browser: int) -> Sources:
    return frozenset([Source(Kind.BROWSER, browser)])


def _joined_sources(tallies: Iterable[Tally]) -> list[Sources]:
    """The sources in groups, so that no game can be in two of them."""
    groups: list[Sources] = []
    for tally in tallies:
        touching = [group for group in groups if _may_share_games(group, tally.sources)]
        groups = [group for group in groups if group not in touching]
        groups.append(tally.sources.union(*touching))
    return groups


def _may_share_games(one: Sources, other: Sources) -> bool:
    both = one | other
    if UNKNOWN_PLAYER in both:
        return all(source.kind is not Kind.BROWSER for source in both)
    return not one.isdisjoint(other)
