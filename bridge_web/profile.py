"""Who a browser's player is: a nickname, and the ids that their results go by."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Self

from .formats import parts
from .score import Result

# Every player's id is at least this. A lower one is made up for a sender whose link names none.
FIRST_ID = 1 << 31


@dataclass(frozen=True, order=True)
class Name:
    """Of two names for one player, the greater is the newer."""

    chosen_at: int = 0
    text: str = ""

    def to_fields(self) -> parts.Name:
        return parts.Name(self.chosen_at, self.text)

    @classmethod
    def from_fields(cls, fields: parts.Name) -> Self:
        return cls(fields.chosen_at, fields.text)

    def to_bytes(self) -> bytes:
        return parts.pack_name(self.to_fields())

    @classmethod
    def read(cls, stream: BytesIO) -> Self:
        return cls.from_fields(parts.read_name(stream))


@dataclass(frozen=True)
class Profile:
    # New games are played under the last id. The others came from merged browsers.
    ids: tuple[int, ...] = ()
    name: Name = Name()

    def renamed(self, text: str, seconds: int) -> Self:
        if text == self.name.text:
            return self
        # A new name must be the newer one, even under a clock that is behind.
        chosen_at = max(seconds, self.name.chosen_at + 1)
        return replace(self, name=Name(min(chosen_at, parts.LATEST_TIME), text))

    def merge(self, other: Self, wanted: Iterable[int] = ()) -> Self:
        """One player with the ids of both and the newer name. The greatest id is then in use.

        Where there are too many ids, those in use stay, then the wanted ones, then ours.
        """
        every_id = [*self.ids, *other.ids]
        greatest = sorted(every_id)[-1:]
        in_use = [*greatest, *self.ids[-1:], *other.ids[-1:]]
        by_priority = list(dict.fromkeys([*in_use, *wanted, *every_id]))
        ids = tuple(sorted(by_priority[: parts.MOST_IDS]))
        return replace(self, ids=ids, name=max(self.name, other.name))

    def id_of(self, result: Result) -> int:
        return self.ids[min(result.id_index, len(self.ids) - 1)]

    def claim(self, result: Result, player_id: int | None = None) -> Result:
        """The result, as one played under this id. Any other id means the one in use."""
        if player_id in self.ids:
            return replace(result, id_index=self.ids.index(player_id))
        return replace(result, id_index=max(len(self.ids) - 1, 0))

    def to_fields(self) -> parts.Profile:
        return parts.Profile(self.ids, self.name.to_fields())

    @classmethod
    def from_fields(cls, fields: parts.Profile) -> Self:
        return cls(fields.ids, Name.from_fields(fields.name))

    def to_bytes(self) -> bytes:
        return parts.pack_profile(self.to_fields())

    @classmethod
    def read(cls, stream: BytesIO) -> Self:
        return cls.from_fields(parts.read_profile(stream))
