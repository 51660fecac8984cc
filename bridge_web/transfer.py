"""What a link that moves records carries. formats/transfer.py has its bytes."""

from dataclasses import dataclass, field, replace
from typing import Self

from .formats import released
from .formats import transfer as stored
from .game import MAX_LENGTH, Rule
from .history import History
from .records import Bests, Records
from .score import capped
from .seal import Seal
from .standings import Profile

# New links carry this version, and a link with a higher one is refused.
VERSION = 2


@dataclass(frozen=True)
class Transfer:
    records: Records
    history: History
    profile: Profile = field(default_factory=Profile)

    def to_token(self, seal: Seal) -> str:
        if self.profile.ids:
            version = VERSION
            profile = self.profile.to_fields()
            history = self.history.for_moving()
        else:
            version = stored.VERSION_WITHOUT_PROFILE
            profile = None
            history = replace(self.history, others={})
        totals = stored.Totals(
            version=version,
            played=min(self.records.played, stored.MAX_TOTAL),
            crossed=min(self.records.crossed, stored.MAX_TOTAL),
            longest_streak=capped(self.records.longest_streak),
        )
        link = stored.Transfer(
            totals=totals,
            restart=_stored_bests(self.records.bests_under(Rule.RESTART)),
            checkpoint=_stored_bests(self.records.bests_under(Rule.CHECKPOINT)),
            profile=profile,
            history=history.to_fields(),
        )
        return seal.close_short(stored.pack(link))

    @classmethod
    def from_token(cls, token: str, seal: Seal) -> Self:
        """Raise ValueError for a token that is cut, altered or of an unknown version."""
        content = seal.open_short(token)
        version = int.from_bytes(content[:1])
        if not 1 <= version <= VERSION:
            raise ValueError("unknown link format")
        link = stored.unpack(content)
        profile = Profile.from_fields(link.profile) if link.profile else Profile()
        return cls(_records_in(link), History.from_fields(link.history), profile)


def _stored_bests(bests: Bests) -> stored.Bests:
    attempts = {length: capped(count) for length, count in bests.attempts.items()}
    return stored.Bests(min(bests.longest_without_slip, MAX_LENGTH), attempts)


def _records_in(link: stored.Transfer) -> Records:
    bests = {}
    for rule, under_rule in (Rule.RESTART, link.restart), (Rule.CHECKPOINT, link.checkpoint):
        if under_rule.attempts:
            bests[rule] = Bests(under_rule.attempts, under_rule.longest_without_slip)
    totals = link.totals
    return Records(totals.played, totals.crossed, bests, longest_streak=totals.longest_streak)


# Only programs written against an earlier release use what follows.

LAYOUT = released.TRANSFER
LENGTHS = stored.LENGTHS
MAX_TOTAL = stored.MAX_TOTAL
