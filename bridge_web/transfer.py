"""What a link that moves records carries, and its two formats."""

import struct
from dataclasses import dataclass, field, replace
from io import BytesIO
from itertools import islice
from typing import Self

from .game import MAX_LENGTH, MIN_LENGTH, Rule
from .history import History
from .records import Bests, Records
from .score import capped
from .seal import Seal
from .standings import Profile

VERSION = 2
LENGTHS = range(MIN_LENGTH, MAX_LENGTH + 1)
MAX_TOTAL = 0xFFFF_FFFF
# Version, played, crossed, longest streak. Then for each rule, the longest bridge without a slip
# and the fewest attempts at each length, or 0. Version 2's profile and the history follow.
LAYOUT = struct.Struct(">BIIH" + f"B{len(LENGTHS)}H" * len(Rule))


@dataclass(frozen=True)
class Transfer:
    records: Records
    history: History
    profile: Profile = field(default_factory=Profile)

    def to_token(self, seal: Seal) -> str:
        """Version 2, or version 1 if there is no player to name."""
        records, version = self.records, 2 if self.profile.ids else 1
        numbers = [version, min(records.played, MAX_TOTAL), min(records.crossed, MAX_TOTAL)]
        numbers.append(capped(records.longest_streak))
        for bests in map(records.bests_under, Rule):
            numbers.append(min(bests.longest_without_slip, MAX_LENGTH))
            numbers += (capped(bests.attempts.get(length, 0)) for length in LENGTHS)
        if version == 1:
            rest = replace(self.history, others={}).to_bytes()
        else:
            rest = self.profile.to_bytes() + self.history.for_moving().to_bytes()
        return seal.close_short(LAYOUT.pack(*numbers) + rest)

    @classmethod
    def from_token(cls, token: str, seal: Seal) -> Self:
        """Raise ValueError for a token that is cut, altered or of an unknown version."""
        content = seal.open_short(token)
        if len(content) < LAYOUT.size or content[0] not in (1, 2):
            raise ValueError("unknown link format")
        numbers = iter(LAYOUT.unpack_from(content))
        _, played, crossed, longest_streak = islice(numbers, 4)
        bests = {}
        for rule in Rule:
            longest, *counts = islice(numbers, 1 + len(LENGTHS))
            if attempts := {length: n for length, n in zip(LENGTHS, counts, strict=True) if n}:
                bests[rule] = Bests(attempts, longest)
        records = Records(played, crossed, bests, longest_streak=longest_streak)
        rest = BytesIO(content[LAYOUT.size :])
        profile = Profile.read(rest) if content[0] == 2 else Profile()
        return cls(records, History.from_bytes(rest.read()), profile)
