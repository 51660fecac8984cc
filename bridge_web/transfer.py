"""What a link that moves records carries, and its format."""

import struct
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from .challenge import capped
from .game import MAX_LENGTH, MIN_LENGTH, Rule
from .history import History
from .records import Bests, Records
from .seal import Seal

VERSION = 1
LENGTHS = range(MIN_LENGTH, MAX_LENGTH + 1)
MAX_TOTAL = 0xFFFF_FFFF
# Version, played, crossed, longest streak. Then for each rule, the longest bridge without a slip
# and the fewest attempts at each length, or 0. The history follows.
LAYOUT = struct.Struct(">BIIH" + f"B{len(LENGTHS)}H" * len(Rule))


@dataclass(frozen=True)
class Transfer:
    records: Records
    history: History

    def to_token(self, seal: Seal) -> str:
        records = self.records
        numbers = [VERSION, min(records.played, MAX_TOTAL), min(records.crossed, MAX_TOTAL)]
        numbers.append(capped(records.longest_streak))
        for bests in map(records.bests_under, Rule):
            numbers.append(min(bests.longest_without_slip, MAX_LENGTH))
            numbers += (capped(bests.attempts.get(length, 0)) for length in LENGTHS)
        return seal.close_short(LAYOUT.pack(*numbers) + replace(self.history, others={}).to_bytes())

    @classmethod
    def from_token(cls, token: str, seal: Seal) -> Self:
        """Raise ValueError for a token that is cut, altered or of an unknown version."""
        content = seal.open_short(token)
        if len(content) < LAYOUT.size or content[0] != VERSION:
            raise ValueError("unknown link format")
        numbers = iter(LAYOUT.unpack_from(content))
        _, played, crossed, longest_streak = islice(numbers, 4)
        bests = {}
        for rule in Rule:
            longest, *counts = islice(numbers, 1 + len(LENGTHS))
            if attempts := {length: n for length, n in zip(LENGTHS, counts, strict=True) if n}:
                bests[rule] = Bests(attempts, longest)
        records = Records(played, crossed, bests, longest_streak=longest_streak)
        return cls(records, History.from_bytes(content[LAYOUT.size :]))
