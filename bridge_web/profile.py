"""Who a browser's player is: a nickname, and the ids that their results go by."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from .score import Result

MAX_NAME_LENGTH = 8
MOST_IDS = 8
# Every player's id is at least this. A lower one stands for a friend who is known only by a score.
FIRST_ID = 1 << 31


@dataclass(frozen=True, order=True)
class Name:
    """Of two names for one player, the greater is the newer."""

    chosen_at: int = 0
    text: str = ""


@dataclass(frozen=True)
class Profile:
    # The ids are in rising order. A visitor who has not acted yet has none.
    ids: tuple[int, ...] = ()
    name: Name = Name()

    @property
    def id_in_use(self) -> int:
        """New games are played under the greatest id, so merged browsers choose the same one."""
        return max(self.ids, default=0)

    def renamed(self, text: str, seconds: int) -> Self:
        if text == self.name.text:
            return self
        # A new name must be the newer one, even under a clock that is behind.
        chosen_at = max(seconds, self.name.chosen_at + 1)
        return replace(self, name=Name(chosen_at, text))

    def merge(self, other: Self, wanted: Iterable[int]) -> Self:
        """One player with the ids of both and the newer name.

        Where there are too many ids, those in use stay, then the wanted ones, then ours.
        """
        every_id = [*self.ids, *other.ids]
        by_priority = dict.fromkeys([self.id_in_use, other.id_in_use, *wanted, *every_id])
        kept = [player_id for player_id in by_priority if player_id in every_id][:MOST_IDS]
        return replace(self, ids=tuple(sorted(kept)), name=max(self.name, other.name))

    def claim(self, result: Result) -> Result:
        """The result under one of this player's ids: its own if it can be, or the one in use."""
        if result.player_id in self.ids:
            return result
        return replace(result, player_id=self.id_in_use)
