"""Each browser's own count of its games, which lets a merge count every game once."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from .profile import FIRST_ID

# A browser's number is below every player's id. This one stands for a player who is not known.
ANY_PLAYER = 0
# This many numbers and ids are kept, over all the tallies but the browser's own.
MOST_SOURCES = 16


@dataclass(frozen=True)
class Tally:
    # This is the number of the browser that played the games. Where that is not known, it is
    # the ids of their player.
    sources: frozenset[int]
    played: int
    crossed: int


Tallies: TypeAlias = tuple[Tally, ...]


def with_game(tallies: Tallies, browser: int, has_crossed: bool) -> Tallies:
    sources = frozenset([browser])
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
    others = [tally for tally in kept if tally.sources != {browser}]
    while len(total_of(others).sources) > MOST_SOURCES:
        kept.remove(others.pop())
    return tuple(kept)


def _joined_sources(tallies: Iterable[Tally]) -> list[frozenset[int]]:
    """The sources in groups, so that no game can be in two of them."""
    groups: list[frozenset[int]] = []
    for tally in tallies:
        touching = [group for group in groups if _may_share_games(group, tally.sources)]
        groups = [group for group in groups if group not in touching]
        groups.append(tally.sources.union(*touching))
    return groups


def _may_share_games(one: frozenset[int], other: frozenset[int]) -> bool:
    if ANY_PLAYER in one | other:
        return _are_players(one) and _are_players(other)
    return not one.isdisjoint(other)


def _are_players(sources: frozenset[int]) -> bool:
    return ANY_PLAYER in sources or max(sources) >= FIRST_ID
